"""`autosolver play` as a process: its output, its exit codes, and what it leaves behind."""

import json
import signal
import socket
import subprocess
import sys
import time
import tomllib

import psutil
import pytest

from autosolver.trace.recording import load_recording


@pytest.fixture
def endless(server):
    """A bot that has finished one game and goes on."""
    words = [sys.executable, "-m", "autosolver", "play", server.url(reveal=0, seed=1)]
    with subprocess.Popen([*words, "--games", "0", "--json"], stdout=subprocess.PIPE) as bot:
        try:
            assert json.loads(bot.stdout.readline())["outcome"] == "won"
            yield bot
        finally:
            bot.terminate()


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.browser
def test_plays_the_practice_clone_records_and_replays(command, tmp_path):
    played = command("play", "--seed", 3, "--record", tmp_path / "games")
    assert played.returncode == 0
    assert "Won in" in played.stdout
    assert "🟩🟩🟩🟩🟩" in played.stdout
    replayed = command("replay", tmp_path / "games", "--json")
    assert [(game["outcome"], game["matches"]) for game in replayed.lines] == [("won", True)]


@pytest.mark.browser
def test_what_was_learned_serves_the_next_run(command, server, home):
    url = server.url(reveal=0, seed=1, refuse=0.5, answers="fuzzy")
    (first,) = command("play", url, "--json", "--lang", "en").lines
    (profile,) = home.glob("profiles/*.toml")
    saved = profile.read_text()
    assert {swatch["means"] for swatch in tomllib.loads(saved)["swatch"]} >= {"correct", "absent"}
    assert first["rejected"]
    assert first["rejected"][0] in saved
    (second,) = command("play", url + "&theme=light", "--json", "--lang", "en").lines
    assert second["outcome"] == "won"
    assert not set(first["rejected"]) & set(second["rejected"])


@pytest.mark.browser
def test_a_browser_profile_keeps_the_finished_daily_game(command, server, home, tmp_path):
    arguments = ["play", server.url(reveal=0, daily=True), "--json", "--no-learn"]
    runs = [command(*arguments, "--browser-profile", tmp_path / "browser") for _ in range(2)]
    assert [(run.returncode, len(run.lines)) for run in runs] == [(0, 1), (0, 0)]
    assert "nothing new to play" in runs[1].stderr
    assert not list(home.glob("profiles/*"))


@pytest.mark.browser
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_nothing_is_left_running(endless, name, code):
    children = psutil.Process(endless.pid).children(recursive=True)
    assert {"Xvfb"} < {child.name() for child in children}
    endless.send_signal(signal.Signals[name])
    assert endless.wait(60) == code
    for _ in range(200):
        if not any(map(is_running, children)):
            break
        time.sleep(0.05)
    assert [child for child in children if is_running(child)] == []


@pytest.mark.browser
def test_a_frozen_display_ends_the_run_with_a_message(server):
    words = [
        sys.executable,
        "-m",
        "autosolver",
        "play",
        server.url(reveal=0),
        "--games",
        "0",
        "--json",
    ]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as bot:
        bot.stdout.readline()
        children = psutil.Process(bot.pid).children()
        next(child for child in children if child.name() == "Xvfb").suspend()
        errors = bot.communicate(timeout=120)[1]
    assert (bot.returncode, "frozen" in errors, "Traceback" in errors) == (3, True, False)
    assert not any(map(is_running, children))


@pytest.mark.browser
def test_ctrl_c_just_after_a_game_loses_neither_recording_nor_profile(server, home, tmp_path):
    words = [sys.executable, "-m", "autosolver", "play", server.url(reveal=0), "--games", "0"]
    with subprocess.Popen([*words, "--json", "--record", tmp_path], stdout=subprocess.PIPE) as bot:
        game = json.loads(bot.stdout.readline())
        bot.send_signal(signal.SIGINT)
        assert bot.wait(60) == 130
    assert load_recording(tmp_path / "game-0001").result.guesses == tuple(game["guesses"])
    assert game["guesses"][-1] in next(home.glob("profiles/*.toml")).read_text()


@pytest.mark.browser
def test_a_killed_browser_is_started_again(endless, server):
    (driver,) = (
        child for child in psutil.Process(endless.pid).children() if child.name() != "Xvfb"
    )
    (browser,) = driver.children()
    browser.kill()
    outcomes = [json.loads(endless.stdout.readline())["outcome"] for _ in range(3)]
    assert outcomes[1:] == ["won", "won"]
    assert sum(event.kind == "loaded" for event in server.events) == 2


@pytest.mark.browser
def test_a_page_with_no_board(command, home, tmp_path):
    page = tmp_path / "essay.html"
    page.write_text("<h1>An essay</h1>" + "<p>Words, and more words, but no game at all.</p>" * 9)
    done = command("play", page, "--json")
    assert (done.returncode, done.lines[0]["outcome"]) == (1, "failed")
    assert "no board" in done.stderr
    (folder,) = home.glob("failures/*")
    assert command("replay", folder, "--json").lines[0]["matches"]


@pytest.mark.browser
def test_doctor_sees_keys_and_clicks_arrive(command):
    done = command("doctor", "--json")
    assert done.returncode == 0
    assert {"screen", "colours", "keys", "clicks"} <= {line["check"] for line in done.lines}


@pytest.mark.browser
def test_calibrate_learns_the_colours_of_a_site(command, server, home):
    assert command("calibrate", server.url(reveal=0, seed=1), "--name", "mine").returncode == 0
    swatches = tomllib.loads((home / "profiles" / "mine.toml").read_text())["swatch"]
    assert {swatch["means"] for swatch in swatches} == {"correct", "present", "absent"}


@pytest.mark.browser
def test_an_address_where_nothing_answers(command, home):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = command("play", f"http://127.0.0.1:{unused.getsockname()[1]}/")
    assert done.returncode == 1
    assert "nothing answers" in done.stderr
    assert len(list(home.glob("failures/*/frame-001.png"))) == 1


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
def test_bad_input_names_its_cause(command, monkeypatch, arguments, code, cause):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    done = command("play", *arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert cause in done.stderr


def test_doctor_says_how_to_get_a_browser(command):
    done = command("doctor", "--browser", "no-such-browser", "--json")
    assert done.returncode == 3
    assert [line["check"] for line in done.lines if not line["ok"]] == ["browser"]
