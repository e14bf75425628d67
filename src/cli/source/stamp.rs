//! Knows a file by its identity, however it was reached, and notices when it changes.

use std::io;
use std::path::Path;
use std::time::SystemTime;

pub use file_id::FileId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub id: FileId,
    /// The file is no directory, pipe or device.
    pub is_plain: bool,
    len: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// The stamp of the file at `path`, following links.
    pub fn of(path: &Path) -> io::Result<Stamp> {
        let metadata = path.metadata()?;
        #[cfg(unix)]
        let id = {
            use std::os::unix::fs::MetadataExt;
            FileId::new_inode(metadata.dev(), metadata.ino())
        };
        #[cfg(not(unix))]
        let id = file_id::get_file_id(path)?;
        Ok(Stamp {
            id,
            is_plain: metadata.is_file(),
            len: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}
