"""The HTML page, in a browser."""

import pytest
from playwright.sync_api import sync_playwright

from positions import LOYD, MORPHY

DIAGRAM = LOYD.split()[0]


@pytest.fixture
def open_page(program, run, tmp_path):
    """Fails if a page logs an error or fetches anything."""
    complaints = []
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program("chromium"))

        def open_page(*command, width=1200, height=800):
            run(*command, "--html", path := tmp_path / "page.html")
            page = browser.new_page(viewport={"width": width, "height": height})
            for event in ("pageerror", "console", "dialog"):
                page.on(event, lambda what: complaints.append(what))
            page.on("request", lambda asked: asked.url == path.as_uri() or complaints.append(asked))
            page.goto(path.as_uri())
            return page

        yield open_page
        browser.close()
    assert complaints == []


def current(page):
    return page.locator("[aria-current]").all_inner_texts()


def test_moves_play_by_click_and_by_key(open_page):
    page = open_page("solve", LOYD, "#3")
    board = page.locator(".board")
    page.get_by_text("1...Bxg3").first.click()
    assert board.get_attribute("aria-label") == "8/8/7p/5K1k/8/6b1/6PP/4N3"
    assert page.locator(".men use").count() == 7
    for key, move in [
        ("ArrowRight", "2.Nf3"),
        ("ArrowRight", "2...Bb8"),
        ("ArrowDown", "Bc7"),
        ("ArrowRight", "3.g4#"),
        ("ArrowRight", "3.g4#"),
        ("ArrowLeft", "Bc7"),
        ("ArrowLeft", "2.Nf3"),
        ("ArrowLeft", "1...Bxg3"),
        ("ArrowLeft", "1.Rxg3!"),
        ("ArrowDown", "1.Nd3?"),
    ]:
        page.keyboard.press(key)
        assert current(page) == [move]
    page.keyboard.press("ArrowLeft")
    assert (current(page), board.get_attribute("aria-label")) == ([], DIAGRAM)


def test_a_collection_on_a_phone(open_page, tmp_path):
    author = "<img src=x onerror=alert(1)>" + "W" * 80
    (path := tmp_path / "club.epd").write_text(
        f'{MORPHY} #2 author "{author}"\n8/8/8/8 #2\n{LOYD} #3'
    )
    page = open_page("solve", path, width=360)
    assert page.locator(".totals li").all_inner_texts() == ["2 sound", "1 invalid"]
    assert page.locator("h2").first.inner_text() == f"1. {author}"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("forward").last.click()
    assert current(page) == ["1.Rxg3!"]


def is_in_view(page, locator):
    box, size = locator.bounding_box(), page.viewport_size
    return box["y"] >= -1 and box["y"] + box["height"] <= size["height"] + 1


@pytest.mark.parametrize(("width", "height"), [(1200, 800), (360, 640), (640, 360)])
def test_the_board_and_the_move_are_seen_together(open_page, width, height):
    page = open_page("solve", LOYD, "#3", width=width, height=height)
    page.get_by_label("forward").click()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    board, move = page.locator(".board"), page.locator("[aria-current]")
    assert (is_in_view(page, board), is_in_view(page, move)) == (True, True)
    under, over = board.bounding_box(), move.bounding_box()
    assert over["x"] >= under["x"] + under["width"] or over["y"] >= under["y"] + under["height"]


def test_the_index_filters_links_and_hides(open_page, tmp_path):
    (path := tmp_path / "club.epd").write_text(f"{LOYD} #3\n" * 3 + f"{MORPHY} #3\n8/8/8/8 #2\n")
    page = open_page("solve", path)
    assert str(tmp_path) not in page.content()
    page.get_by_label("forward").first.click()
    page.locator(".index a").nth(3).click()
    page.wait_for_function("[...boardsInView].every((each) => !each.closest('#entry-1'))")
    page.keyboard.press("ArrowRight")
    assert page.locator("#entry-1 [aria-current]").all_text_contents() == ["1.Rxg3!"]
    page.get_by_label("Only the unsound ones").check()
    assert page.locator(".index li:visible").all_inner_texts() == ["4. #3 short", "5. invalid"]
    page.get_by_label("Hide the solutions").check()
    assert page.locator(".move:visible, .index .verdict:visible").count() == 0
    page.locator("#entry-4 .reveal").click()
    assert page.locator("#entry-4 .move").first.is_visible()


@pytest.mark.thorough
def test_a_thousand_problems_lay_out_only_what_is_in_view(open_page, tmp_path):
    (path := tmp_path / "many.epd").write_text(f"{MORPHY} #2\n" * 1000)
    page = open_page("solve", path)
    page.locator(".index a").last.click()
    page.locator("#entry-1000 .move").first.click()
    drawn = "[...document.querySelectorAll('.board')]"
    drawn += ".filter((each) => each.checkVisibility({contentVisibilityAuto: true}))"
    assert 0 < page.evaluate(f"{drawn}.length") < 20
    assert current(page) == ["1.Ra6!"]


def test_special_moves_and_series_are_played(open_page):
    page = open_page("solve", "8/8/8/8/8/8/P1k5/4K2R", "ser-=2", "--no-tries")
    for fen, move, after in [
        ("4k2r/8/8/8/8/8/8/K7", "e8g8", "5rk1/8/8/8/8/8/8/K7"),
        ("k7/8/8/Pp6/8/8/8/K7", "a5b6", "k7/8/1P6/8/8/8/8/K7"),
        ("k7/7P/8/8/8/8/8/K7", "h7h8n", "k6N/8/8/8/8/8/8/K7"),
    ]:
        played = (
            "([fen, move]) => { const all = squaresOf(fen); play(all, move); return fenOf(all); }"
        )
        assert page.evaluate(played, [fen, move]) == after
    page = open_page("solve", "7k/8/6K1/8/8/8/8/R7", "ser-h#2")
    page.get_by_text("2.Kh8").click()
    assert page.locator(".board").get_attribute("aria-label") == "7k/8/6K1/8/8/8/8/R7"


def test_the_page_says_what_the_text_says(run):
    def page(*command):
        return run(*command, "--html", "-")[1]

    assert "Refutation: 1...a6!" in page("mate", MORPHY, 2, "--after", "Ra5")
    assert "The shortest mate is in 2" in page("mate", MORPHY, 4, "--shortest")
    assert "The line breaks at 1.Ra5" in page("solve", MORPHY, "#2", "--line", "Ra5")
    assert "The first 48 of 92 are shown" in page("queens", 8, "--all")
    assert "The first 500 of " in page("solve", "7k/8/6K1/8/8/8/8/1Q6", "ser-#4")


def test_other_answers(open_page):
    assert open_page("mate", MORPHY, 2).locator(".move").first.inner_text() == "1.Ra6!"
    assert open_page("tour", 5).locator(".picture svg").is_visible()
    assert open_page("queens", 6, "--all").locator("ol li").count() == 4
