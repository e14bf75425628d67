//! Aliases from evidence: the copies of one game that name a player differently.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::copy::GameCopy;
use crate::cli::args::aliases::folded;
use crate::cli::output::report::sheet::{self, Cell, Layout};

/// What stands in for a name.
const NO_NAMES: [&str; 10] =
    ["?", "black", "white", "unknown", "nn", "黑", "白", "黒", "黑方", "白方"];

/// For each name, the other names that it has been seen as, and how often.
#[derive(Default)]
pub struct Evidence(BTreeMap<String, BTreeMap<String, u64>>);

impl Evidence {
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
                let is_name = |name: &str| !NO_NAMES.contains(&folded(name).as_str());
                if folded(own) != folded(other) && is_name(own) && is_name(other) {
                    for (name, seen_as) in [(own, other), (other, own)] {
                        *self
                            .0
                            .entry(name.to_owned())
                            .or_default()
                            .entry(seen_as.to_owned())
                            .or_default() += 1;
                    }
                }
            }
        }
    }

    /// In the form that `--aliases` reads. The name with the most evidence is preferred, and takes
    /// those that have been seen as it more often than as anything else.
    pub fn to_aliases(&self) -> String {
        let mut names: Vec<&String> = self.0.keys().collect();
        names.sort_by_key(|name| {
            (Reverse(self.0[*name].values().sum::<u64>()), Reverse(name.chars().count()))
        });
        let (mut out, mut taken) = (String::new(), BTreeSet::new());
        for name in names {
            let is_mostly_this =
                |other: &&String| self.0[*other].values().max() == self.0[*other].get(name);
            let others: Vec<&String> = self.0[name]
                .keys()
                .filter(is_mostly_this)
                .filter(|other| !taken.contains(&folded(other)))
                .collect();
            if !others.is_empty() && taken.insert(folded(name)) {
                taken.extend(others.iter().map(|other| folded(other)));
                sheet::write_row(
                    &mut out,
                    Layout::Tsv,
                    [name].into_iter().chain(others).map(|name| Cell::text(Some(name))),
                );
            }
        }
        out
    }
}
