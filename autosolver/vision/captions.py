"""Boards whose tiles are bare marks, with each guess written beside its row."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from autosolver.game.marks import Word
from autosolver.game.words.scripts import on_tiles
from autosolver.vision.boards.cells import alike, edge_strength, find_cells, find_runs
from autosolver.vision.boards.lattice import LEAST_COLUMNS
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import read_tile, read_tiles
from autosolver.vision.geometry import Box, Frame, Grid, Run
from autosolver.vision.text.engine import read_line
from autosolver.vision.text.lines import find_lines

_MOST_ROWS = 30
_REACH = 3
"""How far a guess may stand from its row, in tiles."""


class Captioned(NamedTuple):
    shown: ShownBoard
    words: tuple[Word, ...]


def captioned_board(frame: Frame) -> Captioned | None:
    """None unless every row has its guess and every guess its row. A share grid has no guesses."""
    runs = find_runs(find_cells(edge_strength(frame)))
    rows = sorted((run for run in runs if _is_bare(run, frame)), key=lambda run: run[0].y)
    if not (0 < len(rows) <= _MOST_ROWS and all(_is_like(row, rows[0]) for row in rows)):
        return None
    lines = find_lines(frame, [Box.around(row).grown(1) for row in rows])
    captions = [next((line for line in lines if _is_beside(line, row)), None) for row in rows]
    if not all(captions):
        return None
    column = Box.around(filter(None, captions))
    reach = column.grown(rows[0][0].height)._replace(x=column.x, width=column.width)
    near = (line for line in lines if line.overlap(reach) and line not in captions)
    words = tuple(_word(frame, line) for line in captions if line)
    if any(len(word) != len(rows[0]) for word in words) or any(
        len(_word(frame, line)) == len(rows[0]) for line in near
    ):
        return None
    grid = Grid(tuple(rows))
    tiles = tuple(tuple(replace(t, lettered=True) for t in row) for row in read_tiles(frame, grid))
    return Captioned(ShownBoard(grid, tiles, len(rows)), words)


def _is_bare(run: Run, frame: Frame) -> bool:
    tiles = (read_tile(frame, box) for box in run)
    return len(run) >= LEAST_COLUMNS and all(tile.whole and not tile.lettered for tile in tiles)


def _is_like(row: Sequence[Box], other: Sequence[Box]) -> bool:
    is_near = abs(row[0].x - other[0].x) < _REACH * other[0].width
    return len(row) == len(other) and is_near and alike(row[0].width, other[0].width, 0.85)


def _is_beside(line: Box, row: Run) -> bool:
    box = Box.around(row)
    gap = max(box.x - line.right, line.x - box.right)
    return box.y < line.middle_y < box.bottom and 0 <= gap < _REACH * row[0].width


def _word(frame: Frame, line: Box) -> Word:
    """The letters of a line, without the row's number or a dash between guess and marks."""
    caption = read_line(line.grown(line.height // 4 + 1).crop(frame))
    return on_tiles("".join(filter(str.isalpha, caption)))
