"""What one tile looks like: its colours, its letter, and whether all of it can be seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.layers import RING_RADIUS, Rgb, Ring, peel
from autosolver.vision.colours.distance import OTHER_COLOUR, Lab, distance, lab_of
from autosolver.vision.geometry import Box, Frame, Grid, bounds
from autosolver.vision.text.glyphs import NO_GLYPH, Glyph

Offsets = NDArray[np.float32]
"""Colours in RGB, less the fill's."""

SAME_STYLE = 9.0
"""Styles nearer than this are one style."""
_WORKING_SIDE_PX = 72
"""Larger tiles are shrunk to this before they are looked at."""
MARGIN = 3
"""Pixels of page around a tile that are looked at with it."""
_FAINTEST_OUTLINE_LEVELS, _BLEND_SHARE, _RAYS = 10, 0.15, 16
_LEAST_SEEN_SHARE, _LEAST_SIDE_PX = 0.7, 4
_STRONG_CHROMA, _BOLD_RIM = 32, 30
"""In CIELAB units: a fill that bleeds into strokes, and a rim that is surely an outline."""


class Style(NamedTuple):
    """A tile's colours. A part that the tile does not have is given the colour that lies there.

    `shape` is what is right behind the letter: a disc or the like, or else the fill.
    """

    fill: Lab
    ink: Lab
    outline: Lab
    shape: Lab


@dataclass(frozen=True)
class Tile:
    """What a tile shows. It is not `whole` if it is half-flipped, covered or out of the frame."""

    lettered: bool
    whole: bool
    glyph: Glyph = field(compare=False, repr=False)
    style: Style
    letter_height: float = 0.0
    """In pixels."""
    offset: tuple[float, float] = (0, 0)
    """How far the letter lies right of and below the middle, as shares of the tile."""
    rim: Lab | None = None
    """What surrounds the fill all round, be it an outline or the page."""


TileRow = tuple[Tile, ...]
GridTiles = tuple[TileRow, ...]
"""One for each tile of a grid."""


def style_distance(one: Style, other: Style) -> float:
    """How far two styles are apart, in CIELAB units. Thin strokes blend, so they count for less."""
    ground = distance(one.shape, other.shape)
    if one.fill != one.shape and other.fill != other.shape:  # a large shape leaves no fill to see
        ground = max(ground, distance(one.fill, other.fill))
    outline = distance(one.outline, other.outline)
    if min(one.shape.chroma, other.shape.chroma) > _STRONG_CHROMA:
        return max(ground, 0.2 * distance(one.ink, other.ink), 0.15 * outline)
    lighter, hue = one.ink.lightness - other.ink.lightness, math.dist(one.ink[1:], other.ink[1:])
    return max(ground, math.hypot(0.45 * lighter, 0.6 * hue), 0.3 * outline)


def typical_style(styles: Sequence[Style]) -> Style:
    """The style that has the median of each colour."""
    return Style(*(Lab(*colour) for colour in np.median(np.array(styles), axis=0).tolist()))


def read_tiles(frame: Frame, grid: Grid) -> GridTiles:
    """The tiles of a grid, with their outlines judged against the page."""
    tiles = tuple(tuple(read_tile(frame, box) for box in row) for row in grid.rows)
    page = page_style(frame, grid).fill
    tight = min(grid.column_gap, grid.row_gap) <= MARGIN + 1
    return tuple(tuple(_on_page(tile, page, tight) for tile in row) for row in tiles)


def _on_page(tile: Tile, page: Lab, tight: bool) -> Tile:
    """A tile with its outline told from the page and from its neighbours.

    Round a tile in the page's colour, any rim is one; between filled tiles, a line is a gap.
    """
    style = tile.style
    if distance(style.fill, page) < OTHER_COLOUR:
        rim = tile.rim or page
        outline = rim if distance(rim, style.outline) > _BOLD_RIM else style.outline
    else:
        inked = (
            distance(style.outline, style.ink) < SAME_STYLE
            and distance(style.outline, page) > OTHER_COLOUR
        )
        seam = tight and not inked and style.outline.chroma <= style.fill.chroma + _BOLD_RIM
        outline = style.fill if seam else style.outline
    return (
        tile if outline == style.outline else replace(tile, style=style._replace(outline=outline))
    )


def page_style(frame: Frame, grid: Grid) -> Style:
    """The page right round the board, as the style of a tile that is not there."""
    pixels = grid.box.grown(2 * MARGIN).crop(frame)
    if not pixels.size:
        pixels = frame
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    colour = lab_of(np.median(rim[::4], axis=0))
    return Style(colour, colour, colour, colour)


def read_tile(frame: Frame, box: Box) -> Tile:
    """What one box of a frame shows, taken as a tile."""
    outer = box.grown(MARGIN)
    pixels = outer.crop(frame)
    if box.overlap(bounds(frame)) <= _LEAST_SEEN_SHARE * box.area or min(box[2:]) < _LEAST_SIDE_PX:
        colour = lab_of(cv2.mean(pixels)[:3] if pixels.size else (0, 0, 0))
        return Tile(False, False, NO_GLYPH, Style(colour, colour, colour, colour))
    if pixels.shape[:2] != (outer.height, outer.width):
        top, left = max(-outer.y, 0), max(-outer.x, 0)
        bottom, right = outer.height - top - len(pixels), outer.width - left - pixels.shape[1]
        pixels = np.pad(pixels, ((top, bottom), (left, right), (0, 0)), mode="edge")
    return _read(pixels.tobytes(), outer.height, outer.width)


@lru_cache(maxsize=512)
def _read(data: bytes, height: int, width: int) -> Tile:
    """Read a tile. It is cached by its pixels, as few change from one live frame to the next."""
    pixels = np.frombuffer(data, np.uint8).reshape(height, width, 3)
    tile = pixels[MARGIN:-MARGIN, MARGIN:-MARGIN]
    shrink = -(-min(tile.shape[:2]) // _WORKING_SIDE_PX)
    if shrink > 1:
        tile = np.asarray(
            cv2.resize(tile, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        )
    layers = peel(np.ascontiguousarray(tile))
    sides = _sides(pixels) - layers.fill
    outline = layers.fill + _outline(sides) if layers.ring is None else layers.ring
    return Tile(
        lettered=layers.letter_height > 0,
        whole=layers.whole,
        glyph=layers.glyph,
        style=Style(*map(lab_of, (layers.fill, layers.ink, outline, layers.shape))),
        letter_height=layers.letter_height * shrink,
        offset=layers.offset,
        rim=lab_of(_rim(pixels, layers.fill)),
    )


def _sides(pixels: Frame) -> Offsets:
    """The colours on the way in from the page, at the middle of each side: side x depth x RGB."""
    height, width = pixels.shape[:2]
    depth = MARGIN + max(min(height, width) // 8, 2)
    across = slice(width // 2 - 2, width // 2 + 2)
    down = slice(height // 2 - 2, height // 2 + 2)
    strips = (
        pixels[:depth, across],
        pixels[: -depth - 1 : -1, across],
        pixels[down, :depth].swapaxes(0, 1),
        pixels[down, : -depth - 1 : -1].swapaxes(0, 1),
    )
    return np.asarray(np.array(strips, np.float32).sum(axis=2) / 4)


def _rim(pixels: Frame, fill: Rgb) -> Rgb:
    """The strongest colour on the way out of a tile, in the second weakest direction."""
    rays = pixels[_rays(*pixels.shape[:2])]
    strength = np.abs(rays.astype(np.int16) - fill).max(axis=2)
    ray = strength.max(axis=1).argsort()[1]
    return np.asarray(rays[ray, strength[ray].argmax()])


@lru_cache(maxsize=64)
def _rays(height: int, width: int) -> Ring:
    """Points from the ring round the letter to just outside the tile's box, in each direction."""
    angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    ways = np.array([np.sin(angles), np.cos(angles)])
    size = np.array([[height], [width]])
    starts, ends = (
        ways * RING_RADIUS * (size - 2 * MARGIN),
        ways / np.abs(ways).max(axis=0) * (size / 2 - 1.5),
    )
    points = np.linspace(starts, ends, max(height, width) // 3, axis=2) + (size[..., None] - 1) / 2
    rows, columns = points.round().astype(np.intp)
    return rows, columns


def _outline(sides: Offsets) -> Offsets:
    """The outline's offset from the fill: a colour on the way in that is no blend with the page.

    It has to be on three sides, so a neighbour, a shadow or a box that is a pixel off makes none.
    """
    outside = sides[:, :MARGIN]
    nearest = outside[range(4), np.abs(outside).sum(axis=2).argmin(axis=1)][:, None]
    see_through = np.abs(nearest).max(axis=2, keepdims=True) < _FAINTEST_OUTLINE_LEVELS
    page = np.where(see_through, nearest, sides[:, :1])
    blend = (sides * page).sum(axis=2, keepdims=True) / ((page**2).sum(axis=2, keepdims=True) + 1)
    off = np.abs(sides - blend.clip(0, 1) * page).max(axis=2)[:, MARGIN - 1 :]
    side = off.max(axis=1).argsort()[1]
    place = off[side].argmax()
    found = off[side, place] > _FAINTEST_OUTLINE_LEVELS + _BLEND_SHARE * np.abs(page[side]).max()
    return np.asarray(sides[side, MARGIN - 1 + place] * found)
