"""What differs between two frames of one page."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.geometry import Box, Frame, bounds

_CHANGE_LEVELS = 24


def changed_pixels(before: Frame, after: Frame, levels: int = _CHANGE_LEVELS) -> NDArray[np.uint8]:
    """255 where the frames differ by more than `levels`: everywhere, if their sizes do."""
    if before.shape != after.shape:
        return np.full(after.shape[:2], 255, np.uint8)
    same = cv2.inRange(cv2.absdiff(before, after), np.zeros(3), np.full(3, float(levels)))
    return cast("NDArray[np.uint8]", cv2.bitwise_not(same))


def changed_area(before: Frame, after: Frame, levels: int = _CHANGE_LEVELS) -> int:
    return 0 if before is after else cv2.countNonZero(changed_pixels(before, after, levels))


def is_same_frame(one: Frame, other: Frame) -> bool:
    return one is other or (one.shape == other.shape and not cv2.norm(one, other, cv2.NORM_INF))


def changed_box(before: Frame, after: Frame) -> Box | None:
    """The box round every pixel that differs at all."""
    if before.shape != after.shape:
        return bounds(after)
    x, y, width, height = cv2.boundingRect(cv2.absdiff(before, after).reshape(len(after), -1))
    return Box(x // 3, y, -(-(x + width) // 3) - x // 3, height) if width else None
