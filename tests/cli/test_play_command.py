"""`autosolver play` as a process: its output, its exit codes, and what it leaves behind."""

import contextlib
import json
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

from autosolver.bot.result import now
from autosolver.trace.recording import load_recording
from tests.lab.support import run


@pytest.fixture
def endless(server, tmp_path):
    """A bot that has finished its `first` game and goes on."""
    url = server.url(reveal=0, answers="crane,plumb,moist")
    words = [sys.executable, "-m", "autosolver", "play", url, "--opener=crane", "--games=0"]
    words += ["--json", "--record", tmp_path]
    with psutil.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as bot:
        try:
            bot.first = json.loads(bot.stdout.readline())
            assert bot.first["outcome"] == "won"
            yield bot
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                bot.terminate()


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.browser
def test_plays_the_practice_clone_records_and_replays(tmp_path):
    played = run("play", "--seed", 3, "--record", tmp_path / "games")
    assert played.code == 0
    assert "Won in" in played.out
    assert "🟩🟩🟩🟩🟩" in played.out
    replayed = run("replay", tmp_path / "games", "--json")
    assert [(game["outcome"], game["matches"]) for game in replayed.lines] == [("won", True)]


@pytest.mark.browser
def test_a_browser_profile_keeps_the_finished_daily_game(server, home, tmp_path):
    url = server.url(reveal=0, daily=True, answers="crane")
    arguments = ["play", url, "--opener=crane", "--json", "--no-learn"]
    runs = [run(*arguments, "--browser-profile", tmp_path / "browser") for _ in range(2)]
    assert [(ran.code, len(ran.lines)) for ran in runs] == [(0, 1), (0, 0)]
    assert "nothing new to play" in runs[1].err
    assert "done already" in run("history").out
    assert not list(home.glob("profiles/*"))


@pytest.mark.browser
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_a_signal_leaves_nothing_running_and_loses_no_game(endless, home, tmp_path, name, code):
    children = endless.children(recursive=True)
    assert {"Xvfb"} < {child.name() for child in children if is_running(child)}
    endless.send_signal(signal.Signals[name])
    assert endless.wait(60) == code
    for _ in range(600):
        if not any(map(is_running, children)):
            break
        time.sleep(0.05)
    assert [child for child in children if is_running(child)] == []
    assert load_recording(tmp_path / "game-0001").end.guesses == ("crane",)
    assert "crane" in next(home.glob("profiles/*.toml")).read_text()


@pytest.mark.browser
@pytest.mark.parametrize(("fault", "cause"), [("suspend", "frozen"), ("kill", "has ended|capture")])
def test_a_frozen_or_killed_display_ends_the_run_with_a_message(endless, fault, cause):
    children = endless.children()
    getattr(next(child for child in children if child.name() == "Xvfb"), fault)()
    errors = endless.communicate(timeout=120)[1]
    assert (endless.returncode, "Traceback" in errors) == (3, False), errors
    assert re.search(f"error: .*({cause})", errors.splitlines()[-1])
    assert not any(map(is_running, children))


@pytest.mark.browser
def test_a_killed_browser_is_started_again_and_so_is_a_frozen_one(endless, server):
    for loads, fault in enumerate(["kill", "suspend"], 2):
        (browser,) = (browser for driver in endless.children() for browser in driver.children())
        getattr(browser, fault)()
        while "starting it again" not in (line := endless.stderr.readline()):
            assert line, "the run has ended"
        restarted = now()
        while (game := json.loads(endless.stdout.readline()))["started"] < restarted:
            pass
        assert game["outcome"] == "won"
        assert sum(event.kind == "loaded" for event in server.events) == loads


@pytest.mark.browser
def test_a_page_with_no_board(home, tmp_path):
    page = tmp_path / "essay.html"
    page.write_text("<h1>An essay</h1>" + "<p>Words, and more words, but no game at all.</p>" * 9)
    done = run("play", page, "--json")
    assert (done.code, done.lines[0]["outcome"]) == (1, "failed")
    assert "no board" in done.err
    (folder,) = home.glob("failures/*")
    assert run("replay", folder, "--json").lines[0]["matches"]


@pytest.mark.browser
def test_doctor_sees_keys_and_clicks_arrive():
    done = run("doctor", "--json")
    assert done.code == 0
    assert {"screen", "colours", "keys", "clicks"} <= {line["check"] for line in done.lines}


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["--browser", "no-such-browser"], 3, "no browser at no-such-browser"),
        (["--screen", "desktop"], 3, "no display")
        if sys.platform == "linux"
        else (["--screen", "private"], 3, "needs X11"),
        (["--allowed", "missing.txt"], 2, "missing.txt"),
        (["--strategy", "wishful"], 2, "wishful"),
        (["--profile", "nobody"], 2, "nobody"),
        (["--attach", "http://127.0.0.1/"], 2, "give no URL"),
        (["--", "--user-data-dir=x"], 2, "not a URL"),
        (["javascript:alert(1)"], 2, "not a URL"),
    ],
)
def test_bad_input_names_its_cause(monkeypatch, arguments, code, cause):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    done = run("play", *arguments)
    assert (done.code, done.out) == (code, "")
    assert cause in done.err


def test_doctor_says_how_to_get_a_browser():
    done = run("doctor", "--browser", "no-such-browser", "--json")
    assert done.code == 3
    assert [line["check"] for line in done.lines if not line["ok"]] == ["browser"]
