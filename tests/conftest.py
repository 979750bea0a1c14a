import json
import os
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from autosolver.game.words.builtin import lexicons
from autosolver.practice.server import PracticeServer
from autosolver.screen.browser.options import QUIET_FLAGS, find_browser

_NEED_X11 = ["screen/test_desktop.py", "screen/test_screens.py"]
_NEED_A_PTY = ["practice/terminal/test_games.py"]
collect_ignore = {"win32": _NEED_X11 + _NEED_A_PTY, "darwin": _NEED_X11}.get(sys.platform, [])


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_reaches_children():
    """A shell ignores Ctrl-C in its background jobs, and their children inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own profiles and recordings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("AUTOSOLVER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def shared_lexicons(tmp_path_factory, monkeypatch):
    """One cache of lexicons for all the workers of a run, as each takes seconds to make."""
    base = tmp_path_factory.getbasetemp()
    folder = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    monkeypatch.setattr(lexicons, "cache_folder", lambda: folder)


@pytest.fixture
def command():
    """Runs the real command line. `lines` holds its JSON lines, if it was given --json."""

    def run(*arguments, **options):
        words = [sys.executable, "-m", "autosolver", *map(str, arguments)]
        done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=240, **options)
        assert "Traceback" not in done.stderr, done.stderr
        done.lines = list(map(json.loads, done.stdout.splitlines())) if "--json" in words else None
        return done

    return run


@pytest.fixture
def server():
    with PracticeServer() as server:
        yield server


@pytest.fixture
def page():
    """A Playwright page in a real Chromium. An error in a script of it fails the test."""
    with sync_playwright() as playwright:
        path = find_browser(None)
        page = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []
