"""Tiles that have no edge of their own, found by their letters.

Without gaps, neighbours of one colour run together; and some games draw no tile for a plain letter.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from statistics import median, median_low

import cv2

from autosolver.vision.boards.cells import EDGE_LEVELS, alike, split_evenly
from autosolver.vision.boards.lattice import LEAST_COLUMNS, MOST_COLUMNS
from autosolver.vision.boards.tiles import read_tile
from autosolver.vision.geometry import Box, Frame, Grid, Mask, Run

_MOST_LETTERS = 4000
"""More letters than this are a page of text."""
_LEAST_HEIGHT_PX, _MOST_HEIGHT_PX = 8, 160
_WIDEST_LETTER, _LEAST_GAP, _WIDEST_GAP, _LEAST_HEIGHT = 1.8, 0.4, 5, 0.55
"""In the heights of a letter: its width, the gaps to the next one, and the next one's height."""
_OFF_MIDDLE_TILES, _MOST_OVERLAP_TILES, _TILE_STEPS = 0.09, 0.25, 0.9
_SAME_STEP = 0.95


def extended(frame: Frame, grid: Grid, others: Sequence[Grid] = ()) -> Grid:
    """A grid with the further rows and columns that hold a letter in each tile.

    It does not grow into any of the other grids that has its own spacing, as a keyboard has.
    """
    foreign = [other.box for other in others if other != grid and not _in_step(grid, other)]
    for step in (_left, _right, _above, _below, _left, _right):
        while (larger := step(frame, grid)) and not any(
            larger.box.overlap(box) > grid.box.overlap(box) + grid.rows[0][0].area / 2
            for box in foreign
        ):
            grid = larger
    return grid


def _in_step(grid: Grid, other: Grid) -> bool:
    spaced = alike(grid.column_step, other.column_step, _SAME_STEP)
    return spaced and grid.shares_columns(other) and other.columns <= grid.columns + 2


def _above(frame: Frame, grid: Grid) -> Grid | None:
    row = tuple(box.moved(0, -box.height - grid.row_gap) for box in grid.rows[0])
    return Grid((_levelled(frame, row), *grid.rows)) if _is_word(frame, grid, row) else None


def _below(frame: Frame, grid: Grid) -> Grid | None:
    row = tuple(box.moved(0, box.height + grid.row_gap) for box in grid.rows[-1])
    follows = has_letter(frame, grid.rows[-1][-1]) and _is_word(frame, grid, row)
    return Grid((*grid.rows, _levelled(frame, row))) if follows else None


def _levelled(frame: Frame, row: Run) -> Run:
    """A row moved halfway to its letters, so that an error in the spacing does not add up."""
    down = median(read_tile(frame, box).offset[1] for box in row) * row[0].height / 2
    return tuple(box.moved(0, int(down)) for box in row)


def _left(frame: Frame, grid: Grid) -> Grid | None:
    rows = tuple((row[0].moved(-grid.column_step, 0), *row) for row in grid.rows)
    return Grid(rows) if _is_column(frame, [(row[1], row[0]) for row in rows], grid) else None


def _right(frame: Frame, grid: Grid) -> Grid | None:
    rows = tuple((*row, row[-1].moved(grid.column_step, 0)) for row in grid.rows)
    return Grid(rows) if _is_column(frame, [(row[-2], row[-1]) for row in rows], grid) else None


def has_letter(frame: Frame, box: Box) -> bool:
    """Whether a tile here would hold one letter, in its middle."""
    tile = read_tile(frame, box)
    return tile.lettered and tile.whole and abs(tile.offset[0]) < _OFF_MIDDLE_TILES


def _is_word(frame: Frame, grid: Grid, row: Run) -> bool:
    """Whether a row has a letter in every tile, and none beyond its ends as keys would."""
    if _overlaps(grid) or not all(has_letter(frame, box) for box in row):
        return False
    ends = (row[0].moved(-grid.column_step, 0), row[-1].moved(grid.column_step, 0))
    beside = (box.moved(0, grid.rows[0][0].y - box.y) for box in ends)
    return not all(has_letter(frame, box) for box in ends) or any(
        has_letter(frame, box) for box in beside
    )


def _is_column(frame: Frame, pairs: Sequence[tuple[Box, Box]], grid: Grid) -> bool:
    """Whether the second box of each pair holds as large a letter as the first, a row's last."""
    if grid.columns >= MOST_COLUMNS or not has_letter(frame, pairs[0][1]):
        return False
    lettered = [(own, new) for own, new in pairs if read_tile(frame, own).lettered]
    matching = [
        has_letter(frame, new)
        and alike(read_tile(frame, own).letter_height, read_tile(frame, new).letter_height)
        for own, new in lettered
    ]
    return bool(matching) and sum(matching) >= max(len(matching) - 1, 1)


def is_written(frame: Frame, grid: Grid) -> bool:
    """Whether a lattice of made-up cells is more than chance: rows apart, a letter in each tile."""
    tiles = (read_tile(frame, box) for row in grid.rows[:2] for box in row)
    return not _overlaps(grid) and all(tile.lettered and tile.whole for tile in tiles)


def _overlaps(grid: Grid) -> bool:
    return grid.row_gap < -_MOST_OVERLAP_TILES * min(grid.tile_width, grid.tile_height)


def letter_runs(edges: Mask) -> list[Run]:
    """Runs of made-up cells, each round a letter that stands alone, as far from the next as all."""
    letters = sorted(letter_boxes(edges), key=lambda box: box.middle_y)
    levels = [box.middle_y for box in letters]
    free = set(letters) if len(letters) <= _MOST_LETTERS else set()
    runs = []
    for first in sorted(free):
        line: list[Box] = []
        letter: Box | None = first
        while letter is not None and letter in free:
            line.append(letter)
            free.remove(letter)
            level = letters[bisect_left(levels, letter.y) : bisect_right(levels, letter.bottom)]
            letter = min((box for box in level if _is_next_letter(line[-1], box)), default=None)
        runs += [_abutting(run) for run in split_evenly(tuple(line)) if _is_spaced_out(run)]
    return runs


def _is_next_letter(letter: Box, other: Box) -> bool:
    gap = other.x - letter.right
    is_near = 0 <= gap <= _WIDEST_GAP * letter.height
    return is_near and alike(letter.height, other.height, _LEAST_HEIGHT)


def _is_spaced_out(run: Run) -> bool:
    if len(run) < LEAST_COLUMNS:
        return False
    steps = [right.middle_x - left.middle_x for left, right in pairwise(run)]
    gaps = [right.x - left.right for left, right in pairwise(run)]
    return alike(min(steps), max(steps)) and min(gaps) > _LEAST_GAP * min(b.height for b in run)


def letter_boxes(edges: Mask) -> list[Box]:
    """Everything that has the size and proportions of a letter."""
    mask = cv2.threshold(edges, EDGE_LEVELS[0], 255, cv2.THRESH_BINARY)[1]
    stats = cv2.connectedComponentsWithStats(mask)[2].tolist()
    boxes = (Box(x, y, width - 1, height - 1) for x, y, width, height, _ in stats[1:])
    tall = (box for box in boxes if _LEAST_HEIGHT_PX <= box.height <= _MOST_HEIGHT_PX)
    return [box for box in tall if 0 < box.width <= _WIDEST_LETTER * box.height]


def _abutting(run: Run) -> Run:
    """A cell round each letter. It is placed by the baseline, as letters have tails and stems."""
    left = run[0].middle_x
    step = (run[-1].middle_x - left) / (len(run) - 1)
    level = median_low(box.bottom for box in run) - median(box.height for box in run) / 2
    width = _TILE_STEPS * step
    height = max(width, 1.5 * max(box.height for box in run))
    return tuple(Box.centred(left + i * step, level, width, height) for i in range(len(run)))
