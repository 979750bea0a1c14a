"""Veils: the translucent layer that dims a page behind a dialog.

By comparison with a clear frame of the same page, a veil can be measured and lifted.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.geometry import Frame

_EDGE_LEVELS, _SAME_GROUND_LEVELS, _FEWEST_EDGES = 24, 3, 40
_ROW_STEP_PX, _GROUND_STEP_PX = 3, 40
_LEAST_GAIN, _MOST_GAIN, _SAME_GAIN = 0.08, 0.93, 0.05
"""The shares of an edge's contrast that a veil may leave, and how far two edges may differ."""
_MOST_UNCHANGED_SHARE = 0.06
"""The share of edges that a veil in the page's own colour may leave as they were."""


@dataclass(frozen=True, eq=False)
class Veil:
    """A translucent layer, as behind a dialog: each pixel became `gain` times itself + `offset`."""

    gain: float
    offset: NDArray[np.float64]

    def lift(self, frame: Frame) -> Frame:
        """The frame as it would be without the veil."""
        levels = (np.arange(256.0)[:, None] - self.offset) / self.gain
        return np.asarray(cv2.LUT(frame, levels.round().clip(0, 255).astype(np.uint8)[None]))


class Edges:
    """The sharp edges of a clear page, by which a veil over it is found."""

    def __init__(self, clear: Frame) -> None:
        self._shape, self._ground = clear.shape, clear[::_GROUND_STEP_PX, ::_GROUND_STEP_PX].copy()
        green = np.ascontiguousarray(clear[::_ROW_STEP_PX, :, 1])
        rows, columns = np.nonzero(cv2.absdiff(green[:, 1:], green[:, :-1]) >= _EDGE_LEVELS)
        self._left, self._right = (_ROW_STEP_PX * rows, columns), (_ROW_STEP_PX * rows, columns + 1)
        self._colours = clear[self._left].astype(np.int16)
        self._steps = clear[self._right][:, 1] - self._colours[:, 1]

    def veil(self, frame: Frame) -> Veil | None:
        """The veil over a frame, if more edges have faded alike than are as they were."""
        if frame.shape != self._shape:
            return None
        colours = frame[self._left].astype(np.int16)
        gains = (frame[self._right][:, 1] - colours[:, 1]) / self._steps
        faded = (gains > _LEAST_GAIN) & (gains < _MOST_GAIN)
        if not faded.any():
            return None
        alike = faded & (np.abs(gains - np.median(gains[faded])) < _SAME_GAIN)
        unchanged = np.sum(np.abs(gains - 1) < _SAME_GAIN)
        if alike.sum() <= max(unchanged, _FEWEST_EDGES):
            return None
        ground = frame[::_GROUND_STEP_PX, ::_GROUND_STEP_PX]
        is_ground_kept = np.median(cv2.absdiff(ground, self._ground)) <= _SAME_GROUND_LEVELS
        if is_ground_kept and unchanged > _MOST_UNCHANGED_SHARE * alike.sum():
            return None  # only a few tiles have changed their outlines
        gain = float(np.median(gains[alike]))
        return Veil(gain, np.median(colours[alike] - gain * self._colours[alike], axis=0))
