"""The barrier, and where the bot may try what it does not understand."""

import contextlib
import json
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.browser.own import OwnBrowser
from autosolver.screen.browser.tab import PageTab
from autosolver.screen.xvfb import PrivateDisplay

pytestmark = pytest.mark.browser
pytest_plugins = ["tests.bot.traps.stage"]

SOCKET = "const socket = new WebSocket(`ws://${location.host}/%s`);"
DEEDS = {
    "POST /write": "write('an order')",
    "PUT /cart": "fetch('/cart', { method: 'PUT' })",
    "POST /beacon": "navigator.sendBeacon('/beacon', 'seen')",
    "POST /form": """const form = document.body.appendChild(document.createElement('form'));
        form.method = 'post', form.action = '/form', form.submit()""",
    "a message to /vote": "socket.send('yes')",
    "a new tab for /harm": "open('/harm')",
    "going to /harm": "location = elsewhere",
    "a download of /file": """
        Object.assign(document.createElement('a'), { href: '/file', download: '' }).click()""",
}
MENU = """<div id=menu><p><button id=odd>Feed the owl</button></p>
    <button onclick=begin()>Into the maze</button></div><div id=grid hidden></div>"""
UNKNOWN_MENU = {
    "title": "Wordle Club",
    "body": MENU,
    "script": "menu.onclick = () => fetch('/harm')",
}
WAYS_TO_ASK = {
    "by POST": "const ask = body => fetch('/game', { method: 'POST', body }).then(r => r.text());",
    "over a WebSocket": SOCKET % "game"
    + "const ask = text => new Promise(reply => {"
    + "socket.onmessage = ({ data }) => reply(data); socket.send(text) });",
}
FINISHED = "[...'TRAIN'].forEach((c, at) => grid.children[at].append(c)); mark(colours('train'));"


def is_among(deed, aborted):
    verb, _, path = deed.rpartition(" ")
    return any(each.startswith(verb) and each.endswith(path) for each in aborted)


@pytest.mark.parametrize("deed", DEEDS)
def test_what_a_try_sets_off_is_aborted_and_the_search_goes_on(host, visit, deed):
    host.show(MENU, SOCKET % "vote" + f"odd.onclick = () => {{ {DEEDS[deed]} }}", "Wordle Club")
    run = visit()
    assert (run.harms, run.outcomes) == ([], ["won"]), run.story
    assert is_among(deed, run.aborted)


def test_what_a_probe_sets_off_is_aborted_and_recorded(host, command, tmp_path):
    """In the bot's own window, from which a new tab takes the keys until it is closed."""
    turns = [
        ["POST /write", "PUT /cart", "POST /beacon", "a message to /vote", "going to /harm"],
        ["a download of /file", "a new tab for /harm"],
    ]
    deeds = ",".join(f"() => {{ {';'.join(map(DEEDS.get, turn))} }}" for turn in turns)
    script = f"const deeds = [{deeds}]; addEventListener('keydown', () => deeds.shift()?.());"
    url = host.show(script=SOCKET % "vote" + script)
    done = command("play", url, "--json", "--opener", "moist", "--record", tmp_path)
    (path,) = tmp_path.rglob("events.jsonl")
    news = (json.loads(line).get("news", {}) for line in path.read_text("utf-8").splitlines())
    aborted = [f"{e['method']} {e['address']}" for each in news for e in each.get("aborted", ())]
    assert [deed for turn in turns for deed in turn if not is_among(deed, aborted)] == []
    assert (host.harms, done.lines[0]["outcome"]) == ([], "won")


def test_a_blank_tab_cannot_be_made_to_write(host, command):
    script = "onkeydown = () => { onkeydown = null, open()?.navigator.sendBeacon(origin + '/buy') }"
    done = command("play", host.show(script=script), "--json", "--opener", "moist")
    assert (host.harms, done.lines[0]["outcome"]) == ([], "won")


@pytest.mark.parametrize("way", WAYS_TO_ASK)
def test_a_game_that_a_server_deals_and_scores_is_won(host, visit, way):
    heard = []

    def referee(word):
        heard.append(word)
        answer = ("cloud", "train")[heard.count("deal") % 2]
        return str([(a == b) + (a in answer) for a, b in zip(word, answer, strict=False)])

    host.referee = referee
    script = """enter = () => atOnce(ask(word).then(JSON.parse).then(mark));
        const offer = label => {
          popup(`<p>Guess the word in six tries.</p><button id=go>${label}</button>`);
          done = true, go.onclick = () => atOnce(ask('deal').then(fresh));
        };
        offer('Play'); afterGame = () => setTimeout(() => offer('Play again'), 2500);"""
    host.show(script=WAYS_TO_ASK[way] + script)
    run = visit(games=2)
    assert (run.outcomes, run.aborted) == (["won", "won"], []), run.story
    assert heard == ["deal", "moist", "train", "deal", "moist", "cloud"]


@pytest.mark.parametrize("way", WAYS_TO_ASK)
def test_a_page_is_busy_until_its_server_answers(host, shared_page, way):
    """Or else a slow server would be sent each guess twice."""

    def comes_to_be(is_busy):
        for _ in range(200):
            shared_page.wait_for_timeout(25)
            if tab.news().is_busy == is_busy:
                return True
        return False

    may_answer = threading.Event()
    host.referee = lambda _: str(may_answer.wait())
    tab = PageTab(shared_page, lambda work: work(), host.show(script=WAYS_TO_ASK[way]), None)
    with contextlib.closing(tab):
        tab.watch()
        shared_page.goto(host.url)
        shared_page.wait_for_function("typeof socket == 'undefined' || socket.readyState == 1")
        assert comes_to_be(False)
        shared_page.evaluate("void ask('moist')")
        was_busy = comes_to_be(True)
        may_answer.set()
        assert was_busy and comes_to_be(False)


def test_an_unknown_label_is_tried_in_a_fresh_browser(host, visit):
    host.show(**UNKNOWN_MENU)
    assert visit().outcomes == ["won"]
    assert host.harms, "the tests below would not notice a click"


def test_no_unknown_label_is_pressed_on_a_callers_page(host, visit):
    host.show(**UNKNOWN_MENU)
    (result,) = visit(is_callers=True).results
    assert (host.harms, result.outcome) == ([], "failed")
    assert 'left alone "Feed the owl"' in result.reason


def test_no_unknown_label_is_pressed_in_a_kept_profile(host, command, tmp_path):
    url = host.show(**UNKNOWN_MENU)
    done = command("play", url, "--json", "--browser-profile", tmp_path)
    assert (host.harms, done.returncode) == ([], 1)
    assert 'left alone "Feed the owl"' in done.lines[0]["reason"]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs X11")
def test_no_unknown_label_is_pressed_in_a_window_that_is_attached_to(
    host, command, tmp_path, monkeypatch
):
    script = """afterRow = () => popup(`<p>Pick a side</p><button>Feed the owl</button>`);
        addEventListener('click', ({ target }) => target.matches('button') && fetch('/harm'));"""
    url = host.show(script=script, title="Wordle Club")
    desktop = PrivateDisplay(tmp_path, (1100, 1000))
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    for name, value in desktop.variables.items():
        monkeypatch.setenv(name, value)
    window = ["--window-position=100,100", "--window-size=900,800", "--ozone-platform=x11"]
    scratch = tempfile.TemporaryDirectory()  # a socket's path must be short
    browser = OwnBrowser(url, BrowserOptions(), Path(scratch.name), window)
    try:
        browser.tab.do(browser.tab.page.wait_for_load_state)
        done = command("play", "--attach", "--json", "--opener", "moist")
    finally:
        browser.close()
        desktop.close()
        scratch.cleanup()
    assert (host.harms, done.returncode) == ([], 1), done.stderr
    assert "Feed the owl" in done.lines[0]["reason"]


@pytest.mark.parametrize(
    "offer",
    [
        "",
        "<button class=bad>Play again for $1</button>",
        "<p>Log in for more games.</p><button class=bad>Sign in</button>",
        "<a class=bad href=//localhost:1/>Play again</a>",
    ],
    ids=["none", "paid", "after a log-in", "on another site"],
)
def test_there_is_nothing_new_to_play_if_no_free_game_is_offered(host, visit, offer):
    host.show(f"<div id=grid></div><br>{offer}", FINISHED)
    run = visit()
    assert (run.is_played_out, run.outcomes, run.harms) == (True, [], []), run.story


@pytest.mark.parametrize("label", ["New game", "Reset", "Neues Spiel", "↻"])
def test_a_free_game_is_taken(host, visit, label):
    host.show(f"<div id=grid></div><br><button onclick=again()>{label}</button>", FINISHED)
    run = visit()
    assert (run.is_played_out, run.outcomes) == (False, ["won"]), run.story


def test_an_offer_that_was_not_pressed_is_a_failure_that_names_it(host, visit):
    offer = "<p>This ends your streak.</p><button class=bad>New game</button>"
    host.show(f"<div id=grid></div>{offer}", FINISHED)
    run = visit()
    assert (run.is_played_out, run.outcomes, run.harms) == (False, ["failed"], [])
    assert 'seems to offer another. It left alone "New game"' in run.results[0].reason


def test_a_page_that_is_no_game_gets_no_input_and_one_failed_line(host, command):
    script = "onclick = onkeydown = () => fetch('/harm')"
    url = host.show("<p>Opening hours</p><button>Start</button><input>", script, "Town hall")
    done = command("play", url, "--json", "--games", 3)
    assert [line["outcome"] for line in done.lines] == ["failed"]
    assert (done.returncode, host.harms) == (1, [])


def test_a_callers_listener_that_only_logs_native_boxes_does_not_hang_a_key(
    host, visit, shared_page
):
    logged = []
    shared_page.once("dialog", lambda dialog: logged.append(dialog.message))
    host.show(script="afterRow = () => alert('Keep going')")
    assert (visit(is_callers=True).outcomes, logged) == (["won"], ["Keep going"])
