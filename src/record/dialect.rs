//! The one table of dialects: how the records of each source are known, and the habits that it had
//! at each date. All other code asks for a habit, and never for a source.

use super::{Date, Habit, Habits, date};
use crate::go::Rules;
use crate::sgf::{Header, PropId, extra};

struct Dialect {
    /// The signs of this dialect. Any one of them shows that a record is in it.
    signs: &'static [Sign],
    periods: &'static [(Period, &'static [Habit])],
}

enum Sign {
    /// The property, or its name plus `X`, holds this as a whole word.
    Word(PropId, &'static str),
    /// The root has both of these private properties.
    Properties(PropId, PropId),
    /// `RU` gives rules of this name.
    Rules(&'static str),
}

enum Period {
    Always,
    /// From the first day, and until the day before the second.
    Between(Date, Date),
    /// For a record that gives no date.
    Undated,
}

const EARLIEST: Date = Date::on(1, 1, 1);
const LATEST: Date = Date::on(9999, 12, 31);

/// The dialect of OGS. The dates are those of the changes to its client, `online-go/goban`.
const OGS: Dialect = {
    use Habit::*;
    const NEW_SCORER: Date = Date::on(2024, 6, 15);
    Dialect {
        signs: &[Sign::Word(PropId::PC, "OGS"), Sign::Word(PropId::PC, "online-go.com")],
        periods: &[
            (Period::Always, &[ZeroMarginIsDraw, AlwaysWritesHandicap, AllowsCycles]),
            (Period::Always, &[ChineseHandicapPoints, UnstatedOneStone]),
            (Period::Between(EARLIEST, NEW_SCORER), &[CountsFalseEyes]),
            (Period::Between(Date::on(2014, 1, 1), NEW_SCORER), &[CountsSekis]),
            (Period::Between(EARLIEST, Date::on(2015, 2, 1)), &[AgaHandicapPoints]),
            (Period::Between(Date::on(2024, 1, 1), LATEST), &[IngHandicapPoints]),
            (Period::Undated, &[CountsFalseEyes, IngHandicapPoints]),
        ],
    }
};

/// CGOS writes that its rules are Chinese, but its programs must capture what is dead.
const CGOS: Dialect = Dialect {
    signs: &[Sign::Word(PropId::PC, "CGOS"), Sign::Word(PropId::PC, "Computer Go Server")],
    periods: &[(Period::Always, &[Habit::AlwaysWritesHandicap, Habit::KeepsDeadStones])],
};

const KGS: Dialect = Dialect {
    signs: &[Sign::Word(PropId::PC, "KGS")],
    periods: &[(Period::Always, &[Habit::AlwaysWritesHandicap])],
};

/// Fox's older records name only GNU Go as their writer, but its names for the number of periods
/// and their length give it away.
const FOX: Dialect = {
    use Habit::*;
    Dialect {
        signs: &[Sign::Word(PropId::AP, "foxwq"), Sign::Properties(PropId::TC, PropId::TT)],
        periods: &[
            (Period::Always, &[KomiInHundredths, ZeroForAnyKomi, MarginInStones]),
            (Period::Always, &[AlwaysWritesHandicap, ThirdStoneUpperLeft, JsonEscapes]),
        ],
    }
};

const GOGOD: Dialect = Dialect {
    signs: &[Sign::Word(PropId::US, "GoGoD")],
    periods: &[(Period::Always, &[Habit::DanIsProfessional])],
};

/// The games that KataGo has played and counted by itself.
const KATAGO: Dialect = Dialect {
    signs: &[Sign::Rules("katago")],
    periods: &[(Period::Always, &[Habit::RemovesOnlyInPassAlive])],
};

const DIALECTS: [Dialect; 6] = [OGS, CGOS, KGS, FOX, GOGOD, KATAGO];

/// The habits by which a record is read. Those that `SKS` names take the place of its dialect's.
/// `rules` are the ones that the record names.
pub(super) fn habits(header: &Header, rules: Option<&Rules>) -> Habits {
    let stated = header.text(PropId::SKS).and_then(|names| read_names(&names));
    stated.unwrap_or_else(|| habits_by_signs(header, rules))
}

/// The habits of each dialect that the record shows a sign of.
pub(crate) fn habits_by_signs(header: &Header, rules: Option<&Rules>) -> Habits {
    let mut habits = Habits::NONE;
    for dialect in &DIALECTS {
        if dialect.signs.iter().any(|sign| sign.is_in(header, rules)) {
            let is_dated = dialect.periods.iter().any(|(when, _)| !matches!(when, Period::Always));
            let text = if is_dated { header.text(PropId::DT) } else { None };
            habits = habits.with(dialect.habits_on(text.and_then(|text| date::read(&text).value)));
        }
    }
    habits
}

/// The habits that a value of `SKS` stands for. Version 0.2.0 named a server there.
pub(crate) fn read_names(names: &str) -> Option<Habits> {
    match names {
        "CGOS" => Some(CGOS.habits_on(None)),
        "OGS" => Some(OGS.habits_on(None)),
        "OGS with sekis" => Some(OGS.habits_on(None).with(Habits::of(&[Habit::CountsSekis]))),
        _ => Habits::from_names(names),
    }
}

impl Dialect {
    fn habits_on(&self, date: Option<Date>) -> Habits {
        let applies = |period: &Period| match (period, date) {
            (Period::Always, _) | (Period::Undated, None) => true,
            (Period::Between(first, end), Some(date)) => date.begins_between(*first, *end),
            _ => false,
        };
        let current = self.periods.iter().filter(|(period, _)| applies(period));
        current.fold(Habits::NONE, |all, (_, habits)| all.with(Habits::of(habits)))
    }
}

impl Sign {
    fn is_in(&self, header: &Header, rules: Option<&Rules>) -> bool {
        match *self {
            Sign::Word(wanted, word) => header.all().any(|(id, property)| {
                let is_extra = || id == PropId::OTHER && extra::of(property.name()) == Some(wanted);
                (id == wanted || is_extra())
                    && property.values().any(|(raw, _)| has_word(raw, word))
            }),
            Sign::Properties(first, second) => {
                header.get(first).is_some() && header.get(second).is_some()
            }
            Sign::Rules(name) => rules.is_some_and(|rules| rules.name == Some(name)),
        }
    }
}

/// Whether `text` holds `word` as a whole word. A number may follow the word, as in `GoGoD95`.
fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |character: char| character.is_ascii_alphabetic();
    text.contains(word)
        && text.match_indices(word).any(|(at, _)| {
            !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
        })
}

#[cfg(test)]
mod tests {
    use crate::record::Record;

    fn names(header: &str) -> String {
        Record::of_text(&format!("(;{header})")).terms.habits.to_string()
    }

    #[test]
    fn a_server_is_known_by_a_whole_word() {
        assert_eq!(names("PC[(CGOS) 9x9]"), "no-dead-stones");
        assert_eq!(names("PC[TOP DOGS CLUB]"), "none");
        assert_eq!(names("PC[OGSTON HALL]"), "none");
    }

    #[test]
    fn habits_follow_the_date() {
        let on = |date: &str| names(&format!("PC[OGS: game 1]DT[{date}]"));
        let always = "cycles chinese-handicap";
        assert_eq!(on("2013"), format!("false-eyes {always} aga-handicap one-stone"));
        assert_eq!(on("2019-05-01"), format!("false-eyes seki-eyes {always} one-stone"));
        assert_eq!(on("2024-03"), format!("false-eyes seki-eyes {always} ing-handicap one-stone"));
        assert_eq!(on("2024-06-15"), format!("{always} ing-handicap one-stone"));
    }

    #[test]
    fn named_habits_take_the_place_of_the_dialect() {
        assert_eq!(names("PC[OGS]SKS[none]"), "none");
        assert_eq!(names("PC[CGOS]SKS[seki-eyes]"), "seki-eyes");
        assert_eq!(names("SKS[OGS]"), names("PC[OGS]"));
        assert!(names("SKS[OGS with sekis]").starts_with("false-eyes seki-eyes"));
    }
}
