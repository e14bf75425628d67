//! A list of values in a temporary file, so that only their places take memory.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

const FAILURE: &str = "cannot use a temporary file";

pub struct Spool {
    /// The system removes it, however the program ends.
    file: Mutex<BufWriter<File>>,
    /// Where each value starts, and where the last ends.
    offsets: Vec<u64>,
}

/// A value made ready for the spool, on whichever thread has the time.
pub struct Packed(Vec<u8>);

impl Packed {
    pub fn of(value: &impl Serialize) -> Packed {
        let mut bytes = Vec::with_capacity(1 << 10);
        rmp_serde::encode::write(&mut bytes, value).expect("our values are plain data");
        Packed(bytes)
    }
}

impl Spool {
    pub fn new() -> Result<Spool> {
        Ok(Spool {
            file: BufWriter::with_capacity(256 << 10, tempfile::tempfile().context(FAILURE)?)
                .into(),
            offsets: vec![0],
        })
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Every value must be added before any is read.
    pub fn push(&mut self, Packed(bytes): &Packed) -> Result<()> {
        self.offsets.push(self.offsets[self.len()] + bytes.len() as u64);
        self.file
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .write_all(bytes)
            .context(FAILURE)
    }

    pub fn get<T: DeserializeOwned>(&self, index: usize) -> Result<T> {
        let mut bytes = vec![0; (self.offsets[index + 1] - self.offsets[index]) as usize];
        let start = SeekFrom::Start(self.offsets[index]);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(start).and_then(|_| file.get_mut().read_exact(&mut bytes)).context(FAILURE)?;
        drop(file);
        rmp_serde::from_slice(&bytes).context(FAILURE)
    }
}
