"""Finding grids of tiles in a frame, and telling boards from keyboards and other decoys."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from statistics import median, median_low

import cv2
import numpy as np

from autosolver.game.rules import USUAL_ROWS
from autosolver.vision.boards.cells import (
    NEAR_SIZE,
    SAME_SIZE,
    SLACK_PX,
    alike,
    find_cells,
    find_runs,
    split_at,
)
from autosolver.vision.boards.lattice import LEAST_COLUMNS, find_lattices
from autosolver.vision.boards.tiles import GridTiles, Tile, read_tile, read_tiles
from autosolver.vision.boards.unframed import extended, find_letter_rows
from autosolver.vision.colours.distance import OTHER_COLOUR_DELTA_E, distance
from autosolver.vision.colours.styles import look_alike
from autosolver.vision.contours import edge_strength
from autosolver.vision.geometry import Box, Frame, Grid, Run, in_reading_order
from autosolver.vision.text.glyphs import LIKE_GLYPH, likeness
from autosolver.vision.text.letters import form_costs

USUAL_COLUMNS = 5
_SMALLEST_TILE_PX, _WIDEST_TILE_HEIGHTS, _LEAST_EMPTY_SQUARENESS = 15, 5, 0.5
_FEWEST_ROWS, _FEWEST_STACKED_ROWS, _MOST_EMPTY_ROWS, _MOST_GRIDS_TO_JOIN = 4, 3, 22, 20
_NESTED_STEPS = 3.5
"""A lattice that is this much finer than one round it is a grid of its own."""
_WIDE_GAP_TILES, _FAR_GAP_TILES, _FAR_GAPS = 0.07, 0.4, 1.5
"""How much wider than usual a gap is where a board may end, and where one surely does."""
_LETTERED_KEYS_SHARE, _MOST_KEY_ROWS, _KEYS_IN_A_ROW = 0.7, 5, 9
_KEYS_IN_A_KEYBOARD, _FEWEST_KEYS_BESIDE, _MOST_UNREPEATED_TILES = 18, 4, 24


def find_boards(frame: Frame) -> list[Grid]:
    """The boards of the game, in reading order."""
    return boards_and_grids(frame)[0]


def boards_and_grids(frame: Frame) -> tuple[list[Grid], list[Grid]]:
    """The boards, and all grids. Slower ways of looking are tried only while no board is found."""
    drawn = find_grids(frame)
    if boards := _boards_among(frame, drawn):
        return boards, drawn
    for find in (_find_at_half_size, _find_by_letters):
        if boards := _boards_among(frame, grids := find(frame)):
            return boards, grids
    return [], drawn


def _find_at_half_size(frame: Frame) -> list[Grid]:
    """The grids of the frame at half size, where noise and blur are less and huge tiles fit."""
    if min(frame.shape[:2]) < 2 * _SMALLEST_TILE_PX:
        return []
    small: Frame = np.asarray(cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return [grid.mapped(lambda box: Box(*(2 * px for px in box))) for grid in find_grids(small)]


def _find_by_letters(frame: Frame) -> list[Grid]:
    """The grids of letters that have no tiles. One row alone is more likely a title."""
    stacked = (grid for grid in find_letter_rows(frame) if len(grid.rows) > 1)
    return in_reading_order(_outermost([extended(frame, grid) for grid in stacked]))


def find_grids(frame: Frame) -> list[Grid]:
    """Every grid of tiles, in reading order: boards, but also keyboard rows and examples."""
    return grids_among(frame, find_cells(edge_strength(frame)))


def grids_among(frame: Frame, cells: list[Box]) -> list[Grid]:
    """The grids that a frame's cells form, in reading order."""
    lattices = _outermost([grid for grid in find_lattices(find_runs(cells)) if _is_tiled(grid)])
    grids = _joined(_outermost([extended(frame, grid, lattices) for grid in lattices]))
    for split in (_split_after_empty_rows, _split_side_by_side, _split_at_wide_gaps):
        grids = [part for grid in grids for part in split(frame, grid)]
    return in_reading_order(grids)


def _is_tiled(grid: Grid) -> bool:
    """Whether a grid's cells have the size and the proportions of tiles."""
    tallest = max(row[0].height for row in grid.rows)
    return _SMALLEST_TILE_PX <= grid.tile_width <= _WIDEST_TILE_HEIGHTS * tallest


def _outermost(grids: Sequence[Grid]) -> list[Grid]:
    """The grids, less those that round letters or shapes make inside the tiles of another."""
    kept: list[Grid] = []
    for grid in sorted(grids, key=lambda grid: -grid.box.area):
        rivals = (other for other in kept if other.column_step < _NESTED_STEPS * grid.column_step)
        if not any(2 * grid.box.overlap(other.box) > grid.box.area for other in rivals):
            kept.append(grid)
    return kept


def _joined(grids: list[Grid]) -> list[Grid]:
    """The grids, with two parts of a board joined if a row of larger tiles stands between."""
    for upper, row, lower in permutations(grids, 3) if len(grids) < _MOST_GRIDS_TO_JOIN else ():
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
            return _joined([Grid(upper.rows + row.rows + lower.rows), *others])
    return grids


def _split_after_empty_rows(frame: Frame, grid: Grid) -> list[Grid]:
    """Split a grid where letters follow empty rows: another board, keys, or a row to type in."""
    is_past_empty = False
    for index, row in enumerate(grid.rows):
        ends = [read_tile(frame, box) for box in (row[0], row[1], row[-1])]
        if is_past_empty and index >= _FEWEST_ROWS and all(tile.lettered for tile in ends):
            above, below = map(Grid, split_at(grid.rows, [index]))
            return [above, *_split_after_empty_rows(frame, below)]
        is_past_empty |= all(tile.is_empty for tile in ends)
    return [grid]


def _split_side_by_side(frame: Frame, grid: Grid) -> list[Grid]:
    """Split a grid into a left and a right board if its first two rows have each word twice."""
    half, odd = divmod(grid.columns, 2)
    if odd or half <= LEAST_COLUMNS or len(grid.rows) < _FEWEST_ROWS:
        return [grid]
    left, right = Grid(tuple(r[:half] for r in grid.rows)), Grid(tuple(r[half:] for r in grid.rows))
    for one, other in zip(left.rows[:2], right.rows[:2], strict=True):
        if not (read_tile(frame, one[-1]).lettered and _repeats_word(frame, one, other)):
            return [grid]
    return [left, right]


def _split_at_wide_gaps(frame: Frame, grid: Grid) -> list[Grid]:
    """Split a grid at a gap where another board starts, or that is too wide for one board."""
    rows, width = grid.rows, grid.tile_width
    if len(rows) < _FEWEST_STACKED_ROWS:
        return [grid]

    def starts_board(index: int) -> bool:
        if not read_tile(frame, rows[0][0]).lettered:
            return min(index, len(rows) - index) >= _FEWEST_STACKED_ROWS
        is_lettered = read_tile(frame, rows[index][0]).lettered
        return index > 1 and is_lettered and _repeats_word(frame, rows[0], rows[index])

    gaps = [lower[0].y - upper[0].bottom for upper, lower in pairwise(rows)]
    wide = median_low(gaps) + max(_WIDE_GAP_TILES * width, SLACK_PX)
    far = _FAR_GAPS * median_low(gaps) + _FAR_GAP_TILES * width
    starts = (i for i, gap in enumerate(gaps, 1) if gap > wide and (gap > far or starts_board(i)))
    return [Grid(part) for part in split_at(rows, starts)]


def _repeats_word(frame: Frame, row: Run, other: Run) -> bool:
    """Whether two rows show the same letters, as far as both can be seen."""
    pairs = ((read_tile(frame, a), read_tile(frame, b)) for a, b in zip(row, other, strict=True))
    seen = [(a, b) for a, b in pairs if a.whole and b.whole and (a.lettered or b.lettered)]
    return not seen or median(likeness(a.glyph, b.glyph) for a, b in seen) > LIKE_GLYPH


def _boards_among(frame: Frame, grids: Sequence[Grid]) -> list[Grid]:
    """The likeliest board, and the other boards of its game. Frames round grids are no tiles."""
    tables = [grid.box for grid in grids if len(grid.rows) > 1]
    tiled = (grid for grid in grids if not any(map(grid.rows[0][0].contains, tables)))
    ranked = sorted(tiled, key=lambda grid: (is_word_list(frame, grid), -_prominence(frame, grid)))
    best = next((grid for grid in ranked if could_be_board(frame, grid)), None)
    return [grid for grid in grids if best and (grid == best or _is_same_game(frame, best, grid))]


def _prominence(frame: Frame, grid: Grid) -> float:
    """How much speaks for a grid being the board: large tiles, many of them, and letters."""
    is_lettered = any(read_tile(frame, box).lettered for box in grid.rows[0][:2])
    tiles = min(grid.columns, USUAL_COLUMNS + 1) * min(len(grid.rows), USUAL_ROWS)
    return median(tile.area for tile in grid.boxes()) * tiles * (2 if is_lettered else 1)


def _is_same_game(frame: Frame, board: Grid, other: Grid) -> bool:
    """Whether a grid is another board of one game, with like tiles and the same first guess."""
    if other.columns != board.columns or not alike(other.tile_width, board.tile_width, NEAR_SIZE):
        return False
    is_begun = any(read_tile(frame, box).lettered for box in board.rows[0])
    if not is_begun and 2 * len(other.rows) < len(board.rows):
        return False
    return _repeats_word(frame, board.rows[0], other.rows[0]) and could_be_board(frame, other)


def is_word_list(frame: Frame, grid: Grid) -> bool:
    """Whether a grid is several rows of letters in one style, with no marks and no empty row."""
    tiles = (read_tile(frame, box) for box in reversed([*grid.boxes()]))
    style = read_tile(frame, grid.rows[0][0]).style
    is_uniform = all(t.lettered and look_alike(t.style, style) for t in tiles)
    return is_uniform and len(grid.rows) > 1


def could_be_board(frame: Frame, grid: Grid) -> bool:
    """Whether a grid could be a board: it is no keyboard, share grid or table of text."""
    if grid.columns == LEAST_COLUMNS and len(grid.rows) <= _FEWEST_ROWS:
        return False  # a keypad
    rows = read_tiles(frame, grid)
    tiles = [tile for row in rows for tile in row]
    if 2 * sum(tile.whole for tile in tiles) < len(tiles):
        return False
    written = [*{column for row in rows for column, tile in enumerate(row) if tile.has_letter}]
    has_sign = len(written) == 1 and written[0] > 1 and all(r[written[0]].lettered for r in rows)
    if not written or has_sign:  # a game of equations may give away its `=`
        return _is_empty_board(grid, rows)
    if all(tile.is_empty for row in rows[:2] for tile in row[:2]):
        return False  # a game starts at the top left
    return not _is_keyboard(frame, grid, tiles)


def _is_empty_board(grid: Grid, rows: GridTiles) -> bool:
    """Whether bare tiles are an empty board. Those of a share grid differ from their neighbours.

    In a board of several rows, one tile may stand out, as the one with the cursor does.
    """
    tallest = max(row[0].height for row in grid.rows)
    steps = [distance(a.style.shape, b.style.shape) for row in rows for a, b in pairwise(row)]
    return (
        alike(tallest, grid.tile_width, _LEAST_EMPTY_SQUARENESS)
        and len(rows) <= _MOST_EMPTY_ROWS
        and sum(step > OTHER_COLOUR_DELTA_E for step in steps)
        <= (2 if len(rows) >= _FEWEST_ROWS else 0)
    )


def _is_keyboard(frame: Frame, grid: Grid, tiles: Sequence[Tile]) -> bool:
    """Whether a grid is of keys: all lettered, no two the same, and with more keys beside them."""
    glyphs = [tile.glyph for tile in tiles if tile.lettered]
    if grid.columns <= USUAL_COLUMNS and USUAL_COLUMNS + 1 < len(tiles) <= _MOST_UNREPEATED_TILES:
        return False  # a few guesses may well repeat no letter
    if len(glyphs) < _LETTERED_KEYS_SHARE * len(tiles) or len(grid.rows) > _MOST_KEY_ROWS:
        return False
    repeats = len(glyphs) - len(set(form_costs(glyphs).argmin(axis=1)))
    if len(glyphs) >= _KEYS_IN_A_KEYBOARD:
        return repeats <= len(glyphs) // _KEYS_IN_A_ROW
    return repeats <= 1 and (grid.columns >= _KEYS_IN_A_ROW or _has_keys_beside(frame, grid))


def _has_keys_beside(frame: Frame, grid: Grid) -> bool:
    """Whether lettered cells of the grid's own height lie just above or below it."""
    height = grid.rows[0][0].height
    near = grid.box.grown(2 * height)
    found = find_cells(edge_strength(near.crop(frame)))
    cells = (cell.moved(max(near.x, 0), max(near.y, 0)) for cell in found)
    reach = grid.box.grown(2 * height // 3)._replace(x=near.x, width=near.width)
    beside = (cell for cell in cells if cell.overlap(reach) and not cell.overlap(grid.box))
    keys = (cell for cell in beside if alike(cell.height, height, NEAR_SIZE))
    return sum(read_tile(frame, key).lettered for key in keys) >= _FEWEST_KEYS_BESIDE
