"""The score sheet of one game: each scored row as it looked, and as the model is told of it."""

from collections.abc import Sequence
from typing import NamedTuple

from autosolver.bot.colours import Colours
from autosolver.bot.eyes import Eyes
from autosolver.bot.scene import Scene, TileRow, is_full
from autosolver.game.marks import Word
from autosolver.model.evidence import Sighting, Sightings


class _Line(NamedTuple):
    row: TileRow
    sighting: Sighting


class Sheet:
    def __init__(self, eyes: Eyes, colours: Colours) -> None:
        self._eyes, self._colours = eyes, colours
        self._boards: list[list[_Line]] = [[] for _ in eyes.known]

    @property
    def sightings(self) -> tuple[Sightings, ...]:
        return tuple(tuple(line.sighting for line in board) for board in self._boards)

    @property
    def ends_in_one_colour(self) -> bool:
        """Whether every board's last row does, as a win would in any palette."""
        return all(board and len(set(board[-1].colours)) == 1 for board in self.sightings)

    def add(self, word: Word, boards: Sequence[int], rows: Sequence[TileRow]) -> None:
        """A row that has just been scored."""
        self.take_over(word, boards, rows)
        known = list(self._eyes.known)
        for board, row in zip(boards, rows, strict=True):
            known[board] += (row,)
        self._eyes.known = tuple(known)

    def take_over(self, word: Word, boards: Sequence[int], rows: Sequence[TileRow]) -> None:
        """A row that was on the board before the bot came, which the eyes know already."""
        for board, row in zip(boards, rows, strict=True):
            self._boards[board].append(_Line(row, self._colours.sighting(word, row)))

    def reread(self, scene: Scene, any_style: bool = False) -> bool:
        """Read the rows again, in case one was caught too early. True if any has changed.

        A row in a style that no scored tile has had is more likely dimmed, and as a rule is left.
        """
        before = self.sightings
        for number, board in enumerate(self._boards):
            for index, (old, sighting) in enumerate(board):
                row = scene.find(number, old)
                if not row or row == old or not is_full(row):
                    continue
                if any_style or all(self._colours.is_familiar(look.style) for look in row):
                    board[index] = _Line(row, self._colours.sighting(sighting.guess, row))
        return _colours_of(before) != _colours_of(self.sightings)


def _colours_of(boards: Sequence[Sightings]) -> list[tuple[int, ...]]:
    return [sighting.colours for board in boards for sighting in board]
