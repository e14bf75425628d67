//! Runs a command over its games, on every core.

pub mod batch;
mod pool;
pub mod spool;
