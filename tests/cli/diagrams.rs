//! `show`, the pictures of `convert`, and the report as a page.

use crate::{Folder, GAME, pipe, run};

#[test]
fn any_move_of_any_variation_is_shown() {
    let show = |flags: &str| {
        run(&format!("show -q --crop auto fixtures/diagrams/problem.sgf {flags}")).transcript()
            + "\n"
    };
    insta::assert_snapshot!(
        ["--move 0", "--variation 1", "--variation 2", "--move 5"].map(show).concat()
    );
}

#[test]
fn colour_is_used_only_when_wanted() {
    assert!(pipe("show --color always", GAME).stdout.contains('●'));
    assert!(pipe("show", GAME).stdout.replace('–', "").is_ascii());
}

#[test]
fn a_kifu_notes_the_moves_that_it_cannot_draw() {
    let ko = "(;SZ[5]PB[<Ada> & co]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[ee];B[];W[bb];B[ae];W[];B[cb]LB[aa:<\u{1}])";
    let svg = pipe("convert --to svg --moves 1..", ko).stdout;
    assert!(svg.contains(">3 pass, 4 at B4,") || svg.contains(">3 pass, 4 at B4<"), "{svg}");
    assert!(
        svg.contains("7 at 1<") && svg.contains("&lt;Ada&gt; &amp; co") && svg.contains(">&lt;<")
    );
}

#[test]
fn the_pictures_in_the_readme_are_current() {
    let svg =
        run("convert fixtures/games/19x19-dame-unfilled.sgf --to svg --moves 1..80 --no-caption")
            .stdout;
    assert_eq!(svg, include_str!("../../docs/images/kifu.svg").replace("\r\n", "\n"));
}

#[test]
fn each_game_gets_its_own_picture_with_its_text_drawn() {
    let folder = Folder::with(&[("a.sgf", "(;SZ[2]LB[aa:A])(;SZ[2]LB[aa:B])")]);
    assert!(folder.run("convert --to svg a.sgf").stderr.contains("use -o DIR"));
    assert_eq!(folder.run("convert --to png a.sgf -o out").code, 0);
    let [first, second] =
        ["out/a.png", "out/a-2.png"].map(|name| std::fs::read(folder.0.path().join(name)).unwrap());
    assert!(first.starts_with(b"\x89PNG") && first != second);
}

const PLAYERS: &str = "(;PB[<script>document.title='run'</script>]PW[Zed]RE[W+R];B[pd];W[dd];B[pp];W[dp])(;PB[Zed]PW[Mia]RE[W+R];B[dp];W[pp];B[dd];W[pd])";

#[test]
fn the_page_needs_nothing_else_and_joins_turned_openings() {
    let page = pipe("summarize --format html", PLAYERS).stdout;
    assert!(
        page.contains("<figcaption>2 games<br>Black wins 0.0%") && page.contains("&lt;script&gt;")
    );
    assert!(!page.contains("src=") && !page.contains("href=") && !page.contains("url("));
}

#[cfg(unix)]
#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_page_sorts_fits_a_phone_and_runs_no_record() {
    const PROBE: &str = r#"<iframe src="page.html" width="360" onload="
        const page = this.contentDocument;
        const names = () => [...page.querySelectorAll('.sortable tbody th')].map(cell => cell.textContent[0]).join('');
        const seen = [page.title, names(), page.documentElement.scrollWidth <= 360];
        for (const column of [0, 0, 4]) { page.querySelectorAll('button')[column].click(); seen.push(names()); }
        document.body.textContent = seen.join('|').replaceAll('<', 'S');"></iframe>"#;
    let folder = Folder::with(&[
        ("page.html", &pipe("summarize --format html", PLAYERS).stdout),
        ("probe.html", PROBE),
    ]);
    let is_root = std::os::unix::fs::MetadataExt::uid(&folder.0.path().metadata().unwrap()) == 0;
    let flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update \
        --allow-file-access-from-files --user-data-dir=profile --dump-dom probe.html";
    let mut chromium = std::process::Command::new("chromium");
    chromium
        .current_dir(folder.0.path())
        .args(is_root.then_some("--no-sandbox"))
        .args(flags.split_whitespace());
    let dom = String::from_utf8(chromium.output().unwrap().stdout).unwrap();
    assert!(dom.contains("2 Go games|ZSM|true|SMZ|ZMS|MZS"), "{dom}");
}
