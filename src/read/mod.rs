//! From bytes to games: recognises the format, then splits, decodes and parses.

mod chunks;
mod converted;
mod reshaped;
mod shared;
mod skip;
mod split;

use std::borrow::Cow;

pub use chunks::{Chunk, Chunks};
pub(crate) use split::{Piece, Syntax, pieces, without_mark};

use crate::decode::{self, Encoding, Guessed};
use crate::diagnostic::{Code, Findings, Location, Setting, Span};
use crate::document::Document;
use crate::game::{Game, Origin};
use crate::limits::Limits;
use crate::record::{Overrides, Record};
use crate::sgf::{self, PropId, Tree};

/// How to read records. Start from the default, and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Read every game in this encoding, unless it is sound UTF-8 and says so.
    pub encoding: Option<Encoding>,
    /// The rules and the komi to use in place of each record's own.
    pub overrides: Overrides,
    /// Bounds on one game.
    pub limits: Limits,
}

/// Reads every game in a file's `bytes`, which are SGF, GIB, NGF, UGF, OGS's JSON or sgfkit's.
///
/// There is always at least one: input with no game in it gives a [`Game`] that says so.
pub fn read<'a>(bytes: &'a [u8], options: &ReadOptions) -> Vec<Game<'a>> {
    read_from(bytes, Location::START, options)
}

fn read_from<'a>(bytes: &'a [u8], start: Location, options: &ReadOptions) -> Vec<Game<'a>> {
    let file = bytes;
    let (bytes, marked) = decode::unmark(bytes, options.encoding);
    let forced = if marked.is_some() { Some(Encoding::UTF_8) } else { options.encoding };
    let mut games = match bytes {
        Cow::Borrowed(bytes) => {
            let mut games = read_unmarked(bytes, start, forced, options);
            // The byte order mark goes with the first game.
            if let Some(own) = &mut games[0].bytes {
                *own = Cow::Borrowed(&file[..file.len() - bytes.len() + own.len()]);
            }
            games
        }
        Cow::Owned(bytes) => read_unmarked(&bytes, start, forced, options)
            .into_iter()
            .map(|game| Game { bytes: None, ..game }.into_owned())
            .collect(),
    };
    for game in &mut games {
        game.encoding = marked.unwrap_or(game.encoding);
        if let Some(again) =
            options.encoding.and_then(|encoding| decoded_again(game, encoding, options))
        {
            *game = again;
        }
    }
    games
}

/// A copy that was converted on a doubtful guess, as if its original had been read in `encoding`.
fn decoded_again(game: &Game, encoding: Encoding, options: &ReadOptions) -> Option<Game<'static>> {
    let guess = Guessed::read(game.tree().header().get(PropId::SKE)?.raw())?;
    // The original was not UTF-8, or there would have been no guess. Writing anew would hide damage.
    if encoding == Encoding::UTF_8 || game.findings.errors().next().is_some() {
        return None;
    }
    let mut document = game.document()?;
    document.decode_again(guess, encoding);
    let (Origin::Sgf(start) | Origin::Converted { start, .. }) = game.origin;
    let (origin, findings) =
        (Origin::Converted { start, lines: Vec::new() }, Findings::new(options.limits.findings));
    Some(Game { encoding, format: game.format, ..document.to_game_from(origin, findings, options) })
}

fn read_unmarked<'a>(
    bytes: &'a [u8],
    start: Location,
    forced: Option<Encoding>,
    options: &ReadOptions,
) -> Vec<Game<'a>> {
    let mut games = Vec::with_capacity(1);
    for Piece { bytes, start, syntax } in pieces(bytes, start) {
        let converting = || ReadOptions { encoding: forced, ..options.clone() };
        match syntax {
            _ if bytes.len() > options.limits.game_bytes() => {
                games.push(too_large(start.past_space(bytes), "", options))
            }
            Syntax::Sgf => read_sgf(bytes, start, forced, options, &mut games),
            Syntax::Json => {
                games.push(converted::read_json(split::without_mark(bytes), start, &converting()))
            }
            Syntax::Lines(foreign) => games.push(converted::read_foreign(
                foreign,
                split::without_mark(bytes),
                start,
                &converting(),
            )),
        }
    }
    games
}

impl Document<'_> {
    /// The game that the document describes, to check, to replay or to count.
    pub fn to_game(&self, options: &ReadOptions) -> Game<'static> {
        let findings = Findings::new(options.limits.findings);
        self.to_game_from(Origin::Sgf(Location::START), findings, options)
    }

    fn to_game_from(
        &self,
        origin: Origin,
        mut findings: Findings,
        options: &ReadOptions,
    ) -> Game<'static> {
        let mut tree = self.to_tree();
        if tree.len() > options.limits.nodes {
            sgf::report_node_limit(options.limits.nodes, 0, &mut findings);
            tree = Tree::empty(tree.into_text());
        }
        resolve(tree, origin, findings, options)
    }
}

/// The game in some SGF `text`, unless it holds more than one.
pub(crate) fn decoded(text: String, options: &ReadOptions) -> Option<Game<'static>> {
    let findings = Findings::new(options.limits.findings);
    let (game, next) = parse(text.into(), Origin::Sgf(Location::START), findings, options);
    next.is_none().then_some(game)
}

/// Reads a `piece` of SGF. The piece is one game, unless its encoding has hidden the start of
/// another from the splitter.
fn read_sgf<'a>(
    piece: &'a [u8],
    start: Location,
    forced: Option<Encoding>,
    options: &ReadOptions,
    games: &mut Vec<Game<'a>>,
) {
    let mut findings = Findings::new(options.limits.findings);
    let (text, encoding) = decode::decode(piece, forced, &mut findings);
    let (game, next) = parse(text, Origin::Sgf(start), findings, options);
    let hidden = next.map(|next| {
        let (first, rest) = game.text().as_bytes().split_at(next);
        read_hidden(rest, start.after(first), options)
    });
    games.push(
        Game { bytes: next.is_none().then_some(Cow::Borrowed(piece)), ..game }.decoded_as(encoding),
    );
    games.extend(hidden.into_iter().flatten().map(|game| Game { encoding, ..game }));
}

/// Splits and reads text that has been decoded. Such text hides nothing from the splitter, so each
/// piece of it is one game.
#[cold]
fn read_hidden(text: &[u8], start: Location, options: &ReadOptions) -> Vec<Game<'static>> {
    let read_piece = |Piece { bytes, start, .. }| {
        let text = String::from_utf8_lossy(bytes).into_owned();
        parse(text.into(), Origin::Sgf(start), Findings::new(options.limits.findings), options).0
    };
    pieces(text, start).map(read_piece).collect()
}

/// The first game in `text`, and where the next starts if there is one.
fn parse<'a>(
    text: Cow<'a, str>,
    origin: Origin,
    mut findings: Findings,
    options: &ReadOptions,
) -> (Game<'a>, Option<usize>) {
    let (tree, next) = sgf::parse(text, options.limits.nodes, &mut findings);
    (resolve(tree, origin, findings, options), next)
}

fn resolve<'a>(
    tree: Tree<'a>,
    origin: Origin,
    mut findings: Findings,
    options: &ReadOptions,
) -> Game<'a> {
    let record = Record::read(tree, &options.overrides, &options.limits, &mut findings);
    Game::new(record, origin, findings)
}

fn too_large(start: Location, consequence: &str, options: &ReadOptions) -> Game<'static> {
    let limit = options.limits.game_bytes();
    let message = format!("no game ends within {limit} bytes{consequence}");
    let mut findings = Findings::new(1);
    findings.report_under(Setting::GameBytes, Code::LimitExceeded, Span::default(), message);
    Game { findings, ..Game::unreadable_at(Code::LimitExceeded, "", start) }
}
