//! Tries each game on the filters, checks it, and hands it to the command.

use sgfkit::{Game, Validation};

use super::command::AnyCommand;
use super::output::AnyOutput;
use super::quota::Quota;
use super::{Batch, Trees};
use crate::cli::args::selector::Match;
use crate::cli::args::shard::Shard;
use crate::cli::input::Entry;
use crate::cli::input::item::Item;
use crate::cli::output::report;
use crate::cli::output::saving::{Content, Loss};
use crate::cli::source::Source;

pub struct Worker<'w> {
    pub command: &'w dyn AnyCommand,
    pub batch: &'w Batch<'w>,
    pub quota: Option<Quota>,
}

/// The file that a game is in, and its place there.
#[derive(Clone, Copy)]
pub struct Address<'p> {
    pub source: &'p Source,
    pub number: u64,
    pub is_alone: bool,
}

impl Worker<'_> {
    pub fn offer(&self, address: Address, game: &Game, output: &mut dyn AnyOutput) {
        let Address { source, number, .. } = address;
        let selection = &self.batch.inputs.selection;
        if selection.is_other_file(source, number, game) {
            if number == 1 {
                let skipped =
                    selection.passing_over(Entry::Skipped, source.name(), "it is no game record");
                output.pass_over(&skipped, Shard::WHOLE);
            }
            return self.batch.send(source, Content::missing(Loss::Game), output);
        }
        output.totals.files += u64::from(number == 1);
        let is_taken = if game.is_shared() {
            self.offer_tree(address, game, output)
        } else {
            self.offer_game(address, game, output)
        };
        if !is_taken && self.batch.plan.keeps_other_games {
            output.save(source, Content::unchanged(game, &self.batch.options));
        }
    }

    /// Offers one game to the command. Returns false if the game is not wanted.
    fn offer_game(&self, address: Address, game: &Game, output: &mut dyn AnyOutput) -> bool {
        let Some(matched) = self.select(address, game, output) else { return false };
        let validation = self.judge(address, game);
        self.hand_over(&self.item(address, game, &validation, matched), output)
    }

    /// Offers the games that share `tree` to the command. Returns false if none of them is wanted.
    fn offer_tree(&self, address: Address, tree: &Game, output: &mut dyn AnyOutput) -> bool {
        let games = || tree.shared_games(&self.batch.options);
        let selected: Vec<Option<Match>> =
            games().map(|game| self.select(address, &game, output)).collect();
        let selected_games =
            || games().zip(&selected).filter_map(|(game, matched)| Some((game, (*matched)?)));
        let Some(&first_match) = selected.iter().flatten().next() else { return false };
        let whole = self.judge(address, tree);
        let is_all = selected.iter().all(Option::is_some) && !self.batch.shared.filters.has_quota();
        if self.batch.trees == Trees::Whole || self.batch.trees == Trees::WholeIfAllPass && is_all {
            let chosen: Vec<usize> =
                selected_games().filter_map(|(game, _)| game.variation()).collect();
            return self.hand_over(
                &Item { chosen: &chosen, ..self.item(address, tree, &whole, first_match) },
                output,
            );
        }
        let mut of_tree = &whole.diagnostics[..];
        for (game, matched) in selected_games() {
            let validation = self.judge(address, &game);
            let item =
                self.item(Address { is_alone: false, ..address }, &game, &validation, matched);
            let findings = if is_all { std::mem::take(&mut of_tree) } else { item.findings };
            self.hand_over(&Item { findings, ..item }, output);
        }
        true
    }

    /// Tries a game on the filters. `None` if it is not among those that are named, or a filter
    /// turns it away.
    fn select(
        &self,
        Address { source, number, .. }: Address,
        game: &Game,
        output: &mut dyn AnyOutput,
    ) -> Option<Match> {
        let variation = game.variation().unwrap_or(0);
        if let Some(picks) = &source.picks
            && !picks.takes_game(&source.member_path(), number, variation)
        {
            return None;
        }
        let mut verdict = self.batch.selector.try_game(source, number, game);
        if verdict.is_ok()
            && self.batch.shared.filters.valid
            && !self.command.judge(source, number, game).is_valid()
        {
            verdict = Err("--valid");
        }
        verdict.map_err(|flag| output.totals.turn_away(flag, 1)).ok()
    }

    fn judge(&self, Address { source, number, .. }: Address, game: &Game) -> Validation {
        let mut validation = self.command.judge(source, number, game);
        report::name_flags(&mut validation.diagnostics);
        validation
    }

    fn item<'i>(
        &'i self,
        Address { source, number, is_alone }: Address<'i>,
        game: &'i Game<'i>,
        validation: &'i Validation,
        matched: Match,
    ) -> Item<'i> {
        let (findings, aliases) = (&validation.diagnostics[..], &self.batch.selector.aliases);
        Item { source, number, is_alone, game, validation, findings, chosen: &[], matched, aliases }
    }

    /// Hands a game to the command. Returns false if `--limit` or `--sample` has no room for it.
    fn hand_over(&self, item: &Item, output: &mut dyn AnyOutput) -> bool {
        let handle = |output: &mut dyn AnyOutput| {
            output.totals.count(item);
            self.command.handle(item, output);
        };
        // Input that is no game takes no place in a quota, but is still reported.
        match self.quota.as_ref().filter(|_| item.game.is_readable()) {
            None => handle(output),
            Some(quota) => {
                let Some(lot) = quota.draw(item, output.candidates.len()) else {
                    output.totals.turn_away(quota.flag(), 1);
                    return false;
                };
                let mut own = self.command.new_output();
                handle(&mut *own);
                output.candidates.push((lot, own));
            }
        }
        true
    }
}
