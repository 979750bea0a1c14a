"""The shapes of controls in a frame: buttons, text boxes and closing crosses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.geometry import Box, Frame, Mask
from autosolver.vision.live.icons import is_cross

_EDGE_LEVELS = 7
_INK_LEVELS = 45
_HEIGHTS_PX = (14, 130)
_WIDEST_PX = 900
_CROSS_SIDES_PX = (7, 48)
_RING_SHARE = 0.21
"""Of a ring's width: the margin that leaves the largest square inside it."""
_LINE_PX, _RULE_PX = 28, 5
_KNOB_PX = 3
_FOCUS_RING = (16, 16, 16)
"""The colour in which Chromium rings the control that has the focus."""
_RING_PX = 4


@dataclass(frozen=True)
class Plates:
    """Each kind is in order of how likely it is to be the one wanted."""

    buttons: tuple[Box, ...]
    fields: tuple[Box, ...]
    crosses: tuple[Box, ...]


def find_plates(frame: Frame) -> Plates:
    edges = _edges(frame)
    buttons, text_boxes, knobs = [], [], []
    for box in _plates(edges):
        ink = _ink(box.crop(frame))
        columns = np.flatnonzero(ink.any(axis=0))
        is_written = len(columns) > 0 and columns[-1] - columns[0] >= 4
        margins = (columns[0], ink.shape[1] - 1 - columns[-1]) if is_written else (0, 0)
        is_centred = is_written and abs(margins[0] - margins[1]) <= 4 + 0.15 * box.width
        if is_centred:
            buttons.append(box)
        elif box.width < 1.3 * box.height and not is_written:
            knobs.append(box.grown(_KNOB_PX))
        # A prompt in the middle of a text box is fainter than a button's label.
        is_prompt = not is_centred or _contrast(box.crop(frame)) < 150
        if box.width >= max(2.2 * box.height, 60) and is_prompt:
            text_boxes.append((is_centred, box.area, box))
    text_boxes = [  # the track of a slider has its knob beside it
        found for found in text_boxes if not any(map(found[2].overlap, knobs))
    ]
    text_boxes += [(True, box.area, box) for box in _above_underlines(edges)]
    page = np.median(frame[::16, ::16].reshape(-1, 3), axis=0)
    buttons.sort(key=lambda box: -_prominence(box, frame, page))
    text_boxes.sort(key=lambda found: found[:2])
    crosses = sorted(_crosses(frame, edges), key=lambda box: -_contrast(box.crop(frame), margin=0))
    return Plates(tuple(buttons), tuple(box for *_, box in text_boxes), tuple(crosses))


def is_blank(frame: Frame) -> bool:
    """Whether nothing has been drawn yet, beyond a background and perhaps a speck."""
    return int(_edges(np.ascontiguousarray(frame[4:-4:2, 4:-4:2])).sum()) < 150


def _edges(frame: Frame) -> Mask:
    gradient = cv2.morphologyEx(frame, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    flat = cv2.inRange(gradient, np.zeros(3), np.full(3, _EDGE_LEVELS - 1.0))
    return np.asarray(flat == 0, np.uint8)


def _plates(edges: Mask) -> Iterator[Box]:
    """Flat areas of a control's size that are rectangles, rounded or not, apart from their text."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(1 - edges, connectivity=4)
    for label, (x, y, width, height, area) in enumerate(stats.tolist()):
        is_sized = _HEIGHTS_PX[0] <= height <= _HEIGHTS_PX[1] and 18 <= width <= _WIDEST_PX
        if label and is_sized and width >= 0.8 * height and area >= 0.35 * width * height:
            inside = (labels[y : y + height, x : x + width] == label).astype(np.uint8)
            outlines, _ = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
            if cv2.contourArea(cv2.convexHull(outlines[0])) >= 0.75 * (width - 1) * (height - 1):
                yield Box(x, y, width, height)


def _above_underlines(edges: Mask) -> Iterator[Box]:
    """The room above each short rule that only a prompt's tails touch: a box with no frame."""
    _, _, stats, _ = cv2.connectedComponentsWithStats(edges)
    for x, y, width, height, _ in stats[1:].tolist():
        if height <= _LINE_PX and 60 <= width <= _WIDEST_PX // 2:
            full = np.flatnonzero(edges[y : y + height, x : x + width].all(axis=1))
            if len(full) and full[0] >= height - _RULE_PX and (top := y + int(full[0])) >= _LINE_PX:
                yield Box(x, top - _LINE_PX, width, _LINE_PX)


def _departure(patch: Frame, margin: int | None = None) -> NDArray[np.int16]:
    """How far each pixel is from the patch's own background. The corners may be another colour."""
    margin = min(patch.shape[:2]) // 6 if margin is None else margin
    inner = patch[margin : patch.shape[0] - margin, margin : patch.shape[1] - margin]
    background = np.median(inner.reshape(-1, 3), axis=0).astype(np.int16)
    return cast("NDArray[np.int16]", np.abs(inner - background).max(axis=2))


def _ink(patch: Frame) -> NDArray[np.bool_]:
    return _departure(patch) > _INK_LEVELS


def _contrast(patch: Frame, margin: int | None = None) -> int:
    return int(_departure(patch, margin).max())


def _prominence(box: Box, frame: Frame, page: NDArray[np.float64]) -> float:
    """The main button is colourful, stands out from the page, is not dimmed and is not square."""
    patch = box.crop(frame)
    fill = np.median(patch.reshape(-1, 3), axis=0)
    standing_out = np.ptp(fill) + 0.5 * np.abs(fill - page).max()
    return float(standing_out + _contrast(patch) + 100 * (box.width > 1.5 * box.height))


def _crosses(frame: Frame, edges: Mask) -> Iterator[Box]:
    """Marks that stand alone or in a ring, with their ink on both diagonals and nowhere else."""
    _, _, stats, _ = cv2.connectedComponentsWithStats(edges)
    for x, y, width, height, _ in stats[1:].tolist():
        is_sized = _CROSS_SIDES_PX[0] <= width <= _CROSS_SIDES_PX[1]
        if is_sized and 0.65 * width <= height <= 1.8 * width and min(x, y) >= 3:
            beside = edges[y : y + height, x - 3 : x - 1], edges[y : y + height, x + width + 1 :]
            is_alone = not beside[0].any() and not beside[1][:, :2].any()
            box, ring_px = Box(x, y, width, height), round(_RING_SHARE * width)
            may_be_ringed = abs(width - height) <= 1 and width >= 2 * _CROSS_SIDES_PX[0]
            parts = [box.grown(1), *[box.grown(-ring_px)] * may_be_ringed]
            if is_alone and any(is_cross(part.crop(frame)) for part in parts):
                yield box


def has_focus_ring(frame: Frame, box: Box) -> bool:
    """Whether a control is ringed as Chromium rings the one that has the focus."""
    colour = np.array(_FOCUS_RING)
    ringed = cv2.countNonZero(cv2.inRange(box.grown(_RING_PX).crop(frame), colour, colour))
    return 2 * box.width <= ringed < box.area / 2
