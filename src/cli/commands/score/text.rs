//! A count for people: in a line, with each side's sum, or with the board as well.

use anstyle::{AnsiColor, Style};
use sgfkit::go::{Color, Point, Points, Rectangle, Scoring};
use sgfkit::record::{GameResult, Komi, Victory};
use sgfkit::score::{Count, DeadSource, Purpose, SideScore, Status, Verdict};

use super::row::method_name;
use super::verdict::Finding;
use crate::cli::input::item::Item;
use crate::cli::output::framing::with_komi;
use crate::cli::output::report::{
    self, Align, Diagram, Palette, Table, counted, glyph_of, printable,
};

pub(super) fn headline(item: &Item, finding: &Finding, palette: Palette) -> String {
    let is_left_out =
        !matches!(finding.score.status, Status::Counted | Status::Unfinished | Status::Invalid);
    let hint = match &finding.score.count {
        Some(count @ Count { record_dead: Some(dead), .. }) => {
            format!("; to count it as recorded, give {}", dead_option(count, dead))
        }
        None if is_left_out => "; --all counts it anyway".to_owned(),
        _ => String::new(),
    };
    format!("{}: {}{hint}\n", printable(&report::item_name(item)), outcome(finding, palette))
}

/// The option that names all of the `dead` stones, by one stone of each chain.
fn dead_option(count: &Count, dead: &[Point]) -> String {
    if dead.is_empty() {
        return "--dead none".to_owned();
    }
    let chains = count.one_of_each_chain(dead).into_iter();
    let names: Vec<String> = chains.map(|stone| count.board.size().name_of(stone)).collect();
    format!("--dead-stones {}", names.join(","))
}

/// Words such as `; Ada wins`, if the winner is known and has a name.
fn wins(finding: &Finding, winner: Option<Color>) -> String {
    let name = winner.and_then(|side| finding.info.players[side].name.as_deref());
    name.map(|name| format!("; {} wins", printable(name))).unwrap_or_default()
}

fn outcome(finding: &Finding, palette: Palette) -> String {
    let recorded = finding.info.result.map(|result| result.to_string()).unwrap_or_default();
    let (count, mut text) = match (&finding.score.count, finding.score.status) {
        (Some(count), Status::Counted) => {
            (count, with_komi(count, palette.paint(Style::new().bold(), count.describe())))
        }
        (Some(count), _) => (count, format!("unfinished; {}", with_komi(count, count.describe()))),
        (None, Status::Invalid) if finding.trouble.is_some() => return "not counted".to_owned(),
        (None, Status::Invalid) => {
            return "not counted, because the record has an error".to_owned();
        }
        (None, Status::Unfinished) if recorded.is_empty() => return "no moves to count".to_owned(),
        (None, Status::Unfinished) => {
            return format!("no moves to count; the record says {recorded}");
        }
        (None, _) => {
            let winner = finding.info.result.and_then(GameResult::winner);
            return format!("{recorded} as recorded{}", wins(finding, winner));
        }
    };
    if finding.is_disputed() {
        text += &format!(
            ", {}",
            palette
                .paint(AnsiColor::Red.on_default(), format_args!("but the record says {recorded}"))
        );
    } else if finding.agrees() == Some(true) {
        text += ", as recorded";
    } else if !recorded.is_empty() {
        text += &format!("; the record says {recorded}");
    }
    if finding.verdict() == Some(Verdict::Unconfirmed) {
        text += ", which cannot be confirmed";
    }
    text.extend(finding.cause().map(|cause| format!("; {cause}")));
    let winner = finding.final_count().and_then(Count::winner);
    let has_names = Color::BOTH.iter().any(|&side| finding.info.players[side].name.is_some());
    let leader = count.result().winner();
    match finding.info.result {
        Some(GameResult::Win(side, Victory::Resignation)) if winner == Some(side.opponent()) => {
            text += ", but the side that resigned is ahead";
        }
        Some(result) if finding.changes_winner() && has_names => {
            let [ours, theirs] = [leader, result.winner()]
                .map(|side| side.map_or("nobody".into(), |side| finding.name(side)));
            text += &printable(&match finding.final_count() {
                Some(_) => format!("; {ours} wins on the board, and {theirs} by the record"),
                None => format!("; {ours} leads on the board, and {theirs} wins by the record"),
            });
        }
        Some(result) if result != GameResult::Unknown && result.winner() != winner => {}
        _ => text += &wins(finding, winner),
    }
    if !count.marks_differ.is_empty() {
        text += &format!(
            "; the marks and the position differ on {}",
            counted(count.marks_differ.len() as u64, "stone")
        );
    }
    if let Some(opinion) = &finding.opinion {
        text += &if opinion.settled {
            "; with the engine's help".to_owned()
        } else {
            format!("; the engine says {}", opinion.result)
        };
    }
    text
}

fn sums_and_notes(count: &Count, finding: &Finding) -> String {
    let mut table = Table::new([Align::Left, Align::Right, Align::Right]);
    table.row(["", "Black", "White"]);
    sums(count).into_iter().for_each(|row| table.row(row));
    let mut notes = notes(count, finding);
    if !count.doubtful.is_empty() && count.record_dead.is_none() {
        let is_dead = |stone: &Point| count.dead.contains(stone) != count.doubtful.contains(stone);
        let dead: Vec<Point> = count.board.size().points().filter(is_dead).collect();
        notes.push(format!(
            "To judge the stones in doubt the other way, give {}",
            dead_option(count, &dead)
        ));
    }
    table.render("  ") + &notes.iter().map(|note| format!("  {note}\n")).collect::<String>()
}

pub(super) fn with_sums(item: &Item, finding: &Finding, palette: Palette) -> String {
    let body = finding.score.count.as_ref().map(|count| sums_and_notes(count, finding) + "\n");
    headline(item, finding, palette) + &body.unwrap_or_default()
}

pub(super) fn explained(item: &Item, finding: &Finding, palette: Palette) -> String {
    let body = finding.score.count.as_ref().map(|count| {
        format!(
            "{}\n{}{}\n",
            board(count, palette),
            sums_and_notes(count, finding),
            added_moves(count)
        )
    });
    headline(item, finding, palette) + &body.unwrap_or_default()
}

/// Each line of the sums: its name, Black's part and White's.
pub(super) fn sums(count: &Count) -> Vec<[String; 3]> {
    fn whole(count: u32) -> Points {
        Points::whole(count as i32)
    }
    type Term = (&'static str, fn(&SideScore) -> Points);
    const TERMS: [Term; 11] = [
        ("Territory", |side| whole(side.territory)),
        ("Stones", |side| whole(side.stones)),
        ("Captures", |side| whole(side.captures)),
        ("Dead stones", |side| whole(side.dead_stones)),
        ("Pass stones", |side| whole(side.pass_stones)),
        ("Cleanup stones", |side| whole(side.cleanup_stones)),
        ("Group tax", |side| -whole(side.group_tax)),
        ("Button", |side| side.button),
        ("Handicap", |side| side.handicap_points),
        ("Komi", |side| side.komi),
        ("Total", |side| side.total),
    ];
    let is_by_territory = count.rules.scoring == Scoring::Territory;
    let mut rows = Vec::new();
    for (name, term) in TERMS {
        let [black, white] = Color::BOTH.map(|color| term(&count.sides[color]));
        let is_always_shown =
            matches!(name, "Territory" | "Total") || (name == "Captures" && is_by_territory);
        if is_always_shown || (black, white) != (Points::ZERO, Points::ZERO) {
            let cell = |points| {
                if points == Points::ZERO && !is_always_shown {
                    String::new()
                } else {
                    format!("{points}")
                }
            };
            rows.push([name.to_owned(), cell(black), cell(white)]);
        }
    }
    rows
}

pub(super) fn notes(count: &Count, finding: &Finding) -> Vec<String> {
    let method = method_name(count.rules.scoring);
    let mut notes = vec![match count.rules.name {
        Some(name) => format!("Counted by {method}, under {name} rules."),
        None => format!("Counted by {method}; the record names no rules, so they are assumed."),
    }];
    notes.extend(match finding.info.komi {
        Komi::Stated(_) => None,
        Komi::Doubtful { written, .. } => Some(format!(
            "The record's komi of {written} is doubtful: its server writes it for games with a komi."
        )),
        Komi::Unknown => Some("The record gives no komi.".to_owned()),
    });
    let dead = counted(count.dead.len() as u64, "dead stone");
    notes.push(match count.dead_source {
        DeadSource::Marks => format!("The territory and {dead} are as the record marks them."),
        DeadSource::Rules => {
            format!("{dead} removed; these rules lift only those in pass-alive territory.")
        }
        DeadSource::User => format!("{dead} removed, as named."),
        DeadSource::Auto if count.dead.is_empty() => "No stones were found dead.".to_owned(),
        DeadSource::Auto => format!("{dead} found."),
        _ => "No dead stones were removed.".to_owned(),
    });
    if !count.added.is_empty() {
        notes.push(format!(
            "{} added to finish the game.",
            counted(count.added.len() as u64, "move")
        ));
    }
    if !count.marks_differ.is_empty() {
        let stones = count.name_stones(&count.marks_differ);
        notes.push(format!("The position contradicts the marks on {stones}."));
    }
    if let Some(estimate) = count.marked_estimate {
        notes.push(format!(
            "The record marks points that nobody encloses, so its marks are taken for an editor's \
             estimate. They would give {}.",
            count.result_of(estimate)
        ));
    }
    let doubtful = count.name_stones(&count.doubtful);
    if !doubtful.is_empty() {
        notes.push(format!("The life of {doubtful} is in doubt."));
    }
    if !count.open_borders.is_empty() {
        let gaps = count.name_points(&count.open_borders);
        notes.push(format!(
            "The border at {gaps} is open, so the area behind it counts for nobody."
        ));
    }
    notes
}

/// The stones that the record or its marks judge otherwise, or else those that the range hangs on.
pub(super) fn stones_in_question(count: &Count) -> Vec<Point> {
    let otherwise = [count.judged_otherwise(), count.marks_differ.clone()].concat();
    if otherwise.is_empty() { count.doubtful.clone() } else { otherwise }
}

fn board(count: &Count, palette: Palette) -> String {
    let in_question = stones_in_question(count);
    let glyph = |point: Point| {
        let (stone, owner) = (count.board.get(point), count.owner(point));
        let is_added = count.added.iter().any(|added| added.point == point);
        let (symbol, style) = match (stone, owner) {
            _ if count.open_borders.contains(&point) => {
                ("?".to_owned(), AnsiColor::Yellow.on_default())
            }
            (Some(color), _) if in_question.contains(&point) => (
                if color == Color::Black { "#" } else { "@" }.to_owned(),
                AnsiColor::Yellow.on_default(),
            ),
            (None, Some(Color::Black)) => ("b".to_owned(), Style::new().dimmed()),
            (None, Some(Color::White)) => ("w".to_owned(), Style::new().dimmed()),
            _ if stone != owner => (glyph_of(stone).to_lowercase(), AnsiColor::Red.on_default()),
            _ if is_added => (glyph_of(stone).to_owned(), AnsiColor::Cyan.on_default()),
            _ => (glyph_of(stone).to_owned(), Style::new()),
        };
        palette.paint(style, symbol)
    };
    let size = count.board.size();
    let rows: String = Diagram::new(size, Rectangle::whole(size), None)
        .lines(glyph)
        .iter()
        .map(|row| format!("  {row}\n"))
        .collect();
    let mut legend = "  X O living stones, x o dead stones, b w territory, . neutral".to_owned();
    if !in_question.is_empty() {
        legend += ", # @ black and white stones in question";
    }
    if !count.open_borders.is_empty() {
        legend += ", ? open border";
    }
    rows + &legend + "\n"
}

fn added_moves(count: &Count) -> String {
    let line = |(purpose, title): (Purpose, &str)| {
        let moves = count.added.iter().filter(|added| added.purpose == purpose);
        let names: Vec<String> = moves
            .map(|added| {
                format!("{} {}", added.color.letter(), count.board.size().name_of(added.point))
            })
            .collect();
        (!names.is_empty()).then(|| format!("    {title}: {}\n", names.join(", ")))
    };
    [(Purpose::Ko, "ko"), (Purpose::Protection, "protective"), (Purpose::Dame, "dame")]
        .into_iter()
        .filter_map(line)
        .collect()
}
