"""Signs from around a board that it is not the whole game: a veil, stray tiles, a help page."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from autosolver.vision.boards.cells import EDGE_LEVELS, alike, edge_strength
from autosolver.vision.boards.grids import could_be_board
from autosolver.vision.boards.hidden import USUAL_ROWS, has_hidden_board, hidden_sides
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import SAME_STYLE, read_tile, read_tiles, style_distance
from autosolver.vision.boards.veil import looks_veiled
from autosolver.vision.colours.palette import is_filled
from autosolver.vision.geometry import Box, Frame, Grid


def doubts(
    frame: Frame, shown_boards: Sequence[ShownBoard], grids: Sequence[Grid], solved: Sequence[bool]
) -> Iterator[str]:
    """`grids` are all that were found, and `solved` says of each board whether it ends in a win."""
    boards = [shown.grid for shown in shown_boards]
    first = shown_boards[0]
    others = [g for g in grids if g not in boards and not _is_entry_row(frame, g, first)]
    if looks_veiled(frame, first):
        yield "the board is dimmed, as it is behind a dialog"
    if not first.full and any(_shows_marks(frame, grid) for grid in others):
        yield "the board looks empty, but keys or a share grid show that guesses were made"
    if any(_is_stray_part(first.grid, other) and could_be_board(frame, other) for other in others):
        yield "there are more tiles like the board's, which do not fit with it"
    elif len(boards) == 1 and _is_example(frame, first, others):
        yield "the tiles look like an example in a help text"
    for side in hidden_sides(frame, shown_boards, others, solved):
        yield f"the board may go on {side}, where it is covered or cut off"
    if has_hidden_board(frame, boards):
        yield "one of the boards is covered"


def _shows_marks(frame: Frame, grid: Grid) -> bool:
    """Whether it has both grey and coloured cells, and is no title spelt in tiles."""
    if grid.columns < 7 and read_tile(frame, grid.rows[0][0]).lettered:
        return False
    tiles = [tile for row in read_tiles(frame, grid) for tile in row if tile.whole]
    keys = [tile for tile in tiles if tile.lettered] or tiles
    chromas = [tile.style.shape.chroma for tile in keys]
    return bool(chromas) and max(chromas) > min(chromas) + 15


def _is_entry_row(frame: Frame, grid: Grid, shown: ShownBoard) -> bool:
    """A row to type into: an empty one above the guesses, or an unpainted one below empty rows."""
    tiles, blank = read_tiles(frame, grid)[0], shown.blank
    if len(grid.rows) > 1 or grid.box.y < shown.grid.box.y:
        return len(grid.rows) == 1 and not any(tile.lettered for tile in tiles)
    is_plain = all(style_distance(tile.style, tiles[0].style) < SAME_STYLE for tile in tiles)
    return bool(blank and shown.empty_row and is_plain and not is_filled(tiles[0].style, blank))


def _is_stray_part(board: Grid, other: Grid) -> bool:
    """Tiles of the board's size in its columns, or a second board of its shape."""
    if not alike(other.tile_width, board.tile_width, 0.9) or other.columns > board.columns + 1:
        return False
    in_columns = board.shares_columns(other)
    is_next = 0 <= other.box.y - board.box.bottom <= board.row_gap + 2
    if (
        in_columns
        and (len(board.rows) < USUAL_ROWS - 1 or is_next)
        and other.columns <= board.columns
    ):
        return True
    return len(other.rows) > 1 and abs(other.columns - board.columns) <= 1


def _is_example(frame: Frame, shown: ShownBoard, others: Sequence[Grid]) -> bool:
    """A few rows and no room for more, among other such rows or in running text."""
    grid = shown.grid
    if len(grid.rows) > 3 or (shown.empty_row and shown.full):
        return False
    sized = (other for other in others if alike(other.tile_width, grid.tile_width, 0.85))
    if any(could_be_board(frame, other) for other in sized):
        return True
    box, reach = grid.box, round(2 * grid.tile_height)
    above = Box(box.x - reach, box.y - reach, box.width + 2 * reach, reach)
    bands = (above, above.moved(0, reach + box.height))
    return bool(shown.full) and all(_small_marks(frame, b, reach * 3 // 10) >= 16 for b in bands)


def _small_marks(frame: Frame, band: Box, most_height: int) -> int:
    """About how many letters of small print the band holds."""
    pixels = band.crop(frame)
    if min(pixels.shape[:2]) < 4:
        return 0
    edges = edge_strength(np.ascontiguousarray(pixels))[1:-1, 1:-1] > EDGE_LEVELS[0]
    stats = cv2.connectedComponentsWithStats(edges.view(np.uint8))[2].tolist()[1:]
    return sum(-(-w // h) for _, _, w, h, _ in stats if 5 <= h <= most_height and w < 20 * h)
