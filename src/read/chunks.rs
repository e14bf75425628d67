//! Streams a large collection as chunks of whole games, which can be read independently.

use std::io::{self, Read};

use super::{Format, ReadOptions, read_from, too_large};
use crate::decode;
use crate::diagnostic::Location;
use crate::game::Game;

/// Small enough to share a slow job fairly between threads, large enough to cost nothing.
const CHUNK_BYTES: usize = 64 << 10;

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
            error: None,
        }
    }

    fn last_cut(&self) -> Option<usize> {
        let bytes = &self.buffer[..];
        if decode::is_utf16(bytes, self.options.encoding) {
            None
        } else {
            Format::of(bytes).cuts(bytes, false).pop()
        }
    }

    fn cut_at(&mut self, cut: usize) -> Chunk {
        let rest = self.buffer.split_off(cut);
        let mut bytes = std::mem::replace(&mut self.buffer, rest);
        bytes.shrink_to_fit();
        let start = self.start;
        self.start = start.after(&bytes);
        Chunk { bytes: Some(bytes), start }
    }
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<io::Result<Chunk>> {
        let Some(mut reader) = self.reader.take() else { return self.error.take().map(Err) };
        let limit = self.options.limits.game_bytes();
        while self.buffer.len() <= limit {
            // Doubling keeps the repeated search for a cut linear in the size of a long game.
            let wanted = self.buffer.len().min(limit - self.buffer.len()).max(CHUNK_BYTES);
            self.buffer.reserve_exact(wanted);
            match reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer) {
                Err(error) if self.buffer.is_empty() => return Some(Err(error)),
                Err(error) => {
                    self.error = Some(error);
                    return Some(Ok(self.cut_at(self.buffer.len())));
                }
                Ok(got) if got < wanted => return Some(Ok(self.cut_at(self.buffer.len()))),
                Ok(_) => {}
            }
            if let Some(cut) = self.last_cut() {
                self.reader = Some(reader);
                return Some(Ok(self.cut_at(cut)));
            }
        }
        self.buffer = Vec::new();
        Some(Ok(Chunk { bytes: None, start: self.start }))
    }
}
