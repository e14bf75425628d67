//! Changes that a user asks for: less in a record, or the same game seen another way.

use super::{Document, Key, Property, Value, size_value};
use crate::go::{Color, Point, Points, Rectangle, Rules, Size, Symmetry};
use crate::record::{GameResult, Komi, Rank, Record, Server, opening_run, point};
use crate::score::Stored;
use crate::sgf::{Form, PropId, Role, Scope};

/// How to change a game as it is written out. Start from the default, which changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reshape {
    /// Drop the variations.
    pub main_line: bool,
    /// Make this line of play the main line first. 0 is the main line itself.
    pub variation: usize,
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

impl Reshape {
    /// Whether the game has to be understood, and not just parsed.
    pub(crate) fn needs_record(&self) -> bool {
        self.symmetry != Symmetry::default() || self.swap_colors || self.normalize
    }

    /// Whether it can take a tree of several games as it is: it only drops properties, and none of
    /// those that tell the games apart.
    pub fn only_strips(&self) -> bool {
        let names_game =
            |name: &String| PropId::from_name(name.to_uppercase().as_bytes()).names_game();
        !(self.needs_record()
            || self.main_line
            || self.variation > 0
            || self.anonymize
            || self.strip.iter().any(names_game))
    }

    /// Whether a comment names a point or a colour that this changes. Comments stay as they are.
    pub(crate) fn outdates(&self, comment: &str, size: Size) -> bool {
        let mut words = comment.split(|c: char| !c.is_ascii_alphanumeric());
        let is_point = |word: &str| {
            word.ends_with(|c: char| c.is_ascii_digit()) && size.point_named(word).is_some()
        };
        let places =
            ["upper", "lower", "左", "右", "上边", "下边", "上辺", "下辺", "좌", "우상", "우하"];
        let colors = ["black", "white", "黑", "黒", "白", "흑", "백"];
        let lower_case = comment.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| lower_case.contains(word));
        self.symmetry != Symmetry::default() && (words.any(is_point) || says(&places))
            || self.swap_colors
                && (says(&colors) || comment.contains("B+") || comment.contains("W+"))
    }

    fn drops(&self, property: &Property) -> bool {
        let (name, role) = (property.key.name(), property.id().role());
        // What did not fit a property's standard form is kept under its name plus `X`.
        let stem = if name.len() == 3 { name.strip_suffix('X').unwrap_or(name) } else { name };
        let names = [name, stem, property.meaning_in_root().name().unwrap_or(name)];
        let is_named =
            |unwanted: &String| names.iter().any(|name| unwanted.eq_ignore_ascii_case(name));
        self.strip_comments && role == Role::Comment
            || self.strip_markup && role == Role::Markup
            || self.anonymize && !is_impersonal(property)
            || self.strip.iter().any(is_named)
    }
}

impl Document<'_> {
    /// `komi` finds the game's komi, which takes time and is seldom needed.
    pub(crate) fn reshape(&mut self, how: &Reshape, komi: impl Fn() -> Option<Points>) {
        self.copy_nodes();
        if how.main_line {
            self.nodes.truncate(self.main_line_len());
        }
        if let Some(record) = self.record()
            && how.drops(&Property::new(PropId::US, ""))
        {
            self.spell_out_ranks(record);
        }
        // What is dropped or moved may be what an odd spelling was understood by.
        if let Some(record) = self.record()
            && (how.needs_record() || how.anonymize)
        {
            for &point in &record.handicap.implied.points {
                self.add(0, PropId::AB, point);
            }
            if how.normalize || how.swap_colors || how.anonymize {
                self.keep_stated_handicap(record);
                self.normalize(record);
            }
            if how.anonymize {
                self.spell_out_terms(record, &komi);
            }
            if how.symmetry != Symmetry::default() {
                self.turn(how.symmetry, record.size);
            }
            if how.swap_colors {
                self.set_aside_words_for_a_color(record);
                self.swap_colors(record, komi());
            }
        }
        self.retain(|property| !how.drops(property));
        if how.anonymize {
            let properties = self.nodes.iter_mut().flat_map(|node| &mut node.properties);
            properties.filter(|property| property.id().role() == Role::Play).for_each(blank_words);
        }
    }

    /// If the line is another game of a shared tree, its information replaces the opening's. `None` if there
    /// is no such line.
    pub(crate) fn promote(&mut self, variation: usize, drops_others: bool) -> Option<()> {
        self.copy_nodes();
        let is_end =
            |&node: &usize| self.nodes.get(node + 1).is_none_or(|next| next.parent != Some(node));
        self.make_main_line((0..self.nodes.len()).filter(is_end).nth(variation)?);
        let length = self.main_line_len();
        if drops_others {
            self.nodes.truncate(length);
        }
        if self.record().is_some_and(|record| record.branches.is_empty()) {
            return Some(());
        }
        let mut given = Vec::new();
        for node in self.nodes[..length].iter_mut().rev() {
            node.properties.retain(|property| !given.contains(&property.id()));
            let is_information =
                |id: &PropId| id.scope() == Scope::GameInfo && id.role() != Role::Comment;
            given.extend(node.properties.iter().map(Property::id).filter(is_information));
        }
        Some(())
    }

    /// A value that names no point of the board stays as it is.
    pub(crate) fn turn(&mut self, symmetry: Symmetry, size: Size) {
        self.set_information(PropId::SZ, size_value(symmetry.size(size)));
        let turned = |point: Point| symmetry.point(point, size);
        for Property { key, values } in self.nodes.iter_mut().flat_map(|node| &mut node.properties)
        {
            for value in values {
                match value {
                    Value::Point(point) | Value::Label(point, _) if size.contains(*point) => {
                        *point = turned(*point)
                    }
                    Value::Pair(first, second)
                        if size.contains(*first) && size.contains(*second) =>
                    {
                        (*first, *second) = (turned(*first), turned(*second));
                        if key.id().form() != Form::Lines {
                            let rectangle = Rectangle::new(*first, *second);
                            (*first, *second) = (rectangle.top_left(), rectangle.bottom_right());
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    /// Writes down the terms that were understood from what is about to be dropped.
    fn spell_out_terms(&mut self, record: &Record, komi: impl Fn() -> Option<Points>) {
        if let Some(rules) =
            record.tree.header().text(PropId::RU).and_then(|name| name.parse().ok())
        {
            self.name_rules(rules);
        }
        if let Komi::Doubtful { usual, .. } = record.komi {
            self.set_komi(komi().unwrap_or(usual));
        }
        if let Some(way) = record.server.way_of_counting(&record.tree.header()) {
            self.set_information(PropId::SKS, way);
        }
        let points = record.handicap_points(&record.rules);
        if points != record.rules.handicap_points(record.handicap.stones) {
            self.set_information(PropId::SKH, points);
        }
    }

    /// A result, a komi or a rule that is not understood cannot be swapped, and would be false if it stayed.
    fn set_aside_words_for_a_color(&mut self, record: &Record) {
        let is_color = |word: &str| {
            record.rules.name.is_none() && matches!(word, "B" | "W" | "Black" | "White")
        };
        let is_aside = |property: &mut Property| match property.key.name() {
            "RE" => record.result == Some(GameResult::Unknown) && property.text() != Some("?"),
            "KM" => record.komi == Komi::Unknown && property.text() != Some(""),
            "RU" => property.text().is_some_and(|text| text.split(' ').any(is_color)),
            name => matches!(name, "REX" | "KMX"),
        };
        let nodes = self.nodes.iter_mut();
        let aside: Vec<Property> =
            nodes.flat_map(|node| node.properties.extract_if(.., is_aside)).collect();
        for Property { key, values } in aside {
            for value in values {
                let line =
                    format!("Before the colours were swapped: {} {}", key.name(), value.to_text());
                self.add_line(self.node_of_information(PropId::GC), PropId::GC, &line);
            }
        }
    }

    fn swap_colors(&mut self, record: &Record, komi: Option<Points>) {
        for property in self.nodes.iter_mut().flat_map(|node| &mut node.properties) {
            let (id, spare_of) = (property.id(), property.key.spare_of());
            match (id.twin(), &mut property.values[..]) {
                (Some(twin), _) => property.key = twin.into(),
                (None, _) if let Some(twin) = spare_of.and_then(PropId::twin) => {
                    property.key = Key::from(twin).spare()
                }
                (None, [Value::Color(color)]) => *color = color.opponent(),
                (None, moves) if id == PropId::SKM => {
                    for mv in moves {
                        if let Value::Label(_, label) = mv
                            && let Some((color, purpose)) = label.split_once(' ')
                            && let Some(color) = point::color(color)
                        {
                            *label = format!("{} {purpose}", color.opponent().letter()).into();
                        }
                    }
                }
                (None, [Value::Text(text)]) => {
                    if let Some(swapped) = swapped_text(id, text) {
                        *text = swapped.into();
                    }
                }
                _ => {}
            }
        }
        // The komi takes in White's points for a handicap. A run of White's moves becomes a
        // handicap, whose points it must cancel.
        let most_passes = if record.server == Server::Other { u32::MAX } else { 0 };
        let has_setup = !record.steps.setups(record.steps.opening_nodes()).is_empty();
        let run =
            if has_setup { 0 } else { opening_run(&record.steps, Color::White, most_passes).0 };
        let (points, new_points) =
            (record.handicap_points(&record.rules), record.rules.handicap_points(run));
        // SGF has no handicap for White, and expects Black to begin unless it is told otherwise.
        self.retain(|property| !matches!(property.id(), PropId::HA | PropId::SKH));
        match komi {
            Some(komi) => self.set_komi(-(komi + points + new_points)),
            None if points + new_points != Points::ZERO => {
                self.set_information(PropId::SKH, -points)
            }
            None => {}
        }
        if let Some(first) = record.moves().next()
            && self.nodes[0].get(PropId::PL).is_none()
        {
            self.add(0, PropId::PL, Value::Color(first.color.opponent()));
        }
    }
}

/// Puts `?` for each value of the play that holds words, as one may that lacks its `]`.
fn blank_words(property: &mut Property) {
    let is_sound = |value: &Value| match value {
        Value::Label(_, label) => Stored::is_label(label),
        _ if matches!(value, Value::Point(_) | Value::Pair(..)) => true,
        _ => value.to_text() == "UTF-8" || !value.to_text().contains(char::is_alphabetic),
    };
    property
        .values
        .iter_mut()
        .filter(|value| !is_sound(value))
        .for_each(|value| *value = "?".into());
}

/// Whether a property is in a form that holds no free text.
fn is_impersonal(property: &Property) -> bool {
    let is_number = |text: &str| text.parse::<f64>().is_ok_and(f64::is_finite);
    let text = property.text().unwrap_or_default();
    match (property.id().role(), property.id()) {
        (Role::Play, _) => true,
        (Role::Personal | Role::Comment, _) => false,
        (Role::Terms, PropId::RU) => text.parse::<Rules>().is_ok() && !text.contains([',', '(']),
        (Role::Terms, PropId::RE) => {
            text == "0"
                || matches!(text.split_once('+'), Some(("B" | "W", margin)) if is_number(margin))
                || GameResult::from_words(text).is_some_and(|result| result.to_string() == text)
        }
        (Role::Terms, PropId::BR | PropId::WR) => {
            text.parse::<Rank>().is_ok_and(|rank| rank.to_string() == text)
        }
        (Role::Terms, PropId::SKS) => Server::WAYS_OF_COUNTING.contains(&text),
        (Role::Terms, _) => is_number(text),
        (Role::Markup | Role::Annotation, _) => property.values.iter().all(|value| match value {
            Value::Point(_) | Value::Pair(..) | Value::Color(_) => true,
            Value::Text(text) => text.is_empty() || is_number(text.trim()),
            Value::Label(..) | Value::Parts(_) => false,
        }),
    }
}

/// The text of a property that favours one colour, as it is for the other.
fn swapped_text(id: PropId, text: &str) -> Option<String> {
    Some(match (id, text.split_once('+')) {
        (PropId::RE, Some(("B", how))) => format!("W+{how}"),
        (PropId::RE, Some(("W", how))) => format!("B+{how}"),
        (PropId::RE, _) => match text.parse().ok()? {
            GameResult::Win(winner, how) => GameResult::Win(winner.opponent(), how).to_string(),
            _ => return None,
        },
        (PropId::SKR | PropId::SKP, _) => {
            let (white, black) = text.split_once(':')?;
            format!("{black}:{white}")
        }
        (PropId::V | PropId::KM, _) if text != "0" => match text.strip_prefix('-') {
            Some(positive) => positive.to_owned(),
            None => format!("-{}", text.trim_start_matches('+')),
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reshaped(sgf: &str, how: &Reshape) -> String {
        let record = Record::of_text(sgf);
        let mut document = Document::of(&record.tree, Some(&record), None);
        document.reshape(how, || record.komi.likely());
        document.to_sgf().replace('\n', "").replace("GM[1]FF[4]CA[UTF-8]SZ[5]", "")
    }

    #[test]
    fn whatever_is_drawn_is_turned() {
        let how = Reshape { symmetry: Symmetry::MIRROR, ..Reshape::default() };
        let sgf = "(;FF[4]SZ[5];B[aa]M[ab]L[ac]DD[aa:bb]SKM[ad:B ko]XY[aa])";
        assert_eq!(reshaped(sgf, &how), "(;;B[ea]M[eb]L[ec]DD[da:eb]SKM[ed:B ko]XY[aa])");
    }

    #[test]
    fn whatever_favours_a_colour_is_swapped() {
        let how = Reshape { swap_colors: true, ..Reshape::default() };
        let sgf = "(;SZ[5]PB[a]PBX[b];B[aa]OB[1]GW[1]V[2]SKR[1:?]SKM[bb:W dame])";
        assert_eq!(
            reshaped(sgf, &how),
            "(;PW[a]PWX[b]PL[W];W[aa]OW[1]GB[1]V[-2]SKR[?:1]SKM[bb:B dame])"
        );
    }

    #[test]
    fn an_anonymous_game_holds_no_free_text() {
        let how = Reshape { anonymize: true, ..Reshape::default() };
        let sgf =
            "(;FF[4]SZ[5]RU[Chinese, pair go]CR[Ada]TM[Ada];B[aa]BL[9]V[Ada]TR[aa]LB[aa:Ada])";
        assert_eq!(reshaped(sgf, &how), "(;RU[Chinese];B[aa]BL[9]TR[aa])");
        let damaged = "(;SZ[5]AB[bb][Ada Lee];B[Ada Lee];W[cc]SKR[1:?]SKM[aa:B ko][ab:Ada])";
        assert_eq!(reshaped(damaged, &how), "(;AB[bb][?];B[?];W[cc]SKR[1:?]SKM[aa:B ko][?])");
    }
}
