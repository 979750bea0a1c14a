"""Result cards: boards whose tiles are bare marks, as chat apps and share texts show them."""

from collections.abc import Sequence
from itertools import chain, dropwhile

from autosolver.game.marks import Word
from autosolver.game.words.scripts import on_tiles
from autosolver.vision.boards.cells import alike, edge_strength, find_cells, find_runs
from autosolver.vision.boards.lattice import LEAST_COLUMNS, MOST_COLUMNS
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import SAME_STYLE, Style, Tile, TileRow, read_tile, read_tiles
from autosolver.vision.colours.distance import distance
from autosolver.vision.colours.palette import GREY_CHROMA
from autosolver.vision.geometry import Box, Frame, Grid, Run, in_reading_order
from autosolver.vision.text.engine import read_line
from autosolver.vision.text.lines import find_lines

_REACH_TILES = 3
"""How far a guess may stand from its row, and so how far a row may be shifted by its guess."""


def find_cards(frame: Frame, grids: Sequence[Grid], empty: Sequence[Grid]) -> list[ShownBoard]:
    """The stacks of bare tiles that have colours and are like the largest one, in reading order.

    A card may have passed for one of the `empty` boards. Bare tiles beside those are no card.
    """
    runs = find_runs(find_cells(edge_strength(frame)))
    runs += [row for grid in grids for row in grid.rows]  # a lattice fills in tiles that are faint
    rows: list[Run] = []
    for run in sorted(runs, key=len, reverse=True):
        if _is_bare(frame, run) and not any(map(run[0].holds, chain(*rows))):
            rows.append(run)
    stacks: list[list[Run]] = []
    for row in sorted(rows, key=lambda row: row[0].y):
        if above := next((stack for stack in stacks if _is_next(stack[-1], row)), None):
            above.append(row)
        else:
            stacks.append([row])
    cards = [_card(frame, grid) for grid in in_reading_order(Grid((*each,)) for each in stacks)]
    cards = [card for card in cards if any(map(_has_colour, card.tiles[: card.full]))]
    if empty and not any(card.grid.box.overlap(grid.box) for card in cards for grid in empty):
        return []
    largest = max(
        (card.grid for card in cards), key=lambda grid: len(grid.rows) * grid.columns, default=None
    )
    return [card for card in cards if largest and _are_alike(card.grid.rows[0], largest.rows[0])]


def _is_bare(frame: Frame, run: Run) -> bool:
    is_word_long = LEAST_COLUMNS < len(run) <= MOST_COLUMNS
    return is_word_long and not any(read_tile(frame, box).lettered for box in run)


def _are_alike(row: Run, other: Run) -> bool:
    return len(row) == len(other) and alike(row[0].width, other[0].width)


def _is_next(upper: Run, lower: Run) -> bool:
    size, gap = upper[0].width, lower[0].y - upper[0].bottom
    return (
        _are_alike(upper, lower)
        and -size / 4 < gap < size
        and abs(upper[0].x - lower[0].x) < _REACH_TILES * size
    )


def _card(frame: Frame, grid: Grid) -> ShownBoard:
    """A stack as a board. Its last rows are unplayed if they have a grey that no other row has."""
    rows = tuple(tuple(map(_as_mark, row)) for row in read_tiles(frame, grid))
    coloured = [*dropwhile(lambda row: not _has_colour(row), reversed(rows))]
    fills = [tile.style.fill for row in coloured for tile in row]
    full = len(coloured)
    while full < len(rows) and any(
        distance(rows[full][0].style.fill, f) < SAME_STYLE / 2 for f in fills
    ):
        full += 1
    return ShownBoard(grid, rows[:full] + read_tiles(frame, grid)[full:], full, is_card=True)


def _as_mark(tile: Tile) -> Tile:
    """A bare tile as a played one of its fill alone, without an emoji's rim and gloss."""
    return Tile(True, tile.whole, tile.glyph, Style(*[tile.style.fill] * 4))


def _has_colour(row: TileRow) -> bool:
    return any(tile.style.fill.chroma > GREY_CHROMA for tile in row)


def captions(frame: Frame, grid: Grid) -> list[Word]:
    """The guesses beside the rows, if every row has its guess and every guess its row."""
    rows = [Box.around(row) for row in grid.rows]
    lines = find_lines(frame, [row.grown(1) for row in rows])
    beside = [line for line in lines if any(_is_beside(line, row, grid) for row in rows)]
    if len(beside) != len(rows):
        return []
    column = Box.around(beside)
    reach = column.grown(grid.tile_width)._replace(x=column.x, width=column.width)
    words = {line: _word(frame, line) for line in lines if line.overlap(reach)}
    guesses = [line for line, word in words.items() if len(word) == grid.columns]
    return [words[line] for line in beside] if guesses == beside else []


def _word(frame: Frame, line: Box) -> Word:
    """The letters of a line of text, without a row's number or a dash."""
    text = read_line(line.grown(line.height // 4 + 1).crop(frame))
    return on_tiles("".join(filter(str.isalpha, text)))


def _is_beside(line: Box, row: Box, grid: Grid) -> bool:
    gap = max(row.x - line.right, line.x - row.right)
    return row.y < line.middle_y < row.bottom and 0 <= gap < _REACH_TILES * grid.tile_width
