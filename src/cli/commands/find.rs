//! `sgfkit find`: the games that pass the filters, or that reach a position or a pattern.

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;
use sgfkit::go::{Color, Point, Size};
use sgfkit::record::GameResult;
use sgfkit::search::Occurrence;
use std::cmp::Reverse;
use std::collections::HashMap;

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::report::sheet::{self, Cell};
use crate::cli::output::report::{
    self, Align, Layout, Line, Listing, RowArguments, Table, counted, percent, ratio,
};
use crate::cli::run::batch::{Batch, Command, Outcome, Output};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit find --player 'Cho Chikun' --date 1980..1989 games/
  sgfkit find -l --position opening.sgf games/ | sgfkit convert --files-from - --merge found.sgf
  sgfkit find --pattern joseki.sgf --either-color --next games/")]
pub struct Arguments {
    /// Print only each game's name, which every command takes as a PATH
    #[arg(short, long, conflicts_with_all = ["next", "format", "fields"])]
    list: bool,
    /// End each name with NUL, not a newline
    #[arg(short = '0', long, requires = "list")]
    null: bool,
    /// Print only the next moves, with their counts and win rates
    #[arg(long, requires = "query", conflicts_with_all = ["fields", "sort"])]
    next: bool,

    /// How to print
    #[arg(long, default_value = "text")]
    format: Layout,
    #[command(flatten)]
    rows: RowArguments,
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
    let (console, listing) = (&batch.console, Listing::new(&arguments.rows, arguments.format)?);
    let query_size = batch.selector.query.as_ref().map(|&(_, size)| size);
    let has_rows = !arguments.next && !arguments.list;
    console.print(if has_rows {
        listing.heading(query_size.is_some())
    } else {
        sheet::start(arguments.rows.bom)
    })?;
    let (mut found, mut held) = (Continuations::default(), Vec::new());
    let totals = batch.run(&Find { arguments, listing: &listing }, |(lines, more)| {
        found.merge(more);
        console.print(listing.release(lines, &mut held))
    })?;
    console.print(listing.sorted(held))?;
    let games = found.0.values().map(|tally| tally.games).sum();
    let ends_with_next =
        arguments.next || has_rows && arguments.format == Layout::Text && games > 0;
    if let Some(size) = query_size.filter(|_| ends_with_next) {
        let gap = if arguments.next { "" } else { "\n" };
        console.print(gap.to_owned() + &found.render(size, arguments.format))?;
    }
    console.conclude(&format!("{totals}{} found\n", counted(games, "game")));
    Ok(totals.outcome().max(if games == 0 { Outcome::Faults } else { Outcome::Clean }))
}

struct Find<'f> {
    arguments: &'f Arguments,
    listing: &'f Listing<'f>,
}

impl Command for Find<'_> {
    type Product = (Vec<Line>, Continuations);

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        output.tell_errors(item);
        if !item.game.is_readable() {
            return;
        }
        let (lines, continuations) = &mut output.product;
        continuations.add(item.matched.occurrence, item.game.info().result);
        let name = || item.source.exact_name(&item.suffix());
        let text = match self.arguments {
            Arguments { next: true, .. } => return,
            Arguments { list: true, null, .. } => report::listed_name(name(), *null),
            _ => self.listing.row(item).into(),
        };
        lines.push(self.listing.line(item, text));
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
        if layout.is_sheet() {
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
