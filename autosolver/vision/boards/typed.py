"""Letters that have come between two frames, and the tiles round them.

This needs no outlines, so it finds the row being typed wherever it is and however faint it is.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from autosolver.vision.boards.cells import EDGE_LEVELS, alike, edge_strength, find_cells
from autosolver.vision.changes import changed_box, changed_pixels, is_unchanged
from autosolver.vision.contours import is_convex, outer_contours
from autosolver.vision.geometry import Box, Frame, Run

_HEIGHTS_PX = (5, 170)
_WIDEST = 2.6
"""Of a letter, in its heights."""
_SURROUND_PX = 40
"""Page that is looked at round a change, so that a letter which changed in part is seen whole."""
_OUTLINE_SHARE = 0.9
"""A shape that fills this much of its convex hull is an outline, or a letter such as O."""
_MOST_LETTERS = 400
_FLAT_LEVELS = 3
_TILE_OF_STEP = 0.86


def new_letters(before: Frame, after: Frame, outlines: bool = False) -> list[Box]:
    """The box of each letter that was not there before. `outlines` lets O, D and frames count."""
    change = changed_box(before, after) if before.shape == after.shape else None
    if not change:
        return []
    area = change.grown(_SURROUND_PX).within(after)
    old, new = area.crop(before), area.crop(after)
    changed = changed_pixels(old, new)
    near = cv2.dilate(changed, np.ones((5, 5), np.uint8))
    edges = ((edge_strength(new)[:-1, :-1] > EDGE_LEVELS[0]) & (near > 0)).view(np.uint8)
    letters = []
    for shape in outer_contours(edges):
        x, y, width, height = cv2.boundingRect(shape)
        box = Box(x, y, width - 1, height - 1)
        is_inside = min(x, y) > 0 and x + width < edges.shape[1] and y + height < len(edges)
        if (
            is_inside
            and _is_letter_sized(box)
            and (outlines or not is_convex(shape, _OUTLINE_SHARE))
        ):
            letters.append(box)
    fresh = (box for box in letters[:_MOST_LETTERS] if not is_unchanged(box.grown(1), old, new))
    return sorted(box.moved(area.x, area.y) for box in fresh)


def has_faint_letter(tile: Box, before: Frame, after: Frame) -> bool:
    """Whether a tile's middle was flat, and now holds something wider than a caret."""
    middle = Box.centred(tile.middle_x, tile.middle_y, tile.width / 2, tile.height / 2)
    old, new = (middle.crop(frame).astype(np.int16) for frame in (before, after))
    if not old.size or old.shape != new.shape or np.ptp(old, axis=(0, 1)).max() > _FLAT_LEVELS:
        return False
    ink = np.abs(new - np.median(new, axis=(0, 1))).max(axis=2) > 2 * _FLAT_LEVELS
    return bool(min(ink.any(axis=0).sum(), ink.any(axis=1).sum()) >= _HEIGHTS_PX[0])


def _is_letter_sized(box: Box) -> bool:
    return _HEIGHTS_PX[0] <= box.height <= _HEIGHTS_PX[1] and 0 < box.width <= _WIDEST * box.height


def lines_of(letters: Sequence[Box]) -> list[list[Box]]:
    """Letters that are level with each other, top line first, each from the left."""
    lines: list[list[Box]] = []
    for letter in sorted(letters, key=lambda box: box.middle_y):
        if not lines or letter.middle_y > lines[-1][0].bottom:
            lines.append([])
        lines[-1].append(letter)
    return [sorted(line) for line in lines]


def rows_in_columns(letters: Sequence[Box], known: Sequence[Run], frame: Frame) -> Iterator[Run]:
    """A row for each line of letters in the columns of known rows: one of those, if it fits."""
    columns = known[0]
    inside = [
        letter
        for letter in letters
        if letter.height < 0.85 * columns[0].width
        and any(
            box.holds(letter._replace(y=box.centre[1], height=0)) or box.bears(letter)
            for row in known
            for box in row
        )
    ]
    for line in lines_of(inside):
        level = median(letter.middle_y for letter in line)
        nearest = min(known, key=lambda row: abs(row[0].middle_y - level))
        down = round(level - nearest[0].middle_y)
        is_at_top = all(any(b.bears(each) and not b.holds(each) for b in nearest) for each in line)
        is_known = is_at_top or abs(down) <= 0.14 * nearest[0].height
        yield nearest if is_known else _fitted(tuple(b.moved(0, down) for b in nearest), frame)


def _fitted(row: Run, frame: Frame) -> Run:
    """The row with the level and height of the cells that are drawn there, if any are."""
    area = Box.around(row).grown(row[0].width // 2).within(frame)
    drawn = (cell.moved(area.x, area.y) for cell in find_cells(edge_strength(area.crop(frame))))
    cells = [c for c in drawn if any(b.holds(c) and alike(b.width, c.width) for b in row)]
    if not cells:
        return row
    level = median(cell.middle_y for cell in cells)
    height = median(cell.height - cell.width for cell in cells) + row[0].width
    return tuple(Box.centred(box.middle_x, level, box.width, max(height, 4)) for box in row)


def spaced_rows(letters: Sequence[Box], length: int, frame: Frame) -> Iterator[Run]:
    """Made-up tiles round each `length` letters that stand evenly and further apart than text."""
    for line in lines_of(letters):
        for start in range(0, len(line) - length + 1, length):
            run = line[start : start + length]
            steps = [right.middle_x - left.middle_x for left, right in pairwise(run)]
            gap = min(right.x - left.right for left, right in pairwise(run))
            if alike(min(steps), max(steps), 0.85) and gap > 0.4 * run[0].height:
                step, level = sum(steps) / len(steps), median(box.middle_y for box in run)
                side = _TILE_OF_STEP * step
                height = max(side, 1.5 * run[0].height)
                middles = (run[0].middle_x + at * step for at in range(length))
                yield _fitted(tuple(Box.centred(x, level, side, height) for x in middles), frame)
