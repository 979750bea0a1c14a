"""Lattices: runs of cells stacked in columns, with the tiles filled in that were not found."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from autosolver.vision.boards.cells import alike
from autosolver.vision.geometry import Box, Grid, Run

LEAST_COLUMNS, MOST_COLUMNS = 3, 14
_WIDEST_ROW_GAP_TILES, _MOST_OVERLAP_TILES, _OFF_PLACE_TILES = 0.9, 0.2, 0.12
_TALLEST_SEAM_TILES, _SEAM_SLACK_PX = 0.55, 5
_WIDEST_ROW_TILES, _SAME_HEIGHT_SHARE, _LEAST_HEIGHT_PX = 1.2, 0.93, 4

_FoundRow = dict[int, Box]
"""The cells that were found of one row, by column."""


def find_lattices(runs: Sequence[Run]) -> list[Grid]:
    """Stack runs into grids. The largest takes its cells first, so keys take none from a board.

    Three cells in a line are common, so a lattice of three columns needs more than three rows.
    """
    seeds = [run for run in runs if LEAST_COLUMNS <= len(run) <= MOST_COLUMNS]
    stacks = sorted(_stacks(seeds), key=lambda stack: -sum(c.area for run in stack for c in run))
    free = set(runs)
    grids = []
    for stack in stacks:
        if free.issuperset(stack) and max(len(stack[0]), len(stack)) > LEAST_COLUMNS:
            rows = _with_partial_rows(stack, sorted(free))
            taken = {cell for row in rows for cell in row.values()}
            free = {run for run in free if taken.isdisjoint(run)}
            grids.append(_regular_grid(rows, len(stack[0])))
    return grids


def _stacks(seeds: Sequence[Run]) -> list[list[Run]]:
    """Group the runs that have the same columns and follow each other down the page."""
    stacks: dict[int, list[list[Run]]] = defaultdict(list)
    for run in sorted(seeds, key=lambda run: run[0].y):
        for stack in reversed(stacks[len(run)]):
            if _is_just_above(stack[-1][0], run[0]) and all(map(_in_column, stack[-1], run)):
                stack.append(run)
                break
        else:
            stacks[len(run)].append([run])
    return [stack for group in stacks.values() for stack in group]


def _in_column(cell: Box, other: Box) -> bool:
    is_near = abs(cell.middle_x - other.middle_x) <= _OFF_PLACE_TILES * cell.width + 1
    return is_near and alike(cell.width, other.width)


def _is_just_above(upper: Box, lower: Box) -> bool:
    size = max(upper.width, lower.width, min(upper.height, lower.height))
    gap = lower.y - upper.bottom
    return -_MOST_OVERLAP_TILES * upper.height <= gap <= _WIDEST_ROW_GAP_TILES * size


def _with_partial_rows(stack: Sequence[Run], runs: Sequence[Run]) -> list[_FoundRow]:
    """A stack's rows, and the rows above and below of which some cells lie in its columns."""
    columns, rows = len(stack[0]), _rows_in_columns(stack[0], runs)
    own = [index for index, row in enumerate(rows) if any(row.get(0) == run[0] for run in stack)]
    if len({column for index in own for column in rows[index]}) < columns:
        return [dict(enumerate(run)) for run in stack]
    top, bottom = own[0], own[-1]
    while top > 0 and _is_next_row(rows[top - 1], rows[top:][:3], columns):
        top -= 1
    while bottom + 1 < len(rows) and _is_next_row(rows[bottom + 1], rows[bottom::-1][:3], columns):
        bottom += 1
    return rows[top + _is_icon(rows[top], columns) : bottom + 1 - _is_icon(rows[bottom], columns)]


def _is_icon(row: _FoundRow, columns: int) -> bool:
    """Whether an outer row is only a button or a logo. A dialog would leave the row's ends."""
    return 2 * len(row) < columns and row.keys().isdisjoint((0, columns - 1))


def _rows_in_columns(model: Run, runs: Sequence[Run]) -> list[_FoundRow]:
    """The cells in a model row's columns, from the top. Runs that stick out are left out."""
    span = Box.around(model).grown(model[0].width // 2)
    placed: list[tuple[int, Box]] = []
    for run in runs:
        if span.x <= run[0].x and run[-1].right <= span.right:
            fits = [(i, c) for c in run for i, column in enumerate(model) if _in_column(column, c)]
            placed.extend(fits if len(fits) >= len(run) - 1 else ())
    rows: list[_FoundRow] = []
    for column, cell in sorted(placed, key=lambda pair: pair[1].middle_y):
        if not rows or cell.middle_y > _median_cell(rows[-1]).bottom:
            rows.append({})
        if column not in rows[-1] or cell.area > rows[-1][column].area:
            rows[-1][column] = cell
    cells = [_median_cell(row) for row in rows]
    seams = [index for index in range(1, len(rows) - 1) if _is_seam(*cells[index - 1 : index + 2])]
    return [row for index, row in enumerate(rows) if index not in seams]


def _is_seam(above: Box, cell: Box, below: Box) -> bool:
    """Whether a cell is only the gap between two rows, which blur has closed at its ends."""
    is_thin = cell.height < _TALLEST_SEAM_TILES * min(above.height, below.height)
    return is_thin and below.y - above.bottom <= cell.height + _SEAM_SLACK_PX


def _median_cell(row: _FoundRow) -> Box:
    return sorted(row.values(), key=lambda cell: cell.height)[len(row) // 2]


def _is_next_row(row: _FoundRow, known: Sequence[_FoundRow], columns: int) -> bool:
    """Whether a row continues the known ones, of which the nearest comes first.

    A row with few cells must have the height and the spacing of the others.
    """
    cell, last = _median_cell(row), _median_cell(known[0])
    if not _is_just_above(*sorted((cell, last), key=lambda box: box.y)):
        return False
    if len(row) >= columns - 1:
        return True
    is_as_high = any(alike(cell.height, _median_cell(each).height) for each in known)
    if len(known) == 1:
        return is_as_high and 2 * len(row) >= columns
    error = abs(_row_step(cell, last) - _row_step(last, _median_cell(known[1])))
    return (is_as_high or 2 * len(row) > columns) and error <= _OFF_PLACE_TILES * last.width + 1


def _row_step(one: Box, other: Box) -> float:
    """The step from one row to another, as it would be if their cells were square."""
    excess = (one.height - one.width + other.height - other.width) / 2
    return abs(one.middle_y - other.middle_y) - excess


def _regular_grid(rows: Sequence[_FoundRow], columns: int) -> Grid:
    """A grid of one width in straight columns. A row found by its inside regains its outline."""
    middles = [median(row[i].middle_x for row in rows if i in row) for i in range(columns)]
    step = min(right - left for left, right in pairwise(middles))
    widths = [median(cell.width for cell in row.values()) for row in rows if 2 * len(row) > columns]
    width = min(max(w for w in widths if w <= _WIDEST_ROW_TILES * median(widths)), step)
    excesses = [median(cell.height - cell.width for cell in row.values()) for row in rows]
    heights = [max(width + excess, _LEAST_HEIGHT_PX) for excess in excesses]
    boxes = []
    for row, own_height in zip(rows, heights, strict=True):
        level = median(cell.middle_y for cell in row.values())
        height = median(each for each in heights if alike(each, own_height, _SAME_HEIGHT_SHARE))
        boxes.append(tuple(Box.centred(x, level, width, height) for x in middles))
    return Grid(tuple(boxes))
