"""Whether a board goes on out of sight: under a dialog, or past the edge of a cropped image."""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import chain, pairwise, permutations

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.cells import EDGE_LEVELS, SAME_SIZE, SLACK_PX, alike, edge_strength
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import SAME_STYLE, Tile, page_style, read_tile
from autosolver.vision.colours.distance import distance
from autosolver.vision.geometry import Box, Frame, Grid, bounds

USUAL_ROWS, USUAL_COLUMNS = 6, 5
"""A game of several boards has one more row for each further board."""
_UNLIKE_PAGE_LEVELS, _BUSY_LEVELS = 12, 60
"""Steps in colour that a bare page does not make within a few pixels, and within a row."""
_MOST_SHARE, _COVERED_SHARE, _PANEL_SHARE = 0.75, 0.55, 0.88
_LEAST_PANEL_TILES = (2, 0.9)


class Side(Enum):
    """A side of a board, as a step to the right and down."""

    TOP, BOTTOM, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)

    @property
    def is_level(self) -> bool:
        return self in (Side.TOP, Side.BOTTOM)

    def gap(self, grid: Grid) -> int:
        return max(grid.row_gap if self.is_level else grid.column_gap, 0)

    def lacks_tiles(self, grid: Grid) -> bool:
        """Whether a grid has fewer rows, or columns, than is usual."""
        return len(grid.rows) < USUAL_ROWS if self.is_level else grid.columns < USUAL_COLUMNS

    def strip(self, box: Box, start: float, depth: float) -> Box:
        """The strip along this side of a box that begins `start` pixels outside it."""
        (right, down), out = self.value, start + depth / 2
        x = box.middle_x + right * (box.width / 2 + out)
        y = box.middle_y + down * (box.height / 2 + out)
        return Box.centred(x, y, depth if right else box.width, depth if down else box.height)


def hidden_sides(
    frame: Frame, shown: ShownBoard, boards: Sequence[Grid], covers: Sequence[Box], is_won: bool
) -> Iterator[Side]:
    """The sides of a board where more tiles show, or where a panel may cover some."""
    grid, narrow = shown.grid, [box for box in covers if box.width < frame.shape[1] - SLACK_PX]
    for side, tiles in _open_sides(shown, is_won).items():
        gap, is_short = side.gap(grid), side.lacks_tiles(grid)
        reach = gap + (grid.tile_width // 3 if is_short else SLACK_PX)
        if (
            _is_covered(tiles, side, reach, narrow if side.is_level else _afloat(covers, frame))
            or (is_short and side.is_level and _is_covered(tiles, side, gap + SLACK_PX, covers))
            or (is_short and side.is_level and _has_row_ends(frame, grid, side, tiles))
            or ((is_short or side.is_level) and _has_more_tiles(frame, shown, side, tiles, boards))
            or _has_slivers(frame, grid, side, tiles, boards)
        ):
            yield side


def cropped_sides(frame: Frame, shown: ShownBoard, is_won: bool, has_words: bool) -> Iterator[Side]:
    """The sides where the image ends, unless a board's shape or words show that it does too."""
    grid = shown.grid
    for side in _open_sides(shown, is_won):
        is_likely = len(grid.rows) == USUAL_ROWS if side.is_level else has_words
        is_seen = side.strip(grid.box, side.gap(grid) + SLACK_PX, 1).overlap(bounds(frame))
        if not is_seen and (side.lacks_tiles(grid) or not is_likely):
            yield side


def has_hidden_board(frame: Frame, boards: Sequence[Grid], covers: Sequence[Box]) -> bool:
    """Whether something fills a hole among the boards, or a panel stands in for a missing one."""
    first_rows = [Box.around(board.rows[0]) for board in boards]
    places = (across._replace(y=down.y) for across, down in permutations(first_rows, 2))
    holes = (place for place in places if not any(place.overlap(board.box) for board in boards))
    if any(np.ptp(hole.crop(frame), axis=(0, 1)).max() > _BUSY_LEVELS for hole in holes):
        return True
    grid = max(boards, key=lambda board: len(board.rows))
    near = Box.around(board.box for board in boards).grown(2 * grid.tile_width)
    large = (p for p in _afloat(covers, frame) if min(np.divide(p[2:], grid.box[2:])) > _MOST_SHARE)
    return len(boards) <= len(grid.rows) - USUAL_ROWS and any(map(near.overlap, large))


def find_covers(frame: Frame, tile_width: int, grids: Sequence[Grid]) -> Iterator[Box]:
    """The panels that could cover tiles: too large for a button, and not round or in a grid."""
    edges = edge_strength(frame)
    flats = (cv2.threshold(edges, at, 255, cv2.THRESH_BINARY_INV)[1] for at in EDGE_LEVELS[1:])
    found = (cv2.findContours(flat, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0] for flat in flats)
    for contour in chain(*found):
        box = Box(*cv2.boundingRect(contour))
        is_large = box.width > _LEAST_PANEL_TILES[0] * tile_width
        is_large = is_large and box.height > _LEAST_PANEL_TILES[1] * tile_width
        if is_large and cv2.contourArea(contour) > _PANEL_SHARE * box.area:
            shared = (box.overlap(grid.box) / min(box.area, grid.box.area) for grid in grids)
            if max(shared) < _PANEL_SHARE:
                yield box


def _afloat(covers: Sequence[Box], frame: Frame) -> list[Box]:
    """The panels that do not touch the frame's rim, as a header or a margin does."""
    return [box for box in covers if box.overlap(bounds(frame).grown(-SLACK_PX)) == box.area]


def _open_sides(shown: ShownBoard, is_won: bool) -> dict[Side, Sequence[Box]]:
    """The outer tiles on each side where more tiles would change the reading."""
    sides: dict[Side, Sequence[Box]] = {Side.TOP: shown.grid.rows[0]}
    if played := shown.grid.rows[: shown.full]:
        sides |= {Side.LEFT: [row[0] for row in played], Side.RIGHT: [row[-1] for row in played]}
    return sides | {Side.BOTTOM: shown.grid.rows[-1]} if shown.may_go_on and not is_won else sides


def _is_covered(tiles: Sequence[Box], side: Side, reach_px: int, covers: Sequence[Box]) -> bool:
    """Whether a panel lies along most of one side of some tiles, and within reach of them."""
    lines = [side.strip(Box.around(tiles), out, 1) for out in range(reach_px + 1)]
    return any(box.overlap(line) > _COVERED_SHARE * line.area for box in covers for line in lines)


def _has_more_tiles(
    frame: Frame, shown: ShownBoard, side: Side, tiles: Sequence[Box], boards: Sequence[Grid]
) -> bool:
    """Whether the places beyond some outer tiles hold letters or fills like the board's own."""
    grid = shown.grid
    boxes = [side.strip(t, side.gap(grid), t.height if side.is_level else t.width) for t in tiles]
    if any(3 * board.box.overlap(Box.around(boxes)) > Box.around(boxes).area for board in boards):
        return False
    own = [tile for played in shown.tiles[: shown.full] for tile in played]
    seen, page = [read_tile(frame, box) for box in boxes], page_style(frame, grid).fill
    letters = [tile for tile in seen if tile.whole and tile.lettered]
    if not side.lacks_tiles(grid):
        return sum(any(_has_size(t, o) and _has_colour(t, o) for o in own) for t in letters) > 1
    painted = [tile for tile in seen if distance(tile.style.shape, page) > SAME_STYLE]
    if side == Side.BOTTOM and not painted and not seen[-1].lettered:
        return False  # the next row is being typed
    filled = sum(tile.whole and any(_has_colour(tile, other) for other in own) for tile in painted)
    sized = sum(not own or any(_has_size(tile, other) for other in own) for tile in letters)
    return sized > 1 or 2 * filled > len(boxes)


def _has_size(tile: Tile, other: Tile) -> bool:
    return alike(tile.letter_height, other.letter_height, SAME_SIZE)


def _has_colour(tile: Tile, other: Tile) -> bool:
    return distance(tile.style.shape, other.style.shape) < SAME_STYLE / 2


def _has_slivers(
    frame: Frame, grid: Grid, side: Side, tiles: Sequence[Box], boards: Sequence[Grid]
) -> bool:
    """Whether the near edges of more tiles lie beyond these: unlike the page, with page between."""
    gap = side.gap(grid)

    def spots_at(out: float) -> list[Box]:
        return [Box(*side.strip(tile, out, 1).centre, 1, 1) for tile in tiles]

    spots = spots_at(gap + SLACK_PX + grid.tile_width // 16)
    span = Box.around(spots)
    is_known = any(board.box.grown(SLACK_PX).overlap(span) for board in boards)
    if gap < SLACK_PX or len(spots) < 2 or is_known or span.overlap(bounds(frame)) < span.area:
        return False
    page = np.median(_colours(frame, spots_at((gap - 1) / 2)), axis=0)
    between = [Box(*Box.around(pair).centre, 1, 1) for pair in pairwise(spots)]
    on, off = (np.abs(_colours(frame, each) - page).max(axis=1) for each in (spots, between))
    return bool(min(np.mean(on > _UNLIKE_PAGE_LEVELS), np.mean(2 * off < on[1:])) >= _MOST_SHARE)


def _has_row_ends(frame: Frame, grid: Grid, side: Side, tiles: Sequence[Box]) -> bool:
    """Whether both ends of one more row stand out from the page, round something narrower."""
    level = side.strip(Box.around(tiles), side.gap(grid) + tiles[0].height / 2, 1)
    inner, outer = (
        _colours(frame, [end.strip(level, out, 1) for end in (Side.LEFT, Side.RIGHT)])
        for out in (-2 * SLACK_PX, SLACK_PX)
    )
    is_seen = level.grown(2 * SLACK_PX).overlap(bounds(frame)) == level.grown(2 * SLACK_PX).area
    return is_seen and bool(np.abs(inner - outer).max(axis=1).min() > _UNLIKE_PAGE_LEVELS)


def _colours(frame: Frame, spots: Sequence[Box]) -> NDArray[np.float64]:
    return np.array([cv2.mean(spot.crop(frame))[:3] for spot in spots])
