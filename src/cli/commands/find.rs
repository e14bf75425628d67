//! `sgfkit find`: the games that pass the filters, or that reach a position or a pattern.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;
use sgfkit::{Color, GameResult, Moment, Occurrence, Pattern, Point, ReadOptions, Rectangle, Size};

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::report::sheet::{self, Cell};
use crate::cli::output::report::{self, Align, Layout, Row, Table, counted, percent, ratio};
use crate::cli::run::batch::{Batch, Command, Outcome, Output};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit find --player 'Cho Chikun' --date 1980..1989 games/
  sgfkit find --position opening.sgf games/
  sgfkit find --pattern joseki.sgf --either-color --next games/")]
pub struct Arguments {
    /// Look for the whole board at the end of this record's main line, in any orientation
    #[arg(long, value_name = "QUERY", group = "query")]
    position: Option<PathBuf>,

    /// Look for a corner or side pattern: the record's VW, or else its stones with a margin
    #[arg(long, value_name = "QUERY", group = "query")]
    pattern: Option<PathBuf>,

    /// Also find it with the colours swapped
    #[arg(long, requires = "query")]
    either_color: bool,

    /// Print only the next moves, with their counts and win rates
    #[arg(long, requires = "query")]
    next: bool,

    /// How to print
    #[arg(long, default_value = "text")]
    format: Layout,

    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let batch = Batch::new(&arguments.shared)?;
    let overrides = batch.options.overrides;
    ensure!(
        overrides.komi.is_none() && overrides.rules.is_none(),
        "--komi and --rules replace what the records say; to choose games, use --with-komi and --with-rules"
    );
    let query = arguments.position.as_ref().or(arguments.pattern.as_ref());
    let query = query
        .map(|path| {
            read_query(path, arguments)
                .with_context(|| format!("cannot use the query {}", path.display()))
        })
        .transpose()?;
    if !arguments.next {
        batch.console.print(Row::heading(arguments.format, query.is_some()))?;
    }
    let mut found = Continuations::default();
    let command = Find { arguments, pattern: query.as_ref().map(|(pattern, _)| pattern) };
    let totals = batch.run(&command, |more| {
        found.merge(more);
        Ok(())
    })?;
    let games = found.0.values().map(|tally| tally.games).sum();
    if let Some((_, size)) =
        query.filter(|_| arguments.next || arguments.format == Layout::Text && games > 0)
    {
        let gap = if arguments.next { "" } else { "\n" };
        batch.console.print(gap.to_owned() + &found.render(size, arguments.format))?;
    }
    batch.console.conclude(&format!("{totals}{} found\n", counted(games, "game")));
    Ok(totals.outcome().max(if games == 0 { Outcome::Faults } else { Outcome::Clean }))
}

fn read_query(path: &Path, arguments: &Arguments) -> Result<(Pattern, Size)> {
    let bytes = std::fs::read(path)?;
    let games = sgfkit::read(&bytes, &ReadOptions::default());
    let faults = games[0].validate().diagnostics;
    let first_error = faults.iter().find(|found| found.severity == sgfkit::Severity::Error);
    first_error.map_or(Ok(()), |error| Err(anyhow::Error::msg(error.message.clone())))?;
    let mut view = games[0].view(&Moment::default()).context("it cannot be replayed")?;
    let size = view.board.size();
    ensure!(view.board.stones().next().is_some(), "it has no stones");
    if arguments.position.is_some() {
        view.window = Rectangle::whole(size);
    } else if view.window == Rectangle::whole(size) {
        view.crop();
    }
    let pattern = if arguments.either_color { Pattern::in_either_color } else { Pattern::new };
    Ok((pattern(&view.board, view.window), size))
}

struct Find<'f> {
    arguments: &'f Arguments,
    pattern: Option<&'f Pattern>,
}

impl Command for Find<'_> {
    type Product = Continuations;

    fn handle(&self, item: &Item, output: &mut Output<Continuations>) {
        output.tell_errors(item);
        let occurrence = self.pattern.and_then(|pattern| item.game.find(pattern));
        if !item.game.is_readable() || self.pattern.is_some() && occurrence.is_none() {
            return;
        }
        output.product.add(occurrence, item.game.info().result);
        if !self.arguments.next {
            let mut row = Row::of(item);
            row.found_at = occurrence.map(|occurrence| occurrence.move_number);
            row.write(self.arguments.format, &mut output.stdout);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Results {
    games: u64,
    /// Of the side that made the move.
    wins: u64,
    losses: u64,
}

/// The games that were found, by the next stone that they play in the pattern.
#[derive(Default)]
struct Continuations(HashMap<Option<(Color, Point)>, Results>);

#[derive(Serialize)]
struct Continuation {
    color: Option<char>,
    point: Option<Point>,
    games: u64,
    wins: u64,
    losses: u64,
    win_rate: Option<f64>,
}

impl Continuations {
    fn add(&mut self, occurrence: Option<Occurrence>, result: Option<GameResult>) {
        let next =
            occurrence.and_then(|found| found.next_move).and_then(|mv| Some((mv.color, mv.point?)));
        let is_swapped = occurrence.is_some_and(|found| found.has_colors_swapped);
        let has_won = next
            .zip(result.and_then(GameResult::winner))
            .map(|((mover, _), winner)| (mover == winner) != is_swapped);
        let tally = Results {
            games: 1,
            wins: u64::from(has_won == Some(true)),
            losses: u64::from(has_won == Some(false)),
        };
        self.count(next, tally);
    }

    fn count(&mut self, next: Option<(Color, Point)>, more: Results) {
        let tally = self.0.entry(next).or_default();
        *tally = Results {
            games: tally.games + more.games,
            wins: tally.wins + more.wins,
            losses: tally.losses + more.losses,
        };
    }

    fn merge(&mut self, other: Continuations) {
        other.0.into_iter().for_each(|(next, tally)| self.count(next, tally));
    }

    fn render(&self, size: Size, layout: Layout) -> String {
        let mut listed: Vec<_> = self.0.iter().collect();
        listed.sort_by_key(|&(next, tally)| (Reverse(tally.games), next));
        let mut out = String::new();
        let mut table = Table::new([Align::Left, Align::Right, Align::Right]);
        table.row(["Next", "Games", "Its side wins"]);
        if matches!(layout, Layout::Csv | Layout::Tsv) {
            sheet::write_heading(
                &mut out,
                layout,
                &["color", "point", "games", "wins", "losses", "win_rate"],
            );
        }
        for (next, &Results { games, wins, losses }) in listed {
            let (color, point) = next.map(|(color, point)| (color.letter(), point)).unzip();
            let win_rate = ratio(wins, wins + losses);
            match layout {
                Layout::Text => {
                    let name = next.map_or("none".to_owned(), |(color, point)| {
                        format!("{color} {}", size.name_of(point))
                    });
                    table.row([name, report::number(games), percent(win_rate)]);
                }
                Layout::Jsonl => {
                    out += &report::json_line(&Continuation {
                        color,
                        point,
                        games,
                        wins,
                        losses,
                        win_rate,
                    })
                }
                Layout::Csv | Layout::Tsv => {
                    let [games, wins, losses] =
                        [games, wins, losses].map(|count| Cell::value(Some(count)));
                    let cells = [
                        Cell::value(color),
                        Cell::value(point),
                        games,
                        wins,
                        losses,
                        Cell::value(win_rate),
                    ];
                    sheet::write_row(&mut out, layout, cells);
                }
            }
        }
        if layout == Layout::Text { table.render("") } else { out }
    }
}
