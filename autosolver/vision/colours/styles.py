"""Styles: the four colours of a tile, and how far apart two tiles look."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from autosolver.vision.colours.distance import Lab, distance

SAME_STYLE_DELTA_E, UNLIKE_STYLE_DELTA_E = 9.0, 18.0
"""Nearer styles are one style, and further ones never are."""
_VIVID_CHROMA = 32
"""A fill with more chroma bleeds into the strokes on it."""
_INK_ON_VIVID_WEIGHT, _OUTLINE_ON_VIVID_WEIGHT = 0.2, 0.15
_INK_LIGHTNESS_WEIGHT, _INK_HUE_WEIGHT, _OUTLINE_WEIGHT = 0.45, 0.6, 0.3


class Style(NamedTuple):
    """A tile's colours. A part that the tile does not have is given the colour that lies there.

    `shape` is what is right behind the letter: a disc or the like, or else the fill.
    """

    fill: Lab
    ink: Lab
    outline: Lab
    shape: Lab

    @classmethod
    def plain(cls, colour: Lab) -> Self:
        """The style of a tile that is all of one colour."""
        return cls(colour, colour, colour, colour)


def style_distance(one: Style, other: Style) -> float:
    """How far two styles are apart, in delta E. Thin strokes blend, so they count for less."""
    ground = distance(one.shape, other.shape)
    if one.fill != one.shape and other.fill != other.shape:  # a large shape leaves no fill to see
        ground = max(ground, distance(one.fill, other.fill))
    outline = distance(one.outline, other.outline)
    if min(one.shape.chroma, other.shape.chroma) > _VIVID_CHROMA:
        ink = _INK_ON_VIVID_WEIGHT * distance(one.ink, other.ink)
        return max(ground, ink, _OUTLINE_ON_VIVID_WEIGHT * outline)
    lighter, hue = one.ink.lightness - other.ink.lightness, math.dist(one.ink[1:], other.ink[1:])
    ink = math.hypot(_INK_LIGHTNESS_WEIGHT * lighter, _INK_HUE_WEIGHT * hue)
    return max(ground, ink, _OUTLINE_WEIGHT * outline)


def look_alike(one: Style, other: Style) -> bool:
    """Whether two styles are near enough to be one."""
    return style_distance(one, other) < SAME_STYLE_DELTA_E


def typical_style(styles: Iterable[Style]) -> Style:
    """The style that has the median of each colour."""
    return Style(*(Lab(*colour) for colour in np.median(list(styles), axis=0).tolist()))
