//! Runs a command over its inputs, on all the threads.

pub mod batch;
pub mod pipeline;
pub mod spool;
