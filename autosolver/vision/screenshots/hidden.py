"""Whether a board goes on out of sight: under a dialog, or past the edge of a cropped image."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise, permutations

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.game.rules import USUAL_ROWS
from autosolver.vision.boards.cells import EDGE_LEVELS, SAME_SIZE, SLACK_PX, alike
from autosolver.vision.boards.grids import USUAL_COLUMNS
from autosolver.vision.boards.tiles import Tile, page_style, read_tile
from autosolver.vision.colours.distance import distance
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E
from autosolver.vision.contours import bounding_box, contours_of
from autosolver.vision.geometry import Box, Frame, Grid, Mask, bounds
from autosolver.vision.screenshots.rows import ShownBoard

_UNLIKE_PAGE_LEVELS, _BUSY_LEVELS = 12, 60
"""Steps in colour that a bare page does not make within a few pixels, and within a row."""
_LEAST_PANEL_TILES = (2, 0.9)
_RECTANGLE_SHARE, _NESTED_SHARE, _COVERED_SHARE = 0.88, 0.88, 0.55
_BOARD_SIZED_SHARE, _OTHER_BOARD_SHARE, _SLIVERS_SHARE = 0.75, 1 / 3, 0.75


class Side(Enum):
    """A side of a box, as a step to the right and down."""

    TOP, BOTTOM, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)

    def strip(self, box: Box, start: float, depth: float = 1) -> Box:
        """The strip along this side of a box that begins `start` pixels outside it."""
        (right, down), out = self.value, start + depth / 2
        x = box.middle_x + right * (box.width / 2 + out)
        y = box.middle_y + down * (box.height / 2 + out)
        return Box.centred(x, y, depth if right else box.width, depth if down else box.height)


@dataclass(frozen=True)
class Border:
    """One side of a board, with the outermost `tiles` on that side."""

    frame: Frame
    shown: ShownBoard
    side: Side
    tiles: Sequence[Box]

    @property
    def _is_level(self) -> bool:
        return self.side in (Side.TOP, Side.BOTTOM)

    @property
    def _gap(self) -> int:
        return max(self.shown.grid.row_gap if self._is_level else self.shown.grid.column_gap, 0)

    @property
    def _is_short(self) -> bool:
        """Whether the board has fewer tiles in this direction than is usual."""
        grid = self.shown.grid
        return len(grid.rows) < USUAL_ROWS if self._is_level else grid.columns < USUAL_COLUMNS

    def is_cropped(self, has_listed_words: bool) -> bool:
        """Whether the image ends here, while neither shape nor words show that the board does."""
        grid = self.shown.grid
        is_complete = len(grid.rows) == USUAL_ROWS if self._is_level else has_listed_words
        is_seen = self.side.strip(grid.box, self._gap + SLACK_PX).overlap(bounds(self.frame))
        return not is_seen and (self._is_short or not is_complete)

    def is_hidden(self, boards: Sequence[Grid], panels: Sequence[Box]) -> bool:
        """Whether more tiles show beyond this side, or a panel may cover some."""
        reach = self.shown.grid.tile_width // 3 if self._is_short else SLACK_PX
        narrow = [box for box in panels if box.width < self.frame.shape[1] - SLACK_PX]
        lacks_rows = self._is_short and self._is_level
        return (
            self._touches(narrow if self._is_level else _floating(panels, self.frame), reach)
            or (lacks_rows and (self._touches(panels, SLACK_PX) or self._has_row_ends()))
            or ((self._is_short or self._is_level) and self._has_more_tiles(boards))
            or self._has_slivers(boards)
        )

    def _touches(self, panels: Sequence[Box], reach_px: int) -> bool:
        """Whether a panel lies along most of this side, within a gap and some more pixels."""
        outs = range(self._gap + reach_px + 1)
        lines = [self.side.strip(Box.around(self.tiles), out) for out in outs]
        return any(p.overlap(line) > _COVERED_SHARE * line.area for p in panels for line in lines)

    def _has_more_tiles(self, boards: Sequence[Grid]) -> bool:
        """Whether the places of further tiles hold letters or fills like the board's own."""
        boxes = [
            self.side.strip(tile, self._gap, tile.height if self._is_level else tile.width)
            for tile in self.tiles
        ]
        span = Box.around(boxes)
        if any(board.box.overlap(span) > _OTHER_BOARD_SHARE * span.area for board in boards):
            return False
        own = [tile for row in self.shown.full_rows for tile in row]
        seen = [read_tile(self.frame, box) for box in boxes]
        letters = [tile for tile in seen if tile.has_letter]
        if not self._is_short:
            return sum(any(_same_size(t, o) and _same_fill(t, o) for o in own) for t in letters) > 1
        page = page_style(self.frame, self.shown.grid).fill
        painted = [tile for tile in seen if distance(tile.style.shape, page) > SAME_STYLE_DELTA_E]
        if self.side == Side.BOTTOM and not painted and not seen[-1].lettered:
            return False  # the next row is being typed
        filled = sum(tile.whole and any(_same_fill(tile, o) for o in own) for tile in painted)
        sized = sum(not own or any(_same_size(tile, o) for o in own) for tile in letters)
        return sized > 1 or 2 * filled > len(boxes)

    def _has_slivers(self, boards: Sequence[Grid]) -> bool:
        """Whether the near edges of further tiles show: unlike the page, with page between them."""
        out = self._gap + SLACK_PX + self.shown.grid.tile_width // 16
        spots = [self.side.strip(tile, out).centre for tile in self.tiles]
        span = Box.around(Box(*spot, 1, 1) for spot in spots)
        is_known = any(board.box.grown(SLACK_PX).overlap(span) for board in boards)
        is_seen = bounds(self.frame).contains(span)
        if self._gap < SLACK_PX or len(spots) == 1 or is_known or not is_seen:
            return False
        in_gap = [self.side.strip(tile, (self._gap - 1) / 2).centre for tile in self.tiles]
        page = np.median(self._colours(in_gap), axis=0)
        between = [((x + u + 1) // 2, (y + v + 1) // 2) for (x, y), (u, v) in pairwise(spots)]
        on, off = (np.abs(self._colours(each) - page).max(axis=1) for each in (spots, between))
        share = min(np.mean(on > _UNLIKE_PAGE_LEVELS), np.mean(2 * off < on[1:]))
        return bool(share >= _SLIVERS_SHARE)

    def _has_row_ends(self) -> bool:
        """Whether both ends of a further row stand out from the page, round a narrower cover."""
        line = self.side.strip(Box.around(self.tiles), self._gap + self.tiles[0].height / 2)
        if not bounds(self.frame).contains(line.grown(2 * SLACK_PX)):
            return False
        inner, outer = (
            self._colours([end.strip(line, out).centre for end in (Side.LEFT, Side.RIGHT)])
            for out in (-2 * SLACK_PX, SLACK_PX)
        )
        return bool(np.abs(inner - outer).max(axis=1).min() > _UNLIKE_PAGE_LEVELS)

    def _colours(self, spots: Sequence[tuple[int, int]]) -> NDArray[np.float64]:
        return np.array([cv2.mean(Box(*spot, 1, 1).crop(self.frame))[:3] for spot in spots])


def open_borders(frame: Frame, shown: ShownBoard, is_won: bool) -> Iterator[Border]:
    """The sides of a board on which more tiles would change the reading."""
    rows = shown.grid.rows
    yield Border(frame, shown, Side.TOP, rows[0])
    if played := rows[: shown.full]:
        yield Border(frame, shown, Side.LEFT, [row[0] for row in played])
        yield Border(frame, shown, Side.RIGHT, [row[-1] for row in played])
    if shown.may_go_on and not is_won:
        yield Border(frame, shown, Side.BOTTOM, rows[-1])


def has_hidden_board(frame: Frame, boards: Sequence[Grid], panels: Sequence[Box]) -> bool:
    """Whether something fills a hole among the boards, or a panel stands in for a missing one."""
    first_rows = [Box.around(board.rows[0]) for board in boards]
    places = (across._replace(y=down.y) for across, down in permutations(first_rows, 2))
    holes = (place for place in places if not any(place.overlap(board.box) for board in boards))
    if any(np.ptp(hole.crop(frame), axis=(0, 1)).max() > _BUSY_LEVELS for hole in holes):
        return True
    grid = max(boards, key=lambda board: len(board.rows))
    near = Box.around(board.box for board in boards).grown(2 * grid.tile_width)
    return len(boards) <= len(grid.rows) - USUAL_ROWS and any(
        near.overlap(panel) and min(np.divide(panel[2:], grid.box[2:])) > _BOARD_SIZED_SHARE
        for panel in _floating(panels, frame)
    )


def find_covers(edges: Mask, tile_width: int, grids: Sequence[Grid]) -> Iterator[Box]:
    """The panels that could cover tiles: too large for a button, and not round or in a grid."""
    least_width, least_height = (tiles * tile_width for tiles in _LEAST_PANEL_TILES)
    for level in EDGE_LEVELS[1:]:
        for contour in contours_of(edges <= level, cv2.RETR_LIST):
            box = bounding_box(contour)
            is_large = box.width > least_width and box.height > least_height
            if is_large and cv2.contourArea(contour) > _RECTANGLE_SHARE * box.area:
                shared = (box.overlap(grid.box) / min(box.area, grid.box.area) for grid in grids)
                if max(shared) < _NESTED_SHARE:
                    yield box


def _floating(panels: Sequence[Box], frame: Frame) -> list[Box]:
    """The panels that do not touch the frame's rim, as a header or a margin would."""
    return [panel for panel in panels if bounds(frame).grown(-SLACK_PX).contains(panel)]


def _same_size(tile: Tile, other: Tile) -> bool:
    return alike(tile.letter_height, other.letter_height, SAME_SIZE)


def _same_fill(tile: Tile, other: Tile) -> bool:
    return distance(tile.style.shape, other.style.shape) < SAME_STYLE_DELTA_E / 2
