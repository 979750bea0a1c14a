"""Colours in CIELAB, where distance follows what the eye sees."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

_XYZ_OF_RGB = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)
_XYZ_OF_RGB /= _XYZ_OF_RGB.sum(axis=1, keepdims=True)  # so that white is (1, 1, 1)
_WEIGHTS = _XYZ_OF_RGB.tolist()
_KNEE = 6 / 29


class Lab(NamedTuple):
    """Lightness from 0 to 100, then green to red, then blue to yellow."""

    lightness: float
    a: float
    b: float

    @property
    def chroma(self) -> float:
        return math.hypot(self.a, self.b)


def lab_of(rgb: Iterable[float]) -> Lab:
    """From sRGB values of 0 to 255."""
    return _lab_of(*map(float, rgb))


@lru_cache(maxsize=1024)
def _lab_of(*rgb: float) -> Lab:
    red, green, blue = (_linear(value / 255) for value in rgb)
    x, y, z = (_cube_root(r * red + g * green + b * blue) for r, g, b in _WEIGHTS)
    return Lab(116 * y - 16, 500 * (x - y), 200 * (y - z))


def rgb_of(colour: Lab) -> tuple[int, int, int]:
    y = (colour.lightness + 16) / 116
    roots = np.array([y + colour.a / 500, y, y - colour.b / 200])
    xyz = np.where(roots > _KNEE, roots**3, 3 * _KNEE**2 * (roots - 4 / 29))
    linear = np.linalg.solve(_XYZ_OF_RGB, xyz).clip(0, 1)
    values = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    red, green, blue = (round(255 * value) for value in values)
    return red, green, blue


def hex_of(colour: Lab) -> str:
    return "#" + bytes(rgb_of(colour)).hex()


def from_hex(text: str) -> Lab:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(f"{text!r} is not a colour such as '#6aaa64'")
    return lab_of(bytes.fromhex(text[1:]))


def distance(one: Lab, other: Lab) -> float:
    """CIE76: about 2 is just noticeable."""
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
        (one.lightness - other.lightness) / 3,
        chroma_step / (1 + 0.045 * chroma),
        hue_step / (1 + 0.015 * chroma),
    )


def _linear(value: float) -> float:
    return math.pow((value + 0.055) / 1.055, 2.4) if value > 0.04045 else value / 12.92


def _cube_root(value: float) -> float:
    return math.cbrt(value) if value > _KNEE**3 else value / (3 * _KNEE**2) + 4 / 29
