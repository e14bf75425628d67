//! The two forms in which KataGo spells out its rules.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{all_consuming, opt, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};
use serde_json::{Value, json};

use super::{HandicapBonus, Ko, Rules, Scoring, Suicide, Tax};

/// Reads KataGo's rules. `name` is the compact form in lower case, with only its letters and
/// digits.
pub(super) fn parse(name: &str) -> Option<Rules> {
    Some(all_consuming(compact).parse(name).ok()?.1)
}

/// KataGo's compact form, such as `koSIMPLEscoreAREAtaxNONEsui0whbN-1`.
fn compact(input: &str) -> IResult<&str, Rules, ()> {
    let ko = alt((
        value(Ko::Simple, tag("simple")),
        value(Ko::Positional, tag("positional")),
        value(Ko::Situational, tag("situational")),
    ));
    let scoring =
        alt((value(Scoring::Area, tag("area")), value(Scoring::Territory, tag("territory"))));
    let tax = alt((
        value(Tax::None, tag("none")),
        value(Tax::Seki, tag("seki")),
        value(Tax::All, tag("all")),
    ));
    let bonus = alt((
        value(HandicapBonus::AllButFirst, tag("n1")),
        value(HandicapBonus::EveryStone, tag("n")),
        value(HandicapBonus::None, tag("0")),
    ));
    let switch = |name| preceded(tag(name), alt((value(false, tag("0")), value(true, tag("1")))));
    let (rest, (ko, scoring, tax, suicide, button, bonus, _friendly_pass)) = (
        preceded(tag("ko"), ko),
        preceded(tag("score"), scoring),
        opt(preceded(tag("tax"), tax)),
        switch("sui"),
        opt(switch("button")),
        opt(preceded(tag("whb"), bonus)),
        opt(switch("fpok")),
    )
        .parse(input)?;
    let rules = Rules {
        name: Some("katago"),
        ko,
        suicide: if suicide { Suicide::Allowed } else { Suicide::Forbidden },
        scoring,
        tax: tax.unwrap_or(Rules::assumed(scoring).tax),
        handicap_bonus: bonus.unwrap_or(HandicapBonus::None),
        button: button.unwrap_or(false),
        cleanup_phases: scoring == Scoring::Territory,
        ..Rules::JAPANESE
    };
    Ok((rest, rules))
}

/// The compact form of rules that are written as a JSON object.
pub(super) fn from_json(text: &str) -> Option<String> {
    if !text.trim_start().starts_with('{') {
        return None;
    }
    let rules: Value = serde_json::from_str(text).ok()?;
    // Each part of the compact form, its key, and what KataGo takes if the key is left out.
    let parts = [
        ("ko", "ko", "koPOSITIONAL"),
        ("score", "scoring", "scoreAREA"),
        ("tax", "tax", ""),
        ("sui", "suicide", "sui1"),
        ("button", "hasButton", ""),
        ("whb", "whiteHandicapBonus", ""),
    ];
    let part = |(name, key, default): (&str, &str, &str)| match &rules[key] {
        Value::String(word) => format!("{name}{word}"),
        Value::Bool(is_on) => format!("{name}{}", u8::from(*is_on)),
        _ => default.to_owned(),
    };
    let names_any = parts.iter().any(|(_, key, _)| !rules[key].is_null());
    names_any.then(|| parts.map(part).concat())
}

impl Rules {
    /// The rules in the JSON that KataGo takes.
    pub(crate) fn to_katago(self) -> Value {
        // With pass stones, territory gives what area does; KataGo knows only the latter.
        let is_by_area = self.scoring == Scoring::Area || self.pass_stones;
        json!({
            "ko": match self.ko {
                Ko::Simple => "SIMPLE",
                Ko::Positional => "POSITIONAL",
                Ko::Situational | Ko::Natural => "SITUATIONAL",
            },
            "scoring": if is_by_area { "AREA" } else { "TERRITORY" },
            "tax": match self.tax {
                Tax::None => "NONE",
                Tax::Seki => "SEKI",
                Tax::All => "ALL",
            },
            "suicide": self.suicide == Suicide::Allowed,
            "hasButton": self.button,
            "friendlyPassOk": is_by_area && self.removes_dead_stones,
            "whiteHandicapBonus": match self.handicap_bonus {
                _ if !is_by_area => "0",
                HandicapBonus::None => "0",
                HandicapBonus::EveryStone => "N",
                HandicapBonus::AllButFirst => "N-1",
            },
        })
    }
}
