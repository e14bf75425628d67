//! Tygem's GIB: a header of `\[KEY=value\]`, the game's lines, and then any commentary.

use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{alphanumeric1, space0, u8 as byte, u32 as integer};
use nom::combinator::map_opt;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use super::transcript::{Line, Transcript, square};
use crate::diagnostic::Code;
use crate::go::{Color, Move, Point, Points, ThirdStone};
use crate::record::{GameResult, Rank, Victory};

/// The `\[KEY=value\]` of the header, or of one block of commentary.
struct Fields<'t>(Vec<(&'t str, &'t str)>);

fn field(input: &str) -> IResult<&str, (&str, &str), ()> {
    let pair = separated_pair(alphanumeric1, tag("="), take_until(r"\]"));
    delimited(tag(r"\["), pair, tag(r"\]")).parse(input)
}

impl<'t> Fields<'t> {
    fn of(text: &'t str) -> Fields<'t> {
        let with_end = text.split_inclusive(r"\]");
        Fields(
            with_end.filter_map(|part| Some(field(&part[part.find(r"\[")?..]).ok()?.1)).collect(),
        )
    }

    /// Blank if it is absent.
    fn get(&self, key: &str) -> &'t str {
        self.0.iter().find(|(known, _)| *known == key).map_or("", |(_, value)| value.trim())
    }

    /// One `part:value` of a compound field. Newer files have only those.
    fn part(&self, key: &str, part: &str) -> &'t str {
        let mut parts = self.get(key).split(',').filter_map(|item| item.split_once(':'));
        parts.find(|(known, _)| known.trim() == part).map_or("", |(_, value)| value.trim())
    }

    fn either(&self, key: &str, (compound, part): (&str, &str)) -> &'t str {
        Some(self.get(key)).filter(|value| !value.is_empty()).unwrap_or(self.part(compound, part))
    }

    /// An amount in tenths of a point.
    fn tenths(&self, key: &str, part: &str) -> Option<Points> {
        Points::from_f64(self.either(key, (MAIN, part)).parse::<f64>().ok()? / 10.0)
    }
}

const MAIN: &str = "GAMEINFOMAIN";
const SUB: &str = "GAMEINFOSUB";

pub(super) fn read(text: &str) -> Result<Transcript, String> {
    let (header, _) = text.split_once(r"\GS").ok_or(r"no \GS starts its moves")?;
    let (game, commentary) =
        text.split_once(r"\GE").map_or((text, None), |(game, rest)| (game, Some(rest)));
    let fields = Fields::of(header);
    let mut transcript = Transcript::new(square(fields.part(MAIN, "LINE"))?);
    copy_header(&fields, &mut transcript);
    let header_lines = header.matches('\n').count();
    copy_moves(game.lines().enumerate().skip(header_lines), &mut transcript);
    match commentary {
        Some(blocks) => {
            blocks
                .split(r"\RS")
                .for_each(|block| copy_commentary(&Fields::of(block), &mut transcript));
        }
        None => {
            let message = r"the game is cut off: no \GE closes it".to_owned();
            transcript.fault(Code::CutOff, game.lines().count() - 1, message);
        }
    }
    Ok(transcript)
}

fn copy_header(fields: &Fields, transcript: &mut Transcript) {
    for (color, word) in [(Color::Black, "BLACK"), (Color::White, "WHITE")] {
        let letter = color.letter();
        let of_user = |part| fields.part(&format!("{letter}USERINFO"), &format!("{letter}{part}"));
        let named = fields.get(&format!("GAME{word}NAME"));
        match named.strip_suffix(')').and_then(|named| named.rsplit_once('(')) {
            Some((name, rank)) => transcript.player(color, name, rank),
            None => {
                let name = if named.is_empty() { of_user("ID") } else { named };
                transcript.player(color, name, &rank_of_level(of_user("LV")).unwrap_or_default());
            }
        }
    }
    transcript.info("GN", fields.either("GAMENAME", (SUB, "GNAME")));
    transcript.info("PC", fields.either("GAMEPLACE", (SUB, "GPLC")));
    transcript.date(fields.either("GAMEDATE", (SUB, "GDATE")));
    if let Some(komi) = fields.tenths("GAMEGONGJE", "GONGJE") {
        transcript.info("KM", komi);
    }
    match result(fields) {
        Some(result) => transcript.info("RE", result),
        None => transcript.result_in_words(fields.get("GAMERESULT")),
    }
    let clock: Vec<_> = fields.part(MAIN, "GTIME").split('-').map(str::parse::<u32>).collect();
    if let [Ok(main), Ok(seconds), Ok(periods)] = clock[..] {
        transcript.info("TM", main);
        transcript.info("OT", format_args!("{periods}x{seconds} byo-yomi"));
    }
    // This may name a reverse komi, whose unit is not known.
    transcript.info("GC", fields.get("GAMECONDITION"));
    transcript.info("GC", fields.either("GAMECOMMENT", (SUB, "GCMT")));
}

fn rank_of_level(level: &str) -> Option<String> {
    let rank = match level.parse().ok()? {
        level @ 0..=17 => Rank::Kyu(18 - level),
        level @ 18..=26 => Rank::Dan(level - 17),
        level @ 27..=35 => Rank::Professional(level - 26),
        _ => return None,
    };
    Some(rank.to_string())
}

fn result(fields: &Fields) -> Option<GameResult> {
    let margin = fields.tenths("GAMEZIPSU", "ZIPSU").filter(|&margin| margin > Points::ZERO);
    let by_count = margin.map_or(Victory::Unspecified, Victory::Points);
    let (winner, victory) = match fields.part(MAIN, "GRLT") {
        "0" => (Color::Black, by_count),
        "1" => (Color::White, by_count),
        "3" => (Color::Black, Victory::Resignation),
        "4" => (Color::White, Victory::Resignation),
        "7" => (Color::Black, Victory::Time),
        "8" => (Color::White, Victory::Time),
        _ => return None,
    };
    Some(GameResult::Win(winner, victory))
}

/// `STO 0 sequence colour column row`.
fn stone(line: &str) -> Option<Move> {
    let number = || preceded(space0::<_, ()>, byte);
    let color =
        map_opt(number(), |code| Color::BOTH.get(usize::from(code).checked_sub(1)?).copied());
    let point = map_opt((number(), number()), |(column, row)| Point::new(column, row));
    let (_, (.., color, point)) =
        (space0, tag("STO"), number(), space0, integer, color, point).parse(line).ok()?;
    Some(Move { color, point: Some(point) })
}

fn copy_moves<'t>(lines: impl Iterator<Item = Line<'t>>, transcript: &mut Transcript) {
    let mut handicap = 0;
    for (number, line) in lines {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("INI") => handicap = words.nth(2).and_then(|word| word.parse().ok()).unwrap_or(0),
            Some("STO") => match stone(line) {
                Some(mv) => transcript.play(mv, number),
                None => transcript.unreadable((number, line)),
            },
            Some("SKI") => {
                let first = if handicap >= 2 { Color::White } else { Color::Black };
                let color = transcript.moves().last().map_or(first, |last| last.color.opponent());
                transcript.play(Move { color, point: None }, number);
            }
            Some("WIT") => {
                let message = "a move is taken back here, in a way that is not understood";
                transcript.fault(Code::BadFormat, number, message.to_owned());
            }
            _ => {}
        }
    }
    transcript.place_handicap(handicap, Some(ThirdStone::UpperLeft));
}

/// A diagram replays the game from its start and then leaves it, so it becomes a variation.
fn copy_commentary(block: &Fields, transcript: &mut Transcript) {
    let diagram: Vec<Move> = block.get("REFGIBO").lines().filter_map(stone).collect();
    let node = if diagram.is_empty() {
        transcript.node_after(block.get("REFSUSUN").parse().unwrap_or(0))
    } else {
        let shared = diagram.iter().zip(transcript.moves()).take_while(|(a, b)| a == b).count();
        transcript.add_variation(shared, &diagram[shared..])
    };
    transcript.comment(node, block.get("REFEXPLAIN"));
}
