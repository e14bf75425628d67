//! The boards that the scorer works on.

pub(super) mod benson;
mod chains;
mod judged;
mod ownership;

pub(super) use chains::{Cell, ChainBoard, Trial};
pub(super) use judged::{JudgedBoard, Region};
pub(super) use ownership::Ownership;
