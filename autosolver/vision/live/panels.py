"""Panels: the large plates that dialogs and banners are drawn on, and the backdrop round one."""

from collections.abc import Sequence

import cv2
import numpy as np

from autosolver.vision.boards.cells import EDGE_LEVELS
from autosolver.vision.contours import outer_contours
from autosolver.vision.geometry import Box, Frame, Mask

_LEAST_SIZE_PX = (170, 56)
_RECTANGLE_SHARE = 0.85
_DIMMED = 0.8
"""The most that a page behind a dialog keeps of the dialog's own contrast."""
_GREY_LEVELS, _SHADE_LEVELS = 40, 30
_SHADOW_PX = 24


def find_panels(edges: Mask) -> list[Box]:
    """The panels among a frame's edges, smallest first, less its ground and full-height columns."""
    panels = set[Box]()
    for level in (EDGE_LEVELS[1], EDGE_LEVELS[2] - 1):
        flat = cv2.threshold(edges, level, 255, cv2.THRESH_BINARY_INV)[1]
        for shape in outer_contours(flat):
            box = Box(*cv2.boundingRect(shape))
            is_large = box.width >= _LEAST_SIZE_PX[0] and _LEAST_SIZE_PX[1] <= box.height
            is_ground = box.height > len(edges) - 9 or box.area > 0.7 * edges.size
            is_plate = is_large and cv2.contourArea(shape) > _RECTANGLE_SHARE * box.area
            if is_plate and not is_ground and not any(map(box.is_at, panels)):
                panels.add(box)
    return sorted(panels, key=lambda box: (box.area, box))


def dialog_among(frame: Frame, edges: Mask, panels: Sequence[Box]) -> Box | None:
    """A panel in mid-page round which all is faint, or under an even shade."""
    edges = edges[:-1, :-1].copy()
    edges[:3], edges[-3:], edges[:, :3], edges[:, -3:] = 0, 0, 0, 0
    for panel in reversed(panels):
        if panel.x < _SHADOW_PX or abs(panel.middle_x / frame.shape[1] - 0.5) > 0.1:
            continue
        inside, outside = int(panel.grown(-4).crop(edges).max()), edges.copy()
        panel.grown(_SHADOW_PX).crop(outside)[:] = 0
        ground, face = (
            np.median(part[::8, ::8], axis=(0, 1)) for part in (frame, panel.crop(frame))
        )
        is_shaded = np.ptp(ground) < _GREY_LEVELS and face.mean() - ground.mean() > _SHADE_LEVELS
        if outside.max() < _DIMMED * inside and (is_shaded or outside.max() > EDGE_LEVELS[1]):
            return panel
    return None
