"""A board's tiles sorted into full rows, a row being typed, and empty rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Self

from autosolver.vision.boards.cells import NEAR_SIZE
from autosolver.vision.boards.tiles import GridTiles, TileRow, read_tiles
from autosolver.vision.colours.distance import SAME_COLOUR_DELTA_E, Lab, distance
from autosolver.vision.colours.styles import (
    SAME_STYLE_DELTA_E,
    UNLIKE_STYLE_DELTA_E,
    Style,
    typical_style,
)
from autosolver.vision.geometry import Frame, Grid, Mask
from autosolver.vision.screenshots.pen import mended
from autosolver.vision.text.glyphs import LIKE_GLYPH, likeness

_HIDDEN = "is covered or half-flipped"
_CUT_SHARE = 0.8
"""An outer row that has less of the other rows' height has lost a part."""
_AS_FILL_DELTA_E = 2


@dataclass(frozen=True)
class ShownBoard:
    """A board's tiles. The first `full` rows have a letter in every tile, or may have."""

    grid: Grid
    tiles: GridTiles
    full: int
    is_card: bool = False
    """Whether its tiles are bare marks, so that every full row is scored."""

    @classmethod
    def of(cls, frame: Frame, grid: Grid, strokes: Mask | None = None) -> Self:
        """Read a grid's tiles. `strokes` are where a pen has been painted out of the frame."""
        tiles = read_tiles(frame, grid)
        if strokes is not None:
            tiles = mended(tiles, grid, strokes)
        full = max((number for number, row in enumerate(tiles, 1) if _is_full(row)), default=0)
        return cls(grid, tiles, full)

    def mirrored(self) -> Self:
        """The board with each row's tiles from the right. Its grid stays as on the screen."""
        return replace(self, tiles=tuple(row[::-1] for row in self.tiles))

    @property
    def full_rows(self) -> GridTiles:
        return self.tiles[: self.full]

    @property
    def later_rows(self) -> GridTiles:
        return self.tiles[self.full :]

    @property
    def next_row(self) -> TileRow:
        """The row after the full ones. It has no tiles if the board is full."""
        return self.later_rows[0] if self.later_rows else ()

    @property
    def typed(self) -> TileRow:
        """The letters at the start of the next row."""
        return tuple(takewhile(lambda tile: tile.has_letter, self.next_row))

    @property
    def must_be_scored(self) -> bool:
        """Whether all full rows are surely scored, as they are when letters follow them."""
        return self.is_card or any(tile.lettered for tile in self.next_row)

    @property
    def may_go_on(self) -> bool:
        """Whether more played rows could lie below, since no whole row is seen to be unplayed."""
        later, least = self.grid.rows[self.full :], _CUT_SHARE * self.grid.rows[0][0].height
        return len(later) <= 1 and all(row[0].height < least for row in later)

    @property
    def empty_row(self) -> TileRow:
        """The first row that is seen to be empty. It has no tiles if there is none."""
        return next((row for row in self.later_rows if all(tile.is_empty for tile in row)), ())

    @property
    def blank(self) -> Style | None:
        """The style of an empty tile, if one can be seen."""
        tiles = self.empty_row or [tile for row in self.later_rows for tile in row]
        styles = [tile.style for tile in tiles if tile.is_empty]
        return typical_style(styles) if styles else None

    def styles(self, blank: Style) -> list[list[Style]]:
        """The styles of the full rows. Tiles that show a gradient through get the blank's fill."""
        rows = [[tile.style for tile in row] for row in self.full_rows]
        for column, empty in enumerate(self.empty_row):
            ground = empty.style.fill
            for row in reversed(rows):
                if distance(row[column].fill, ground) < SAME_COLOUR_DELTA_E:
                    ground = row[column].fill
                    row[column] = _refilled(row[column], blank.fill)
        return rows

    def faults(self) -> Iterator[tuple[int, int, str]]:
        """The row, the column and what is wrong, for each tile that keeps marks from being read."""
        for row, tiles in enumerate(self.full_rows):
            yield from ((row, i, _HIDDEN) for i, tile in enumerate(tiles) if not tile.has_letter)
        yield from ((row, 0, "is cut short") for row in self._cut_rows())
        if self.next_row and not self._is_next_row_unscored():
            yield self.full, len(self.typed), _HIDDEN
        later = list(enumerate(self.later_rows, self.full))
        unseen = [(row, i) for row, tiles in later for i, t in enumerate(tiles) if not t.whole]
        if len(unseen) > self.grid.columns:  # more than a message hides
            yield *unseen[0], _HIDDEN
        for first, *below in list(zip(*self.later_rows, strict=True))[1:]:
            is_sign = all(likeness(tile.glyph, first.glyph) > LIKE_GLYPH for tile in below)
            if any(tile.has_letter for tile in below) and not is_sign:
                yield self.full, len(self.typed), "shows no letter, although a later row does"
        for row, tiles in later:
            colours = [tile.style.shape for tile in tiles if tile.is_empty]
            changes = sum(distance(*pair) > UNLIKE_STYLE_DELTA_E for pair in pairwise(colours))
            if changes > 2:  # more than a tile with the cursor makes
                yield row, 0, "is in a row that has colours but no letters"

    def _cut_rows(self) -> Iterator[int]:
        """The first and the last row, if they are lower than the rows that they should match."""
        heights = [row[0].height for row in self.grid.rows]
        should_match = self.full > 2 or (self.full == 0 and len(set(heights)) == 2)
        if should_match and heights[0] < _CUT_SHARE * min(heights[1:3]):
            yield 0
        if self.full == len(heights) > 1 and heights[-1] < NEAR_SIZE * min(heights[:-1]):
            yield self.full - 1

    def _is_next_row_unscored(self) -> bool:
        """Whether the next row plainly has no marks: it has an empty tile, and uniform letters.

        A game may give letters away in it, so these need not start at the left.
        """
        row, blank = self.next_row, self.blank
        letters = [tile.style.shape for tile in row[1:] if tile.has_letter]
        empties = [tile.style.shape for tile in row if tile.is_empty]
        if not (blank and empties):
            return False
        if not all(tile.whole for tile in row) and (letters or self.typed or len(empties) == 1):
            return False
        is_plain = all(distance(colour, blank.shape) <= UNLIKE_STYLE_DELTA_E for colour in letters)
        return is_plain or (
            len(letters) < len(self.typed)
            and all(distance(colour, letters[0]) <= UNLIKE_STYLE_DELTA_E for colour in letters)
            and all(distance(colour, blank.shape) <= SAME_STYLE_DELTA_E for colour in empties)
        )


def _refilled(style: Style, fill: Lab) -> Style:
    """A style with a new fill, also in the parts that had the old fill's colour."""
    return Style(*(fill if distance(c, style.fill) < _AS_FILL_DELTA_E else c for c in style))


def _is_full(row: TileRow) -> bool:
    """Whether a row has no empty tile, and letters in about half of its tiles or more."""
    letters = sum(tile.has_letter for tile in row)
    return not any(tile.is_empty for tile in row) and letters >= max(len(row) // 2, 1)
