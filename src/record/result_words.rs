//! A result in words, in four languages.

use super::number::{find_amount, mentions_stones};
use super::{GameResult, Victory};
use crate::go::{Color, Points};

const DRAW: &[&str] = &["draw", "jigo", "和棋", "和局", "持碁", "ジゴ", "무승부", "빅"];
const VOID: &[&str] = &[
    "void",
    "unfinished",
    "suspended",
    "adjourned",
    "not played",
    "no result",
    "both lost",
    "annulled",
    "无胜负",
    "無勝負",
    "打掛",
    "打ち掛",
    "무효",
    "停止",
    "中止",
    "中断",
    "中斷",
    "封盘",
    "封盤",
    "打挂",
    "未完",
    "중단",
    "abandoned",
    "postponed",
];
const RESIGNATION: &[&str] =
    &["resign", "中盘", "中盤", "中押", "不计点", "不計點", "投了", "认输", "불계"];
const TIME: &[&str] = &["time", "时间", "時間", "超时", "超時", "시간"];
const FORFEIT: &[&str] = &[
    "forfeit",
    "illegal",
    "default",
    "bye",
    "犯规",
    "犯規",
    "弃权",
    "棄権",
    "反則",
    "不戦",
    "반칙",
    "기권",
    "不战",
    "不戰",
    "棄權",
    "强退",
    "弃赛",
    "부전",
    "walkover",
    "disqualif",
];
const WINS: &[&str] = &["+", "win", "won", "胜", "勝", "승"];
const LOSES: &[&str] =
    &["lose", "lost", "resigns", "resigned", "forfeits", "负", "負", "认输", "投了", "패"];
const BLACK: &[&str] = &["black", "黑", "黒", "흑"];
const WHITE: &[&str] = &["white", "白", "백"];
const NO_RESULT: &[&str] = &["无胜负", "無勝負"];
const GAVE_UP: &[&str] = &["弃权", "棄權", "棄権", "기권"];

/// The result that `text` gives in words. `text` must be in lower case. `None` if a later part of it
/// names the other winner, as in `B+1.5 (W+Time)`.
pub(super) fn read_words(text: &str) -> Option<GameResult> {
    let result = first_result(text)?;
    let later = text.split(['(', '?', ',', ';', '/']).flat_map(|part| part.split(" or ")).skip(1);
    let mut winners = later.filter_map(|part| first_result(part.trim())?.winner());
    if winners.any(|other| result.winner() == Some(other.opponent())) { None } else { Some(result) }
}

fn first_result(text: &str) -> Option<GameResult> {
    let Some((before, color, rest)) = first_color(text) else { return without_winner(text) };
    if let Some(code) = rest.strip_prefix(',').and_then(|code| victory_code(code.trim())) {
        return Some(GameResult::Win(color, code));
    }
    // With no verb, `黑弃权` says what the loser did.
    if GAVE_UP.contains(&rest.trim_start()) {
        return Some(GameResult::Win(color.opponent(), Victory::Forfeit));
    }
    // Chinese collections put a colour before every result. But White may win a jigo by rule.
    if let Some(word) = rest.strip_prefix('+').map(str::trim)
        && word != "jigo"
        && (DRAW.contains(&word) || VOID.contains(&word))
    {
        return without_winner(word);
    }
    // The words for "no result" hold those for winning and losing.
    let has_verb = (says(text, WINS) || says(text, LOSES)) && !says(text, NO_RESULT);
    let is_only_a_letter = text.len() == 1;
    if !has_verb && !is_only_a_letter {
        return without_winner(text);
    }
    let (subject, rest) = subject_of_verb(color, rest);
    let (loses_at, wins_at) = (place_of(rest, LOSES), place_of(rest, WINS));
    // Any other word beside the colour may make it a name, as in `백홍석 승` or `Jack White wins`.
    let lead = before.rsplit([',', '.', ':', ';', ')']).next().unwrap_or_default();
    let link = rest[..loses_at.min(wins_at)].split(['(', ',']).next().unwrap_or_default();
    if !has_only_result_words(lead) || !has_only_result_words(link) {
        return None;
    }
    let has_lost = if loses_at == wins_at { says(lead, LOSES) } else { loses_at < wins_at };
    Some(GameResult::Win(if has_lost { subject.opponent() } else { subject }, victory(text, rest)?))
}

/// Whether `text` says at most after how many moves, how and by how much a game was decided.
fn has_only_result_words(text: &str) -> bool {
    const WORDS: &[&str] = &[
        "", "after", "at", "by", "for", "game", "has", "in", "is", "move", "moves", "on", "point",
        "points", "result", "the", "to",
    ];
    const LETTERS: &str = "共手着完止执執棋方番先のがはし切れ数點点目子半又分之以上余多一二三四五六七八九十两兩수끝이은로으집반상한두세네다섯여일곱덟아홉열";
    let known = || [RESIGNATION, TIME, FORFEIT, WINS, LOSES].into_iter().flatten();
    let is_known =
        |word: &str| WORDS.contains(&word) || known().any(|start| word.starts_with(start));
    let is_known_letter =
        |letter: char| LETTERS.contains(letter) || known().any(|word| word.contains(letter));
    text.split(|c: char| !c.is_ascii_alphabetic()).all(is_known)
        && text.chars().filter(|c| c.is_alphabetic() && !c.is_ascii()).all(is_known_letter)
}

pub(super) fn says(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

/// Where the first of `words` stands in `text`, or else its end.
fn place_of(text: &str, words: &[&str]) -> usize {
    let present = words.iter().filter(|word| text.contains(*word));
    present.filter_map(|word| text.find(word)).min().unwrap_or(text.len())
}

fn without_winner(text: &str) -> Option<GameResult> {
    // In `Jigo (W wins)`, the two halves disagree.
    if says(text, DRAW) && says(text, &["win", "won"]) {
        return None;
    }
    let meanings =
        [(DRAW, GameResult::Draw), (VOID, GameResult::Void), (&["unknown"], GameResult::Unknown)];
    meanings.into_iter().find(|(words, _)| says(text, words)).map(|(_, result)| result)
}

/// The victory that UGF writes after the winner and a comma, as in `W,C` or `B,10.5`. Tournament
/// records carry it over into SGF.
pub(crate) fn victory_code(code: &str) -> Option<Victory> {
    match (code.parse::<Points>(), code) {
        (Ok(margin), _) if margin > Points::ZERO => Some(Victory::Points(margin)),
        (_, "c" | "C") => Some(Victory::Resignation),
        (_, "t" | "T") => Some(Victory::Time),
        (_, "f" | "F") => Some(Victory::Forfeit),
        _ => None,
    }
}

/// The colour that the first verb belongs to, and the text after it. That is the colour named last
/// before the verb, as in `白超时黑胜`. `rest` follows the colour that is named `first`.
fn subject_of_verb(first: Color, rest: &str) -> (Color, &str) {
    let verb = place_of(rest, WINS).min(place_of(rest, LOSES));
    let ends = color_words()
        .filter_map(|(color, word)| Some((rest[..verb].rfind(word)? + word.len(), color)));
    ends.max().map_or((first, rest), |(end, color)| (color, &rest[end..]))
}

/// How the game was won. `rest` is the part of `text` after the subject of its verb. `None` if
/// the text gives a margin and also speaks of a resignation or a forfeit.
fn victory(text: &str, rest: &str) -> Option<Victory> {
    let how = rest.trim_start_matches([' ', '+']);
    let first_word = how.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    // In `W+3.5 (time penalty)`, the time is only a remark.
    let starts_with_margin = rest.starts_with('+') && first_word.is_empty();
    let is_uncounted = says(text, RESIGNATION) || says(text, FORFEIT);
    if is_uncounted && starts_with_margin && margin_in(how).is_some() {
        return None;
    }
    Some(if says(text, RESIGNATION) || matches!(first_word, "r" | "res") {
        Victory::Resignation
    } else if says(text, FORFEIT) || first_word == "f" {
        Victory::Forfeit
    } else if first_word == "t" || says(text, TIME) && !starts_with_margin {
        Victory::Time
    } else if let Some(margin) = margin_in(how) {
        Victory::Points(margin)
    } else if says(text, TIME) {
        Victory::Time
    } else {
        Victory::Unspecified
    })
}

/// The colour named first, between the text before it and the text after it.
fn first_color(text: &str) -> Option<(&str, Color, &str)> {
    let by_letter =
        [(Color::Black, 'b'), (Color::White, 'w')].into_iter().find_map(|(color, letter)| {
            let rest = text.strip_prefix(letter)?;
            (!rest.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(("", color, rest))
        });
    by_letter.or_else(|| {
        let starts =
            color_words().filter_map(|(color, word)| Some((text.find(word)?, color, word)));
        let (start, color, word) = starts.min()?;
        Some((&text[..start], color, &text[start + word.len()..]))
    })
}

fn color_words() -> impl Iterator<Item = (Color, &'static str)> {
    let sides = [(Color::Black, BLACK), (Color::White, WHITE)];
    sides.into_iter().flat_map(|(color, words)| words.iter().map(move |&word| (color, word)))
}

/// The margin in `text`, which is the part of a result after the colour.
fn margin_in(text: &str) -> Option<Points> {
    let (before, margin, after) = find_amount(text)?;
    // After any other word, a number is a bound, or counts moves or games: `W+>10`, `B+, died at move 9`.
    const LEADS: [&str; 14] = [
        "wins", "win", "won", "loses", "lost", "by", "with", "on", "points", "the", "game", "has",
        "score", "",
    ];
    let is_lead = |word: &str| LEADS.contains(&word);
    let mut leads =
        before.split(|c: char| c.is_whitespace() || "+:胜勝负負승方棋番先がの이".contains(c));
    let after = after.trim_start();
    // In `45 to 38.5` the numbers are the two totals, and in `2-3` the ends of a range.
    let has_second_number = ["to", "vs", "-", ":", "比", "対", "대"].iter().any(|joint| {
        after
            .strip_prefix(joint)
            .is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
    });
    let is_other = !leads.all(is_lead)
        || has_second_number
        || before.trim_end().ends_with("game")
        || ["move", "play", "手", "着", "수", "+"].iter().any(|unit| after.starts_with(unit))
        || ["以上", "余", "多", "이상", "or more"].iter().any(|words| after.contains(words));
    let in_stones = mentions_stones(text) || margin.is_quarter();
    // So many stones are the winner's total.
    if is_other || margin == Points::ZERO || in_stones && margin > Points::whole(170) {
        return None;
    }
    Some(if in_stones { margin.stones_to_points() } else { margin })
}
