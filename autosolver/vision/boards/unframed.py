"""Finding tiles by their letters, where they have no edge of their own.

Without gaps, neighbours of one colour run together; and some games draw no tile for a plain letter.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, median_low

import cv2

from autosolver.vision.boards.cells import EDGE_LEVELS, alike, even_runs
from autosolver.vision.boards.lattice import LEAST_COLUMNS, MOST_COLUMNS, find_lattices
from autosolver.vision.boards.tiles import read_tile
from autosolver.vision.contours import edge_strength
from autosolver.vision.geometry import Box, Frame, Grid, Mask, Run, in_reading_order

_MOST_LETTERS = 4000
"""More letters than this are a page of text."""
_LEAST_LETTER_PX, _MOST_LETTER_PX = 8, 160
_WIDEST_LETTER_HEIGHTS, _LEAST_GAP_HEIGHTS, _WIDEST_GAP_HEIGHTS = 1.8, 0.4, 5
_LIKE_LETTER_SHARE, _SAME_STEP_SHARE = 0.55, 0.95
_OFF_MIDDLE_TILES = 0.09
_TILE_WIDTH_STEPS, _LEAST_TILE_HEIGHTS = 0.9, 1.5
"""The size of the tile that is made up round a bare letter."""


def extended(frame: Frame, grid: Grid, others: Sequence[Grid] = ()) -> Grid:
    """A grid with the further rows and columns that hold a letter in each tile.

    It does not grow into any of the other grids that has its own spacing, as a keyboard has.
    """
    foreign = [other.box for other in others if other != grid and not _are_aligned(grid, other)]
    half_tile = grid.rows[0][0].area / 2
    for grow in (_add_left, _add_right, _add_above, _add_below, _add_left, _add_right):
        while larger := grow(frame, grid):
            if any(larger.box.overlap(box) > grid.box.overlap(box) + half_tile for box in foreign):
                break
            grid = larger
    return grid


def _are_aligned(grid: Grid, other: Grid) -> bool:
    is_spaced = alike(grid.column_step, other.column_step, _SAME_STEP_SHARE)
    return is_spaced and grid.shares_columns(other) and other.columns <= grid.columns + 2


def _add_above(frame: Frame, grid: Grid) -> Grid | None:
    row = tuple(box.moved(0, -box.height - grid.row_gap) for box in grid.rows[0])
    return Grid((_levelled(frame, row), *grid.rows)) if _is_word(frame, grid, row) else None


def _add_below(frame: Frame, grid: Grid) -> Grid | None:
    row = tuple(box.moved(0, box.height + grid.row_gap) for box in grid.rows[-1])
    follows = _has_centred_letter(frame, grid.rows[-1][-1]) and _is_word(frame, grid, row)
    return Grid((*grid.rows, _levelled(frame, row))) if follows else None


def _is_word(frame: Frame, grid: Grid, row: Run) -> bool:
    """Whether a row has a letter in every tile, and does not outrun the grid as keys would."""

    def beyond(run: Run) -> Iterator[bool]:
        ends = (run[0].moved(-grid.column_step, 0), run[-1].moved(grid.column_step, 0))
        return (_has_centred_letter(frame, box) for box in ends)

    is_lettered = all(_has_centred_letter(frame, box) for box in row)
    return is_lettered and (not all(beyond(row)) or any(beyond(grid.rows[0])))


def _levelled(frame: Frame, row: Run) -> Run:
    """A row moved halfway to its letters, so that an error in the spacing does not add up."""
    error_px = median(read_tile(frame, box).offset[1] for box in row) * row[0].height
    return tuple(box.moved(0, int(error_px / 2)) for box in row)


def _add_left(frame: Frame, grid: Grid) -> Grid | None:
    rows = tuple((row[0].moved(-grid.column_step, 0), *row) for row in grid.rows)
    return Grid(rows) if _is_column(frame, [(row[1], row[0]) for row in rows], grid) else None


def _add_right(frame: Frame, grid: Grid) -> Grid | None:
    rows = tuple((*row, row[-1].moved(grid.column_step, 0)) for row in grid.rows)
    return Grid(rows) if _is_column(frame, [(row[-2], row[-1]) for row in rows], grid) else None


def _is_column(frame: Frame, pairs: Sequence[tuple[Box, Box]], grid: Grid) -> bool:
    """Whether a grid has a further column. Each pair is a row's end and the box beside that.

    Where the end holds a letter, the box must hold one of the same size. One row may fail.
    """
    if grid.columns >= MOST_COLUMNS or not _has_centred_letter(frame, pairs[0][1]):
        return False
    matches = [
        _has_centred_letter(frame, new)
        and alike(read_tile(frame, end).letter_height, read_tile(frame, new).letter_height)
        for end, new in pairs
        if read_tile(frame, end).lettered
    ]
    return any(matches) and matches.count(False) <= 1


def _has_centred_letter(frame: Frame, box: Box) -> bool:
    tile = read_tile(frame, box)
    return tile.has_letter and abs(tile.offset[0]) < _OFF_MIDDLE_TILES


def find_letter_rows(frame: Frame) -> list[Grid]:
    """Grids of evenly spaced letters that have no tiles, single rows included, in reading order."""
    letters = letter_boxes(edge_strength(frame))
    if len(letters) > _MOST_LETTERS:
        return []
    runs = even_runs(letters, lambda letter: letter.height / 2, _is_next_letter)
    grids = find_lattices([_tiles_round(run) for run in runs if _is_spaced_out(run)])
    return in_reading_order(
        grid
        for grid in grids
        if all(read_tile(frame, box).has_letter for row in grid.rows[:2] for box in row)
    )


def letter_boxes(edges: Mask) -> list[Box]:
    """The box of everything that has the size and proportions of a letter."""
    mask = cv2.threshold(edges, EDGE_LEVELS[0], 255, cv2.THRESH_BINARY)[1]
    stats = cv2.connectedComponentsWithStats(mask)[2].tolist()
    boxes = (Box(x, y, width - 1, height - 1) for x, y, width, height, _ in stats[1:])
    tall = (box for box in boxes if _LEAST_LETTER_PX <= box.height <= _MOST_LETTER_PX)
    return [box for box in tall if 0 < box.width <= _WIDEST_LETTER_HEIGHTS * box.height]


def _is_next_letter(letter: Box, other: Box) -> bool:
    is_near = 0 <= other.x - letter.right <= _WIDEST_GAP_HEIGHTS * letter.height
    return is_near and alike(letter.height, other.height, _LIKE_LETTER_SHARE)


def _is_spaced_out(run: Run) -> bool:
    """Whether letters stand evenly, and further apart than in a text."""
    if len(run) < LEAST_COLUMNS:
        return False
    steps = [right.middle_x - left.middle_x for left, right in pairwise(run)]
    gap = min(right.x - left.right for left, right in pairwise(run))
    return alike(min(steps), max(steps)) and gap > _LEAST_GAP_HEIGHTS * min(b.height for b in run)


def _tiles_round(run: Run) -> Run:
    """A tile round each letter. It is placed by the baseline, as letters have tails and stems."""
    left = run[0].middle_x
    step = (run[-1].middle_x - left) / (len(run) - 1)
    level = median_low(box.bottom for box in run) - median(box.height for box in run) / 2
    width = _TILE_WIDTH_STEPS * step
    height = max(width, _LEAST_TILE_HEIGHTS * max(box.height for box in run))
    return tuple(Box.centred(left + i * step, level, width, height) for i in range(len(run)))
