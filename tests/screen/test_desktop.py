"""The desktop screen, on an X display that stands in for the user's."""

import contextlib
import json
import subprocess
import sys
import time

import pytest
from Xlib import X, display

from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.browser.own import OwnBrowser
from autosolver.screen.processes import scratch_folder
from autosolver.screen.xvfb import PrivateDisplay

pytestmark = pytest.mark.browser


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    server = PrivateDisplay(tmp_path, (1400, 1200))
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    for name, value in server.variables.items():
        monkeypatch.setenv(name, value)
    connection = display.Display()
    yield connection
    connection.close()
    server.close()


def start_bot(*arguments):
    words = [sys.executable, "-m", "autosolver", "play", "--json", *arguments]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def until(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.005)
    pytest.fail("it never happened")


def guesses(server):
    return sum(event.kind == "guess" for event in server.events)


def steal_the_focus(desktop, bot):
    """Keep the focus from the game until the bot has paused. Gives the input that came instead."""
    game = desktop.get_input_focus().focus
    mask = X.KeyPressMask | X.ButtonPressMask
    thief = desktop.screen().root.create_window(0, 0, 30, 30, 0, X.CopyFromParent, event_mask=mask)
    thief.map()
    thief.set_input_focus(X.RevertToParent, X.CurrentTime)
    desktop.sync()
    while "paused" not in (line := bot.stderr.readline()):
        assert line, "the bot ended without pausing"
    time.sleep(0.5)
    events = [desktop.next_event() for _ in range(desktop.pending_events())]
    game.set_input_focus(X.RevertToParent, X.CurrentTime)
    desktop.sync()
    return [event for event in events if event.type in (X.KeyPress, X.ButtonPress)]


def test_a_thief_of_the_focus_gets_at_most_one_letter_and_a_corner_stops_the_bot(desktop, server):
    url = server.url(reveal=0, answers="fuzzy,jiffy", key_gap=60)
    with start_bot(url, "--screen", "desktop", "--games", "2") as bot:
        until(lambda: guesses(server))
        time.sleep(0.9)  # into the typing of a later word
        received = steal_the_focus(desktop, bot)
        first = json.loads(bot.stdout.readline())
        until(lambda: guesses(server) > len(first["guesses"] + first["rejected"]))
        desktop.screen().root.warp_pointer(0, 0)
        desktop.sync()
        output, errors = bot.communicate(timeout=120)
    assert len(received) <= 1
    assert all(chr(desktop.keycode_to_keysym(key.detail, 0)).islower() for key in received)
    assert first["outcome"] == server.games[0].outcome == "won"
    assert (bot.returncode, json.loads(output)["outcome"]) == (1, "failed")
    assert "corner" in errors


def test_attach_plays_a_game_that_is_open(desktop, server):
    url = server.url(reveal=0, played="crane", answers="plumb")
    flags = ["--window-position=200,100", "--window-size=900,1000", "--ozone-platform=x11"]
    with contextlib.ExitStack() as cleanup:
        browser = OwnBrowser(url, BrowserOptions(), scratch_folder(cleanup), flags)
        cleanup.callback(browser.close)
        until(lambda: server.events)
        with start_bot("--attach") as bot:
            output, _ = bot.communicate(timeout=120)
        assert browser.processes()
    game = json.loads(output)
    assert (game["outcome"], game["guesses"][0], game["guesses"][-1]) == ("won", "crane", "plumb")
