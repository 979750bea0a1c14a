"""What differs between two frames of one page: where it changed, and whether it was dimmed."""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.geometry import Box, Frame

_CHANGE_LEVELS = 24
_CARET_PX = 2
_EDGE_LEVELS = 24
_LEAST_EDGES = 40
_DIMMED = (0.08, 0.93)
"""The shares of an edge's contrast that a veil may leave. Less, and the edge is covered."""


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


@dataclass(frozen=True, eq=False)
class Veil:
    """A translucent layer, as behind a dialog: each pixel became `gain` times itself + `offset`."""

    gain: float
    offset: NDArray[np.float64]

    def lift(self, frame: Frame) -> Frame:
        levels = (np.arange(256.0)[:, None] - self.offset) / self.gain
        table = levels.round().clip(0, 255).astype(np.uint8)
        return cast("Frame", cv2.LUT(frame, table[None]))


class Edges:
    """The sharp edges of a clear page, by which a veil over it is found."""

    def __init__(self, clear: Frame) -> None:
        self._shape, sample = clear.shape, clear[::3]
        green = np.ascontiguousarray(sample[..., 1])
        rows, columns = np.nonzero(cv2.absdiff(green[:, 1:], green[:, :-1]) >= _EDGE_LEVELS)
        self._left, self._right = (3 * rows, columns), (3 * rows, columns + 1)
        self._colours = clear[self._left].astype(np.int16)
        self._steps = clear[self._right][:, 1] - self._colours[:, 1]

    def veil(self, frame: Frame) -> Veil | None:
        """The veil over a frame, if more edges have faded alike than are as they were."""
        if frame.shape != self._shape:
            return None
        colours = frame[self._left].astype(np.int16)
        kept = (frame[self._right][:, 1] - colours[:, 1]) / self._steps
        faded = (kept > _DIMMED[0]) & (kept < _DIMMED[1])
        least = max(np.sum(np.abs(kept - 1) < 0.05), _LEAST_EDGES)
        if faded.sum() <= least:
            return None
        alike = faded & (np.abs(kept - np.median(kept[faded])) < 0.05)
        if alike.sum() <= least:
            return None
        gain = float(np.median(kept[alike]))
        return Veil(gain, np.median(colours[alike] - gain * self._colours[alike], axis=0))


def is_veiled(clear: Frame, frame: Frame) -> bool:
    return Edges(clear).veil(frame) is not None
