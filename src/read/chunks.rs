//! Streams a large collection as chunks of whole games, which can be read independently.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::skip::Skipper;
use super::{ReadOptions, read_from, split, too_large};
use crate::decode;
use crate::diagnostic::Location;
use crate::game::Game;

/// The size of a chunk: small enough to share a slow job fairly between threads, and large enough
/// that handing it over costs next to nothing.
const CHUNK_BYTES: usize = 64 << 10;

/// The most games in a chunk. Even a very short game takes memory and time once it is parsed or
/// drawn.
const CHUNK_GAMES: usize = 128;

/// The end of a game that is too long is sought only so far, so that its refusal is quick.
const MOST_SKIPPED: usize = 128 << 20;

/// Some whole games of a collection, not yet parsed.
#[derive(Clone, Debug)]
pub struct Chunk {
    /// The text of the games. If no game ended within the limit, words on what else is lost by
    /// that.
    bytes: Result<Vec<u8>, &'static str>,
    start: Location,
}

impl Chunk {
    /// The games, as [`read`](crate::read) would give them from the whole file.
    pub fn games(&self, options: &ReadOptions) -> Vec<Game<'_>> {
        match &self.bytes {
            Ok(bytes) => read_from(bytes, self.start, options),
            Err(consequence) => vec![too_large(self.start, consequence, options)],
        }
    }

    /// How many bytes of the input the chunk covers.
    pub fn size(&self) -> usize {
        self.bytes.as_ref().map_or(0, Vec::len)
    }
}

/// Cuts a stream into [`Chunk`]s, holding little more than one game in memory.
///
/// ```
/// use sgfkit::{Chunks, ReadOptions};
///
/// let options = ReadOptions::default();
/// let collection = "(;B[aa])".repeat(50_000);
/// let mut games = 0;
/// for chunk in Chunks::new(collection.as_bytes(), &options) {
///     games += chunk?.games(&options).len();
/// }
/// assert_eq!(games, 50_000);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Chunks<R> {
    /// `None` once the last chunk has been given.
    reader: Option<R>,
    options: ReadOptions,
    buffer: Vec<u8>,
    start: Location,
    /// A game has been cut off at its very end, because the buffer was past the limit.
    is_after_game: bool,
    ready: VecDeque<Chunk>,
    /// An error of reading, held back until the games before it have been given.
    error: Option<io::Error>,
}

impl<R: Read> Chunks<R> {
    /// Reads nothing until the first chunk is asked for.
    pub fn new(reader: R, options: &ReadOptions) -> Chunks<R> {
        Chunks {
            reader: Some(reader),
            options: options.clone(),
            buffer: Vec::new(),
            start: Location::START,
            is_after_game: false,
            ready: VecDeque::new(),
            error: None,
        }
    }

    /// Moves the games that have ended from the buffer into chunks.
    fn take_games(&mut self, is_whole: bool) {
        let mut cuts: Vec<usize> = Vec::new();
        if !decode::is_utf16(&self.buffer, self.options.encoding) {
            cuts.extend(split::cuts(&self.buffer, is_whole).0.into_iter().map(|(cut, _)| cut));
        }
        // The white space after a long game is no empty file.
        if is_whole && !(self.is_after_game && self.buffer.trim_ascii().is_empty()) {
            cuts.push(self.buffer.len());
        }
        self.take_up_to(cuts.chunks(CHUNK_GAMES).filter_map(<[usize]>::last).copied());
    }

    /// Makes a chunk of the buffer up to each of `ends`.
    fn take_up_to(&mut self, ends: impl IntoIterator<Item = usize>) {
        let mut taken = 0;
        for end in ends {
            let bytes = &self.buffer[taken..end];
            self.ready.push_back(Chunk { bytes: Ok(bytes.to_vec()), start: self.start });
            (self.start, taken) = (self.start.after(bytes), end);
        }
        self.buffer.drain(..taken);
    }

    /// Skips a game that is too long: the buffer is past the limit, and no second game has been
    /// seen to start in it.
    fn pass_long_game(&mut self, mut reader: R) {
        let is_utf16 = decode::is_utf16(&self.buffer, self.options.encoding);
        let mut skipper = if is_utf16 { None } else { Skipper::of(&self.buffer) };
        let (start, mut is_first_buffer) = (self.start.past_space(&self.buffer), true);
        let mut skipped = 0;
        while let Some(search) = skipper.as_mut().filter(|_| skipped < MOST_SKIPPED) {
            if let Some(end) = search.find_end(&self.buffer) {
                if is_first_buffer {
                    // It may be short itself, and only be followed by a long one.
                    self.take_up_to([end]);
                } else {
                    self.ready.push_back(Chunk { bytes: Err(""), start });
                    self.start = self.start.after(self.buffer.drain(..end).as_slice());
                }
                (self.reader, self.is_after_game) = (Some(reader), true);
                return;
            }
            (self.start, is_first_buffer) = (self.start.after(&self.buffer), false);
            self.buffer.clear();
            match reader.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut self.buffer) {
                Ok(more @ 1..) => skipped += more,
                Ok(0) => skipper = None,
                Err(error) => (self.error, skipper) = (Some(error), None),
            }
        }
        self.buffer = Vec::new();
        self.ready.push_back(Chunk { bytes: Err(", so the rest of the file is not read"), start });
    }

    /// Reads once more, and keeps the reader unless that was the last time.
    fn read_more(&mut self, mut reader: R) {
        let Some(room) = self.options.limits.game_bytes().checked_sub(self.buffer.len()) else {
            return self.pass_long_game(reader);
        };
        // Doubling keeps the repeated search for a cut linear in the size of a long game.
        let wanted = self.buffer.len().min(room).max(CHUNK_BYTES);
        self.buffer.reserve_exact(wanted);
        match reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer) {
            Ok(got) if got == wanted => self.reader = Some(reader),
            Ok(_) => {}
            Err(error) => self.error = Some(error),
        }
        if self.error.is_none() || !self.buffer.is_empty() {
            self.take_games(self.reader.is_none());
        }
    }
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<io::Result<Chunk>> {
        while self.ready.is_empty()
            && let Some(reader) = self.reader.take()
        {
            self.read_more(reader);
        }
        self.ready.pop_front().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

#[test]
fn a_game_past_the_limit_costs_no_other() {
    let mut options = ReadOptions::default();
    options.limits.game_bytes = 100_000;
    let comment = r"x)\]".repeat(100_000);
    let json = |text: &str| {
        format!(
            r#"{{"format":"sgfkit-game","version":1,"nodes":[{{"parent":null,"properties":{{"C":["{text}"]}}}}]}}"#
        )
    };
    for (short, long) in [
        ("(;B[aa])".to_owned(), format!("(;C[{comment}](;B[aa]))")),
        (json("a"), json(&"}".repeat(400_000))),
    ] {
        let file = [&short, &long, &short, &long].map(|game| format!("{game}\n")).concat();
        let chunks = Chunks::new(file.as_bytes(), &options).map(Result::unwrap);
        let readable = chunks.flat_map(|chunk| {
            chunk.games(&options).iter().map(Game::is_readable).collect::<Vec<_>>()
        });
        assert_eq!(readable.collect::<Vec<_>>(), [true, false, true, false]);
    }
}

#[test]
fn a_game_that_never_ends_is_given_up() {
    let mut options = ReadOptions::default();
    options.limits.game_bytes = 1000;
    let endless = b"(;C[".chain(io::repeat(b'x'));
    assert_eq!(Chunks::new(endless, &options).count(), 1);
}
