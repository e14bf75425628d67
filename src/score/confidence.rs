//! x
use super::*;
use super::{
    count::Survey, finish::Finished, goban::Goban, life::Life, playout::Ownership, scene::Scene,
};
use crate::go::*;
pub(super) struct Evidence;
pub(super) fn is_over(_: &Scene, _: &Ownership) -> bool {
    true
}
impl Evidence {
    pub fn gather(_: &Goban, _: &Life, _: &Finished, _: &Survey, _: &Rules, _: bool) -> Evidence {
        Evidence
    }
    pub fn is_convincing(&self) -> bool {
        true
    }
}
