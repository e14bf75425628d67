//! Pages, figures and problem sheets. `tests/peers` tries the pages in a browser.

use crate::{Folder, fixture, pipe};

#[test]
fn a_page_is_small_self_contained_and_shows_record_text_as_text() {
    let game = String::from_utf8(fixture("games/19x19-dame-unfilled.sgf")).unwrap();
    let hostile = "C[</script><b>'\"]LB[aa:'><b>]PC[<b>]EV[";
    let page = pipe("convert --to html", game.replacen("EV[", hostile, 1)).stdout;
    assert!(page.len() < 150_000 && !page.contains("<b>") && !page.contains(" src="));
    assert!(page.contains("&lt;/script&gt;") && page.contains("Counted as W+23.5"));
}

#[test]
fn each_figure_is_a_file_and_a_named_file_takes_its_format() {
    let folder = Folder::with(&[]);
    folder.write("a.sgf", fixture("games/9x9-japanese.sgf"));
    assert_eq!(folder.run("convert --to svg --figures 20 a.sgf -o out").code, 0);
    assert_eq!(folder.run("convert a.sgf -o kifu.png").code, 0);
    assert_eq!(
        folder.files(),
        ["a.sgf", "kifu.png", "out/a-figure01.svg", "out/a-figure02.svg", "out/a-figure03.svg"]
    );
    assert!(folder.read("out/a-figure02.svg").contains("moves 21 to 40"));
    assert!(std::fs::read(folder.0.path().join("kifu.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_sheet_of_problems_has_its_answers_at_the_end() {
    let problems =
        [fixture("diagrams/problem.sgf"), b"(;SZ[9]AB[aa]AW[ba];W[ab]C[Taken.])".to_vec()];
    let sheet = pipe("convert --to html --problems", problems.concat()).stdout;
    let places = ["Black to play", "White to play", "Answers", "The middle of three.", "Taken."]
        .map(|text| sheet.find(text).unwrap_or_else(|| panic!("{text} is missing")));
    assert!(places.is_sorted(), "{places:?}");
}

#[test]
fn a_line_of_moves_can_carry_fields() {
    let line = pipe("convert --to moves --fields size,komi,result", "(;SZ[9]KM[7];B[ee])").stdout;
    assert_eq!(line, "9x9\t7\t-\tB:E5\n");
}

#[test]
fn a_small_record_that_would_fill_the_memory_is_refused() {
    let marks = pipe("convert --to html", format!("(;SZ[52]{})", ";TR[aa:ZZ]".repeat(200)));
    assert!(marks.code > 0 && marks.stderr.contains("a page takes at most"), "{}", marks.stderr);
    let long = format!("(;SZ[52];B[aa]{})", ";W[];B[]".repeat(1000));
    let arrays = Folder::with(&[("a.sgf", &long)]).run("convert --to npz a.sgf -o out");
    assert!(arrays.code > 0 && arrays.stderr.contains("arrays take at most"), "{}", arrays.stderr);
}

#[test]
fn a_page_shows_foxs_codes_as_characters_and_is_titled_without_its_path() {
    let folder = Folder::with(&[(
        "private/a.sgf",
        r"(;AP[foxwq];B[aa]C[/\u0022jueyi\u0022ko\u0022 \u003e 2])",
    )]);
    let page = folder.run("convert --to html private/a.sgf").stdout;
    assert!(
        page.contains("&quot;ko&quot; &gt; 2")
            && !page.contains("private")
            && !page.contains("jueyi")
    );
}

#[test]
fn the_codes_in_a_fox_games_name_are_shown_as_characters() {
    for players in ["", "PB[Ada]PW[Ben]"] {
        let record = format!(r"(;AP[foxwq]{players}GN[Final\u003clive\u003e];B[pd])");
        assert!(pipe("convert --to html", record).stdout.contains("Final&lt;live&gt;"));
    }
}

#[test]
fn a_png_has_each_stone_in_its_colour_on_its_point() {
    let folder = Folder::with(&[("a.sgf", "(;SZ[9]AB[aa]AW[ba])")]);
    folder.run("convert a.sgf --no-coordinates -o a.png");
    let file = std::fs::read(folder.0.path().join("a.png")).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let row = reader.next_frame(&mut pixels).unwrap().line_size;
    // The first point is 60 pixels from each edge, and the lines are 80 apart.
    let at = |x: usize, y: usize| &pixels[y * row + 3 * x..][..3];
    let (black, white, wood) = ([0x11; 3], [0xFF; 3], [0xE3, 0xBD, 0x78]);
    assert_eq!([at(70, 70), at(150, 70), at(230, 70), at(220, 100)], [black, white, wood, black]);
}
