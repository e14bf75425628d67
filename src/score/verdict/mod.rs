//! From who owns what to a result: the sums, how sure they are, and what the record says.

pub(super) mod audit;
pub(super) mod border;
#[cfg(feature = "fit")]
pub(crate) mod fit;
mod komi;
pub(super) mod range;
pub(super) mod sheet;
pub(super) mod signs;
mod words;
