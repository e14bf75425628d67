//! Writes the game information of a document in the standard way.

use super::{Document, Key};
use crate::go::{Color, Points, Rules, Scoring};
use crate::record::spelling::{self, Respelling};
use crate::record::{GameResult, Record};
use crate::sgf::PropId;

impl Document<'_> {
    /// Where an old spelling says more than the new, it is kept under the name plus `X`.
    pub(crate) fn normalize(&mut self, record: &Record) {
        let header = record.tree.header();
        self.rename_aliases();
        if spelling::komi_implies_rules(record) {
            self.set_information(PropId::RU, "Chinese");
        } else if let Some(old) = header.text(PropId::RU)
            && !old.contains(|c: char| c.is_ascii_digit() || c == ',' || c == '(')
            && let Some(name) = old.parse().ok().and_then(Rules::spelling)
        {
            self.set_information(PropId::RU, name);
        }
        for Respelling { property, id, text, says_more, .. } in spelling::respellings(record) {
            self.set_information(id, text);
            if says_more {
                self.add(0, Key::from(id).spare(), property.text().into_owned());
            }
        }
        if let Some(result) = record.result
            && result != GameResult::Unknown
            && !header.text(PropId::RE).is_some_and(|old| spelling::is_win_by_rule(&old, result))
        {
            self.set_information(PropId::RE, result);
        }
        if let Some(komi) = record.komi.stated() {
            self.set_information(PropId::KM, komi);
        }
        if record.handicap.stones >= 2 {
            self.set_information(PropId::HA, record.handicap.stones);
        }
    }

    /// Keeps in `HAX` a number of stones that the board contradicts, before `HA` is put right.
    pub(super) fn keep_stated_handicap(&mut self, record: &Record) {
        let stones = record.handicap.stones;
        if let Some(stated) = record.tree.header().text(PropId::HA)
            && stones >= 2
            && !stated.parse().is_ok_and(|stated| [0, stones].contains(&stated))
        {
            self.add(0, Key::from(PropId::HA).spare(), stated.into_owned());
        }
    }

    /// In GoGoD's records, only `US` shows that `9d` is a professional rank.
    pub(super) fn spell_out_ranks(&mut self, record: &Record) {
        for (id, rank) in spelling::gogods_ranks(record) {
            self.set_information(id, rank);
        }
    }

    /// Gives the game this komi. If its rules were assumed, and would now be assumed otherwise, they
    /// are named.
    pub fn set_komi(&mut self, komi: Points) {
        self.copy_nodes();
        self.set_information(PropId::KM, komi);
        if let Some(record) = self.record()
            && record.rules.name.is_none()
            && Rules::assumed_for(Some(komi)).scoring != record.rules.scoring
        {
            self.name_rules(if record.rules.scoring == Scoring::Area {
                Rules::CHINESE
            } else {
                Rules::JAPANESE
            });
        }
    }

    /// Gives a player's name another text. The old one stays, under the property's name plus `X`.
    pub fn rename_player(&mut self, color: Color, name: &str) {
        self.copy_nodes();
        let id = PropId::PB.for_color(color);
        let node = self.node_of_information(id);
        for old in std::mem::replace(self.nodes[node].values_mut(id), vec![name.to_owned().into()])
        {
            self.add(node, Key::from(id).spare(), old);
        }
    }

    /// Whatever else `RU` held moves to `RUX`.
    pub(super) fn name_rules(&mut self, rules: Rules) {
        let Some((record, name)) = self.record().zip(rules.full_name()) else { return };
        if let Some(old) = record.tree.header().text(PropId::RU) {
            *self.nodes[0].values_mut(Key::from(PropId::RU).spare()) =
                vec![old.into_owned().into()];
        }
        self.set_information(PropId::RU, name);
    }

    fn rename_aliases(&mut self) {
        let root = &mut self.nodes[0];
        for place in 0..root.properties.len() {
            let property = &root.properties[place];
            let meaning = property.meaning_in_root();
            if meaning != property.id() && root.get(meaning).is_none() {
                root.properties[place].key = meaning.into();
            }
        }
    }
}
