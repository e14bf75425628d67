//! Figures about people count a game once. This chooses the copy that counts, and tells of the others.

use sgfkit::record::Info;
use sgfkit::search::Sketch;

use crate::cli::input::item::Item;
use crate::cli::output::report::counted;

pub fn sketch(item: &Item, info: &Info) -> Option<Sketch> {
    Sketch::of(item.game.record()?, info)
}

#[derive(Clone, Copy, Default)]
pub struct LeftOut {
    pub duplicates: u64,
    /// The games whose copies name different winners. Nothing shows which is right, so none counts.
    pub contested: u64,
}

impl LeftOut {
    /// The first of one game's `copies` that names a `winner`, or else the first of all.
    pub fn choose<'c, T, W: PartialEq>(
        &mut self,
        copies: &[&'c T],
        winner: impl Fn(&T) -> Option<W>,
    ) -> Option<&'c T> {
        self.duplicates += copies.len() as u64 - 1;
        let mut decided = copies.iter().filter(|copy| winner(copy).is_some());
        let chosen = *decided.next().unwrap_or(&copies[0]);
        let is_contested = decided.any(|copy| winner(copy) != winner(chosen));
        self.contested += u64::from(is_contested);
        (!is_contested).then_some(chosen)
    }

    /// What is added to the closing line, if anything has been left out of `figures`.
    pub fn text(self, figures: &str) -> String {
        let mut text = String::new();
        if self.duplicates > 0 {
            text += &format!("{} left out of {figures}\n", counted(self.duplicates, "duplicate"));
        }
        if self.contested > 0 {
            text += &format!(
                "{} left out of {figures} for copies that name different winners; `sgfkit dedupe` lists them\n",
                counted(self.contested, "game")
            );
        }
        text
    }
}
