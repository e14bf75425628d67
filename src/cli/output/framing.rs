//! The flags that choose what a diagram shows, for `show` and for `convert`.

use anyhow::{Context, Result, ensure};
use clap::Args;
use sgfkit::go::Rectangle;
use sgfkit::record::{Info, Player};
use sgfkit::score::{Count, KomiUsed, ScoreOptions, Status};
use sgfkit::view::{Moment, View};
use sgfkit::{Game, ReadOptions};

use super::report::GameName;
use super::report::counted;
use crate::cli::args::range::Range;
use crate::cli::input::item::Item;
use sgfkit::go::Color;

#[derive(Args, Default, PartialEq)]
pub struct Framing {
    /// The position after this move; 0 is the start [default: a match, or the end]
    #[arg(long = "move", value_name = "N")]
    after_move: Option<u32>,

    /// The line of play, in file order; 0 is the main line
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub variation: usize,

    /// Only part of the board: `auto`, or two corners such as A1..J9
    #[arg(long, value_name = "AREA")]
    crop: Option<String>,

    /// Count the game, and mark its territory and dead stones
    #[arg(long, conflicts_with_all = ["after_move", "variation"])]
    score: bool,
}

/// A view, with what is to be said of it.
pub struct Framed {
    pub view: View,
    /// The result of the count, if one is shown.
    pub count: Option<String>,
}

impl Framing {
    pub fn is_default(&self) -> bool {
        *self == Framing::default()
    }

    /// Whether the flags choose a variation. Variations are numbered through the whole tree,
    /// whatever games it holds.
    pub fn names_variation(&self) -> bool {
        self.variation > 0
    }

    /// The [`title`] of the game that is shown, which in a shared tree is that of the variation.
    pub fn title(&self, item: &Item) -> Option<String> {
        let own = item.game.shared_game_at(self.variation, &ReadOptions::default());
        title(&item.aliases.applied(own.as_ref().unwrap_or(item.game)))
    }

    /// The view that the flags ask for. With `numbered`, a kifu of those moves.
    pub fn frame(&self, item: &Item, numbered: Option<Range<u32>>) -> Result<Framed> {
        let game = item.game;
        let record = game.record().context("it cannot be replayed")?;
        let mut moment = Moment::default();
        moment.variation = self.variation;
        moment.after_move = self.after_move.or(numbered.and_then(|range| range.last));
        if moment == Moment::default() && numbered.is_none() && !self.score {
            moment.after_move = item.matched.occurrence.map(|found| found.move_number);
        }
        moment.numbered_from = numbered.map(|range| range.first.unwrap_or(1));
        let mut view = record.view(&moment).with_context(|| {
            format!(
                "it has no variation {}; the last is {}",
                self.variation,
                record.variation_count() - 1
            )
        })?;
        let wanted =
            self.after_move.or(moment.numbered_from.filter(|&first| first > 1)).unwrap_or(0);
        ensure!(
            wanted <= view.move_count,
            "it has no move {wanted}, only {}",
            counted(view.move_count.into(), "move")
        );
        let count = self.score.then(|| show_count(game, &mut view)).transpose()?;
        match self.crop.as_deref() {
            None => {}
            Some("auto") => view.crop(),
            Some(area) => {
                let size = view.board.size();
                let corners = area.split_once("..").and_then(|(first, second)| {
                    size.point_named(first).zip(size.point_named(second))
                });
                let (first, second) = corners.with_context(|| {
                    format!("--crop {area} is not two corners on its {size} board, such as A1..E5")
                })?;
                view.window = Rectangle::new(first, second);
            }
        }
        Ok(Framed { view, count })
    }
}

fn show_count(game: &Game, view: &mut View) -> Result<String> {
    let mut options = ScoreOptions::default();
    options.all = true;
    let score = game.score(&options)?;
    if score.status == Status::Unfinished && score.count.is_none() {
        return Ok("no moves to count".to_owned());
    }
    let count = score.count.context("it has an error, so it cannot be counted")?;
    view.show_count(&count);
    let start = if score.status == Status::Counted { "counted as" } else { "unfinished;" };
    Ok(format!("{start} {}", with_komi(&count, count.describe())))
}

/// The komi in words, such as `komi 6.5`, with where it came from unless the record states it.
pub fn komi(komi: KomiUsed) -> Option<String> {
    match komi {
        KomiUsed::Stated(komi) => Some(format!("komi {komi}")),
        KomiUsed::Usual(komi) => Some(format!("the server's usual komi of {komi}")),
        KomiUsed::Implied(komi) => Some(format!("the komi of {komi} that the result implies")),
        KomiUsed::Unknown => None,
    }
}

/// `result`, which describes `count`, and its komi if that is not the record's own.
pub fn with_komi(count: &Count, result: String) -> String {
    match (count.komi, komi(count.komi)) {
        (KomiUsed::Stated(_), _) | (_, None) => result,
        (_, Some(komi)) => format!("{result}, with {komi}"),
    }
}

/// The heading of a game on a page. Pages are sent to others, so it has no more of a path than the
/// file's name.
pub fn heading(item: &Item, info: &Info) -> String {
    if let Some(title) =
        title(info).filter(|_| Color::BOTH.iter().any(|&side| info.players[side].name.is_some()))
    {
        return title;
    }
    let path = item.source.name();
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let own =
        item.game.record().zip(item.game.get("GN")).map(|(record, name)| record.shown_text(&name));
    let name = match own.filter(|name| !name.is_empty()) {
        Some(own) if item.is_alone => own,
        Some(own) => format!("{own} {}", GameName::of(item).suffix()),
        None => file.to_owned() + &GameName::of(item).suffix(),
    };
    title(info).map_or(name.clone(), |rest| format!("{name}, {rest}"))
}

/// A game's title, such as `Ada 3d (B) – Ben 4d (W), 2019-05-02, W+R`. `None` if the record says
/// none of that.
pub fn title(info: &Info) -> Option<String> {
    let side = |player: &Player, letter| {
        let rank = player.rank.as_ref().map(|rank| format!(" {rank}")).unwrap_or_default();
        player.name.as_ref().map(|name| format!("{name}{rank} ({letter})"))
    };
    let sides: Vec<String> = [side(&info.players.black, 'B'), side(&info.players.white, 'W')]
        .into_iter()
        .flatten()
        .collect();
    let parts = [
        (!sides.is_empty()).then(|| sides.join(" – ")),
        info.date.map(|date| date.to_string()),
        info.result.map(|result| result.to_string()),
    ];
    parts.into_iter().flatten().reduce(|title, part| format!("{title}, {part}"))
}

/// The first and last move of each figure. A game with no moves has one figure.
pub fn figure_ranges(moves: u32, each: u32) -> impl Iterator<Item = (u32, u32)> {
    (1..=moves.max(1))
        .step_by(each as usize)
        .map(move |first| (first, moves.min(first.saturating_add(each - 1))))
}
