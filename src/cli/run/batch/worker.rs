//! One thread's share of a batch: reads files or a chunk, and hands each game to the command.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use sgfkit::diagnostic::Code;
use sgfkit::{Format, Game, Validation};

use super::{Batch, Command, Output};
use crate::cli::args::selector::Match;
use crate::cli::args::shard::Shard;
use crate::cli::input::item::Item;
use crate::cli::input::unpack::{Packing, decompress_small};
use crate::cli::input::{Entry, Source};
use crate::cli::output::report::{self, complaint};
use crate::cli::output::saving::{Content, Loss};

use super::quota::Quota;

pub const BUG: &str = "sgfkit has a bug that this file brings out; please report it";

/// A file this long is streamed through all the threads instead of being read whole by one.
const LARGE_FILE: usize = 128 << 10;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; LARGE_FILE]);
}

pub enum Part<Product> {
    Done(Output<Product>),
    /// Left for the caller to stream, at this place in the order, and to take this share of.
    Stream(Source, Shard),
}

pub struct Worker<'w, C> {
    pub command: &'w C,
    pub batch: &'w Batch<'w>,
    pub quota: Option<Quota>,
}

/// Some consecutive games of one file.
pub struct Games<'g> {
    pub games: &'g [Game<'g>],
    /// How many come before them.
    pub before: u64,
    /// None come after them.
    pub is_last: bool,
}

/// Where a game stands.
#[derive(Clone, Copy)]
struct Place<'p> {
    source: &'p Source,
    number: u64,
    is_alone: bool,
}

impl<C: Command> Worker<'_, C> {
    pub fn read_files(&self, entries: Vec<Entry>) -> Vec<Part<C::Product>> {
        let shard = self.batch.shared.shard.unwrap_or(Shard::WHOLE);
        let mut parts = Vec::new();
        let mut output = Output::default();
        for entry in entries {
            match entry {
                Entry::Source(source) if C::TAKES_WHOLE_FILES => {
                    if shard.owns(|| source.relative_stem(), 1) {
                        self.guarded(&source, &mut output, |output| {
                            self.command.handle_file(&source, output)
                        });
                    }
                    output.inputs_done += 1;
                }
                Entry::Source(source) => {
                    let share = self.share_of(&source, shard);
                    if share.is_some() && source.path.to_str().is_none() {
                        output.stderr += &complaint(format_args!(
                            "the name of {} is not UTF-8, so it is not shown exactly",
                            source.name()
                        ));
                    }
                    match share {
                        Some(share)
                            if share != Shard::WHOLE
                                || !self.read_if_small(&source, &mut output) =>
                        {
                            parts.extend([
                                Part::Done(std::mem::take(&mut output)),
                                Part::Stream(source, share),
                            ]);
                        }
                        _ => output.inputs_done += 1,
                    }
                }
                _ if !shard.is_first() => {}
                Entry::Skipped => output.totals.skipped += 1,
                Entry::Excluded => output.totals.excluded += 1,
                Entry::ExcludedFolder => output.totals.excluded_folders += 1,
                Entry::Output => {}
                Entry::Repeated => output.totals.repeated += 1,
                Entry::Failed { path, cause } => {
                    output.fail(format_args!("cannot read {}: {cause}", path.display()))
                }
            }
        }
        parts.push(Part::Done(output));
        parts
    }

    /// A small file belongs whole to one shard. Every shard reads a large one, and takes its share.
    fn share_of(&self, source: &Source, shard: Shard) -> Option<Shard> {
        let is_small =
            || source.path.metadata().is_ok_and(|metadata| metadata.len() < LARGE_FILE as u64);
        if shard != Shard::WHOLE && source.is_plain_file() && is_small() {
            shard.owns(|| source.relative_stem(), 1).then_some(Shard::WHOLE)
        } else {
            Some(shard)
        }
    }

    /// False if `source` has to be streamed instead.
    fn read_if_small(&self, source: &Source, output: &mut Output<C::Product>) -> bool {
        source.is_plain_file()
            && BUFFER.with_borrow_mut(|buffer| match fill(&source.path, buffer) {
                Ok(LARGE_FILE) => false,
                Ok(len) if Packing::of(&buffer[..len]).is_none() => {
                    self.read_if_few(source, &buffer[..len], output)
                }
                Ok(len) => {
                    let limits = &self.batch.shared.archive_limits;
                    let most = if limits.max_nesting == 0 {
                        0
                    } else {
                        limits.max_expanded_size.min(LARGE_FILE as u64)
                    };
                    let source = Source { is_packed: true, ..source.clone() };
                    decompress_small(&buffer[..len], most as usize)
                        .is_some_and(|plain| self.read_if_few(&source, &plain, output))
                }
                Err(error) => {
                    self.abandon(source, &error, output);
                    true
                }
            })
    }

    /// False if there are so many games that their output would make the job too large.
    fn read_if_few(&self, source: &Source, bytes: &[u8], output: &mut Output<C::Product>) -> bool {
        let mut are_few = true;
        self.guarded(source, output, |output| {
            let games = sgfkit::read(bytes, &self.batch.options);
            are_few = games.len() <= C::FILES_PER_JOB;
            if are_few {
                self.handle(
                    source,
                    Games { games: &games, before: 0, is_last: true },
                    Shard::WHOLE,
                    output,
                );
                self.batch.send(source, Content::End, output);
            }
        });
        are_few
    }

    pub fn handle(
        &self,
        source: &Source,
        Games { games, before, is_last }: Games,
        shard: Shard,
        output: &mut Output<C::Product>,
    ) {
        let is_alone = before == 0 && is_last && games.len() == 1;
        for (number, game) in (before + 1..).zip(games) {
            if !shard
                .owns(|| source.relative_stem(), if self.batch.shards_by_file { 1 } else { number })
            {
                continue;
            }
            let is_no_game =
                || game.validate().diagnostics.iter().any(|found| found.code == Code::NoGame);
            let may_be_no_game =
                || source.may_be_no_game() && (number == 1 || game.format() == Format::Json);
            if !game.is_readable() && may_be_no_game() && is_no_game() {
                output.totals.skipped += u64::from(number == 1);
                self.batch.send(source, Content::missing(Loss::Game), output);
                continue;
            }
            output.totals.files += u64::from(number == 1);
            let place = Place { source, number, is_alone };
            let is_taken = if game.is_shared() {
                self.offer_tree(place, game, output)
            } else {
                self.offer_game(place, game, output)
            };
            if !is_taken {
                self.command.pass_over(source, game, output);
            }
        }
    }

    /// False if the game is not wanted.
    fn offer_game(&self, place: Place, game: &Game, output: &mut Output<C::Product>) -> bool {
        let Some(matched) = self.select(place, game, output) else { return false };
        let validation = self.judge(place, game);
        self.hand_over(&self.item(place, game, &validation, matched), output)
    }

    /// False if none of the games that share `tree` is wanted.
    fn offer_tree(&self, place: Place, tree: &Game, output: &mut Output<C::Product>) -> bool {
        let games = || tree.shared_games(&self.batch.options);
        let selected: Vec<Option<Match>> =
            games().map(|game| self.select(place, &game, output)).collect();
        let selected_games =
            || games().zip(&selected).filter_map(|(game, matched)| Some((game, (*matched)?)));
        let Some(&first_match) = selected.iter().flatten().next() else { return false };
        let whole = self.judge(place, tree);
        let is_all = selected.iter().all(Option::is_some) && !self.batch.shared.filters.has_quota();
        if self.command.takes_tree(is_all) {
            let chosen: Vec<usize> =
                selected_games().filter_map(|(game, _)| game.variation()).collect();
            return self.hand_over(
                &Item { chosen: &chosen, ..self.item(place, tree, &whole, first_match) },
                output,
            );
        }
        let mut of_tree = &whole.diagnostics[..];
        for (game, matched) in selected_games() {
            let validation = self.judge(place, &game);
            let item = self.item(Place { is_alone: false, ..place }, &game, &validation, matched);
            let findings = if is_all { std::mem::take(&mut of_tree) } else { item.findings };
            self.hand_over(&Item { findings, ..item }, output);
        }
        true
    }

    /// `None` if a game is not among those that are named, or a filter turns it away.
    fn select(
        &self,
        Place { source, number, .. }: Place,
        game: &Game,
        output: &mut Output<C::Product>,
    ) -> Option<Match> {
        let variation = game.variation().unwrap_or(0);
        if let Some(picks) = &source.picks
            && !picks.takes_game(&source.member_path(), number, variation)
        {
            return None;
        }
        let mut verdict = self.batch.selector.try_game(number, game);
        if verdict.is_ok()
            && self.batch.shared.filters.valid
            && !self.command.judge(source, number, game).is_valid()
        {
            verdict = Err("--valid");
        }
        verdict.map_err(|flag| output.totals.turn_away(flag, 1)).ok()
    }

    fn judge(&self, Place { source, number, .. }: Place, game: &Game) -> Validation {
        let mut validation = self.command.judge(source, number, game);
        report::name_flags(&mut validation.diagnostics);
        validation
    }

    fn item<'i>(
        &'i self,
        Place { source, number, is_alone }: Place<'i>,
        game: &'i Game<'i>,
        validation: &'i Validation,
        matched: Match,
    ) -> Item<'i> {
        let (findings, aliases) = (&validation.diagnostics[..], &self.batch.selector.aliases);
        Item { source, number, is_alone, game, validation, findings, chosen: &[], matched, aliases }
    }

    /// False if `--limit` or `--sample` has no room for it.
    fn hand_over(&self, item: &Item, output: &mut Output<C::Product>) -> bool {
        let handle = |output: &mut Output<C::Product>| {
            output.totals.count(item);
            self.command.handle(item, output);
        };
        // What is no game takes no place in a quota, but is still reported.
        match self.quota.as_ref().filter(|_| item.game.is_readable()) {
            None => handle(output),
            Some(quota) => {
                let Some(lot) = quota.draw(item, output.candidates.len()) else {
                    output.totals.turn_away(quota.flag(), 1);
                    return false;
                };
                let mut own = Output::default();
                handle(&mut own);
                output.candidates.push((lot, own));
            }
        }
        true
    }

    /// A panic is our bug, but it should cost one file and not the batch.
    pub fn guarded(
        &self,
        source: &Source,
        output: &mut Output<C::Product>,
        work: impl FnOnce(&mut Output<C::Product>),
    ) {
        if catch_unwind(AssertUnwindSafe(|| work(output))).is_err() {
            self.abandon(source, &BUG, output);
        }
    }

    pub fn abandon(&self, source: &Source, cause: &dyn Display, output: &mut Output<C::Product>) {
        output.fail(format_args!("cannot read {}: {cause}", source.name()));
        self.batch.send(source, Content::missing(Loss::Rest), output);
        self.command.note_unread(source, &mut output.product);
    }
}

/// Reads until the file ends or `buffer` is full. Unlike `fs::read`, asks for no metadata.
fn fill(path: &Path, buffer: &mut [u8]) -> io::Result<usize> {
    let mut file = File::open(path)?;
    let mut len = 0;
    loop {
        match file.read(&mut buffer[len..]) {
            Ok(0) => return Ok(len),

            Ok(more) => len += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
