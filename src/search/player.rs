//! When two names are one player's, and which spelling to show.

use std::cmp::Reverse;

use arrayvec::ArrayString;
use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

/// The form in which players' names are compared. Letter case makes no difference, and nor does an
/// accent or a Hangul syllable that is stored in pieces, as macOS stores them.
pub fn player_key(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    // These are the letters whose capitals have two small forms.
    name.to_lowercase().replace('ς', "σ").replace('ß', "ss").nfc().collect()
}

/// A hash of the [`player_key`] of a name, which is never 0 and is the same in every release.
pub fn player_hash(name: &str) -> u32 {
    // Every game has two names, so a short one in ASCII is folded without being allocated.
    let hash = match ArrayString::<32>::from(name) {
        Ok(mut short) if name.is_ascii() => {
            short.make_ascii_lowercase();
            xxh3_64(short.as_bytes())
        }
        _ => xxh3_64(player_key(name).as_bytes()),
    };
    (hash as u32).max(1)
}

/// Whether one of two copies has the players the wrong way round. Each pair has the key or the hash
/// of Black's name, and then that of White's.
pub fn are_crossed<T: PartialEq>(ours: &[Option<T>; 2], theirs: &[Option<T>; 2]) -> bool {
    let has_changed_sides = |side: usize| ours[side].is_some() && ours[side] == theirs[1 - side];
    ours != theirs && (has_changed_sides(0) || has_changed_sides(1))
}

/// How often each player's name has been spelt in each way.
#[derive(Clone, Debug, Default)]
pub struct Spellings(HashMap<String, HashMap<String, u64>>);

impl Spellings {
    /// Counts `games` more games under this spelling.
    pub fn count(&mut self, name: &str, games: u64) {
        *self.0.entry(player_key(name)).or_default().entry(name.to_owned()).or_default() += games;
    }

    /// The commonest spelling of this player's name. Of equally common ones, the one with the fewest
    /// words in all capitals or in none wins, so `Ann` comes before `ANN` and `ann`.
    pub fn commonest<'n>(&'n self, name: &'n str) -> &'n str {
        let plain_words = |name: &str| {
            let has = |word: &str, case: fn(char) -> bool| word.chars().any(case);
            let is_mixed =
                |word: &&str| has(word, char::is_uppercase) && has(word, char::is_lowercase);
            name.split_whitespace().filter(is_mixed).count()
        };
        let spellings = self.0.get(&player_key(name)).into_iter().flatten();
        let best = spellings.max_by_key(|&(name, games)| (games, plain_words(name), Reverse(name)));
        best.map_or(name, |(name, _)| name)
    }
}

#[test]
fn a_player_is_shown_under_the_commonest_spelling() {
    let mut spellings = Spellings::default();
    for name in ["ANN", "Ann", "ann", "bo", "bo", "Bo", "ΝΊΚΟΣ", "Νίκος", "Weiß", "WEISS"]
    {
        spellings.count(name, 1);
    }
    let shown = ["aNN", "BO", "νίκοσ", "weiss", "Cy"].map(|name| spellings.commonest(name));
    assert_eq!(shown, ["Ann", "bo", "Νίκος", "Weiß", "Cy"]);
}
