"""What was seen of a game, before anything is concluded from it.

Every cost is in nats: a reading that costs 3 more than another is e**3, or 20, times less likely.
"""

from collections.abc import Mapping
from typing import NamedTuple

from autosolver.game.marks import MARKS, Row, Word

Colour = int
"""The number of a cluster of tile styles. A colour keeps its number for a whole run."""

Doubt = Mapping[Colour, float]
"""What it costs to take a tile for each other colour. Far colours may be left out."""

ColourCosts = Mapping[Colour, Mapping[str, float]]
"""What it costs for each colour to mean `G`, `Y` and `B`. A colour left out may mean anything."""


class Sighting(NamedTuple):
    """A scored row as it was seen: a colour for each tile and, if there is any, its doubt."""

    guess: Word
    colours: tuple[Colour, ...]
    doubts: tuple[Doubt, ...] = ()


Sightings = tuple[Sighting, ...]
"""The scored rows of one board, first guess first."""


class Place(NamedTuple):
    """Where a tile is, counted from 0."""

    board: int
    row: int
    column: int

    def name(self, boards: int) -> str:
        """The tile as a message names it, in a game of so many boards."""
        tile = f"row {self.row + 1}, tile {self.column + 1}"
        return f"board {self.board + 1}, {tile}" if boards > 1 else tile


CERTAIN_COST = 50.0
PLAIN_COSTS: ColourCosts = {
    colour: {mark: 0.0 if mark == meant else CERTAIN_COST for mark in MARKS}
    for colour, meant in enumerate(MARKS)
}
"""The costs that go with `sighting_of`: colours 0, 1 and 2 are plainly `G`, `Y` and `B`."""


def sighting_of(row: Row) -> Sighting:
    """A row whose marks are given, as a sighting in the colours of `PLAIN_COSTS`."""
    return Sighting(row.guess, tuple(MARKS.index(mark) for mark in row.marks))
