"""A league's page and a player's report in headless Chromium: on a desktop, on a phone and in print."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

PHONE = {"viewport": {"width": 360, "height": 740}}


def finished(header, column):
    """A 9x9 game of two walls, whose count depends on the column of Black's."""
    black, white = "abcdefghi"[column : column + 2]
    moves = "".join(f";B[{black}{row}];W[{white}{row}]" for row in "abcdefghi")
    return f"(;SZ[9]KM[6.5]RU[Japanese]EV[Spring League]DT[2026-03-01]{header}{moves};B[];W[])\n"


def short(header):
    return f"(;EV[Spring League]{header};B[pd];W[dp])\n"


MESSY = {
    "right": finished("RO[1]PB[Ada]PW[Ben]RE[B+2.5]", 4),
    "right-again": finished("RO[1]PB[ADA]PW[Ben]RE[B+2.5]", 4),
    "right-without-result": finished("RO[1]PB[Ada]PW[Ben]", 4),
    "swapped": finished("RO[1]PB[Cy]PW[<b>Di]RE[B+15.5]", 3),
    "swapped-again": finished("RO[1]PB[Cy]PW[<b>Di]RE[B+15.5]", 3),
    "no-result": finished("RO[2]PB[Ada]PW[Cy]", 5),
    "broken": "(;RO[2]PB[Ben]PW[<b>Di]RE[W+3.5];B[aa];W[aa])",
    "contested": finished("RO[3]PB[Ben]PW[Cy]RE[W+33.5]", 2),
    "contested-again": finished("RO[3]PB[Ben]PW[Cy]RE[B+33.5]", 2),
    "resigned": short("RO[3]PB[Ada]PW[<b>Di]RE[B+R]"),
    "drawn": short("RO[4]PB[Ada]PW[Cy]RE[0]"),
    "void": short("RO[4]PB[Ben]PW[<b>Di]RE[Void]"),
    "nameless": "(;SZ[7]KM[0.5]RE[B+20.5]AB[ca:cg]AW[da:dg];B[];W[])",
    "junk": "no game at all",
}


@pytest.fixture
def opened(browser, sgfkit, tmp_path):
    def open_page(command, records, **options):
        (tmp_path / "games").mkdir(exist_ok=True)
        for name, text in records.items():
            (tmp_path / "games" / f"{name}.sgf").write_text(text)
        # A broken record makes the exit code 1.
        sgfkit(f"{command} games --force -o page.html", codes=(0, 1))
        page = browser.new_page(**options)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    return open_page


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def round_robin(players):
    pairs = [(a, b) for a in range(players) for b in range(a)]
    names = "PB[Player Number{}]PW[Player Number{}]"
    return {"all": "".join(short(f"RO[{(a + b) % players + 1}]{names.format(a, b)}RE[B+R]") for a, b in pairs)}


def sheets(page, tmp_path):
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    return [" ".join(sheet.extract_text().split()) for sheet in PdfReader(tmp_path / "page.pdf").pages]


def test_the_totals_count_the_rows(opened):
    page = opened("score", MESSY)
    games, *parts = re.findall(r"(\d+) (?:with )?([a-z ]+)", texts(page, "#totals b")[0])
    rows = Counter(texts(page, "#results .status"))
    assert games == (str(rows.total()), "games") == ("9", "games")
    assert {status: int(count) for count, status in parts if count != "0"} == rows
    assert rows == {"confirmed": 1, "disputed": 2, "not checked": 3, "no result": 2, "contested": 1}
    expect(page.locator("#totals")).to_contain_text("4 games are not in the standings")
    expect(page.locator("#totals")).to_contain_text("4 extra records are left out")
    expect(page.locator("#totals")).to_contain_text("1 file is left out")
    assert set(rows) <= set(texts(page, "#legend .status"))


def test_each_disputed_game_has_one_board_that_says_what_its_row_says(opened):
    page = opened("score", MESSY)
    boards = page.locator("#boards article").all()
    assert texts(page, "#boards .status") == ["disputed"] * page.locator("#results .disputed").count()
    for board in boards:
        row = page.locator("#" + board.get_attribute("id").replace("board", "game"))
        expect(row.locator(".story")).to_contain_text(board.locator("> p").text_content())
    assert texts(page, "#boards h3")[1].startswith("Black, not named")


@pytest.mark.parametrize("command", ["score", "summarize --standings"])
def test_the_standings_give_the_points_that_the_rows_credit(opened, command):
    page = opened(command, MESSY)
    credited = Counter()
    for row in page.locator("#results tbody tr").all():
        story = row.locator(".story").text_content()
        credited.update(re.findall(r"(\S+) is credited with the win", story))
        if "half a point" in story:
            credited.update({name: 0.5 for name in texts(row, ".black, .white")})
    players = texts(page, "#standings tbody th a")
    points = dict(zip(players, map(float, texts(page, "#standings .points")), strict=True))
    assert points == {"Ada": 2.5, "Cy": 1.5, "<b>Di": 1, "Ben": 0}
    assert Counter(points) == credited
    for player, line in zip(players, page.locator("#standings tbody tr").all(), strict=True):
        for game in line.locator(".games a").all():
            row = page.locator(game.get_attribute("href"))
            opponent, sign = players[int(game.text_content()[:-1]) - 1], game.text_content()[-1]
            assert set(texts(row, ".black, .white")) == {player, opponent}
            assert texts(row, "td > b") == {"+": [player], "-": [opponent], "=": []}[sign]


def test_a_member_picks_out_their_own_games(opened):
    page = opened("score", MESSY)
    page.locator("#standings").get_by_role("link", name="Ada").click()
    expect(page.locator("#results tbody tr:visible")).to_have_count(4)
    expect(page.locator("#boards")).to_be_hidden()
    page.get_by_label("Show the games of").select_option("Cy")
    expect(page.locator("#boards article:visible")).to_have_count(1)
    page.get_by_label("Show the games of").select_option("")
    expect(page.locator("#results tbody tr:visible")).to_have_count(9)


@pytest.mark.parametrize("records", [MESSY, round_robin(21)], ids=["messy", "large"])
def test_nothing_is_off_the_screen_of_a_phone(opened, records):
    page = opened("score", records, **PHONE)
    right = page.locator("td, td *, svg").evaluate_all("all => all.map(it => it.getBoundingClientRect().right)")
    assert max(right) <= PHONE["viewport"]["width"]


def test_print_has_every_game_of_the_standings_and_headings_on_every_sheet(opened, tmp_path):
    printed = sheets(opened("summarize --standings", round_robin(21)), tmp_path)
    assert len(re.findall(r"\d[+-]", " ".join(printed))) == 21 * 20
    with_results = [sheet for sheet in printed if "is credited" in sheet]
    assert len(with_results) > 2
    assert all("Remarks" in sheet for sheet in with_results)


def opponents(count):
    results = ["", "RE[W+R]"] + ["RE[B+R]"] * count
    return {"own": "".join(short(f"PB[Ada]BR[3k]PW[Rival{n}]DT[2026-01-05]{results[n]}") for n in range(count))}


def test_a_players_report_has_the_name_and_sorts_a_missing_rate_last(opened):
    page = opened("summarize --for Ada", opponents(3))
    expect(page).to_have_title("Ada: 3 Go games")
    expect(page.locator("section", has_text="Rank over time")).to_contain_text("3k")
    for wanted in (["100.0%", "0.0%", "-"], ["0.0%", "100.0%", "-"]):
        page.get_by_role("button", name="Ada's win rate").click()
        assert texts(page, ".sortable td:last-child") == wanted


def test_the_report_repeats_its_headings_in_print(opened, tmp_path):
    printed = sheets(opened("summarize --for Ada", opponents(150)), tmp_path)
    with_rows = [sheet for sheet in printed if "Rival" in sheet]
    assert len(with_rows) > 2
    assert all("Ada won" in sheet for sheet in with_rows)


def test_blacks_gauge_is_black_in_dark_mode(opened):
    page = opened("summarize", opponents(3), color_scheme="dark")
    gauge = page.locator(".rate").first.evaluate("it => getComputedStyle(it).backgroundImage")
    assert re.findall(r"rgb\((\d+)", gauge) == ["17", "255"]
