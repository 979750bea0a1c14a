"""Veils: the translucent layer that dims a page behind a dialog.

Beside a clear frame of the same page a veil can be measured and lifted.
"""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.geometry import Frame

_EDGE_LEVELS = 24
_LEAST_EDGES = 40
_GROUND_LEVELS = 3
_SPARED, _SAME_GAIN = 0.06, 0.05
"""The share of edges that a veil in the page's own colour may leave as they were, and how
far the gains at two edges may differ under one veil."""
_DIMMED = (0.08, 0.93)
"""The shares of an edge's contrast that a veil may leave. Less, and the edge is covered."""


@dataclass(frozen=True, eq=False)
class Veil:
    """A translucent layer, as behind a dialog: each pixel became `gain` times itself + `offset`."""

    gain: float
    offset: NDArray[np.float64]

    def lift(self, frame: Frame) -> Frame:
        """The frame as it would be without the veil."""
        levels = (np.arange(256.0)[:, None] - self.offset) / self.gain
        table = levels.round().clip(0, 255).astype(np.uint8)
        return cast("Frame", cv2.LUT(frame, table[None]))


class Edges:
    """The sharp edges of a clear page, by which a veil over it is found."""

    def __init__(self, clear: Frame) -> None:
        self._shape, sample = clear.shape, clear[::3]
        self._ground = clear[::40, ::40].copy()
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
        spared = np.sum(np.abs(kept - 1) < _SAME_GAIN)
        least = max(spared, _LEAST_EDGES)
        if faded.sum() <= least:
            return None
        alike = faded & (np.abs(kept - np.median(kept[faded])) < _SAME_GAIN)
        if alike.sum() <= least:
            return None
        is_ground_kept = np.median(cv2.absdiff(frame[::40, ::40], self._ground)) <= _GROUND_LEVELS
        if is_ground_kept and spared > _SPARED * alike.sum():
            return None  # it is only that a few tiles have changed their outlines
        gain = float(np.median(kept[alike]))
        return Veil(gain, np.median(colours[alike] - gain * self._colours[alike], axis=0))
