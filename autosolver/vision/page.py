"""One frame, with all that can be read from it. Each part is worked out once, on first use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar, cast

import cv2

from autosolver.vision.boards.grids import find_letter_rows, search
from autosolver.vision.boards.keyboard import Block, Keyboard, find_blocks, keyboard_among
from autosolver.vision.boards.tiles import TileRow, read_tiles
from autosolver.vision.boards.veil import Edges, Veil
from autosolver.vision.changes import changed_area
from autosolver.vision.geometry import Box, Frame, Grid, Run
from autosolver.vision.text.controls import Controls, find_controls, is_blank
from autosolver.vision.text.dialogs import dialog_among, find_panels
from autosolver.vision.text.engine import read_line
from autosolver.vision.text.lines import find_lines

T = TypeVar("T")

_PANEL_THUMBNAIL_PX = 140
_THUMBNAIL_SCALE = 1 / 8
_FEWEST_KEYS = 10


@dataclass(frozen=True, eq=False)
class Page:
    """`title` is the window's. It changes when the page is left."""

    frame: Frame = field(repr=False)
    title: str = ""
    _known: dict[object, Any] = field(default_factory=dict, repr=False, init=False)

    def once(self, key: object, work: Callable[[], T]) -> T:
        """The result of some work on this frame, which is done only the first time."""
        if key not in self._known:
            self._known[key] = work()
        return cast("T", self._known[key])

    @property
    def boards(self) -> list[Grid]:
        """The grids that look like a game's boards, in reading order."""
        return self._found[0]

    @property
    def grids(self) -> list[Grid]:
        """Every lattice of tiles: boards, but also rows of keys and a help text's examples."""
        return self._found[1]

    @cached_property
    def _found(self) -> tuple[list[Grid], list[Grid]]:
        return search(self.frame)

    def rows(self, length: int) -> list[Run]:
        """Every row of so many tiles, or evenly spaced letters."""

        def find() -> list[Run]:
            drawn = [grid for grid in self.grids if grid.columns == length]
            bare = find_letter_rows(self.frame, length)
            apart = [grid for grid in bare if not any(grid.box.overlap(d.box) for d in drawn)]
            return [row for grid in (*drawn, *apart) for row in grid.rows]

        return self.once(length, find)

    def tiles(self, row: Run) -> TileRow:
        """What these boxes show, in their order, which may be from the right."""
        order = 1 if row[0].x <= row[-1].x else -1
        return self.once(row, lambda: read_tiles(self.frame, Grid((row[::order],)))[0][::order])

    def keyboard(self, alphabet: str) -> Keyboard | None:
        found = (keyboard_among(blocks, alphabet) for blocks in self.key_blocks())
        return self.once(alphabet, lambda: next(filter(None, found), None))

    def key_blocks(self) -> Iterator[list[Block]]:
        """Those whose keys have edges, and then those of bare letters."""
        for has_edges in (True, False):
            yield self.once(
                (Block, has_edges), partial(find_blocks, self.frame, self.boards, has_edges)
            )

    @cached_property
    def letter_keys(self) -> list[Box]:
        """The keys of anything that looks like a keyboard, in whatever alphabet."""
        blocks = (block.lettered for block in next(self.key_blocks()))
        return [key for keys in blocks if len(keys) >= _FEWEST_KEYS for key in keys]

    @cached_property
    def controls(self) -> Controls:
        return find_controls(self.frame)

    @cached_property
    def lines(self) -> list[Box]:
        """Of text, apart from the letters on tiles and keys, and the sides of buttons."""
        rows = (zip(row, self.tiles(row), strict=True) for grid in self.grids for row in grid.rows)
        lettered = [box for row in rows for box, tile in row if tile.lettered and tile.whole]
        buttons = [box for box in self.controls.buttons if box.width >= 2 * box.height]
        tiles = (box for box in lettered if box.width < 1.5 * box.height)
        sides = [box._replace(x=x, width=2) for box in buttons for x in (box.x - 1, box.right - 1)]
        free = [box for box in tiles if not any(map(box.overlap, buttons))]
        return find_lines(self.frame, free + sides, buttons)

    def text(self, line: Box) -> str:
        margin = line.height // 4 + 1
        return self.once(line, lambda: read_line(line.grown(margin).crop(self.frame)))

    @cached_property
    def panels(self) -> list[Box]:
        return find_panels(self.frame)

    @cached_property
    def dialog(self) -> Box | None:
        """The panel that stands in front of a dimmed page, as far as this frame alone shows."""
        return dialog_among(self.frame, self.panels)

    @cached_property
    def is_blank(self) -> bool:
        return is_blank(self.frame)

    @cached_property
    def thumbnail(self) -> Frame:
        """Enough to tell later whether the page is still much the same."""
        scale = _THUMBNAIL_SCALE
        small = cv2.resize(self.frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return cast("Frame", small)

    def has_new_panel(self, before: "Page") -> bool:
        if changed_area(before.thumbnail, self.thumbnail) < _PANEL_THUMBNAIL_PX:
            return False
        return any(not any(map(panel.is_at, before.panels)) for panel in self.panels)

    def veil(self, clear: "Page | None") -> Veil | None:
        """What dims this page, as against one that nothing dimmed."""
        if clear is None or clear is self:
            return None
        edges = clear._edges
        return self.once(edges, lambda: edges.veil(self.frame))

    @cached_property
    def _edges(self) -> Edges:
        return Edges(self.frame)
