//! The one table of properties: where each may stand, what it holds, and what it is for.

use crate::go::Color;

/// A name of one or two capitals, or one of our own that start with `SK`, packed. Any other is
/// [`PropId::OTHER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PropId(u16);

/// The base in which names are packed. No capital leaves a remainder of 0.
const LETTERS: u16 = 32;
/// Stands for `SK` as the first letter.
const OUR_PREFIX: u16 = 27;

/// Where a property may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Root,
    GameInfo,
    Setup,
    Move,
    Anywhere,
}

/// The type of a property's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Nothing,
    Number,
    Real,
    /// A real number in FF\[4\], and any text before it.
    Seconds,
    /// `1` or `2`.
    Emphasis,
    Color,
    SimpleText,
    Text,
    /// Text or numbers in two parts, with a colon between them.
    Composed,
    Move,
    Points,
    /// Points, or a single `[]`.
    PointsOrNone,
    /// Points before FF\[4\]. Since then the name has been free for any use.
    OldPoints,
    Labels,
    Lines,
    Unknown,
}

/// The purpose of a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The stones, the board and the format, without which the record would be of another game.
    Play,
    /// The terms and the outcome of a game, which in their standard form name nobody.
    Terms,
    /// A text that could name a person, or lead back to the game.
    Personal,
    Comment,
    Markup,
    /// A clock, a judgement, the territory and the like.
    Annotation,
}

#[derive(Clone, Copy)]
struct Definition {
    scope: Scope,
    form: Form,
    role: Role,
    /// The same property for the other colour.
    twin: Option<PropId>,
}

macro_rules! properties {
    ($($scope:ident $form:ident $role:ident: $($id:ident $(/ $twin:ident)?)+;)+) => {
        impl PropId {
            $($(
                pub const $id: PropId = PropId::from_capitals(stringify!($id).as_bytes());
                $(pub const $twin: PropId = PropId::from_capitals(stringify!($twin).as_bytes());)?
            )+)+

            /// `None` for a property that is not in the table.
            pub fn name(self) -> Option<&'static str> {
                match self {
                    $($(
                        PropId::$id => Some(stringify!($id)),
                        $(PropId::$twin => Some(stringify!($twin)),)?
                    )+)+
                    _ => None,
                }
            }
        }

        static DEFINITIONS: [Definition; PropId::COUNT] = {
            let (scope, form, role) = (Scope::Anywhere, Form::Unknown, Role::Personal);
            let mut table = [Definition { scope, form, role, twin: None }; PropId::COUNT];
            $(
                let (scope, form, role) = (Scope::$scope, Form::$form, Role::$role);
                $(
                    table[PropId::$id.index()] = Definition { scope, form, role, twin: None };
                    $(
                        table[PropId::$id.index()].twin = Some(PropId::$twin);
                        table[PropId::$twin.index()] =
                            Definition { scope, form, role, twin: Some(PropId::$id) };
                    )?
                )+
            )+
            table
        };
    };
}

// Each line is a scope, a form, a role and the names. `B/W` are each other's twins.
properties! {
    Move Move Play: B/W;
    Move Nothing Annotation: KO DO IT;
    Move Emphasis Annotation: BM TE;
    Move Number Annotation: MN OB/OW;
    Move Seconds Annotation: BL/WL;
    Setup Points Play: AB/AW AE;
    Setup Color Annotation: PL;
    Root Number Play: FF GM;
    Root Composed Play: SZ;
    Root SimpleText Play: CA;
    Root Number Personal: ST;
    Root Composed Personal: AP;
    GameInfo SimpleText Personal: PB/PW BT/WT DT EV RO PC GN ON OT AN SO US CP;
    GameInfo SimpleText Terms: BR/WR RE RU;
    GameInfo Real Terms: KM;
    GameInfo Seconds Terms: TM;
    GameInfo Number Terms: HA;
    GameInfo Text Comment: GC;
    Anywhere Text Comment: C;
    Anywhere SimpleText Comment: N;
    Anywhere Emphasis Annotation: DM GB/GW UC HO;
    Anywhere Real Annotation: V;
    Anywhere Number Annotation: PM;
    Anywhere Composed Personal: FG;
    Anywhere PointsOrNone Annotation: TB/TW VW;
    Anywhere Points Markup: CR MA SQ TR SL;
    Anywhere PointsOrNone Markup: DD;
    Anywhere Labels Markup: LB;
    Anywhere Lines Markup: AR LN;
    // The letters and the marks of the older formats.
    Anywhere OldPoints Markup: L M;
    // Sina's date and handicap.
    Anywhere Unknown Personal: RD HD;
    // Fox's number of overtime periods, and their length.
    Anywhere Unknown Personal: TC TT;
    // The players' countries, and whether they are programs.
    Anywhere Unknown Personal: BC/WC BS/WS;
    // Our own. White's points for the handicap, where those are not what the rules give:
    Root Real Terms: SKH;
    // The habits that the game is read and counted with, which `record/habits.rs` names:
    Root SimpleText Terms: SKS;
    // The prisoners that Black and White have taken before a position that is set up:
    Root Composed Play: SKP;
    // The encoding that the text was converted from, where that was a guess from very little:
    Root SimpleText Personal: SKE;
    // A stored count, which `score/stored.rs` describes:
    Anywhere Composed Play: SKR;
    Anywhere Labels Play: SKM;
    Anywhere Points Play: SKD SKC;
    Anywhere Nothing Play: SKF;
}

impl Form {
    pub fn is_list(self) -> bool {
        use Form::*;
        matches!(self, Points | PointsOrNone | OldPoints | Labels | Lines | Unknown)
    }

    pub fn holds_only_points(self) -> bool {
        matches!(self, Form::Move | Form::Points | Form::PointsOrNone | Form::Lines)
    }
}

impl PropId {
    pub const OTHER: PropId = PropId(0);
    pub(super) const COUNT: usize = (LETTERS * LETTERS) as usize;

    pub(super) const fn index(self) -> usize {
        self.0 as usize % PropId::COUNT
    }

    #[inline]
    pub(super) const fn from_capitals(capitals: &[u8]) -> PropId {
        match *capitals {
            [first] => PropId(first as u16 % LETTERS),
            [first, second] => PropId(first as u16 % LETTERS * LETTERS + second as u16 % LETTERS),
            [b'S', b'K', third] => PropId(OUR_PREFIX * LETTERS + third as u16 % LETTERS),
            _ => PropId::OTHER,
        }
    }

    /// The property with this name. Only its capitals count: before FF\[4\], `AddBlack` was a way
    /// to write `AB`.
    pub fn from_name(name: &[u8]) -> PropId {
        let capitals = name.iter().copied().filter(u8::is_ascii_uppercase);
        PropId::from_capitals(&capitals.take(4).collect::<arrayvec::ArrayVec<u8, 4>>())
    }

    /// The name of one or two capitals that this id was made from, even if that is not in the
    /// table.
    pub fn letters(self) -> Option<String> {
        let letters = [self.0 / LETTERS, self.0 % LETTERS].into_iter().filter(|&letter| letter > 0);
        letters.map(|letter| ('A'..='Z').nth(usize::from(letter) - 1)).collect()
    }

    pub const fn scope(self) -> Scope {
        DEFINITIONS[self.index()].scope
    }

    pub const fn form(self) -> Form {
        DEFINITIONS[self.index()].form
    }

    pub const fn role(self) -> Role {
        DEFINITIONS[self.index()].role
    }

    /// The same property for the other colour, such as `PW` for `PB`.
    pub const fn twin(self) -> Option<PropId> {
        DEFINITIONS[self.index()].twin
    }

    /// This property of Black's if `color` is Black, and otherwise its twin.
    pub fn for_color(self, color: Color) -> PropId {
        if color == Color::Black { self } else { self.twin().unwrap_or(self) }
    }

    pub fn of_move(color: Color) -> PropId {
        if color == Color::Black { PropId::B } else { PropId::W }
    }

    /// The side that makes the move, if this is `B` or `W`.
    pub fn mover(self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self == PropId::of_move(color))
    }

    /// For `AB`, `AW` and `AE`, the stone or the empty point that they put on each of their points.
    pub fn setup_content(self) -> Option<Option<Color>> {
        match self {
            PropId::AB => Some(Some(Color::Black)),
            PropId::AW => Some(Some(Color::White)),
            PropId::AE => Some(None),
            _ => None,
        }
    }

    pub fn is_move(self) -> bool {
        self == PropId::B || self == PropId::W
    }

    /// Whether a variation that has this property is a game of its own.
    pub fn names_game(self) -> bool {
        matches!(self, PropId::PB | PropId::PW | PropId::RE)
    }

    /// Whether this is a root property or game information, which the first node of a game holds.
    pub fn describes_game(self) -> bool {
        matches!(self.scope(), Scope::Root | Scope::GameInfo)
    }

    /// The standard property that this name stands for in a root, given its `value`. Sina and the
    /// Nihon Ki-in have names of their own, two of which clash with standard ones.
    #[inline]
    pub fn meaning_in_root<'v>(self, value: impl FnOnce() -> &'v str) -> PropId {
        match self {
            PropId::RD => PropId::DT,
            PropId::HD => PropId::HA,
            PropId::TE | PropId::KO => match (self, value()) {
                (PropId::TE, text) if text.len() <= 2 && text.parse::<u8>().is_ok() => self,
                (PropId::KO, "") => self,
                (PropId::TE, _) => PropId::EV,
                _ => PropId::KM,
            },
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all() -> impl Iterator<Item = PropId> {
        (0..PropId::COUNT as u16).map(PropId)
    }

    #[test]
    fn each_name_reads_back_as_its_own_id() {
        let named = all().filter_map(|id| Some((id, id.name()?)));
        assert!(
            named.inspect(|(id, name)| assert_eq!(PropId::from_name(name.as_bytes()), *id)).count()
                > 60
        );
        assert_eq!(PropId::from_name(b"AddBlack"), PropId::AB);
        assert_eq!(PropId::from_name(b"KGSDE"), PropId::OTHER);
    }

    #[test]
    fn twins_differ_by_the_letter_of_the_colour() {
        for (id, twin) in all().filter_map(|id| Some((id, id.twin()?))) {
            assert_eq!(twin.twin(), Some(id));
            let colorless = |id: PropId| id.name().unwrap().replace(['B', 'W'], "");
            assert_eq!(colorless(id), colorless(twin));
        }
    }
}
