"""Where a page's lines of text are. Finding them by their edges costs far less than a network."""

from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from autosolver.vision.contours import edge_strength, is_convex, outer_contours
from autosolver.vision.geometry import Box, Frame, Mask

_INK_LEVELS, _BOLD_LEVELS = 30, 110
"""Two contrasts at which letters are sought. A pattern behind a text joins them at the lower."""
_LEAST_LETTER_PX, _MOST_LETTER_PX, _STROKE_PX = 5, 90, 2
_LEAST_LINE_PX, _LEAST_LINE_ASPECT = 7, 1.15
_WORD_GAP_HEIGHTS = 0.5
"""How far a letter reaches to each side for its neighbour."""
_OUTLINE_HULL_SHARE, _LEAST_RULE_ASPECT = 0.93, 14
_LEAST_OUTLINE_PX, _LEAST_SQUARE_OUTLINE_PX, _SQUARE_ASPECT = 16, 44, 1.1
"""The heights from which a convex shape is a button's outline: if it is wide, and if it is not."""
_MOST_SHAPES = 6000


def find_lines(
    frame: Frame, left_out: Sequence[Box] = (), controls: Sequence[Box] = ()
) -> list[Box]:
    """The lines of text outside `left_out`, from the top. None crosses the side of a control."""
    strength = edge_strength(frame)[:-1, :-1]
    for box in left_out:
        box.grown(1).crop(strength)[:] = 0
    letters = _letters(strength, _INK_LEVELS)
    for box in letters:
        box.crop(strength)[:] = 0
    letters += [box for box in _letters(strength, _BOLD_LEVELS) if box.width > _STROKE_PX]
    bands = np.zeros_like(strength)
    for x, y, width, height in letters:
        reach = round(_WORD_GAP_HEIGHTS * height) + 1
        Box(x - reach, y + height // 4, width + 2 * reach, height - height // 2).crop(bands)[:] = 1
    labels = np.asarray(cv2.connectedComponents(bands, connectivity=4)[1])
    groups = defaultdict(list)
    for letter in letters:
        depth = sum(control.grown(1).overlap(letter) == letter.area for control in controls)
        groups[depth, labels[letter.centre[::-1]]].append(letter)
    lines = [(depth, Box.around(group)) for (depth, _), group in groups.items()]
    lines = [(depth, box) for depth, box in lines if _is_line(box)]
    own = (  # what lies round a line on a control is that control's outline
        box
        for depth, box in lines
        if not any(inner > depth and box.overlap(other) == other.area for inner, other in lines)
    )
    return sorted(own, key=lambda box: (box.y, box.x))


def _is_line(box: Box) -> bool:
    return box.height >= _LEAST_LINE_PX and box.width >= _LEAST_LINE_ASPECT * box.height


def _letters(strength: Mask, levels: int) -> list[Box]:
    shapes = outer_contours((strength > levels).view(np.uint8))[:_MOST_SHAPES]
    boxes = ((Box(*cv2.boundingRect(shape)), shape) for shape in shapes)
    return [box for box, shape in boxes if _is_letter(box, shape)]


def _is_letter(box: Box, shape: cv2.typing.MatLike) -> bool:
    """Whether a shape has a letter's height, and is neither a rule nor a button's outline."""
    if not _LEAST_LETTER_PX <= box.height <= _MOST_LETTER_PX:
        return False
    is_wide = box.width >= _SQUARE_ASPECT * box.height
    if box.height < (_LEAST_OUTLINE_PX if is_wide else _LEAST_SQUARE_OUTLINE_PX):
        return box.width <= _LEAST_RULE_ASPECT * box.height
    return not is_convex(shape, _OUTLINE_HULL_SHARE)
