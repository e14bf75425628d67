//! `--suggest-aliases`: the names that are probably one player's, because they are spelt nearly alike
//! or because copies of one game give them to the same side.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sgfkit::search::{Spellings, are_crossed, player_key};
use unicode_normalization::UnicodeNormalization;

use super::copy::GameCopy;
use crate::cli::output::report::{Format, counted, printable};

/// The words that stand in for a name.
const NO_NAMES: [&str; 10] =
    ["?", "black", "white", "unknown", "nn", "黑", "白", "黒", "黑方", "白方"];

/// The evidence on which names are one player's. Each player is known here by the [`player_key`] of
/// the name.
#[derive(Default)]
pub struct NameEvidence {
    spellings: Spellings,
    games: BTreeMap<String, u64>,
    /// For each player, the other names that copies give, and how many copies do.
    seen_as: BTreeMap<String, BTreeMap<String, u64>>,
    /// The pairs of names that have played each other, and so are two people.
    opponents: HashSet<[String; 2]>,
}

/// A name as a cell. The reader of aliases trims a space, where it would keep an apostrophe.
fn cell(name: &str) -> String {
    let could_run = name.starts_with(['=', '+', '-', '@']) && name.contains(['(', '|', '!']);
    format!("{}{}", if could_run { " " } else { "" }, printable(name))
}

/// The words of a player's `key`, without accents and without any remark in brackets.
fn bare_words(key: &str) -> Vec<String> {
    let (mut bare, mut depth) = (String::new(), 0_u32);
    for character in key.nfd() {
        match character {
            '(' | '[' | '{' | '（' | '【' => depth += 1,
            ')' | ']' | '}' | '）' | '】' => {
                (depth, bare) = (depth.saturating_sub(1), bare + " ")
            }
            _ if depth > 0 => {}
            '\u{300}'..='\u{36F}' | '\'' | '’' => {}
            '-' | '‐'..='—' | '_' | ',' | '.' | '·' | '・' => bare.push(' '),
            // Unicode does not take these letters apart.
            'ł' => bare.push('l'),
            'ø' => bare.push('o'),
            'đ' | 'ð' => bare.push('d'),
            'ħ' => bare.push('h'),
            'ı' => bare.push('i'),
            'æ' => bare += "ae",
            'œ' => bare += "oe",
            _ => bare.push(character),
        }
    }
    bare.split_whitespace().map(str::to_owned).collect()
}

/// Two names share one of these texts if they differ only in accents, hyphens, spaces, the order of
/// their words, or a remark in brackets.
fn spelling_keys(key: &str) -> Vec<String> {
    /// No person's name has more words.
    const MOST_WORDS: usize = 8;
    let mut words = bare_words(key);
    if words.is_empty() || NO_NAMES.contains(&words.concat().as_str()) {
        return Vec::new();
    }
    let mut keys = Vec::new();
    for _ in 0..words.len().min(MOST_WORDS) {
        keys.push(words.concat());
        words.rotate_left(1);
    }
    tiny_sort::stable::sort(&mut words);
    keys.push(words.concat());
    keys
}

fn pair(first: &str, second: &str) -> [String; 2] {
    [first.min(second), first.max(second)].map(str::to_owned)
}

impl NameEvidence {
    /// Counts one game of these `players`.
    pub fn count(&mut self, players: &[String]) {
        for name in players {
            self.spellings.count(name, 1);
            *self.games.entry(player_key(name)).or_default() += 1;
        }
        if let [black, white] = players {
            self.opponents.insert(pair(&player_key(black), &player_key(white)));
        }
    }

    pub fn add(&mut self, group: &[GameCopy]) {
        let best = group[0].player_keys();
        for copy in &group[1..] {
            let names = copy.player_keys();

            // Such a record has another game's moves, or another game's information.
            let is_misfiled =
                (0..2).all(|side| names[side] != best[side]) && copy.contradicts(&group[0]);
            if are_crossed(&best, &names) || is_misfiled {
                continue;
            }
            for (own, other) in best.iter().zip(&names) {
                let (Some(own), Some(other)) = (own, other) else { continue };
                if own != other
                    && [own, other].iter().all(|name| !NO_NAMES.contains(&name.as_str()))
                {
                    for (name, seen_as) in [(own, other), (other, own)] {
                        let counts = self.seen_as.entry(name.clone()).or_default();
                        *counts.entry(seen_as.clone()).or_default() += 1;
                    }
                }
            }
        }
    }

    /// The lines of an alias file, and the evidence for each.
    pub fn suggestions(&self) -> (String, String) {
        let (mut people, mut reasons) = (People::default(), String::new());
        self.join_spellings(&mut people, &mut reasons);
        self.join_copies(&mut people, &mut reasons);
        let mut lines = Vec::new();
        for mut names in people.names.into_iter().filter(|names| names.len() > 1) {
            // The preferred name has the most games. In a tie, it is the fullest.
            tiny_sort::stable::sort_by_key(&mut names, |&name| {
                (Reverse(self.games[name]), Reverse(name.len()), name)
            });
            let cells = names.into_iter().map(|name| cell(self.spellings.commonest(name)));
            lines.push(Format::Tsv.sheet_line(cells));
        }
        tiny_sort::stable::sort(&mut lines);
        (lines.concat(), reasons)
    }

    /// Two names with their games, such as `Ann (3 games) and Anne (1 game)`.
    fn both(&self, name: &str, other: &str) -> String {
        let shown = |name: &str| {
            format!(
                "{} ({})",
                printable(self.spellings.commonest(name)),
                counted(self.games[name], "game")
            )
        };
        format!("{} and {}", shown(name), shown(other))
    }

    fn join_spellings<'n>(&'n self, people: &mut People<'n>, reasons: &mut String) {
        let mut first_with: HashMap<String, &str> = HashMap::new();
        for name in self.games.keys() {
            let keys = spelling_keys(name).into_iter();
            let alike: BTreeSet<&str> =
                keys.map(|key| *first_with.entry(key).or_insert(name)).collect();
            for other in alike.into_iter().filter(|other| other != name) {
                let verdict = people.join(other, name, &self.opponents);
                *reasons += &format!("{verdict}: {} are spelt alike\n", self.both(other, name));
            }
        }
    }

    /// Joins a name to the one that it has been seen as more often than as any other.
    fn join_copies<'n>(&'n self, people: &mut People<'n>, reasons: &mut String) {
        let mut names: Vec<&String> = self.seen_as.keys().collect();
        tiny_sort::stable::sort_by_key(&mut names, |&name| {
            (Reverse(self.seen_as[name].values().sum::<u64>()), Reverse(name.chars().count()))
        });
        let mut judged = HashSet::new();
        for name in names {
            for (other, &copies) in &self.seen_as[name] {
                if self.seen_as[other].values().max() != Some(&copies)
                    || !judged.insert(pair(name, other))
                {
                    continue;
                }
                // The more games a name has, the likelier it is that one of them is mislabelled.
                let [own_games, other_games] = [name, other].map(|name| self.games[name]);
                let is_most_of_one = copies >= 2 && 2 * copies >= own_games.min(other_games);
                let is_enough =
                    is_most_of_one || copies > own_games.max(other_games).ilog10().into();
                let verdict = if is_enough {
                    people.join(name, other, &self.opponents)
                } else {
                    "too little"
                };
                *reasons += &format!(
                    "{verdict}: {} share {}\n",
                    self.both(name, other),
                    counted(copies, "game")
                );
            }
        }
    }
}

/// The names that have been joined so far.
#[derive(Default)]
struct People<'n> {
    names: Vec<Vec<&'n str>>,
    person_of: HashMap<&'n str, usize>,
}

impl<'n> People<'n> {
    /// Makes one person of two, unless they have met or have too many names. Gives the verdict in words.
    fn join(
        &mut self,
        first: &'n str,
        second: &'n str,
        opponents: &HashSet<[String; 2]>,
    ) -> &'static str {
        /// More names than this are the versions of a program, or the like.
        const MOST_NAMES: usize = 100;
        let [ours, theirs] = [first, second].map(|name| {
            *self.person_of.entry(name).or_insert_with(|| {
                self.names.push(vec![name]);
                self.names.len() - 1
            })
        });
        if ours == theirs {
            return "joined";
        }
        if self.names[ours].len() + self.names[theirs].len() > MOST_NAMES {
            return "too many";
        }
        let has_met = |name: &&str| {
            self.names[theirs].iter().any(|other| opponents.contains(&pair(name, other)))
        };
        if self.names[ours].iter().any(has_met) {
            return "opponents";
        }
        for name in std::mem::take(&mut self.names[theirs]) {
            self.person_of.insert(name, ours);
            self.names[ours].push(name);
        }
        "joined"
    }
}
