//! Changes that a user asks for: less in a record, or the same game seen another way.

use super::anonymous::{blank_words, has_title, is_impersonal};
use super::{Document, Property, Value, size_value};
use crate::go::{Color, PackedMove, Point, Points, Rectangle, Rules, Size, Symmetry};
use crate::record::corrections::Wanted;
use crate::record::{Komi, Record};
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
    /// Swap Black and White: the stones, the players, the result, and the sign of the komi.
    pub swap_colors: bool,
    /// Write the normal form, from which any program reads the same game. Anonymising and swapping
    /// the colours do so too.
    pub normalize: bool,
}

impl Reshape {
    /// Whether the game has to be understood, and not just parsed.
    pub(crate) fn needs_record(&self) -> bool {
        self.moves_stones() || self.normalize
    }

    pub(crate) fn moves_stones(&self) -> bool {
        self.symmetry != Symmetry::default() || self.swap_colors
    }

    /// The terms that the game of `record` keeps when properties are stripped from it.
    pub(crate) fn wanted(&self, record: &Record) -> Wanted {
        self.with_stripped(Wanted::of(record))
    }

    fn with_stripped(&self, mut wanted: Wanted) -> Wanted {
        for name in &self.strip {
            wanted.drop_property(
                PropId::from_name(name.to_uppercase().as_bytes()).meaning_in_root(|| name),
            );
        }
        wanted
    }

    /// Whether these changes can be made to a tree of several games as it is. They can if they only
    /// drop properties, and none that tells the games apart.
    pub fn only_strips(&self) -> bool {
        let names_game =
            |name: &String| PropId::from_name(name.to_uppercase().as_bytes()).names_game();
        !(self.needs_record()
            || self.main_line
            || self.variation > 0
            || self.anonymize
            || self.strip.iter().any(names_game))
    }

    /// Whether a comment names a point or a colour that the reshaping changes. Comments are never
    /// rewritten.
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
        let (name, role) =
            (property.key.name(), property.key.extra_of().unwrap_or(property.id()).role());
        let stem = property.key.extra_of().and_then(PropId::letters);
        let names = [
            name,
            stem.as_deref().unwrap_or(name),
            property.meaning_in_root().name().unwrap_or(name),
        ];
        let is_named =
            |unwanted: &String| names.iter().any(|name| unwanted.eq_ignore_ascii_case(name));
        self.strip_comments && role == Role::Comment
            || self.strip_markup && role == Role::Markup
            || self.anonymize && !is_impersonal(property)
            || self.strip.iter().any(is_named)
    }
}

impl Document<'_> {
    /// Makes the changes, and gives the terms that the game should then have, if it can be replayed.
    /// `komi` finds the game's komi, which takes time and is seldom needed.
    pub(crate) fn reshape(
        &mut self,
        how: &Reshape,
        komi: impl Fn() -> Option<Points>,
    ) -> Option<Wanted> {
        // A run holds only points in small letters, and turning a larger board leads to capitals.
        if self.record().is_some_and(|record| record.size.width().max(record.size.height()) > 26) {
            self.copy_nodes();
        } else {
            self.copy_runs();
        }
        if how.main_line {
            self.nodes.truncate(self.main_line_len());
        }
        let wanted = self.record().map(|record| self.change_game(record, how, komi));
        if how.strip_comments || how.strip_markup || how.anonymize || !how.strip.is_empty() {
            self.retain(|property| !how.drops(property));
        }
        if how.anonymize {
            let properties = self.nodes.iter_mut().flat_map(|node| &mut node.properties);
            properties.filter(|property| property.id().role() == Role::Play).for_each(blank_words);
        }
        wanted.map(|wanted| how.with_stripped(wanted))
    }

    /// Makes the changes that need the game to be understood.
    fn change_game(
        &mut self,
        record: &Record,
        how: &Reshape,
        komi: impl Fn() -> Option<Points>,
    ) -> Wanted {
        let mut wanted = Wanted::of(record);
        let terms = &mut wanted.terms;
        if how.needs_record() || how.anonymize {
            self.add_implied_stones(record);
        }
        if how.normalize || how.swap_colors || how.anonymize {
            // The caller's komi replaces the record's, and with it any rules that are assumed.
            if record.komi.stated() != terms.komi.stated() {
                terms.komi = record.komi;
                if terms.rules.name.is_none() {
                    terms.rules = Rules::assumed_for(record.komi.stated(), terms.is_komi_in_stones);
                }
            }
            if how.swap_colors {
                terms.komi = komi().map_or(Komi::Unknown, Komi::Stated);
            }
            self.make_normal(record, terms);
        }
        if how.anonymize {
            for color in Color::BOTH {
                terms.ranks[color].take_if(|rank| has_title(rank));
            }
        }
        if how.symmetry != Symmetry::default() {
            self.turn(how.symmetry, record.size);
        }
        if how.swap_colors {
            self.swap_colors(record, terms);
        }
        wanted
    }

    /// Makes a variation the main line. If it is another game of a shared tree, its information
    /// replaces the opening's. `None` if there is no such variation.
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

    /// Turns every point by `symmetry`. A value that names no point of the board stays as it is.
    pub(crate) fn turn(&mut self, symmetry: Symmetry, size: Size) {
        self.set_information(PropId::SZ, size_value(symmetry.size(size)));
        let turned = |point: Point| symmetry.point(point, size);
        for mv in self.nodes.iter_mut().flat_map(|node| &mut node.moves) {
            *mv = PackedMove::new(turned(mv.point()), mv.color());
        }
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
