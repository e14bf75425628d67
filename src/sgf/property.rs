//! The properties that the specification defines: where each may stand and what it holds.

use crate::go::Color;

/// A name of one or two capitals, packed. Longer names are all [`PropId::OTHER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PropId(u16);

/// The base in which names are packed. No capital leaves a remainder of 0.
const LETTERS: u16 = 32;

/// Where a property may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Root,
    GameInfo,
    Setup,
    Move,
    Anywhere,
}

/// What a property holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Nothing,
    Number,
    Real,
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
    Labels,
    Lines,
    Unknown,
}

impl Form {
    pub fn is_list(self) -> bool {
        use Form::*;
        matches!(self, Points | PointsOrNone | Labels | Lines | Unknown)
    }

    pub fn holds_only_points(self) -> bool {
        matches!(self, Form::Move | Form::Points | Form::PointsOrNone | Form::Lines)
    }
}

macro_rules! properties {
    ($($scope:ident $form:ident: $($id:ident)+;)+) => {
        impl PropId {
            $($(pub const $id: PropId = PropId::from_capitals(stringify!($id).as_bytes());)+)+
        }

        static DEFINITIONS: [(Scope, Form); PropId::COUNT] = {
            let mut table = [(Scope::Anywhere, Form::Unknown); PropId::COUNT];
            $($(table[PropId::$id.index()] = (Scope::$scope, Form::$form);)+)+
            table
        };
    };
}

properties! {
    Move Move: B W;
    Move Nothing: KO DO IT;
    Move Emphasis: BM TE;
    Move Number: MN OB OW;
    Move Real: BL WL;
    Setup Points: AB AW AE;
    Setup Color: PL;
    Root Number: FF GM ST;
    Root Composed: SZ AP;
    Root SimpleText: CA;
    GameInfo SimpleText: PB PW BR WR BT WT DT RE RU EV RO PC GN ON OT AN SO US CP;
    GameInfo Text: GC;
    GameInfo Real: KM TM;
    GameInfo Number: HA;
    Anywhere Text: C;
    Anywhere SimpleText: N;
    Anywhere Emphasis: DM GB GW UC HO;
    Anywhere Real: V;
    Anywhere Number: PM;
    Anywhere Composed: FG;
    Anywhere Points: CR MA SQ TR SL;
    Anywhere PointsOrNone: TB TW DD VW;
    Anywhere Labels: LB;
    Anywhere Lines: AR LN;
    // Not in FF[4]: the old letters and marks, and Sina's date and handicap.
    Anywhere Unknown: L M RD HD;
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
            _ => PropId::OTHER,
        }
    }

    /// Only capitals count: before FF[4], `AddBlack` was a way to write `AB`.
    #[inline]
    pub fn from_name(name: &[u8]) -> PropId {
        let mut capitals = name.iter().copied().filter(u8::is_ascii_uppercase);
        match (capitals.next(), capitals.next(), capitals.next()) {
            (Some(first), None, _) => PropId::from_capitals(&[first]),
            (Some(first), Some(second), None) => PropId::from_capitals(&[first, second]),
            _ => PropId::OTHER,
        }
    }

    pub const fn scope(self) -> Scope {
        DEFINITIONS[self.index()].0
    }

    pub const fn form(self) -> Form {
        DEFINITIONS[self.index()].1
    }

    pub fn of_move(color: Color) -> PropId {
        if color == Color::Black { PropId::B } else { PropId::W }
    }

    pub fn is_move(self) -> bool {
        self == PropId::B || self == PropId::W
    }

    /// Root properties and game information: what the first node of a game holds.
    pub fn describes_game(self) -> bool {
        matches!(self.scope(), Scope::Root | Scope::GameInfo)
    }
}
