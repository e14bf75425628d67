//! Turns one input into chunks of games, through any archives and compression on the way.
//!
//! Nothing is written to disk. A damaged member costs that member, and the rest are still read.

mod containers;
mod hard_links;
mod names;
mod packing;
mod zip;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use std::sync::atomic::{AtomicU64, Ordering};

use sgfkit::diagnostic::Code;
use sgfkit::{Chunks, ReadOptions};

use super::entry::Unread;
use super::{Entry, Selection};
use crate::cli::args::options::ArchiveLimits;
use crate::cli::source::{Kind, Source};

use hard_links::HardLinks;
use packing::HEAD_BYTES;
pub use packing::Packing;

pub use zip::is_part_of_split;

/// A shorter file or member is handed over whole, and the worker finds its games.
const SMALL_FILE: usize = 16 << 10;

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
    /// Hands over what `source` holds, in order, for as long as `emit` returns true. `held` is
    /// its bytes, if they have been read.
    pub fn unpack(
        &self,
        source: &Source,
        held: Option<&[u8]>,
        emit: &mut dyn FnMut(Entry) -> bool,
    ) {
        let expanded = Cell::new(0);
        let mut run = Unpacking {
            unpacker: self,
            emit,
            expanded: &expanded,
            is_stopped: false,
            hard_links: HardLinks::default(),
        };
        match held {
            Some(mut bytes) => run.open(source, &mut bytes, 0),
            None => run.read_input(source),
        }
        if !run.is_stopped && run.hard_links.start_second_pass() {
            expanded.set(0);
            run.read_input(source);
            run.report_unread_links();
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

trait Seekable: Read + Seek {}

impl<R: Read + Seek> Seekable for R {}

/// A reader that tells `count` of every read.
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

struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

fn past_limit(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

fn count_expansion(expanded: &Cell<u64>, bytes: u64, limit: u64) -> io::Result<()> {
    expanded.set(expanded.get() + bytes);
    if expanded.get() > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
}

struct Unpacking<'r> {
    unpacker: &'r Unpacker<'r>,
    emit: &'r mut dyn FnMut(Entry) -> bool,
    /// The bytes that decompression has made so far, at every level.
    expanded: &'r Cell<u64>,
    is_stopped: bool,
    hard_links: HardLinks,
}

impl<'r> Unpacking<'r> {
    fn read_input(&mut self, source: &Source) {
        match open(source) {
            Ok(input) => self.open(source, &mut self.unpacker.tracked(input), 0),
            Err(error) => self.report(source, true, error),
        }
    }

    fn emit(&mut self, found: Entry) {
        // The second pass meets again what the first has handed over.
        if self.hard_links.is_first_pass() && !self.is_stopped {
            self.is_stopped = !(self.emit)(found);
        }
    }

    fn emit_whole(&mut self, source: &Source, content: Unread) {
        self.emit(Entry::Games {
            source: source.clone(),
            starts_file: true,
            content: content.into(),
        });
        self.emit(Entry::End(source.clone()));
    }

    fn count_expansion(&self, bytes: u64) -> io::Result<()> {
        count_expansion(self.expanded, bytes, self.unpacker.limits.max_expanded_size)
    }

    fn report(&mut self, source: &Source, starts_file: bool, error: io::Error) {
        let (source, limit) = (source.clone(), self.unpacker.limits.max_expanded_size);
        let is_exhausted = self.expanded.get() > limit;
        let content = if is_exhausted {
            let message = format!(
                "the input expands to more than {limit} bytes; --max-expanded-size raises the limit"
            );
            Unread::Refused(Code::LimitExceeded, message)
        } else if error.raw_os_error().is_some() {
            return self.emit(Entry::Broken { source, cause: error.to_string() });
        } else if error.kind() == io::ErrorKind::FileTooLarge {
            Unread::Refused(Code::LimitExceeded, error.to_string())
        } else {
            Unread::damaged(&error)
        };
        self.emit(Entry::Games { source, starts_file, content: content.into() });
        self.is_stopped |= is_exhausted;
    }

    fn expanding<R: Read>(&self, inner: R) -> impl Read + use<'r, R> {
        let (expanded, limit) = (self.expanded, self.unpacker.limits.max_expanded_size);
        Metered { inner, count: move |bytes| count_expansion(expanded, bytes as u64, limit) }
    }

    /// Reads `source`, through any packing. `depth` is the number of layers of packing that have
    /// been taken off.
    fn open(&mut self, source: &Source, reader: &mut dyn Read, depth: u32) {
        if let Err(error) = self.try_open(source, reader, depth) {
            self.report(source, true, error);
        }
    }

    fn try_open(&mut self, source: &Source, reader: &mut dyn Read, depth: u32) -> io::Result<()> {
        if is_part_of_split(source) {
            let cause =
                "it is one part of a split zip; join them with `zip -s 0 NAME.zip --out whole.zip`";
            return Err(io::Error::other(cause));
        }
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
            Some(Packing::Zip) => {
                self.read_zip(source, self.seekable(source, whole)?, depth + 1)?
            }
            Some(Packing::SevenZip) => {
                self.read_7z(source, self.seekable(source, whole)?, depth + 1)?
            }
        }
        Ok(())
    }

    /// The content of a zip or a 7z, open to be read in any order, since they keep their index at
    /// the end. `stream` is that content from its start.
    fn seekable(&self, source: &Source, stream: impl Read) -> io::Result<Box<dyn Seekable + 'r>> {
        if source.is_plain_file() {
            return Ok(Box::new(self.unpacker.tracked(File::open(&source.path)?)));
        }
        let (mut held, limit) = (Vec::new(), self.unpacker.limits.max_held_size);
        if stream.take(limit.saturating_add(1)).read_to_end(&mut held)? as u64 > limit {
            return Err(past_limit(format!(
                "a zip or 7z that is not a file of its own is held in memory, and this one has more than \
                 {limit} bytes; --max-held-size raises the limit"
            )));
        }
        Ok(Box::new(Cursor::new(held)))
    }

    fn read_games(&mut self, source: &Source, mut reader: impl Read) {
        let mut start = Vec::with_capacity(SMALL_FILE / 4);
        let rest: Box<dyn Read> =
            match reader.by_ref().take(SMALL_FILE as u64).read_to_end(&mut start) {
                Ok(SMALL_FILE) => Box::new(reader),
                Ok(_) => return self.emit_whole(source, Unread::Whole(start)),
                // The games before the damage are still read.
                Err(error) => Box::new(Failing(Some(error))),
            };
        for (index, chunk) in
            Chunks::new(start.as_slice().chain(rest), self.unpacker.options).enumerate()
        {
            match chunk {
                Ok(chunk) => {
                    self.emit(Entry::Games {
                        source: source.clone(),
                        starts_file: index == 0,
                        content: Unread::Chunk(chunk).into(),
                    });
                }
                Err(error) => self.report(source, index == 0, error),
            }
            if self.is_stopped {
                return;
            }
        }
        self.emit(Entry::End(source.clone()));
    }
}
