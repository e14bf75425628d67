//! Tygem's GIB: a header of `\[KEY=value\]`, the game's lines, and then any commentary.

use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{alphanumeric1, space0, u8 as byte, u32 as integer};
use nom::combinator::{eof, map_opt};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use super::transcript::{Line, Transcript, square};
use crate::diagnostic::Code;
use crate::go::{Color, Move, Point, Points, ThirdStone};
use crate::record::{GameResult, Rank, Victory};
use crate::sgf::PropId;

/// The `\[KEY=value\]` of the header, or of one block of commentary.
struct Fields<'t>(Vec<(&'t str, &'t str)>);

/// The letter in `GAMETAG` for each part of a compound field that it repeats.
const TAGS: [(&str, char); 9] = [
    ("DUM", 'D'),
    ("GONGJE", 'G'),
    ("GRLT", 'W'),
    ("ZIPSU", 'Z'),
    ("GDATE", 'C'),
    ("WID", 'I'),
    ("WLV", 'L'),
    ("BID", 'M'),
    ("BLV", 'N'),
];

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

    /// The value of `key`, or a blank if it is absent.
    fn get(&self, key: &str) -> &'t str {
        self.0.iter().find(|(known, _)| *known == key).map_or("", |(_, value)| value.trim())
    }

    /// One `part:value` of a compound field. Newer files have only those.
    fn part(&self, key: &str, part: &str) -> &'t str {
        let mut parts = self.get(key).split(',').filter_map(|item| item.split_once(':'));
        let value =
            parts.find(|(known, _)| known.trim() == part).map_or("", |(_, value)| value.trim());
        match TAGS.into_iter().find(|&(tagged, _)| tagged == part) {
            Some((_, letter)) if value.is_empty() => self.tag(letter),
            _ => value,
        }
    }

    fn tag(&self, letter: char) -> &'t str {
        let value = self.get("GAMETAG").split(',').find_map(|item| item.strip_prefix(letter));
        value.unwrap_or("").trim_start_matches(':').trim()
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
    // A field that was wrapped on its way still says the same.
    let unwrapped = header.replace('\n', "");
    let fields = Fields::of(&unwrapped);
    let mut transcript = Transcript::new(square(fields.part(MAIN, "LINE"))?);
    copy_header(&fields, &mut transcript);
    let header_lines = header.matches('\n').count();
    let last_line = game.matches('\n').count();
    report_stray(header, 0, &mut transcript);
    copy_moves(
        game.lines().enumerate().skip(header_lines + 1),
        commentary.is_some(),
        fields.either("GAMETOTALNUM", (MAIN, "TCNT")).parse().unwrap_or(0),
        &mut transcript,
    );
    match commentary {
        Some(blocks) => {
            for block in blocks.split(r"\RS") {
                copy_commentary(&Fields::of(block), &mut transcript);
            }
            report_stray(blocks, last_line, &mut transcript);
        }
        None => {
            let message = r"the game is cut off: no \GE closes it".to_owned();
            transcript.fault(Code::CutOff, game.lines().count() - 1, message);
        }
    }
    Ok(transcript)
}

/// Reports the first text that is neither a field nor the mark of a section.
fn report_stray(text: &str, mut line: usize, transcript: &mut Transcript) {
    for part in text.split_inclusive(r"\]") {
        let outside = part
            .split_once(r"\[")
            .filter(|_| part.ends_with(r"\]"))
            .map_or(part, |(before, _)| before);
        let is_mark = |text: &str| matches!(text.trim(), "" | r"\HS" | r"\HE" | r"\RS" | r"\RE");
        if let Some(stray) = (line..).zip(outside.lines()).find(|(_, text)| !is_mark(text)) {
            return transcript.stray(stray);
        }
        line += part.matches('\n').count();
    }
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
    transcript.info(PropId::GN, fields.either("GAMENAME", (SUB, "GNAME")));
    transcript.info(PropId::PC, fields.either("GAMEPLACE", (SUB, "GPLC")));
    transcript.date(fields.either("GAMEDATE", (SUB, "GDATE")));
    // The unit of a reverse komi is not known, so the komi is not either.
    match (fields.either("GAMEDUM", (MAIN, "DUM")), fields.tenths("GAMEGONGJE", "GONGJE")) {
        ("" | "0", Some(komi)) => transcript.info(PropId::KM, komi),
        ("" | "0", None) => {}
        (reverse, komi) => transcript.info(
            PropId::GC,
            format_args!(
                "Komi {}, and a reverse komi (dum) of {reverse}",
                komi.unwrap_or_default()
            ),
        ),
    }
    match result(fields) {
        Some(result) => transcript.info(PropId::RE, result),
        None => transcript.result_in_words(fields.get("GAMERESULT")),
    }
    let clock =
        |text: &str| text.split('-').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
    let (own, tagged) = (clock(fields.part(MAIN, "GTIME")), clock(fields.tag('T')));
    if let (Some(&[main, seconds, periods]), _) | (_, Some(&[seconds, periods, main])) =
        (own.as_deref(), tagged.as_deref())
    {
        transcript.info(PropId::TM, main);
        transcript.info(PropId::OT, format_args!("{periods}x{seconds} byo-yomi"));
    }
    transcript.info(PropId::GC, fields.get("GAMECONDITION"));
    transcript.info(PropId::GC, fields.either("GAMECOMMENT", (SUB, "GCMT")));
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
        "5" => (Color::Black, Victory::Forfeit),
        "6" => (Color::White, Victory::Forfeit),
        "7" => (Color::Black, Victory::Time),
        "8" => (Color::White, Victory::Time),
        _ => return None,
    };
    Some(GameResult::Win(winner, victory))
}

/// The move in a line of the form `STO 0 sequence colour column row`.
fn stone(line: &str) -> Option<Move> {
    let number = || preceded(space0::<_, ()>, byte);
    let color =
        map_opt(number(), |code| Color::BOTH.get(usize::from(code).checked_sub(1)?).copied());
    let point = map_opt((number(), number()), |(column, row)| Point::new(column, row));
    let (_, (.., color, point, _, _)) =
        (space0, tag("STO"), number(), space0, integer, color, point, space0, eof)
            .parse(line)
            .ok()?;
    Some(Move { color, point: Some(point) })
}

/// Copies the game's moves. `promised_moves` is 0 if the header does not say how many there are.
fn copy_moves<'t>(
    lines: impl Iterator<Item = Line<'t>>,
    is_closed: bool,
    promised_moves: usize,
    transcript: &mut Transcript,
) {
    let (mut handicap, mut has_ended) = (0, false);
    // The lines are numbered from `INI`, which is 1, and an earlier line may say how many there are.
    let (mut promised, mut reached, mut last_line) = (0, 0, 0);
    for (number, line) in lines {
        let mut words = line.split_whitespace();
        let keyword = words.next();
        let is_keyword = keyword.is_some_and(|word| {
            word.len() == 3 && word.bytes().all(|letter| letter.is_ascii_uppercase())
        });
        if is_keyword
            && let Some(sequence) = words.clone().nth(1).and_then(|word| word.parse().ok())
        {
            transcript.check_number(sequence, 2, number);
            reached = sequence.max(reached);
            has_ended = !matches!(keyword, Some("INI" | "STO" | "WIT"));
        }
        last_line = number;
        match keyword {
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
            Some("WIT") => transcript.take_back(),
            None => {}
            Some(_) if is_keyword => {}
            Some(word) if reached == 0 && word.starts_with(|c: char| c.is_ascii_digit()) => {
                let count = if line.contains("&4") { word.split('+').next() } else { None };
                promised = count.and_then(|count| count.parse().ok()).unwrap_or(promised);
            }
            Some(_) => transcript.unreadable((number, line)),
        }
    }
    // A whole game may announce lines that it does not have.
    let is_whole = has_ended || (1..=transcript.moves().len()).contains(&promised_moves);
    if is_closed && reached < promised && !is_whole {
        let message =
            format!("the game is cut off: it has {reached} of its {promised} lines of play");
        transcript.fault(Code::CutOff, last_line, message);
    }
    transcript.place_handicap(handicap, Some(ThirdStone::UpperLeft));
}

/// Copies one block of commentary. A diagram replays the game from its start and then leaves it, so
/// it becomes a variation.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn game(header: &str, lines: &str) -> Transcript {
        read(&format!(
            "\\HS\n\\[GAMEINFOMAIN={header}\\]\n\\HE\n\\GS\n9 0 &4\nINI 0 1 0 &4\n{lines}\\GE\n"
        ))
        .unwrap()
    }

    #[test]
    fn a_move_that_is_taken_back_is_gone() {
        let game = game("TCNT:2", "STO 0 2 1 15 3\nSTO 0 3 2 3 3\nWIT 0 4 2\nSTO 0 5 2 3 15\n");
        assert!(game.document.to_sgf().ends_with(";B[pd];W[dp])\n") && game.faults.is_empty());
    }

    #[test]
    fn too_few_lines_are_a_fault_only_if_moves_may_be_missing() {
        assert_eq!(game("TCNT:8", "STO 0 2 1 15 3\n").faults[0].code, Code::CutOff);
        assert!(game("TCNT:1", "STO 0 2 1 15 3\n").faults.is_empty());
    }

    #[test]
    fn a_reverse_komi_leaves_the_komi_unknown() {
        assert!(game("DUM:0,GONGJE:0", "").document.to_sgf().contains("KM[0]"));
        let sgf = game("DUM:5,GONGJE:0", "").document.to_sgf();
        assert!(!sgf.contains("KM[") && sgf.contains("(dum) of 5"), "{sgf}");
    }
}
