"""The browser's flags, and what is said of a browser that will not start."""

import pytest

from autosolver.errors import MachineError
from autosolver.screen.base import ScreenKind
from autosolver.screen.browser import BrowserOptions, browser_flags
from autosolver.screen.launch import open_screen


def test_features_that_the_user_turns_off_are_added_to_the_bots():
    flags = browser_flags(BrowserOptions(None, ("--disable-features=Mine", "--lang=it")), ["--own"])
    (features,) = [flag.partition("=")[2] for flag in flags if "disable-features" in flag]
    assert {"Mine", "Translate"} <= set(features.split(","))
    assert flags.index("--own") < flags.index("--lang=it")


@pytest.mark.browser
@pytest.mark.parametrize("kind", [ScreenKind.PRIVATE, ScreenKind.HEADLESS])
@pytest.mark.parametrize(
    ("printed", "advice"),
    [
        ("No usable sandbox! If this is a Debian system", "--browser-arg=--no-sandbox"),
        ("Failed to create a ProcessSingleton for your profile", "another --browser-profile"),
        ("libnss3.so: cannot open shared object file", "ended as it started"),
    ],
)
def test_a_browser_that_will_not_start_says_how_to_go_on(tmp_path, kind, printed, advice):
    program = tmp_path / "browser"
    program.write_text(f"#!/bin/sh\necho '{printed}' >&2\nfor n in 1 2 3; do echo '#'$n; done\n")
    program.chmod(0o755)
    with pytest.raises(MachineError, match=advice):
        open_screen(kind, "http://127.0.0.1:9/", BrowserOptions(str(program)), "a", print)
