//! Where results go: the terminal, reports and files.

pub mod console;
pub mod framing;
pub mod interrupt;
pub mod progress;
pub mod report;
pub mod saving;
