//! A list of values in a temporary file, so that only their places take memory.
//!
//! The file does not name fields or types. So a value must be read back as the type that was written,
//! and no field of it may be skipped.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

const FAILURE: &str = "cannot use a temporary file";
/// A small run holds all of its values in memory, and needs no file.
const MOST_HELD: usize = 2 << 20;
/// Once there is a file, it is written in pieces that fit the processor's cache.
const PIECE: usize = 128 << 10;

#[derive(Default)]
pub struct Spool {
    /// The earlier values. The system removes the file, however the program ends.
    file: Option<Mutex<File>>,
    file_len: u64,
    /// The values that follow those in the file.
    held: Vec<u8>,
    /// Where each value ends.
    ends: Vec<u64>,
}

/// A value made ready for the spool, on whichever thread has the time.
pub struct Packed(Vec<u8>);

impl Packed {
    pub fn of(value: &impl Serialize) -> Packed {
        let mut bytes = Vec::with_capacity(1 << 10);
        postcard::to_io(value, &mut bytes).expect("our values are plain data");
        Packed(bytes)
    }
}

impl Spool {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Adds a value in memory, as a worker does for the few games of its job.
    pub fn hold(&mut self, value: &impl Serialize) {
        postcard::to_io(value, &mut self.held).expect("our values are plain data");
        self.ends.push(self.file_len + self.held.len() as u64);
    }

    pub fn push(&mut self, Packed(bytes): &Packed) -> Result<()> {
        self.push_bytes(bytes)
    }

    pub fn append(&mut self, other: &Spool) -> Result<()> {
        (0..other.len()).try_for_each(|index| self.push_bytes(&other.bytes(index)?))
    }

    fn push_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let room = if self.file.is_some() { PIECE } else { MOST_HELD };
        if self.held.len() + bytes.len() > room {
            self.write_held().context(FAILURE)?;
        }
        self.held.extend(bytes);
        self.ends.push(self.file_len + self.held.len() as u64);
        Ok(())
    }

    fn write_held(&mut self) -> std::io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile()?.into()),
        };
        let file = file.get_mut().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::End(0))?;
        file.write_all(&self.held)?;
        self.file_len += self.held.len() as u64;
        self.held.clear();
        Ok(())
    }

    pub fn get<T: DeserializeOwned>(&self, index: usize) -> Result<T> {
        postcard::from_bytes(&self.bytes(index)?).context(FAILURE)
    }

    fn bytes(&self, index: usize) -> Result<Cow<'_, [u8]>> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let len = (self.ends[index] - start) as usize;
        match &self.file {
            Some(file) if start < self.file_len => {
                let mut bytes = vec![0; len];
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(start)).context(FAILURE)?;
                file.read_exact(&mut bytes).context(FAILURE)?;
                Ok(bytes.into())
            }
            _ => Ok(self.held[(start - self.file_len) as usize..][..len].into()),
        }
    }
}

#[test]
fn values_come_back_from_the_file_and_from_memory() {
    let value = |number: usize| number.to_string().repeat(MOST_HELD / 5);
    let mut spool = Spool::default();
    for number in 0..12 {
        spool.push(&Packed::of(&value(number))).unwrap();
        assert!(spool.get::<String>(number / 2).unwrap() == value(number / 2));
    }
    assert!(spool.file.is_some());
    assert!((0..12).all(|number| spool.get::<String>(number).unwrap() == value(number)));
}
