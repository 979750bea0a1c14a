"""Frames, and the boxes and grids that lie on them. All measures are in pixels."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]
"""Height x width x 3, RGB."""

Mask = NDArray[np.uint8]
"""Height x width, with one byte for each pixel."""

_SAME_PLACE_SHARE = 0.7
_OFF_CENTRE_TILES, _OFF_COLUMN_STEPS = 0.25, 0.15


class Box(NamedTuple):
    """A rectangle. `right` and `bottom` are the first column and row outside it."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> Self:
        """The smallest box that contains all of these."""
        lefts, tops, rights, bottoms = zip(
            *((box.x, box.y, box.right, box.bottom) for box in boxes), strict=True
        )
        return cls(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))

    @classmethod
    def centred(cls, x: float, y: float, width: float, height: float) -> Self:
        return cls(round(x - width / 2), round(y - height / 2), round(width), round(height))

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle_x(self) -> float:
        return self.x + self.width / 2

    @property
    def middle_y(self) -> float:
        return self.y + self.height / 2

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def area(self) -> int:
        return self.width * self.height

    def crop(self, frame: Frame) -> Frame:
        """The part of the frame in this box: smaller than the box where that sticks out."""
        rows = slice(max(self.y, 0), max(self.bottom, 0))
        return frame[rows, max(self.x, 0) : max(self.right, 0)]

    def grown(self, margin: int) -> "Box":
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def is_at(self, other: "Box") -> bool:
        """Whether two boxes are in one place, give or take a few pixels."""
        return self.overlap(other) > _SAME_PLACE_SHARE * max(self.area, other.area)

    def holds(self, other: "Box") -> bool:
        """Whether the other box is roughly centred in this one, as a letter is in its tile."""
        across, down = abs(other.middle_x - self.middle_x), abs(other.middle_y - self.middle_y)
        return across <= _OFF_CENTRE_TILES * self.width and down <= _OFF_CENTRE_TILES * self.height

    def contains(self, other: "Box") -> bool:
        return self.overlap(other) == other.area

    def moved(self, right: int, down: int) -> "Box":
        return Box(self.x + right, self.y + down, self.width, self.height)

    def overlap(self, other: "Box") -> int:
        """The area that the two boxes share."""
        width = min(self.right, other.right) - max(self.x, other.x)
        height = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(width, 0) * max(height, 0)


Run = tuple[Box, ...]
"""Boxes of one size side by side, such as the tiles of a row."""


def bounds(frame: Frame) -> Box:
    """The box of a whole frame."""
    return Box(0, 0, frame.shape[1], frame.shape[0])


@dataclass(frozen=True)
class Grid:
    """The boxes of some tiles in rows and columns, top row first. Rows may differ in height."""

    rows: tuple[Run, ...]

    @property
    def columns(self) -> int:
        return len(self.rows[0])

    @cached_property
    def box(self) -> Box:
        return Box.around(self.boxes())

    @property
    def tile_width(self) -> int:
        return self.rows[0][0].width

    @property
    def tile_height(self) -> float:
        return median(row[0].height for row in self.rows)

    @property
    def column_step(self) -> int:
        return round((self.rows[0][-1].x - self.rows[0][0].x) / max(self.columns - 1, 1))

    @property
    def column_gap(self) -> int:
        return self.column_step - self.tile_width

    @property
    def row_gap(self) -> int:
        """The usual gap between rows. For a single row, it is that between columns."""
        gaps = [lower[0].y - upper[0].bottom for upper, lower in pairwise(self.rows)]
        return round(median(gaps)) if gaps else self.column_gap

    def shares_columns(self, other: "Grid") -> bool:
        """Whether the other grid lies a whole number of columns to the side, and not far."""
        steps = (other.rows[0][0].middle_x - self.rows[0][0].middle_x) / self.column_step
        return abs(steps - round(steps)) < _OFF_COLUMN_STEPS and abs(steps) < self.columns

    def boxes(self) -> Iterator[Box]:
        return (tile for row in self.rows for tile in row)

    def mapped(self, move: Callable[[Box], Box]) -> "Grid":
        """The grid with a function applied to each tile's box."""
        return Grid(tuple(tuple(map(move, row)) for row in self.rows))


def in_reading_order(grids: Iterable[Grid]) -> list[Grid]:
    """Sort grids as lines of text are read: from the left, and then downwards."""
    lines: list[list[Grid]] = []
    for grid in sorted(grids, key=lambda grid: grid.box.y):
        if lines and grid.box.y < lines[-1][0].rows[0][0].bottom:
            lines[-1].append(grid)
        else:
            lines.append([grid])
    return [grid for line in lines for grid in sorted(line, key=lambda grid: grid.box.x)]
