//! The kinds of archive and of compression, as their first bytes show them.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// The number of first bytes that is enough to tell every kind of packing.
pub const HEAD_BYTES: usize = 512;
/// The most memory that a decoder may ask for: more than the strongest presets need.
pub const DECODER_KIB: u32 = 800 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Compressed(Compression),
    Tar,
    Zip,
    SevenZip,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Packing {
    pub fn of(head: &[u8]) -> Option<Packing> {
        Some(match head {
            [0x1F, 0x8B, 8, ..] => Packing::Compressed(Compression::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                Packing::Compressed(Compression::Bzip2)
            }
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => Packing::Compressed(Compression::Xz),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Packing::Compressed(Compression::Zstd)
            }
            // A zip that was to be split, and fitted in one part, starts with a marker.
            [b'P', b'K', 3, 4, ..]
            | [b'P', b'K', 5, 6, ..]
            | [b'P', b'K', 7, 8, b'P', b'K', ..]
            | [b'P', b'K', b'0', b'0', b'P', b'K', ..] => Packing::Zip,
            [b'7', b'z', 0xBC, 0xAF, 0x27, 0x1C, ..] => Packing::SevenZip,
            _ if matches!(head.get(257..264), Some(b"ustar\x000" | b"ustar  ")) => Packing::Tar,
            _ if is_old_tar(head) => Packing::Tar,
            _ => return None,
        })
    }
}

/// Whether `head` starts the oldest kind of tar, which has no signature and shows only by the
/// checksum of its header.
fn is_old_tar(head: &[u8]) -> bool {
    // A text has no NUL, and a name in a tar's header is padded with them.
    let Some(head) = head.get(..HEAD_BYTES).filter(|head| head[99] == 0) else { return false };
    let mut header = tar::Header::from_byte_slice(head).clone();
    let stored = header.cksum();
    header.set_cksum();
    stored.is_ok_and(|stored| header.cksum().is_ok_and(|true_sum| true_sum == stored))
}

impl Compression {
    /// A reader of the unpacked bytes. It reads on through streams that have been joined, as the
    /// usual tools do.
    pub fn decoder<'r>(self, packed: impl Read + 'r) -> Box<dyn Read + 'r> {
        let packed = BufReader::with_capacity(64 << 10, packed);
        match self {
            Compression::Gzip => {
                Box::new(Streams::new(packed, GzDecoder::new, GzDecoder::into_inner))
            }
            Compression::Bzip2 => {
                Box::new(Streams::new(packed, BzDecoder::new, BzDecoder::into_inner))
            }
            Compression::Xz => {
                Box::new(lzma_rust2::XzReader::new_mem_limit(packed, true, DECODER_KIB))
            }
            Compression::Zstd => {
                let mut frame = FrameDecoder::new();
                frame.set_max_window_size(u64::from(DECODER_KIB) << 10);
                Box::new(ZstdFrames { packed, frame, is_in_frame: false })
            }
        }
    }
}

/// Whether another stream follows. The tar of macOS pads what it writes to a pipe with zeros.
fn has_more(packed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffer = packed.fill_buf()?;
        match buffer.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!buffer.is_empty()),
            zeros => packed.consume(zeros),
        }
    }
}

/// One compressed stream after another.
struct Streams<R, Decoder> {
    decoder: Option<Decoder>,
    start: fn(R) -> Decoder,
    end: fn(Decoder) -> R,
}

impl<R, Decoder> Streams<R, Decoder> {
    fn new(packed: R, start: fn(R) -> Decoder, end: fn(Decoder) -> R) -> Self {
        Streams { decoder: Some(start(packed)), start, end }
    }
}

impl<R: BufRead, Decoder: Read> Read for Streams<R, Decoder> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let len = decoder.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            if let Some(mut packed) = self.decoder.take().map(self.end)
                && has_more(&mut packed)?
            {
                self.decoder = Some((self.start)(packed));
            }
        }
        Ok(0)
    }
}

/// Reads every frame of a zstd file. The crate's own reader stops after one frame.
struct ZstdFrames<R> {
    packed: R,
    frame: FrameDecoder,
    is_in_frame: bool,
}

impl<R: BufRead> ZstdFrames<R> {
    fn start_frame(&mut self) -> io::Result<()> {
        match self.frame.reset(&mut self.packed) {
            Ok(()) => self.is_in_frame = true,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                io::copy(&mut self.packed.by_ref().take(length.into()), &mut io::sink())?;
            }
            Err(FrameDecoderError::WindowSizeTooBig { requested, .. }) => {
                let cause = format!(
                    "unpacking it takes {} MiB of memory; pipe it from `zstd -dc --long=31`",
                    requested >> 20
                );
                return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
            }
            Err(error) => return Err(io::Error::other(error)),
        }
        Ok(())
    }

    fn end_frame(&mut self) -> io::Result<()> {
        self.is_in_frame = false;
        match self.frame.get_checksum_from_data() {
            Some(stored) if Some(stored) != self.frame.get_calculated_checksum() => {
                Err(io::Error::other("its checksum is wrong"))
            }
            _ => Ok(()),
        }
    }
}

impl<R: BufRead> Read for ZstdFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.is_in_frame {
                if !has_more(&mut self.packed)? {
                    return Ok(0);
                }
                self.start_frame()?;
            } else if self.frame.can_collect() > 0 {
                return self.frame.read(buffer);
            } else if self.frame.is_finished() {
                self.end_frame()?;
            } else {
                let next = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.packed, next).map_err(io::Error::other)?;
            }
        }
    }
}
