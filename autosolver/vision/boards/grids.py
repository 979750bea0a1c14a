"""Finding grids of tiles in a frame, and telling boards from keyboards and other decoys."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from statistics import median, median_low

import cv2
import numpy as np

from autosolver.vision.boards.cells import (
    NEAR_SIZE,
    SAME_SIZE,
    SLACK_PX,
    alike,
    edge_strength,
    find_cells,
    find_runs,
)
from autosolver.vision.boards.lattice import LEAST_COLUMNS, find_lattices
from autosolver.vision.boards.tiles import (
    SAME_STYLE,
    GridTiles,
    Tile,
    read_tile,
    read_tiles,
    style_distance,
)
from autosolver.vision.boards.unframed import extended, is_written, letter_runs
from autosolver.vision.colours.distance import OTHER_COLOUR, distance
from autosolver.vision.geometry import Box, Frame, Grid, in_reading_order
from autosolver.vision.text.glyphs import LIKE_GLYPH, likeness
from autosolver.vision.text.letters import form_costs

_SMALLEST_TILE_PX, _WIDEST_TILE_HEIGHTS = 15, 5
_SLIT_HEIGHT_TILES, _SLIT_GAP_TILES = 1.5, 0.7
_FEWEST_ROWS, _MOST_EMPTY_ROWS, _MOST_PARTS = 4, 22, 20
_NESTED_STEPS = 3.5
"""A lattice that is this much finer than one round it is a grid of its own."""
_WIDE_GAP_TILES, _FAR_GAP_TILES = 0.07, 0.4
"""How much wider than usual a gap is where a board may end, and where one surely does."""
_KEYS_LETTERED_SHARE, _MOST_KEY_ROWS, _FEWEST_KEYS, _KEYS_IN_A_ROW = 0.7, 5, 18, 9


def find_grids(frame: Frame) -> list[Grid]:
    """Every lattice of tiles, in reading order: boards, but also keyboard rows and examples."""
    return grids_among(frame, find_cells(edge_strength(frame)))


def grids_among(frame: Frame, cells: list[Box]) -> list[Grid]:
    """The lattices that a frame's cells form."""
    lattices = find_lattices(find_runs(cells))
    shaped = _outermost([grid for grid in lattices if _has_tile_shapes(grid)])
    grids = _outermost([extended(frame, grid, shaped) for grid in shaped])
    parts = (part for grid in _bridged(grids) for part in _before_more_letters(frame, grid))
    stacks = (stack for grid in parts for stack in _side_by_side(frame, grid))
    return in_reading_order(part for stack in stacks for part in _unstacked(frame, stack))


def find_boards(frame: Frame) -> list[Grid]:
    """The boards of the game, in reading order."""
    return search(frame)[0]


def search(frame: Frame) -> tuple[list[Grid], list[Grid]]:
    """The boards, and all grids. Slower ways of looking are tried only while no board is found."""
    drawn = find_grids(frame)
    for find in (lambda _: drawn, _find_in_half_size, _find_by_letters):
        grids = find(frame)
        if boards := boards_among(frame, grids):
            return boards, grids
    return [], drawn


def _find_in_half_size(frame: Frame) -> list[Grid]:
    """The grids of the frame at half size, where noise and blur are less and huge tiles fit."""
    if min(frame.shape[:2]) < 2 * _SMALLEST_TILE_PX:
        return []
    small = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return [
        Grid(tuple(tuple(Box(*(2 * side for side in box)) for box in row) for row in grid.rows))
        for grid in find_grids(np.asarray(small))
    ]


def _find_by_letters(frame: Frame) -> list[Grid]:
    """The grids of letters that have no tiles. One row alone is more likely a title."""
    stacked = (grid for grid in find_letter_rows(frame) if len(grid.rows) > 1)
    return in_reading_order(_outermost([extended(frame, grid) for grid in stacked]))


def find_letter_rows(frame: Frame, columns: int | None = None) -> list[Grid]:
    """Grids of evenly spaced letters that have no tiles, single rows included, in reading order."""
    runs = [run for run in letter_runs(edge_strength(frame)) if columns in (None, len(run))]
    return in_reading_order(grid for grid in find_lattices(runs) if is_written(frame, grid))


def boards_among(frame: Frame, grids: Sequence[Grid]) -> list[Grid]:
    """The likeliest board and its twins. Frames round other grids are no tiles."""
    tables = [grid.box for grid in grids if len(grid.rows) > 1]
    tiled = (g for g in grids if not any(g.rows[0][0].overlap(box) == box.area for box in tables))
    ranked = sorted(tiled, key=lambda grid: (is_word_list(frame, grid), -_weight(frame, grid)))
    best = next((grid for grid in ranked if could_be_board(frame, grid)), None)
    if best is None:
        return []
    return [grid for grid in grids if grid == best or _is_twin(frame, best, grid)]


def _has_tile_shapes(grid: Grid) -> bool:
    """Whether cells are shaped like tiles, and not like the slits between keys or rows."""
    tallest, width = max(row[0].height for row in grid.rows), grid.tile_width
    slits = (
        grid.tile_height > _SLIT_HEIGHT_TILES * width and grid.column_gap > _SLIT_GAP_TILES * width
    )
    return _SMALLEST_TILE_PX <= width <= _WIDEST_TILE_HEIGHTS * tallest and not slits


def _outermost(grids: Sequence[Grid]) -> list[Grid]:
    """The grids, less those that round letters or shapes make inside the tiles of another."""
    kept: list[Grid] = []
    for grid in sorted(grids, key=lambda grid: -grid.box.area):
        rivals = (other for other in kept if other.column_step < _NESTED_STEPS * grid.column_step)
        if not any(2 * grid.box.overlap(other.box) > grid.box.area for other in rivals):
            kept.append(grid)
    return kept


def _bridged(grids: Sequence[Grid]) -> list[Grid]:
    """The grids, with two parts of a board joined if a row of larger tiles stands between."""
    for upper, row, lower in permutations(grids, 3) if len(grids) < _MOST_PARTS else ():
        gaps = (row.box.y - upper.box.bottom, lower.box.y - row.box.bottom)
        if (
            len(row.rows) == 1
            and upper.columns == row.columns == lower.columns
            and all(0 <= gap < upper.tile_width / 2 for gap in gaps)
            and all(abs(g.box.middle_x - row.box.middle_x) <= SLACK_PX for g in (upper, lower))
            and alike(upper.tile_width, lower.tile_width, SAME_SIZE)
            and alike(upper.tile_width, row.tile_width)
        ):
            others = [grid for grid in grids if grid not in (upper, row, lower)]
            return _bridged([Grid(upper.rows + row.rows + lower.rows), *others])
    return list(grids)


def _before_more_letters(frame: Frame, grid: Grid) -> list[Grid]:
    """Cut a lattice where letters follow empty rows: another board, keys, or a row to type in."""
    is_past_empty = False
    for index, row in enumerate(grid.rows):
        ends = [read_tile(frame, box) for box in (row[0], row[1], row[-1])]
        if is_past_empty and index >= _FEWEST_ROWS and all(tile.lettered for tile in ends):
            return [Grid(grid.rows[:index]), *_before_more_letters(frame, Grid(grid.rows[index:]))]
        is_past_empty |= all(tile.whole and not tile.lettered for tile in ends)
    return [grid]


def _side_by_side(frame: Frame, grid: Grid) -> list[Grid]:
    """Cut a lattice in two if its first rows say each word twice."""
    half, odd = divmod(grid.columns, 2)
    if odd or half <= LEAST_COLUMNS or len(grid.rows) < _FEWEST_ROWS:
        return [grid]
    left, right = Grid(tuple(r[:half] for r in grid.rows)), Grid(tuple(r[half:] for r in grid.rows))
    words = ((_row(frame, left, index), _row(frame, right, index)) for index in (0, 1))
    twice = all(one[-1].lettered and same_letters(one, other) for one, other in words)
    return [left, right] if twice else [grid]


def _unstacked(frame: Frame, grid: Grid) -> list[Grid]:
    """Cut a lattice where another board starts, or where a row is too far off to belong to it."""
    if len(grid.rows) < 3:
        return [grid]
    gaps = [lower[0].y - upper[0].bottom for upper, lower in pairwise(grid.rows)]
    usual = median_low(gaps)
    slack = max(_WIDE_GAP_TILES * grid.tile_width, SLACK_PX)
    wide = [index for index, gap in enumerate(gaps, 1) if gap > usual + slack]
    far = {i for i in wide if gaps[i - 1] > 1.5 * usual + _FAR_GAP_TILES * grid.tile_width}
    if read_tile(frame, grid.rows[0][0]).lettered:
        starts = {index for index in wide if index >= 2 and _starts_again(frame, grid, index)}
    else:
        starts = {index for index in wide if index >= 3 and len(grid.rows) - index >= 3}
    cuts = [0, *sorted(starts | far), len(grid.rows)]
    return [Grid(grid.rows[start:end]) for start, end in pairwise(cuts)]


def _starts_again(frame: Frame, grid: Grid, index: int) -> bool:
    """Whether the first guess comes again in this row."""
    row = _row(frame, grid, index)
    return row[0].lettered and same_letters(_row(frame, grid, 0), row)


def _row(frame: Frame, grid: Grid, index: int) -> tuple[Tile, ...]:
    return tuple(read_tile(frame, box) for box in grid.rows[index])


def same_letters(row: Sequence[Tile], other: Sequence[Tile]) -> bool:
    """Whether two rows show one word, as far as both can be seen."""
    pairs = [(a, b) for a, b in zip(row, other, strict=True) if a.whole and b.whole]
    lettered = [(a, b) for a, b in pairs if a.lettered or b.lettered]
    if not lettered:
        return True
    return median(likeness(a.glyph, b.glyph) for a, b in lettered) > LIKE_GLYPH


def could_be_board(frame: Frame, grid: Grid) -> bool:
    """Whether a grid could be a board: it is no keyboard, share grid or table of text."""
    if grid.columns == LEAST_COLUMNS and len(grid.rows) <= _FEWEST_ROWS:
        return False  # a keypad
    rows = read_tiles(frame, grid)
    tiles = [tile for row in rows for tile in row]
    if sum(tile.whole for tile in tiles) < 0.5 * len(tiles):
        return False
    written = {at for row in rows for at, tile in enumerate(row) if tile.lettered and tile.whole}
    has_sign = (
        len(written) == 1 and min(written) > 1 and all(r[min(written)].lettered for r in rows)
    )
    if not written or has_sign:
        return _has_board_proportions(grid) and _is_blank(rows)
    if not any(tile.lettered or not tile.whole for row in rows[:2] for tile in row[:2]):
        return False  # a game starts at the top left
    return not _is_keyboard(frame, grid, tiles)


def _has_board_proportions(grid: Grid) -> bool:
    tallest = max(row[0].height for row in grid.rows)
    return alike(tallest, grid.tile_width, 0.5) and len(grid.rows) <= _MOST_EMPTY_ROWS


def _is_blank(tiles: GridTiles) -> bool:
    """Whether bare tiles are empty ones. Those of a share grid differ from their neighbours."""
    steps = [distance(a.style.shape, b.style.shape) for row in tiles for a, b in pairwise(row)]
    return sum(step > OTHER_COLOUR for step in steps) <= (2 if len(tiles) > 3 else 0)


def _is_keyboard(frame: Frame, grid: Grid, tiles: Sequence[Tile]) -> bool:
    """Whether a grid is of keys: all lettered, no two the same, and with more keys beside them."""
    glyphs = np.array([tile.glyph for tile in tiles if tile.lettered])
    is_small = grid.columns < 6 < len(tiles) < 25  # a few guesses may well repeat no letter
    if (
        is_small
        or len(glyphs) < _KEYS_LETTERED_SHARE * len(tiles)
        or len(grid.rows) > _MOST_KEY_ROWS
    ):
        return False
    letters = form_costs(list(glyphs)).argmin(axis=1)
    repeats = len(letters) - len(set(letters.tolist()))
    if len(glyphs) >= _FEWEST_KEYS:
        return repeats <= len(glyphs) // _KEYS_IN_A_ROW
    return repeats <= 1 and (grid.columns >= _KEYS_IN_A_ROW or _has_keys_beside(frame, grid))


def _has_keys_beside(frame: Frame, grid: Grid) -> bool:
    """Whether lettered cells of the grid's own height lie just above or below it."""
    key = grid.rows[0][0]
    near = grid.box.grown(2 * key.height)
    left, top = max(near.x, 0), max(near.y, 0)
    cells = [cell.moved(left, top) for cell in find_cells(edge_strength(near.crop(frame)))]
    reach = Box(
        near.x, grid.box.y - key.height * 2 // 3, near.width, grid.box.height + key.height * 4 // 3
    )
    others = [
        cell
        for cell in cells
        if cell.overlap(reach)
        and not cell.overlap(grid.box)
        and alike(cell.height, key.height, NEAR_SIZE)
    ]
    return sum(read_tile(frame, cell).lettered for cell in others) >= 4


def _weight(frame: Frame, grid: Grid) -> float:
    """How much speaks for a grid being the board: large tiles, many of them, and letters."""
    lettered = any(read_tile(frame, box).lettered for box in grid.rows[0][:2])
    area = median(tile.area for tile in grid.boxes())
    return area * min(grid.columns, 6) * min(len(grid.rows), 6) * (2 if lettered else 1)


def is_word_list(frame: Frame, grid: Grid) -> bool:
    """Whether a grid is several rows of letters in one style, with no marks and no empty row."""
    tiles = (read_tile(frame, box) for box in reversed([*grid.boxes()]))
    style = read_tile(frame, grid.rows[0][0]).style
    return len(grid.rows) > 1 and all(
        t.lettered and style_distance(t.style, style) < SAME_STYLE for t in tiles
    )


def _is_twin(frame: Frame, best: Grid, other: Grid) -> bool:
    """Whether a grid is another board of one game, with like tiles and the same first guess."""
    if other.columns != best.columns or not alike(other.tile_width, best.tile_width, NEAR_SIZE):
        return False
    first = _row(frame, best, 0)
    if not any(tile.lettered for tile in first) and len(other.rows) * 2 < len(best.rows):
        return False
    return same_letters(first, _row(frame, other, 0)) and could_be_board(frame, other)
