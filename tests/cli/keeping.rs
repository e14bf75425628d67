//! Keeping an archive: merging copies, adding to it, and counting each game once.

use serde_json::{Value, json};

use crate::{Folder, GAME, long, opening, pipe};

fn game(header: &str, moves: usize) -> String {
    format!("(;FF[4]SZ[19]{header}{})\n", long(0..moves))
}

fn column(folder: &Folder, path: &str, field: &str) -> Value {
    folder.run(&format!("summarize --games --format jsonl {path}")).column(field)
}

#[test]
fn the_kept_copy_gains_what_a_turned_near_copy_says() {
    let near = format!("(;PC[Seoul]{};B[ss]{}C[Late.]TR[aa])", long(0..60), long(61..110));
    let folder = Folder::with(&[("in/a.sgf", &game("EV[Cup]", 120))]);
    folder.write("in/b.sgf", pipe("convert --rotate 90", near).stdout);
    let run = folder.run("dedupe --near in -o out");
    assert!(run.stdout.contains("gains 50 moves, 1 comment, 1 mark, 1 fact"), "{}", run.stdout);
    assert_eq!(column(&folder, "out", "id")[0], column(&folder, "in/a.sgf", "id")[0]);
    assert!(folder.run("show --move 110 out").stdout.contains("> Late."));
    assert!(folder.read("out/a.sgf").contains("PCX[Seoul]"));
    assert_eq!(folder.run("diff --lost in out").code, 0);
    folder.run("dedupe --near --merge-info --komi 5 in -o out --force");
    assert_eq!(
        folder.run("summarize --games --format jsonl --fields PC,KM out").rows(),
        [json!({"PC": "Seoul", "KM": null})]
    );
}

#[test]
fn the_best_copy_is_the_longest_sound_one_and_no_replay() {
    let folder = Folder::with(&[
        ("stub.sgf", &game("", 60)),
        ("whole.sgf", &format!("(;DT[1999-08]{}({})(;B[ba]))", long(0..60), long(60..120))),
        ("replay.sgf", &game("DT[2001-10-15]", 122)),
        ("other.sgf", GAME),
    ]);
    assert_eq!(
        folder.run("dedupe -l stub.sgf replay.sgf whole.sgf other.sgf").stdout,
        "whole.sgf\nother.sgf\n"
    );
}

#[test]
fn near_copies_are_found_however_many_there_are() {
    let copy =
        |at: usize| format!("(;{};{}[ss]{})", long(0..at), ["B", "W"][at % 2], long(at + 1..160));
    let all = game("EV[Cup]", 160) + &(20..140).map(copy).collect::<String>();
    assert!(pipe("dedupe --near", all).stderr.contains("1 unique game;"));
}

#[cfg(unix)]
#[test]
fn a_file_is_no_copy_of_itself() {
    let folder = Folder::with(&[("d/a.sgf", &game("", 80))]);
    std::os::unix::fs::symlink("a.sgf", folder.0.path().join("d/link.sgf")).unwrap();
    assert_eq!(folder.run("dedupe d/a.sgf#1 ./d/a.sgf#1 d d/a.sgf").stdout, "");
}

#[test]
fn new_games_join_an_archive_once_and_touch_no_other() {
    let (before, after) = ("(;C[kept\\:as  it\r\nwas];B[aa])\r\n", "\n(;KM[6,5];B[bb])");
    let folder = Folder::with(&[
        ("archive/A-B.sgf", &format!("{before}{}{after}", game("PB[A]PW[B]", 80).trim())),
        ("new/longer.sgf", &game("PB[A]PW[B]C[Note.]", 120)),
        ("new/rematch.sgf", &opening("PB[A]PW[B]")),
        ("new/empty.sgf", "(;PB[C]C[No moves.])"),
    ]);
    let add = "dedupe new --into archive --name {black}-{white}";
    let (files, planned) = (folder.files(), folder.run(&format!("{add} --diff")).stdout);
    assert_eq!(folder.files(), files);
    assert_eq!(folder.run(add).stdout, planned);
    assert_eq!(
        folder.files()[..3],
        ["archive/A-B.sgf", "archive/A-B~2.sgf", "archive/C-unknown.sgf"]
    );
    let updated = folder.read("archive/A-B.sgf");
    assert!(updated.starts_with(before.trim()) && updated.ends_with(after.trim()), "{updated}");
    assert_eq!(column(&folder, "archive/A-B.sgf", "moves"), json!([1, 120, 1]));
    assert_eq!(folder.run("diff --lost new archive").code, 0);

    folder.run("edit --in-place --set EV=Cup archive");
    assert!(folder.run(add).stderr.contains("0 games added, 0 updated, 3 already there"));
    assert_eq!(folder.run("dedupe archive/A-B.sgf --into archive").code, 2);
}

#[test]
fn an_archived_file_that_rewriting_would_harm_is_left_alone() {
    let with_notes = format!("my notes\n{}", game("", 80));
    let folder =
        Folder::with(&[("archive/a.sgf", &with_notes), ("new/a.sgf", &game("C[Note.]", 80))]);
    for _week in 0..2 {
        assert_eq!(folder.run("dedupe new --into archive").code, 0);
        assert_eq!(folder.files(), ["archive/a.sgf", "archive/a~2.sgf", "new/a.sgf"]);
    }
    assert_eq!(folder.read("archive/a.sgf"), with_notes);
}

#[test]
fn a_name_never_replaces_another_game_or_a_longer_copy() {
    let folder = Folder::with(&[
        ("a.sgf", &game("PB[A]", 80)),
        ("b.sgf", &opening("PB[A]")),
        ("c.sgf", &game("PB[A]", 60)),
    ]);
    for inputs in ["a.sgf", "b.sgf", "b.sgf a.sgf --rotate 90", "c.sgf"] {
        assert_eq!(
            folder.run(&format!("convert --split --name {{black}} -o out --force {inputs}")).code,
            0
        );
    }
    assert_eq!(column(&folder, "out", "moves"), json!([80, 4, 60]));
}

#[test]
fn what_is_lost_is_listed_whatever_the_format_and_orientation() {
    let folder = Folder::with(&[("old/a.sgf", &game("PB[A]C[Note.]", 100)), ("old/b.sgf", GAME)]);
    folder.write(
        "new.jsonl",
        pipe("convert --to json --mirror left-right", game("PB[A]", 70)).stdout,
    );
    let run = folder.run("diff --lost old new.jsonl");
    assert_eq!(
        (run.code, &*run.stdout.replace('\\', "/")),
        (
            1,
            "old/a.sgf: new.jsonl lacks a comment at move 0, C[Note.]\n\
            old/a.sgf: new.jsonl lacks 30 moves of the main line, from move 71\n\
            old/b.sgf: the whole game is lost\n"
        )
    );
    crate::schemas::assert_fits(
        crate::schemas::closed_schema("lost"),
        &folder.run("diff --lost --format jsonl old new.jsonl").rows(),
    );
    assert_eq!(folder.run("diff --lost old .").code, 1, "records prove nothing about themselves");
    assert_eq!(folder.run("diff --lost --max-nodes 50 old old").code, 2);
}

#[test]
fn figures_about_people_count_a_game_once_in_any_number_of_shards() {
    let folder = Folder::with(&[
        ("g/1.sgf", &game("PB[A]PW[B]RE[B+R]", 90)),
        ("g/2.sgf", &game("PB[A]PW[B]RE[B+R]", 70)),
        ("g/3.sgf", &game("PB[A]PW[bee]", 95)),
        ("g/4.sgf", &opening("PB[A]PW[B]RE[W+R]")),
        ("g/5.sgf", &opening("PB[A]PW[B]RE[W+R]")),
    ]);
    let standings = folder.run("summarize --standings --format jsonl g");
    assert_eq!(standings.column("wins"), json!([2, 1]));
    assert!(standings.stderr.contains("2 duplicates left out"), "{}", standings.stderr);
    assert_eq!(
        folder.run("summarize --by player --format jsonl g").column("games"),
        json!([3, 3, 1])
    );
    assert_eq!(folder.run("summarize --by size --format jsonl g").column("games"), json!([5]));
    assert_eq!(folder.run("summarize --for A --format jsonl g").column("games"), json!([3]));
    for flags in ["", "--for A", "--by player"] {
        let shard = |number| {
            folder.run(&format!("summarize --format json --shard {number}/3 {flags} g")).stdout
        };
        let merged = pipe("summarize --merge-shards", [1, 2, 3].map(shard).concat());
        let whole = folder.run(&format!("summarize {flags} g"));
        assert_eq!((merged.stdout, merged.stderr), (whole.stdout, whole.stderr), "{flags}");
    }
}

#[test]
fn shards_merge_only_with_those_of_their_own_run() {
    let folder = Folder::with(&[("a/1.sgf", GAME), ("a/2.sgf", GAME), ("b/x.sgf", GAME)]);
    let merged = |shards: &[&str]| {
        let shard = |flags| folder.run(&format!("summarize --format json --shard {flags}")).stdout;
        pipe("summarize --merge-shards", shards.iter().map(shard).collect::<String>()).code
    };
    assert_eq!(merged(&["1/2 a", "1/1 b", "2/2 ./a"]), 0);
    for mixed in [
        &["1/2 a", "2/2 b"][..],
        &["1/2 a", "2/2 a --komi 1"],
        &["1/1 a", "1/1 a"],
        &["1/1 a", "1/2 a", "2/2 a"],
    ] {
        assert_eq!(merged(mixed), 2, "{mixed:?}");
    }
}

#[test]
fn an_alias_is_suggested_only_on_enough_evidence() {
    let pair = game("PB[Ada Lee]PW[B]", 80) + &game("PB[-ada-]PW[B]", 80);
    let run = pipe("dedupe --suggest-aliases", &*pair);
    assert_eq!(run.stdout, "Ada Lee\t-ada-\n");
    assert!(run.stderr.contains("joined: Ada Lee (1 game) and -ada- (1 game) share 1 game"));
    assert_eq!(
        pipe("dedupe --suggest-aliases", pair + &opening("PB[-ada-]").repeat(20)).stdout,
        ""
    );
}

#[test]
fn a_file_that_is_named_by_an_alias_holds_that_name() {
    let folder = Folder::with(&[("a.sgf", &opening("PB[ada77]")), ("names.tsv", "Ada\tada77\n")]);
    folder.run("convert --aliases names.tsv --split --name {black} a.sgf -o out");
    assert_eq!(column(&folder, "out/Ada.sgf", "black"), json!(["Ada"]));
    assert_eq!(folder.run("diff --lost a.sgf out").code, 0);
}

#[test]
fn a_guess_at_an_encoding_survives_a_merge_and_is_undone_alone() {
    let folder =
        Folder::with(&[("in/a.sgf", &format!("(;CA[UTF-8]PW[이세돌]EV[x]{})", long(0..60)))]);
    let gbk = [&b"(;C[\xB9\xC5\xC1\xA6]"[..], long(0..55).as_bytes(), b")"].concat();
    folder.write("in/b.sgf", gbk);
    assert!(folder.run("convert --strip-comments in/b.sgf").stdout.is_ascii());
    folder.run("dedupe in -o out");
    assert!(folder.run("validate out/a.sgf").stdout.contains("guessed-encoding"));
    let undone = folder.run("convert --encoding gbk out/a.sgf").stdout;
    assert!(undone.contains("PW[이세돌]") && undone.contains("C[古力]"), "{undone}");
}

#[test]
fn a_comment_at_the_head_of_a_variation_stays_with_it() {
    let problem = |lines: &str| format!("(;AB[aa][ba]AW[ab](;B[cc]){lines})");
    let folder = Folder::with(&[
        ("old/a.sgf", &problem("(;B[dd])(;B[ff]C[Too far.])")),
        ("new.sgf", &problem("(;C[Correct];B[dd])(;C[Wrong];B[ff])")),
        ("crossed.sgf", &problem("(;C[Wrong];B[dd])(;C[Correct];B[ff])")),
    ]);
    assert_eq!(folder.run("diff --lost new.sgf crossed.sgf").code, 1);
    folder.run("dedupe new.sgf --into old");
    let merged = folder.read("old/a.sgf").replace('\n', "");
    assert!(merged.ends_with("(;B[dd]C[Correct])(;B[ff]C[Too far.Wrong]))"), "{merged}");
    assert_eq!(folder.run("diff --lost new.sgf old").code, 0);

    folder.write("new.sgf", problem("(;C[Both lose](;B[dd])(;B[gg]))"));
    folder.run("dedupe new.sgf --into old");
    assert!(
        folder
            .read("old/a.sgf")
            .replace('\n', "")
            .ends_with("(;C[Both lose]N[from new.sgf](;B[dd])(;B[gg])))")
    );
}

#[test]
fn an_archived_game_plays_on_unless_the_copy_names_the_other_winner() {
    for (result, moves) in [("", 70), ("RE[W+R]", 60)] {
        let folder = Folder::with(&[
            ("old/a.sgf", &format!("(;PB[Ada]{};RE[B+R])", long(0..60))),
            ("new.sgf", &format!("(;PB[Ada]{result}{})", long(0..70))),
        ]);
        folder.run("dedupe new.sgf --into old");
        let rows = folder.run("summarize --games --format jsonl old");
        assert_eq!((rows.column("moves"), rows.column("result")), (json!([moves]), json!(["B+R"])));
        assert_eq!(folder.run("diff --lost new.sgf old").code, 0);
    }
}

#[test]
fn one_line_of_a_shared_tree_does_not_replace_its_other_games() {
    let tree = "(;SZ[9];B[ee](;W[cc]PB[Ada]PW[Ben])(;W[dd]PB[Cy]PW[Di]))";
    let folder = Folder::with(&[("t.sgf", tree)]);
    assert_eq!(folder.run("convert --in-place --main-line --variation 1 t.sgf").code, 2);
    assert_eq!(folder.read("t.sgf"), tree);
    let line = folder.run("convert --main-line --variation 1 t.sgf");
    assert!(line.code == 0 && line.stdout.contains("PB[Cy]"));
}

#[test]
fn a_game_whose_copies_name_different_winners_counts_for_nobody() {
    let copy = |result| format!("(;PB[Ada]PW[Ben]RE[{result}]{})", long(0..60));
    let games = [copy("B+R"), copy("W+R"), "(;PB[Ada]PW[Ben]RE[W+T];B[aa])".to_owned()].concat();
    for flags in ["--standings", "--by player", "--by player --for Ben"] {
        let run = pipe(&format!("summarize {flags} --format jsonl"), &*games);
        let ben = run.rows().into_iter().find(|row| row["player"] == "Ben").unwrap();
        assert_eq!((&ben["wins"], &ben["losses"]), (&json!(1), &json!(0)), "{flags}");
        assert!(run.stderr.contains("1 game left out"), "{}", run.stderr);
    }
    let page = pipe("score --format html", games + &copy("?")).stdout;
    assert_eq!(page.matches("data-white=\"Ben\"").count(), 2, "the contested game, and the other");
}

#[test]
fn a_players_next_moves_count_a_game_once() {
    let game = format!("(;PB[Ada]PW[Ben]RE[W+R]{})", long(0..60));
    let run = pipe("find --for Ben --position B19 --next --format jsonl", game.repeat(2));
    assert_eq!(run.column("games"), json!([1]));
    assert!(run.stderr.contains("1 duplicate left out"));
}

#[test]
fn copies_agree_if_the_same_player_wins() {
    let copy = |header| format!("(;{header}{})", long(0..60));
    for (other, wins) in
        [("PB[Ben]PW[Ada]RE[W+R]", 1), ("PB[Ben]PW[Ada]RE[B+R]", 0), ("PB[Ada]PW[Ben]RE[0]", 0)]
    {
        for flags in ["--standings", "--by player", "--by player --for Ada"] {
            let games = copy("PB[Ada]PW[Ben]RE[B+R]") + &copy(other);
            let rows = pipe(&format!("summarize {flags} --format jsonl"), games).rows();
            let won = rows.iter().filter(|row| row["player"] == "Ada" && row["wins"] == 1);
            assert_eq!((won.count(), rows.is_empty()), (wins, wins == 0), "{other} {flags}");
        }
    }
}
