"""The page, in real Chromium. Set CHROMIUM to its path if it is not on PATH."""

import os
import re
import shutil
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from support import write

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH, and CHROMIUM does not name it")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, servers):
    """It fails the test on a script error, or on a request to anywhere but the server."""
    context, trouble = browser.new_context(reduced_motion="reduce"), []
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("request", lambda request: urlsplit(request.url).hostname == "127.0.0.1" or trouble.append(request.url))
    yield context.new_page()
    context.close()
    assert trouble == []


def settle(page):
    page.wait_for_selector("body[data-busy=false]")


def visit(page, address, **game):
    page.goto(f"{address}#{urlencode(game, doseq=True)}")
    settle(page)


def throw(page, *typed):
    for dice in typed:
        page.fill("#typed", dice)
        page.press("#typed", "Enter")
        settle(page)


def squares(page):
    pieces = page.locator("#pieces [data-seat]")
    return [
        int(page.get_attribute(f"#pieces [data-seat='{seat + 1}']", "data-square")) for seat in range(pieces.count())
    ]


def test_a_game_to_a_win_by_click_and_key(page, servers):
    visit(page, servers.start(write("goal: 9\ndice: 1d[3]")), player=["Ana", "Luis"])
    for key in ("Space", "Enter", None, None, None):
        page.keyboard.press(key) if key else page.click("#throw")
        settle(page)
    expect(page.locator("#ending")).to_contain_text("Ana wins!")
    assert squares(page) == [9, 6]
    page.click("#play-again")
    settle(page)
    assert squares(page) == [0, 0]


def test_a_game_to_a_block(page, servers):
    visit(page, servers.start("trucha_2dados"))
    throw(page, "3+6", "4 5", "2,3", "1+2")
    expect(page.locator("#ending")).to_contain_text(re.compile("bloqueada.*pozo.*cárcel"))


def test_a_question_survives_a_reload_and_hides_its_answer_until_asked(page, servers):
    write("squares: {3: if ask(q) then advance 4}\ndecks: {q: [{text: Two and two?, answer: Four}]}")
    visit(page, servers.start("board.yaml"))
    throw(page, "3")
    page.reload()
    expect(page.locator("#question")).to_contain_text("Two and two?")
    expect(page.locator("body")).not_to_contain_text("Four")
    page.keyboard.press("Space")
    expect(page.locator("#answer")).to_be_empty()
    page.dblclick("#reveal")
    expect(page.locator("#answer")).to_have_text("Four")
    page.get_by_role("button", name="Got it right").click()
    settle(page)
    assert squares(page) == [7, 0] and page.locator("#log p").count() == 1


def test_a_mistyped_throw_and_undo(page, servers):
    visit(page, servers.start("oca"))
    throw(page, "2", "3", "9")
    expect(page.locator("#mistyped")).to_contain_text("«9»")
    page.click("#undo")
    settle(page)
    assert squares(page) == [2, 0] and page.locator("#log p").count() == 1
    page.keyboard.press("Space")
    settle(page)
    assert squares(page)[0] == 2 and squares(page)[1] > 0


def test_a_reload_a_second_tab_and_a_restarted_server_lose_nothing(page, servers):
    visit(page, address := servers.start("oca"), player=["Ana", "Luis"])
    throw(page, "2", "3")
    page.reload()
    other = page.context.new_page()
    other.goto(page.url)
    for each in (page, other):
        expect(each.locator("#log")).to_contain_text("Luis saca 3")
    servers.stop()
    expect(page.locator("#offline")).to_be_visible()
    servers.start("oca", port=urlsplit(address).port)
    throw(page, "2")
    assert squares(page) == [4, 3]


def test_setting_up_players_the_computer_and_options(page, servers):
    visit(page, servers.start("trucha_1dado"), lang="en")
    page.click("#open-setup")
    page.get_by_label("Player 1", exact=True).fill("Ana")
    page.locator("#seats [type=checkbox]").last.check()
    page.check("[value=dados_cifras]")
    page.check("[value=dados_pintados]")
    page.click("#start")
    expect(page.locator("#setup-error")).to_contain_text("cannot be played together")
    page.uncheck("[value=dados_cifras]")
    page.click("#start")
    expect(page.locator("#turn")).to_contain_text("Ana")
    throw(page, "1")
    expect(page.locator("#log")).to_contain_text("Player 2 throws")
    page.click("#open-rules")
    expect(page.locator("#rules")).to_contain_text("Move forward 9 squares")


def test_twelve_pieces_on_one_square_stay_visible_on_a_phone(page, servers):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page, servers.start("oca"), player=[""] * 12)
    on_top = """pieces => pieces.map(piece => {
        const box = piece.querySelector('text').getBoundingClientRect();
        return piece.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    })"""
    assert page.eval_on_selector_all("#pieces [data-seat]", on_top) == [True] * 12
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_piece_walks_square_by_square_unless_motion_is_reduced(page, servers):
    visit(page, servers.start(write()))
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.hops = 0;
        Element.prototype.animate = function (...given) {
            hops += 'seat' in this.dataset;
            return animate.apply(this, given);
        };
    }""")
    throw(page, "5")
    page.emulate_media(reduced_motion="no-preference")
    throw(page, "4")
    assert page.evaluate("hops") == 4


def test_breaking_and_mending_the_file(page, servers):
    visit(page, servers.start(write("name: First")))
    throw(page, "6")
    write("name: Broken\nsquares: {3: goto posda}")
    expect(page.locator("#problems")).to_contain_text("board.yaml:2:19: error[unknown-name]")
    throw(page, "3")
    assert (page.inner_text("h1"), squares(page)) == ("First", [6, 3])

    write("name: Smaller dice\ndice: 1d4")
    expect(page.locator("#misfit")).to_contain_text("throw 1 can no longer happen")
    write("name: Mended\ngoal: 12\nsquares: {3: goto 9}")
    expect(page.locator("h1")).to_have_text("Mended")
    expect(page.locator("#misfit")).to_contain_text("same throws")
    assert squares(page) == [6, 9] and page.is_hidden("#problems")
    expect(page.locator("#figures-body")).to_contain_text("A typical game")

    write("squares: {20: goto here + 20}")
    expect(page.locator("#problems")).to_contain_text("error[off-board]")


def test_a_game_that_no_longer_fits_can_go_on_from_where_it_does(page, servers):
    visit(page, servers.start(write("dice: 1d4")), script="2_6_1")
    page.click("#misfit-go")
    settle(page)
    throw(page, "4")
    assert squares(page) == [2, 4]


def test_markup_in_a_name_or_label_stays_text(page, servers):
    markup = "<img src=x onerror=alert(1)>"
    text = f"""
        name: {markup}
        squares: {{2: {{effect: 'say "{markup}"; if ask(q) then stay', label: {markup}}}}}
        decks: {{q: [{{text: {markup}, answer: {markup}}}]}}
        options: {{{markup}: {{description: {markup}, change: {{goal: 9}}}}}}
    """
    visit(page, servers.start(write(text)), player=[markup, "b"], script="2")
    page.click("#reveal")
    page.click("#open-setup")
    for place in ("h1", "#players", "#log", "#question-text", "#answer", "#rules-body", "#options"):
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("img").count() == 0
