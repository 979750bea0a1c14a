"""Panels: the large rectangles that dialogs and banners are drawn on."""

from collections.abc import Sequence

import cv2
import numpy as np

from autosolver.vision.boards.cells import EDGE_LEVELS
from autosolver.vision.contours import outer_contours
from autosolver.vision.geometry import Box, Frame, Mask

_LEAST_WIDTH_PX, _LEAST_HEIGHT_PX, _RIM_PX, _SHADOW_PX = 170, 56, 4, 24
_RECTANGLE_SHARE, _MOST_PAGE_SHARE, _OFF_CENTRE_SHARE = 0.85, 0.7, 0.1
_DIMMED_SHARE = 0.8
"""The most that a page behind a dialog keeps of the dialog's own contrast."""
_GREY_LEVELS, _SHADE_LEVELS = 40, 30
"""A backdrop's channels differ by less than the first, and it is darker by more than the second."""


def find_panels(edges: Mask) -> list[Box]:
    """The panels among a frame's edges, smallest first, less its ground and full-height columns."""
    panels = set[Box]()
    for level in (EDGE_LEVELS[1], EDGE_LEVELS[2] - 1):
        for shape in outer_contours((edges <= level).view(np.uint8)):
            box = Box(*cv2.boundingRect(shape))
            is_large = box.width >= _LEAST_WIDTH_PX and box.height >= _LEAST_HEIGHT_PX
            is_ground = (
                box.height >= len(edges) - 2 * _RIM_PX or box.area > _MOST_PAGE_SHARE * edges.size
            )
            is_rectangle = is_large and cv2.contourArea(shape) > _RECTANGLE_SHARE * box.area
            if is_rectangle and not is_ground and not any(map(box.is_at, panels)):
                panels.add(box)
    return sorted(panels, key=lambda box: (box.area, box))


def dialog_among(frame: Frame, edges: Mask, panels: Sequence[Box]) -> Box | None:
    """The panel that is a dialog, if any: one in mid-page round which all is faint or shaded."""
    for panel in reversed(panels):
        if panel.x < _SHADOW_PX or abs(panel.middle_x / frame.shape[1] - 0.5) > _OFF_CENTRE_SHARE:
            continue
        around = edges.copy()
        panel.grown(_SHADOW_PX).crop(around)[:] = 0
        outside = around[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX].max()
        inside = panel.grown(-_RIM_PX).crop(edges).max()
        ground, face = (np.median(each[::8, ::8], (0, 1)) for each in (frame, panel.crop(frame)))
        is_shaded = np.ptp(ground) < _GREY_LEVELS and face.mean() - ground.mean() > _SHADE_LEVELS
        if outside < _DIMMED_SHARE * inside and (is_shaded or outside > EDGE_LEVELS[1]):
            return panel
    return None
