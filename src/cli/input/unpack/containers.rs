//! Walks the members of tar and 7z archives.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use super::names::MemberNames;
use super::packing::DECODER_KIB;
use super::{Metered, Unpacking};
use crate::cli::input::Entry;
use crate::cli::source::picks::Picked;
use crate::cli::source::{Holds, Source};

/// The most bytes in a member's header. The tar crate holds a member's name and attributes in
/// memory, however long they are.
const TAR_HEADER_BYTES: usize = 1 << 20;

impl Unpacking<'_> {
    /// The source for a member of an archive. `None`, after counting the member as skipped, if it
    /// is not to be read.
    pub(super) fn wanted(&mut self, archive: &Source, name: String) -> Option<Source> {
        let holds = Holds::by_name(Path::new(&name));
        if !self.hard_links.is_first_pass() {
            return Some(archive.member(name.clone()))
                .filter(|member| self.hard_links.needs(member, &name));
        }
        let member = archive.member(name);
        match member.picks.as_ref().map(|picks| picks.of_member(&member.member_path())) {
            Some(Picked::No) => return None,
            Some(Picked::ByName) => return Some(member),
            Some(Picked::WithArchive) | None => {}
        }
        let selection = self.unpacker.selection;
        if selection.opens(holds)
            && (selection.takes_all()
                || selection.takes(member.root(), &member.unpacked_path(), holds))
        {
            return Some(member);
        }
        self.skip(&member, "it is excluded");
        None
    }

    pub(super) fn skip(&mut self, member: &Source, why: &str) {
        self.emit(self.unpacker.selection.passing_over(Entry::Skipped, member.name(), why));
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
        let mut names = MemberNames::new(self.unpacker.options.encoding);
        for entry in archive.entries()? {
            let mut entry = entry?;
            allowance.set(usize::MAX);
            let name = entry.path_bytes().into_owned();
            names.learn(&name);
            match entry.header().entry_type() {
                tar::EntryType::Directory | tar::EntryType::XGlobalHeader => {}
                tar::EntryType::Regular | tar::EntryType::Continuous => {
                    if let Some(member) = self.wanted(source, names.read(&name))
                        && !self.read_links(&member, &mut entry, depth)?
                    {
                        self.open(&member, &mut entry, depth);
                    }
                }
                tar::EntryType::Link => {
                    if let Some(link) = self.wanted(source, names.read(&name)) {
                        let target = names.read(&entry.link_name_bytes().unwrap_or_default());
                        self.note_link(link, &source.member(target));
                    }
                }
                _ => self.skip(&source.member(names.read(&name)), "it is no plain file"),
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

    pub(super) fn read_7z(
        &mut self,
        source: &Source,
        reader: impl Read + Seek,
        depth: u32,
    ) -> io::Result<()> {
        use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
        let reader = BufReader::new(reader);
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
