//! The user's settings: the flags that commands share, and the configuration.

pub mod aliases;
pub mod choice;
pub mod config;
pub mod filters;
pub mod options;
pub mod query;
pub mod range;
pub mod selector;
pub mod shard;
pub mod text_file;
