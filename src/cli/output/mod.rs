//! Where results go: the terminal, reports and files.

pub mod console;
pub mod draft;
pub mod framing;
pub mod html;
pub mod interrupt;
pub mod naming;
pub mod printing;
pub mod progress;
pub mod report;
pub mod saving;
