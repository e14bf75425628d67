//! What is kept of each game until all have been read.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sgfkit::record::Info;
use sgfkit::search::Fingerprint;

use crate::cli::input::item::Item;

/// The game information that copies are compared on, each with the property that gives it.
const COMPARED: [(&str, &str); 9] = [
    ("black", "PB"),
    ("white", "PW"),
    ("date", "DT"),
    ("black_rank", "BR"),
    ("white_rank", "WR"),
    ("event", "EV"),
    ("rules", "RU"),
    ("komi", "KM"),
    ("result", "RE"),
];

#[derive(Serialize, Deserialize)]
pub struct GameCopy {
    pub path: String,
    pub game: u64,
    pub variation: Option<usize>,
    /// The value of each of the [`COMPARED`].
    fields: [Option<String>; COMPARED.len()],
    /// Every property of its game information, if that is to be pooled.
    pub information: Vec<(String, String)>,
    pub moves: Option<u32>,
    pub is_valid: bool,
    /// The place of its source among those that are preferred.
    preference: usize,
    warnings: usize,
    text_len: usize,
    /// A game with no moves has none, and is a copy of nothing.
    pub fingerprint: Option<Fingerprint>,
}

fn fields(info: Info) -> [Option<String>; COMPARED.len()] {
    let (black, white) = (info.players.black, info.players.white);
    [
        black.name,
        white.name,
        info.date.map(|date| date.to_string()),
        black.rank.map(|rank| rank.to_string()),
        white.rank.map(|rank| rank.to_string()),
        info.event,
        info.rules.and_then(|rules| rules.name).map(str::to_owned),
        info.komi.stated().map(|komi| komi.to_string()),
        info.result.map(|result| result.to_string()),
    ]
}

impl GameCopy {
    pub fn of(item: &Item, preference: usize, keeps_information: bool) -> GameCopy {
        let fields = fields(item.info().into_owned());
        let mut information: Vec<(String, String)> = Vec::new();
        if keeps_information {
            information.extend(
                item.game
                    .information()
                    .into_iter()
                    .map(|(name, text)| (name.into_owned(), text.into_owned())),
            );
        }
        // Another copy's handicap may be written in another way, and a server's spelling of a komi or
        // a result is understood only beside the rest of its own record.
        let has_komi = item.game.info().komi.stated().is_some();
        information
            .retain(|(name, text)| name != "HA" && text != "?" && (name != "KM" || has_komi));
        for (name, text) in &mut information {
            let place = COMPARED
                .iter()
                .position(|(_, known)| known == name)
                .filter(|_| matches!(&**name, "KM" | "RE" | "PB" | "PW"));
            if let Some(standard) =
                place.and_then(|place| fields[place].clone()).filter(|standard| standard != "?")
            {
                *text = standard;
            }
        }
        GameCopy {
            path: item.source.name().into_owned(),
            game: item.number,
            variation: item.game.variation(),
            fields,
            information,
            moves: item.validation.moves,
            is_valid: item.validation.is_valid(),
            preference,
            warnings: item.validation.diagnostics.len(),
            text_len: item.game.text().len(),
            fingerprint: item.game.fingerprint(),
        }
    }

    /// Black's name and White's.
    pub fn names(&self) -> [Option<&str>; 2] {
        [self.fields[0].as_deref(), self.fields[1].as_deref()]
    }

    /// The best copy has the least.
    pub fn rank(&self) -> impl Ord + use<> {
        let known = self.fields.iter().flatten().count();
        let stones = self.fingerprint.as_ref().map(Fingerprint::stone_count);
        (
            !self.is_valid,
            Reverse(stones),
            self.preference,
            Reverse(known),
            self.warnings,
            Reverse(self.text_len),
        )
    }

    fn property(&self, name: &str) -> Option<&str> {
        self.information.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }
}

/// For each field that the copies give differently, the value in each copy.
pub fn disagreements(group: &[GameCopy]) -> BTreeMap<&str, Vec<Option<&str>>> {
    let mut all: BTreeMap<&str, Vec<Option<&str>>> = BTreeMap::new();
    for (place, (name, _)) in COMPARED.into_iter().enumerate() {
        all.insert(name, group.iter().map(|copy| copy.fields[place].as_deref()).collect());
    }
    let others = group
        .iter()
        .flat_map(|copy| &copy.information)
        .filter(|(name, _)| COMPARED.iter().all(|(_, known)| known != name));
    for (name, _) in others {
        all.entry(name).or_insert_with(|| group.iter().map(|copy| copy.property(name)).collect());
    }
    all.retain(|_, values| values.iter().flatten().min() != values.iter().flatten().max());
    all
}

/// What the best copy, which is first, lacks: each from the best of the others that has it.
pub fn pooled(group: &[GameCopy]) -> BTreeMap<&str, &str> {
    let others = group[1..].iter().rev().flat_map(|copy| &copy.information);
    others
        .filter(|(name, _)| group[0].property(name).is_none())
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .collect()
}
