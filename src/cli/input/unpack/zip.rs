//! Walks the members of a zip. Small ones are left for the workers to inflate.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use rawzip::extra_fields::ExtraFieldId;
use rawzip::{
    CompressionMethod, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord,
    ZipLocator,
};

use super::names::MemberNames;
use super::{SMALL_FILE, Unpacking};
use crate::cli::input::entry::{Deflated, Unread};
use crate::cli::source::{Source, has_extension};

/// A zip's bytes. Its members mostly lie in the order that they are listed, so with a buffer they
/// cost no system call each.
struct Buffered<R> {
    /// The reader, and its offset.
    reader: RefCell<(BufReader<R>, u64)>,
}

impl<R: Read + Seek> ReaderAt for Buffered<R> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let (reader, place) = &mut *self.reader.borrow_mut();
        reader.seek_relative(offset.wrapping_sub(*place).cast_signed())?;
        *place = offset;
        let len = reader.read(buffer)?;
        *place += len as u64;
        Ok(len)
    }
}

/// Whether a file is the first or the last part of a split zip. The last starts in the middle of
/// some member, so its content does not show that.
pub fn is_part_of_split(source: &Source) -> bool {
    has_extension(&source.path, &["zip", "z01"])
        && source.is_plain_file()
        && ["zip", "z01"].iter().all(|other| source.path.with_extension(other).exists())
}

/// A member as the index lists it.
struct Member {
    name: Vec<u8>,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
    is_link: bool,
    is_encrypted: bool,
}

impl Member {
    fn of(entry: &ZipFileHeaderRecord) -> Member {
        // After a version and a checksum, this field has the name in UTF-8.
        let unicode =
            entry.extra_fields().find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
        let unicode = unicode.and_then(|(_, field)| field.get(5..)).filter(|name| !name.is_empty());
        Member {
            name: unicode.unwrap_or(entry.file_path().as_bytes()).to_vec(),
            place: entry.wayfinder(),

            method: entry.compression_method(),
            checksum: entry.crc32(),
            is_link: entry.mode().is_symlink(),
            is_encrypted: entry.flags().is_encrypted(),
        }
    }
}

impl Unpacking<'_> {
    pub(super) fn read_zip(
        &mut self,
        source: &Source,
        mut reader: impl Read + Seek,
        depth: u32,
    ) -> io::Result<()> {
        let len = reader.seek(SeekFrom::End(0))?;
        let reader =
            Buffered { reader: RefCell::new((BufReader::with_capacity(64 << 10, reader), len)) };
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipLocator::new().locate_in_reader(reader, &mut buffer, len);
        let archive = archive.map_err(|(_, error)| io::Error::other(error))?;
        let (mut members, mut names) =
            (Vec::new(), MemberNames::new(self.unpacker.options.encoding));
        let (mut entries, mut listed) = (archive.entries(&mut buffer), 0);
        while let Some(entry) = entries.next_entry().map_err(io::Error::other)? {
            listed += 1;
            if !entry.is_dir() {
                members.push(Member::of(&entry));
                names.learn(&members[members.len() - 1].name);
            }
        }
        for entry in members {
            if entry.is_link {
                self.skip(&source.member(names.read(&entry.name)), "it is a link");
            } else if let Some(member) = self.wanted(source, names.read(&entry.name))
                && let Err(error) = self.read_member(&archive, &entry, &member, depth)
            {
                self.report(&member, true, error);
            }

            if self.is_stopped {
                return Ok(());
            }
        }
        if listed < archive.entries_hint() {
            return Err(io::Error::other(format!(
                "its index lists {listed} of its {} members",
                archive.entries_hint()
            )));
        }
        Ok(())
    }

    fn read_member(
        &mut self,
        archive: &ZipArchive<impl ReaderAt>,
        entry: &Member,
        member: &Source,
        depth: u32,
    ) -> io::Result<()> {
        if entry.is_encrypted {
            return Err(io::Error::other("it is encrypted"));
        }
        let data = archive.get_entry(entry.place).map_err(io::Error::other)?;
        let (len, packed_len) =
            (entry.place.uncompressed_size_hint(), entry.place.compressed_size_hint());
        let is_plain_record =
            member.members.last().is_some_and(|name| has_extension(Path::new(name), &["sgf"]));
        // What has not shrunk may be packed again.
        let has_shrunk = packed_len < len;
        if entry.method == CompressionMethod::DEFLATE
            && is_plain_record
            && len < SMALL_FILE as u64
            && has_shrunk
            && self.hard_links.is_first_pass()
        {
            self.count_expansion(len)?;
            let mut bytes = vec![0; packed_len as usize];
            data.reader().read_exact(&mut bytes)?;
            self.emit_whole(
                member,
                Unread::Deflated(Deflated { bytes, len: len as usize, checksum: entry.checksum }),
            );
            return Ok(());
        }
        let packed = BufReader::with_capacity(64 << 10, data.reader());
        let plain: Box<dyn Read> = match entry.method {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(packed)),
            CompressionMethod::DEFLATE64 => {
                Box::new(deflate64::Deflate64Decoder::with_buffer(packed))
            }
            CompressionMethod::BZIP2 => Box::new(bzip2::bufread::BzDecoder::new(packed)),
            other => {
                return Err(io::Error::other(format!(
                    "its method of compression, {other}, is not read"
                )));
            }
        };
        self.open(member, &mut self.expanding(data.verifying_reader(plain)), depth);
        Ok(())
    }
}
