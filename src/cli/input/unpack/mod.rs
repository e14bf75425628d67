//! Turns one input into chunks of games, through any archives and compression on the way.
//!
//! Nothing is written to disk. A damaged member costs that member, and the rest are still read.

mod containers;
mod names;
mod packing;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};

use std::sync::atomic::{AtomicU64, Ordering};

use sgfkit::{Chunk, Chunks, Code, Game, ReadOptions};

use super::{Kind, Selection, Source};
use crate::cli::args::options::ArchiveLimits;

use packing::HEAD_BYTES;
pub use packing::Packing;

/// What an input turns out to hold, a little at a time.
pub enum Found {
    Games {
        source: Source,
        starts_file: bool,
        content: Content,
    },
    /// All the games of this file or member have been handed over.
    End(Source),
    /// A member that is no record, or is excluded.
    Skipped,
    /// The system failed to read it.
    Failed {
        source: Source,
        error: io::Error,
    },
}

pub enum Content {
    Chunk(Chunk),
    /// It is damaged, or past a limit.
    Refused(Code, String),
}

impl Content {
    pub fn games(&self, options: &ReadOptions) -> Vec<Game<'_>> {
        match self {
            Content::Chunk(chunk) => chunk.games(options),
            Content::Refused(code, message) => vec![Game::unreadable(*code, message)],
        }
    }
}

/// The content of a compressed file, if it is short, sound and no archive. That is the common case,
/// which a worker can deal with alone.
pub fn decompress_small(packed: &[u8], most: usize) -> Option<Vec<u8>> {
    let Packing::Compressed(compression) = Packing::of(packed)? else { return None };
    let mut plain = Vec::new();
    compression.decoder(packed).take(most as u64).read_to_end(&mut plain).ok()?;
    (plain.len() < most && Packing::of(&plain).is_none()).then_some(plain)
}

/// The whole of a file, or `None` for one that is packed, which is not read beyond its start.
pub fn read_unless_packed(source: &Source) -> io::Result<Option<Vec<u8>>> {
    let (mut input, mut bytes) = (open(source)?, Vec::new());
    input.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut bytes)?;
    if Packing::of(&bytes).is_some() {
        return Ok(None);
    }
    input.read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

fn open(source: &Source) -> io::Result<Box<dyn Read>> {
    Ok(match source.kind {
        Kind::Stdin => Box::new(io::stdin()),
        _ => Box::new(File::open(&source.path)?),
    })
}

pub struct Unpacker<'u> {
    pub options: &'u ReadOptions,
    pub limits: &'u ArchiveLimits,
    pub selection: &'u Selection,
    /// How many bytes of the input itself have been read, for the progress bar.
    pub progress: &'u AtomicU64,
}

impl Unpacker<'_> {
    /// Hands over what `source` holds, in order, for as long as `emit` returns true.
    pub fn unpack(&self, source: &Source, emit: &mut dyn FnMut(Found) -> bool) {
        let expanded = Cell::new(0);
        let mut run = Unpacking { unpacker: self, emit, expanded: &expanded, is_stopped: false };
        match open(source) {
            Ok(input) => run.open(source, &mut self.tracked(input), 0),
            Err(error) => run.report(source, true, error),
        }
    }

    fn tracked<R>(&self, inner: R) -> Metered<R, impl FnMut(usize) -> io::Result<()>> {
        let count = |bytes| {
            self.progress.fetch_add(bytes as u64, Ordering::Relaxed);
            Ok(())
        };
        Metered { inner, count }
    }
}

/// Tells `count` of every read.
struct Metered<R, Count> {
    inner: R,
    count: Count,
}

impl<R: Read, Count: FnMut(usize) -> io::Result<()>> Read for Metered<R, Count> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.inner.read(buffer)?;
        (self.count)(bytes).map(|()| bytes)
    }
}

impl<R: Seek, Count> Seek for Metered<R, Count> {
    fn seek(&mut self, place: io::SeekFrom) -> io::Result<u64> {
        self.inner.seek(place)
    }
}

fn past_limit(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

struct Unpacking<'r> {
    unpacker: &'r Unpacker<'r>,
    emit: &'r mut dyn FnMut(Found) -> bool,
    /// The bytes that decompression has made so far, at every level.
    expanded: &'r Cell<u64>,
    is_stopped: bool,
}

impl<'r> Unpacking<'r> {
    fn emit(&mut self, found: Found) {
        self.is_stopped = self.is_stopped || !(self.emit)(found);
    }

    fn report(&mut self, source: &Source, starts_file: bool, error: io::Error) {
        let (source, limit) = (source.clone(), self.unpacker.limits.max_expanded_size);
        let is_exhausted = self.expanded.get() > limit;
        let content = if is_exhausted {
            let message = format!(
                "the input expands to more than {limit} bytes; --max-expanded-size raises the limit"
            );
            Content::Refused(Code::LimitExceeded, message)
        } else if error.raw_os_error().is_some() {
            return self.emit(Found::Failed { source, error });
        } else if error.kind() == io::ErrorKind::FileTooLarge {
            Content::Refused(Code::LimitExceeded, error.to_string())
        } else {
            Content::Refused(Code::BadFormat, format!("this cannot be unpacked: {error}"))
        };
        self.emit(Found::Games { source, starts_file, content });
        self.is_stopped |= is_exhausted;
    }

    fn expanding<R: Read>(&self, inner: R) -> impl Read + use<'r, R> {
        let (expanded, limit) = (self.expanded, self.unpacker.limits.max_expanded_size);
        let count = move |bytes| {
            expanded.set(expanded.get() + bytes as u64);
            if expanded.get() > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
        };
        Metered { inner, count }
    }

    /// `depth` is the number of layers of packing that have been taken off.
    fn open(&mut self, source: &Source, reader: &mut dyn Read, depth: u32) {
        if let Err(error) = self.try_open(source, reader, depth) {
            self.report(source, true, error);
        }
    }

    fn try_open(&mut self, source: &Source, reader: &mut dyn Read, depth: u32) -> io::Result<()> {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        reader.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        let whole = head.as_slice().chain(reader);
        let limits = self.unpacker.limits;
        match Packing::of(&head) {
            None => self.read_games(source, whole),
            Some(_) if depth >= limits.max_nesting => {
                return Err(past_limit(format!(
                    "it is packed more than {depth} times over; --max-nesting raises the limit"
                )));
            }
            Some(Packing::Compressed(compression)) => {
                let mut plain = self.expanding(compression.decoder(whole));
                self.open(&Source { is_packed: true, ..source.clone() }, &mut plain, depth + 1);
            }
            Some(Packing::Tar) => self.read_tar(source, whole, depth + 1)?,
            Some(packing) if source.is_plain_file() => {
                let file = BufReader::new(self.unpacker.tracked(File::open(&source.path)?));
                self.read_indexed(packing, source, file, depth + 1)?;
            }
            Some(packing) => {
                let (mut held, limit) = (Vec::new(), limits.max_held_size);
                if whole.take(limit.saturating_add(1)).read_to_end(&mut held)? as u64 > limit {
                    return Err(past_limit(format!(
                        "a zip or 7z that is not a file of its own is held in memory, and this one has more than \
                         {limit} bytes; --max-held-size raises the limit"
                    )));
                }
                self.read_indexed(packing, source, Cursor::new(held), depth + 1)?;
            }
        }
        Ok(())
    }

    fn read_games(&mut self, source: &Source, reader: impl Read) {
        for (index, chunk) in Chunks::new(reader, self.unpacker.options).enumerate() {
            match chunk {
                Ok(chunk) => {
                    self.emit(Found::Games {
                        source: source.clone(),
                        starts_file: index == 0,
                        content: Content::Chunk(chunk),
                    });
                }
                Err(error) => self.report(source, index == 0, error),
            }
            if self.is_stopped {
                return;
            }
        }
        self.emit(Found::End(source.clone()));
    }
}
