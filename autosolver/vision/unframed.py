"""Tiles that have no edge of their own, found by their letters.

Without gaps, neighbours of one colour run together; and some games draw no tile for a plain letter.
"""

from collections.abc import Sequence
from statistics import median

import cv2

from autosolver.vision.cells import EDGE_LEVELS, Run, alike, find_runs
from autosolver.vision.geometry import Box, Frame, Grid, Mask
from autosolver.vision.lattice import LEAST_COLUMNS, MOST_COLUMNS
from autosolver.vision.tiles import look_at

MOST_LETTERS = 400
"""More letters of one size than this are a page of text."""


def extended(frame: Frame, grid: Grid, others: Sequence[Grid] = ()) -> Grid:
    """With the rows and columns beyond the lattice that hold a letter in each tile.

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
    spaced = alike(grid.column_step, other.column_step, 0.95)
    return spaced and grid.shares_columns(other) and other.columns <= grid.columns + 2


def _above(frame: Frame, grid: Grid) -> Grid | None:
    row = tuple(box.moved(0, -box.height - grid.row_gap) for box in grid.rows[0])
    return Grid((_levelled(frame, row), *grid.rows)) if _is_word(frame, grid, row) else None


def _below(frame: Frame, grid: Grid) -> Grid | None:
    row = tuple(box.moved(0, box.height + grid.row_gap) for box in grid.rows[-1])
    follows = has_letter(frame, grid.rows[-1][-1]) and _is_word(frame, grid, row)
    return Grid((*grid.rows, _levelled(frame, row))) if follows else None


def _levelled(frame: Frame, row: Run) -> Run:
    """Moved halfway to its letters, so that an error in the spacing does not add up."""
    down = median(look_at(frame, box).offset[1] for box in row) * row[0].height / 2
    return tuple(box.moved(0, int(down)) for box in row)


def _left(frame: Frame, grid: Grid) -> Grid | None:
    rows = tuple((row[0].moved(-grid.column_step, 0), *row) for row in grid.rows)
    return Grid(rows) if _is_column(frame, [(row[1], row[0]) for row in rows], grid) else None


def _right(frame: Frame, grid: Grid) -> Grid | None:
    rows = tuple((*row, row[-1].moved(grid.column_step, 0)) for row in grid.rows)
    return Grid(rows) if _is_column(frame, [(row[-2], row[-1]) for row in rows], grid) else None


def has_letter(frame: Frame, box: Box) -> bool:
    """Whether a tile here would hold one letter, in its middle."""
    look = look_at(frame, box)
    return look.lettered and look.whole and abs(look.offset[0]) < 0.09


def _is_word(frame: Frame, grid: Grid, row: Run) -> bool:
    """Letters in every tile, and none beyond the ends as a keyboard's longer row would have."""
    if grid.row_gap < -row[0].height / 4 or not all(has_letter(frame, box) for box in row):
        return False
    ends = (row[0].moved(-grid.column_step, 0), row[-1].moved(grid.column_step, 0))
    beside = (box.moved(0, grid.rows[0][0].y - box.y) for box in ends)
    return not all(has_letter(frame, box) for box in ends) or any(
        has_letter(frame, box) for box in beside
    )


def _is_column(frame: Frame, pairs: Sequence[tuple[Box, Box]], grid: Grid) -> bool:
    """Each pair is a row's last tile and the one beyond it, which must hold as large a letter."""
    if grid.columns >= MOST_COLUMNS or not has_letter(frame, pairs[0][1]):
        return False
    lettered = [(own, new) for own, new in pairs if look_at(frame, own).lettered]
    matching = [
        has_letter(frame, new)
        and alike(look_at(frame, own).letter_height, look_at(frame, new).letter_height)
        for own, new in lettered
    ]
    return bool(matching) and sum(matching) >= max(len(matching) - 1, 1)


def is_written(frame: Frame, grid: Grid) -> bool:
    """Whether a lattice of made-up cells is more than chance: rows apart, a letter in each tile."""
    apart = len(grid.rows) > 1 and grid.row_gap > -0.1 * grid.tile_width
    return apart and all(has_letter(frame, box) for row in grid.rows[:2] for box in row)


def letter_runs(edges: Mask) -> list[Run]:
    """Runs of made-up cells, each round a letter that stands as far from the next as tiles do."""
    letters = letter_boxes(edges)
    runs = []
    for height in {box.height for box in letters}:
        peers = [box for box in letters if alike(box.height, height, 0.85)]
        if LEAST_COLUMNS <= len(peers) <= MOST_LETTERS:
            side = 1.7 * height
            cells = [Box.centred(box.middle_x, box.middle_y, side, side) for box in peers]
            runs += [_abutting(run) for run in find_runs(cells) if len(run) >= LEAST_COLUMNS]
    return runs


def letter_boxes(edges: Mask) -> list[Box]:
    """Everything that has the size and proportions of a letter."""
    mask = cv2.threshold(edges, EDGE_LEVELS[0], 255, cv2.THRESH_BINARY)[1]
    stats = cv2.connectedComponentsWithStats(mask)[2].tolist()
    boxes = (Box(x, y, width - 1, height - 1) for x, y, width, height, _ in stats[1:])
    return [box for box in boxes if 8 <= box.height <= 160 and box.width <= 1.8 * box.height]


def _abutting(run: Run) -> Run:
    left, level = run[0].middle_x, median(cell.middle_y for cell in run)
    step = (run[-1].middle_x - left) / (len(run) - 1)
    side = 0.86 * step
    return tuple(Box.centred(left + index * step, level, side, side) for index in range(len(run)))
