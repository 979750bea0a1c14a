"""Signs from around a board that it is not the whole game: a dialog, stray tiles, a help page."""

from collections.abc import Iterator, Sequence

from autosolver.game.marks import Marks, is_win
from autosolver.vision.boards.cells import NEAR_SIZE, SAME_SIZE, SLACK_PX, alike, edge_strength
from autosolver.vision.boards.grids import could_be_board, is_word_list
from autosolver.vision.boards.hidden import (
    USUAL_ROWS,
    Side,
    cropped_sides,
    find_covers,
    has_hidden_board,
    hidden_sides,
)
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import SAME_STYLE, read_tile, read_tiles, style_distance
from autosolver.vision.colours.distance import OTHER_COLOUR, distance
from autosolver.vision.colours.palette import is_filled
from autosolver.vision.geometry import Box, Frame, Grid
from autosolver.vision.live.panels import dialog_among
from autosolver.vision.text.lines import find_lines

_FEWEST_KEYS = 7
"""In a row. Fewer letters may be a title that is spelt in tiles."""
_MOST_EXAMPLE_ROWS = 3
_SMALL_PRINT_TILES, _FEWEST_SMALL_LETTERS = 0.6, 16
"""How high a help text's lines are at most, and how many letters lie each side of an example."""


def doubts(
    frame: Frame,
    shown_boards: Sequence[ShownBoard],
    grids: Sequence[Grid],
    marks: Sequence[Sequence[Marks]],
    has_words: bool,
) -> Iterator[str]:
    """Why the boards may not be the whole game. `has_words` is whether they show listed words."""
    boards, first = [shown.grid for shown in shown_boards], shown_boards[0]
    others = [g for g in grids if g not in boards and not _is_entry_row(frame, g, first)]
    if first.is_card:
        others, has_words = [], True
    lettered = [grid for grid in others if read_tile(frame, grid.rows[0][0]).lettered]
    panels = list(find_covers(frame, first.grid.tile_width, [*boards, *lettered]))
    near = Box.around(board.box for board in boards).grown(first.grid.tile_width)
    if not first.is_card and dialog_among(
        frame, edge_strength(frame), [*filter(near.overlap, panels)]
    ):
        yield "the board is dimmed behind a dialog"
    if not any(marks):
        yield from _doubts_of_new_game(frame, first, others)
    rivals = (other for other in others if _is_stray_part(first.grid, other))
    if any(could_be_board(frame, rival) and not is_word_list(frame, rival) for rival in rivals):
        yield "there are more tiles like the board's, which do not fit with it"
    elif len(boards) == 1 and _is_example(frame, first, others):
        yield "the tiles look like an example in a help text"
    for shown, rows in zip(shown_boards, marks, strict=True):
        is_won = any(map(is_win, rows))
        for side in hidden_sides(frame, shown, boards, panels, is_won):
            yield f"the board may go on at the {side.name.lower()}, where it is covered or cut off"
        for side in cropped_sides(frame, shown, is_won, has_words):
            yield f"the board may go on past the {side.name.lower()} edge of the image"
    if has_hidden_board(frame, boards, panels):
        yield "one of the boards is covered"


def _doubts_of_new_game(frame: Frame, shown: ShownBoard, others: Sequence[Grid]) -> Iterator[str]:
    """Why a board with no marks may have been played on all the same.

    On some sites absent tiles look like typed ones. So a lone full row counts as typed only if
    typing has changed its outlines, and there are keys that show no marks.
    """
    keys = [_key_spreads(frame, grid) for grid in others]
    spreads = [spread for spread in keys if spread]
    if not shown.full:
        if any(chroma > OTHER_COLOUR for chroma, _ in spreads):
            yield "the board looks empty, but keys or a share grid show that guesses were made"
        return
    outline, blank = shown.tiles[0][0].style.outline, shown.blank
    is_outlined = blank and distance(outline, blank.outline) > OTHER_COLOUR
    if not (is_outlined and spreads and all(apart < SAME_STYLE for _, apart in spreads)):
        yield "row 1 could be absent or unscored"


def _key_spreads(frame: Frame, grid: Grid) -> tuple[float, float] | None:
    """How far keys or bare tiles differ, in chroma and in colour. None for any other grid."""
    tiles = [tile for row in read_tiles(frame, grid) for tile in row if tile.whole]
    keys = [tile.style.shape for tile in tiles if tile.lettered]
    if not tiles or (keys and grid.columns < _FEWEST_KEYS):
        return None
    colours = sorted(keys or [tile.style.shape for tile in tiles], key=lambda c: c.chroma)
    return colours[-1].chroma - colours[0].chroma, max(distance(c, colours[0]) for c in colours)


def _is_entry_row(frame: Frame, grid: Grid, shown: ShownBoard) -> bool:
    """Whether a grid is a row to type in: empty above the guesses, or plain below empty rows."""
    tiles, blank = read_tiles(frame, grid)[0], shown.blank
    if len(grid.rows) > 1 or grid.box.y < shown.grid.box.y:
        return len(grid.rows) == 1 and not any(tile.lettered for tile in tiles)
    is_plain = all(style_distance(tile.style, tiles[0].style) < SAME_STYLE for tile in tiles)
    return bool(blank and shown.empty_row and is_plain and not is_filled(tiles[0].style, blank))


def _is_stray_part(board: Grid, other: Grid) -> bool:
    """Whether a grid has tiles of the board's size in its columns, or is a second board like it."""
    if (
        not alike(other.tile_width, board.tile_width, SAME_SIZE)
        or other.columns > board.columns + 1
    ):
        return False
    is_next = 0 <= other.box.y - board.box.bottom <= board.row_gap + SLACK_PX
    has_room = len(board.rows) < USUAL_ROWS - 1 or is_next
    is_part = has_room and board.shares_columns(other) and other.columns <= board.columns
    return is_part or (len(other.rows) > 1 and abs(other.columns - board.columns) <= 1)


def _is_example(frame: Frame, shown: ShownBoard, others: Sequence[Grid]) -> bool:
    """Whether a board is a few rows with no room for more, among other such rows or in a text."""
    grid = shown.grid
    if len(grid.rows) > _MOST_EXAMPLE_ROWS or (shown.empty_row and shown.full):
        return False
    sized = (other for other in others if alike(other.tile_width, grid.tile_width, NEAR_SIZE))
    if any(could_be_board(frame, other) and not is_word_list(frame, other) for other in sized):
        return True
    lines = [
        line for line in find_lines(frame) if line.height <= _SMALL_PRINT_TILES * grid.tile_height
    ]
    reach = round(2 * grid.tile_height)
    wide = Box(grid.box.x - reach, grid.box.y, grid.box.width + 2 * reach, grid.box.height)
    bands = (side.strip(wide, 0, reach) for side in (Side.TOP, Side.BOTTOM))
    letters = (sum(2 * band.overlap(line) / line.height**2 for line in lines) for band in bands)
    return bool(shown.full) and min(letters) >= _FEWEST_SMALL_LETTERS
