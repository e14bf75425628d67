//! `sgfkit find`: the games that pass the filters, or that reach a position or a pattern.

mod next;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{self, Format, GameRows, RowArguments, SortedRow, counted};
use crate::cli::run::batch::{Batch, EachGame, Outcome};
use next::NextMoves;

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit find --player 'Cho Chikun' --date 1980..1989 games/
  sgfkit find -l --position opening.sgf games/ | sgfkit convert --files-from - --merge found.sgf
  sgfkit find --for 'Ada Lee' --lost games/
  sgfkit find --pattern 'Q16 R14' --either-color --next games/")]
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

    /// How to print [default: text]
    #[arg(long, value_parser = Format::parser(&[]))]
    format: Option<Format>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rows: RowArguments,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut batch = Batch::new(&arguments.shared)?;
    let overrides = batch.options.overrides;
    ensure!(
        overrides.komi.is_none() && overrides.rules.is_none(),
        "--komi and --rules replace what the records say; to choose games, use --with-komi and --with-rules"
    );
    let format = if arguments.list {
        Format::Text
    } else {
        arguments.printing.format(arguments.format, &[])?
    };
    arguments.printing.begin(format, true, &mut batch.console)?;
    let listing =
        GameRows::new(&arguments.rows, format, &arguments.shared.filters, batch.console.width())?;
    batch.limiting = listing.order.into();
    let (console, has_rows) = (&batch.console, !arguments.next && !arguments.list);
    if has_rows {
        console.print(listing.heading())?;
    }
    let (mut next_moves, mut held) = (NextMoves::default(), Vec::new());
    let find = EachGame(&|item, output| add(arguments, &listing, item, &mut output.product));
    let totals = batch.run(&find, |(rows, more)| {
        next_moves.merge(more)?;
        console.print(listing.release(rows, &mut held))
    })?;
    console.print(listing.sorted(held))?;
    let left_out = next_moves.count_waiting()?.text("the next moves");
    let mut closing = format!("{}{} found", totals.unless_lone(), counted(totals.games, "game"));
    if let Some(query) = &batch.selector.query {
        if arguments.next {
            console.print(next_moves.render(query, format))?;
        } else if has_rows && format == Format::Text && totals.games > 0 {
            console.print("\n".to_owned() + &next_moves.render(query, format))?;
        }
        closing += &next_moves.remarks(query);
    }
    console.close()?;
    console.conclude(&format!("{closing}\n{left_out}"));
    Ok(totals.outcome().or_faults(totals.games == 0))
}

/// Adds a game that has been found to the rows, and to the next moves.
fn add(
    arguments: &Arguments,
    listing: &GameRows,
    item: &Item,
    (lines, next_moves): &mut (Vec<SortedRow>, NextMoves),
) {
    if !item.game.is_readable() {
        return;
    }

    next_moves.add(item);
    let text = match arguments {
        Arguments { next: true, .. } => return,
        Arguments { list: true, null, .. } => report::listed_name(report::exact_name(item), *null),
        _ => listing.row(item).into(),
    };
    lines.push(listing.sortable(item, text));
}
