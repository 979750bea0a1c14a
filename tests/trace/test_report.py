"""The report and the live page, in a real browser."""

import json
import shutil
import subprocess
import sys
import urllib.request
from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

import autosolver
from autosolver.bot.result import GameResult, Outcome
from autosolver.trace import history
from autosolver.trace.live import LiveView
from tests.vision.drawing import FIXTURES, SCREENSHOTS

MARKUP = '</script><img src=x onerror="throw 1">'
PATIENCE_MS = 60_000


def is_too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.browser
def test_a_game_is_stepped_through_by_key_and_click(page, tmp_path):
    game = shutil.copytree(FIXTURES / "games" / "traced-won", tmp_path / "won")
    log = game / "events.jsonl"
    log.write_text(log.read_text().replace('"to submit the word"', json.dumps(MARKUP)))
    won, _ = autosolver.replay([game, FIXTURES / "games" / "lost"], report=tmp_path / "report.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("#entries .status")).to_have_text(["lost", "won"])
    expect(page.locator("#sites")).to_contain_text(won.url)
    page.locator("#entries a").last.click()
    page.get_by_text(f"Type {won.guesses[-1].upper()}").first.click()
    for heading in ("Rival guesses", "Constraints", "Candidates left"):
        expect(page.locator("#details")).to_contain_text(heading)
    expect(page.locator("#frame rect:is(.G, .Y, .B)")).to_have_count(5 * (len(won.guesses) - 1))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#details")).to_contain_text(f"Press Enter{MARKUP}")
    page.keyboard.press("End")
    expect(page.locator("#details h2")).to_have_text("Won")
    page.set_viewport_size({"width": 360, "height": 740})
    assert not is_too_wide(page)
    inks = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        inks.add(page.evaluate("getComputedStyle(document.body).color"))
    assert len(inks) == 2
    page.keyboard.press("Escape")
    expect(page.locator("#entries")).to_be_visible()
    assert not is_too_wide(page)
    assert all(url.startswith(("data:", (tmp_path / "report.html").as_uri())) for url in requests)


@pytest.mark.browser
def test_the_report_of_a_long_history(page, command, tmp_path):
    (lost,) = autosolver.replay(FIXTURES / "games" / "lost")
    games = [GameResult(Outcome.FAILED, reason=MARKUP, started=history.now())]
    games += [GameResult(Outcome.WON, lost.guesses, (), lost.boards, started=history.now())] * 150
    history.add_games([(MARKUP, game) for game in games])
    assert command("history", "--report", tmp_path / "report.html").returncode == 0
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("#sites")).to_contain_text(f"{MARKUP}150 of 151 won")
    expect(page.locator("#entries li")).to_have_count(100)
    expect(page.locator("#entries li").first).to_contain_text(MARKUP)
    page.get_by_label("Filter").fill("failed")
    page.locator("#entries a").click()
    expect(page.locator("#details")).to_contain_text("No frames were kept")


@pytest.mark.browser
def test_the_report_of_a_check(page, command, tmp_path):
    for name in ("dark.png", "dark.json"):
        shutil.copy(SCREENSHOTS / name, tmp_path)
    shutil.copy(SCREENSHOTS / "dark.png", tmp_path / "other.png")
    (tmp_path / "other.json").write_text('{"marks": ["GGGGG"]}')
    assert command("read", "--check", tmp_path, "--report", tmp_path / "r.html").returncode == 1
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator("#entries .status")).to_have_text(["wrong", "right"])
    page.locator("#entries a").first.click()
    expect(page.locator("#details")).to_contain_text("The label has GGGGG")
    expect(page.locator("#frame image")).to_have_count(1)


@pytest.mark.browser
def test_the_live_page_shows_the_screen_and_each_game(page, server):
    words = [sys.executable, "-m", "autosolver", "play", server.url(), "--watch", "--games", "0"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as bot:
        try:
            page.goto(bot.stderr.readline().decode().split()[-1])
            page.locator("#entries .status.won").last.wait_for(timeout=PATIENCE_MS)
            page.wait_for_function("() => document.querySelector('#screen img').naturalWidth > 0")
            page.evaluate("location.hash = 0")
            expect(page.locator("#details h2")).to_have_text("Won", timeout=PATIENCE_MS)
        finally:
            bot.terminate()
    expect(page.locator("#state")).to_have_text("The run has ended")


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
