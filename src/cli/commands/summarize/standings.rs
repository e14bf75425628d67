//! `summarize --standings`: gathers a league's games, and prints its table or its page.

use anyhow::Result;

use crate::cli::commands::league::{self, Entry, League};
use crate::cli::input::item::Item;
use crate::cli::output::report::Format;
use crate::cli::run::batch::{Batch, Command, Output, Totals};

struct Collect;

impl Command for Collect {
    type Product = League;

    fn handle(&self, item: &Item, output: &mut Output<League>) {
        output.tell_errors(item);
        let info = item.info();
        let result = info.result.map(|result| result.to_string()).unwrap_or_default();
        let entry = Entry::of(&info, &result);
        if entry.is_whole() {
            output.product.add(item, &info, entry);
        } else {
            output.remark(item, "it lacks a player or a result, so it is not in the standings");
        }
    }
}

/// Also gives a line on the copies that have been left out.
pub fn print(batch: &Batch, format: Format) -> Result<(Totals, String)> {
    let mut league = League::default();
    let totals = batch.run(&Collect, |more| league.merge(more))?;
    let (games, left_out) = league.games()?;
    batch.console.print(if format == Format::Html {
        league::page(&games)
    } else {
        league::standings(&games, format)?
    })?;
    Ok((totals, left_out.text("the standings")))
}
