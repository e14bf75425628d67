//! The one table of a game's fields. It serves rows, sorting, groups, filters and names.

use std::borrow::Cow;

use sgfkit::diagnostic::Severity;
use sgfkit::go::{Color, Points, Size};
use sgfkit::record::{GameResult, Info, Komi};
use sgfkit::{Game, Validation};

use super::{Ending, Value};
use crate::cli::paths::portable;
use crate::cli::source::Source;

/// The first moves of an even game are its opening.
pub const OPENING_MOVES: usize = 4;

/// One game, as the columns see it.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    /// The game's file. `None` once the game has left its file behind, as when a new file is named
    /// for it.
    pub source: Option<&'s Source>,
    pub number: u64,
    pub game: &'s Game<'s>,
    /// The game information, with each player under the preferred name.
    pub info: &'s Info,
    /// The outcome of the checks. `None` if the game has not been checked yet.
    pub validation: Option<&'s Validation>,
    /// The player from whose side the game is seen.
    pub side: Option<Color>,
    /// The move after which a query's position stands.
    pub found_at: Option<u32>,
}

/// The type of a column's values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Bool,
    Number,
    Points,
    Size,
    Rank,
    /// Text whose order means something, such as a date.
    Ordered,
    Text,
}

/// Whose view of the game a column needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// The column needs the file that the game came from.
    Source,
    /// The column needs a player's view. Groups take each of the two players in turn.
    EitherPlayer,
    /// The column needs the view of the player whom `--for` names.
    ThePlayer,
}

pub struct Column {
    pub name: &'static str,
    pub holds: Holding,
    pub needs: Needs,
    pub value: fn(&Subject) -> Value,
}

const fn column(name: &'static str, holds: Holding, value: fn(&Subject) -> Value) -> Column {
    Column { name, holds, needs: Needs::Nothing, value }
}

impl Column {
    const fn needing(self, needs: Needs) -> Column {
        Column { needs, ..self }
    }
}

#[rustfmt::skip]
pub static COLUMNS: &[Column] = {
    use Holding::*;
    &[
        column("path", Text, |it| it.source.map(|source| source.name().into_owned()).into()).needing(Needs::Source),
        column("folder", Text, |it| it.source.map(folder).into()).needing(Needs::Source),
        column("game", Number, |it| it.number.into()),
        column("variation", Number, |it| it.game.variation().into()),
        column("id", Text, |it| game_id(it.game).into()),
        column("black", Text, |it| it.info.players.black.name.clone().into()),
        column("white", Text, |it| it.info.players.white.name.clone().into()),
        column("black_rank", Rank, |it| it.info.players.black.rank.as_ref().into()),
        column("white_rank", Rank, |it| it.info.players.white.rank.as_ref().into()),
        column("black_team", Text, |it| it.info.players.black.team.clone().into()),
        column("white_team", Text, |it| it.info.players.white.team.clone().into()),
        column("date", Ordered, |it| it.info.date.into()),
        column("month", Ordered, |it| it.info.date.and_then(|date| Some(format!("{:04}-{:02}", date.year(), date.month()?))).into()),
        column("year", Number, |it| it.info.date.map(|date| u32::from(date.year())).into()),
        column("decade", Number, |it| it.info.date.map(|date| u32::from(date.year()) / 10 * 10).into()),
        column("event", Text, |it| it.info.event.clone().into()),
        column("size", Size, |it| it.info.size.into()),
        column("rules", Text, |it| it.info.rules.and_then(|rules| rules.name).into()),
        column("komi", Points, |it| it.info.komi.likely().into()),
        column("komi_doubtful", Bool, |it| matches!(it.info.komi, Komi::Doubtful { .. }).into()),
        column("handicap", Number, |it| it.info.size.map(|_| it.info.handicap).into()),
        column("result", Text, |it| it.info.result.into()),
        column("winner", Ordered, |it| it.info.result.and_then(GameResult::winner).map(color_name).into()),
        column("margin", Points, |it| margin(it).into()),
        column("ending", Text, |it| Ending::of(it.info.result).name().into()),
        column("moves", Number, |it| it.checked().moves.into()),
        column("captures", Text, |it| it.checked().captures.map(|taken| Value::Pair(taken.black, taken.white)).into()),
        column("black_captures", Number, |it| it.checked().captures.map(|taken| taken.black).into()),
        column("white_captures", Number, |it| it.checked().captures.map(|taken| taken.white).into()),
        column("opening", Text, |it| opening(it.game).into()),
        column("joseki", Text, |it| josekis(it.game).into()),
        column("move", Number, |it| it.found_at.into()),
        column("encoding", Text, |it| it.game.is_readable().then(|| it.game.encoding().name()).into()),
        column("valid", Bool, |it| it.checked().is_valid().into()),
        column("errors", Number, |it| it.findings(Severity::Error).into()),
        column("warnings", Number, |it| it.findings(Severity::Warning).into()),
        column("player", Text, |it| it.side.and_then(|side| it.info.players[side].name.clone()).into()).needing(Needs::EitherPlayer),
        column("rank", Rank, |it| it.side.and_then(|side| it.info.players[side].rank.as_ref()).into()).needing(Needs::EitherPlayer),
        column("opponent", Text, |it| it.side.and_then(|side| it.info.players[side.opponent()].name.clone()).into()).needing(Needs::ThePlayer),
        column("opponent_rank", Rank, |it| it.side.and_then(|side| it.info.players[side.opponent()].rank.as_ref()).into()).needing(Needs::ThePlayer),
        column("color", Ordered, |it| it.side.map(color_name).into()).needing(Needs::ThePlayer),
        // Only a group by `joseki` gives this a value, since a game has a joseki in each corner.
        column("role", Text, |_| Value::Absent).needing(Needs::ThePlayer),
        column("outcome", Text, |it| outcome(it.side, it.info.result).into()).needing(Needs::ThePlayer),
    ]
};

impl<'s> Subject<'s> {
    /// A game by itself: with no file, not yet checked, and seen from neither side.
    pub fn of(number: u64, game: &'s Game, info: &'s Info) -> Subject<'s> {
        Subject { source: None, number, game, info, validation: None, side: None, found_at: None }
    }

    fn checked(&self) -> Cow<'_, Validation> {
        self.validation.map_or_else(|| Cow::Owned(self.game.validate()), Cow::Borrowed)
    }

    pub fn findings(&self, severity: Severity) -> usize {
        self.checked()
            .diagnostics
            .iter()
            .filter(|found| found.severity == severity)
            .map(|found| 1 + found.omitted)
            .sum()
    }
}

/// The game's id, which is the same for every copy of a game, however it is turned.
pub fn game_id(game: &Game) -> Option<String> {
    Some(format!("{:016x}", game.record()?.canonical().id()?))
}

/// The folder that a source is in. An archive counts as a folder.
fn folder(source: &Source) -> String {
    let folder = source.unpacked_path().parent().map(portable).unwrap_or_default();
    if folder.is_empty() { ".".to_owned() } else { folder }
}

fn color_name(color: Color) -> &'static str {
    if color == Color::Black { "black" } else { "white" }
}

/// Black's margin, or that of the player from whose side the game is seen.
fn margin(subject: &Subject) -> Option<Points> {
    let margin = subject.info.result?.margin()?;
    Some(if subject.side == Some(Color::White) { -margin } else { margin })
}

fn outcome(side: Option<Color>, result: Option<GameResult>) -> Option<&'static str> {
    match (side?, result?) {
        (_, GameResult::Draw) => Some("drew"),
        (side, result) => Some(if result.winner()? == side { "won" } else { "lost" }),
    }
}

/// The game's opening, such as `Q16 D4 Q4 D16`, or `9x9: G7 C3 G3 C7` on another board than 19x19.
/// The text is the same however the board is turned, and in whatever order the stones were played.
fn opening(game: &Game) -> Option<String> {
    let form = game.record()?.canonical();
    let stones = form.opening(OPENING_MOVES)?;
    let names: Vec<String> = stones.iter().map(|&(point, _)| form.size.name_of(point)).collect();
    let board =
        if form.size == Size::STANDARD { String::new() } else { format!("{}: ", form.size) };
    Some(board + &names.join(" "))
}

fn josekis(game: &Game) -> Option<String> {
    game.record()?.josekis().iter().map(ToString::to_string).reduce(|all, next| all + ", " + &next)
}
