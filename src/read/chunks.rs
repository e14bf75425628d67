//! Streams a large collection as chunks of whole games, which can be read independently.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::{ReadOptions, read_from, split, too_large};
use crate::decode;
use crate::diagnostic::Location;
use crate::game::Game;

/// Small enough to share a slow job fairly between threads, large enough to cost nothing.
const CHUNK_BYTES: usize = 64 << 10;

/// What a game takes once it is parsed or drawn does not shrink with its text.
const CHUNK_GAMES: usize = 128;

/// Some whole games of a collection, not yet parsed.
#[derive(Clone, Debug)]
pub struct Chunk {
    /// `None` if no game ended within the limit.
    bytes: Option<Vec<u8>>,
    start: Location,
}

impl Chunk {
    /// The games, as [`read`](crate::read) would give them from the whole file.
    pub fn games(&self, options: &ReadOptions) -> Vec<Game<'_>> {
        match &self.bytes {
            Some(bytes) => read_from(bytes, self.start, options),
            None => vec![too_large(self.start, ", so the rest of the file is not read", options)],
        }
    }

    /// How many bytes of the input it covers.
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
    ready: VecDeque<Chunk>,
    /// To be given after the games that came before it.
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
        cuts.extend(is_whole.then_some(self.buffer.len()));
        let mut taken = 0;
        for &end in cuts.chunks(CHUNK_GAMES).filter_map(<[usize]>::last) {
            let bytes = &self.buffer[taken..end];
            self.ready.push_back(Chunk { bytes: Some(bytes.to_vec()), start: self.start });
            (self.start, taken) = (self.start.after(bytes), end);
        }
        self.buffer.drain(..taken);
    }

    /// Reads once more, and keeps the reader unless that was the last time.
    fn read_more(&mut self, mut reader: R) {
        let Some(room) = self.options.limits.game_bytes().checked_sub(self.buffer.len()) else {
            self.buffer = Vec::new();
            return self.ready.push_back(Chunk { bytes: None, start: self.start });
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
