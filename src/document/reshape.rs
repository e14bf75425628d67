//! Changes that a user asks for: less in a record, or the same game seen another way.

use std::borrow::Cow;

use super::{Document, Value, id_of, size_value};
use crate::go::{Color, Move, Point, Points, Rectangle, Rules, Scoring, Size, Symmetry};
use crate::record::{GameResult, Rank, Record, read_komi};
use crate::sgf::{Form, PropId};

/// How to change a game as it is written out. Start from the default, which changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reshape {
    /// Drop the variations.
    pub main_line: bool,
    /// Drop `C`, `GC` and `N`.
    pub strip_comments: bool,
    /// Drop marks, labels, arrows and dimming. Territory marks stay.
    pub strip_markup: bool,
    /// Drop the properties with these names.
    pub strip: Vec<String>,
    /// Drop every text that could name a person or lead back to the game, and private properties.
    pub anonymize: bool,
    /// Turn or mirror the board.
    pub symmetry: Symmetry,
    /// Make Black White: the stones, the players, the result, and the sign of the komi.
    pub swap_colors: bool,
    /// Write the komi, result, date, ranks, rules and handicap in the standard way.
    pub normalize: bool,
}

const MARKUP: [&str; 9] = ["CR", "MA", "SQ", "TR", "SL", "LB", "AR", "LN", "DD"];
const COLOR_PAIRS: [[&str; 2]; 9] = [
    ["B", "W"],
    ["AB", "AW"],
    ["TB", "TW"],
    ["PB", "PW"],
    ["BR", "WR"],
    ["BT", "WT"],
    ["BL", "WL"],
    ["OB", "OW"],
    ["GB", "GW"],
];

impl Reshape {
    /// Whether the game has to be understood, and not just parsed.
    pub(crate) fn needs_record(&self) -> bool {
        self.symmetry != Symmetry::default() || self.swap_colors || self.normalize
    }

    fn drops(&self, name: &str, values: &[Value]) -> bool {
        let is_comment = matches!(name, "C" | "GC" | "N");
        let id = id_of(name);
        let may_identify = is_comment
            || matches!(id.form(), Form::Unknown | Form::OldPoints)
            || matches!(name, "FG" | "LB")
            || id.describes_game() && !is_impersonal(name, values);
        // What did not fit a property's standard form is kept under its name plus `X`.
        let is_unwanted = |unwanted: &String| {
            [name, name.strip_suffix('X').filter(|stem| stem.len() == 2).unwrap_or(name)]
                .iter()
                .any(|name| unwanted.eq_ignore_ascii_case(name))
        };
        self.strip_comments && is_comment
            || self.strip_markup && MARKUP.contains(&name)
            || self.anonymize && may_identify
            || self.swap_colors && matches!(name, "REX" | "KMX")
            || self.strip.iter().any(is_unwanted)
    }
}

impl Document<'_> {
    pub(crate) fn reshape(&mut self, how: &Reshape, record: Option<&Record>) {
        if how.main_line {
            self.nodes.truncate(self.main_line_len());
        }
        // What is dropped or moved may be what an odd spelling was understood by.
        if let Some(record) = record.filter(|_| how.needs_record() || how.anonymize) {
            for point in &record.handicap.implied.points {
                self.add(0, "AB", point.to_string());
            }
            if how.normalize || how.swap_colors || how.anonymize {
                self.normalize(record);
            }
            if how.symmetry != Symmetry::default() {
                self.turn(how.symmetry, record.size);
            }
            if how.swap_colors {
                self.swap_colors(record);
            }
        }
        for node in &mut self.nodes {
            node.properties.retain(|(name, values)| !how.drops(name, values));
        }
    }

    fn turn(&mut self, symmetry: Symmetry, size: Size) {
        self.replace("SZ", size_value(symmetry.size(size)));
        for (name, values) in self.nodes.iter_mut().flat_map(|node| &mut node.properties) {
            let form = id_of(name).form();
            if form.holds_only_points() || form == Form::Labels {
                for value in values {
                    let text = match value {
                        Value::Text(text) => Some(text),
                        Value::Parts(parts) => parts.first_mut(),
                    };
                    text.into_iter().for_each(|text| turn_value(text, form, symmetry, size));
                }
            }
        }
    }

    fn swap_colors(&mut self, record: &Record) {
        let header = record.tree.header();
        for (name, values) in self.nodes.iter_mut().flat_map(|node| &mut node.properties) {
            if let Some(other) = other_color(name) {
                *name = other.into();
            } else if let [Value::Text(text)] = &mut values[..] {
                match (&**name, other_color(text), text.strip_prefix('-')) {
                    ("PL", Some(other), _) => *text = other.into(),
                    ("RE", ..) => *text = swapped_result(text).into(),
                    ("KM", ..) => {
                        if let Some(komi) = read_komi(text.trim(), record) {
                            *text = (-komi).to_string().into();
                        }
                    }
                    ("V", _, Some(positive)) => *text = positive.to_owned().into(),
                    ("V", _, None) if text != "0" => {
                        *text = format!("-{}", text.trim_start_matches('+')).into()
                    }
                    _ => {}
                }
            }
        }
        // Only the komi can hold White's points for a handicap. A run of White's moves becomes a
        // handicap, whose points it must cancel.
        let is_white_stone = |mv: &Move| mv.color == Color::White && mv.point.is_some();
        let has_setup = !record.steps.setups(record.steps.opening_nodes()).is_empty();
        let run = if has_setup {
            0
        } else {
            record.steps.main_moves().take_while(is_white_stone).count()
        };
        let points =
            record.handicap_points(&record.rules) + record.rules.handicap_points(run as u32);
        if record.komi.is_some() || points != Points::ZERO {
            let komi = -(record.komi.unwrap_or_default() + points);
            self.replace("KM", komi.to_string());
            if Rules::assumed_for(Some(komi)).scoring != record.rules.scoring
                && record.rules.name.is_none()
                && header.get(PropId::RU).is_none()
            {
                let name =
                    if record.rules.scoring == Scoring::Area { "Chinese" } else { "Japanese" };
                self.replace("RU", name.to_owned());
            }
        }
        // SGF has no handicap for White, and expects Black to begin unless it is told otherwise.
        for node in &mut self.nodes {
            node.properties.retain(|(name, _)| id_of(name) != PropId::HA);
        }
        let root = &mut self.nodes[0];
        if let Some(first) =
            record.steps.main_moves().next().filter(|_| root.values_mut("PL").is_none())
        {
            root.add("PL", first.color.opponent().letter_name());
        }
    }
}

/// Whether a piece of game information is a condition of play, in a form that holds no free text.
fn is_impersonal(name: &str, values: &[Value]) -> bool {
    let [Value::Text(text)] = values else { return false };
    match name {
        "GM" | "FF" | "CA" | "SZ" => true,
        "KM" | "HA" | "TM" => text.parse::<f64>().is_ok(),
        "RU" => text.parse::<Rules>().is_ok() && !text.contains([',', '(']),
        "RE" => {
            GameResult::from_words(text).is_some_and(|result| result.to_string() == *text)
                || text == "0"
        }
        "BR" | "WR" => text.parse::<Rank>().is_ok_and(|rank| rank.to_string() == *text),
        _ => false,
    }
}

fn swapped_result(old: &str) -> String {
    match (
        old.split_once('+').and_then(|(winner, how)| Some((other_color(winner)?, how))),
        old.parse(),
    ) {
        (Some((winner, how)), _) => format!("{winner}+{how}"),
        (None, Ok(GameResult::Win(winner, victory))) => {
            GameResult::Win(winner.opponent(), victory).to_string()
        }
        (None, _) => old.to_owned(),
    }
}

fn other_color(name: &str) -> Option<&'static str> {
    COLOR_PAIRS.into_iter().find_map(|[black, white]| {
        (name == black).then_some(white).or((name == white).then_some(black))
    })
}

/// A value that names no point of the board stays as it is.
fn turn_value(text: &mut Cow<str>, form: Form, symmetry: Symmetry, size: Size) {
    let turned = |letters: &str| {
        let point = Point::from_sgf(letters).filter(|&point| size.contains(point))?;
        Some(symmetry.point(point, size))
    };
    let new = match (text.split_once(':'), form) {
        (None, _) => turned(text).map(|point| point.to_string()),
        (Some((at, label)), Form::Labels) => turned(at).map(|point| format!("{point}:{label}")),
        (Some((from, to)), Form::Lines) => {
            turned(from).zip(turned(to)).map(|(from, to)| format!("{from}:{to}"))
        }
        (Some((first, second)), _) => turned(first).zip(turned(second)).map(|(first, second)| {
            let turned = Rectangle::new(first, second);
            format!("{}:{}", turned.top_left(), turned.bottom_right())
        }),
    };
    if let Some(new) = new {
        *text = new.into();
    }
}
