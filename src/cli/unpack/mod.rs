//! Turns one input into chunks of games, through any archives and compression on the way.
//!
//! Nothing is written to disk. A damaged member costs that member, and the rest are still read.

mod names;
mod packing;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use sgfkit::{Chunk, Chunks, Code, Game, ReadOptions};

use super::inputs::{Holds, Kind, Selection, Source};
use super::options::ArchiveLimits;
use names::Names;
pub use packing::Packing;
use packing::{DECODER_KIB, HEAD_BYTES};

/// What an input turns out to hold, a little at a time.
pub enum Found {
    Games {
        source: Source,
        starts_file: bool,
        content: Content,
    },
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
        let mut run = Run { unpacker: self, emit, expanded: &expanded, is_stopped: false };
        let opened: io::Result<Box<dyn Read>> = match source.kind {
            Kind::Stdin => Ok(Box::new(io::stdin())),
            _ => File::open(&source.path).map(|file| Box::new(file) as _),
        };
        match opened {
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

struct Run<'r> {
    unpacker: &'r Unpacker<'r>,
    emit: &'r mut dyn FnMut(Found) -> bool,
    /// The bytes that decompression has made so far, at every level.
    expanded: &'r Cell<u64>,
    is_stopped: bool,
}

impl<'r> Run<'r> {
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
                break;
            }
        }
    }

    /// `None`, after counting it as skipped, for a member that is not to be read.
    fn wanted(&mut self, archive: &Source, name: String) -> Option<Source> {
        let holds = Holds::by_name(Path::new(&name));
        let member = archive.member(name);
        let is_wanted =
            holds != Holds::Other && self.unpacker.selection.takes(&member.unpacked_path(), holds);
        if !is_wanted {
            self.emit(Found::Skipped);
        }
        is_wanted.then_some(member)
    }

    fn read_tar(&mut self, source: &Source, reader: impl Read, depth: u32) -> io::Result<()> {
        let mut archive = tar::Archive::new(BufReader::new(reader));
        let mut names = Names::new(self.unpacker.options.encoding);
        for entry in archive.entries()? {
            let mut entry = entry?;
            let name = entry.path_bytes().into_owned();
            names.learn(&name);
            match entry.header().entry_type() {
                tar::EntryType::Directory | tar::EntryType::XGlobalHeader => {}
                tar::EntryType::Regular => {
                    if let Some(member) = self.wanted(source, names.read(&name)) {
                        self.open(&member, &mut entry, depth);
                    }
                }
                _ => self.emit(Found::Skipped),
            }
            if self.is_stopped {
                return Ok(());
            }
        }
        // The checksum of a compressed archive comes after its end.
        io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop)
    }

    /// Zip and 7z keep their index at the end, so they need to seek.
    fn read_indexed(
        &mut self,
        packing: Packing,
        source: &Source,
        reader: impl Read + Seek,
        depth: u32,
    ) -> io::Result<()> {
        if packing == Packing::Zip {
            self.read_zip(source, reader, depth)
        } else {
            self.read_7z(source, reader, depth)
        }
    }

    fn read_zip(
        &mut self,
        source: &Source,
        reader: impl Read + Seek,
        depth: u32,
    ) -> io::Result<()> {
        let mut archive = zip::ZipArchive::new(reader).map_err(io::Error::other)?;
        let mut names = Names::new(self.unpacker.options.encoding);
        archive.file_names_raw().for_each(|name| names.learn(name));
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(io::Error::other)?;
            if entry.is_dir() {
                continue;
            }
            if entry.is_symlink() {
                self.emit(Found::Skipped);
            } else if let Some(member) = self.wanted(source, names.read(entry.name_raw())) {
                match archive.by_index(index) {
                    Ok(content) => self.open(&member, &mut self.expanding(content), depth),
                    Err(error) => self.report(&member, true, io::Error::other(error)),
                }
            }
            if self.is_stopped {
                break;
            }
        }
        Ok(())
    }

    fn read_7z(&mut self, source: &Source, reader: impl Read + Seek, depth: u32) -> io::Result<()> {
        use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
        let mut archive =
            ArchiveReader::new_with_memory_limit(reader, Password::empty(), DECODER_KIB as usize)
                .map_err(io::Error::other)?;
        archive.set_thread_count(1);
        let read_member = |entry: &sevenz_rust2::ArchiveEntry, content: &mut dyn Read| {
            let mut content = self.expanding(content);
            if let Some(member) = (!entry.is_directory())
                .then(|| self.wanted(source, entry.name().to_owned()))
                .flatten()
            {
                self.open(&member, &mut content, depth);
            }
            if self.is_stopped {
                return Ok(EntryDecision::Stop);
            }
            // The next member may lie behind this one in the same stream.
            io::copy(&mut content, &mut io::sink())?;
            Ok(EntryDecision::Continue)
        };
        archive.for_each_entries_with_decision(read_member).map_err(io::Error::other)
    }
}
