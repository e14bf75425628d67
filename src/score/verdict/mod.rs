//! From who owns what to a result: the sums, how sure they are, and what the record says.

pub(super) mod audit;
pub(super) mod confidence;
pub(super) mod sheet;
