"""What differs between two frames of one page."""

import cv2
import numpy as np

from autosolver.vision.geometry import Box, Frame, bounds

_CHANGE_LEVELS = 24


def changed_area(before: Frame, after: Frame, levels: int = _CHANGE_LEVELS) -> int:
    """How many pixels differ by more than `levels`. All do if the frames differ in size."""
    if before is after:
        return 0
    if before.shape != after.shape:
        return bounds(after).area
    same = cv2.inRange(cv2.absdiff(before, after), np.zeros(3), np.full(3, float(levels)))
    return same.size - cv2.countNonZero(same)


def is_same_frame(one: Frame, other: Frame) -> bool:
    return one is other or (one.shape == other.shape and not cv2.norm(one, other, cv2.NORM_INF))


def changed_box(before: Frame, after: Frame) -> Box | None:
    """The box round every pixel that differs at all."""
    if before.shape != after.shape:
        return bounds(after)
    channels = Box(*cv2.boundingRect(cv2.absdiff(before, after).reshape(len(after), -1)))
    left, right = channels.x // 3, (channels.right + 2) // 3
    return Box(left, channels.y, right - left, channels.height) if channels.width else None
