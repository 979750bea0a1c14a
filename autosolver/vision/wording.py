"""A page's words: its controls with their labels, and the text around each.

A line is read only when something asks what it says.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from autosolver.vision.changes import is_unchanged
from autosolver.vision.geometry import Box
from autosolver.vision.page import Page
from autosolver.vision.text.intents import Intent, said_in_any

_LONGEST_LABEL = 22
"""A line that is more than this many heights long is a sentence, and no link."""
_AROUND_PX = 170
_MOST_LINES = 14
"""Of one text. The largest are read."""


class Control(NamedTuple):
    """Something with a label that may take a click. One with no plate may be mere text."""

    box: Box
    lines: tuple[Box, ...]
    has_plate: bool


@dataclass(frozen=True, eq=False)
class Wording:
    """With `earlier`, only of what is new since that page."""

    page: Page
    earlier: Page | None = None

    @cached_property
    def lines(self) -> list[Box]:
        page, earlier = self.page, self.earlier
        return [
            b for b in page.lines if not (earlier and is_unchanged(b, earlier.frame, page.frame))
        ]

    @cached_property
    def controls(self) -> list[Control]:
        """Buttons, the most prominent first; then short lines, the lowest first."""
        plates = ((box, _inside(self.lines, box)) for box in self.page.controls.buttons)
        buttons = [Control(box, lines, True) for box, lines in plates if 0 < len(lines) <= 3]
        taken = {line for button in buttons for line in button.lines}
        short = (
            b for b in self.lines[::-1] if b not in taken and b.width < _LONGEST_LABEL * b.height
        )
        return [
            *buttons,
            *(Control(line, (line,), False) for line in list(short)[: 2 * _MOST_LINES]),
        ]

    def label(self, control: Control) -> str:
        return " ".join(filter(None, map(self.page.text, control.lines)))

    def texts(self, lines: Iterable[Box]) -> Iterator[str]:
        largest = sorted(lines, key=lambda line: -line.height)[:_MOST_LINES]
        return map(self.page.text, sorted(largest, key=lambda line: (line.y, line.x)))

    @cached_property
    def said(self) -> frozenset[Intent]:
        return said_in_any(self.texts(self.lines))

    def around(self, box: Box) -> list[str]:
        """The text of the panel that a control is on, or else that near it, without buttons."""
        panels = (p for p in self.page.panels if p.overlap(box) == box.area and not p.is_at(box))
        area = next(panels, box.grown(_AROUND_PX))
        buttons = {line for each in self.controls if each.has_plate for line in each.lines}
        near = (
            b for b in self.page.lines if 2 * b.overlap(area) > b.height**2 and not b.overlap(box)
        )
        return list(self.texts(line for line in near if line not in buttons))


def wording(page: Page, earlier: Page | None = None) -> Wording:
    return page.once((Wording, id(earlier)), lambda: Wording(page, earlier))


def _inside(lines: Iterable[Box], box: Box) -> tuple[Box, ...]:
    return tuple(line for line in lines if line.overlap(box) > 0.8 * line.area)
