//! Which server wrote a record, where its habits change how the record is read or counted.

use super::{Komi, date};
use crate::go::{Points, Size};
use crate::sgf::{Header, PropId};

const OGS_WITH_SEKIS: &str = "OGS with sekis";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Server {
    Cgos,
    Fox,
    Kgs,
    Ogs,
    Other,
}

impl Server {
    pub const WAYS_OF_COUNTING: [&str; 3] = ["CGOS", "OGS", OGS_WITH_SEKIS];

    pub fn of(header: &Header) -> Server {
        let place =
            header.get(PropId::SKS).or(header.get(PropId::PC)).map_or("", |place| place.raw());
        if place.contains("KGS") {
            Server::Kgs
        } else if place.contains("OGS") || place.contains("online-go.com") {
            Server::Ogs
        } else if place.contains("CGOS") {
            Server::Cgos
        } else if is_fox(header) {
            Server::Fox
        } else {
            Server::Other
        }
    }

    /// In these years OGS counted every enclosed point, the eyes of a seki too.
    pub fn counts_sekis(self, header: &Header) -> bool {
        let year = || Some(date::read(&header.text(PropId::DT)?).value?.year());
        let is_said = || header.text(PropId::SKS).is_some_and(|habits| habits == OGS_WITH_SEKIS);
        self == Server::Ogs
            && (year().is_some_and(|year| (2014..=2023).contains(&year)) || is_said())
    }

    /// The value of `SKS`, by which a game with no place and no date is still counted in its server's way.
    pub fn way_of_counting(self, header: &Header) -> Option<&'static str> {
        match self {
            Server::Ogs if self.counts_sekis(header) => Some(OGS_WITH_SEKIS),
            Server::Ogs => Some("OGS"),
            Server::Cgos => Some("CGOS"),
            _ => None,
        }
    }

    /// OGS once wrote no `HA` for a handicap of one, which then shows only in the komi.
    pub fn hides_one_stone(self, header: &Header, size: Size, komi: Komi) -> bool {
        let is_reduced = |komi: Points| {
            komi == Points::HALF || komi == Points::from_hundredths(350) && size.width() == 9
        };
        self == Server::Ogs
            && header.get(PropId::HA).is_none()
            && komi.stated().is_some_and(is_reduced)
    }
}

/// Fox's first `AP` is always GNU Go's, but its periods and their length give it away.
fn is_fox(header: &Header) -> bool {
    let has = |name: &[u8]| header.get(PropId::from_name(name)).is_some();
    let names_fox = header.all().any(|(id, property)| {
        let is_application = id == PropId::AP || id == PropId::OTHER && property.name() == "APX";
        is_application && property.raw().contains("foxwq")
    });
    names_fox || has(b"TC") && has(b"TT")
}

/// GoGoD writes `d` for professionals, and marks the amateurs.
pub(super) fn is_gogod(header: &Header) -> bool {
    header.get(PropId::US).is_some_and(|user| user.raw().starts_with("GoGoD"))
}
