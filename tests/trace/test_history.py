import contextlib
import json
import shutil
import sqlite3
import subprocess
import sys

import pytest
from autosolver.api.listener import Listener

from autosolver.api.run import Run
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult, Outcome
from autosolver.trace import history
from tests.vision.drawing import FIXTURES

SITE = "http://127.0.0.1:1/"


def add(*outcomes, site=SITE, **fields):
    game = {"guesses": ("crane", "moist"), "seconds": 3.0, "url": site} | fields
    history.add_games(
        [(site, GameResult(Outcome(each), started=history.now(), **game)) for each in outcomes]
    )


def test_each_site_has_its_wins_streak_pace_and_latest_failures(command, tmp_path):
    add("won", "won", "won")
    add("lost", reason="no rows are left", recording=tmp_path)
    add("won")
    add("failed", site="http://127.0.0.1:2/", reason='it left alone "\x1b[2J[bold]"')
    said = command("history").stdout
    assert "4 of 5 won. A win took 2.00 guesses and 3.0 s. Streak: 1; best: 3" in said
    assert f"lost: no rows are left\n    recording: {tmp_path}" in said
    assert r'"\x1b[2J[bold]"' in said
    lines = command("history", "127.0.0.1:1?length=5", "--json").lines
    assert [line["outcome"] for line in lines] == ["won", "won", "won", "lost", "won"]


def test_with_no_history_it_says_so_and_makes_none(command, home):
    done = command("history")
    assert (done.returncode, "no game" in done.stderr, list(home.iterdir())) == (0, True, [])


def test_version_1_opens(command):
    shutil.copy(FIXTURES / "formats" / "history-1.sqlite", history.history_path())
    add("won")
    lines = command("history", "--json").lines
    assert sorted(line["outcome"] for line in lines) == ["lost", "won", "won"]
    assert [{"marks": ["YBYBB", "GGGGG"]}] in [line["boards"] for line in lines]


class Warnings(Listener):
    def __init__(self):
        self.said = []
        self.warn = self.said.append


def a_run():
    listener = Warnings()
    run = Run(PlayOptions(), listener, None)
    return run, listener.said


@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_a_history_that_cannot_be_used_stops_no_game_and_is_kept(fault, command):
    add("won")
    with contextlib.closing(sqlite3.connect(history.history_path())) as database:
        database.execute("PRAGMA user_version = 9")
    if fault == "damaged":
        history.history_path().write_bytes(b"no database " * 100)
    before = history.history_path().read_bytes()
    run, said = a_run()
    for _ in range(2):
        run.game(GameResult(Outcome.WON))
    assert (len(run.results), len(said)) == (2, 1)
    done = command("history")
    assert (done.returncode, "history.sqlite" in done.stderr) == (2, True)
    assert history.history_path().read_bytes() == before


def test_games_played_while_it_is_locked_are_added_once_it_is_free(monkeypatch):
    add("won")
    monkeypatch.setattr(history, "LOCK_S", 0.01)
    run, said = a_run()
    with contextlib.closing(sqlite3.connect(history.history_path())) as database:
        database.execute("BEGIN EXCLUSIVE")
        run.game(GameResult(Outcome.WON))
    run.game(GameResult(Outcome.WON))
    assert (len(history.lines()), "locked" in said[0]) == (3, True)


@pytest.mark.browser
def test_four_runs_at_once_leave_every_finished_game_though_one_is_killed(server, command):
    words = [sys.executable, "-m", "autosolver", "play", server.url(reveal=0), "--json", "--games"]
    with contextlib.ExitStack() as stack:
        killed, *others = (
            stack.enter_context(subprocess.Popen([*words, games], stdout=subprocess.PIPE))
            for games in "0222"
        )
        printed = [killed.stdout.readline()]
        killed.kill()
        printed += [line for bot in (killed, *others) for line in bot.stdout]
    kept = command("history", "--json").lines
    assert len(printed) >= 7
    assert all(json.loads(line) in kept for line in printed)
    assert [line["started"] for line in kept] == sorted(line["started"] for line in kept)


@pytest.mark.browser
def test_a_daily_game_that_was_done_already_is_noted(server, command):
    url = server.url(reveal=0, answers="chair", played="moist,chair", daily=True)
    assert command("play", url, "--json").lines == []
    assert "done already" in command("history").stdout
