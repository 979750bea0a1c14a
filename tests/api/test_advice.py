"""Each kind of failure names its cause, and its advice leads to a win or is the right dead end."""

import re
import shlex
import socket
import time
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from autosolver.api import visit
from autosolver.bot.policy import decide
from autosolver.screen.browser.options import QUIET_FLAGS, find_browser
from tests.bot.simulated.design import PALETTES, Design
from tests.bot.simulated.screen import few_words, play
from tests.lab.support import run

URL = "http://127.0.0.1:1/game"
HEAD = "<title>Wordle</title><h1>Wordle</h1><p>Guess the hidden word in six tries.</p>"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def game(server):
    """A script that goes to a game which is won by the opener CRANE."""
    return f"location = '{server.url(reveal=0, answers='crane')}'"


def failure(*arguments):
    ran = run("play", *arguments, "--json")
    (line,) = ran.lines
    assert (ran.code, f"advice: {line['advice']}" in ran.err) == (1, True)
    return line


def advised(advice):
    """The words of the command that ends some advice."""
    return shlex.split(advice.rpartition(": autosolver ")[2])


def follow(line):
    """The outcome of the command that ends a game's advice."""
    ran = run(*advised(line["advice"]), "--json")
    return ran.lines[0]["outcome"], ran.code


def shut_out(monkeypatch, url, *arguments):
    """The failure of a search that is given half the usual time."""
    with monkeypatch.context() as patch:
        patch.setattr(decide, "ENTER_S", decide.ENTER_S / 2)
        return failure(url, "--opener", "crane", "--lang", "en", *arguments)


@pytest.mark.browser
def test_a_log_in(site, game, monkeypatch):
    site.pages["/"] = f"""{HEAD}<script>if (document.cookie) {game}</script>
        <input type=password placeholder=Password>
        <button onclick="document.cookie = 'in=1; max-age=600'">Log in</button>"""
    line = shut_out(monkeypatch, site.url)
    assert "asks for a log-in" in line["reason"]
    folder, *flags = re.search(r"--user-data-dir=(\w+) ([^,`]*)", line["advice"]).groups()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            folder, executable_path=find_browser(), args=[*QUIET_FLAGS, *flags[0].split()]
        )
        browser.pages[0].goto(site.url)
        browser.pages[0].get_by_text("Log in").click()
        browser.close()
    assert follow(line) == ("won", 0)


@pytest.mark.browser
def test_a_control_that_was_left_alone_and_a_step_that_misses_it(site, game, monkeypatch):
    site.pages["/"] = f'{HEAD}<button onclick="{game}">Subscribe</button>'
    line = shut_out(monkeypatch, site.url)
    assert 'no board found. It left alone "Subscribe". The trace is in' in line["reason"]
    assert line["advice"].endswith(" --step 'click Subscribe'")
    missed = shut_out(monkeypatch, site.url, "--step", "click Practice")
    assert "nothing on the page matches the step `click Practice`" in missed["reason"]
    (label,) = re.findall(r'The page has "(.*)"', missed["advice"])
    mended = advised(missed["advice"].replace("Practice", label))
    assert sorted(mended) == sorted(advised(line["advice"]))
    assert run("sites", "add", *advised(line["advice"])[1:]).code == 0
    assert run("play", site.url).code == 0


@pytest.mark.browser
def test_an_aborted_request(site, game, monkeypatch):
    post = f"fetch('/join', {{method: 'POST', body: 'me'}}).then(() => {game})"
    site.pages["/"] = f'{HEAD}<button onclick="{post}">Zorblat</button>'
    line = shut_out(monkeypatch, site.url)
    assert (f"POST {site.url}join" in line["reason"], site.posts) == (True, [])
    assert (follow(line), site.posts) == (("won", 0), ["me"])


@pytest.mark.browser
def test_a_page_that_does_not_load_is_named_at_once_and_is_a_dead_end(site, tmp_path):
    site.pages |= {"/broken": 500, "/reset": None}
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        causes = {
            f"{site.url}gone": "answered 404 Not Found",
            f"{site.url}broken": "answered 500 Internal Server Error",
            f"{site.url}reset": "the connection was reset",
            f"http://127.0.0.1:{unused.getsockname()[1]}/": "nothing answers there",
            (tmp_path / "missing.html").as_uri(): "there is no such file",
        }
        ran = run("play", *causes, "--json")
    assert (ran.code, [line["url"] for line in ran.lines]) == (1, [*causes])
    for line in ran.lines:
        assert causes[line["url"]] in line["reason"]
        assert line["advice"] == "Check the address in a browser"
        log = Path(line["recording"], "events.jsonl").read_text()
        assert '"recovery"' not in log, "no search is made of an error page"
        assert list(Path(line["recording"]).glob("frame-*"))


def test_a_run_of_refusals(simulated):
    simulated.design = Design(refuses=1, answers=("plumb",))
    Path("other.txt").write_text("\n".join({*few_words().lexicon(5).words} - {"plumb"}))
    line = failure(URL, "--allowed", "other.txt")
    assert re.search(r"refused \d+ words in a row", line["reason"])
    Path("words.txt").write_text("plumb\nplump\nthumb")
    assert follow(line) == ("won", 0)


def test_colours_in_doubt(simulated, monkeypatch):
    monkeypatch.setitem(PALETTES, "dull", ("#55606e", "#b8a88f", "#22252a"))
    first, answer = few_words().lexicon(5).words[:2]
    simulated.design = Design(palette="dull", answers=(answer,))
    line = failure(URL, *simulated.words, "--opener", answer, "--no-learn")
    assert "colours are in doubt" in line["advice"]
    match = play(simulated.design, games=1, opener=first)
    Image.fromarray(match.screen.capture()).save("shot.png")
    marks = ",".join(match.screen.game.marks(word, answer) for word in match.rounds[0].guesses)
    calibrate = re.search(r"`autosolver (.*?)`", line["advice"])[1].replace("BYGBB,GGGGG", marks)
    assert run(*calibrate.split()).code == 0
    assert follow(line) == ("won", 0)


def test_a_time_limit_that_comes_before_the_first_guess(simulated, monkeypatch):
    open_screen = visit.open_screen
    monkeypatch.setattr(visit, "open_screen", lambda *all: time.sleep(0.5) or open_screen(*all))
    line = failure(URL, *simulated.words, "--time-limit", 0.5)
    assert line["reason"].startswith("the time limit was reached after starting the browser")
    assert (line["guesses"], run("replay", line["recording"], "--json").code) == ([], 0)
    assert follow(line) == ("won", 0)
