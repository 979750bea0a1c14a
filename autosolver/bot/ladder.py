"""Harmless steps that may clear whatever stands between the bot and the game."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from autosolver.bot.eyes import Eyes
from autosolver.bot.waiting import wait_until_still
from autosolver.screen.base import Key
from autosolver.vision.changes import changed_area, is_veiled
from autosolver.vision.geometry import Box, Frame
from autosolver.vision.text.controls import Controls, blank_spot, find_controls, find_labels

OUTSIDE, ESCAPE = "a click outside", "Esc"
_MOST_CROSSES, _MOST_BUTTONS, _MOST_LABELS = 3, 7, 4
_NEW_TEXT_PX = 400
_QUIET_S, _SETTLE_S = 0.12, 1.2
_GATE = re.compile(
    r"\b(log|sign)[ -]?(in|on|up)\b|captcha|password|robot|human|verif|just a moment|attention req",
    re.IGNORECASE,
)


class Ladder:
    """Each method takes one step after another, and yields its name for the caller to check.

    `clear` is a frame from when nothing was in the way. Controls that were already there then
    belong to the game, and might give it up or change its settings, so they are left alone.
    """

    def __init__(self, eyes: Eyes) -> None:
        self._eyes, self._screen = eyes, eyes.screen
        self.home_title: str | None = None
        """That of the page on which letters were last seen to arrive."""
        self.last_click: Box | None = None
        self._is_restless = False
        self._dismissals = [OUTSIDE, ESCAPE]  # Esc leaves some pages with a dead keyboard

    def worked(self, step: str) -> None:
        self._dismissals.sort(key=lambda name: name != step)

    def dismissals(self) -> Iterator[str]:
        for step in list(self._dismissals):
            if step == OUTSIDE:
                self._screen.click(blank_spot(self._screen.capture()))
            else:
                self._screen.press(Key.ESCAPE)
            self.settle()
            yield step

    def crosses(self, clear: Frame | None) -> Iterator[str]:
        return self._clicks("a cross", _MOST_CROSSES, clear, lambda _, found: found.crosses)

    def buttons(self, clear: Frame | None, once: bool = False) -> Iterator[str]:
        return self._clicks("a button", _MOST_BUTTONS, clear, lambda _, found: found.buttons, once)

    def labels(self, clear: Frame | None) -> Iterator[str]:
        """The lowest first, since a dialog ends with its way out."""
        return self._clicks(
            "a link",
            _MOST_LABELS,
            clear,
            lambda frame, _: sorted(find_labels(frame), key=lambda box: -box.y),
        )

    def mid_game(self, clear: Frame) -> Iterator[str]:
        if self.come_back():
            yield "Back"
        yield from self.dismissals()
        yield from self._refocus(clear)
        yield from self.crosses(clear)
        yield from self.buttons(clear)
        yield from self.dismissals()
        yield from self._refocus(clear)

    def _refocus(self, clear: Frame) -> Iterator[str]:
        """The click outside may have taken the focus from the board."""
        scene = self._eyes.look()
        tile = scene.cursor_tile()
        if tile and not (scene.is_cluttered or is_veiled(clear, scene.frame)):
            self._screen.click(tile.centre)
            yield "a click on the board"

    def settle(self) -> None:
        changed_s = wait_until_still(self._screen, _QUIET_S, _SETTLE_S)[1]
        self._is_restless = changed_s > _SETTLE_S - _QUIET_S

    def is_gate(self, frame: Frame, controls: Controls) -> bool:
        """Whether the page asks for a log-in or a proof of being human, and has no game."""
        asks = _has_twins(controls.text_boxes) or bool(_GATE.search(self._screen.title()))
        return asks and not self._has_tiles(frame)

    def come_back(self) -> bool:
        """Go back if a key or a click has led away from the game. True if it had."""
        if self.home_title in (None, self._screen.title()):
            return False
        if self._has_tiles(wait_until_still(self._screen, 3 * _QUIET_S, _SETTLE_S)[0]):
            return False
        self._screen.go_back()
        wait_until_still(self._screen, 4 * _QUIET_S, 2 * _SETTLE_S)
        return True

    def click(self, box: Box) -> None:
        title, self.last_click = self._screen.title(), box
        self._screen.click(box.centre)
        self.settle()
        if self.home_title is None and self._screen.title() != title:
            self._leave_unless_game()
        else:
            self.come_back()

    def _leave_unless_game(self) -> None:
        """Before the game has been found, a link may just as well lead to it."""
        wait_until_still(self._screen, 4 * _QUIET_S, 2 * _SETTLE_S)
        if not any(self._has_tiles(self._screen.capture()) for _ in self.dismissals()):
            self._screen.go_back()
            self.settle()

    def _has_tiles(self, frame: Frame) -> bool:
        return any(len(grid.rows) > 1 or grid.columns > 3 for grid in self._eyes.grids(frame))

    def _clicks(
        self,
        step: str,
        most: int,
        clear: Frame | None,
        candidates: Callable[[Frame, Controls], Sequence[Box]],
        once: bool = False,
    ) -> Iterator[str]:
        """Unless `once`, a place is tried again if the page has changed: help has pages."""
        tried: list[tuple[Box, Frame]] = []
        old = list(candidates(clear, find_controls(clear))) if clear is not None else []
        for _ in range(most):
            frame = self._screen.capture()
            controls = find_controls(frame)
            if self.is_gate(frame, controls):
                return
            tiles = [t for grid in self._eyes.grids(frame) for t in grid.boxes() if _is_square(t)]
            untried = (
                box
                for box in candidates(frame, controls)
                if not any(2 * box.overlap(area) > box.area for area in tiles)
                and not any(is_same_place(box, other) for other in old)
                and not any(self._is_as_tried(box, frame, *earlier) for earlier in tried)
            )
            if not (box := next(untried, None)):
                return
            tried.append((box, frame))
            old += [box] * once
            self.click(box)
            yield step

    def _is_as_tried(self, box: Box, frame: Frame, tried: Box, then: Frame) -> bool:
        """The control itself changes under the pointer, so only the rest of the page counts."""
        if not is_same_place(box, tried):
            return False
        own = box.grown(6)
        elsewhere = changed_area(then, frame) - changed_area(own.crop(then), own.crop(frame))
        return self._is_restless or elsewhere < _NEW_TEXT_PX


def is_same_place(box: Box, other: Box) -> bool:
    return box.overlap(other) > 0.7 * max(box.area, other.area)


def _has_twins(boxes: Sequence[Box]) -> bool:
    """Whether two are as a name's and a password's: of one size, and one just below the other."""
    return any(
        abs(one.x - two.x) + abs(one.width - two.width) + abs(one.height - two.height) < 8
        and abs(one.y - two.y) < 4 * one.height
        for one, two in combinations(boxes, 2)
    )


def _is_square(tile: Box) -> bool:
    """Keys and tiles are; a line of buttons is not."""
    return tile.width < 1.5 * tile.height
