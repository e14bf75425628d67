"""A game's page in headless Chromium, with real clicks and keys, and in print."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader


@pytest.fixture
def opened(browser, sgfkit, tmp_path):
    def open_page(record="fixtures/diagrams/lesson.sgf", **options):
        sgfkit(f"convert {record} --force -o page.html")
        page = browser.new_page(**options)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    return open_page


def assert_at(page, move, stones):
    expect(page.locator(".viewer .verdict")).to_have_text(move)
    expect(page.locator(".viewer .stone")).to_have_count(stones)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_keys_step_through_captures_to_the_count(opened):
    page = opened()
    assert_at(page, "Start", 0)
    press(page, "PageDown" + " ArrowRight" * 5)
    assert_at(page, "Move 15: Black A6", 14)
    expect(page.locator(".viewer .comment")).to_have_text("Black captures one stone.")
    press(page, "ArrowLeft")
    assert_at(page, "Move 14: White B8", 14)
    press(page, "End")
    expect(page.locator(".viewer .captures")).to_contain_text("Counted as B+4.5")


def test_a_variation_is_reached_by_a_click_or_by_keys_alone(opened):
    page = opened()
    press(page, "PageDown ArrowRight")
    page.get_by_role("button", name="Variation: B7").click()
    assert_at(page, "Move 12: White B7 (variation)", 12)
    page.get_by_role("button", name="Back to the game").click()
    press(page, "ArrowRight")
    assert_at(page, "Move 12: White B4", 12)
    press(page, "ArrowDown")
    assert_at(page, "Move 12: White B7 (variation)", 12)


COMMENTARY = """(;SZ[9]GN[A lesson]KM[6.5]RE[W+30.5];B[ea]C[First.];W[fa]
(RN[1]N[The hane];B[ea];W[fa];B[cc]C[Black 1 is thin.];W[dd])
;B[eb]LB[cc:Q]C[Q is next.];W[fb]MN[40]DD[aa:bb]VW[aa:ff];B[ec]DD[]VW[]
(RN[2]N[Too late];B[ea];W[fa];B[eb];W[fb];B[gg]);W[fc]LB[aa:\u2028\u202a]
;B[ed];W[fd];B[ee];W[fe];B[ef];W[ff];B[eg];W[fg];B[eh];W[fh];B[ei];W[fi]LB[bb:Z]C[Not Z.])"""


@pytest.fixture
def commentary(opened, tmp_path):
    (tmp_path / "a.sgf").write_text(COMMENTARY)
    return lambda **options: opened("a.sgf", **options)


def labels(page):
    return page.locator(".viewer svg > g:last-child text").all_text_contents()


def test_a_diagram_is_offered_by_name_where_it_leaves_the_game_and_is_numbered(commentary):
    page = commentary()
    expect(page.locator(".choices button")).to_have_count(0)
    press(page, "ArrowRight ArrowRight")
    expect(page.get_by_role("button", name="Variation: The hane")).to_be_visible()
    press(page, "ArrowDown End")
    assert_at(page, "Move 4: White D6 (variation)", 4)
    assert sorted(labels(page)) == ["1", "2"]
    press(page, "ArrowLeft ArrowLeft End")
    expect(page.locator(".viewer .stone")).to_have_count(18)


def test_the_count_keeps_the_last_comments_letters_and_remarks_on_the_record(commentary):
    page = commentary()
    press(page, "End")
    assert labels(page) == ["Z"]
    expect(page.locator(".viewer .captures")).to_contain_text("but the record says W+30.5")


def test_the_records_window_dimming_numbers_and_name_are_followed(commentary):
    page = commentary()
    assert "A lesson" in page.title()
    whole = page.locator(".viewer svg").get_attribute("viewBox")
    press(page, "ArrowRight " * 4)
    assert_at(page, "Move 40: White F8", 4)
    expect(page.locator(".viewer .dimmed")).to_have_count(4)
    assert page.locator(".viewer svg").get_attribute("viewBox") != whole
    press(page, "ArrowRight")
    expect(page.locator(".viewer .dimmed")).to_have_count(0)
    assert page.locator(".viewer svg").get_attribute("viewBox") == whole


def test_the_next_comment_is_a_key_away_and_a_reload_keeps_the_place(commentary):
    page = commentary()
    expect(page.locator(".keys")).to_be_visible()
    press(page, "c c c")
    page.wait_for_url("**#1-3")
    page.reload()
    expect(page.locator(".viewer .comment")).to_have_text("Q is next.")


@pytest.mark.parametrize("width, height", [(360, 640), (740, 340)])
def test_a_phone_shows_the_board_the_buttons_and_the_comment_together(commentary, width, height):
    page = commentary(viewport={"width": width, "height": height}, has_touch=True)
    page.get_by_role("button", name="Next comment").tap()
    for part in ("svg", ".controls", ".comment"):
        expect(page.locator(f".viewer {part}")).to_be_in_viewport(ratio=1)


def test_without_scripts_each_comment_has_its_letters_and_variations_are_in_order(commentary):
    page = commentary(java_script_enabled=False)

    def figure(text):
        return page.locator("figure", has_text=text).locator("svg text").all_text_contents()

    assert "Q" in figure("Q is next.")
    assert figure("Black 1 is thin.").count("1") == figure("Black 1 is thin.").count("2") > 0
    expect(page.locator("figure", has_text="Black 1 is thin.").locator("b")).to_have_text("1 Black C7.")
    captions = page.locator("figcaption").all_text_contents()
    assert captions[-2:] == ["Variation 1, at move 3: The hane", "Variation 2, at move 5: Too late"]


def test_many_games_are_picked_from_a_list_and_keys_move_the_one_shown(opened):
    page = opened("fixtures/games")
    page.get_by_role("combobox").select_option(index=2)
    press(page, "ArrowRight")
    expect(page.locator("article:visible")).to_have_count(1)
    expect(page.locator("article:visible .viewer .verdict")).to_contain_text("Move 1")


def test_the_report_prints_its_bars_and_every_player(browser, sgfkit, tmp_path):
    games = (f"(;PB[Black{n}]PW[White{n}]RE[B+R];B[aa])" for n in range(40))
    (tmp_path / "a.sgf").write_text("".join(games))
    sgfkit("summarize a.sgf -o report.html")
    page = browser.new_page(color_scheme="dark")
    page.goto((tmp_path / "report.html").as_uri())
    assert "rgb(17, 17, 17) 100%" in page.locator(".rate").first.evaluate("rate => getComputedStyle(rate).backgroundImage")
    page.pdf(path=tmp_path / "report.pdf")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "report.pdf").pages)
    assert all(f"White{n}" in text for n in range(40))
    page.emulate_media(media="print")
    expect(page.locator(".bar span").first).to_have_css("print-color-adjust", "exact")


def test_a_phone_needs_no_sideways_scrolling_and_takes_taps(opened):
    page = opened(viewport={"width": 360, "height": 740}, has_touch=True, color_scheme="dark")
    page.locator(".viewer svg").tap()
    page.get_by_role("button", name="Next move").tap()
    assert_at(page, "Move 2: White C4", 2)
    page.get_by_role("slider").fill("9")
    assert_at(page, "Move 9: Black C6", 9)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_print_and_a_browser_without_scripts_show_the_figures(opened, tmp_path):
    expect(opened(java_script_enabled=False).get_by_text("Black cuts.")).to_be_visible()
    opened().pdf(path=tmp_path / "page.pdf")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "page.pdf").pages)
    assert "Figure 2" in text and "Black cuts." in text and "connect here instead" in text
    assert "has captured" not in text


def test_record_text_runs_nothing(opened, tmp_path):
    attack = "'\"></script><img src=x onerror=document.title='run'>"
    (tmp_path / "a.sgf").write_text(f"(;SZ[9]PB[{attack}];B[aa]C[{attack}]LB[bb:{attack}])")
    page = opened("a.sgf")
    press(page, "End")
    expect(page.locator(".viewer .comment")).to_have_text(attack)
    assert page.title() != "run" and page.locator("img").count() == 0


@pytest.fixture
def page_of(opened, tmp_path):
    def open_text(sgf, **options):
        (tmp_path / "a.sgf").write_text(sgf)
        return opened("a.sgf", **options)

    return open_text


def test_a_figure_keeps_the_marks_and_labels_that_lie_on_numbered_stones(page_of):
    page = page_of("(;SZ[9];B[cc];W[gg];B[cg]TR[cc]LB[gg:A]C[The marked stone faces A.])", java_script_enabled=False)
    figure = page.locator("figure svg").first
    expect(figure.locator('path[stroke="#cc2222"]')).to_have_count(1)
    assert "A at 2" in figure.locator("text").all_text_contents()


def test_sinas_diagram_is_numbered_from_its_own_first_move(page_of):
    page = page_of(r"(;SZ[9];B[aa];W[bb];B[cc](RN[boilerplate]PT[2];B[aa];W[bb];B[cc];W[gg]C[\!White 3 fails.]);W[dd];B[ee])")
    press(page, "ArrowRight")
    expect(page.locator(".choices button")).to_have_text(["Next: B8", "Variation: B8"])
    press(page, "ArrowDown End")
    assert labels(page) == ["3", "2", "1"]
    expect(page.locator(".viewer .comment")).to_have_text("White 3 fails.")


def test_long_words_leave_the_board_in_view(page_of):
    words = "A line of words.\n" * 120
    page = page_of(f"(;SZ[19]GC[{words}]C[{words}];B[pd])", viewport={"width": 1280, "height": 800})
    expect(page.locator(".viewer svg")).to_be_in_viewport(ratio=1)


def test_a_new_address_is_followed_in_the_same_tab(opened):
    page = opened()
    page.evaluate("location.hash = '#1-2'")
    assert_at(page, "Move 2: White C4", 2)


def test_the_keys_play_while_the_list_of_games_has_the_focus(opened):
    page = opened("fixtures/games")
    page.get_by_role("combobox").focus()
    press(page, "ArrowRight ArrowDown")
    expect(page.get_by_role("combobox")).to_have_value(page.locator("option").first.text_content())
    expect(page.locator("article:visible .viewer .verdict")).to_contain_text("Move 1")


BOOK = "(;GN[Corners]C[A preface.](;C[problem 1]PL[B]AB[ac][bc]AW[ab][bb])(;C[problem 2]PL[W]AB[ad]AW[aa][ba];W[ab]))"


def test_a_book_opens_each_problem_cropped_and_named_and_leads_to_the_next(page_of):
    page = page_of(BOOK)
    expect(page.locator("option")).to_have_text(["1. problem 1", "2. problem 2"])
    assert_at(page, "Start", 4)
    assert page.content().count("A preface.") == 1
    page.get_by_role("button", name="Next ›").click()
    problem = page.locator("article:visible")
    expect(problem.locator(".stone")).to_have_count(3)
    expect(problem.locator("p.brief").first).to_contain_text("White to play")
    assert float(problem.locator(".viewer svg").get_attribute("viewBox").split()[2]) < 500
    press(page, "p")
    expect(page.locator("article:visible h1")).to_have_text("problem 1")


def test_a_cropped_problem_shows_its_coordinates_and_who_plays_on_a_phone(opened):
    page = opened("fixtures/diagrams/problem.sgf", viewport={"width": 375, "height": 667})
    board = page.locator(".viewer svg").bounding_box()
    for name in ["T", "19"]:
        box = page.locator(".viewer .coordinate").get_by_text(name, exact=True).bounding_box()
        assert 0 <= box["x"] - board["x"] < board["width"] and 0 <= box["y"] - board["y"] < board["height"]
    expect(page.locator(".viewer .task")).to_contain_text(" to play")
    expect(page.locator(".viewer .task")).to_be_in_viewport()


def test_a_whole_board_on_a_sheet_is_printed_large(opened, tmp_path):
    (tmp_path / "a.sgf").write_text("(;AB[bb][rr]AW[br][rb];B[jj];W[jk])")
    page = opened("a.sgf --problems")
    page.emulate_media(media="print")
    centimetres = page.locator("svg").last.bounding_box()["height"] / 96 * 2.54
    assert centimetres > 11


NESTED = "(;SZ[9]KM[0.5]AB[ea:ei]AW[fa:fi];B[aa](;W[];B[])(;W[hh](;B[bb])(;B[cc];W[gg])))"


def test_print_leads_from_a_move_to_its_variation_and_counts_the_game_before_those(page_of):
    text = page_of(NESTED, java_script_enabled=False).locator(".book").inner_text()
    wanted = ["White passes. See variation 1.", "Counted as", "Variation 1,", "Variation 2, at move 2, leaving variation 1 after its move 1"]
    places = [text.index(words) for words in wanted]
    assert places == sorted(places)


def test_next_names_the_move_that_the_right_arrow_plays(page_of):
    page = page_of(NESTED)
    press(page, "ArrowRight ArrowDown")
    page.get_by_role("button", name="Variation: C7").click()
    press(page, "ArrowLeft")
    expect(page.get_by_role("button", name="Next: C7")).to_be_visible()
    press(page, "ArrowRight")
    expect(page.locator(".viewer .verdict")).to_contain_text("Black C7")
