//! The counts as one page to send to the players.

use sgfkit::view::{Drawing, Marker, Moment};

use super::text;
use super::verdict::{Finding, Verdict};
use crate::cli::input::item::Item;
use crate::cli::output::report::{self, Palette, markup_escaped};
use crate::cli::output::{framing, html};

pub fn start() -> String {
    html::start("Counted games")
        + "<h1>Counted games</h1>\n<p>A square marks territory, and a faded stone is dead. A result is disputed only if it lies outside the range that a right record of the game could have.</p>\n"
}

pub fn end(closing: &str) -> String {
    format!("<footer>{}</footer>\n{}", markup_escaped(closing.trim_end()), html::end(""))
}

/// A game that needs a person's eye gets its board and its sums, and so does one that `is_explained`.
pub fn section(item: &Item, finding: &Finding, is_explained: bool) -> String {
    let name = markup_escaped(&report::item_name(item));
    let outcome = markup_escaped(&text::outcome(finding, Palette { is_colored: false }));
    let is_disputed = finding.verdict() == Verdict::Disputed;
    let count = finding
        .count
        .as_ref()
        .filter(|count| is_explained || is_disputed || !count.marks_differ.is_empty());
    let Some((count, mut view)) =
        count.zip(item.game.record().and_then(|record| record.view(&Moment::default())))
    else {
        return format!("<p class=\"brief\">{name}: {outcome}</p>\n");
    };
    view.show_count(count);
    view.last_move = None;
    view.markers.splice(0..0, count.marks_differ.iter().map(|&stone| (stone, Marker::Triangle)));
    let title = framing::title(&finding.info).map_or(name.clone(), |title| markup_escaped(&title));
    let row = |[name, black, white]: [String; 3]| {
        format!("<tr><th scope=\"row\">{name}</th><td>{black}</td><td>{white}</td></tr>")
    };
    let sums: String = text::sums(count).into_iter().map(row).collect();
    let notes: String = text::notes(count, finding)
        .iter()
        .map(|note| format!("<li>{}</li>", markup_escaped(note)))
        .collect();
    format!(
        "<article>\n<h2>{title}</h2>\n<div class=\"beside\">{}<div>\n<p class=\"{}\">{outcome}</p>\n<table><tr><td></td><th scope=\"col\">Black</th><th scope=\"col\">White</th></tr>{sums}</table>\n<ul>{notes}</ul>\n<p class=\"brief\">{name}</p></div></div>\n</article>\n",
        view.to_svg(&Drawing::default()),
        if is_disputed { "disputed" } else { "verdict" },
    )
}
