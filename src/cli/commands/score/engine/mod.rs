//! A second opinion from any program that speaks the Go Text Protocol.

mod gtp;
mod katago;

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use serde::Serialize;
use sgfkit::Game;
use sgfkit::engine::MainLine;
use sgfkit::go::{Color, HandicapBonus, Point, Points, Scoring, Size};
use sgfkit::record::GameResult;
use sgfkit::score::{Count, DeadSource, DeadStones, ScoreOptions};

use gtp::{Process, Refusal};

#[derive(Args)]
#[group(id = "second_opinion")]
pub struct Arguments {
    /// Also ask this GTP program, such as 'katago gtp -model NET' or 'gnugo --mode gtp'
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,

    /// Which counted games to ask about
    #[arg(long, value_name = "GAMES", default_value = "doubtful", requires = "engine")]
    engine_for: Games,

    /// How long the engine may take over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "engine")]
    engine_timeout: u32,
    /// Let an engine other than KataGo decide the doubtful stones
    #[arg(long, requires = "engine")]
    engine_settles: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Games {
    /// The games whose count is not sure, or disputes the record
    Doubtful,
    All,
}

/// The engine's view of a game.
#[derive(Serialize)]
pub struct Opinion {
    margin: Points,
    pub result: GameResult,
    /// The dead stones. `None` if the engine cannot list them.
    dead: Option<Vec<Point>>,
    /// The engine agrees with our count. This says nothing about the recorded result.
    agrees: bool,
    /// The engine's moves or its dead stones have changed our count.
    pub settled: bool,
}

impl Opinion {
    fn of(margin: Points, dead: Option<Vec<Point>>, ours: &Count) -> Opinion {
        let result = ours.result_of(margin);
        Opinion { margin, result, dead, agrees: margin == ours.margin, settled: false }
    }

    /// Takes `theirs` for the count, whole, so that the sums still add up to the result.
    fn settle(&mut self, ours: &mut Count, theirs: Count) {
        let (range, dead_source) =
            (ours.range.map(|range| range.including(theirs.margin)), ours.dead_source);
        *ours = theirs;
        (ours.range, ours.dead_source, self.settled) = (range, dead_source, true);
    }
}

/// The running copies of the engine: as many as there are threads that have needed one at once.
pub struct Engines {
    command: Vec<String>,
    games: Games,
    timeout: Duration,
    settles: bool,
    idle: Mutex<Vec<Process>>,
}

impl Engines {
    /// Starts one copy straight away, so that a mistyped command stops the run before it begins.
    pub fn start(arguments: &Arguments) -> Result<Option<Engines>> {
        let Some(command) = &arguments.engine else { return Ok(None) };
        // To a POSIX shell a backslash is an escape; on Windows it is part of a path.
        let command = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.clone() };
        let mut command =
            shlex::split(&command).context("the --engine command has an unclosed quote")?;
        katago::configure(&mut command);
        let idle = Mutex::new(vec![Process::start(&command)?]);
        let timeout = Duration::from_secs(arguments.engine_timeout.into());
        Ok(Some(Engines {
            command,
            games: arguments.engine_for,
            timeout,
            settles: arguments.engine_settles,
            idle,
        }))
    }

    /// Asks an engine about a game. `None` if this game is not one to ask about.
    pub fn ask(
        &self,
        game: &Game,
        options: &ScoreOptions,
        count: &mut Count,
        is_disputed: bool,
    ) -> Option<Result<Opinion>> {
        (self.games == Games::All || !count.is_sure() || is_disputed).then(|| {
            // Engines disagree on handicap points, so they are folded into the komi.
            let mut line = game.main_line()?;
            line.komi = Some(count.sides.white.komi + count.sides.white.handicap_points);
            (line.is_handicap, line.rules.handicap_bonus) = (false, HandicapBonus::None);
            katago::set_turn(&mut line);
            let commands = line.to_gtp()?;
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let waiting = idle().pop();
            let mut process = waiting.map_or_else(|| Process::start(&self.command), Ok)?;
            let mut send = |command: &str| process.send(command, Instant::now() + self.timeout);
            let question = Question { game, options, line: &line };
            let opinion = self.consult(&mut send, &commands, &question, count);
            // One that hung, died or talked nonsense is dropped, which kills it.
            if opinion.as_ref().err().is_none_or(|error| error.is::<Refusal>()) {
                idle().push(process);
            }
            opinion
        })
    }

    fn consult(
        &self,
        send: &mut impl FnMut(&str) -> Result<String>,
        commands: &[String],
        question: &Question,
        count: &mut Count,
    ) -> Result<Opinion> {
        let (new_board, play) = commands.split_at(2);
        new_board.iter().try_for_each(|command| send(command).map(drop))?;
        // GTP has no command for the rules. KataGo has its own; other engines take them as options.
        let is_katago = optional(send(&question.line.katago_rules_command()))?.is_some();
        play.iter().try_for_each(|command| send(command).map(drop))?;
        // The players' marks and the user's own dead stones are not for an engine to overrule.
        let may_settle = count.dead_source == DeadSource::Auto;
        if is_katago {
            let (lead, options) =
                katago::finish(send, question.line, question.options, &count.board)?;
            let theirs = question.count(&options)?;
            let mut opinion = Opinion::of(theirs.margin, Some(theirs.dead.clone()), count);
            let miss = |margin: Points| (margin - question.our_margin(lead)).abs();
            if may_settle && theirs.komi == count.komi {
                count.range = count.range.map(|range| range.including(theirs.margin));
                if miss(theirs.margin) < miss(count.margin) {
                    opinion.settle(count, theirs);
                }
            }
            return Ok(opinion);
        }
        // Nothing says by which rules its score is, so that settles nothing, and clears no record.
        let margin = question.our_margin(read_margin(&send("final_score")?)?);
        let dead = optional(send("final_status_list dead"))?
            .map(|reply| read_points(&reply, count.board.size()))
            .transpose()?;
        let mut opinion = Opinion::of(margin, dead.clone(), count);
        if let Some(dead) = dead
            && (self.settles && may_settle && !count.is_sure() && dead != count.dead)
        {
            let mut options = question.options.clone();
            options.dead = DeadStones::Given(dead);
            opinion.settle(count, question.count(&options)?);
        }
        Ok(opinion)
    }
}

/// One game, as it is put to an engine.
struct Question<'q> {
    game: &'q Game<'q>,
    options: &'q ScoreOptions,
    line: &'q MainLine,
}

impl Question<'_> {
    /// The engine's margin for Black in our terms: with the prisoners from before the record begins,
    /// which it cannot be told, and without the half point that it was given to break a tie.
    fn our_margin(&self, theirs: Points) -> Points {
        let recorded = || Some(self.game.record()?.prisoners());
        let earlier = match self.options.captures.or_else(recorded) {
            Some(taken) if self.line.rules.scoring == Scoring::Territory => {
                Points::whole(taken.black as i32 - taken.white as i32)
            }
            _ => Points::ZERO,
        };
        theirs + earlier + self.line.komi_for_engine() - self.line.komi.unwrap_or_default()
    }

    fn count(&self, options: &ScoreOptions) -> Result<Count> {
        self.game.score(options)?.count.context("the game cannot be counted")
    }
}

/// The reply to a command that an engine need not know.
fn optional(reply: Result<String>) -> Result<Option<String>> {
    match reply {
        Err(error) if error.is::<Refusal>() => Ok(None),
        reply => reply.map(Some),
    }
}

fn read_margin(reply: &str) -> Result<Points> {
    let upper = reply.to_ascii_uppercase();
    let of = |color: Color| {
        upper.strip_prefix(color.letter())?.strip_prefix('+')?.parse::<Points>().ok()
    };
    match (of(Color::Black), of(Color::White)) {
        (Some(margin), _) => Ok(margin),
        (_, Some(margin)) => Ok(-margin),
        _ if reply == "0" => Ok(Points::ZERO),
        _ => bail!("the engine's score, {reply:?}, is no score"),
    }
}

fn read_points(reply: &str, size: Size) -> Result<Vec<Point>> {
    let point = |name| {
        size.point_named(name)
            .with_context(|| format!("the engine's dead stone, {name:?}, is no point"))
    };
    let mut points = reply.split_whitespace().map(point).collect::<Result<Vec<_>>>()?;
    tiny_sort::stable::sort(&mut points);
    Ok(points)
}
