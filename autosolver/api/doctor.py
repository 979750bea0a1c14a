"""Checking that this machine can play: a real browser, and keys and clicks that reach pixels."""

import statistics
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote

import cv2
import numpy as np

from autosolver import storage
from autosolver.errors import AutosolverError, InputError
from autosolver.game.words.sources import WordSource
from autosolver.pages import render
from autosolver.screen.base import Key, Screen, ScreenKind
from autosolver.screen.browser.options import BrowserOptions, find_browser
from autosolver.screen.launch import open_screen
from autosolver.vision.colours.distance import distance, lab_of
from autosolver.vision.geometry import Box

_START, _TARGET = (60, 90, 200), (230, 40, 230)
_SHADES = ((70, 170, 80), (220, 190, 60))
_PAINT_S, _ECHO_S, _POLL_S = 20.0, 2.0, 0.002
_RECOGNISED_DELTA_E, _UNTINTED_DELTA_E = 30.0, 6.0
_TARGET_RANGE_LEVELS = 40
_OR_HEADLESS = "or choose --screen headless"


class Check(NamedTuple):
    """The result of one check. If it failed, `detail` says how to mend it."""

    check: str
    ok: bool
    detail: str


def examine(
    kind: ScreenKind, browser: BrowserOptions, source: WordSource, tell: Callable[[str], None]
) -> Iterator[Check]:
    """Check the words, the folders and the browser, and then try a test page in it."""
    yield _attempt("words", lambda: f"{len(source.lexicon().words):,} in the lexicon")
    yield _attempt("storage", _writable_folders)
    found = _attempt("browser", lambda: find_browser(browser.program))
    yield found
    if not found.ok:
        return
    letters = source.alphabet
    page = render("doctor.html", start=_START, target=_TARGET, shades=_SHADES, letters=letters)
    url = "data:text/html;charset=utf-8," + quote(page)
    try:
        with open_screen(kind, url, browser, letters, tell) as screen:
            yield from _examine_screen(screen, kind, letters)
    except AutosolverError as error:
        yield Check("screen", False, str(error))


def _attempt(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, True, check())
    except AutosolverError as error:
        return Check(name, False, str(error))


def _writable_folders() -> str:
    folders = list(dict.fromkeys([storage.config_folder(), storage.data_folder()]))
    for folder in folders:
        try:
            storage.require_writable(folder)
        except InputError as error:
            raise InputError(f"{error}. Set AUTOSOLVER_HOME to another folder") from error
    return ", ".join(map(str, folders))


def _examine_screen(screen: Screen, kind: ScreenKind, letters: str) -> Iterator[Check]:
    if not _turns(screen, _START, _PAINT_S):
        advice = f"Allow screen recording, turn off HDR, {_OR_HEADLESS}"
        raise AutosolverError(f"captures do not show the test page. {advice}")
    height, width = screen.capture().shape[:2]
    yield Check("screen", True, f"{kind}, {width} x {height} pixels")
    if _turns(screen, _START, delta_e=_UNTINTED_DELTA_E):  # a new window may still be fading in
        yield Check("colours", True, f"off by {_off_by(screen, _START):.1f} in CIELAB")
    else:
        advice = f"Turn off f.lux, night light and HDR, {_OR_HEADLESS}"
        yield Check("colours", False, f"captures are tinted. {advice}")
    keys = _attempt("keys", lambda: _round_trips(screen, letters))
    yield keys
    if keys.ok:
        yield _attempt("clicks", lambda: _click_target(screen))


def _off_by(screen: Screen, colour: tuple[int, int, int]) -> float:
    frame = screen.capture()
    return distance(lab_of(frame[len(frame) // 2, frame.shape[1] // 2].tolist()), lab_of(colour))


def _turns(
    screen: Screen,
    colour: tuple[int, int, int],
    limit_s: float = _ECHO_S,
    delta_e: float = _RECOGNISED_DELTA_E,
) -> bool:
    """Wait for the middle of the screen to take a colour, and say whether it did in time."""
    deadline_s = screen.clock.now_s() + limit_s
    while _off_by(screen, colour) >= delta_e:
        if screen.clock.now_s() > deadline_s:
            return False
        screen.clock.sleep(_POLL_S)
    return True


def _round_trips(screen: Screen, letters: str) -> str:
    """Time each key until it shows: the test page then takes the other of two shades."""
    times_s = []
    for index, key in enumerate([*letters, Key.BACKSPACE, Key.ENTER]):
        pressed_s = screen.clock.now_s()
        screen.press(key)
        if not _turns(screen, _SHADES[index % 2]):
            raise AutosolverError(
                f"the key for {key} did not reach the page. Allow Accessibility (macOS), "
                f"switch to a keyboard layout that has it, {_OR_HEADLESS}"
            )
        times_s.append(screen.clock.now_s() - pressed_s)
    median_ms = 1000 * statistics.median(times_s)
    return f"{len(letters)} letters, Backspace and Enter, {median_ms:.0f} ms from key to pixel"


def _click_target(screen: Screen) -> str:
    least, most = np.subtract(_TARGET, _TARGET_RANGE_LEVELS), np.add(_TARGET, _TARGET_RANGE_LEVELS)
    screen.click(Box(*cv2.boundingRect(cv2.inRange(screen.capture(), least, most))).centre)
    if not _turns(screen, _START):
        advice = f"Move the window to the main monitor, {_OR_HEADLESS}"
        raise AutosolverError(f"a click missed its target. {advice}")
    return "on target"
