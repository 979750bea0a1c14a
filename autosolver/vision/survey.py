"""A board's tiles sorted into played rows, a row being typed, and empty rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Self

import numpy as np

from autosolver.vision.colour import distance, lab_of
from autosolver.vision.geometry import Frame, Grid
from autosolver.vision.tiles import Look, Looks, Style, inspect, typical_style

HIDDEN = "is covered or half-flipped"


@dataclass(frozen=True)
class Survey:
    """`full` counts the rows from the top that have a letter in every tile, or may have."""

    grid: Grid
    looks: Looks
    full: int

    @classmethod
    def of(cls, frame: Frame, grid: Grid) -> Self:
        looks = inspect(frame, grid)
        filled = [index for index, row in enumerate(looks) if _is_full(row)]
        return cls(grid, looks, filled[-1] + 1 if filled else 0)

    @property
    def typed(self) -> tuple[Look, ...]:
        """The letters of a row that is not full yet."""
        row = self.looks[self.full] if self.full < len(self.looks) else ()
        return tuple(takewhile(lambda look: look.lettered and look.whole, row))

    @property
    def empty_row(self) -> tuple[Look, ...] | None:
        """The first row with empty tiles that can be seen."""
        rest = self.looks[self.full :]
        bare = (row for row in rest if all(look.whole and not look.lettered for look in row))
        return next(bare, None)

    @property
    def blank(self) -> Style | None:
        tiles = self.empty_row or [look for row in self.looks[self.full :] for look in row]
        styles = [look.style for look in tiles if look.whole and not look.lettered]
        return typical_style(styles) if styles else None

    def faults(self) -> Iterator[tuple[int, int, str]]:
        """The row, the column and what is wrong, for each tile that keeps marks from being read."""
        for row, looks in enumerate(self.looks[: self.full]):
            hidden = [i for i, look in enumerate(looks) if not (look.whole and look.lettered)]
            yield from ((row, column, HIDDEN) for column in hidden)
        if self.full < len(self.looks):
            yield from self._faults_of_next_row()
        rest = list(enumerate(self.looks))[self.full :]
        unseen = [(row, i) for row, looks in rest for i, look in enumerate(looks) if not look.whole]
        if len(unseen) > self.grid.columns:  # more than a message hides
            yield *unseen[0], HIDDEN
        for row, looks in rest:
            colours = [look.style.shape for look in looks if look.whole and not look.lettered]
            if sum(distance(*pair) > 20 for pair in pairwise(colours)) > 2:
                yield row, 0, "is in a row that has colours but no letters"

    def _faults_of_next_row(self) -> Iterator[tuple[int, int, str]]:
        """It must show that it is not scored: by an empty tile, with no letter to its right."""
        rest = list(enumerate(self.looks[self.full]))[len(self.typed) :]
        stray = any(look.lettered and look.whole for _, look in rest)
        if stray or not (rest[0][1].whole or (rest[-1][1].whole and not self.typed)):
            yield self.full, rest[0][0], HIDDEN

    def styles(self, blank: Style) -> list[list[Style]]:
        """Of the full rows. Tiles through which a gradient shows all get the blank's fill."""
        below = [look.style.fill for look in self.empty_row or ()]
        rows = [[look.style for look in row] for row in self.looks[: self.full]]
        for column, ground in enumerate(below):
            for row in reversed(rows):
                if distance(row[column].fill, ground) < 5:
                    ground, row[column] = row[column].fill, _refilled(row[column], blank)
        return rows


def _is_full(row: tuple[Look, ...]) -> bool:
    letters = sum(look.lettered and look.whole for look in row)
    unseen = sum(not look.whole for look in row)
    return letters + unseen == len(row) and letters >= max(unseen, 2) - 1 and letters > 0


def _refilled(style: Style, blank: Style) -> Style:
    return Style(*(blank.fill if distance(c, style.fill) < 2 else c for c in style))


def page_style(frame: Frame, grid: Grid) -> Style:
    """The page right round the board, as the style of a tile that is not there."""
    pixels = grid.box.grown(3).crop(frame)
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    colour = lab_of(np.median(rim, axis=0))
    return Style(colour, colour, colour, colour)
