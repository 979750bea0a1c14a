"""Cells: closed, convex shapes that could be tiles or keys, and the even runs that they form."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import TypeVar

import cv2
import numpy as np

from autosolver.vision.contours import is_convex
from autosolver.vision.geometry import Box, Mask, Run

T = TypeVar("T")

EDGE_LEVELS = (26, 9, 2)
"""Steps in colour that count as an edge. The highest ignores noise; the lowest sees faint tiles."""
SAME_SIZE, NEAR_SIZE, LIKE_SIZE = 0.9, 0.85, 0.72
"""The least ratios of two measures of one size: on one board, on two boards, and between the
inside of an outlined tile and a filled tile."""
SLACK_PX = 2
"""How far an edge may be found from where it is."""
WIDEST_GAP_TILES = 1.3
"""The widest gap between the cells of a run, in their widths."""
_LEAST_WIDTH_PX, _LEAST_HEIGHT_PX, _MOST_SIDE_PX = 13, 8, 420
_TALLEST_WIDTHS, _WIDEST_HEIGHTS = 2.6, 8
_LEAST_BOX_SHARE, _LIKE_HEIGHT_SHARE = 0.7, 0.5
_ASKEW_TILES = 0.15
"""How far a cell may be off its run's level, or overlap its neighbour."""
_FAR_STEPS, _UNEVEN_STEPS, _UNEVEN_PX, _FEWEST_IN_PART = 1.3, 1.05, 1.5, 4


def alike(one: float, other: float, share: float = LIKE_SIZE) -> bool:
    """Whether the smaller of two measures is at least this share of the larger."""
    return min(one, other) >= share * max(one, other)


def split_at(items: tuple[T, ...], starts: Iterable[int]) -> list[tuple[T, ...]]:
    """Split a tuple before each of these indexes, which must ascend."""
    return [items[start:end] for start, end in pairwise([0, *starts, len(items)])]


def find_cells(edges: Mask) -> list[Box]:
    """One box for each convex shape. Of an outline's two sides, the outer one is kept."""
    levels = {box: level for level in reversed(EDGE_LEVELS) for box in _convex_shapes(edges, level)}
    cells: list[Box] = []
    owners = np.full((edges.shape[0] // 2 + 1, edges.shape[1] // 2 + 1), -1, np.int32)
    for box in sorted(levels.keys() - _merged(list(levels)), key=lambda box: -box.area):
        middle = Box(box.centre[0] // 2, box.centre[1] // 2, 1, 1)
        owner = owners[middle.y, middle.x]  # the larger cell with this middle, if there is one
        if owner < 0 or not _have_like_size(cells[owner], box):
            middle.grown(max(min(box.width, box.height) // 10, 1)).crop(owners)[:] = len(cells)
            cells.append(box)
        elif levels[box] > levels[cells[owner]]:  # the larger was a shadow, or noise
            cells[owner] = box
    return cells


def _convex_shapes(edges: Mask, level: int) -> Iterator[Box]:
    mask = cv2.threshold(edges, level, 255, cv2.THRESH_BINARY)[1]
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if len(contour) < 2 * _LEAST_WIDTH_PX + _LEAST_HEIGHT_PX:
            continue
        x, y, width, height = cv2.boundingRect(contour)
        box = Box(x, y, width - 1, height - 1)
        if (
            _LEAST_WIDTH_PX <= box.width <= min(_MOST_SIDE_PX, _WIDEST_HEIGHTS * box.height)
            and _LEAST_HEIGHT_PX <= box.height <= min(_MOST_SIDE_PX, _TALLEST_WIDTHS * box.width)
            and cv2.contourArea(contour) > _LEAST_BOX_SHARE * box.area
            and is_convex(contour)
        ):
            yield box


def _merged(boxes: Sequence[Box]) -> set[Box]:
    """The boxes that enclose a line of several cells, which stand too close to be seen apart."""
    flipped = _merged_down([Box(b.y, b.x, b.height, b.width) for b in boxes])
    return _merged_down(boxes) | {Box(b.y, b.x, b.height, b.width) for b in flipped}


def _merged_down(boxes: Sequence[Box]) -> set[Box]:
    columns = defaultdict(list)
    for box in boxes:
        columns[box.centre[0] // 2].append(box)
    merged = set()
    for box in (box for box in boxes if box.height > SAME_SIZE * box.width):
        key = box.centre[0] // 2
        parts = [
            part
            for part in (*columns[key - 1], *columns[key], *columns[key + 1])
            if box.y <= part.y and part.bottom <= box.bottom
            if part.height < LIKE_SIZE * box.height and part.width > LIKE_SIZE * box.width
        ]
        if parts and min(part.bottom for part in parts) <= max(part.y for part in parts):
            merged.add(box)
    return merged


def _have_like_size(one: Box, other: Box) -> bool:
    """Whether two boxes differ in size by no more than an outline."""
    slack = (1 - LIKE_SIZE) * max(one.width, other.width, one.height, other.height)
    is_near = abs(one.height - other.height) <= slack and alike(one.width, other.width)
    return is_near and alike(one.height, other.height, _LIKE_HEIGHT_SHARE)


def find_runs(cells: Sequence[Box]) -> list[Run]:
    """Sort cells into runs: level, of like size and evenly spaced. A cell may be alone in one."""
    return even_runs(cells, lambda cell: _ASKEW_TILES * cell.height + 1, _follows)


def _follows(cell: Box, other: Box) -> bool:
    is_near = -_ASKEW_TILES * cell.width <= other.x - cell.right <= WIDEST_GAP_TILES * cell.width
    return is_near and _have_like_size(cell, other)


def even_runs(
    boxes: Sequence[Box], askew_px: Callable[[Box], float], follows: Callable[[Box, Box], bool]
) -> list[Run]:
    """Chain boxes from left to right, and split each chain where its spacing is uneven.

    A box leads to the leftmost one that `follows` it, at most `askew_px` above or below.
    """
    by_level = sorted(boxes, key=lambda box: box.middle_y)
    levels = [box.middle_y for box in by_level]
    free = set(boxes)
    runs: list[Run] = []
    for first in (box for box in sorted(boxes) if box in free):
        chain: list[Box] = []
        box: Box | None = first
        while box:
            chain.append(box)
            free.remove(box)
            low = bisect_left(levels, box.middle_y - askew_px(box))
            level = by_level[low : bisect_right(levels, box.middle_y + askew_px(box))]
            box = min((b for b in level if b in free and follows(chain[-1], b)), default=None)
        runs += _split_evenly(tuple(chain))
    return runs


def _split_evenly(chain: Run) -> list[Run]:
    """Split a chain at steps that are far too long, or a little too long between equal parts."""
    steps = {at: b.middle_x - a.middle_x for at, (a, b) in enumerate(pairwise(chain), 1)}
    if len(steps) < 2:
        return [chain]
    usual = median_low(steps.values())
    if far := [at for at, step in steps.items() if step > _FAR_STEPS * usual]:
        return [run for part in split_at(chain, far) for run in _split_evenly(part)]
    for length in (n for n in range(_FEWEST_IN_PART, len(chain) // 2 + 1) if not len(chain) % n):
        starts = range(length, len(chain), length)
        between = min(steps[at] for at in starts)
        within = max(step for at, step in steps.items() if at not in starts)
        if between > max(within + 1, _UNEVEN_STEPS * usual + _UNEVEN_PX):
            return split_at(chain, starts)
    return [chain]
