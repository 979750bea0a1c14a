"""Result cards: boards whose tiles are bare marks, as chat apps and share texts show them."""

from collections.abc import Sequence
from itertools import chain

from autosolver.game.marks import Word
from autosolver.game.words.scripts import on_tiles
from autosolver.vision.boards.cells import alike, find_cells, find_runs
from autosolver.vision.boards.lattice import LEAST_COLUMNS, MOST_COLUMNS
from autosolver.vision.boards.tiles import Tile, read_tile, read_tiles
from autosolver.vision.colours.distance import distance
from autosolver.vision.colours.palette import GREY_CHROMA
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E, Style
from autosolver.vision.contours import edge_strength
from autosolver.vision.geometry import Box, Frame, Grid, Run, in_reading_order
from autosolver.vision.screenshots.rows import ShownBoard
from autosolver.vision.text.engine import read_line
from autosolver.vision.text.lines import find_lines

_REACH_TILES = 3
"""How far a guess may stand from its row, and so how far a row may be shifted by its guess."""
_MOST_OVERLAP_TILES = 0.25
_SAME_FILL_DELTA_E = SAME_STYLE_DELTA_E / 2


def find_cards(frame: Frame, grids: Sequence[Grid], empty: Sequence[Grid]) -> list[ShownBoard]:
    """The stacks of bare tiles that have colours and are like the largest one, in reading order.

    `empty` are the boards that were found with no letters. A card may have passed for one of them;
    otherwise bare tiles beside them are only a logo.
    """
    stacks: list[list[Run]] = []
    for row in sorted(_bare_rows(frame, grids), key=lambda row: row[0].y):
        if above := next((stack for stack in stacks if _is_next_row(stack[-1], row)), None):
            above.append(row)
        else:
            stacks.append([row])
    found = (_card(frame, grid) for grid in in_reading_order(Grid((*rows,)) for rows in stacks))
    cards = [card for card in found if card.full]
    if not cards or (empty and not any(c.grid.box.overlap(g.box) for c in cards for g in empty)):
        return []
    largest = max((card.grid for card in cards), key=lambda grid: len(grid.rows) * grid.columns)
    return [card for card in cards if _are_alike(card.grid.rows[0], largest.rows[0])]


def _bare_rows(frame: Frame, grids: Sequence[Grid]) -> list[Run]:
    """The rows of tiles that are as long as a word and have no letters."""
    runs = find_runs(find_cells(edge_strength(frame)))
    runs += [row for grid in grids for row in grid.rows]  # a lattice fills in tiles that are faint
    rows: list[Run] = []
    for run in sorted(runs, key=len, reverse=True):
        if not LEAST_COLUMNS < len(run) <= MOST_COLUMNS or any(map(run[0].holds, chain(*rows))):
            continue
        if not any(read_tile(frame, box).lettered for box in run):
            rows.append(run)
    return rows


def _are_alike(row: Run, other: Run) -> bool:
    return len(row) == len(other) and alike(row[0].width, other[0].width)


def _is_next_row(upper: Run, lower: Run) -> bool:
    size, gap, shift = upper[0].width, lower[0].y - upper[0].bottom, abs(upper[0].x - lower[0].x)
    is_near = -_MOST_OVERLAP_TILES * size < gap < size and shift < _REACH_TILES * size
    return is_near and _are_alike(upper, lower)


def _card(frame: Frame, grid: Grid) -> ShownBoard:
    """Read a stack as a board. It is played up to its last colour, and on while a grey recurs."""
    rows = read_tiles(frame, grid)
    fills = [[tile.style.fill for tile in row] for row in rows]
    coloured = (n for n, row in enumerate(fills, 1) if any(f.chroma > GREY_CHROMA for f in row))
    full = max(coloured, default=0)
    known = list(chain(*fills[:full]))
    while full < len(rows) and any(distance(fills[full][0], f) < _SAME_FILL_DELTA_E for f in known):
        full += 1
    played = tuple(tuple(map(_as_mark, row)) for row in rows[:full])
    return ShownBoard(grid, played + rows[full:], full, is_card=True)


def _as_mark(tile: Tile) -> Tile:
    """A bare tile as if it were lettered, with its fill but without an emoji's rim and gloss."""
    return Tile(True, tile.whole, tile.glyph, Style.plain(tile.style.fill))


def captions(frame: Frame, grid: Grid) -> list[Word]:
    """The guesses beside a card's rows, if every row has its guess and every guess its row."""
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
