//! The query of `--position` and `--pattern`: a record, a typed board, or typed moves.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sgfkit::diagnostic::Severity;
use sgfkit::go::{Board, Color, Move, Rectangle, Size};
use sgfkit::search::Pattern;
use sgfkit::view::Moment;
use sgfkit::{Document, Game, ReadOptions};

use super::filters::Filters;

#[derive(Clone)]
pub struct Query {
    pub pattern: Pattern,
    pub board: Board,
    pub window: Rectangle,
}

/// Moves such as `Q16 R14 pass O17`. They alternate from Black, unless one has its colour, as in `W:R14`.
pub fn typed_moves(text: &str, size: Size) -> Result<Game<'static>> {
    let (mut document, mut color) = (Document::new(size), Color::Black);
    for word in text.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty()) {
        let (side, place) = word.split_once(':').unwrap_or(("", word));
        color = match &*side.to_uppercase() {
            "" => color,
            "B" | "AB" => Color::Black,
            "W" | "AW" => Color::White,
            _ => bail!("`{word}` is no move; a colour is B: or W:"),
        };
        let point =
            match &*place.to_lowercase() {
                "pass" | "tenuki" => None,
                _ => Some(size.point_named(place).with_context(|| {
                    format!("`{word}` is no file, and no point of a {size} board")
                })?),
            };
        document.push(Move { color, point });
        color = color.opponent();
    }
    Ok(document.to_game(&ReadOptions::default()))
}

impl Query {
    pub fn of(filters: &Filters) -> Result<Option<Query>> {
        let Some(given) = filters.position.as_ref().or(filters.pattern.as_ref()) else {
            return Ok(None);
        };
        Query::read(given, filters)
            .map(Some)
            .with_context(|| format!("cannot use the query {}", given.display()))
    }

    fn read(given: &Path, filters: &Filters) -> Result<Query> {
        let game = match given.to_str() {
            Some(moves) if !given.is_file() && !moves.contains(['.', '/', '\\']) => {
                typed_moves(moves, filters.size.first().copied().unwrap_or(Size::STANDARD))?
            }
            _ => sgfkit::read(&std::fs::read(given)?, &ReadOptions::default())
                .swap_remove(0)
                .into_owned(),
        };
        if let Some(error) =
            game.validate().diagnostics.iter().find(|found| found.severity == Severity::Error)
        {
            bail!("{}", error.message);
        }
        let view = game
            .record()
            .and_then(|record| record.view(&Moment::default()))
            .context("it cannot be replayed")?;
        let (board, whole) = (view.board.clone(), Rectangle::whole(view.board.size()));
        ensure!(board.stones().next().is_some(), "it has no stones");
        let window = match view.window {
            _ if filters.position.is_some() => whole,
            window if window == whole => Pattern::usual_window(&board),
            window => window,
        };
        let pattern = if filters.either_color { Pattern::in_either_color } else { Pattern::new };
        Ok(Query { pattern: pattern(&board, window), board, window })
    }
}
