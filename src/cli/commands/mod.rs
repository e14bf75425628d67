//! One module for each command.

pub mod convert;
mod copies;
pub mod dedupe;
pub mod diff;
pub mod edit;
pub mod explain;
pub mod find;
mod league;
pub mod manual;
pub mod score;
pub mod show;
pub mod summarize;
pub mod validate;
