//! WBaduk's NGF: a header whose lines have fixed meanings, and then a line for each move.

use super::transcript::{Line, Transcript, square};
use crate::decode::with_line_feeds;
use crate::go::{Color, Move, Point, Points};
use crate::record::{GameResult, Rank};
use crate::sgf::PropId;

/// The prefix of each header line in the older form of NGF.
const OLD_PREFIX: &str = "GI";

/// The header, in either form.
#[derive(Default)]
struct Header<'t> {
    title: &'t str,
    size: &'t str,
    white: &'t str,
    black: &'t str,
    place: &'t str,
    handicap: &'t str,
    komi: &'t str,
    date: &'t str,
    minutes: &'t str,
    result: &'t str,
    moves: &'t str,
    lines: usize,
}

impl<'t> Header<'t> {
    /// Reads the header. `None` if a line that must be a number is not one.
    fn of(text: &'t str) -> Option<Header<'t>> {
        let lines: Vec<&str> = text.lines().take(12).map(str::trim).collect();
        let old: Vec<&str> = lines.iter().map_while(|line| line.strip_prefix(OLD_PREFIX)).collect();
        let header = match (&old[..], &lines[..]) {
            (&[title, white, black, _, _, date, size, handicap, _, komi, moves, ..], _) => Header {
                title,
                white,
                black,
                date,
                size,
                handicap,
                komi,
                moves,
                lines: 11,
                ..Header::default()
            },
            (
                _,
                &[
                    title,
                    size,
                    white,
                    black,
                    place,
                    handicap,
                    _,
                    komi,
                    date,
                    minutes,
                    result,
                    moves,
                ],
            ) => Header {
                title,
                size,
                white,
                black,
                place,
                handicap,
                komi,
                date,
                minutes,
                result,
                moves,
                lines: 12,
            },
            _ => return None,
        };
        let is_number = |text: &&str| text.parse::<u16>().is_ok();
        [header.size, header.handicap, header.moves].iter().all(is_number).then_some(header)
    }
}

pub(super) fn is_ngf(text: &str) -> bool {
    Header::of(text).is_some()
}

/// Where the header starts, if `bytes` end with one.
pub(super) fn start_before(bytes: &[u8]) -> Option<usize> {
    const LONGEST_HEADER: usize = 2048;
    let earliest = bytes.len().saturating_sub(LONGEST_HEADER);
    let line_ends = memchr::memrchr_iter(b'\n', &bytes[earliest..]).map(|end| earliest + end + 1);
    let mut starts = line_ends.chain((earliest == 0).then_some(0)).skip(11).take(2);
    let is_header =
        |&start: &usize| is_ngf(&with_line_feeds(&String::from_utf8_lossy(&bytes[start..])));
    let start = starts.find(is_header)?;
    // The record before it may lack its last line break.
    match bytes[start..] {
        [b'\\', b'G' | b'R', b'E', ..] => Some(start + r"\GE".len()),
        [b'P', b'M', _, _, b'B' | b'W', _, _, _, _, ..] => Some(start + "PMABBQEEQ".len()),
        [b'A'..=b'Z', b'A'..=b'Z', b',', ..] => None,
        _ => Some(start),
    }
}

pub(super) fn read(text: &str) -> Result<Transcript, String> {
    let header = Header::of(text).ok_or("its header is not whole")?;
    let handicap = header.handicap.parse().unwrap_or(0);
    let mut transcript = Transcript::new(square(header.size)?);
    for (color, line) in [(Color::Black, header.black), (Color::White, header.white)] {
        let has_rank = |(_, rank): &(&str, &str)| rank.parse::<Rank>().is_ok();
        let (name, rank) =
            line.rsplit_once(char::is_whitespace).filter(has_rank).unwrap_or((line, ""));
        transcript.player(color, name, rank);
    }
    transcript.info(PropId::GN, header.title);
    transcript.info(PropId::PC, header.place);
    transcript.date(header.date);
    if let Ok(komi) = header.komi.parse::<Points>() {
        // The half point of an even game is not written.
        let lacks_half = handicap == 0 && komi.is_whole();
        transcript.info(PropId::KM, if lacks_half { komi + Points::HALF } else { komi });
    }
    if let Ok(minutes) = header.minutes.parse::<u16>() {
        transcript.info(PropId::TM, 60 * u32::from(minutes));
    }
    let (words, totals) = header.result.split_once(">>").unwrap_or((header.result, ""));
    match result_of_totals(totals) {
        Some(result) => transcript.info(PropId::RE, result),
        None => transcript.result_in_words(words),
    }

    let body = text.lines().enumerate().skip(header.lines);
    body.take_while(|(_, line)| !line.starts_with(OLD_PREFIX))
        .for_each(|line| copy_move(line, &mut transcript));
    transcript.place_handicap(handicap, None);
    copy_comments(text, header.result.is_empty(), &mut transcript);

    transcript.check_length(header.moves.parse().unwrap_or(0), text.lines().count() - 1);
    Ok(transcript)
}

/// The result that both sides' totals give, as in `白方(94):黑方(82)`. The words before them call
/// points stones, and may have no verb.
fn result_of_totals(totals: &str) -> Option<GameResult> {
    let total = |side: &str| -> Option<Points> {
        totals.split_once(side)?.1.strip_prefix('(')?.split_once(')')?.0.trim().parse().ok()
    };
    Some(GameResult::from_margin(total("黑方")? - total("白方")?))
}

/// Copies a move from its line: `PM`, two letters of move number, the colour, the column and the
/// row. The letter `B` is the board's first line.
fn copy_move((number, line): Line, transcript: &mut Transcript) {
    let Some(code) = line.trim().strip_prefix("PM") else {
        return transcript.stray((number, line));
    };
    let &[high, low, color @ (b'B' | b'W'), column @ b'A'..=b'Z', row @ b'A'..=b'Z', ..] =
        code.as_bytes()
    else {
        return transcript.unreadable((number, line));
    };
    if high.is_ascii_uppercase() && low.is_ascii_uppercase() {
        transcript.check_number(26 * u32::from(high - b'A') + u32::from(low - b'A'), 1, number);
    }
    transcript.stray((number, code.get("ABBQEEQ".len()..).unwrap_or("")));
    let color = if color == b'B' { Color::Black } else { Color::White };
    let point = column.checked_sub(b'B').zip(row.checked_sub(b'B'));
    transcript
        .play(Move { color, point: point.map(|(column, row)| Point::at(column, row)) }, number);
}

/// Copies the comments that the older form has after the moves. Each is the move's two letters, its
/// colour, and a text. That form has no line for the result, so the last comment may give it.
fn copy_comments(text: &str, lacks_result: bool, transcript: &mut Transcript) {
    let Some((_, mut comments)) = text.rsplit_once("\nPM") else { return };
    comments = comments
        .split_once(OLD_PREFIX)
        .and_then(|(_, rest)| rest.split_once('\n'))
        .map_or("", |(_, rest)| rest);
    let mut result = None;
    for comment in comments.split("[EndTxt]").map(str::trim_start) {
        if let [high @ b'A'..=b'Z', low @ b'A'..=b'Z', b'A'..=b'Z', ..] = *comment.as_bytes() {
            let number = 26 * usize::from(high - b'A') + usize::from(low - b'A');
            transcript.comment(transcript.node_after(number), &comment[3..]);
            result = GameResult::from_words(&comment[3..])
                .filter(|_| number >= transcript.moves().len());
        } else {
            transcript.stray((text.lines().count() - 1, comment));
        }
    }
    if lacks_result && let Some(result) = result {
        transcript.info(PropId::RE, result);
    }
}
