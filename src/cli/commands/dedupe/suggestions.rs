//! Aliases from evidence: the copies of one game that name a player differently.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::copy::GameCopy;
use crate::cli::output::report::{Format, counted, printable};
use sgfkit::search::player_key;

/// What stands in for a name.
const NO_NAMES: [&str; 10] =
    ["?", "black", "white", "unknown", "nn", "黑", "白", "黒", "黑方", "白方"];

#[derive(Default)]
pub struct NameEvidence {
    /// For each name, the other names that it has been seen as, and in how many copies.
    seen_as: BTreeMap<String, BTreeMap<String, u64>>,
    games: HashMap<String, u64>,
}

/// A name as a cell. The reader of aliases trims a space, where it would keep an apostrophe.
fn cell(name: &str) -> String {
    let could_run = name.starts_with(['=', '+', '-', '@']) && name.contains(['(', '|', '!']);
    format!("{}{}", if could_run { " " } else { "" }, printable(name))
}

impl NameEvidence {
    pub fn count(&mut self, players: &[String]) {
        players.iter().for_each(|name| *self.games.entry(name.clone()).or_default() += 1);
    }

    pub fn add(&mut self, group: &[GameCopy]) {
        let best = group[0].names();
        for names in group[1..].iter().map(GameCopy::names) {
            // A copy with the players the wrong way round says nothing about their names.
            if names[0] == best[1] || names[1] == best[0] {
                continue;
            }
            for (own, other) in
                best.into_iter().zip(names).filter_map(|(own, other)| own.zip(other))
            {
                let is_name = |name: &str| !NO_NAMES.contains(&player_key(name).as_str());
                if player_key(own) != player_key(other) && is_name(own) && is_name(other) {
                    for (name, seen_as) in [(own, other), (other, own)] {
                        *self
                            .seen_as
                            .entry(name.to_owned())
                            .or_default()
                            .entry(seen_as.to_owned())
                            .or_default() += 1;
                    }
                }
            }
        }
    }

    /// The lines of an alias file, and the evidence for each. The name with the most evidence is
    /// preferred, and takes those that have been seen as it more often than as anything else.
    pub fn suggestions(&self) -> (String, String) {
        let mut names: Vec<&String> = self.seen_as.keys().collect();
        names.sort_by_key(|name| {
            (Reverse(self.seen_as[*name].values().sum::<u64>()), Reverse(name.chars().count()))
        });
        let (mut aliases, mut reasons, mut taken) = (String::new(), String::new(), BTreeSet::new());
        for name in names {
            let mut others = Vec::new();
            for (other, &copies) in &self.seen_as[name] {
                if self.seen_as[other].values().max() != Some(&copies)
                    || [name, other].iter().any(|name| taken.contains(&player_key(name)))
                {
                    continue;
                }
                // The more games a name has, the likelier it is that one of them is mislabelled.
                let [own_games, other_games] = [name, other].map(|name| self.games[name]);
                let is_most_of_one = copies >= 2 && 2 * copies >= own_games.min(other_games);
                let is_enough =
                    is_most_of_one || copies > own_games.max(other_games).ilog10().into();
                let verdict = if is_enough { "joined" } else { "too little" };
                let [own_games, other_games, copies] =
                    [own_games, other_games, copies].map(|games| counted(games, "game"));
                if is_enough || name < other {
                    reasons += &format!(
                        "{verdict}: {} ({own_games}) and {} ({other_games}) share {copies}\n",
                        printable(name),
                        printable(other)
                    );
                }
                others.extend(is_enough.then_some(other));
            }
            if !others.is_empty() {
                others.insert(0, name);
                taken.extend(others.iter().map(|name| player_key(name)));
                aliases += &Format::Tsv.sheet_line(others.into_iter().map(|name| cell(name)));
            }
        }
        (aliases, reasons)
    }
}
