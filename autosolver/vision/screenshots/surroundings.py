"""Signs from around a board that it is not the whole game: a dialog, stray tiles, a help page."""

from collections.abc import Iterator, Sequence

from autosolver.game.marks import Marks, is_win
from autosolver.game.rules import USUAL_ROWS
from autosolver.vision.boards.cells import NEAR_SIZE, SAME_SIZE, SLACK_PX, alike
from autosolver.vision.boards.grids import could_be_board, is_word_list
from autosolver.vision.boards.tiles import read_tile, read_tiles
from autosolver.vision.colours.distance import OTHER_COLOUR_DELTA_E, Lab, distance
from autosolver.vision.colours.palette import is_filled
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E, look_alike
from autosolver.vision.contours import edge_strength
from autosolver.vision.geometry import Box, Frame, Grid
from autosolver.vision.live.panels import dialog_among
from autosolver.vision.screenshots.hidden import Side, find_covers, has_hidden_board, open_borders
from autosolver.vision.screenshots.rows import ShownBoard
from autosolver.vision.text.lines import find_lines

_FEWEST_KEYS = 7
"""A row with fewer letters may be a title that is spelt in tiles."""
_MOST_EXAMPLE_ROWS = 3
_SMALL_PRINT_TILES, _FEWEST_SMALL_LETTERS = 0.6, 16
"""How high a help text's lines are at most, and how many letters lie each side of an example."""


def board_problems(
    frame: Frame,
    shown_boards: Sequence[ShownBoard],
    grids: Sequence[Grid],
    marks: Sequence[Sequence[Marks]],
    has_listed_words: bool,
) -> Iterator[str]:
    """The reasons why the boards may not be the whole game. `grids` are all those in the frame."""
    boards, first = [shown.grid for shown in shown_boards], shown_boards[0]
    others = [] if first.is_card else [grid for grid in grids if grid not in boards]
    others = [grid for grid in others if not _is_entry_row(frame, grid, first)]
    lettered = [grid for grid in others if read_tile(frame, grid.rows[0][0]).lettered]
    edges = edge_strength(frame)
    panels = list(find_covers(edges, first.grid.tile_width, [*boards, *lettered]))
    near = Box.around(board.box for board in boards).grown(first.grid.tile_width)
    if not first.is_card and dialog_among(frame, edges, [*filter(near.overlap, panels)]):
        yield "the board is dimmed behind a dialog"
    if not any(marks):
        yield from _problems_of_new_game(frame, first, others)
    if any(_is_stray_part(first.grid, other) and _is_rival(frame, other) for other in others):
        yield "there are more tiles like the board's, which do not fit with it"
    elif len(boards) == 1 and _is_example(frame, first, others):
        yield "the tiles look like an example in a help text"
    for shown, rows in zip(shown_boards, marks, strict=True):
        for border in open_borders(frame, shown, any(map(is_win, rows))):
            side = border.side.name.lower()
            if border.is_hidden(boards, panels):
                yield f"the board may go on at the {side}, where it is covered or cut off"
            if border.is_cropped(has_listed_words or first.is_card):
                yield f"the board may go on past the {side} edge of the image"
    if has_hidden_board(frame, boards, panels):
        yield "one of the boards is covered"


def _problems_of_new_game(frame: Frame, shown: ShownBoard, others: Sequence[Grid]) -> Iterator[str]:
    """The reasons why a board with no marks may have been played on all the same.

    On some sites absent tiles look like typed ones. So a lone full row counts as typed only if
    typing has changed its outlines, and there are keys that show no marks.
    """
    keys = [colours for grid in others if (colours := _key_colours(frame, grid))]
    if not shown.full:
        if any(colours[-1].chroma - colours[0].chroma > OTHER_COLOUR_DELTA_E for colours in keys):
            yield "the board looks empty, but keys or a share grid show that guesses were made"
        return
    outline, blank = shown.tiles[0][0].style.outline, shown.blank
    is_outlined = blank and distance(outline, blank.outline) > OTHER_COLOUR_DELTA_E
    are_plain = all(
        distance(c, colours[0]) < SAME_STYLE_DELTA_E for colours in keys for c in colours
    )
    if not (is_outlined and keys and are_plain):
        yield "row 1 could be absent or unscored"


def _key_colours(frame: Frame, grid: Grid) -> list[Lab]:
    """The fills of a grid of keys or of bare tiles, greyest first. Any other grid has none."""
    tiles = [tile for row in read_tiles(frame, grid) for tile in row if tile.whole]
    keys = [tile for tile in tiles if tile.lettered]
    if keys and grid.columns < _FEWEST_KEYS:
        return []
    return sorted((tile.style.shape for tile in keys or tiles), key=lambda colour: colour.chroma)


def _is_entry_row(frame: Frame, grid: Grid, shown: ShownBoard) -> bool:
    """Whether a grid is a row to type in: empty above the guesses, or plain below empty rows."""
    if len(grid.rows) > 1:
        return False
    (tiles,), blank = read_tiles(frame, grid), shown.blank
    if grid.box.y < shown.grid.box.y:
        return not any(tile.lettered for tile in tiles)
    is_plain = all(look_alike(tile.style, tiles[0].style) for tile in tiles)
    return bool(shown.empty_row) and is_plain and not is_filled(tiles[0].style, blank)


def _is_rival(frame: Frame, grid: Grid) -> bool:
    return could_be_board(frame, grid) and not is_word_list(frame, grid)


def _is_stray_part(board: Grid, other: Grid) -> bool:
    """Whether a grid has tiles of the board's size in its columns, or is a second board like it."""
    is_next = 0 <= other.box.y - board.box.bottom <= board.row_gap + SLACK_PX
    has_room = len(board.rows) < USUAL_ROWS - 1 or is_next
    is_part = has_room and board.shares_columns(other) and other.columns <= board.columns
    is_second = len(other.rows) > 1 and abs(other.columns - board.columns) <= 1
    return alike(other.tile_width, board.tile_width, SAME_SIZE) and (is_part or is_second)


def _is_example(frame: Frame, shown: ShownBoard, others: Sequence[Grid]) -> bool:
    """Whether a board is a few rows with no room for more, among other such rows or in a text."""
    grid = shown.grid
    if len(grid.rows) > _MOST_EXAMPLE_ROWS or (shown.empty_row and shown.full):
        return False
    if any(alike(o.tile_width, grid.tile_width, NEAR_SIZE) and _is_rival(frame, o) for o in others):
        return True
    most_px, reach = _SMALL_PRINT_TILES * grid.tile_height, round(2 * grid.tile_height)
    lines = [line for line in find_lines(frame) if line.height <= most_px]
    wide = Box(grid.box.x - reach, grid.box.y, grid.box.width + 2 * reach, grid.box.height)
    bands = (side.strip(wide, 0, reach) for side in (Side.TOP, Side.BOTTOM))
    letters = (sum(2 * band.overlap(line) / line.height**2 for line in lines) for band in bands)
    return bool(shown.full) and min(letters) >= _FEWEST_SMALL_LETTERS
