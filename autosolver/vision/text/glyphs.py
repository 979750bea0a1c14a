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
SAME_GLYPH = 0.93
"""The likeness above which two glyphs of one font are taken for one letter."""


def glyph_of(contrast: Mask, peak: float) -> Glyph:
    """From how far each pixel is from the ground, in a crop that holds only the letter."""
    ink = np.clip(contrast.astype(np.float32) * (1.25 / peak) - 0.2, 0, 1)
    x, y, width, height = cv2.boundingRect((ink > 0.35).view(np.uint8))
    if not width:
        return NO_GLYPH
    scale = (GLYPH_SIDE - 4) / max(width, height)
    if scale < 0.7:
        ink = np.asarray(cv2.GaussianBlur(ink, (0, 0), 0.4 / scale))
    middle = (GLYPH_SIDE - 1) / 2
    left, top = middle - scale * (x + (width - 1) / 2), middle - scale * (y + (height - 1) / 2)
    move = np.array([[scale, 0, left], [0, scale, top]])
    return np.asarray(cv2.warpAffine(ink, move, (GLYPH_SIDE, GLYPH_SIDE)), np.float32)


def likeness(these: NDArray[np.float32], those: NDArray[np.float32]) -> NDArray[np.float32]:
    """The correlation of each glyph of one stack with each of another: 1 for the same picture."""
    return patterns(these) @ patterns(those).T


def patterns(glyphs: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each glyph blurred and scaled so that the product of two is their correlation."""
    soft = np.array([cv2.GaussianBlur(glyph, (0, 0), 1.0).ravel() for glyph in glyphs])
    soft -= soft.mean(axis=1, keepdims=True)
    return np.asarray(soft / (np.linalg.norm(soft, axis=1, keepdims=True) + 1e-6), np.float32)
