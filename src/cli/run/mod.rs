//! Runs a command over its games, on every core.

pub mod batch;
pub mod pool;
pub mod spool;
