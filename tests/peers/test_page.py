"""A game's page in headless Chromium, with real clicks and keys, and in print."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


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
