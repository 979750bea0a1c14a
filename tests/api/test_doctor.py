"""The doctor's test page, and its verdict on keys that a game would not know."""

import pytest

from autosolver.api import doctor
from autosolver.game.words.sources import WordSource
from autosolver.screen.base import Key, ScreenKind
from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.page import CallersScreen


class NoScanCodeForEnter(CallersScreen):
    def press(self, key):
        if key == Key.ENTER:
            self.tab.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter"})
        else:
            super().press(key)


@pytest.mark.browser
def test_an_enter_with_no_scan_code_fails_the_check_of_keys(page, monkeypatch):
    def open_screen(kind, url, *_):
        page.set_viewport_size({"width": 200, "height": 200})
        page.goto(url)
        return NoScanCodeForEnter(page).open(None)

    monkeypatch.setattr(doctor, "open_screen", open_screen)
    checks = doctor.examine(ScreenKind.HEADLESS, BrowserOptions(), WordSource("digits"), print)
    (failed,) = [check for check in checks if not check.ok]
    assert failed.detail.startswith("the key for enter did not reach the page")
