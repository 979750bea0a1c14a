"""`autosolver.play`, as a program or a notebook calls it."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from datetime import datetime

import pytest
from playwright.async_api import async_playwright

import autosolver
from autosolver.screen.browser import calls
from autosolver.screen.browser.options import QUIET_FLAGS, find_browser
from tests.bot.simulated.design import Design
from tests.lab.support import run


@pytest.mark.browser
def test_a_game_is_won_on_the_callers_page_behind_a_gate_of_its_own(server, page):
    url = server.url(reveal=0, answers="crate")
    page.set_content(f'<a href="{url}">Buy now</a>')
    page.get_by_text("Buy now").click()
    size = page.viewport_size
    (result,) = autosolver.play(page, opening="crane,crate")
    page.wait_for_timeout(200)
    (game,) = server.games
    assert (result.outcome, result.guesses) == (game.outcome, game.guesses) == ("won", game.guesses)
    assert (result.boards[0].marks, result.url) == (game.marks[0], url)
    assert (page.is_closed(), page.viewport_size) == (False, size)


@pytest.mark.browser
def test_a_callers_page_that_freezes_at_a_key_ends_the_call(server, page, monkeypatch):
    monkeypatch.setattr(calls, "HUNG_S", 4)
    page.goto(server.url(reveal=0))
    page.evaluate("addEventListener('keydown', () => { for (;;); })")
    with pytest.raises(autosolver.AutosolverError, match="closed or frozen"):
        autosolver.play(page)


@pytest.mark.browser
def test_calls_work_twice_in_a_row_inside_an_event_loop(server, tmp_path):
    quick = server.url(reveal=0, answers="crane")

    async def notebook():
        own = autosolver.play(quick, record=tmp_path, opening="react,crane")
        own += autosolver.play(quick, screen="headless", opener="CRANE")
        async with async_playwright() as playwright:
            path = find_browser(None)
            browser = await playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
            page = await browser.new_page()
            await page.goto(quick)
            with pytest.raises(autosolver.InputError, match="play_async"):
                autosolver.play(page)
            return own + await autosolver.play_async(page, opener="crane")

    before = dict(os.environ), signal.getsignal(signal.SIGTERM)
    first, second, _ = results = asyncio.run(notebook())
    assert [result.outcome for result in results] == ["won"] * 3
    assert (dict(os.environ), signal.getsignal(signal.SIGTERM)) == before
    assert second.guesses[0] == "crane"
    assert repr(first) == f"<won: {' '.join(first.guesses)}>"
    assert str(first).endswith(f"🟩🟩🟩🟩🟩 {first.guesses[-1]}")
    assert datetime.fromisoformat(first.started).tzinfo
    (again,) = autosolver.replay(first.recording)
    assert (again.matches, again.boards, again.started) == (True, first.boards, first.started)
    assert all(hasattr(again, field) for field in again.to_json())


def test_the_time_limit_cuts_a_game_short_and_names_the_sites_that_it_left_out(simulated):
    urls, simulated.design = ["http://127.0.0.1:1/", "http://127.0.0.1:2/"], Design(server_s=20)
    results = autosolver.play(urls, time_limit=0.2, allowed=simulated.words[1])
    assert [(result.outcome, result.url) for result in results] == [("failed", url) for url in urls]
    assert all(result.reason.startswith("the time limit was reached") for result in results)
    assert run("history", "--json").lines == [result.to_json() for result in results]


@pytest.mark.parametrize(
    ("arguments", "options", "told"),
    [
        ([7], {}, "neither a URL"),
        ([["127.0.0.1:1", "127.0.0.1:2"], 0], {}, "--time-limit"),
        ([], {"time_limit": 0}, "more than 0"),
        ([], {"screen": "big"}, "private, desktop, headless"),
        ([], {"allowed": []}, "empty"),
    ],
)
def test_bad_input_is_refused_before_a_browser_starts(arguments, options, told):
    with pytest.raises(autosolver.InputError, match=told):
        autosolver.play(*arguments, **options)


def test_importing_the_package_changes_nothing_in_the_process():
    code = """if True:
        import json, logging, os, signal, sys, threading
        def state():
            handlers = [str(signal.getsignal(n)) for n in (signal.SIGINT, signal.SIGTERM)]
            counts = [len(logging.root.handlers), threading.active_count()]
            return [dict(os.environ), handlers, counts, sys.path[:], sys.stdout.encoding]
        before = state()
        import autosolver
        print(json.dumps([before, state(), "pyautogui" in sys.modules]))"""
    before, after, has_keys = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert (after, has_keys) == (before, False)


def test_a_browser_can_be_started_before_vision_and_the_model_are_loaded():
    code = (
        "import sys, autosolver.api.play, autosolver.cli.commentary;"
        "print(*{'cv2', 'z3', 'numba', 'jinja2', 'PIL', 'asyncio'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
