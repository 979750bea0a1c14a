"""The manual's recipes, run as they are written."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from autosolver.screen.browser.options import find_browser
from tests.lab.support import run
from tests.vision.drawing import SCREENSHOTS

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/recipes.md"


def blocks(kind):
    return re.findall(f"```{kind}\n(.*?)```", PAGE.read_text("utf-8"), re.S)


def test_the_session(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 3) == (0, True)


@pytest.mark.browser
def test_a_prepared_page(server):
    script = blocks("python")[0].replace("/usr/bin/chromium", find_browser())
    words = [sys.executable, "-X", "utf8", "-c", script, server.url(reveal=0, seed=1)]
    assert subprocess.check_output(words).startswith(b"Won in ")


@pytest.mark.browser
def test_the_cron_line_with_as_little_environment_as_cron_gives(server, home):
    url = server.url(reveal=0, answers="crane", daily=True)
    add = f"{blocks('sh')[0].strip()} --opener crane".replace("URL", f"'{url}'")
    cron = blocks("crontab")[0].split(maxsplit=5)[-1].removeprefix("/path/to/.venv/bin/")
    bare = {"HOME": str(home), "PATH": "/usr/bin:/bin", "AUTOSOLVER_HOME": str(home)}
    for line in (add, cron):
        subprocess.run(f"{sys.executable} -m {line}", shell=True, env=bare, check=True)
    assert "1 of 1 won" in run("history").out
    assert (home / "daily" / "Default").is_dir()


def test_a_suite_of_screenshots(tmp_path):
    (tmp_path / "shots").mkdir()
    for name in ("dark.png", "dark.json"):
        shutil.copy(SCREENSHOTS / name, tmp_path / "shots")
    (tmp_path / "test_shots.py").write_text(blocks("python")[1])
    assert b"1 passed" in subprocess.check_output([sys.executable, "-m", "pytest"], cwd=tmp_path)
