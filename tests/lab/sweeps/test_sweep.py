import json
import shutil
import signal
import socket
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from autosolver.errors import InputError
from autosolver.lab.sweeps import workers
from autosolver.lab.sweeps.journal import open_journal
from autosolver.lab.sweeps.sweep import Sweep
from tests.lab.support import FAMILY, PROBES, lexicon_of, list_options, run

STORED = Path(__file__).parents[3] / "fixtures/formats/journal-1.jsonl"
OPENERS = ["blimp", "chomp", "clamp", "crane", "whelp"]
# Notes each run with its process, and waits in that of `clamp` for as long as `hold` exists.
STALLING = """
import os, pathlib, time
HERE = pathlib.Path(__file__).parent
noted = False

def pick(view):
    global noted
    opener = view.rows[0].guess
    if not noted:
        noted = True
        with (HERE / "runs").open("a") as runs:
            runs.write(f"{opener} {os.getpid()}\\n")
    while opener == "clamp" and (HERE / "hold").exists():
        time.sleep(0.02)
    return view.candidates[0]
"""


@pytest.fixture
def arguments(tmp_path):
    (tmp_path / "stalling.py").write_text(STALLING)
    lists = list_options(tmp_path, lexicon_of(FAMILY, PROBES))
    strategy = f"{tmp_path / 'stalling.py'}:pick"
    return ["bench", "--json", "--strategy", strategy, "--opener", ",".join(OPENERS), *lists]


@pytest.fixture
def stalled(tmp_path, arguments):
    """Starts the sweep as a command, and gives it with the process that is stuck on `clamp`."""
    started = []

    def start(*more):
        (tmp_path / "hold").touch()
        command = [sys.executable, "-m", "autosolver", *arguments, *more]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, **pipes))
        until(lambda: "clamp" in dict(runs(tmp_path)))
        return started[0], psutil.Process(int(dict(runs(tmp_path))["clamp"]))

    yield start
    (tmp_path / "hold").unlink(missing_ok=True)
    for process in started:
        process.kill()
        process.communicate()


def runs(folder):
    lines = (folder / "runs").read_text().splitlines() if (folder / "runs").exists() else []
    return [tuple(line.split()) for line in lines]


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def totals(lines):
    return [(line["opener"], line["total"]) for line in lines]


def squares(numbers, done):
    def square(number):
        done.append(number)
        return {"square": number**2}

    return {str(number): partial(square, number) for number in numbers}


def test_a_killed_sweep_leaves_no_worker_and_resumes(tmp_path, home, arguments, stalled):
    sweep, _ = stalled("--jobs", "2")
    journal = next((home / "cache/sweeps").iterdir())
    until(lambda: journal.read_text().count("\n") == 5)  # its header, and all but `clamp`
    children = psutil.Process(sweep.pid).children(recursive=True)
    sweep.kill()
    until(lambda: all(map(is_gone, children)))
    (tmp_path / "hold").unlink()
    resumed = run(*arguments)
    assert "resuming: 4 of 5" in resumed.err
    assert sorted(opener for opener, _ in runs(tmp_path)) == sorted([*OPENERS, "clamp"])
    assert not journal.exists()
    assert totals(resumed.lines) == totals(run(*arguments, "--jobs", 1).lines)


def test_an_interrupted_sweep_ends_its_workers(stalled):
    sweep, worker = stalled("--jobs", "2")
    sweep.send_signal(signal.SIGTERM)
    _, err = sweep.communicate(timeout=60)
    assert (sweep.returncode, "Traceback" in err) == (130, False)
    until(lambda: is_gone(worker))


def test_a_local_worker_that_dies_is_reported(stalled):
    sweep, worker = stalled("--jobs", "2")
    worker.kill()
    _, err = sweep.communicate(timeout=60)
    assert (sweep.returncode, "Traceback" in err) == (3, False)
    assert "run the same command" in err


def test_a_dask_sweep_outlives_a_killed_worker(tmp_path, arguments, stalled):
    from distributed import LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    quiet = {"scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings, **quiet) as cluster:
        sweep, worker = stalled("--scheduler", cluster.scheduler_address)
        assert worker in psutil.Process().children(recursive=True)
        worker.kill()
        until(lambda: is_gone(worker))
        (tmp_path / "hold").unlink()
        out, _ = sweep.communicate(timeout=120)
    assert sweep.returncode == 0
    assert len({pid for opener, pid in runs(tmp_path) if opener == "clamp"}) == 2
    assert totals(map(json.loads, out.splitlines())) == totals(run(*arguments, "--jobs", 1).lines)


def test_a_scheduler_that_does_not_answer_is_named(arguments, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_TIMEOUT_S", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        ran = run(*arguments, "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert (ran.code, "no Dask scheduler answers" in ran.err) == (3, True)


def test_a_journal_spares_what_it_holds_and_survives_damage(tmp_path):
    path, done = tmp_path / "journal", []
    list(Sweep(journal=path).run(squares([1, 2, 3], done)))
    path.write_text(path.read_text().replace('"square": 4', '"square": 5')[:-9])
    for _ in range(2):
        results = Sweep(journal=path).run(squares([4, 3, 2, 1], done))
        assert [result["square"] for result in results] == [16, 9, 4, 1]
    assert done == [1, 2, 3, 4, 3, 2]


def test_a_file_that_is_no_journal_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("my notes")
    with pytest.raises(InputError, match="not a journal"):
        open_journal(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "my notes"


def test_a_damaged_journal_in_the_cache_is_started_again(home):
    (home / "cache/sweeps").mkdir(parents=True)
    (home / "cache/sweeps/name.jsonl").write_bytes(b"\xff\x00")
    with Sweep().resumable("name") as sweep:
        list(sweep.run(squares([2], [])))
        assert open_journal(home / "cache/sweeps/name.jsonl") == {"2": {"square": 4}}


def test_a_cache_that_cannot_be_written_does_not_stop_a_sweep(home):
    (home / "cache").write_text("not a folder")
    assert list(Sweep().run(squares([2, 3], []))) == [{"square": 4}, {"square": 9}]


def test_the_stored_journal_still_resumes(tmp_path):
    lists = list_options(tmp_path, lexicon_of(FAMILY, PROBES))
    journal = shutil.copy(STORED, tmp_path)
    ran = run("optimize", *lists, "--opener", "blimp,crane", "--journal", journal, "--json")
    assert "resuming: 2 of 2" in ran.err
    assert totals(ran.lines) == [("blimp", 17), ("crane", 21)]
