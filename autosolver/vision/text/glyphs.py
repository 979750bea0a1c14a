"""Glyphs: the ink of one letter, in a square of fixed size."""

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.geometry import Mask

Glyph = NDArray[np.float32]
"""`GLYPH_SIDE` pixels square, from 0 (no ink) to 1. The letter is centred and keeps its shape."""

GLYPH_SIDE = 24
NO_GLYPH: Glyph = np.zeros((GLYPH_SIDE, GLYPH_SIDE), np.float32)
NO_GLYPH.flags.writeable = False
LIKE_GLYPH = 0.8
"""The likeness above which two glyphs of one font are taken for one letter."""
_MARGIN_PX = 2
_INK_GAIN, _INK_FLOOR, _SOLID_INK = 1.25, 0.2, 0.35
"""Ink is stretched and lowered, to drop faint noise. The letter's box holds all that is solid."""
_BLUR_BELOW_SCALE, _BLUR_PX = 0.7, 0.4
"""A letter that is shrunk more than this is blurred first, against aliasing."""


def glyph_of(contrast: Mask, peak: float) -> Glyph:
    """The glyph in a crop that holds only a letter, given each pixel's contrast with the ground."""
    ink = np.clip(contrast.astype(np.float32) * (_INK_GAIN / peak) - _INK_FLOOR, 0, 1)
    x, y, width, height = cv2.boundingRect((ink > _SOLID_INK).view(np.uint8))
    if not width:
        return NO_GLYPH
    scale = (GLYPH_SIDE - 2 * _MARGIN_PX) / max(width, height)
    if scale < _BLUR_BELOW_SCALE:
        ink = np.asarray(cv2.GaussianBlur(ink, (0, 0), _BLUR_PX / scale))
    middle = (GLYPH_SIDE - 1) / 2
    left, top = middle - scale * (x + (width - 1) / 2), middle - scale * (y + (height - 1) / 2)
    move = np.array([[scale, 0, left], [0, scale, top]])
    return np.asarray(cv2.warpAffine(ink, move, (GLYPH_SIDE, GLYPH_SIDE)), np.float32)


def likeness(one: Glyph, other: Glyph) -> float:
    """The correlation of two blurred glyphs: 1 for the same picture, and 0 if either is empty."""
    first, second = (cv2.GaussianBlur(glyph - glyph.mean(), (0, 0), 1.0) for glyph in (one, other))
    return float(np.vdot(first, second) / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))
