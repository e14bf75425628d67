//! `diff --lost`: all that one set of records says and another does not.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::Serialize;
use sgfkit::diagnostic::{Code, Severity};
use sgfkit::merge::{Gap, GapKind, Keys};
use sgfkit::{Game, ReadOptions};

use crate::cli::args::options::Shared;
use crate::cli::columns::Value;
use crate::cli::input::item::Item;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{
    self, Format, GameName, GapCounts, NameFields, counted, printable,
};
use crate::cli::run::batch::{Batch, Command, Outcome, Output};
use crate::cli::run::spool::{Packed, Spool};

/// So many of the games under one key are compared, and so many in all that may hold only a part.
const TRIED_FOR_A_KEY: usize = 50;
const TRIED_FOR_A_PART: usize = 2;

pub fn run(shared: &Shared, format: Format, printing: &Printing) -> Result<Outcome> {
    let [old, new] = &shared.paths[..] else {
        bail!("diff --lost takes two paths: the old records, and the new")
    };
    ensure!(shared.files_from.is_none(), "diff --lost takes two paths, and no --files-from");
    let mut batch = Batch::new(shared)?.for_each_path().remove(0);
    batch.inputs.avoid(new);
    printing.begin(format, true, &mut batch.console)?;
    batch.console.print(format.heading(&COLUMNS))?;

    let all_of_new = shared.for_all_of(new);
    let mut reading = Batch::new(&all_of_new)?;

    reading.may_find_nothing = true;
    let mut holders = Holders { texts: Spool::default(), keys: Vec::new() };
    let unread = reading
        .run(&Index::new(old, new), |games| {
            games.into_iter().try_for_each(|game| holders.add(game))
        })?
        .failures;
    holders.keys.sort_unstable();

    let mut lost = GapCounts::default();
    let command = Prove { holders, options: batch.options_for_own_text(), format };
    let totals = batch.run(&command, |more| {
        lost.merge(&more);
        Ok(())
    })?;
    let games = counted(command.holders.texts.len() as u64, "game");
    let mut closing = format!(
        "{totals}compared with {games} in {}; lost: {lost}\n",
        printable(&new.to_string_lossy())
    );
    for (code, what) in [
        (Code::StrayText, "text outside the games"),
        (Code::DamagedText, "bytes that cannot be decoded"),
    ] {
        if let Some(&places) = totals.faults.get(&(Severity::Warning, code)) {
            closing += &format!("not compared: {what}, in {}\n", counted(places, "place"));
        }
    }
    batch.console.close()?;
    batch.console.conclude(&closing);
    Ok(match (unread + totals.failures, lost.is_empty()) {
        (1.., _) => Outcome::Incomplete,
        (_, false) => Outcome::Faults,
        (_, true) => Outcome::Clean,
    })
}

/// The new games: each one's name and SGF, and the keys that lead to it.
struct Holders {
    texts: Spool,
    keys: Vec<(u64, u32)>,
}

impl Holders {
    fn add(&mut self, (text, keys): (Packed, Vec<u64>)) -> Result<()> {
        self.keys.extend(keys.into_iter().map(|key| (key, self.texts.len() as u32)));
        self.texts.push(&text)
    }

    fn under(&self, key: u64) -> impl Iterator<Item = usize> {
        let from = &self.keys[self.keys.partition_point(|&(known, _)| known < key)..];
        from.iter()
            .take_while(move |&&(known, _)| known == key)
            .take(TRIED_FOR_A_KEY)
            .map(|&(_, place)| place as usize)
    }
}

/// The two paths, with every link followed.
struct Index {
    old: Option<PathBuf>,
    new: PathBuf,
}

impl Index {
    fn new(old: &Path, new: &Path) -> Index {
        Index { old: old.canonicalize().ok(), new: new.canonicalize().unwrap_or_default() }
    }

    /// Old files that lie among the new ones, or that links lead to, prove nothing about themselves.
    fn is_old(&self, file: &Path) -> bool {
        let Some((old, file)) = self.old.as_ref().zip(file.canonicalize().ok()) else {
            return false;
        };
        file.starts_with(old) && !(self.new.starts_with(old) && file.starts_with(&self.new))
    }
}

impl Command for Index {
    type Product = Vec<(Packed, Vec<u64>)>;

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        if self.is_old(&item.source.path) {
            return;
        }
        let Some(sgf) = item.game.document().map(|document| document.to_sgf()) else {
            return output.tell_errors(item);
        };
        let mut keys = Keys::of(item.game).offered;
        keys.push(Keys::of_text(&sgf));
        output.product.push((Packed::of(&(GameName::of(item), sgf)), keys));
    }
}

struct Prove {
    holders: Holders,
    options: ReadOptions,
    format: Format,
}

/// Whether two records that part somewhere are still of one game.
fn is_one_game(old: &Game, new: &Game) -> bool {
    let (ours, theirs) = (old.info(), new.info());
    old.fingerprint()
        .zip(new.fingerprint())
        .is_some_and(|(old, new)| old.is_copy(&new) || old.is_near(&new))
        || (&ours.players, ours.date) == (&theirs.players, theirs.date)
            && old.difference(new).is_some_and(|difference| difference.has_same_start)
}

impl Prove {
    /// What the new game that holds most of `game` lacks, and the name of that one.
    fn gaps(&self, game: &Game) -> Result<(Vec<Gap>, Option<GameName>)> {
        let sgf = game.document().map(|document| document.to_sgf()).unwrap_or_default();
        if self.holders.under(Keys::of_text(&sgf)).next().is_some() {
            return Ok((Vec::new(), None));
        }
        let Keys { sought, hints, .. } = Keys::of(game);
        let under = |keys: Vec<u64>| keys.into_iter().flat_map(|key| self.holders.under(key));
        let (mut tried, mut least) = (HashSet::new(), None::<(Vec<Gap>, GameName)>);
        for place in under(sought)
            .chain(under(hints).take(TRIED_FOR_A_PART))
            .filter(|&place| tried.insert(place))
        {
            let (name, sgf): (GameName, String) = self.holders.texts.get(place)?;
            let new = &sgfkit::read(sgf.as_bytes(), &self.options)[0];
            let gaps = game.gaps_in(new);
            if gaps.is_empty() {
                return Ok((gaps, None));
            }
            let has_moves = gaps.iter().all(|gap| gap.kind > GapKind::Move);
            if least.as_ref().is_none_or(|(least, _)| gaps.len() < least.len())
                && (has_moves || is_one_game(game, new))
            {
                least = Some((gaps, name));
            }
        }
        Ok(least.map_or((vec![Gap::GAME], None), |(gaps, name)| (gaps, Some(name))))
    }
}

struct Row<'r> {
    name: &'r GameName,
    gap: &'r Gap,
    compared_with: Option<&'r GameName>,
}

#[derive(Serialize)]
struct JsonRow<'r> {
    #[serde(flatten)]
    name: NameFields<'r>,
    #[serde(flatten)]
    gap: &'r Gap,
    compared_with: Option<NameFields<'r>>,
}

const COLUMNS: [&str; 9] =
    ["path", "game", "kind", "move", "main_line", "property", "text", "count", "compared_with"];

fn cells(Row { name, gap, compared_with }: &Row) -> [Value; COLUMNS.len()] {
    let kind = serde_json::json!(gap.kind).as_str().map(Value::text).into();
    [
        Value::text(&name.path),
        name.game.into(),
        kind,
        gap.move_number.into(),
        gap.main_line.into(),
        gap.property.clone().into(),
        Value::text(&gap.text),
        gap.count.into(),
        compared_with.map(Value::text).into(),
    ]
}

impl Command for Prove {
    type Product = GapCounts;
    const FILES_PER_JOB: usize = 32;

    fn handle(&self, item: &Item, output: &mut Output<GapCounts>) {
        if !item.game.is_readable() {
            output.tell_errors(item);
            if item.findings.iter().all(|found| found.code != Code::NoGame) {
                output.refuse(item, "it cannot be read, so it cannot be compared");
            }
            return;
        }
        let (gaps, holder) = match self.gaps(item.game) {
            Ok(found) => found,
            Err(error) => return output.refuse(item, error),
        };
        let name = &GameName::of(item);
        for gap in &gaps {
            let row = Row { name, gap, compared_with: holder.as_ref() };
            output.stdout += &match self.format {
                Format::Text => format!("{}\n", printable(&describe(&row))),
                Format::Csv | Format::Tsv => self.format.row(&COLUMNS, &cells(&row)),
                _ => report::json_line(&JsonRow {
                    name: name.fields(),
                    gap,
                    compared_with: holder.as_ref().map(GameName::fields),
                }),
            };
        }
        output.product.add(&gaps);
    }
}

fn describe(Row { name, gap, compared_with }: &Row) -> String {
    const LONGEST_QUOTE: usize = 60;
    let Some(holder) = compared_with else { return format!("{name}: the whole game is lost") };
    let text = gap.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    let value = format!(
        "{}[{start}{}]",
        gap.property.as_deref().unwrap_or_default(),
        if start.len() < text.len() { "…" } else { "" }
    );
    let place =
        format!("move {}{}", gap.move_number, if gap.main_line { "" } else { " of a variation" });
    let moves = counted(gap.count as u64, "move");
    let what = match gap.kind {
        GapKind::Game | GapKind::Move => format!("{moves} of the main line, from {place}"),
        GapKind::Variation => format!("a variation of {moves}, from move {}", gap.move_number),
        GapKind::Comment => format!("a comment at {place}, {value}"),
        GapKind::Mark => format!("marks at {place}, {value}"),
        GapKind::Fact => format!("the fact {value}"),
        GapKind::Property if gap.count == 1 => format!("{value} at {place}"),
        GapKind::Property => format!("{value} at {place}, and {} more like it", gap.count - 1),
    };
    format!("{name}: {holder} lacks {what}")
}
