//! Mends a file by small edits to its text, and proves that each game is still the same game.
//!
//! ```
//! use sgfkit::diagnostic::Safety;
//! use sgfkit::repair::repair;
//!
//! let mended = repair(b"(;KM[6,5] ;B[pd]())", &Default::default(), Safety::Safe);
//! assert_eq!(mended.bytes, b"(;KM[6.5] ;B[pd])");
//! ```

mod counted;
mod encoding;
mod header;
mod information;
mod properties;
mod revision;
mod terms;

pub use revision::{Changes, PropertyChange, ReviseError, Revision};

use std::borrow::Cow;

use crate::decode::{self, Encoding};
use crate::diagnostic::{Code, Diagnostic, Edit, Location, Safety};
use crate::game::{Format, Game};
use crate::go::Move;
use crate::read::{self, Chunk, Chunks, Piece, ReadOptions, Syntax};
use crate::record::corrections::Wanted;
use crate::record::{Overrides, Record};
use crate::replay;

/// The most rounds of repair. One edit can uncover another, but never this many times over.
const MOST_ROUNDS: usize = 10;

/// A file, mended.
#[derive(Clone, Debug, Default)]
pub struct Repair {
    /// The whole file. If there are no changes, these are the bytes that were given.
    pub bytes: Vec<u8>,
    /// The repairs that were made.
    pub changes: Vec<Change>,
    /// How many more repairs [`Safety::Unsafe`] would try.
    pub withheld: usize,
}

/// One repair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The line of the file that was repaired, from 1.
    pub line: u64,
    /// A description of the repair. It may quote the record, control characters included.
    pub message: String,
    /// The kind of fault that the repair mends. `None` for a spelling that is no fault, such as
    /// `3段` for `3d`.
    pub code: Option<Code>,
}

/// Mends what is wrong with the SGF in a file's `bytes`, and leaves the rest as it was.
///
/// No repair changes the stones, the moves or the terms of a game, and repairing the result again
/// changes nothing. A file in another format is left alone.
pub fn repair(bytes: &[u8], options: &ReadOptions, allowed: Safety) -> Repair {
    // Edits can change where a game seems to start, or its encoding, and so call for more.
    let mut whole = unchanged(bytes);
    for _ in 0..MOST_ROUNDS {
        let again = repair_each_game(&whole.bytes, options, allowed);
        let is_done = again.changes.is_empty();
        whole = Repair { changes: [whole.changes, again.changes].concat(), ..again };
        if is_done {
            return whole;
        }
    }
    unchanged(bytes)
}

fn unchanged(bytes: &[u8]) -> Repair {
    Repair { bytes: bytes.to_vec(), ..Repair::default() }
}

fn repair_each_game(bytes: &[u8], options: &ReadOptions, allowed: Safety) -> Repair {
    let (body, marked) = decode::unmark(bytes, options.encoding);
    let is_utf16 = matches!(body, Cow::Owned(_));
    let loses_bytes = is_utf16 && memchr::memmem::find(&body, "\u{FFFD}".as_bytes()).is_some();
    let pieces = || read::pieces(&body, Location::START);
    if loses_bytes && allowed == Safety::Safe
        || is_utf16 && pieces().any(|piece| piece.syntax != Syntax::Sgf)
    {
        return unchanged(bytes);
    }
    // What the record says is mended, not what the user has put in its place.
    let mut options = ReadOptions { overrides: Overrides::default(), ..options.clone() };
    options.limits.findings = options.limits.findings.max(100_000);
    options.encoding = marked.map(|_| Encoding::UTF_8).or(options.encoding);

    let mut whole = Repair::default();
    if is_utf16 {
        whole.changes.push(Change {
            line: 1,
            message: "converted from UTF-16 to UTF-8".to_owned(),
            code: None,
        });
    } else {
        whole.bytes.extend(&bytes[..bytes.len() - body.len()]);
    }

    for Piece { bytes: piece, start, syntax } in pieces() {
        let mender = Mender { options: &options, allowed, start };
        let mended = if syntax == Syntax::Sgf { mender.mend(piece) } else { None };
        whole.bytes.extend(mended.as_ref().map_or(piece, |mended| &mended.bytes));
        whole.withheld += mended.as_ref().map_or(0, |mended| mended.withheld);
        whole.changes.extend(mended.into_iter().flat_map(|mended| mended.changes));
    }
    // Each game has been read back by itself, but a new bracket could move the line between two.
    let is_proved = whole.changes.is_empty()
        || pieces().nth(1).is_none() && !is_utf16
        || main_lines(&whole.bytes, &options) == main_lines(bytes, &options);
    if is_proved { whole } else { unchanged(bytes) }
}

impl Game<'_> {
    /// For each of its `diagnostics`, whether [`repair`] has a [safe](Safety::Safe) edit for it.
    pub fn mendable(&self, diagnostics: &[Diagnostic]) -> Vec<bool> {
        let edits = if self.format == Format::Sgf { own_edits(self) } else { Vec::new() };
        let safe = edits.iter().filter(|edit| edit.safety == Safety::Safe);
        let mut places: Vec<(Option<Code>, u32)> = safe
            .flat_map(|edit| edit.parts.iter().map(|(span, _)| (edit.code, span.start)))
            .collect();
        tiny_sort::stable::sort(&mut places);
        let is_mendable = |found: &Diagnostic| match (&found.edit, found.code) {
            _ if self.format != Format::Sgf || self.record.is_err() => false,
            (Some(edit), _) => edit.safety == Safety::Safe,
            (None, Code::GuessedEncoding) => {
                self.findings.has(Code::GuessedEncoding)
                    && self.encoding == Encoding::UTF_8
                    && !self.has_undecodable_bytes()
            }
            (None, code) => {
                let first = places.partition_point(|&place| place < (Some(code), found.span.start));
                places.get(first).is_some_and(|&place| place <= (Some(code), found.span.end))
            }
        };
        diagnostics.iter().map(is_mendable).collect()
    }
}

fn main_moves(game: &Game) -> Vec<Move> {
    game.record().into_iter().flat_map(Record::moves).collect()
}

/// The moves of the main line of each game in `file`. Only a few games are held in memory at a
/// time.
fn main_lines(file: &[u8], options: &ReadOptions) -> Vec<Vec<Move>> {
    let options = ReadOptions { encoding: None, ..options.clone() };
    let of_chunk = |chunk: Chunk| chunk.games(&options).iter().map(main_moves).collect::<Vec<_>>();
    Chunks::new(file, &options).flatten().flat_map(of_chunk).collect()
}

/// Mends one game.
struct Mender<'m> {
    options: &'m ReadOptions,
    allowed: Safety,
    start: Location,
}

impl Mender<'_> {
    /// Mends the game in `piece`. `None` if the game is better left alone.
    fn mend(&self, piece: &[u8]) -> Option<Repair> {
        let with = |encoding| ReadOptions { encoding, ..self.options.clone() };
        // One run may meet many encodings, so the user's only takes the place of a guess.
        let is_guessed = || read::read(piece, &with(None))[0].findings.has(Code::GuessedEncoding);
        let forced =
            self.options.encoding.filter(|_| str::from_utf8(piece).is_err() && is_guessed());
        let [original] = &read::read(piece, &with(forced))[..] else { return None };
        original.record()?;
        let plan = encoding::Recoding::of(original, piece, forced.is_some(), self.allowed)?;
        let mut repair = Repair { withheld: usize::from(plan.is_withheld), ..Repair::default() };
        let mut game = read::decoded(original.text().to_owned(), self.options)?;
        for round in 0.. {
            let (mut edits, withheld): (Vec<_>, Vec<_>) =
                edits_for(&game, &plan).into_iter().partition(|edit| edit.safety <= self.allowed);
            let Some(next) = self.apply_harmless(&game, &mut edits) else {
                repair.withheld += withheld.len();
                break;
            };
            if round == MOST_ROUNDS {
                return None;
            }
            repair.changes.extend(self.changes(game.text(), edits));
            game = next;
        }
        if self.allowed == Safety::Unsafe && !repair.changes.is_empty() {
            let wanted = original.map_games(self.options, |game| game.record().map(Wanted::of));
            let (kept, edits) = terms::keep(game, &wanted, self.options)?;
            let change =
                |edit: Edit| Change { line: self.start.line, message: edit.message, code: None };
            repair.changes.extend(edits.into_iter().map(change));
            game = kept;
        }
        repair.changes.extend(plan.conversion().map(|message| Change {
            line: self.start.line,
            message,
            code: Some(Code::GuessedEncoding),
        }));
        tiny_sort::stable::sort_by_key(&mut repair.changes, |change| change.line);
        if repair.changes.is_empty() {
            return Some(Repair { bytes: piece.to_vec(), ..repair });
        }
        repair.bytes = plan.encode(game.text(), piece);
        let written = read::read(&repair.bytes, &with(forced.map(|_| plan.target)));
        let is_read_back = matches!(&written[..], [written] if written.text() == game.text());
        is_read_back.then_some(repair)
    }

    /// The game after as many of `edits` as leave it the same game; the others are dropped. Where
    /// unsafe repairs are allowed its terms may change for now, since they are spelled out at the end.
    fn apply_harmless(&self, game: &Game, edits: &mut Vec<Edit>) -> Option<Game<'static>> {
        /// The most edits that are tried one by one, since each try costs a reading of the game.
        const MOST_TRIED_ALONE: usize = 50;
        let edited = |edits: &[Edit]| {
            let next = read::decoded(apply(game.text(), edits), self.options)?;
            let (old, new) = (game.record()?, next.record()?);
            let keeps_terms = self.allowed == Safety::Unsafe || Wanted::of(old).is_met_by(new);
            (keeps_terms && has_same_play(old, new) && next.text() != game.text()).then_some(next)
        };
        drop_overlaps(edits);
        if edits.is_empty() {
            return None;
        }
        edited(edits).or_else(|| {
            edits.truncate(MOST_TRIED_ALONE);
            edits.retain(|edit| edited(std::slice::from_ref(edit)).is_some());
            edited(edits)
        })
    }

    /// The report of each of `edits`, which are in the order of the text.
    fn changes(&self, text: &str, edits: Vec<Edit>) -> impl Iterator<Item = Change> {
        let (mut offset, mut location) = (0, self.start);
        edits.into_iter().map(move |edit| {
            let start = edit.parts[0].0.start as usize;
            (location, offset) = (location.after(&text.as_bytes()[offset..start]), start);
            Change { line: location.line, message: edit.message, code: edit.code }
        })
    }
}

fn edits_for(game: &Game, plan: &encoding::Recoding) -> Vec<Edit> {
    let mut edits: Vec<Edit> =
        game.findings.iter().filter_map(|found| found.edit.clone()).collect();
    edits.extend(plan.declarations(game.tree()));
    edits.extend(own_edits(game));
    edits
}

/// The edits that do not come with a finding of the parser.
fn own_edits(game: &Game) -> Vec<Edit> {
    let mut edits = Vec::new();
    if let Some(record) = game.record() {
        properties::edits(record, &mut edits);
        information::edits(game, record, &mut edits);
    }
    edits
}

/// Sorts the edits, and leaves those that touch an earlier one for the next round.
fn drop_overlaps(edits: &mut Vec<Edit>) {
    tiny_sort::stable::sort_by_key(edits, |edit| edit.parts[0].0.start);
    let mut taken = std::collections::BTreeMap::new();
    edits.retain(|edit| {
        let is_free = edit.parts.iter().all(|(span, _)| {
            let before = taken.range(..span.end.max(span.start + 1)).next_back();
            before.is_none_or(|(&start, &end)| start < span.start && end <= span.start)
        });
        taken.extend(edit.parts.iter().filter(|_| is_free).map(|(span, _)| (span.start, span.end)));
        is_free
    });
}

fn apply(text: &str, edits: &[Edit]) -> String {
    let mut parts: Vec<_> = edits.iter().flat_map(|edit| &edit.parts).collect();
    tiny_sort::stable::sort_by_key(&mut parts, |(span, _)| (span.start, span.end));
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for (span, new) in parts {
        edited.extend([&text[copied..span.range().start], new]);
        copied = span.range().end;
    }
    edited + &text[copied..]
}

fn has_same_play(old: &Record, new: &Record) -> bool {
    let moves = |record: &'_ Record| {
        record.steps.all().iter().filter_map(|step| step.mv()).collect::<Vec<_>>()
    };
    let boards = |record| {
        [replay::before_first_move, replay::main_line].map(|replay| replay(record).board().clone())
    };
    old.size == new.size
        && old.steps.main_moves().eq(new.steps.main_moves())
        && moves(old) == moves(new)
        && boards(old) == boards(new)
}

#[test]
fn a_safe_repair_keeps_all_that_was_said_and_leaves_a_guess_alone() {
    let mended = |sgf: &str, allowed| {
        String::from_utf8(repair(sgf.as_bytes(), &ReadOptions::default(), allowed).bytes).unwrap()
    };
    assert_eq!(mended("(;CA[UTF-8]RE[B+和棋])", Safety::Safe), "(;CA[UTF-8]RE[0]REX[B+和棋])");
    assert_eq!(mended("(;BR[5.4D]DT[ca. 1665])", Safety::Safe), "(;BR[5.4D]DT[ca. 1665])");
    assert_eq!(mended("(;DT[ca. 1665])", Safety::Unsafe), "(;DT[1665]DTX[ca. 1665])");
}
