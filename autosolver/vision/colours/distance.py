"""Colours in CIELAB, where distance follows what the eye sees."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

SAME_COLOUR_DELTA_E, OTHER_COLOUR_DELTA_E = 5.0, 15.0
"""Nearer colours were drawn as one, and further ones were meant to differ."""
_CIE94_CHROMA, _CIE94_HUE, _LIGHTNESS_DIVISOR = 0.045, 0.015, 3


class Lab(NamedTuple):
    """A colour: lightness from 0 to 100, then green to red, then blue to yellow."""

    lightness: float
    a: float
    b: float

    @property
    def chroma(self) -> float:
        return math.hypot(self.a, self.b)

    @property
    def hue(self) -> float:
        """The angle from red, through yellow, green and blue, in degrees."""
        return math.degrees(math.atan2(self.b, self.a)) % 360


def lab_of(rgb: Iterable[float]) -> Lab:
    """The colour of sRGB values from 0 to 255."""
    return _lab_of(*map(float, rgb))


@lru_cache(maxsize=1024)
def _lab_of(*rgb: float) -> Lab:
    pixel = np.array([[rgb]], np.float32) / 255
    return Lab(*cv2.cvtColor(pixel, cv2.COLOR_RGB2Lab)[0, 0].tolist())


def rgb_of(colour: Lab) -> tuple[int, int, int]:
    pixel = cv2.cvtColor(np.array([[colour]], np.float32), cv2.COLOR_Lab2RGB)[0, 0]
    red, green, blue = (round(255 * value) for value in pixel.tolist())
    return red, green, blue


def hex_of(colour: Lab) -> str:
    return "#" + bytes(rgb_of(colour)).hex()


def from_hex(text: str) -> Lab:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(f"{text!r} is not a colour such as '#6aaa64'")
    return lab_of(bytes.fromhex(text[1:]))


def distance(one: Lab, other: Lab) -> float:
    """The delta E between two colours, by CIE76. About 2 is just noticeable."""
    return math.dist(one, other)


def shade_distance(one: Lab, other: Lab) -> float:
    """A distance on which hue counts most, so that the shades of one colour stay close.

    It is CIE94, with less weight on lightness: themes, dimming and colour profiles move lightness
    and chroma far more than they move hue.
    """
    chroma = (one.chroma + other.chroma) / 2
    chroma_step = one.chroma - other.chroma
    hue_step = math.sqrt(max(math.dist(one[1:], other[1:]) ** 2 - chroma_step**2, 0))
    return math.hypot(
        (one.lightness - other.lightness) / _LIGHTNESS_DIVISOR,
        chroma_step / (1 + _CIE94_CHROMA * chroma),
        hue_step / (1 + _CIE94_HUE * chroma),
    )
