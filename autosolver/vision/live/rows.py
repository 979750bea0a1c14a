"""Tiles that stand side by side: the rows and boards that they make, and the words they spell."""

from collections.abc import Iterable, Iterator, Sequence

from autosolver.game.marks import BLANK
from autosolver.vision.boards.cells import WIDEST_GAP_TILES, alike
from autosolver.vision.geometry import Grid, Run
from autosolver.vision.live.elements import Element, bare

Tiles = tuple[Element, ...]
"""Tiles side by side."""

LEAST_LETTERS, LEAST_ROWS = 3, 3
"""The fewest columns of any row, and the fewest rows of a board that does not grow."""
SIGNS = "+-*/=()^"
DISTINCT_KEYS_SHARE = 0.8
"""The least share of a keyboard's letters that differ. Those read from pixels may seem not to."""
_BAND_PX = 32
"""Rows are sorted into bands of this height, so that a tile is tried only on those near it."""
_OFF_LEVEL_HEIGHTS, _LOWERED_HEIGHTS = 0.4, 0.8
"""How far two tiles of a row may be off level; and how far a letter may lower an inline tile."""
_OVERLAP_SHARE, _ROW_HEIGHT_SHARE = 0.3, 0.6
"""How far a tile may overlap the next, and the least share of its height that the next has."""
_TIGHT_ASPECT = 0.85
"""A tile narrower than this many heights of its text is only as wide as its letter."""


def boxes_of(tiles: Iterable[Element]) -> Run:
    return tuple(tile.box for tile in tiles)


def is_tight(tile: Element) -> bool:
    """Whether a tile is a letter in a line of text, with no room round it."""
    return bool(tile.ink and tile.box.width < _TIGHT_ASPECT * tile.ink.height)


def is_word(row: Tiles) -> bool:
    """Whether every tile of a row has a letter, a digit or a sign, and not all the same filler."""
    texts = {bare(tile.text) for tile in row}
    return len(texts) > 1 and all(text.isalnum() or text in [*SIGNS] for text in texts)


def find_rows(tiles: Iterable[Element]) -> list[Tiles]:
    """Sort tiles into rows, from the top and from the left. A tile may be alone in its row."""
    rows: list[list[Element]] = []
    bands: dict[int, list[list[Element]]] = {}
    for tile in sorted(tiles, key=lambda tile: tile.box.x):
        band = tile.box.centre[1] // _BAND_PX
        near = (row for at in (band, band - 1, band + 1) for row in bands.get(at, ()))
        row = next((row for row in near if _follows(row[-1], tile)), None)
        if row is None:
            rows.append(row := [])
            bands.setdefault(band, []).append(row)
        row.append(tile)
    return sorted(map(tuple, rows), key=lambda row: (row[0].box.y, row[0].box.x))


def _follows(tile: Element, other: Element) -> bool:
    """Whether a tile's right-hand neighbour may be another."""
    one, two = tile.box, other.box
    may_be_lowered = one[2:] == two[2:] and bool(tile.text) != bool(other.text)
    slack = _LOWERED_HEIGHTS if may_be_lowered else _OFF_LEVEL_HEIGHTS
    is_level = abs(one.middle_y - two.middle_y) <= slack * min(one.height, two.height)
    is_near = -_OVERLAP_SHARE * one.width <= two.x - one.right <= WIDEST_GAP_TILES * max(one[2:])
    is_as_wide = alike(one.width, two.width) or is_tight(tile) or is_tight(other)
    return is_level and is_near and is_as_wide and alike(one.height, two.height, _ROW_HEIGHT_SHARE)


def spelling(word: str, rows: Iterable[Tiles], is_leftward: bool = False) -> Iterator[Tiles]:
    """Each stretch of tiles that spells a word, in the word's order."""
    for row in (row[::-1] if is_leftward else row for row in rows):
        start = 0
        while start + len(word) <= len(row):
            tiles = row[start : start + len(word)]
            if is_spelled := _spells(tiles, word):
                yield tiles
            start += len(word) if is_spelled else 1


def _spells(tiles: Tiles, word: str) -> bool:
    """Whether each tile may hold its letter of a word, and at most half are damaged."""
    pairs = zip(tiles, word, strict=True)
    if not all(not t.text.isalnum() if c == BLANK else t.may_hold(c) for t, c in pairs):
        return False
    return 2 * sum(tile.is_damaged for tile in tiles) <= len(word)


def stacked(row: Run, rows: Sequence[Tiles], step: int) -> list[Tiles]:
    """The rows that follow one in its columns, nearest first. `step` is 1 for down, -1 for up."""
    found: list[Tiles] = []
    last = row[0]
    for other in rows[::step]:
        gap = step * (other[0].box.middle_y - last.middle_y)
        if _OVERLAP_SHARE * last.height < gap < 2 * max(last[2:]) and (
            tiles := _in_columns(row, other)
        ):
            found.append(tiles)
            last = tiles[0].box
    return found


def _in_columns(row: Run, tiles: Tiles) -> Tiles:
    """The tiles that stand in a row's columns, in its order, if every column has one."""
    found = tuple(
        tile
        for box in row
        for tile in tiles
        if abs(tile.box.middle_x - box.middle_x) < box.width / 4
        and alike(tile.box.width, box.width)
    )
    return found if len(found) == len(row) else ()


def board_stacks(rows: Sequence[Tiles]) -> list[list[Tiles]]:
    """The stacks of rows that may be boards. A keyboard, whose letters all differ, is none."""
    boards: list[list[Tiles]] = []
    taken: set[Element] = set()
    for row in rows:
        if len(row) >= LEAST_LETTERS and row[0] not in taken and not is_tight(row[0]):
            board = [row, *stacked(boxes_of(row), rows, 1)]
            texts = [tile.text for each in board for tile in each]
            taken.update(tile for each in board for tile in each)
            if len(board) >= LEAST_ROWS and len(set(texts)) < DISTINCT_KEYS_SHARE * len(texts):
                boards.append(board)
    return boards


def grid_of(rows: Iterable[Tiles]) -> Grid:
    return Grid(tuple(map(boxes_of, rows)))
