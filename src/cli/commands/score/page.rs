//! The counts as one page to send to the players.

use sgfkit::view::{Drawing, Marker, Moment};

use super::text;
use super::verdict::{Finding, Verdicts};
use crate::cli::commands::league::{self, Entry};
use crate::cli::input::item::Item;
use crate::cli::output::report::{Palette, markup_escaped};
use crate::cli::output::{framing, html};

const LEGEND: &str = "A small square marks territory, and a faded stone is dead. A triangle marks a stone in \
    question, and a cross an open border. A result is <b>confirmed</b> if the count gives it, and <b>plausible</b> if it \
    is within 3 points with the same winner. It is <b>disputed</b> if no right record of the game could have it, and \
    otherwise <b>unconfirmed</b>.";

/// The totals, the `boards` of the games in question, the standings, and every result.
pub fn whole(verdicts: &Verdicts, boards: &str, games: &[Entry]) -> String {
    let heading = if boards.is_empty() { "" } else { "<h2>On the board</h2>\n" };
    format!(
        "{}<h1>Counted games</h1>\n<p class=\"verdict\">Results: {verdicts}.</p>\n<p class=\"brief\">{LEGEND}</p>\n\
         {heading}<div class=\"league\">{boards}</div>\n{}{}",
        html::start("Counted games"),
        league::sections(games),
        html::end("")
    )
}

pub fn outcome(finding: &Finding) -> String {
    text::outcome(finding, Palette { is_colored: false })
}

/// A game's board, with its sums and the reasons for any doubt.
pub fn board(item: &Item, finding: &Finding) -> Option<String> {
    let count = finding.score.count.as_ref()?;
    let mut view = item.game.record()?.view(&Moment::default())?;
    view.show_count(count);
    view.last_move = None;
    let stones = text::stones_in_question(count).into_iter().map(|stone| (stone, Marker::Triangle));
    let gaps = count.open_borders.iter().map(|&gap| (gap, Marker::Cross));
    view.markers.splice(0..0, stones.chain(gaps));
    let title = markup_escaped(&framing::heading(item, &finding.info));
    let outcome = markup_escaped(&outcome(finding));
    let row = |[name, black, white]: [String; 3]| {
        format!("<tr><th scope=\"row\">{name}</th><td>{black}</td><td>{white}</td></tr>")
    };
    let sums: String = text::sums(count).into_iter().map(row).collect();
    let notes: String = text::notes(count, finding)
        .iter()
        .map(|note| format!("<li>{}</li>", markup_escaped(note)))
        .collect();
    Some(format!(
        "<article>\n<h3>{title}</h3>\n<div class=\"beside\">{}<div>\n<p class=\"{}\">{outcome}</p>\n<table><tr><td></td><th scope=\"col\">Black</th><th scope=\"col\">White</th></tr>{sums}</table>\n<ul>{notes}</ul></div></div>\n</article>\n",
        view.to_svg(&Drawing::default()),
        if finding.is_disputed() { "disputed" } else { "verdict" },
    ))
}
