//! `summarize --standings`: gathers a league's games, and prints its standings or its page.

use anyhow::Result;

use crate::cli::commands::league::{self, Entries, Standings};
use crate::cli::output::report::Format;
use crate::cli::run::batch::{Batch, EachGame, Totals};

/// Prints the standings. Returns the totals, and a line on the copies that have been left out.
pub fn print(batch: &Batch, format: Format) -> Result<(Totals, String)> {
    let mut entries = Entries::default();
    let collect = EachGame::<Entries>(&|item, output| output.product.add(item, &item.info(), None));
    let totals = batch.run(&collect, |more| entries.merge(more))?;
    let league = entries.into_league()?;
    for (game, why) in league.uncredited() {
        batch.console.complain(format!("{game} is not in the standings, because {why}"));
    }
    league.doubtful_pairings().for_each(|doubt| batch.console.complain(doubt));
    batch.console.print(if format == Format::Html {
        league::page(&league)
    } else {
        Standings::of(&league).render(format)?
    })?;
    Ok((totals, league.left_out.text("the standings")))
}
