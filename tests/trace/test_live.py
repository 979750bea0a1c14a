"""The live page, in a real browser."""

import json
import subprocess
import sys
import urllib.request
from functools import cache
from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

from autosolver.bot.events import GameOver, Visit
from autosolver.bot.result import GameResult, Outcome
from autosolver.trace import live
from autosolver.trace.live import LiveView
from tests.bot.simulated.design import Design
from tests.bot.simulated.screen import play

IN_THE_BACKGROUND = """
    Object.defineProperty(document, "hidden", { value: true });
    window.setTimeout = () => {};
"""
"""Playwright's tabs are never hidden. This is the worst that a browser does to one that is."""


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(live, "_FAREWELL_S", 60)
    expect.set_options(timeout=60_000)
    yield
    expect.set_options(timeout=None)


@cache
def a_game():
    """The events of a game that is won, up to its result."""
    events = []
    play(Design(answers=("their",)), 1, readers=[events.append])
    return events[: 1 + next(at for at, event in enumerate(events) if isinstance(event, GameOver))]


def tell(view, events):
    for event in events:
        view(event)


def watch(page, view):
    """Open the page, and return once the run knows of it."""
    page.goto(view.url)
    while not view._viewers:
        page.wait_for_timeout(20)


@pytest.mark.browser
def test_a_run_that_ends_at_its_time_limit_leaves_the_true_list(page, server):
    url = server.url(reveal=60_000)
    words = ["-m", "autosolver", "play", url, "--watch", "--json", "--time-limit", "5"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *words], **pipes) as bot:
        page.goto(bot.stderr.readline().split()[-1])
        (game,) = map(json.loads, bot.communicate(timeout=240)[0].splitlines())
    expect(page.locator("#state")).to_have_text("The run has ended")
    expect(page.locator(".entries .status")).to_have_text(["failed"])
    expect(page.locator(".entries small")).to_contain_text("the time limit was reached")
    expect(page.locator(".entries .advice")).to_have_text(game["advice"])
    expect(page.locator("#totals dd")).to_have_text("1 failed")


@pytest.mark.browser
def test_a_tab_in_the_background_gets_the_last_state_and_keeps_it_after_the_run(page, monkeypatch):
    monkeypatch.setattr(live, "KEPT_TIMELINES", 1)
    monkeypatch.setattr(live, "LISTED_GAMES", 2)
    page.add_init_script(IN_THE_BACKGROUND)
    with LiveView() as view:
        watch(page, view)
        tell(view, [Visit("a site"), *a_game() * 3, *a_game()[:-1]])
    expect(page.locator("#state")).to_have_text("The run has ended")
    expect(page.locator(".entries .status")).to_have_text(["won", "won"])
    expect(page.locator("#totals dd")).to_have_text("3 won")
    expect(page.locator("#notice")).to_contain_text("1 older")
    assert page.locator("#screen img").evaluate("image => image.naturalWidth") > 0
    page.locator(".entries a").first.click()
    expect(page.locator("#details h2")).to_have_text("Won")
    expect(page.locator("#frame image").first).to_be_visible()
    page.keyboard.press("]")
    expect(page.locator("#details")).to_contain_text("play --record DIR")


@pytest.mark.browser
def test_a_finished_game_is_left_alone_while_the_run_goes_on(page, monkeypatch):
    monkeypatch.setattr(live, "KEPT_TIMELINES", 1)
    page.set_viewport_size({"width": 1200, "height": 300})
    with LiveView() as view:
        watch(page, view)
        expect(page.locator("#empty")).to_have_text("No game has begun yet.")
        tell(view, a_game())
        line = page.locator("#others li").element_handle()
        tell(view, a_game()[:-1])
        expect(page.locator(".entries .status")).to_have_text(["playing", "won"])
        assert line.evaluate("line => line.isConnected")
        line.click()
        expect(page.locator("#details h2")).to_have_text("Won")
        assert page.evaluate("moments.scrollTop") > 0
        page.evaluate("moments.scrollTop = 0; getSelection().selectAllChildren(details.firstChild)")
        tell(view, [a_game()[-1], GameOver(GameResult(Outcome.FAILED))])
    expect(page.locator("#state")).to_have_text("The run has ended")
    assert page.evaluate("[moments.scrollTop, String(getSelection()).trim()]") == [0, "Won"]


@pytest.mark.browser
def test_no_game_stays_playing_when_the_run_is_killed(page):
    requests = []
    page.route("**/end", lambda route: requests.append(route))
    with LiveView() as view:
        tell(view, a_game()[:-1])
        page.goto(view.url)
        expect(page.locator(".entries .status")).to_have_text(["playing"])
        requests[0].abort()
        expect(page.locator(".entries .status")).to_have_text(["unknown"])
        expect(page.locator("#state")).to_have_text("The run has stopped answering")


def test_the_live_page_only_shows_and_only_with_its_token():
    def status(url, **request):
        try:
            return urllib.request.urlopen(urllib.request.Request(url, **request)).status
        except HTTPError as error:
            return error.code

    with LiveView() as view, LiveView() as other:
        root, token, _ = view.url.rsplit("/", 2)
        assert (root.startswith("http://127.0.0.1:"), token in other.url) == (True, False)
        assert [status(view.url), status(view.url + "summary")] == [200, 200]
        assert {status(f"{root}/{path}") for path in ("", "summary", f"{token[:-1]}/")} == {404}
        assert status(view.url, data=b"") == 404
        assert b'"entries": []' in urllib.request.urlopen(view.url + "summary").read()
        assert status(view.url, headers={"Host": "example.test"}) == 403
