//! One thing that the input turns out to hold: a file, some of its games, or something to count.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;

use sgfkit::diagnostic::Code;
use sgfkit::{Chunk, Game, ReadOptions};

use crate::cli::source::Source;

#[derive(Clone)]
pub enum Entry {
    /// A file that has not been opened yet.
    Source(Source),
    /// The next games of a file or a member that is being unpacked.
    Games {
        source: Source,
        starts_file: bool,
        content: Box<Unread>,
    },
    /// All the games of this source have been handed over.
    End(Source),
    /// The system has failed to read the rest of a source's games.
    Broken {
        source: Source,
        cause: String,
    },
    /// A file or a member that is not a record, by its name.
    Skipped,
    /// A record that a glob leaves out.
    Excluded,
    ExcludedFolder,
    /// The directory that the output goes to, which is not entered.
    Output,
    /// A file that has already been reached by another name.
    Repeated,
    /// One of the entries that are only counted, with a message that names it.
    Named(String, Box<Entry>),
    /// A path that cannot be listed.
    Failed {
        path: PathBuf,
        cause: String,
    },
}

impl Entry {
    pub fn continues_file(&self) -> bool {
        matches!(self, Entry::Games { starts_file: false, .. })
    }
}

/// Games that have not been parsed yet.
#[derive(Clone)]
pub enum Unread {
    Chunk(Chunk),
    Whole(Vec<u8>),
    Deflated(Deflated),
    /// The input is damaged, or past a limit.
    Refused(Code, String),
}

impl Unread {
    pub fn size(&self) -> usize {
        match self {
            Unread::Chunk(chunk) => chunk.size(),
            Unread::Whole(bytes) => bytes.len(),
            Unread::Deflated(member) => member.len,
            Unread::Refused(..) => 0,
        }
    }

    pub fn with_games(&self, options: &ReadOptions, handle: impl FnOnce(&[Game])) {
        match self {
            Unread::Chunk(chunk) => handle(&chunk.games(options)),
            Unread::Whole(bytes) => handle(&sgfkit::read(bytes, options)),
            Unread::Deflated(member) => match member.inflate() {
                Ok(bytes) => handle(&sgfkit::read(&bytes, options)),
                Err(error) => Unread::damaged(&error).with_games(options, handle),
            },
            Unread::Refused(code, message) => handle(&[Game::unreadable(*code, message)]),
        }
    }

    pub fn damaged(error: &io::Error) -> Unread {
        Unread::Refused(Code::BadFormat, format!("this cannot be unpacked: {error}"))
    }
}

/// A small member as its zip holds it. Inflating takes most of the time, so the workers do that.
#[derive(Clone)]
pub struct Deflated {
    pub bytes: Vec<u8>,
    pub len: usize,
    pub checksum: u32,
}

impl Deflated {
    fn inflate(&self) -> io::Result<Vec<u8>> {
        thread_local! {
            static INFLATER: RefCell<flate2::Decompress> = flate2::Decompress::new(false).into();
        }
        // The decoder is quicker with room to spare.
        let mut plain = Vec::with_capacity(self.len + 512);
        INFLATER.with_borrow_mut(|inflater| {
            inflater.reset(false);
            inflater.decompress_vec(&self.bytes, &mut plain, flate2::FlushDecompress::Finish)
        })?;
        let mut checksum = flate2::Crc::new();
        checksum.update(&plain);
        if (plain.len(), checksum.sum()) != (self.len, self.checksum) {
            return Err(io::Error::other("its checksum is wrong"));
        }
        Ok(plain)
    }
}
