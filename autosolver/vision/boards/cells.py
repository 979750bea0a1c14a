"""Cells: closed, convex shapes that could be tiles or keys, and the even runs that they form."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

import cv2
import numpy as np

from autosolver.vision.contours import is_convex
from autosolver.vision.geometry import Box, Frame, Mask, Run

EDGE_LEVELS = (26, 9, 2)
"""Steps in colour that count as an edge. The highest ignores noise; the lowest sees faint tiles."""
_LEAST_WIDTH_PX, _LEAST_HEIGHT_PX, _MOST_SIDE_PX = 13, 8, 420
_MOST_TALLNESS, _MOST_FLATNESS, _LEAST_BOX_SHARE = 2.6, 8, 0.7
"""A cell's height in widths, its width in heights, and how much of its box it fills."""
SAME_SIZE, NEAR_SIZE, LIKE_SIZE = 0.9, 0.85, 0.72
"""The share of each other that two measures of one size make: if they are found the same way, on
different boards, or as an outlined tile's inside and a filled tile."""
SLACK_PX = 2
"""How far an edge may be found from where it is."""
WIDEST_GAP = 1.3
"""In tile widths."""
_ASKEW_TILES = 0.15
"""How far a cell may be off its run's level, or overlap its neighbour."""
_FAR_STEPS, _UNEVEN_STEPS, _SHORTEST_PART = 1.3, 1.05, 4


def edge_strength(frame: Frame) -> Mask:
    """The largest step in any channel towards the left and above. The frame's rim is an edge."""
    steps = cv2.morphologyEx(frame, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    strength = np.full((frame.shape[0] + 1, frame.shape[1] + 1), 255, np.uint8)
    strength[1:-1, 1:-1] = largest_channel(np.asarray(steps))[1:, 1:]
    return strength


def largest_channel(pixels: Frame) -> Mask:
    red, green, blue = cv2.split(pixels)
    return np.asarray(cv2.max(cv2.max(red, green), blue))


def find_cells(edges: Mask) -> list[Box]:
    """One box for each convex shape. Of an outline's two sides, the outer one is kept."""
    found = {box: level for level in reversed(EDGE_LEVELS) for box in _convex_shapes(edges, level)}
    cells: list[Box] = []
    owners = np.zeros((edges.shape[0] // 2 + 1, edges.shape[1] // 2 + 1), np.int32)
    for box in sorted(found.keys() - _merged(list(found)), key=lambda box: -box.area):
        x, y = box.centre
        owner = int(owners[y // 2, x // 2])
        if owner and like_size(cells[owner - 1], box):
            if found[box] > found[cells[owner - 1]]:  # the larger was a shadow, or noise
                cells[owner - 1] = box
        else:
            cells.append(box)
            reach = max(min(box.width, box.height) // 10, 1)
            rows = slice(max(y // 2 - reach, 0), y // 2 + reach + 1)
            owners[rows, max(x // 2 - reach, 0) : x // 2 + reach + 1] = len(cells)
    return cells


def _merged(boxes: Sequence[Box]) -> set[Box]:
    """The outlines round several cells in a line, which stand too close to have their own."""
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


def _convex_shapes(edges: Mask, level: int) -> Iterator[Box]:
    mask = cv2.threshold(edges, level, 255, cv2.THRESH_BINARY)[1]
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if len(contour) < 2 * _LEAST_WIDTH_PX + _LEAST_HEIGHT_PX:
            continue
        x, y, width, height = cv2.boundingRect(contour)
        box = Box(x, y, width - 1, height - 1)
        is_plump = _could_be_tile(box) and cv2.contourArea(contour) > _LEAST_BOX_SHARE * box.area
        if is_plump and is_convex(contour):
            yield box


def _could_be_tile(box: Box) -> bool:
    is_wide = _LEAST_WIDTH_PX <= box.width <= min(_MOST_SIDE_PX, _MOST_FLATNESS * box.height)
    return is_wide and _LEAST_HEIGHT_PX <= box.height <= min(
        _MOST_SIDE_PX, _MOST_TALLNESS * box.width
    )


def alike(one: float, other: float, share: float = LIKE_SIZE) -> bool:
    """Whether the smaller of two measures is at least this share of the larger."""
    return min(one, other) >= share * max(one, other)


def like_size(one: Box, other: Box) -> bool:
    """Whether two boxes differ in size by no more than an outline."""
    slack = (1 - LIKE_SIZE) * max(one.width, other.width, one.height, other.height)
    heights = abs(one.height - other.height) <= slack and alike(one.height, other.height, 0.5)
    return heights and alike(one.width, other.width)


def find_runs(cells: Sequence[Box]) -> list[Run]:
    """Sort cells into runs: level, of like size and evenly spaced. A cell may be alone in one."""
    by_level = sorted(cells, key=lambda cell: cell.middle_y)
    levels = [cell.middle_y for cell in by_level]
    free = set(cells)
    runs: list[Run] = []
    for first in sorted(cells):
        chain: list[Box] = []
        cell: Box | None = first
        while cell and cell in free:
            chain.append(cell)
            free.remove(cell)
            reach = _ASKEW_TILES * cell.height + 1
            low = bisect_left(levels, cell.middle_y - reach)
            level = by_level[low : bisect_right(levels, cell.middle_y + reach)]
            cell = min((c for c in level if c in free and _follows(chain[-1], c)), default=None)
        if chain:
            runs.extend(split_evenly(tuple(chain)))
    return runs


def _follows(cell: Box, other: Box) -> bool:
    gap = other.x - cell.right
    return -_ASKEW_TILES * cell.width <= gap <= WIDEST_GAP * cell.width and like_size(cell, other)


def split_evenly(chain: Run) -> list[Run]:
    """Cut a chain at steps that are far too long, or a little too long and between equal parts."""
    if len(chain) < 3:
        return [chain]
    steps = [right.middle_x - left.middle_x for left, right in pairwise(chain)]
    usual = median_low(steps)
    parts = _cut(chain, [step > _FAR_STEPS * usual for step in steps])
    if len(parts) > 1:
        return [run for part in parts for run in split_evenly(part)]
    for length in (n for n in range(_SHORTEST_PART, len(chain) // 2 + 1) if not len(chain) % n):
        is_cut = [index % length == 0 for index in range(1, len(chain))]
        between = min(step for step, cut in zip(steps, is_cut, strict=True) if cut)
        within = max(step for step, cut in zip(steps, is_cut, strict=True) if not cut)
        if between > max(within + 1, _UNEVEN_STEPS * usual + 1.5):
            return _cut(chain, is_cut)
    return [chain]


def _cut(chain: Run, is_cut: Sequence[bool]) -> list[Run]:
    ends = [0, *(index for index, cut in enumerate(is_cut, 1) if cut), len(chain)]
    return [chain[start:end] for start, end in pairwise(ends)]
