"""The clone referees the bot's tests, so here it is checked itself, with real key events."""

import itertools
import json
import time
from typing import get_args

import pytest
from playwright.sync_api import expect, sync_playwright

from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule, broken_hint, score
from autosolver.game.words.builtin.arithmetic import arithmetic_of
from autosolver.game.words.sources import WordSource
from autosolver.practice.server import PracticeServer
from autosolver.practice.settings import Settings
from autosolver.screen.browser.options import QUIET_FLAGS, find_browser

pytestmark = pytest.mark.browser
WRONG = ["moist", "plant", "crane", "slate", "audio", "fuzzy"]
WORDS = WordSource(
    allowed=[
        *WRONG,
        "chair",
        "crush",
        "hoist",
        "joist",
        "speed",
        "share",
        "bugle",
        "vexed",
        "quick",
    ]
)
"""A short list, which loads quickly, with every letter in it."""
READ_BOARDS = """() => [...document.querySelectorAll(".board")].map((board) =>
    [...board.children].map((row) => row.textContent + ":" +
        [...row.children].map((tile) => tile.dataset.mark ?? "").join("")))"""
PATIENCE_SECONDS = 30
DESKTOP = {"width": 1000, "height": 800}


class Site:
    def __init__(self, server, page):
        self.server, self.page, self.alerts = server, page, []

    def dismiss(self, alert):
        self.alerts.append(alert.message)
        alert.dismiss()

    def open(self, **settings):
        self.page.goto(self.server.url(**{"answers": "chair,plant", "reveal": 0} | settings))
        self.page.wait_for_selector("h1")

    def play(self, *words):
        self.page.keyboard.type("".join(f"{word}\n" for word in words))

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).last.click()

    @property
    def boards(self):
        return self.page.evaluate(READ_BOARDS)

    @property
    def rows(self):
        return [row for board in self.boards[:1] for row in board if row != ":"]

    def heard(self, kind):
        return [event.detail for event in self.server.events if event.kind == kind]

    def until(self, observe, expected):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (seen := observe()) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(10)
        assert seen == expected

    def shows(self, *rows):
        self.until(lambda: (bool(self.boards), self.rows), (True, list(rows)))


@pytest.fixture(scope="module")
def shared_page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET_FLAGS)
        yield browser.new_page(viewport=DESKTOP)
        browser.close()


@pytest.fixture
def site(shared_page, request):
    """A server of its own, for the words of any `with_words`, in a tab that all tests use."""
    with PracticeServer(getattr(request, "param", WORDS)) as server:
        site, errors = Site(server, shared_page), []
        listeners = {"dialog": site.dismiss, "pageerror": lambda error: errors.append(error)}
        for event, listener in listeners.items():
            shared_page.on(event, listener)
        yield site
        shared_page.evaluate("localStorage.clear()")
        shared_page.goto("about:blank")
        shared_page.set_viewport_size(DESKTOP)
        for event, listener in listeners.items():
            shared_page.remove_listener(event, listener)
    assert not errors


def with_words(**source):
    return pytest.mark.parametrize("site", [WordSource(**source)], indirect=True, ids=[""])


def test_the_scorer_and_hard_modes_agree_with_the_reference(site):
    site.open()
    words = ["".join(letters) for letters in itertools.product("abc", repeat=4)]
    cases = list(itertools.product(words, words, [Rule.STANDARD, Rule.NAIVE]))
    call = """async ([name, cases]) => {
        const scoring = await import("./scoring.js");
        return JSON.parse(cases).map((args) => scoring[name](...args) ?? "").join("|");
    }"""

    def run(name, cases):
        return site.page.evaluate(call, [name, json.dumps(cases)]).split("|")

    assert run("score", cases) == [score(*case) for case in cases]
    odd = [["ditty", "taint", "one-yellow"], ["swish", "close", "one-pass"]]
    assert run("score", odd) == ["BYYBB", "YBBGB"]
    hints = [
        (word, Row(guess, score(guess, "abac", rule)), mode, rule)
        for word, guess, rule in cases
        for mode in (Mode.HARD, Mode.ULTRA_HARD)
    ]
    broken = run("brokenHint", [[w, *row, {"mode": m, "rule": r}] for w, row, m, r in hints])
    assert list(map(bool, broken)) == [bool(broken_hint(w, (row,), m, r)) for w, row, m, r in hints]


def test_games_follow_each_other_and_are_reported(site):
    site.open()
    site.play("zzzzz")
    site.shows("zzzzz:")
    for _ in range(5):
        site.page.keyboard.press("Backspace")
    site.play("CRUSH", "chair")
    site.shows("crush:GYBBY", "chair:GGGGG")
    site.play("")
    site.shows()
    site.play(*["moist"] * 6)
    site.until(lambda: [game.outcome for game in site.server.games], ["won", "lost"])
    won, lost = site.server.games
    assert (won.guesses, won.rejected) == (("crush", "chair"), ("zzzzz",))
    assert (won.marks, lost.secrets) == ((("GYBBY", "GGGGG"),), ("plant",))


def test_every_skin_looks_different(site):
    names = ["theme", "palette", "marking", "shape", "background", "case", "keyboard"]
    choices = [
        (name, value) for name in names for value in get_args(Settings.__annotations__[name])
    ]
    skins = [{name: value} for name, value in choices if value != getattr(Settings(), name)]
    pictures = set()
    for skin in [{}, {"gap": 0}, {"size": 30}, {"row_gap": 20}, {"font": "serif"}, *skins]:
        site.open(played="crush", **skin)
        picture = site.page.screenshot(clip={"x": 300, "y": 100, "width": 400, "height": 540})
        assert picture not in pictures, skin
        pictures.add(picture)


@pytest.mark.parametrize(
    ("during_reveal", "rows"),
    [("ignored", []), ("queued", ["chair:GGGGG"]), ("typed", ["chair:"])],
)
def test_keys_during_the_reveal(site, during_reveal, rows):
    site.open(reveal=60_000, during_reveal=during_reveal)
    site.play("crush", "chair")
    assert site.rows == ["crush:", *(rows if during_reveal == "typed" else [])]
    hurry = "() => document.getAnimations().forEach((animation) => animation.finish())"
    settled = "() => !document.getAnimations().length"
    site.until(lambda: site.page.evaluate(hurry) or site.page.evaluate(settled), True)
    site.shows("crush:GYBBY", *rows)


@pytest.mark.parametrize("close", ["escape", "outside", "cross", "button", "trap"])
def test_a_dialog_holds_the_keys_and_closes_only_in_its_own_way(site, close):
    site.open(dialog="cookie", dialog_delay=50, close=close)
    site.page.wait_for_selector(".dialog")
    ways = {
        "escape": lambda: site.page.keyboard.press("Escape"),
        "outside": lambda: site.page.mouse.click(5, 400),
        "cross": lambda: site.click("×"),
        "button": lambda: site.click("Reject all"),
    }
    right = "outside" if close == "trap" else close
    for wrong in {"escape", "outside"} - {right}:
        ways[wrong]()
    site.play("moist")
    ways[right]()
    site.play("crush")
    site.shows("crush:GYBBY")


def test_dialogs_by_chance_and_alerts(site):
    site.open(dialog="alert", dialog_rate=1, messages="alert", refused="cleared")
    site.play("zzzzz", "crush")
    expect(site.page.locator(".dialog")).to_be_visible(timeout=1000 * PATIENCE_SECONDS)
    assert site.alerts == ["Welcome to the practice game!", "Not in the word list"]


def test_a_text_box_needs_the_focus_and_may_need_its_button(site):
    site.open(input="box-button", box_clears=False, echo=False, layout="grow")
    site.play("moist")
    site.page.click("input")
    site.play("crush")
    assert site.boards == [[]]
    site.click("Guess")
    site.shows("crush:GYBBY")
    assert site.page.input_value("input") == "crush"
    site.open(input="box", answers="chair")
    site.page.click("input")
    site.play("crush", "chair")
    site.shows("crush:GYBBY", "chair:GGGGG")


def test_a_start_screen_and_a_keyboard_for_the_mouse_only(site):
    site.open(start=True, input="mouse")
    assert site.boards == []
    site.click("Play")
    site.shows()
    site.play("moist")
    for label in [*"crusz", "Delete", "h", "Enter"]:
        site.click(label)
    site.shows("crush:GYBBY")


def test_lost_and_late_keys(site):
    site.open(key_gap=60_000, lag=50)
    site.page.keyboard.type("crush")
    site.shows("c:")
    site.open(drop=0.25, seed=1)
    site.page.keyboard.type("z" * 200)
    site.until(lambda: 30 < site.heard("dropped").count("z") < 70, True)


def test_exactly_one_tile_is_miscoloured_and_the_report_is_true(site):
    site.open(miscolour=1, seed=1)
    site.play(*WRONG[:4])
    site.until(lambda: [len(game.guesses) for game in site.server.games], [4])
    true = "".join(site.server.games[0].marks[0])
    assert true == "".join(score(word, "chair") for word in WRONG[:4])
    shown = "".join(row.partition(":")[2] for row in site.rows)
    assert sum(a != b for a, b in zip(shown, true, strict=True)) == 1


def test_boards_that_grow_move_and_scroll(site):
    def first_tile():
        return site.page.locator(".tile").first.bounding_box()

    for layout, rows, is_still in [("grow", 6, True), ("move", 9, False), ("scroll", 6, False)]:
        site.open(layout=layout, rows=9, size=40, answers="chair")
        before = first_tile()
        site.play(*WRONG[:4], "audio" if layout != "move" else "")
        assert (len(site.boards[0]), first_tile() == before) == (rows, is_still)


def test_several_boards_stop_one_by_one(site):
    site.open(boards=2)
    site.play("chair", "plant")
    assert [board[:2] for board in site.boards] == [
        ["chair:GGGGG", ":"],
        ["chair:BBGBB", "plant:GGGGG"],
    ]
    site.until(lambda: site.heard("won"), ["chair,plant"])


def test_an_adversary_keeps_the_largest_group(site):
    site.open(adversarial=True, answers="chair,moist,hoist,joist")
    site.play("chair", "moist", "joist")
    site.shows("chair:BBBYB", "moist:BGGGG", "joist:GGGGG")


@pytest.mark.parametrize(
    ("given", "keys"), [("locked", "rush"), ("skipped", "crush"), ("overtyped", "crush")]
)
def test_a_first_letter_is_given(site, given, keys):
    site.open(given=given)
    site.shows("c:")
    site.play(keys)
    site.shows("crush:GYBBY", "c:")


def test_what_each_dictionary_and_mode_refuses(site):
    for settings, row in [
        ({"dictionary": "none"}, "zzzzz:BBBBB"),
        ({"dictionary": "common"}, "moist:"),
        ({"refuse": 1}, "moist:"),
        ({"mode": "hard", "played": "crush"}, "moist:"),
    ]:
        site.open(answers="chair", **settings)
        site.play(row[:5])
        assert site.rows[-1] == row


def test_endings(site):
    site.open(ending="hidden", next="reload")
    site.play("chair", "")
    site.until(lambda: len(site.server.games), 1)
    assert site.rows == ["chair:"]
    site.open(ending="covered", next="button")
    site.play("plant", "")
    site.page.wait_for_selector(".dialog")
    assert site.rows == ["plant:GGGGG"]
    site.click("New game")
    site.shows()


def test_a_daily_game_is_saved_and_has_no_next(site):
    site.open(daily=True)
    for word, rows in [("crush", ["crush:GYBBY"]), ("chair", ["crush:GYBBY", "chair:GGGGG"])]:
        site.play(word, "")
        site.page.reload()
        site.shows(*rows)
    site.until(lambda: [game.outcome for game in site.server.games], ["won"])


def test_a_stray_enter_follows_the_link_and_a_log_in_has_no_board(site):
    site.open(link=True)
    site.play("crush")
    site.shows("crush:GYBBY")
    site.play("")
    site.page.wait_for_url("**/elsewhere.html")
    site.open(login=True)
    site.click("Log in")
    site.until(lambda: (site.heard("left"), site.heard("login")), ([""], ["submitted"]))
    assert site.boards == []


def test_a_bad_setting_in_the_address_is_shown_as_text(site):
    site.page.goto(site.server.url() + "?theme=<b>x")
    assert "not '<b>x'" in site.page.inner_text(".gate")


def test_hard_mode_says_how_many_copies_a_guess_needs(site):
    site.open(mode="hard", answers="erase", messages="alert")
    site.play("speed", "share")
    site.until(lambda: site.alerts, ["The guess must hold two Es"])


@with_words(allowed=["bilgi", "kalem", "balık"])
def test_a_turkish_answer_keeps_its_dots_in_capitals(site):
    site.open(answers="bilgi", rows=1)
    site.play("kalem")
    expect(site.page.locator(".toast")).to_have_text("It was BİLGİ")


@pytest.mark.parametrize("entry", ["keys", "box"])
def test_an_accent_that_the_tiles_lack_is_dropped_and_its_letter_kept(site, entry):
    site.open(answers="ecole", input=entry)
    if entry == "box":
        site.page.fill("input", "É")
    else:  # Playwright's own keyboard has no such key
        keys = site.page.context.new_cdp_session(site.page)
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "é"})
    site.play("cole")
    site.shows("ecole:GGGGG")


def test_a_key_shows_its_mark_on_each_board(site):
    site.open(boards=2, played="crane")
    parts = site.page.get_by_role("button", name="n", exact=True).locator(".parts span")
    paints = "all => all.map((part) => [part.dataset.mark, getComputedStyle(part).backgroundColor])"
    site.until(lambda: [mark for mark, _ in parts.evaluate_all(paints)], ["B", "G"])
    assert len({colour for _, colour in parts.evaluate_all(paints)}) == 2


@with_words(allowed=["абвгд", "ежзий", "клмно", "прсту", "фхцчш", "щъыьэ", "юяюяю"])
def test_a_wide_keyboard_fits_a_phone(site):
    site.page.set_viewport_size({"width": 390, "height": 800})
    site.open(answers="ветер")
    boxes = [key.bounding_box() for key in site.page.locator(".key").all()]
    assert len(boxes) > 30
    assert all(0 <= box["x"] < box["x"] + box["width"] <= 390 for box in boxes)


@with_words()
def test_the_page_states_a_target_and_checks_expressions_as_the_reference_does(site):
    site.open(lang="equations=42", answers="6*9-12")
    expect(site.page.locator("header")).to_contain_text("each guess must equal 42")
    call = """async ([words, alphabet, target]) => {
        const { followsRule } = await import("./arithmetic.js");
        return words.filter((word) => followsRule(word, alphabet, target));
    }"""
    for code, words in {
        "equations:+-*/^()_": "48-32=16 (1+2)*3=9 2^3=8_ 11=11 1+1=3 1/0=0 01+1=2",
        "equations:+-*/()=12": "2*(9-(1+2)) (9-1)/(4/6) (8+9)-(6-1) 12 6*(2 12+0/(1/0) 3*5",
        "digits=7": "0070 1230",
    }.items():
        game = arithmetic_of(code)
        taken = site.page.evaluate(call, [words.split(), [*game.alphabet], game.target])
        assert taken == [word for word in words.split() if word in game] != []
