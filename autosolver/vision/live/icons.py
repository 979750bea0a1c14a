"""Telling two icons by their shape where they have no name: a cross and a circular arrow.

Places are measured from the middle of the ink's box, in its widths, and so run from -0.5 to 0.5.
"""

import numpy as np
from numpy.typing import NDArray

from autosolver.vision.geometry import Frame

_LEAST_INK_PX, _LEAST_SIDE_PX, _INK_LEVELS = 8, 4, 12
_OFF_DIAGONAL_WIDTHS, _MIDDLE_WIDTHS, _HOLE_WIDTHS, _RING_WIDTHS = 0.24, 0.2, 0.17, (0.3, 0.56)
_ON_DIAGONALS_SHARE, _IN_HOLE_SHARE, _ON_RING_SHARE = 0.9, 0.02, 0.75
_SECTORS = 24
"""A ring is cut into so many, to see how much of it is drawn."""
_THIN_RATIO, _HEAD_RATIO = 0.4, 1.7
"""An arm or a sector with so little of the usual ink is missing. One with so much is a head."""


def _ink(patch: Frame) -> NDArray[np.float64] | None:
    """How far down and across each pixel of ink is. None if there is too little to have a shape."""
    if not patch.size:
        return None
    ground = patch[0, patch.shape[1] // 2].astype(np.int16)
    strength = np.abs(patch - ground).max(axis=2)
    places = np.argwhere(strength > max(strength.max() / 2, _INK_LEVELS))
    if len(places) < _LEAST_INK_PX or np.ptp(places, axis=0).min() < _LEAST_SIDE_PX:
        return None
    return np.asarray((places - places.min(axis=0)) / np.ptp(places, axis=0) - 0.5).T


def is_cross(patch: Frame) -> bool:
    """Whether the ink lies on both diagonals, through the middle, and nowhere else."""
    if (ink := _ink(patch)) is None:
        return False
    down, across = ink
    is_diagonal = (
        np.abs(abs(down) - abs(across)) <= _OFF_DIAGONAL_WIDTHS
    ).mean() > _ON_DIAGONALS_SHARE
    arms = np.bincount((2 * (down > 0) + (across > 0))[abs(down) > _MIDDLE_WIDTHS], minlength=4)
    has_middle = (np.hypot(down, across) < _MIDDLE_WIDTHS).any()
    return bool(is_diagonal and arms.min() > _THIN_RATIO * arms.max() and has_middle)


def is_circular_arrow(patch: Frame) -> bool:
    """Whether the ink is a ring with an empty middle, thickened at a head and broken at a gap."""
    if (ink := _ink(patch)) is None:
        return False
    radii, sectors = np.hypot(*ink), np.histogram(np.arctan2(*ink), _SECTORS, (-np.pi, np.pi))[0]
    is_hollow = (radii < _HOLE_WIDTHS).mean() < _IN_HOLE_SHARE
    is_round = ((radii > _RING_WIDTHS[0]) & (radii < _RING_WIDTHS[1])).mean() > _ON_RING_SHARE
    usual = np.median(sectors)
    has_head = sectors.max() > _HEAD_RATIO * usual and sectors.min() < _THIN_RATIO * usual
    return bool(is_hollow and is_round and has_head and (sectors > 0).mean() > _ON_RING_SHARE)
