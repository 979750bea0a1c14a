"""Whether a board goes on out of sight: under a dialog, or past the edge of a cropped image."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.cells import EDGE_LEVELS, alike, edge_strength
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import SAME_STYLE, Tile, read_tile
from autosolver.vision.boards.unframed import has_letter
from autosolver.vision.colours.distance import distance
from autosolver.vision.geometry import Box, Frame, Grid, Mask, bounds

Colour = NDArray[np.float64]
Way = tuple[int, int]
"""A step of one pixel to the right and down."""

UP, DOWN, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)
SIDE_NAMES = {UP: "above", DOWN: "below", LEFT: "to the left", RIGHT: "to the right"}
USUAL_ROWS = 6
UNLIKE_PAGE = 12
"""A step in any channel that the page does not make within a few pixels."""


def hidden_sides(
    frame: Frame, shown_boards: Sequence[ShownBoard], others: Sequence[Grid], solved: Sequence[bool]
) -> Iterator[str]:
    """The sides where the next row or column would begin, and there is something else than page.

    A panel or a lone edge counts only beside a board of few rows: whole ones have neighbours too.
    """
    boards = [shown.grid for shown in shown_boards]
    short = len(boards) == 1 and len(boards[0].rows) < USUAL_ROWS
    edges = edge_strength(frame) if short or len(boards) > 1 else np.zeros((1, 1), np.uint8)
    keyboards = [grid for grid in others if read_tile(frame, grid.rows[0][0]).lettered]
    panels = list(_panels(edges, boards[0].tile_width, [*boards, *keyboards]))
    for shown, ended in zip(shown_boards, solved, strict=True):
        for way, tiles in _open_sides(shown, ended).items():
            level = way in (UP, DOWN)
            if (
                _shows_more(frame, shown, tiles, way, boards)
                or (level and short and _has_corners_beyond(edges, shown.grid, way))
                or (level and any(_meets(shown.grid, way, panel, edges) for panel in panels))
            ):
                yield SIDE_NAMES[way]


def has_hidden_board(frame: Frame, boards: Sequence[Grid]) -> bool:
    """Whether boards that stand in rows and columns leave a place out, and something is in it."""
    first_rows = [Box.around(board.rows[0]) for board in boards]
    places = (across._replace(y=down.y) for across, down in permutations(first_rows, 2))
    free = (place for place in places if not any(place.overlap(board.box) for board in boards))
    return any(np.ptp(place.crop(frame), axis=(0, 1)).max() > 5 * UNLIKE_PAGE for place in free)


def _open_sides(shown: ShownBoard, ended: bool) -> dict[Way, Sequence[Box]]:
    """The outer tiles on each side where more would change the reading."""
    sides: dict[Way, Sequence[Box]] = {UP: shown.grid.rows[0]}
    if played := shown.grid.rows[: shown.full]:
        sides |= {LEFT: [row[0] for row in played], RIGHT: [row[-1] for row in played]}
    return sides | {DOWN: shown.grid.rows[-1]} if shown.may_go_on and not ended else sides


def _shows_more(
    frame: Frame, shown: ShownBoard, tiles: Sequence[Box], way: Way, boards: Sequence[Grid]
) -> bool:
    """Whether tiles, or the near edges of tiles, lie beyond these."""
    gap = max(shown.grid.column_gap if way[0] else shown.grid.row_gap, 0)
    onward = [tile.moved(0, way[1] * (tile.height + gap)) for tile in tiles]
    if not way[0] and _holds_tiles(frame, shown, onward, boards):
        return True
    spots = [_beyond(tile, way, gap + 2 + tile.width // 16) for tile in tiles]
    span = Box.around(spots)
    known = any(board.box.grown(2).overlap(span) for board in boards)
    if gap < 2 or known or span.overlap(bounds(frame)) < span.area:
        return False
    return all(_are_on_tiles(frame, spots, page) for page in _page_colours(frame, tiles, way, gap))


def _has_corners_beyond(edges: Mask, grid: Grid, way: Way) -> bool:
    """Whether the outer tiles of one more row show, on both sides of something narrower."""
    row, width = grid.rows[0 if way == UP else -1], grid.tile_width
    level = row[0].y - grid.row_gap if way == UP else row[0].bottom + grid.row_gap
    if grid.row_gap < 3 or not 2 <= level < len(edges) - 3:
        return False
    line = edges[level - 1 : level + 2].max(axis=0) > EDGE_LEVELS[1]

    def is_drawn(start: float, end: float) -> bool:
        part = line[max(round(start), 0) : max(round(end), 0)]
        return len(part) > 0 and bool(part.mean() > 0.8)

    left, right = row[0].x, row[-1].right
    inside = is_drawn(left + 0.15 * width, left + 0.35 * width)
    inside = inside and is_drawn(right - 0.35 * width, right - 0.15 * width)
    return inside and not is_drawn(left - 0.4 * width, left - 0.15 * width)


def _meets(grid: Grid, way: Way, panel: Box, edges: Mask) -> bool:
    """Whether a panel begins before the next row would, or soon after a sliver of it.

    One as wide as the frame is taken for a header unless it touches the board.
    """
    box, size, gap = grid.box, grid.tile_width, max(grid.row_gap, 0)
    apart = box.y - panel.bottom if way == UP else panel.y - box.bottom
    across = min(panel.right, box.right) - max(panel.x, box.x)
    if not -0.7 * size < apart < gap + size or across < min(2 * size, box.width / 2):
        return False
    if apart <= gap + 5:
        return apart <= 2 or panel.width < edges.shape[1] - 3
    level = box.y - gap - 2 if way == UP else box.bottom + gap + 2
    sides = (edges[level, max(tile.x - 2, 0) : tile.x + size // 5] for tile in grid.rows[0][1:])
    return all(side.max(initial=0) > EDGE_LEVELS[1] for side in sides)


def _panels(edges: Mask, tile_size: int, grids: Sequence[Grid]) -> Iterator[Box]:
    """Rectangles that are too large to be a button, and neither frame a grid nor lie in one."""
    mask = cv2.threshold(edges, EDGE_LEVELS[1], 255, cv2.THRESH_BINARY_INV)[1]
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = Box(*cv2.boundingRect(contour))
        large = box.width > 2 * tile_size and box.height > 1.15 * tile_size
        square = large and cv2.contourArea(contour) > 0.88 * box.area
        shared = (box.overlap(grid.box) / min(box.area, grid.box.area) for grid in grids)
        if square and max(shared) < 0.9:
            yield box


def _holds_tiles(
    frame: Frame, shown: ShownBoard, row: Sequence[Box], boards: Sequence[Grid]
) -> bool:
    """Whether some tiles of a row beyond the board look just like its own lettered ones."""
    if any(board.box.overlap(Box.around(row)) > Box.around(row).area / 3 for board in boards):
        return False
    own = [tile for tiles in shown.tiles[: shown.full] for tile in tiles]
    letters = [read_tile(frame, box) for box in row if has_letter(frame, box)]
    short = len(shown.tiles) < USUAL_ROWS
    if not own:  # there is nothing to compare them with
        return len(letters) >= 2 and short
    return sum(any(_are_alike(tile, other, short) for other in own) for tile in letters) >= 2


def _are_alike(tile: Tile, other: Tile, in_any_colour: bool) -> bool:
    coloured = in_any_colour or distance(tile.style.shape, other.style.shape) < SAME_STYLE / 2
    return coloured and alike(tile.letter_height, other.letter_height, 0.9)


def _page_colours(frame: Frame, tiles: Sequence[Box], way: Way, gap: int) -> Iterator[Colour]:
    """The gap on the inner side of the tiles, and the page past their end: one may be shaded."""
    inner = [_beyond(tile, (-way[0], -way[1]), gap / 2) for tile in tiles]
    yield np.median([_colour(frame, spot) for spot in inner], axis=0)
    end = _beyond(tiles[0], (-abs(way[1]), -abs(way[0])), gap + 3)
    if end.overlap(bounds(frame)) == end.area:
        yield _colour(frame, end)


def _beyond(tile: Box, way: Way, pixels: float) -> Box:
    """A spot that lies this far outside the middle of a side."""
    x = tile.middle_x + way[0] * (tile.width / 2 + pixels)
    y = tile.middle_y + way[1] * (tile.height / 2 + pixels)
    return Box.centred(x, y, 1 if way[0] else 3, 1 if way[1] else 3)


def _are_on_tiles(frame: Frame, spots: Sequence[Box], page: Colour) -> bool:
    """Whether the spots are unlike the page, with page between them."""
    taken = [np.abs(_colour(frame, spot) - page).max() > UNLIKE_PAGE for spot in spots]
    if np.mean(taken) < 0.75:
        return False
    between = [
        Box.centred((a.middle_x + b.middle_x) / 2, (a.middle_y + b.middle_y) / 2, 1, 1)
        for a, b in pairwise(spots)
    ]
    parted = [
        np.abs(_colour(frame, gap_spot) - page).max()
        < np.abs(_colour(frame, spot) - page).max() / 2
        for gap_spot, spot in zip(between, spots, strict=False)
    ]
    return bool(parted) and bool(np.mean(parted) >= 0.75)


def _colour(frame: Frame, spot: Box) -> Colour:
    return np.array(cv2.mean(spot.crop(frame))[:3])
