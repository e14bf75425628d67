//! Writes the game information of a document in the standard way.

use super::{Document, Value, id_of};
use crate::record::spelling::{self, Respelling};
use crate::record::{GameResult, Record};
use crate::sgf::PropId;

impl<'a> Document<'a> {
    /// Where an old spelling says more than the new, it is kept under the name plus `X`.
    pub(super) fn normalize(&mut self, record: &Record) {
        let header = record.tree.header();
        self.rename_aliases();
        let named_rules = header.text(PropId::RU).and_then(|name| name.parse().ok());
        if spelling::komi_implies_rules(record) {
            self.replace("RU", "Chinese".to_owned());
        } else if let Some(name) = named_rules.and_then(crate::go::Rules::spelling)
            && header.text(PropId::RU).is_some_and(|old| !old.contains([',', '(']))
        {
            self.replace("RU", name.to_owned());
        }
        for Respelling { property, id, text, says_more, .. } in spelling::respellings(record) {
            let name = id.name().unwrap_or_default();
            self.replace(name, text);
            if says_more {
                self.nodes[0].add(format!("{name}X"), property.text().into_owned());
            }
        }
        if let Some(result) = record.result
            && result != GameResult::Unknown
            && !header.text(PropId::RE).is_some_and(|old| spelling::is_win_by_rule(&old))
        {
            self.replace("RE", result.to_string());
        }
        if let Some(komi) = record.komi {
            self.replace("KM", komi.to_string());
        }
        if record.handicap.stones >= 2 {
            self.replace("HA", record.handicap.stones.to_string());
        }
    }

    fn rename_aliases(&mut self) {
        let root = &mut self.nodes[0].properties;
        for index in 0..root.len() {
            let (name, values) = &root[index];
            let Some(Value::Text(value)) = values.first() else { continue };
            let proper = id_of(name).meaning_in_root(|| value).name();
            if let Some(proper) =
                proper.filter(|proper| root.iter().all(|(known, _)| known != proper))
            {
                root[index].0 = proper.into();
            }
        }
    }
}
