"""Where a page's lines of text are. Finding them by their edges costs far less than a network."""

from collections.abc import Sequence

import cv2
import numpy as np

from autosolver.vision.boards.cells import edge_strength
from autosolver.vision.contours import is_convex, outer_contours
from autosolver.vision.geometry import Box, Frame, Mask

_INK_LEVELS, _BOLD_LEVELS = 30, 110
"""A pattern or a faint grid behind a text joins its letters, but only at the lower contrast."""
_HEIGHTS_PX = (5, 90)
_LEAST_LINE_PX, _STROKE_PX = 7, 2
_WORD_GAP = 0.5
"""How far a letter reaches to each side for its neighbour, in its own heights."""
_FRAME_SHARE, _LEAST_FRAME_PX = 0.93, 16
"""A shape that fills this much of its convex hull, and holds others, is a button's outline."""
_MOST_SHAPES = 6000


def find_lines(frame: Frame, left_out: Sequence[Box] = (), plates: Sequence[Box] = ()) -> list[Box]:
    """From the top, with nothing from the boxes that are `left_out`. No line leaves a plate."""
    strength = edge_strength(frame)[:-1, :-1]
    for box in left_out:
        box.grown(1).crop(strength)[:] = 0
    letters = _letters(strength, _INK_LEVELS)
    for box in letters:
        box.crop(strength)[:] = 0
    letters += [box for box in _letters(strength, _BOLD_LEVELS) if box.width > _STROKE_PX]
    bands = np.zeros_like(strength, np.uint8)
    for x, y, width, height in letters:
        reach = round(_WORD_GAP * height) + 1
        Box(x - reach, y + height // 4, width + 2 * reach, height - height // 2).crop(bands)[:] = 1
    labels = np.asarray(cv2.connectedComponents(bands, connectivity=4)[1])
    lines: dict[tuple[int, int], list[Box]] = {}
    for letter in letters:
        depth = sum(plate.grown(1).overlap(letter) == letter.area for plate in plates)
        lines.setdefault((int(labels[letter.centre[::-1]]), depth), []).append(letter)
    boxes = ((depth, Box.around(line)) for (_, depth), line in lines.items())
    written = [
        (d, b) for d, b in boxes if b.height >= _LEAST_LINE_PX and b.width >= 1.15 * b.height
    ]
    on_plates = [(depth, box) for depth, box in written if depth]
    own = (  # what lies round a line on a plate is that plate's outline
        box
        for depth, box in written
        if not any(inner > depth and box.overlap(b) == b.area for inner, b in on_plates)
    )
    return sorted(own, key=lambda box: (box.y, box.x))


def _letters(strength: Mask, levels: int) -> list[Box]:
    outer = outer_contours((strength > levels).view(np.uint8))[:_MOST_SHAPES]
    boxes = ((Box(*cv2.boundingRect(shape)), shape) for shape in outer)
    sized = [(box, shape) for box, shape in boxes if _HEIGHTS_PX[0] <= box.height <= _HEIGHTS_PX[1]]
    return [box for box, shape in sized if not _is_frame(box, shape)]


def _is_frame(box: Box, shape: cv2.typing.MatLike) -> bool:
    if box.height < _LEAST_FRAME_PX or (box.width < 1.1 * box.height and box.height < 44):
        return box.width > 14 * box.height
    return is_convex(shape, _FRAME_SHARE)
