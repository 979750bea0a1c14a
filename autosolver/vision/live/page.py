"""A page at one moment: its frame and its elements. Each part is worked out once, on first use."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar, cast

import numpy as np

from autosolver.vision.boards.tiles import read_tile, read_tiles
from autosolver.vision.boards.veil import Edges, Veil
from autosolver.vision.colours.distance import lab_of
from autosolver.vision.colours.styles import Style
from autosolver.vision.geometry import Box, Frame, Grid
from autosolver.vision.live.controls import is_blank
from autosolver.vision.live.elements import Element, Kind, PageTree
from autosolver.vision.live.from_pixels import PixelElements
from autosolver.vision.live.rows import (
    LEAST_LETTERS,
    Tiles,
    board_stacks,
    boxes_of,
    find_rows,
    is_tight,
)

T = TypeVar("T")

_NEAR_PX = 170
"""How far text may be from a control that is on no panel, and still speak of it."""
_MOST_EXAMPLE_ROWS = 4
_MESSAGE_WORDS = 8
"""A button with so many words may be a message that a click dismisses."""


@dataclass(frozen=True, eq=False)
class Page:
    """A frame, with the browser's tree if it gave one.

    With `by_pixels`, tiles are read from the frame even so, as is whatever lies on a canvas.
    """

    frame: Frame = field(repr=False)
    title: str = ""
    tree: PageTree | None = field(default=None, repr=False)
    by_pixels: bool = False
    text_box: Box | None = None
    """The text box that was clicked last. With a word in it, pixels may show it as a button."""
    _known: dict[object, Any] = field(default_factory=dict, repr=False, init=False)

    def once(self, key: object, work: Callable[[], T]) -> T:
        """The result of some work on this page, which is done only the first time."""
        if key not in self._known:
            self._known[key] = work()
        return cast("T", self._known[key])

    def all(self, *kinds: Kind) -> list[Element]:
        """The elements of these kinds, covered ones included."""
        return [each for kind in kinds for each in self.once(kind, partial(self._find, kind))]

    def clear(self, *kinds: Kind) -> list[Element]:
        """The elements of these kinds that nothing lies over."""
        return [each for each in self.all(*kinds) if not each.is_covered]

    @property
    def known(self) -> list[Element]:
        """The elements that have been told or read so far."""
        is_told = self.tree and not self.by_pixels
        return self.all(*(kind for kind in Kind if is_told or kind in self._known))

    def _find(self, kind: Kind) -> list[Element]:
        if not self.tree or (self.by_pixels and kind == Kind.TILE):
            return self._pixels.of_kind(kind)
        told = [each for each in self.tree.elements if each.kind == kind]
        canvases = [each.box for each in self.tree.elements if each.kind == Kind.CANVAS]
        if not (self.by_pixels and canvases):
            return told
        known = [each.box for each in self.tree.elements if each.text]
        seen = (e for e in self._pixels.of_kind(kind) if any(map(e.box.overlap, canvases)))
        return told + [each for each in seen if not any(map(each.box.overlap, known))]

    @cached_property
    def _pixels(self) -> PixelElements:
        return PixelElements(self.frame, self.text_box)

    def read_by(self, pixels: bool) -> "Page":
        """The same page, with its tiles read from the frame or from the tree."""
        if pixels == self.by_pixels or not self.tree:
            return self
        return self.once(Page, lambda: Page(self.frame, self.title, self.tree, pixels))

    def with_text_box(self, box: Box | None) -> "Page":
        """The same page, told where a text box has been unless its tree tells that."""
        return self if self.tree or box == self.text_box else replace(self, text_box=box)

    @cached_property
    def rows(self) -> list[Tiles]:
        return find_rows(self.all(Kind.TILE))

    @cached_property
    def boards(self) -> list[list[Tiles]]:
        """The stacks of rows that look like a game's boards."""
        return board_stacks(self.rows)

    @cached_property
    def open_boards(self) -> list[list[Tiles]]:
        """The boards that nothing covers, less a help text's examples, which have no empty row."""
        clear = (board for board in self.boards if not board[0][0].is_covered)
        return [b for b in clear if len(b) > _MOST_EXAMPLE_ROWS or not b[-1][-1].text.isalnum()]

    @cached_property
    def empty_rows(self) -> list[Tiles]:
        """The rows that nothing covers, and that have room for a word but no letter."""
        rows = (row for row in self.rows if len(row) >= LEAST_LETTERS and not row[0].is_covered)
        return [row for row in rows if not any(tile.text.isalnum() for tile in row[1:])]

    @property
    def is_dimmed(self) -> bool:
        """Whether a dialog's backdrop lies over the page."""
        return bool(self.all(Kind.BACKDROP))

    @property
    def focused_field(self) -> Element | None:
        """The field or drop-down list that the browser says has the focus."""
        told = self.tree.elements if self.tree else ()
        return next((e for e in told if e.has_focus and e.kind in (Kind.FIELD, Kind.CHOICE)), None)

    @property
    def has_ringed_button(self) -> bool:
        """Whether the pixels show a button that has the focus."""
        return self._pixels.has_ringed_button

    @cached_property
    def letters(self) -> Counter[str]:
        """How many tiles hold each character."""
        return Counter(tile.text for tile in self.all(Kind.TILE) if tile.text)

    @cached_property
    def texts(self) -> list[str]:
        """The lines and the labels that are painted."""
        return [each.text for each in self.all(Kind.LINE, Kind.BUTTON) if len(each.text) > 1]

    def texts_since(self, earlier: "Page") -> list[str]:
        """The texts that an earlier page did not have, or had fewer of."""
        return list(Counter(self.texts) - Counter(earlier.texts))

    def panel_of(self, box: Box) -> Element | None:
        """The smallest panel that something is on."""
        panels = (p for p in self.all(Kind.PANEL) if 2 * p.box.overlap(box) > box.area)
        larger = (panel for panel in panels if not panel.box.is_at(box))
        return min(larger, key=lambda panel: panel.box.area, default=None)

    def texts_near(self, element: Element) -> list[str]:
        """The text of the panel that a control is on, or else that near it, without buttons."""
        panel = self.panel_of(element.box)
        area = panel.box if panel else element.box.grown(_NEAR_PX)
        wordy = (e for e in self.all(Kind.BUTTON) if len(e.text.split()) >= _MESSAGE_WORDS)
        return [
            each.text
            for each in (*self.all(Kind.LINE), *wordy)
            if each.box.overlap(area) and each.is_covered == element.is_covered and each != element
        ]

    def find(self, element: Element) -> Element | None:
        """Where a control or a field of an earlier page is now, if it is in sight."""
        same = (each for each in self.clear(element.kind) if _may_be(each, element))
        corner = element.box[:2]
        return min(same, key=lambda e: (e.is_disabled, math.dist(e.box[:2], corner)), default=None)

    def styles(self, tiles: Tiles) -> tuple[Style, ...]:
        """The colours of some tiles side by side, which come from the frame alone."""
        boxes = boxes_of(tiles)
        if any(map(is_tight, tiles)):
            return tuple(_style_of_letter(box.crop(self.frame)) for box in boxes)
        return self.once(boxes, lambda: _styles_of_row(self.frame, boxes))

    @cached_property
    def is_blank(self) -> bool:
        return is_blank(self.frame)

    def is_dimmed_since(self, earlier: "Page") -> bool:
        """Whether a backdrop has come since an earlier page, by the elements or by the pixels."""
        return (self.is_dimmed and not earlier.is_dimmed) or bool(self.veil(earlier))

    def veil(self, clear: "Page") -> Veil | None:
        """The translucent layer over this page, if any, measured against the page without it."""
        edges = clear.once(Edges, lambda: Edges(clear.frame))
        return None if clear is self else self.once(edges, lambda: edges.veil(self.frame))


def _may_be(element: Element, earlier: Element) -> bool:
    """Whether an element is like an earlier one, which may since have moved up or down."""
    box, old = element.box, earlier.box
    is_same_size = abs(box.height - old.height) <= old.height / 4
    is_in_column = abs(box.middle_x - old.middle_x) < old.width
    is_named = earlier.kind == Kind.FIELD or element.label == earlier.label
    is_misread = element.confidence < 1 and box.is_at(old)
    return is_same_size and is_in_column and (is_named or is_misread)


def _styles_of_row(frame: Frame, boxes: Iterable[Box]) -> tuple[Style, ...]:
    row = tuple(sorted(boxes))
    tiles = read_tiles(frame, Grid((row,)))[0] if len(row) > 1 else [read_tile(frame, row[0])]
    return tuple(tiles[row.index(box)].style for box in boxes)


def _style_of_letter(pixels: Frame) -> Style:
    """The style of a letter with no tile: the commonest colour, and the one furthest from it."""
    colours = pixels.reshape(-1, 3).astype(np.int16) if pixels.size else np.zeros((1, 3), np.int16)
    ground = np.median(colours, axis=0)
    fill, ink = lab_of(ground), lab_of(colours[np.abs(colours - ground).sum(axis=1).argmax()])
    return Style(fill, ink, fill, fill)
