//! Walks the members of tar, zip and 7z archives.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use super::names::Names;
use super::packing::DECODER_KIB;
use super::{Found, Metered, Packing, Unpacking};
use crate::cli::input::{Holds, Source};

/// The tar crate holds a member's name and attributes in memory, however long they are.
const TAR_HEADER_BYTES: usize = 1 << 20;

impl Unpacking<'_> {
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

    pub(super) fn read_tar(
        &mut self,
        source: &Source,
        reader: impl Read,
        depth: u32,
    ) -> io::Result<()> {
        let allowance = Cell::new(TAR_HEADER_BYTES);
        let count = |bytes| {
            let left = allowance.get().checked_sub(bytes);
            left.map(|left| allowance.set(left))
                .ok_or_else(|| io::Error::other("a member's header is over 1 MiB long"))
        };
        let mut archive = tar::Archive::new(Metered { inner: BufReader::new(reader), count });
        let mut names = Names::new(self.unpacker.options.encoding);
        for entry in archive.entries()? {
            let mut entry = entry?;
            allowance.set(usize::MAX);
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
            io::copy(&mut entry, &mut io::sink())?;
            allowance.set(TAR_HEADER_BYTES);
        }
        // The checksum of a compressed archive comes after its end.
        io::copy(&mut archive.into_inner().inner, &mut io::sink()).map(drop)
    }

    /// Zip and 7z keep their index at the end, so they need to seek.
    pub(super) fn read_indexed(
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
