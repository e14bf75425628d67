//! The flags that choose games by what their records say.

use clap::{Args, ValueEnum};
use sgfkit::{Color, Date, Game, GameResult, Points, Rank, Rules, Size, Validation};

use super::ending::Ending;
use super::range::Range;

/// A game must pass every flag that is given, and any one value of a flag that is repeated.
#[derive(Args, Default, PartialEq)]
pub struct Filters {
    /// Its place in its file is in a range, such as 3 or 1..10
    #[arg(long, value_name = "RANGE")]
    game: Vec<Range<u64>>,

    /// Either player's name holds this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    player: Vec<String>,

    /// Black's name holds this text
    #[arg(long, value_name = "TEXT")]
    black: Vec<String>,

    /// White's name holds this text
    #[arg(long, value_name = "TEXT")]
    white: Vec<String>,

    /// Both ranks are in a range, such as 5d.., 10k..1k or 9p
    #[arg(long, value_name = "RANGE")]
    rank: Vec<Range<Rank>>,

    /// The date is in a range, such as 2016, 1990..1999 or 2020-03-15..
    #[arg(long, value_name = "RANGE")]
    date: Vec<Range<Date>>,

    /// The event holds this text
    #[arg(long, value_name = "TEXT")]
    event: Vec<String>,

    /// The board has this size, such as 19 or 9x13
    #[arg(long, value_name = "SIZE")]
    size: Vec<Size>,

    /// The komi is in a range, such as 6.5 or 5.5..7.5
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    with_komi: Vec<Range<Points>>,

    /// The handicap is in a range; 0 is an even game
    #[arg(long, value_name = "RANGE")]
    handicap: Vec<Range<u32>>,

    /// The record names these rules
    #[arg(long, value_name = "NAME")]
    with_rules: Vec<Rules>,

    /// This side won
    #[arg(long, value_name = "SIDE")]
    winner: Vec<Side>,

    /// The game ended in this way
    #[arg(long, value_name = "HOW", value_delimiter = ',')]
    ending: Vec<Ending>,

    /// The number of moves is in a range, such as 100..
    #[arg(long, value_name = "RANGE")]
    length: Vec<Range<u32>>,

    /// The record has no errors
    #[arg(long)]
    valid: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Side {
    Black,
    White,
}

fn passes<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(test)
}

fn is_in<T: Ord + Copy>(ranges: &[Range<T>], value: Option<T>) -> bool {
    passes(ranges, |range| value.is_some_and(|value| range.contains(value)))
}

fn holds(text: &Option<String>, part: &str) -> bool {
    text.as_ref().is_some_and(|text| text.to_lowercase().contains(&part.to_lowercase()))
}

impl Filters {
    pub fn is_empty(&self) -> bool {
        *self == Filters::default()
    }

    /// What `judge` finds in a game that passes, or else the first flag that turns it away.
    pub fn admit(
        &self,
        number: u64,
        game: &Game,
        judge: impl FnOnce() -> Validation,
    ) -> Result<Validation, &'static str> {
        if self.is_empty() {
            return Ok(judge());
        }
        self.refusal(number, game).map_or(Ok(()), Err)?;
        Some(judge()).filter(|validation| !self.valid || validation.is_valid()).ok_or("--valid")
    }

    fn refusal(&self, number: u64, game: &Game) -> Option<&'static str> {
        let info = game.info();
        let (black, white) = (&info.players.black, &info.players.white);
        let ranks =
            [black, white].map(|player| player.rank.as_ref().and_then(|rank| rank.parse().ok()));
        let winner = info.result.and_then(GameResult::winner).map(|winner| match winner {
            Color::Black => Side::Black,
            Color::White => Side::White,
        });
        let verdicts = [
            ("--game", is_in(&self.game, Some(number))),
            (
                "--player",
                passes(&self.player, |name| holds(&black.name, name) || holds(&white.name, name)),
            ),
            ("--black", passes(&self.black, |name| holds(&black.name, name))),
            ("--white", passes(&self.white, |name| holds(&white.name, name))),
            ("--rank", ranks.into_iter().all(|rank| is_in(&self.rank, rank))),
            (
                "--date",
                passes(&self.date, |range| {
                    info.date.is_some_and(|date| date.is_within(range.first, range.last))
                }),
            ),
            ("--event", passes(&self.event, |event| holds(&info.event, event))),
            ("--size", passes(&self.size, |&size| info.size == Some(size))),
            ("--with-komi", is_in(&self.with_komi, info.komi)),
            ("--handicap", is_in(&self.handicap, info.size.map(|_| info.handicap))),
            (
                "--with-rules",
                passes(&self.with_rules, |rules| {
                    info.rules.is_some_and(|own| own.name == rules.name)
                }),
            ),
            ("--winner", passes(&self.winner, |&side| winner == Some(side))),
            ("--ending", passes(&self.ending, |&ending| Ending::of(info.result) == ending)),
            ("--length", passes(&self.length, |range| range.contains(game.moves().count() as u32))),
        ];
        verdicts.into_iter().find(|(_, passes)| !passes).map(|(flag, _)| flag)
    }
}
