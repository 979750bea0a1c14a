"""Reading one tile: its style, its letter, and whether all of it can be seen."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.ink import Rgb
from autosolver.vision.boards.layers import RING_RADIUS_TILES, Samples, layers_of
from autosolver.vision.colours.distance import OTHER_COLOUR_DELTA_E, Lab, distance, lab_of
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E, Style
from autosolver.vision.geometry import Box, Frame, Grid, bounds
from autosolver.vision.text.glyphs import NO_GLYPH, Glyph

_WORKING_SIDE_PX = 72
"""Larger tiles are shrunk to this before they are looked at."""
_MARGIN_PX = 3
"""How much of the page round a tile is looked at with it."""
_LEAST_SEEN_SHARE, _LEAST_SIDE_PX = 0.7, 4
_FAINTEST_OUTLINE_LEVELS, _BLEND_SHARE, _RAYS = 10, 0.15, 16
_BOLD_RIM_DELTA_E = 30


@dataclass(frozen=True)
class Tile:
    """What a tile shows. It is not `whole` if it is half-flipped, covered or out of the frame."""

    lettered: bool
    whole: bool
    glyph: Glyph = field(compare=False, repr=False)
    style: Style
    letter_height: float = 0.0
    """The height of the letter, in pixels."""
    offset: tuple[float, float] = (0, 0)
    """How far the letter lies right of and below the middle, as shares of the tile."""
    rim: Lab | None = None
    """The colour that surrounds the fill, be it an outline or the page."""

    @property
    def has_letter(self) -> bool:
        """Whether the tile is whole and shows a letter."""
        return self.whole and self.lettered

    @property
    def is_empty(self) -> bool:
        """Whether the tile is whole and shows no letter."""
        return self.whole and not self.lettered


TileRow = tuple[Tile, ...]
GridTiles = tuple[TileRow, ...]


def read_tiles(frame: Frame, grid: Grid) -> GridTiles:
    """Read the tiles of a grid, with their outlines told from the page and from each other."""
    page = page_style(frame, grid).fill
    is_tight = min(grid.column_gap, grid.row_gap) <= _MARGIN_PX + 1
    return tuple(
        tuple(_on_page(read_tile(frame, box), page, is_tight) for box in row) for row in grid.rows
    )


def _on_page(tile: Tile, page: Lab, is_tight: bool) -> Tile:
    """Correct a tile's outline, given the page's colour and whether tiles stand close.

    Round a tile in the page's colour, any bold rim is an outline. Between filled tiles that stand
    close, a line is only the gap, unless it is vivid or has the letter's colour.
    """
    fill, ink, outline, _ = tile.style
    if distance(fill, page) < OTHER_COLOUR_DELTA_E:
        if tile.rim and distance(tile.rim, outline) > _BOLD_RIM_DELTA_E:
            outline = tile.rim
    elif is_tight and outline.chroma <= fill.chroma + _BOLD_RIM_DELTA_E:
        is_inked = (
            distance(outline, ink) < SAME_STYLE_DELTA_E
            and distance(outline, page) > OTHER_COLOUR_DELTA_E
        )
        outline = outline if is_inked else fill
    if outline == tile.style.outline:
        return tile
    return replace(tile, style=tile.style._replace(outline=outline))


def page_style(frame: Frame, grid: Grid) -> Style:
    """The colour of the page round a grid, as the style of a plain tile."""
    pixels = grid.box.grown(2 * _MARGIN_PX).crop(frame)
    if not pixels.size:
        pixels = frame
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return Style.plain(lab_of(np.median(rim[::4], axis=0)))


def read_tile(frame: Frame, box: Box) -> Tile:
    """Read one box of a frame as a tile."""
    outer = box.grown(_MARGIN_PX)
    pixels = outer.crop(frame)
    if box.overlap(bounds(frame)) <= _LEAST_SEEN_SHARE * box.area or min(box[2:]) < _LEAST_SIDE_PX:
        colour = lab_of(cv2.mean(pixels)[:3] if pixels.size else (0, 0, 0))
        return Tile(False, False, NO_GLYPH, Style.plain(colour))
    if pixels.shape[:2] != (outer.height, outer.width):
        top, left = max(-outer.y, 0), max(-outer.x, 0)
        bottom, right = outer.height - top - len(pixels), outer.width - left - pixels.shape[1]
        pixels = np.pad(pixels, ((top, bottom), (left, right), (0, 0)), mode="edge")
    return _read_pixels(pixels.tobytes(), outer.height, outer.width)


@lru_cache(maxsize=512)
def _read_pixels(data: bytes, height: int, width: int) -> Tile:
    """Read a tile with its margin. It is cached, as few tiles change from frame to frame."""
    pixels = np.frombuffer(data, np.uint8).reshape(height, width, 3)
    tile = pixels[_MARGIN_PX:-_MARGIN_PX, _MARGIN_PX:-_MARGIN_PX]
    shrink = math.ceil(min(tile.shape[:2]) / _WORKING_SIDE_PX)
    small = cv2.resize(tile, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    layers = layers_of(np.asarray(small))
    fill, letter = layers.fill, layers.letter
    outline = _outline(pixels, fill) if layers.hoop is None else layers.hoop
    return Tile(
        lettered=letter.height > 0,
        whole=layers.is_whole,
        glyph=letter.glyph,
        style=Style(*map(lab_of, (fill, letter.ink, outline, layers.shape))),
        letter_height=letter.height * shrink,
        offset=letter.offset,
        rim=lab_of(_rim(pixels, fill)),
    )


def _outline(pixels: Frame, fill: Rgb) -> NDArray[np.float32]:
    """A colour on the way in from the page that is no blend of page and fill, or else the fill.

    It has to be on three sides, so a neighbour, a shadow or a box that is a pixel off makes none.
    """
    sides = _ways_in(pixels) - fill
    outside = sides[:, :_MARGIN_PX]
    nearest = outside[range(4), np.abs(outside).sum(axis=2).argmin(axis=1)][:, None]
    is_see_through = np.abs(nearest).max(axis=2, keepdims=True) < _FAINTEST_OUTLINE_LEVELS
    page = np.where(is_see_through, nearest, sides[:, :1])
    blend = (sides * page).sum(axis=2, keepdims=True) / ((page**2).sum(axis=2, keepdims=True) + 1)
    off_blend = np.abs(sides - blend.clip(0, 1) * page).max(axis=2)[:, _MARGIN_PX - 1 :]
    side = off_blend.max(axis=1).argsort()[1]
    depth = off_blend[side].argmax()
    least = _FAINTEST_OUTLINE_LEVELS + _BLEND_SHARE * np.abs(page[side]).max()
    return np.asarray(fill + sides[side, _MARGIN_PX - 1 + depth] * (off_blend[side, depth] > least))


def _ways_in(pixels: Frame) -> NDArray[np.float32]:
    """The colours on the way in from the page, at the middle of each side: side x depth x RGB."""
    height, width = pixels.shape[:2]
    depth = _MARGIN_PX + max(min(height, width) // 8, 2)
    down = pixels[:, width // 2 - 2 : width // 2 + 2]
    across = pixels[height // 2 - 2 : height // 2 + 2].swapaxes(0, 1)
    strips = [strip[:depth] for strip in (down, down[::-1], across, across[::-1])]
    return np.asarray(np.array(strips, np.float32).sum(axis=2) / 4)


def _rim(pixels: Frame, fill: Rgb) -> Rgb:
    """The strongest colour on the way out of a tile, in the second weakest direction."""
    rays = pixels[_rays(*pixels.shape[:2])]
    strength = np.abs(rays.astype(np.int16) - fill).max(axis=2)
    ray = strength.max(axis=1).argsort()[1]
    return np.asarray(rays[ray, strength[ray].argmax()])


@lru_cache(maxsize=64)
def _rays(height: int, width: int) -> Samples:
    """Points from the ring round the letter to just outside the tile's box, in each direction."""
    angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    ways, size = np.array([np.sin(angles), np.cos(angles)]), np.array([[height], [width]])
    starts = ways * RING_RADIUS_TILES * (size - 2 * _MARGIN_PX)
    ends = ways / np.abs(ways).max(axis=0) * (size - _MARGIN_PX) / 2
    points = np.linspace(starts, ends, max(height, width) // 3, axis=2) + (size[..., None] - 1) / 2
    rows, columns = points.round().astype(np.intp)
    return rows, columns
