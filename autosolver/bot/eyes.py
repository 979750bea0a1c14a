"""Keeping the boards in sight from frame to frame."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from autosolver.bot.scene import Scene, TileRow, is_full
from autosolver.bot.waiting import polls
from autosolver.screen.base import Screen
from autosolver.vision.boards.cells import alike
from autosolver.vision.boards.grids import boards_among, find_boards, find_grids, find_letter_rows
from autosolver.vision.boards.tiles import read_tiles
from autosolver.vision.geometry import Frame, Grid

_SEARCH_EVERY_S = 0.15
"""Finding grids costs many times what looking at known tiles does."""
_SAME_PLACE_PX = 2


class Reach(StrEnum):
    """Where scored rows are looked for."""

    BOARDS = "boards"
    TILES = "tiles"
    """Any row of tiles on the page, if it has the right length."""
    LETTERS = "letters"
    """Any evenly spaced letters, on a site that draws no tiles."""


class _Survey(NamedTuple):
    frame: Frame
    grids: list[Grid]
    boards: list[Grid]


class Eyes:
    """Where the boards were last found, and which of their rows are accounted for."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.boards: tuple[Grid, ...] = ()
        self.known: tuple[tuple[TileRow, ...], ...] = ()
        self.columns = 0
        self.first = Scene(np.zeros((1, 1, 3), np.uint8))
        """The game as it was found, before a late dialog could come over it."""
        self.is_right_to_left = False
        self.reach = Reach.BOARDS
        self._surveyed: _Survey | None = None

    def follow(self, boards: Sequence[Grid], columns: int, frame: Frame) -> None:
        """Start afresh from this frame. Its full rows are known. The tiles run left to right."""
        self.boards, self.columns = tuple(map(self._as_read, boards)), columns
        if not boards and self.reach == Reach.BOARDS:
            self.reach = Reach.TILES
        self.start(frame)

    def start(self, frame: Frame) -> None:
        is_fixed = self.reach == Reach.BOARDS
        self.known = (self.see(frame) if is_fixed else self.search(frame)).full_rows() or ((),)
        self.first = self.see(frame)

    def look(self) -> Scene:
        return self.see(self.screen.capture())

    def see(self, frame: Frame) -> Scene:
        return Scene(frame, self.boards, self.known)

    def search(self, frame: Frame | None = None) -> Scene:
        """Look, and find the boards again."""
        frame = self.screen.capture() if frame is None else frame
        is_bare = self.reach == Reach.LETTERS
        found = find_letter_rows(frame, self.columns) if is_bare else self.grids(frame)
        grids = [self._as_read(grid) for grid in found if grid.columns == self.columns]
        if self.reach != Reach.BOARDS:
            rows = tuple(row for grid in grids for row in grid.rows)
            self.boards = (Grid(rows),) if rows else ()
        else:
            self.boards = tuple(self._successor(board, grids, frame) for board in self.boards)
        return self.see(frame)

    def widen(self, before: Frame, after: Frame, is_new: Callable[[Scene], bool]) -> bool:
        """Look further afield from now on, if that finds what has come between two frames."""
        if len(self.boards) > 1:
            return False
        usual = self.reach, self.boards, self.known
        typed = self.see(before).draft(0)
        for reach in list(Reach)[list(Reach).index(self.reach) + 1 :]:
            self.reach, self.known = reach, usual[2]
            scene = self.search(before)
            own = scene.find(0, typed)
            decoys = [row for row in scene.unknown_rows(0) if is_full(row) and row is not own]
            self.known = ((*decoys, *usual[2][0]),)
            if is_new(self.search(after)):
                return True
        self.reach, self.boards, self.known = usual
        return False

    def grids(self, frame: Frame) -> list[Grid]:
        """Every lattice in a frame, decoys too."""
        return self._survey(frame).grids

    def likely_boards(self, frame: Frame) -> Scene:
        """The grids that look like boards, for when typing cannot tell."""
        return Scene(frame, tuple(self._survey(frame).boards))

    def _survey(self, frame: Frame) -> _Survey:
        """The last one is kept, since pages mostly stand still."""
        if not (self._surveyed and np.array_equal(self._surveyed.frame, frame)):
            grids = find_grids(frame)
            if not (boards := boards_among(frame, grids)):
                boards = find_boards(frame)  # by slower means
                grids += boards
            self._surveyed = _Survey(frame, grids, boards)
        return self._surveyed

    def wait_for(self, limit_s: float, condition: Callable[[Scene], bool]) -> Scene | None:
        """The first scene that meets the condition. If it is slow, the boards are sought anew."""
        searched_s = -_SEARCH_EVERY_S / 2
        for waited_s in polls(self.screen.clock, limit_s):
            scene = self.look()
            if condition(scene):
                return scene
            if waited_s >= min(searched_s + _SEARCH_EVERY_S, limit_s):
                searched_s = waited_s
                if condition(scene := self.search(scene.frame)):
                    return scene
        return None

    def _as_read(self, grid: Grid) -> Grid:
        return Grid(tuple(row[::-1] for row in grid.rows)) if self.is_right_to_left else grid

    def _successor(self, board: Grid, grids: Sequence[Grid], frame: Frame) -> Grid:
        """What a board has become. While it is covered or in motion, its old place is kept."""
        others = [other for other in self.boards if other is not board]
        heirs = [
            grid
            for grid in grids
            if alike(grid.tile_width, board.tile_width, 0.6)
            and all(_apart(grid, board) <= _apart(grid, other) for other in others)
        ]
        heir = max(heirs, key=lambda grid: (len(grid.rows), -_apart(grid, board)), default=None)
        if heir is None or _is_part(heir, board):
            return board
        return heir if _whole_share(heir, frame) >= _whole_share(board, frame) else board


def _apart(grid: Grid, other: Grid) -> float:
    one, two = grid.box, other.box
    return abs(one.middle_x - two.middle_x) + abs(one.middle_y - two.middle_y)


def _is_part(grid: Grid, whole: Grid) -> bool:
    def has(row: Sequence[Sequence[int]]) -> bool:
        return any(np.abs(np.subtract(row, old)).max() <= _SAME_PLACE_PX for old in whole.rows)

    return all(map(has, grid.rows))


def _whole_share(grid: Grid, frame: Frame) -> int:
    """Tiles that can be made out. A letter counts double: bare page passes for an empty tile."""
    looks = [look for row in read_tiles(frame, grid) for look in row]
    return sum(1 + look.lettered for look in looks if look.whole)
