//! Rules as data: independent axes, and the named rulesets that combine them.

mod katago;

use std::str::FromStr;

use super::Points;
use crate::parse_error::ParseError;

/// Which repetitions are forbidden. Passing is always legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// Only retaking one stone at once.
    Simple,
    /// Any earlier board.
    Positional,
    /// Any earlier board with the same side to move.
    Situational,
    /// Any earlier board that the same side made by a play, not by a pass.
    Natural,
}

/// Whether a move may leave its own chain without liberties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suicide {
    /// Suicide is illegal.
    Forbidden,
    /// The chain is lifted and goes to the opponent.
    Allowed,
}

/// The method of counting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// Surrounded points and prisoners.
    Territory,
    /// Surrounded points and living stones.
    Area,
}

impl Scoring {
    pub(crate) fn other(self) -> Scoring {
        match self {
            Scoring::Territory => Scoring::Area,
            Scoring::Area => Scoring::Territory,
        }
    }
}

/// Which surrounded points do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tax {
    /// Every surrounded point counts.
    None,
    /// The points that a group in seki surrounds do not count.
    Seki,
    /// Neither the points in a seki count, nor the two eyes of any other group.
    All,
}

/// The points that White receives for N handicap stones when area is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandicapBonus {
    /// Nothing.
    None,
    /// N points.
    EveryStone,
    /// N - 1 points.
    AllButFirst,
}

/// A ruleset. Start from a preset or parse a name, then change any axis.
///
/// ```
/// use sgfkit::go::{Ko, Rules};
///
/// let mut rules: Rules = "New Zealand".parse()?;
/// assert_eq!(rules, Rules::NEW_ZEALAND);
/// rules.ko = Ko::Positional;
/// # Ok::<(), sgfkit::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The preset that these rules began as, such as `japanese`; `None` if they were assumed.
    pub name: Option<&'static str>,
    /// Which repetitions are forbidden.
    pub ko: Ko,
    /// Whether suicide is legal.
    pub suicide: Suicide,
    /// The method of counting.
    pub scoring: Scoring,
    /// Which surrounded points do not count.
    pub tax: Tax,
    /// The points that White receives for a handicap, when area is counted.
    pub handicap_bonus: HandicapBonus,
    /// When territory is counted, a pass costs a prisoner and White must pass last.
    pub pass_stones: bool,
    /// The first to pass gains half a point.
    pub button: bool,
    /// A tie goes to Black. Ing rules give komi 8 in this way, which is 7.5.
    pub black_wins_ties: bool,
    /// Dead stones are lifted before the count. Tromp-Taylor rules count every stone as alive.
    pub removes_dead_stones: bool,
    /// KataGo's way of counting territory: two passes begin a phase of cleanup, two more a second
    /// in which stones cost nothing, and two more end the game.
    pub cleanup_phases: bool,
}

#[allow(missing_docs, reason = "the name of a preset says what it is")]
impl Rules {
    pub const JAPANESE: Rules = Rules {
        name: Some("japanese"),
        ko: Ko::Simple,
        suicide: Suicide::Forbidden,
        scoring: Scoring::Territory,
        tax: Tax::Seki,
        handicap_bonus: HandicapBonus::None,
        pass_stones: false,
        button: false,
        black_wins_ties: false,
        removes_dead_stones: true,
        cleanup_phases: false,
    };
    pub const KOREAN: Rules = Rules::JAPANESE.named("korean");
    pub const CHINESE: Rules = Rules {
        name: Some("chinese"),
        ko: Ko::Positional,
        scoring: Scoring::Area,
        tax: Tax::None,
        handicap_bonus: HandicapBonus::EveryStone,
        ..Rules::JAPANESE
    };
    pub const AGA: Rules = Rules {
        name: Some("aga"),
        ko: Ko::Situational,
        handicap_bonus: HandicapBonus::AllButFirst,
        pass_stones: true,
        ..Rules::CHINESE
    };
    pub const BGA: Rules = Rules { name: Some("bga"), ko: Ko::Natural, ..Rules::AGA };
    pub const FRENCH: Rules = Rules::BGA.named("french");
    pub const TROMP_TAYLOR: Rules = Rules {
        name: Some("tromp-taylor"),
        suicide: Suicide::Allowed,
        handicap_bonus: HandicapBonus::None,
        removes_dead_stones: false,
        ..Rules::CHINESE
    };
    pub const NEW_ZEALAND: Rules = Rules {
        name: Some("new-zealand"),
        ko: Ko::Situational,
        removes_dead_stones: true,
        ..Rules::TROMP_TAYLOR
    };
    pub const ING: Rules = Rules {
        name: Some("ing"),
        ko: Ko::Positional,
        black_wins_ties: true,
        ..Rules::NEW_ZEALAND
    };
    pub const STONE_SCORING: Rules = Rules {
        name: Some("stone-scoring"),
        scoring: Scoring::Area,
        tax: Tax::All,
        ..Rules::JAPANESE
    };
}

impl Rules {
    const fn named(self, name: &'static str) -> Rules {
        Rules { name: Some(name), ..self }
    }

    /// The rules for a record that names none.
    pub(crate) const fn assumed(scoring: Scoring) -> Rules {
        let like = match scoring {
            Scoring::Territory => Rules::JAPANESE,
            Scoring::Area => Rules::CHINESE,
        };
        Rules { name: None, ko: Ko::Positional, ..like }
    }

    /// The same rules with another method of counting. Seki follows the custom of the new method,
    /// except under rules such as the AGA's, whose two methods are meant to agree.
    pub(crate) fn counted_by(self, scoring: Scoring) -> Rules {
        let keeps_tax = scoring == self.scoring || self.pass_stones || self.tax == Tax::All;
        let tax = if keeps_tax { self.tax } else { Rules::assumed(scoring).tax };
        Rules { scoring, tax, ..self }
    }

    pub(crate) fn by_area(self) -> Rules {
        self.counted_by(Scoring::Area)
    }

    /// How `RU` usually spells the name, where that is not just the name.
    pub(crate) fn spelling(self) -> Option<&'static str> {
        const SPELLINGS: [(Rules, &str); 9] = [
            (Rules::JAPANESE, "Japanese"),
            (Rules::KOREAN, "Korean"),
            (Rules::CHINESE, "Chinese"),
            (Rules::AGA, "AGA"),
            (Rules::BGA, "BGA"),
            (Rules::FRENCH, "French"),
            (Rules::NEW_ZEALAND, "NZ"),
            (Rules::ING, "GOE"),
            (Rules::TROMP_TAYLOR, "Tromp-Taylor"),
        ];
        SPELLINGS.into_iter().find(|&(preset, _)| preset == self).map(|(_, spelling)| spelling)
    }

    /// A text for `RU` that reads back as these rules, if there is one.
    pub(crate) fn full_name(self) -> Option<String> {
        let rarer = ["stone-scoring", "ancient-territory", "aga-territory", "aga-button"];
        let compact = || katago::from_json(&self.to_katago().to_string());
        let reads_back = |name: &String| name.parse() == Ok(self);
        let rarer_name = || rarer.map(str::to_owned).into_iter().chain(compact()).find(reads_back);
        self.spelling().map(str::to_owned).or_else(rarer_name)
    }

    /// The rules for a record that names none. Only Chinese and Ing rules have given a komi of 7.5
    /// or 8, or one in stones.
    pub(crate) fn assumed_for(komi: Option<Points>, is_in_stones: bool) -> Rules {
        let is_usual_by_area = komi.is_some_and(|komi| matches!(komi.hundredths(), 750 | 800));
        Rules::assumed(if is_usual_by_area || is_in_stones {
            Scoring::Area
        } else {
            Scoring::Territory
        })
    }

    /// Whether bent four in the corner is dead by rule. Japanese and Korean rules judge life and
    /// death with no ko threats from elsewhere.
    pub(crate) fn kills_bent_four(&self) -> bool {
        self.scoring == Scoring::Territory && !self.pass_stones
    }

    /// The points that White receives for `stones` handicap stones.
    pub(crate) fn handicap_points(&self, stones: u32) -> Points {
        Points::whole(match self.handicap_bonus {
            _ if stones < 2 || self.scoring == Scoring::Territory => 0,
            HandicapBonus::None => 0,
            HandicapBonus::EveryStone => stones as i32,
            HandicapBonus::AllButFirst => stones as i32 - 1,
        })
    }

    /// The ruleset with this `name`, which is in lower case and has only letters and digits.
    fn preset(name: &str) -> Option<Rules> {
        let suffixes = ["rules", "rule", "规则", "規則", "ルール", "룰", "규칙"];
        // A year may say which edition is meant.
        let is_digit = |c: char| c.is_ascii_digit();
        let name = name.trim_matches(is_digit);
        let stem = suffixes.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
        Some(match stem.trim_end_matches(is_digit) {
            "japanese" | "japan" | "jp" | "jpn" | "ja" | "日本" | "일본" => Rules::JAPANESE,
            "korean" | "korea" | "ko" | "kr" | "한국" | "韩国" | "韓國" | "韓国" => {
                Rules::KOREAN
            }
            "chinese" | "china" | "cn" | "zh" | "中国" | "中國" | "중국" => Rules::CHINESE,
            "chinesekgs" | "chineseogs" => Rules::CHINESE,
            "aga" | "us" | "agaarea" => Rules::AGA,
            "agaterritory" => Rules::AGA.counted_by(Scoring::Territory),
            "agabutton" => Rules { button: true, ..Rules::AGA },
            "bga" | "british" => Rules::BGA,
            "french" | "ffg" => Rules::FRENCH,
            "nz" | "newzealand" => Rules::NEW_ZEALAND,
            "ing" | "goe" | "inggoe" | "ingsst" | "应氏" | "應氏" | "応氏" | "응씨" => {
                Rules::ING
            }
            "tromptaylor" | "tt" => Rules::TROMP_TAYLOR,
            "stonescoring" | "oldchinese" | "ancientarea" => Rules::STONE_SCORING,
            "ancientterritory" | "tang" => Rules::STONE_SCORING.counted_by(Scoring::Territory),
            _ => return None,
        })
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    /// Ignores case and punctuation, and remarks after a comma (`Chinese, pair go`).
    fn from_str(text: &str) -> Result<Rules, ParseError> {
        let compact = katago::from_json(text);
        let text = compact.as_deref().unwrap_or(text);
        let mut name: String =
            text.chars().take_while(|&c| c != ',').filter(|c| c.is_alphanumeric()).collect();
        name.make_ascii_lowercase();
        Rules::preset(&name).or_else(|| katago::parse(&name)).ok_or(ParseError::expected(
            "japanese, korean, chinese, aga, bga, french, new-zealand, ing, tromp-taylor, \
                 stone-scoring or a KataGo rule string",
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_spelling() {
        for (text, rules) in [
            ("Japanese Rules", Rules::JAPANESE),
            ("Chinese, pair go", Rules::CHINESE),
            ("Tromp/Taylor", Rules::TROMP_TAYLOR),
            ("TT--", Rules::TROMP_TAYLOR),
            ("new_zealand", Rules::NEW_ZEALAND),
            ("Ing Goe", Rules::ING),
            ("Japanese 1989", Rules::JAPANESE),
            ("Ing 1991", Rules::ING),
            ("应氏", Rules::ING),
            ("中國", Rules::CHINESE),
            ("日本ルール", Rules::JAPANESE),
            ("AGA (Territory)", Rules { scoring: Scoring::Territory, ..Rules::AGA }),
        ] {
            assert_eq!(text.parse().ok(), Some(rules), "{text}");
        }
        assert!("Uchikomi".parse::<Rules>().is_err());
    }

    #[test]
    fn all_rules_that_can_be_named_read_back_from_their_full_name() {
        let json = r#"{"ko":"SIMPLE","scoring":"TERRITORY","tax":"SEKI","suicide":false}"#;
        assert_eq!(json.parse::<Rules>(), "koSIMPLEscoreTERRITORYtaxSEKIsui0".parse());
        let defaults = "koPOSITIONALscoreTERRITORYtaxSEKIsui1".parse::<Rules>();
        assert_eq!(r#"{"scoring":"TERRITORY"}"#.parse(), defaults);
        assert!(r#"{"note":"ask Ada"}"#.parse::<Rules>().is_err());
        for name in [
            "ing",
            "aga-button",
            "aga-territory",
            "tang",
            "old chinese",
            json,
            "koPOSITIONALscoreAREAsui1whbN-1",
        ] {
            let rules: Rules = name.parse().unwrap();
            assert_eq!(rules.full_name().unwrap().parse(), Ok(rules), "{name}");
        }
    }

    #[test]
    fn katago_strings_set_every_axis() {
        let rules: Rules = "koSITUATIONALscoreAREAtaxALLsui1button1whbN-1fpok1".parse().unwrap();
        assert_eq!(
            (rules.ko, rules.scoring, rules.tax),
            (Ko::Situational, Scoring::Area, Tax::All)
        );
        assert_eq!((rules.suicide, rules.button), (Suicide::Allowed, true));
        assert_eq!(rules.handicap_points(4), Points::whole(3));
    }
}
