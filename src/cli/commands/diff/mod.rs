//! `sgfkit diff`: where two copies of a game part, or what one archive lacks of another.

mod holders;
mod lost;
mod lost_row;

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use clap::Args;
use sgfkit::Game;
use sgfkit::go::{Board, Color, Move, Size, Symmetry};
use sgfkit::record::Record;
use sgfkit::search::{Difference, Divergence, DivergenceKind};
use sgfkit::view::Moment;

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{
    self, Align, Diagram, Format, Table, counted, glyph_of, printable,
};
use crate::cli::run::batch::{Batch, EachGame, Outcome, Output};

/// The most stretches of difference that get a board. Only the first moves of each are named.
const BOARDS: usize = 3;
const NAMED_MOVES: usize = 8;

#[derive(Args)]
#[command(
    override_usage = "sgfkit diff [OPTIONS] A B",
    after_help = "Examples:
  sgfkit diff a.sgf b.gib
  sgfkit diff 'collection.sgf#12' 'downloads.zip!final.sgf'
  sgfkit diff --lost originals/ archive/"
)]
pub struct Arguments {
    /// Compare only the play, and not the game information
    #[arg(long, conflicts_with = "lost")]
    moves_only: bool,
    /// How to print what is lost [default: text]
    #[arg(long, value_parser = Format::parser(&[]), requires = "lost")]
    format: Option<Format>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    shared: Shared,
}

struct Copy {
    name: String,
    game: Game<'static>,
    /// The facts that `--lost` compares too, with each player under the preferred name.
    information: Vec<(String, String)>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    // Here the flag is no filter.
    let mut shared = arguments.shared.clone();
    if std::mem::take(&mut shared.filters.lost) {
        return lost::run(
            &shared,
            arguments.printing.format(arguments.format, &[])?,
            &arguments.printing,
        );
    }
    ensure!(arguments.printing.output.is_none(), "-o needs --lost");
    let batch = Batch::new(&arguments.shared)?;
    let (mut copies, mut failures) = (Vec::new(), 0);
    // Each path is read by itself, so that two games of one file keep their order.
    for batch in batch.for_each_path() {
        let totals = batch.run(&EachGame(&collect), |more| {
            copies.extend(more);
            ensure!(
                copies.len() <= 2,
                "diff takes two games, and there are more; name one of a collection as FILE#N"
            );
            Ok(())
        })?;
        failures += totals.failures;
    }
    let [first, second] = &copies[..] else {
        bail!("diff takes two games, and has {}", copies.len())
    };
    let (Some(ours), Some(theirs)) = (first.game.record(), second.game.record()) else {
        bail!("one of the games cannot be replayed")
    };
    let difference = Difference::of(ours, theirs);
    let mut text = play(ours, theirs, &difference);
    if !arguments.moves_only {
        text += &information(first, second);
    }
    let turning = if difference.symmetry == Symmetry::default() { "" } else { ", turned to match" };
    let names = format!("A: {}\nB: {}{turning}\n", printable(&first.name), printable(&second.name));
    let verdict = if text.is_empty() { "They are the same game.\n" } else { &text };
    let notes = if arguments.moves_only { String::new() } else { commentary(ours, theirs) };
    batch.console.print(names + verdict + &notes)?;
    Ok(Outcome::of(failures > 0, !text.is_empty()))
}

fn collect(item: &Item, output: &mut Output<Vec<Copy>>) {
    let mut information = item.game.facts().unwrap_or_default();
    for (property, color) in ["PB", "PW"].into_iter().zip(Color::BOTH) {
        let name = information.iter_mut().find(|(name, _)| name == property);
        if let Some(((_, name), preferred)) = name.zip(item.aliases.of_player(item.game, color)) {
            *name = preferred.to_owned();
        }
    }
    if item.game.is_readable() && output.product.len() <= 2 {
        output.product.push(Copy {
            name: report::item_name(item),
            game: item.game.clone().into_owned(),
            information,
        });
    }
}

fn play(first: &Record, second: &Record, difference: &Difference) -> String {
    let (size, other_size) = (first.size(), second.size());
    let mut out = String::new();
    if !difference.has_same_start {
        let stones = |record: &Record| counted(record.canonical().setup.len() as u64, "stone");
        out += &format!(
            "\nThey start differently: A with {} on {size}, B with {} on {other_size}.\n",
            stones(first),
            stones(second)
        );
    }
    if first.moves().chain(second.moves()).next().is_none()
        && first.first_to_play() != second.first_to_play()
    {
        out += &format!(
            "\n{} is to play in A, and {} in B.\n",
            first.first_to_play(),
            second.first_to_play()
        );
    }
    if first.prisoners() != second.prisoners() {
        out += "\nThey start with different prisoners.\n";
    }
    if !difference.has_same_later_setup {
        out += "\nThey set up or remove different stones after play has begun.\n";
    }
    for (place, divergence) in difference.divergences.iter().enumerate() {
        out += &describe(divergence, size);
        let mut before = Moment::default();
        before.after_move = Some(divergence.starts[0] - 1);
        let is_drawn = place < BOARDS && divergence.kind != DivergenceKind::MissingEnd;
        out.extend(is_drawn.then(|| board(&first.view(&before)?.board, divergence)).flatten());
    }
    out
}

fn describe(Divergence { kind, starts, moves, .. }: &Divergence, size: Size) -> String {
    let start = starts[0];
    let title = match kind {
        DivergenceKind::Order => format!(
            "Moves {start} to {} are in another order.",
            start as usize + moves[0].len() - 1
        ),
        DivergenceKind::MissingEnd => {
            let (shorter, longer) = if moves[0].is_empty() { (0, 1) } else { (1, 0) };
            let more = counted(moves[longer].len() as u64, "more move");
            format!(
                "{} stops after move {}; {} has {more}.",
                ["A", "B"][shorter],
                starts[shorter] - 1,
                ["A", "B"][longer]
            )
        }
        DivergenceKind::Rest => format!("They go different ways from move {start} on."),
        _ => format!("They differ at move {start}."),
    };
    let list = |copy: usize| {
        let name = |(number, mv): (u32, &Move)| {
            format!(
                "{number} {} {}",
                mv.color.letter(),
                mv.point.map_or("pass".to_owned(), |point| size.name_of(point))
            )
        };
        let mut names: Vec<String> =
            (starts[copy]..).zip(&moves[copy]).take(NAMED_MOVES).map(name).collect();
        names.extend((moves[copy].len() > NAMED_MOVES).then(|| "…".to_owned()));
        if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
    };
    format!("\n{title}\n  A: {}\n  B: {}\n", list(0), list(1))
}

/// The board just before a divergence, with the next stone of each copy as `a` and `b`.
fn board(board: &Board, divergence: &Divergence) -> Option<String> {
    let [ours, theirs] = divergence.moves.each_ref().map(|moves| moves.first()?.point);
    let glyph = |point| match Some(point) {
        here if here == ours => "a",
        here if here == theirs => "b",
        _ => glyph_of(board.get(point)),
    };
    let rows = Diagram::around(board.size(), ours.or(theirs)?).lines(glyph);
    Some(rows.iter().map(|row| format!("  {row}\n")).collect())
}

/// A note on the comments and variations of the two copies. They do not make two games, but whoever
/// keeps one copy should know of them.
fn commentary(first: &Record, second: &Record) -> String {
    let comments = |record: &Record| {
        let texts = record.nodes().filter_map(|node| node.get("C"));
        let words = texts.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        words.filter(|text| !text.is_empty()).collect::<HashSet<String>>()
    };
    let (ours, theirs) = (comments(first), comments(second));
    let mut out = String::new();
    if ours != theirs {
        let (only_ours, only_theirs) =
            (ours.difference(&theirs).count(), theirs.difference(&ours).count());
        out += &format!("Their comments differ: {only_ours} only in A, {only_theirs} only in B.\n");
    }
    let [ours, theirs] = [first, second].map(|record| record.variation_count() - 1);
    if ours != theirs {
        out += &format!("A has {}, and B has {theirs}.\n", counted(ours as u64, "variation"));
    }
    out
}

fn information(first: &Copy, second: &Copy) -> String {
    let value = |copy: &Copy, name: &str| {
        copy.information.iter().find(|(known, _)| known == name).map(|(_, text)| text.clone())
    };
    let only_second = second.information.iter().filter(|(name, _)| value(first, name).is_none());
    let (mut table, mut differs) = (Table::new([Align::Left; 4]), false);
    table.row(["", "", "A", "B"]);
    for (name, _) in first.information.iter().chain(only_second) {
        let [ours, theirs] = [first, second].map(|copy| value(copy, name));
        differs |= ours != theirs;
        table.row([
            if ours == theirs { "" } else { "*" },
            name,
            ours.as_deref().unwrap_or("-"),
            theirs.as_deref().unwrap_or("-"),
        ]);
    }
    if differs {
        format!("\nThe information differs where marked.\n{}", table.render(""))
    } else {
        String::new()
    }
}
