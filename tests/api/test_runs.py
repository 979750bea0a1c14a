"""What a run stores, what it keeps to itself, and how it bears with faults in its files."""

import errno
import gc
import os
import sqlite3
import subprocess
import sys
import time
import tomllib
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from autosolver.api import play
from autosolver.api.play import play_sites
from autosolver.bot.events import GameOver, Note, Step
from autosolver.bot.memory import profile_name
from autosolver.bot.state import State
from autosolver.vision.colours.profile import profile_path
from autosolver.vision.live.page import Page
from tests.bot.simulated.design import Design
from tests.lab.support import run

URL = "http://127.0.0.1:1/game"
SECRETS = ("swordfish", "tokenvalue", "fragmentvalue")
TAIL = "?token=tokenvalue#access_token=fragmentvalue"


def files_in(*folders):
    return [path for folder in folders for path in folder.rglob("*") if path.is_file()]


def leaked(*folders):
    contents = {path: path.read_bytes() + os.fsencode(path) for path in files_in(*folders)}
    return [(path.name, s) for path in contents for s in SECRETS if s.encode() in contents[path]]


@pytest.mark.browser
def test_no_secret_of_a_url_is_stored_or_is_among_the_browsers_arguments(
    site, server, home, tmp_path
):
    game = server.url(reveal=0, answers="crane")
    site.pages["/game"] = f'<a href="/more{TAIL}">More</a><script>location = "{game}"</script>'
    root, arguments = site.url.replace("//", "//me:swordfish@"), []

    def read(event):
        if isinstance(event, GameOver):
            arguments.extend(w for p in psutil.Process().children(True) for w in words_of(p))

    options = {"record": tmp_path, "opener": "crane"}
    games = play_sites([f"{root}game{TAIL}", f"{root}gone{TAIL}"], options, read)
    assert [game.outcome for game in games] == ["won", "failed"]
    assert "--user-data-dir" in " ".join(arguments)
    assert [word for word in arguments if any(secret in word for secret in SECRETS)] == []
    assert leaked(home, tmp_path) == []


def words_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def test_advice_has_the_whole_url_in_the_terminal_and_only_its_address_where_it_is_stored(
    simulated, home, tmp_path
):
    simulated.design = Design(load_s=500)
    assert f"'{URL}{TAIL}'" in run("play", URL + TAIL, *simulated.words).err
    assert f"autosolver play {URL} --allowed" in run("history", "--report", tmp_path / "r.html").out
    assert leaked(home, tmp_path) == []


@pytest.mark.skipif(sys.platform == "win32", reason="has no such modes")
def test_stored_files_are_their_owners_alone(simulated, home):
    before = os.umask(0)
    try:
        run("sites", "add", URL + TAIL, *simulated.words)
        for simulated.design in (Design(), Design(load_s=500)):
            run("play", "--saved")
    finally:
        os.umask(before)
    stored = [path for path in files_in(home) if "cache" not in path.relative_to(home).parts]
    assert {".json", ".sqlite", ".toml", ".jsonl"} <= {path.suffix for path in stored}
    assert [path for path in stored if path.stat().st_mode & 0o077] == []
    assert {name for name, _ in leaked(home)} == {"sites.json"}


def test_telemetry_is_off_before_onnxruntime_is_loaded():
    code = """if True:
        import os, sys
        class Spy:
            def find_spec(self, name, *_):
                if name == "onnxruntime":
                    print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
                    os._exit(0)
        sys.meta_path.insert(0, Spy())
        import numpy
        from autosolver.vision.text import engine
        engine._engine()(numpy.zeros((32, 64, 3), numpy.uint8))"""
    bare = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    assert subprocess.check_output([sys.executable, "-c", code], env=bare).strip() == b"1"


def test_what_was_learned_serves_the_next_run(simulated, home):
    simulated.design = Design(lang="en", refuses=0.5, answers=("fuzzy",))
    (first,) = run("play", URL, "--json", "--lang=en").lines
    (profile,) = home.glob("profiles/*.toml")
    assert meanings_in(profile) >= {"correct", "absent"}
    assert first["rejected"][0] in profile.read_text()
    simulated.design = replace(simulated.design, dark=True)
    (second,) = run("play", f"{URL}?theme=dark", "--json", "--lang=en").lines
    assert second["outcome"] == "won"
    assert not set(first["rejected"]) & set(second["rejected"])


def test_calibrate_learns_the_colours_of_a_site(simulated, home):
    assert run("calibrate", URL, *simulated.words, "--name", "mine").code == 0
    assert meanings_in(home / "profiles" / "mine.toml") == {"correct", "present", "absent"}


def meanings_in(profile):
    return {swatch["means"] for swatch in tomllib.loads(profile.read_text())["swatch"]}


def test_no_game_is_begun_that_the_time_limit_would_cut_short(simulated, monkeypatch):
    now_s, notes = [0], []

    def pass_time(event):
        now_s[0] += 400 * isinstance(event, GameOver)
        notes.extend([event.text] if isinstance(event, Note) else [])

    monkeypatch.setattr(
        play, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + now_s[0])
    )
    games = play_sites(
        URL, {"allowed": simulated.words[1], "games": 0, "time_limit": 1000}, pass_time
    )
    assert [game.outcome for game in games] == ["won", "won"]
    assert "too little for another game" in notes[-1]


def damage_profile():
    path = profile_path(profile_name(URL))
    path.parent.mkdir(parents=True)
    path.write_text("[site")
    return path


def test_a_damaged_profile_is_set_aside(simulated):
    path = damage_profile()
    ran = run("play", URL, *simulated.words)
    assert (ran.code, path.with_suffix(".damaged").read_text()) == (0, "[site")


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS], ids=["full", "read-only"])
def test_a_data_folder_that_takes_nothing_is_warned_of_and_play_goes_on(
    simulated, monkeypatch, number
):
    def refuse(path, *_, **__):
        raise OSError(number, os.strerror(number), str(path))

    def connect(*_):
        raise sqlite3.OperationalError("database or disk is full")

    path = damage_profile()
    for method in ("write_bytes", "replace", *["touch", "mkdir"] * (number == errno.EROFS)):
        monkeypatch.setattr(Path, method, refuse)
    monkeypatch.setattr(sqlite3, "connect", connect)
    ran = run("play", URL, f"{URL}2", *simulated.words, "--games", 2, "--json")
    assert (ran.code, len(ran.lines), path.read_text()) == (0, 4, "[site")
    for warning in ("It is left as it is", "will not be kept", "cannot use the history"):
        assert warning in ran.err
    simulated.design = Design(load_s=500)
    ran = run("play", URL, *simulated.words, "--json")
    assert (ran.code, ran.lines[0]["recording"]) == (1, None)
    assert "cannot write a recording" in ran.err


def test_a_profile_of_a_newer_version_is_refused_by_name_and_left_as_it_is(simulated):
    (path := damage_profile()).write_text("version = 99")
    ran = run("play", URL, *simulated.words)
    assert (ran.code, str(path) in ran.err, "version 99" in ran.err) == (2, True, True)
    ran = run("play", URL, f"{URL}2", *simulated.words, "--json")
    assert [line["outcome"] for line in ran.lines] == ["failed", "won"]
    assert path.read_text() == "version = 99"


def test_no_page_or_state_of_an_old_game_stays_in_memory(simulated):
    counts = []

    def count(event):
        if isinstance(event, GameOver):
            gc.collect()
            counts.append(sum(type(each) in (Page, State, Step) for each in gc.get_objects()))

    first, answer = simulated.words[1].read_text().split()[200:202]
    simulated.design = Design(answers=(answer, first))
    play_sites(URL, {"allowed": [first, answer], "games": 8, "opener": first}, count)
    assert len(counts) == 8
    assert max(counts[-2:]) <= max(counts[2:4])
