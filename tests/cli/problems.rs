//! What a sheet of problems says.

use crate::{Folder, pipe};

fn sheet(record: &str) -> String {
    pipe("convert --to html --problems", record).stdout
}

#[test]
fn a_line_that_fails_is_never_the_answer() {
    let answer = |lines: &str| {
        let sheet = sheet(&format!("(;CA[UTF-8]SZ[9]AB[ab]AW[cc]{lines})"));
        sheet.split_once("Answer 1").unwrap().1.to_owned()
    };
    for lines in [
        "(;B[bb];W[aa]C[Dead in the upper right corner. BAD])(;B[aa]C[The solution. GOOD])",
        "(;B[bb]C[失败图];W[aa]C[正解 BAD])(;B[aa]C[GOOD])",
        "(;B[bb]BM[1]C[BAD])(;B[aa]C[GOOD])",
    ] {
        let answer = answer(lines);
        assert!(answer.contains("GOOD") && !answer.contains("BAD"), "{lines}");
    }
    assert!(answer("").contains("has no answer"));
    assert!(answer(";B[aa]C[Wrong.]").contains("only lines that fail"));
    assert!(answer("(;B[aa])(;B[bb])").contains("does not say which line is right"));
    assert!(answer(";B[aa]LB[ba:Q]C[Or at Q.];W[bb]C[Then Q.]").matches(">Q<").count() == 2);
}

#[test]
fn a_caption_follows_the_moves_or_else_the_text_and_a_contradiction_is_reported() {
    assert!(sheet("(;SZ[9]AB[ab]C[White to live.])").contains("1. White to play"));
    assert!(sheet("(;SZ[9]AB[ab]C[Do not allow White to live.])").contains("1. Black to play"));
    assert!(sheet("$$W\n$$ . X .\n$$ . O .\n$$ . . .").contains("1. White to play"));
    let run = pipe("convert --to html --problems", "(;SZ[9]AB[ab]C[White to live.];B[aa])");
    assert!(
        run.stdout.contains("1. Black to play")
            && run.stderr.contains("its text has White to play")
    );
}

#[test]
fn each_problem_of_a_book_in_one_tree_is_a_game() {
    let book = "(;SZ[9]PB[Black](;AB[ab](;B[aa])(;B[bb]))(;C[Part two](;AB[gb])(;AW[ah])))";
    assert_eq!(sheet(book).matches("to play</figcaption>").count(), 3);
    let run = Folder::with(&[("book.sgf", book)]).run("convert --split book.sgf -o out");
    assert!(run.stderr.contains("3 files written"), "{}", run.stderr);
}
