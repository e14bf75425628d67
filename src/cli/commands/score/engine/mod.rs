//! A second opinion from any program that speaks the Go Text Protocol.

mod gtp;

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use serde::Serialize;
use sgfkit::Game;
use sgfkit::engine::MainLine;
use sgfkit::go::{Color, HandicapBonus, Point, Points, Size};
use sgfkit::record::GameResult;
use sgfkit::score::Count;

use gtp::{Process, Refusal};

#[derive(Args)]
#[group(id = "second_opinion")]
pub struct Arguments {
    /// Also ask this GTP program, such as 'gnugo --mode gtp'
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,

    /// Which counted games to ask about
    #[arg(long, value_name = "GAMES", default_value = "doubtful", requires = "engine")]
    engine_for: Games,

    /// How long the engine may take over one game
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "engine")]
    engine_timeout: u32,
    /// Where our count is not sure and the engine is 0.7 points or more away, take its margin
    #[arg(long, requires = "engine")]
    engine_settles: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Games {
    /// Those whose count is not sure, or disputes the record
    Doubtful,
    All,
}

/// What the engine makes of a game.
#[derive(Serialize)]
pub struct Opinion {
    margin: Points,
    pub result: GameResult,
    /// `None` if the engine cannot list them.
    dead: Option<Vec<Point>>,
    /// With our count, not with the record.
    agrees: bool,
    /// Its margin has taken the place of ours.
    pub settled: bool,
    /// Black's lead before it is rounded, if the engine tells it.
    #[serde(skip)]
    lead: Option<Points>,
}

impl Opinion {
    pub fn supports(&self, recorded: GameResult) -> bool {
        recorded
            .margin()
            .map_or(self.result.winner() == recorded.winner(), |margin| margin == self.margin)
    }

    /// Moves a doubtful `count` by whole points to the engine's lead, if that is far enough away.
    fn settle(&mut self, count: &mut Count) {
        const FAR_ENOUGH: i32 = 70;
        let gap = (self.lead.unwrap_or(self.margin) - count.margin).hundredths();
        self.settled = !count.is_sure() && gap.abs() >= FAR_ENOUGH;
        if self.settled {
            count.margin = count.margin + Points::whole((gap + 50 * gap.signum()) / 100);
            count.range = count.range.map(|range| range.including(count.margin));
        }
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
        let command =
            shlex::split(&command).context("the --engine command has an unclosed quote")?;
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

    /// `None` if this game is not one to ask about.
    pub fn ask(
        &self,
        game: &Game,
        count: &mut Count,
        is_disputed: bool,
    ) -> Option<Result<Opinion>> {
        (self.games == Games::All || !count.is_sure() || is_disputed).then(|| {
            // Engines disagree on handicap points, so they are folded into the komi.
            let mut line = game.main_line()?;
            line.komi = Some(count.sides.white.komi + count.sides.white.handicap_points);
            (line.is_handicap, line.rules.handicap_bonus) = (false, HandicapBonus::None);
            let commands = line.to_gtp()?;
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let waiting = idle().pop();
            let mut process = waiting.map_or_else(|| Process::start(&self.command), Ok)?;
            let opinion =
                consult(&mut process, Instant::now() + self.timeout, &line, &commands, count);
            // One that hung, died or talked nonsense is dropped, which kills it.
            if opinion.as_ref().err().is_none_or(|error| error.is::<Refusal>()) {
                idle().push(process);
            }
            let mut opinion = opinion?;
            if self.settles {
                opinion.settle(count);
            }
            Ok(opinion)
        })
    }
}

fn consult(
    process: &mut Process,
    deadline: Instant,
    line: &MainLine,
    commands: &[String],
    count: &Count,
) -> Result<Opinion> {
    let mut send = |command: &str| process.send(command, deadline);
    let size = count.board.size();
    let (new_board, play) = commands.split_at(2);
    new_board.iter().try_for_each(|command| send(command).map(drop))?;
    // GTP has no command for the rules. KataGo has its own; other engines take them as options.
    let is_katago = optional(send(&line.katago_rules_command()))?.is_some();
    play.iter().try_for_each(|command| send(command).map(drop))?;
    let raw = if is_katago { optional(send("kata-raw-nn 0"))? } else { None };
    let lead = raw.and_then(|reply| {
        Some(-reply.split_once("whiteLead ")?.1.split(' ').next()?.parse::<Points>().ok()?)
    });
    let margin = read_margin(&send("final_score")?)?;
    let dead = optional(send("final_status_list dead"))?
        .map(|reply| read_points(&reply, size))
        .transpose()?;
    Ok(Opinion {
        margin,
        result: GameResult::from_margin(margin),
        dead,
        agrees: margin == count.margin,
        settled: false,
        lead,
    })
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
    points.sort_unstable();
    Ok(points)
}
