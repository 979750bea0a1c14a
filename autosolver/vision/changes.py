"""What differs between two frames of one page: what changed, and what moved."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.cells import edge_strength
from autosolver.vision.geometry import Box, Frame, Mask, bounds

_CHANGE_LEVELS = 24
_CARET_PX = 2
_SAME_SHAPE = 0.9
"""A correlation."""
_FAINT_LEVELS = 9
_SIDEWAYS_PX = 12
"""A scroll bar that comes moves a centred page by less."""
_LEAST_FIT, _STAYING = 0.35, 0.15
"""Correlations of edges: the least that counts, and how much better another place must be."""


def changed_pixels(before: Frame, after: Frame, levels: int = _CHANGE_LEVELS) -> NDArray[np.uint8]:
    """255 where the frames differ by more than `levels`: everywhere, if their sizes do."""
    if before.shape != after.shape:
        return np.full(after.shape[:2], 255, np.uint8)
    same = cv2.inRange(cv2.absdiff(before, after), np.zeros(3), np.full(3, float(levels)))
    return cast("NDArray[np.uint8]", cv2.bitwise_not(same))


def changed_area(before: Frame, after: Frame, levels: int = _CHANGE_LEVELS) -> int:
    return 0 if before is after else cv2.countNonZero(changed_pixels(before, after, levels))


def changed_text(before: Frame, after: Frame) -> Box | None:
    """The box round what changed. None if nothing did, or only a caret blinked."""
    box = Box(*cv2.boundingRect(changed_pixels(before, after)))
    return box if box.width > _CARET_PX else None


def is_same_frame(one: Frame, other: Frame) -> bool:
    return one is other or (one.shape == other.shape and not cv2.norm(one, other, cv2.NORM_INF))


def changed_box(before: Frame, after: Frame) -> Box | None:
    """The box round every pixel that differs at all."""
    if before.shape != after.shape:
        return bounds(after)
    x, y, width, height = cv2.boundingRect(cv2.absdiff(before, after).reshape(len(after), -1))
    return Box(x // 3, y, -(-(x + width) // 3) - x // 3, height) if width else None


def is_unchanged(box: Box, before: Frame, after: Frame) -> bool:
    """Whether a box holds the same shapes in both frames, if in other colours."""
    if before.shape != after.shape:
        return False
    old, new = (box.crop(frame).sum(axis=2, dtype=np.float32) for frame in (before, after))
    old, new = old - old.mean(), new - new.mean()
    return bool(abs((old * new).sum()) > _SAME_SHAPE * np.sqrt((old**2).sum() * (new**2).sum()))


def followed(box: Box, before: Frame, after: Frame) -> Box | None:
    """Where what was in a box has moved to, up or down the page. None if it is not to be seen."""
    model = box.grown(min(box.width, box.height) // 2).within(before)
    strip = Box(model.x - _SIDEWAYS_PX, 0, model.width + 2 * _SIDEWAYS_PX, len(after)).within(after)
    if strip.width < model.width or strip.height < model.height:
        return None
    fits = np.asarray(
        cv2.matchTemplate(
            _outlines(strip.crop(after)), _outlines(model.crop(before)), cv2.TM_CCOEFF_NORMED
        ),
        np.float32,
    )
    fits -= _STAYING * (np.abs(np.arange(len(fits)) - model.y) > 1)[:, None]
    _, best, _, (x, y) = cv2.minMaxLoc(fits)
    return box.moved(strip.x + x - model.x, y - model.y) if best > _LEAST_FIT else None


def _outlines(pixels: Frame) -> Mask:
    """They stay as they are when a key changes its colour."""
    edges = cv2.threshold(edge_strength(pixels), _FAINT_LEVELS, 255, cv2.THRESH_BINARY)[1]
    return np.asarray(cv2.blur(edges, (3, 3))[2:-2, 2:-2])
