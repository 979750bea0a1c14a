"""Telling two icons by their shape where they have no name: a cross and a circular arrow."""

import numpy as np
from numpy.typing import NDArray

from autosolver.vision.geometry import Frame

_LEAST_INK_PX, _LEAST_SIDE_PX, _INK_LEVELS = 8, 4, 12
_SECTORS = 24
"""A ring is cut into so many, to see how much of it is drawn."""

Directions = NDArray[np.float64]
"""Of pixels of ink from the middle of their box, as shares of that box: from -0.5 to 0.5."""


def _ink(patch: Frame) -> tuple[Directions, Directions] | None:
    """How far down and across each pixel of ink is. None if there is too little to have a shape."""
    if not patch.size:
        return None
    ground = patch[0, patch.shape[1] // 2].astype(np.int16)
    strength = np.abs(patch - ground).max(axis=2)
    rows, columns = np.nonzero(strength > max(strength.max() / 2, _INK_LEVELS))
    if len(rows) < _LEAST_INK_PX or min(np.ptp(rows), np.ptp(columns)) < _LEAST_SIDE_PX:
        return None
    down, across = ((at - at.min()) / np.ptp(at) - 0.5 for at in (rows, columns))
    return down, across


def is_cross(patch: Frame) -> bool:
    """Whether the ink lies on both diagonals, through the middle, and nowhere else."""
    if not (ink := _ink(patch)):
        return False
    down, across = ink
    is_diagonal = np.abs(np.abs(down) - np.abs(across)) <= 0.24
    arms = np.bincount((2 * (down > 0) + (across > 0))[np.abs(down) > 0.2], minlength=4)
    has_middle = (np.hypot(down, across) < 0.2).any()
    return bool(is_diagonal.mean() > 0.9 and arms.min() > 0.4 * arms.max() and has_middle)


def is_circular_arrow(patch: Frame) -> bool:
    """Whether the ink is a ring with an empty middle, thickened at a head or broken at a gap."""
    if not (ink := _ink(patch)):
        return False
    radii, angles = np.hypot(*ink), np.arctan2(*ink)
    sectors = np.histogram(angles, _SECTORS, (-np.pi, np.pi))[0]
    is_ring = (radii < 0.17).mean() < 0.02 and ((radii > 0.3) & (radii < 0.56)).mean() > 0.75
    has_head = sectors.max() > 1.7 * np.median(sectors) and sectors.min() < 0.4 * np.median(sectors)
    return bool(is_ring and has_head and (sectors > 0).mean() > 0.75)
