//! One game's count as the league's page tells it to the players.

use sgfkit::go::Points;
use sgfkit::record::{GameResult, Victory};
use sgfkit::score::{Count, Status, Verdict};
use sgfkit::view::{Drawing, Marker, Moment};

use super::text;
use super::verdict::Finding;
use crate::cli::commands::league::Audit;
use crate::cli::input::item::Item;
use crate::cli::output::framing::with_komi;
use crate::cli::output::report::markup_escaped;

pub fn audit(item: &Item, finding: &Finding, shows_board: bool) -> Audit {
    let recorded_winner = finding.info.result.and_then(GameResult::winner);
    let count = finding.count_with_komi();
    let winner = count.and_then(|count| count.result().winner());
    Audit {
        verdict: finding.verdict(),
        account: account(finding),
        other_winner: winner.filter(|&winner| Some(winner) != recorded_winner),
        board: if shows_board { board(item, finding) } else { None },
    }
}

/// Sentences on what the record says, what the board counts, and why they differ.
fn account(finding: &Finding) -> String {
    let record = match finding.info.result {
        None | Some(GameResult::Unknown) => "The record gives no result".to_owned(),
        Some(GameResult::Void) => "The record calls the game void".to_owned(),
        Some(GameResult::Draw) => "The record says that the game was drawn".to_owned(),
        Some(GameResult::Win(winner, victory)) => {
            let result = GameResult::Win(winner, victory);
            match victory {
                Victory::Points(_) => format!("The record says {result}"),
                Victory::Resignation => {
                    format!("The record says that {} resigned", winner.opponent())
                }
                Victory::Time => format!("The record says that {} lost on time", winner.opponent()),
                Victory::Forfeit => format!("The record says that {} forfeited", winner.opponent()),
                Victory::Unspecified => {
                    format!("The record says that {winner} won, with no margin")
                }
            }
        }
    };
    let counted = |count: &Count| match count.result() {
        GameResult::Draw if count.is_sure() && count.komi.points().is_some() => "a draw".to_owned(),
        _ => with_komi(count, count.describe()),
    };
    let board = match (&finding.score.count, finding.score.status) {
        (Some(count), _) if finding.verdict() == Some(Verdict::Confirmed) => {
            format!(", and the board counts {}.", with_komi(count, "the same".to_owned()))
        }
        (Some(count), Status::Counted) if finding.is_disputed() => {
            format!(", but the board counts {}.", counted(count))
        }
        (Some(count), Status::Counted) => format!(". The board counts {}.", counted(count)),
        (Some(count), _) if count.range.is_some() => {
            format!(". Its moves stop too early for a count; an estimate is {}.", counted(count))
        }
        (Some(_), _) => ". Its moves stop too early for a count.".to_owned(),
        (None, Status::Unfinished) => ". It has no moves to count.".to_owned(),
        (None, Status::Invalid) if finding.trouble.is_some() => {
            ". The board could not be counted.".to_owned()
        }
        (None, Status::Invalid) => ". It has an error, so the board cannot be counted.".to_owned(),
        (None, _) => ".".to_owned(),
    };
    record + &board + &difference(finding).unwrap_or_default()
}

/// A sentence on how far the recorded margin is from the count, and on the cause.
fn difference(finding: &Finding) -> Option<String> {
    let recorded = finding.info.result?.margin();
    let Some(count) = finding.count_with_komi() else {
        let lacks_komi =
            recorded.and(finding.final_count()).map(|_| "the record gives no komi".to_owned());
        return Some(format!(
            " They cannot be compared exactly; {}.",
            finding.cause().or(lacks_komi)?
        ));
    };
    let gap =
        recorded.map(|margin| (margin - count.margin).abs()).filter(|&gap| gap != Points::ZERO);
    let cause = match finding.cause() {
        None if gap.is_some() => "no cause was found".to_owned(),
        cause => cause?,
    };
    Some(match gap {
        Some(gap) if gap == Points::whole(1) => format!(" They differ by 1 point; {cause}."),
        Some(gap) => format!(" They differ by {gap} points; {cause}."),
        None => format!(" They differ; {cause}."),
    })
}

/// A game's board, with its sums and the reasons for any doubt.
fn board(item: &Item, finding: &Finding) -> Option<String> {
    let count = finding.score.count.as_ref()?;
    let mut view = item.game.record()?.view(&Moment::default())?;
    view.show_count(count);
    view.last_move = None;
    let stones = text::stones_in_question(count).into_iter().map(|stone| (stone, Marker::Triangle));
    let gaps = count.open_borders.iter().map(|&gap| (gap, Marker::Cross));
    view.markers.splice(0..0, stones.chain(gaps));
    let row = |[name, black, white]: [String; 3]| {
        format!("<tr><th scope=\"row\">{name}</th><td>{black}</td><td>{white}</td></tr>")
    };
    let sums: String = text::sums(count).into_iter().map(row).collect();
    let notes: String = text::notes(count, finding)
        .iter()
        .map(|note| format!("<li>{}</li>", markup_escaped(note)))
        .collect();
    Some(format!(
        "<div class=\"beside\">{}<div>\n<table><tr><td></td><th scope=\"col\">Black</th><th scope=\"col\">White</th></tr>{sums}</table>\n<ul>{notes}</ul></div></div>\n",
        view.to_svg(&Drawing::default()),
    ))
}
