"""Lattices: runs of cells stacked in columns, with the tiles filled in that were not found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from autosolver.vision.boards.cells import alike
from autosolver.vision.geometry import Box, Grid, Run

LEAST_COLUMNS, MOST_COLUMNS = 3, 14
_WIDEST_ROW_GAP_TILES, _MOST_OVERLAP_TILES, _OFF_PLACE_TILES = 0.9, 0.2, 0.12
_SEAM_SHARE, _SEAM_SLACK_PX = 0.55, 5
_WIDEST_ROW_SHARE, _EVEN_SHARE = 1.2, 0.93
"""Of the usual width, that a row's tiles may have; and of each other, for heights to be evened."""

FoundRow = dict[int, Box]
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
            lines = _grow(stack, sorted(free))
            taken = {cell for line in lines for cell in line.values()}
            free = {run for run in free if taken.isdisjoint(run)}
            grids.append(_regular(lines, len(stack[0])))
    return grids


def _stacks(seeds: Sequence[Run]) -> list[list[Run]]:
    """Runs with the same columns that follow each other down the page."""
    stacks: dict[int, list[list[Run]]] = defaultdict(list)
    for run in sorted(seeds, key=lambda run: run[0].y):
        above = next((s for s in reversed(stacks[len(run)]) if _continues(s[-1], run)), None)
        if above:
            above.append(run)
        else:
            stacks[len(run)].append([run])
    return [stack for group in stacks.values() for stack in group]


def _continues(upper: Run, lower: Run) -> bool:
    return _is_next(upper[0], lower[0]) and all(map(_in_column, upper, lower))


def _in_column(cell: Box, other: Box) -> bool:
    near = abs(cell.middle_x - other.middle_x) <= _OFF_PLACE_TILES * cell.width + 1
    return near and alike(cell.width, other.width)


def _is_next(upper: Box, lower: Box) -> bool:
    size = max(upper.width, lower.width, min(upper.height, lower.height))
    gap = lower.y - upper.bottom
    return -_MOST_OVERLAP_TILES * upper.height <= gap <= _WIDEST_ROW_GAP_TILES * size


def _grow(stack: Sequence[Run], runs: Sequence[Run]) -> list[FoundRow]:
    """The stack's rows, and the rows above and below of which some cells lie in its columns."""
    lines = _lines(stack[0], runs)
    own = [index for index, line in enumerate(lines) if any(line.get(0) == r[0] for r in stack)]
    if not own or len({column for index in own for column in lines[index]}) < len(stack[0]):
        return [dict(enumerate(run)) for run in stack]
    top, bottom = own[0], own[-1]
    while top > 0 and _joins(lines[top - 1], lines[top:][:3], len(stack[0])):
        top -= 1
    while bottom + 1 < len(lines) and _joins(
        lines[bottom + 1], lines[bottom::-1][:3], len(stack[0])
    ):
        bottom += 1
    top += _is_icon(lines[top], len(stack[0]))
    return lines[top : bottom + 1 - _is_icon(lines[bottom], len(stack[0]))]


def _is_icon(line: FoundRow, columns: int) -> bool:
    """Whether an outer line is a button or a logo. A dialog would leave a row's outer tiles."""
    return 2 * len(line) < columns and line.keys().isdisjoint((0, columns - 1))


def _lines(model: Run, runs: Sequence[Run]) -> list[FoundRow]:
    """Cells in the model's columns, row by row. A run that sticks out of them is something else."""
    span = Box.around(model).grown(model[0].width // 2)
    placed: list[tuple[int, Box]] = []
    for run in runs:
        if span.x <= run[0].x and run[-1].right <= span.right:
            fits = [(i, c) for c in run for i, column in enumerate(model) if _in_column(column, c)]
            placed.extend(fits if len(fits) >= len(run) - 1 else ())
    lines: list[FoundRow] = []
    for column, cell in sorted(placed, key=lambda pair: pair[1].middle_y):
        if not lines or cell.middle_y > _typical(lines[-1]).bottom:
            lines.append({})
        if column not in lines[-1] or cell.area > lines[-1][column].area:
            lines[-1][column] = cell
    seams = [i for i in range(1, len(lines) - 1) if _is_seam(*map(_typical, lines[i - 1 : i + 2]))]
    return [line for index, line in enumerate(lines) if index not in seams]


def _is_seam(above: Box, cell: Box, below: Box) -> bool:
    """Whether a cell is only the gap between two rows, as it is where blur closes the others."""
    thin = cell.height < _SEAM_SHARE * min(above.height, below.height)
    return thin and below.y - above.bottom <= cell.height + _SEAM_SLACK_PX


def _typical(line: FoundRow) -> Box:
    return sorted(line.values(), key=lambda cell: cell.height)[len(line) // 2]


def _joins(line: FoundRow, rows: Sequence[FoundRow], columns: int) -> bool:
    """Whether a line is the row next to `rows[0]`. A few cells must be just where they are due."""
    cell, last = _typical(line), _typical(rows[0])
    if not _is_next(*sorted((cell, last), key=lambda box: box.y)):
        return False
    if len(line) >= columns - 1:
        return True
    if len(rows) == 1:
        return 2 * len(line) >= columns and alike(cell.height, last.height)
    due = _gap(last, _typical(rows[1]))
    sized = 2 * len(line) > columns or any(alike(cell.height, _typical(r).height) for r in rows)
    return sized and abs(_gap(cell, last) - due) <= _OFF_PLACE_TILES * last.width + 1


def _gap(one: Box, other: Box) -> float:
    """The step from one row to another, less the outlines that make their widths differ."""
    sides = (one.height - one.width + other.height - other.width) / 2
    return abs(one.middle_y - other.middle_y) - sides


def _regular(lines: Sequence[FoundRow], columns: int) -> Grid:
    """A grid of one width in straight columns. A row found by its inside regains its outline."""
    middles = [median(line[i].middle_x for line in lines if i in line) for i in range(columns)]
    pitch = min(right - left for left, right in pairwise(middles))
    widths = [median(cell.width for cell in line.values()) for line in lines]
    full = [width for width, line in zip(widths, lines, strict=True) if 2 * len(line) > columns]
    width = min(max(w for w in full if w <= _WIDEST_ROW_SHARE * median(full)), pitch)
    heights = [
        max(median(cell.height - cell.width for cell in line.values()) + width, 4) for line in lines
    ]
    levels = [median(cell.middle_y for cell in line.values()) for line in lines]
    rows = zip(levels, _evened(heights), strict=True)
    return Grid(tuple(tuple(Box.centred(x, y, width, tall) for x in middles) for y, tall in rows))


def _evened(heights: Sequence[float]) -> Iterator[float]:
    for height in heights:
        yield median(other for other in heights if alike(height, other, _EVEN_SHARE))
