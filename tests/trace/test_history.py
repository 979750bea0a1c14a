import contextlib
import json
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from autosolver.bot.events import GameOver
from autosolver.bot.result import GameResult, Outcome
from autosolver.trace import history
from autosolver.trace.recording import load_recording
from tests.bot.simulated.screen import few_words
from tests.lab.support import run
from tests.vision.drawing import FIXTURES

SITE = "http://127.0.0.1:1/"


def add(*outcomes, site=SITE, **fields):
    game = {"guesses": ("crane", "moist"), "seconds": 3.0, "url": site} | fields
    history.add_games(
        [(site, GameResult(Outcome(each), started=history.now(), **game)) for each in outcomes]
    )


def test_each_site_has_its_wins_streak_pace_and_latest_failures(tmp_path):
    add("won", "won", "won")
    add("lost", reason="no rows are left", recording=tmp_path)
    add("won")
    add("failed", site="http://127.0.0.1:2/", reason='it left alone "\x1b[2J[bold]"')
    said = run("history").out
    assert "4 of 5 won. A win took 2.00 guesses and 3.0 s. Streak: 1; best: 3" in said
    assert f"lost: no rows are left\n    recording: {tmp_path}" in said
    assert r'"\x1b[2J[bold]"' in said
    lines = run("history", "127.0.0.1:1?length=5", "--json").lines
    assert [line["outcome"] for line in lines] == ["won", "won", "won", "lost", "won"]


def test_with_no_history_it_says_so_and_makes_none(home):
    done = run("history")
    assert (done.code, "no game" in done.err, list(home.iterdir())) == (0, True, [])


def test_version_1_opens():
    shutil.copy(FIXTURES / "formats" / "history-1.sqlite", history.history_path())
    add("won")
    lines = run("history", "--json").lines
    assert sorted(line["outcome"] for line in lines) == ["lost", "won", "won"]
    assert [{"marks": ["YBYBB", "GGGGG"]}] in [line["boards"] for line in lines]


WIN = GameOver(GameResult(Outcome.WON))


def a_writer():
    said = []
    return history.HistoryWriter(lambda note: said.append(note.text)), said


@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_a_history_that_cannot_be_used_stops_no_game_and_is_kept(fault):
    add("won")
    with contextlib.closing(sqlite3.connect(history.history_path())) as database:
        database.execute("PRAGMA user_version = 9")
    if fault == "damaged":
        history.history_path().write_bytes(b"no database " * 100)
    before = history.history_path().read_bytes()
    write, said = a_writer()
    for _ in range(2):
        write(WIN)
    assert len(said) == 1
    write.close()
    assert "lacks 2 of this run's games" in said[1]
    done = run("history")
    assert (done.code, "history.sqlite" in done.err) == (2, True)
    assert history.history_path().read_bytes() == before


@pytest.mark.parametrize("more", [0, 1], ids=["the last game", "an earlier one"])
def test_a_game_played_while_it_is_locked_is_added_once_it_is_free(monkeypatch, more):
    add("won")
    monkeypatch.setattr(history, "LOCK_S", 0.01)
    write, said = a_writer()
    with contextlib.closing(sqlite3.connect(history.history_path())) as database:
        database.execute("BEGIN EXCLUSIVE")
        write(WIN)
    write(WIN) if more else write.close()
    assert (len(history.past_games()), "locked" in said[0]) == (2 + more, True)


ON_A_SIMULATED_SITE = """
from autosolver.api import visit
from autosolver.cli.app import main
from tests.bot.simulated.design import Design
from tests.bot.simulated.screen import SimulatedScreen
visit.open_screen = lambda *_: SimulatedScreen(Design())
main()
"""


def test_two_runs_at_once_leave_every_finished_game_though_one_is_killed(tmp_path, monkeypatch):
    monkeypatch.chdir(FIXTURES.parent)
    words = [sys.executable, "-c", ON_A_SIMULATED_SITE, "play", f"{SITE}?key=1", "--json"]
    words += ["--allowed", few_words().allowed, "--record", tmp_path, "--games"]
    with contextlib.ExitStack() as stack:
        killed, other = (
            stack.enter_context(subprocess.Popen([*words, games], stdout=subprocess.PIPE))
            for games in "02"
        )
        printed = [killed.stdout.readline()]
        killed.kill()
        printed = [json.loads(line) for line in (*printed, *killed.stdout, *other.stdout)]
    kept = run("history", "--json").lines
    assert (len(printed) >= 3, other.returncode) == (True, 0)
    assert all(line | {"url": line["url"].partition("?")[0]} in kept for line in printed)
    assert [line["started"] for line in kept] == sorted(line["started"] for line in kept)
    recorded = [load_recording(Path(line["recording"])).end.started for line in printed]
    assert recorded == [line["started"] for line in printed]
