//! Which line of play answers a problem, and who is to play, by what its comments say.

use sgfkit::go::Color;
use sgfkit::view::NodeChange;

/// What a record says of a line, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judged {
    Wrong,
    /// It is called a variation, and so is not the answer proper.
    Aside,
    Unmarked,
    Right,
}

/// In Chinese, Japanese and Korean a verdict begins its clause; further on, it speaks of another line.
const OPENINGS: [(Judged, &[&str]); 3] = [
    (Judged::Wrong, &["失败", "失敗", "不正解", "错误", "실패", "오답"]),
    (Judged::Right, &["正解", "正确", "正確", "成功", "정해", "정답"]),
    (Judged::Aside, &["变化", "変化", "變化", "参考", "변화"]),
];
const WRONG_WORDS: [&str; 7] =
    ["wrong", "incorrect", "fail", "fails", "failed", "failure", "mistake"];
const RIGHT_WORDS: [&str; 4] = ["correct", "solution", "solved", "success"];

/// By its first clause, which is where a book puts the verdict.
fn judge(text: &str, solver: Color) -> Option<Judged> {
    // goproblems.com writes this anywhere in a comment.
    if text.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "RIGHT") {
        return Some(Judged::Right);
    }
    let is_stop = |letter: char| ".,;:!?\n。，；：！？".contains(letter);
    let clause = text.split(is_stop).next()?.trim().to_lowercase();
    if let Some((judged, _)) =
        OPENINGS.iter().find(|(_, words)| words.iter().any(|word| clause.starts_with(word)))
    {
        return Some(*judged);
    }
    let (own, other) = if solver == Color::Black { ("黑", "white") } else { ("白", "black") };
    let last = text.split(is_stop).rfind(|clause| !clause.trim().is_empty())?.trim();
    if last.starts_with(own) && ["失败", "不行"].iter().any(|word| last.ends_with(word)) {
        return Some(Judged::Wrong);
    }
    let words: Vec<&str> =
        clause.split(|letter: char| !letter.is_alphabetic() && letter != '\'').collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    // "Right" also names a side of the board.
    let is_praised = has(&RIGHT_WORDS)
        || words.last() == Some(&"right") && !has(&["the", "upper", "lower", "top", "bottom"]);
    let is_denied = has(&["not", "no", "isn't"]);
    if has(&[other]) {
        None
    } else if is_praised && is_denied || has(&WRONG_WORDS) && !is_denied {
        Some(Judged::Wrong)
    } else {
        is_praised.then_some(Judged::Right)
    }
}

/// What is said of the line that ends at each node. Nothing mends a line that has gone wrong.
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
    match PHRASES.map(|phrases| phrases.iter().any(|phrase| text.contains(phrase))) {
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
    ] {
        assert_eq!(judge(text, Color::Black), judged, "{text}");
    }
}
