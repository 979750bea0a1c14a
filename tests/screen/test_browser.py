"""The browser's flags, and what is said of a browser that will not start."""

import shutil
import sys

import pytest

from autosolver.errors import InputError, MachineError
from autosolver.screen.base import ScreenKind
from autosolver.screen.browser.options import BrowserOptions, browser_flags, find_browser
from autosolver.screen.launch import open_screen


def test_features_that_the_user_turns_off_are_added_to_the_bots():
    flags = browser_flags(BrowserOptions(None, ("--disable-features=Mine", "--lang=it")), ["--own"])
    (features,) = [flag.partition("=")[2] for flag in flags if "disable-features" in flag]
    assert {"Mine", "Translate"} <= set(features.split(","))
    assert flags.index("--own") < flags.index("--lang=it")


def install(monkeypatch, *paths):
    """Make these the only programs on the machine."""
    monkeypatch.setattr(shutil, "which", {path.rpartition("/")[2]: path for path in paths}.get)


@pytest.mark.parametrize("other", ["/usr/bin/google-chrome", "/usr/bin/microsoft-edge", None])
@pytest.mark.parametrize("snap", ["/snap/bin/chromium", "/usr/bin/chromium-browser"])
def test_a_snap_is_the_last_resort(monkeypatch, snap, other):
    install(monkeypatch, *filter(None, [snap, other]))
    assert find_browser() == (other or snap)


@pytest.mark.parametrize("name", ["firefox", "firefox-esr", "C:/Mozilla/Firefox.exe", "safari"])
def test_a_browser_of_another_family_is_refused_by_name(name):
    with pytest.raises(InputError, match=f"cannot drive {name}: give --browser a Chromium"):
        find_browser(name)


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
def test_a_link_to_firefox_is_refused_too(tmp_path):
    (tmp_path / "firefox").touch(mode=0o755)
    (tmp_path / "browser").symlink_to("firefox")
    with pytest.raises(InputError, match="cannot drive"):
        find_browser(str(tmp_path / "browser"))


@pytest.mark.parametrize(
    ("platform", "manager", "command"),
    [
        ("linux", "apt-get", "sudo apt-get install chromium"),
        ("linux", "dnf", "sudo dnf install chromium"),
        ("linux", "pacman", "sudo pacman -S chromium"),
        ("darwin", "brew", "brew install --cask google-chrome"),
        ("win32", "winget", "winget install Google.Chrome"),
    ],
)
def test_a_missing_browser_is_advised_in_this_systems_terms(
    monkeypatch, platform, manager, command
):
    install(monkeypatch, f"/usr/bin/{manager}")
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(MachineError, match=f"`{command}`"):
        find_browser()


@pytest.mark.browser
@pytest.mark.parametrize(
    ("kind", "printed", "advice"),
    [
        (ScreenKind.PRIVATE, "No usable sandbox! If this is Debian", "--browser-arg=--no-sandbox"),
        (ScreenKind.HEADLESS, "Failed to create a ProcessSingleton", "another --browser-profile"),
        (ScreenKind.HEADLESS, "libnss3.so: cannot open shared object", "as it started.*libnss3"),
    ],
)
def test_a_browser_that_will_not_start_says_how_to_go_on_at_first_use(
    tmp_path, kind, printed, advice
):
    program = tmp_path / "browser"
    program.write_text(f"#!/bin/sh\necho '{printed}' >&2\nfor n in 1 2 3; do echo '#'$n; done\n")
    program.chmod(0o755)
    options = BrowserOptions(str(program))
    with (
        open_screen(kind, "http://127.0.0.1:9/", options, "a", print) as screen,
        pytest.raises(MachineError, match=advice),
    ):
        screen.capture()
