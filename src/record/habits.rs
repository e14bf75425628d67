//! The ways in which a server or a collection departs from the standard, and their names in `SKS`.

use std::fmt;

/// One way in which the source of a record writes it, or counts its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Habit {
    /// Even a small `KM` is in hundredths, so that `50` is half a point.
    KomiInHundredths,
    /// `KM[0]` is also written for even games that had a komi.
    ZeroForAnyKomi,
    /// A margin under area rules is in stones, and a quarter may be cut to one decimal.
    MarginInStones,
    /// `B+0` is a draw. Elsewhere it is a tie that Black wins by rule.
    ZeroMarginIsDraw,
    /// `9d` is a professional's rank, and amateurs are marked.
    DanIsProfessional,
    /// A handicap game always has `HA`, so without that a pass by White is just a pass.
    AlwaysWritesHandicap,
    /// The third stone of a handicap goes in the upper left corner.
    ThirdStoneUpperLeft,
    /// JSON's escapes, such as `\u0022`, are left in the texts.
    JsonEscapes,
    /// This game's `KM[0]` stands for a komi that the source did not record.
    DoubtfulKomi,
    /// A false eye is territory.
    CountsFalseEyes,
    /// The eyes of a seki are territory.
    CountsSekis,
    /// No stone is dead until it has been captured.
    KeepsDeadStones,
    /// A stone is dead only inside territory that is pass-alive.
    RemovesOnlyInPassAlive,
    /// A move that repeats a position may have been let through.
    AllowsCycles,
    /// Under Chinese rules White receives a point for each handicap stone, even for just one.
    ChineseHandicapPoints,
    /// Under Ing rules White receives a point for each handicap stone, even for just one.
    IngHandicapPoints,
    /// Under AGA rules White receives a point for each handicap stone, even for just one.
    AgaHandicapPoints,
    /// A handicap of one has no `HA`, and shows only in the lower komi.
    UnstatedOneStone,
}

/// The habits that no standard property can express, each with its name in `SKS`. The others are
/// only spellings, and end when the value is written in the standard way.
const NAMES: [(Habit, &str); 10] = [
    (Habit::DoubtfulKomi, "doubtful-komi"),
    (Habit::CountsFalseEyes, "false-eyes"),
    (Habit::CountsSekis, "seki-eyes"),
    (Habit::KeepsDeadStones, "no-dead-stones"),
    (Habit::RemovesOnlyInPassAlive, "pass-alive"),
    (Habit::AllowsCycles, "cycles"),
    (Habit::ChineseHandicapPoints, "chinese-handicap"),
    (Habit::IngHandicapPoints, "ing-handicap"),
    (Habit::AgaHandicapPoints, "aga-handicap"),
    (Habit::UnstatedOneStone, "one-stone"),
];

/// The value of `SKS` in a record that has no habits, whatever server it names.
const NO_NAMES: &str = "none";

/// A set of habits. Displays as the value of `SKS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Habits(u32);

impl Habits {
    pub const NONE: Habits = Habits(0);

    pub const fn of(habits: &[Habit]) -> Habits {
        match habits {
            [] => Habits::NONE,
            [first, rest @ ..] => Habits(1 << *first as u32 | Habits::of(rest).0),
        }
    }

    pub fn has(self, habit: Habit) -> bool {
        self.0 & Habits::of(&[habit]).0 != 0
    }

    pub fn with(self, more: Habits) -> Habits {
        Habits(self.0 | more.0)
    }

    pub fn without(self, unwanted: &[Habit]) -> Habits {
        Habits(self.0 & !Habits::of(unwanted).0)
    }

    /// The habits in the set that have a name in `SKS`.
    pub fn named(self) -> Habits {
        Habits(self.0 & Habits::of(&NAMES.map(|(habit, _)| habit)).0)
    }

    /// The habits that a value of `SKS` names. `None` if it has a word that is no habit.
    pub fn from_names(names: &str) -> Option<Habits> {
        let mut habits = Habits::NONE;
        for word in names.split_whitespace().filter(|&word| word != NO_NAMES) {
            let (habit, _) = NAMES.into_iter().find(|&(_, name)| name == word)?;
            habits = habits.with(Habits::of(&[habit]));
        }
        Some(habits)
    }
}

impl fmt::Display for Habits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = NAMES.into_iter().filter(|&(habit, _)| self.has(habit));
        let names: Vec<&str> = named.map(|(_, name)| name).collect();
        if names.is_empty() { f.write_str(NO_NAMES) } else { f.write_str(&names.join(" ")) }
    }
}
