"""Getting out: from a finished game to a fresh one, by Enter, a button or a reload."""

import copy
from collections.abc import Callable, Iterator

from autosolver.bot.entry import Entry
from autosolver.bot.ladder import is_same_place
from autosolver.bot.site import Site
from autosolver.bot.waiting import wait_for, wait_until_still
from autosolver.screen.base import Key
from autosolver.vision.changes import changed_area, is_veiled
from autosolver.vision.geometry import Box, Frame
from autosolver.vision.text.controls import find_controls

_MARGIN_S = 0.08
_FIRST_QUIET_S = 2.5
_BUTTON_S = 6.0
_GONE_S = 0.6
_RELOAD_S = 3.0


class NextGame:
    """The way that worked is tried first the next time."""

    def __init__(self, site: Site) -> None:
        self._site, self._screen, self._eyes = site, site.screen, site.eyes
        self._ways: list[Callable[[Frame], Iterator[Entry | None]]] = [
            self._by_itself,
            self._by_enter,
            self._by_new_button,
            self._by_reload,
            self._by_any_button,
        ]
        self._button: Box | None = None
        self._old = site.eyes
        """Eyes that stay on the finished game, while the site's own look for the next."""

    def linger(self) -> None:
        """After a win: let the page finish, since many count the game only then."""
        pace = self._site.pace
        quiet_s = min(pace.aftermath_s + _MARGIN_S, _FIRST_QUIET_S)
        limit_s = min(1.2 * pace.aftermath_s + _MARGIN_S, 4.0)
        pace.aftermath_s = wait_until_still(self._screen, quiet_s, limit_s)[1]

    def start(self, clear: Frame) -> Entry | None:
        """None if the site has nothing new to play. `clear` is a frame from during the game."""
        self._old = copy.copy(self._eyes)
        for way in list(self._ways):
            if entry := next(filter(None, way(clear)), None):
                self._ways.sort(key=lambda other: other != way)
                return entry
        return None

    def _is_stale(self) -> bool:
        """Whether the finished game still shows."""
        scene = self._old.look()
        return scene.shows_known or copy.copy(self._old).search(scene.frame).shows_known

    def _if_fresh(self, limit_s: float = 0.0) -> Entry | None:
        """A way in, if the old rows go and letters arrive."""
        if not wait_for(self._screen.clock, limit_s, lambda: not self._is_stale()):
            return None
        return self._site.door.knock() or self._site.door.knock()  # a key may be dropped

    def _by_itself(self, clear: Frame) -> Iterator[Entry | None]:
        if not is_veiled(clear, self._screen.capture()):
            yield self._if_fresh()

    def _by_enter(self, clear: Frame) -> Iterator[Entry | None]:
        for _ in range(2):  # one may be dropped, or close a dialog
            self._screen.press(Key.ENTER)
            yield self._if_fresh(_GONE_S)
            if self._site.ladder.come_back() or not self._is_stale():
                return

    def _by_new_button(self, clear: Frame) -> Iterator[Entry | None]:
        ladder = self._site.ladder
        if self._button and wait_for(self._screen.clock, _BUTTON_S, self._shows_button):
            ladder.click(self._button)
            yield self._if_fresh(_GONE_S)
        for _ in ladder.buttons(clear, once=True):
            if entry := self._if_fresh(_GONE_S):
                self._button = ladder.last_click
            yield entry

    def _shows_button(self) -> bool:
        buttons = find_controls(self._screen.capture()).buttons
        return any(self._button and is_same_place(self._button, box) for box in buttons)

    def _by_reload(self, clear: Frame) -> Iterator[Entry | None]:
        self._reload()
        yield self._site.door.enter(self._is_stale)

    def _reload(self) -> None:
        """The old page stays on the screen until the new one comes."""
        before = self._screen.capture()

        def has_come() -> bool:
            return changed_area(before, self._screen.capture()) > 0 and not self._is_stale()

        self._screen.reload()
        wait_for(self._screen.clock, _RELOAD_S, has_come)

    def _by_any_button(self, clear: Frame) -> Iterator[Entry | None]:
        """On a site that keeps the finished game over a reload."""
        ladder = self._site.ladder
        self._reload()
        self._site.door.await_page()
        wait_until_still(self._screen, 1.5, _RELOAD_S)
        for steps in (
            ladder.buttons(clear, once=True),
            ladder.labels(clear),
            ladder.dismissals(),
            ladder.buttons(None, once=True),
        ):
            yield from (self._if_fresh(_GONE_S / 2) for _ in steps)
