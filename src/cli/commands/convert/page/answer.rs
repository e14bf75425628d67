//! Which line of play answers a problem, and who is to play, by what its comments say.

use sgfkit::go::Color;
use sgfkit::view::NodeChange;

/// A record's verdict on a line of play, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judged {
    Wrong,
    /// The line is called a variation, and so is not the answer proper.
    Aside,
    Unmarked,
    Right,
}

/// The words that give a verdict in Chinese, Japanese and Korean. They count only at the start of a
/// clause; further on, they speak of another line.
const OPENINGS: [(Judged, &[&str]); 3] = [
    (Judged::Wrong, &["失败", "失敗", "不正解", "错误", "실패", "오답"]),
    (Judged::Right, &["正解", "正确", "正確", "成功", "정해", "정답"]),
    (Judged::Aside, &["变化", "変化", "變化", "参考", "변화"]),
];
const WRONG_WORDS: [&str; 7] =
    ["wrong", "incorrect", "fail", "fails", "failed", "failure", "mistake"];
const RIGHT_WORDS: [&str; 4] = ["correct", "solution", "solved", "success"];

/// Words such as "if". The text after one of them is about a line that was not played.
const SUPPOSITIONS: [&str; 6] = ["if ", "如果", "若", "假如", "もし", "만약"];

fn words(clause: &str) -> Vec<&str> {
    let words = clause.split(|letter: char| !letter.is_alphabetic() && letter != '\'');
    words.filter(|word| !word.is_empty()).collect()
}

/// The verdict that a comment gives, if any. A book puts its verdict in the first clause, or in a
/// clause of its own.
fn judge(text: &str, solver: Color) -> Option<Judged> {
    // goproblems.com writes this anywhere in a comment.
    if words(text).contains(&"RIGHT") && !text.to_uppercase().contains("NOT RIGHT") {
        return Some(Judged::Right);
    }
    // A question gives no verdict, so its mark stays with its last word.
    let text = text.to_lowercase().replace(" - ", ",").replace(['?', '？'], "?,");
    let clauses: Vec<&str> = text
        .split(|letter: char| ".,;:!\n–。，；：！".contains(letter))
        .map(str::trim)
        .filter(|clause| !clause.is_empty() && !clause.ends_with('?'))
        .take_while(|clause| !SUPPOSITIONS.iter().any(|word| clause.starts_with(word)))
        .collect();
    let (first, last) = (clauses.first()?, clauses.last()?);
    // `正解はA` says where the answer is, and so speaks of another line.
    let opens = |word: &&str| {
        first
            .strip_prefix(word)
            .is_some_and(|rest| !rest.starts_with(['は', '是', '为', '在', '은', '는']))
    };
    if let Some((judged, _)) = OPENINGS.iter().find(|(_, words)| words.iter().any(opens)) {
        return Some(*judged);
    }
    // The solution in some edition.
    if first.ends_with("版正解图") {
        return Some(Judged::Right);
    }
    let own = if solver == Color::Black { "黑" } else { "白" };
    if last.starts_with(own) && ["失败", "不行"].iter().any(|word| last.ends_with(word)) {
        return Some(Judged::Wrong);
    }
    let bare = clauses.iter().filter(|clause| matches!(words(clause)[..], [_] | ["but", _]));
    bare.chain([first]).filter_map(|clause| judge_english(&words(clause), solver)).min()
}

fn judge_english(words: &[&str], solver: Color) -> Option<Judged> {
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let other = if solver == Color::Black { "white" } else { "black" };
    // "The correct move is at 2" speaks of another line, and "right" also names a side of the board.
    let mut from_praise = words.iter().skip_while(|word| !RIGHT_WORDS.contains(word));
    let is_praised = has(&RIGHT_WORDS) && !from_praise.any(|word| matches!(*word, "is" | "was"))
        || words.last() == Some(&"right") && !has(&["the", "upper", "lower", "top", "bottom"]);
    let is_denied = has(&["not", "no", "almost"]) || words.iter().any(|word| word.ends_with("n't"));
    if has(&[other, "looks", "seems", "reply", "resistance", "defence", "defense"]) {
        None
    } else if is_praised && is_denied || has(&WRONG_WORDS) && !is_denied {
        Some(Judged::Wrong)
    } else {
        is_praised.then_some(Judged::Right)
    }
}

/// The verdict on the line that ends at each node. A line that has gone wrong stays wrong.
pub fn judge_lines(nodes: &[NodeChange], solver: Color) -> Vec<Judged> {
    let mut lines: Vec<Judged> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let before = node.parent.map_or(Judged::Unmarked, |parent| lines[parent]);
        // The problem's own text may well ask for the correct move.
        let is_in_answer = node.move_number > 0 || node.parent.is_some() && node.points.is_empty();
        let texts = [&node.name, &node.comment].into_iter().flatten().filter(|_| is_in_answer);
        let is_blunder = node.is_bad_move && node.mv.is_some_and(|mv| mv.color == solver);
        lines.push(if before == Judged::Wrong || is_blunder {
            Judged::Wrong
        } else {
            texts.filter_map(|text| judge(text, solver)).min().unwrap_or(before)
        });
    }
    lines
}

/// Who is to play by a problem's own text, if it names one side.
pub fn said_to_play(text: &str) -> Option<Color> {
    const PHRASES: [[&str; 7]; 2] = [
        ["black to ", "black plays", "黑先", "黒先", "黒番", "흑선", "ruch czarnych"],
        ["white to ", "white plays", "白先", "白先", "白番", "백선", "ruch białych"],
    ];
    let text = text.to_lowercase();
    // In "do not allow White to live", White is not the subject.
    let is_object = |at: usize| {
        ["allow ", "want ", "force ", "get "].iter().any(|verb| text[..at].ends_with(verb))
    };
    let says = |phrase: &&str| text.match_indices(phrase).any(|(at, _)| !is_object(at));
    match PHRASES.map(|phrases| phrases.iter().any(says)) {
        [true, false] => Some(Color::Black),
        [false, true] => Some(Color::White),
        _ => None,
    }
}

#[test]
fn a_verdict_is_a_whole_word_about_this_line() {
    for (text, judged) in [
        ("Right!", Some(Judged::Right)),
        ("Black lives. RIGHT", Some(Judged::Right)),
        ("正解图\n与失败图不同。", Some(Judged::Right)),
        ("That is not the solution.", Some(Judged::Wrong)),
        ("成劫，黑失败。", Some(Judged::Wrong)),
        ("White fails.", None),
        ("Black dies in the upper right", None),
        ("不如正解", None),
        ("蜀蓉版正解图", Some(Judged::Right)),
        ("如果先走A位，黑不行", None),
        ("Wrong - White lives", Some(Judged::Wrong)),
        ("Black kills. Correct.", Some(Judged::Right)),
        ("Almost correct, but wrong.", Some(Judged::Wrong)),
        ("NOT RIGHT", Some(Judged::Wrong)),
        ("Black doesn't find the solution", Some(Judged::Wrong)),
        ("The correct move is at 2.", None),
        ("This resistance fails.", None),
        ("Looks right, but White lives", None),
        ("Correct?", None),
        ("Really? Correct!", Some(Judged::Right)),
        ("正解はA", None),
        ("Correct reply. Black dies.", None),
    ] {
        assert_eq!(judge(text, Color::Black), judged, "{text}");
    }
}
