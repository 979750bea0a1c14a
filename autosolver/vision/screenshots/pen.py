"""Finding the strokes of a pen with which someone has marked up a board, and painting them out."""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.tiles import GridTiles, Tile, page_style, read_tiles
from autosolver.vision.colours.distance import Lab, distance, lab_of
from autosolver.vision.colours.palette import GREY_CHROMA
from autosolver.vision.colours.styles import (
    SAME_STYLE_DELTA_E,
    UNLIKE_STYLE_DELTA_E,
    Style,
    look_alike,
)
from autosolver.vision.contours import bounding_box, contours_of
from autosolver.vision.geometry import Box, Frame, Grid, Mask
from autosolver.vision.text.glyphs import NO_GLYPH

_SAME_INK_LEVELS = (35, 75)
"""How far a stroke's pixels are from its colour: a clean one's, and a thin or compressed one's."""
_BOLD_INK_DELTA_E = 55
"""How far a pen's colour is from the page's at least."""
_MOST_INKS, _BINS_A_CHANNEL = 14, 6
_REACH_TILES, _LEAST_LENGTH_TILES, _MOST_WIDTH_TILES = 3, 1.4, 0.3
_MOST_RULED_SHARE = 0.4
"""The share of a stroke's outline that may be level or upright. More is a grid or a dialog."""
_LETTER_TILES = 0.45
"""The side of the square in a tile's middle that tells which letter it holds."""
_FRINGE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


def find_strokes(frame: Frame, grid: Grid) -> Mask:
    """The pixels near a grid that a pen has drawn, with the fringe where its colour blends in."""
    area, strokes = grid.box.grown(_REACH_TILES * grid.tile_width), np.zeros_like(frame[..., 0])
    pixels = np.ascontiguousarray(area.crop(frame))
    styles = [tile.style for row in read_tiles(frame, grid) for tile in row if tile.whole]
    has_colours = any(style.shape.chroma > GREY_CHROMA for style in styles)
    page = page_style(frame, grid).fill

    def could_be_pen(ink: Lab) -> bool:
        """Whether a colour stands out, and is none of the tiles'. Greys may be marks themselves."""
        is_own = sum(distance(ink, style.outline) < UNLIKE_STYLE_DELTA_E for style in styles) > 1
        is_bold = distance(ink, page) > _BOLD_INK_DELTA_E
        return is_bold and not is_own and (has_colours or ink.chroma > GREY_CHROMA)

    inks = (ink for ink in _common_colours(pixels) if could_be_pen(lab_of(ink)))
    for ink, levels in product(inks, _SAME_INK_LEVELS):
        inked = cv2.inRange(pixels, ink - levels, ink + levels)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(inked)
        lengths = np.asarray(stats)[1:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
        for label in 1 + np.flatnonzero(lengths > _LEAST_LENGTH_TILES * grid.tile_width):
            if _is_stroke(np.asarray(labels == label).view(np.uint8), grid.tile_width):
                area.crop(strokes)[labels == label] = 1
    return np.asarray(cv2.dilate(strokes, _FRINGE))


def _common_colours(pixels: Frame) -> Iterator[NDArray[np.float64]]:
    """The median colours of the fullest bins of a histogram."""
    sample = pixels[::2, ::2].reshape(-1, 3)
    bins = sample // (256 // _BINS_A_CHANNEL + 1) @ _BINS_A_CHANNEL ** np.array([2, 1, 0])
    found, counts = np.unique(bins, return_counts=True)
    for each in found[np.argsort(-counts)][:_MOST_INKS]:
        yield np.median(sample[bins == each], axis=0)


def _is_stroke(shape: Mask, tile_width: int) -> bool:
    """Whether a shape is thin, and either drawn freehand or one straight line."""
    width = 2 * float(cv2.distanceTransform(shape, cv2.DIST_L2, 3).max())
    if width > _MOST_WIDTH_TILES * tile_width:
        return False
    outlines = contours_of(shape, cv2.RETR_LIST)
    corners = (cv2.approxPolyDP(outline, 1, closed=True)[:, 0] for outline in outlines)
    sides = np.abs(np.concatenate([each - np.roll(each, 1, axis=0) for each in corners]))
    ruled = sides[(sides.min(axis=1) <= 1) & (sides.max(axis=1) > tile_width / 2)].sum()
    is_one_line = min(bounding_box(shape)[2:]) <= 2 * width
    return is_one_line or bool(ruled < _MOST_RULED_SHARE * sides.sum())


def painted_out(frame: Frame, strokes: Mask) -> Frame:
    """The frame with each pixel of a stroke copied from the nearest other, so no colour is new."""
    by_pixel = cv2.DIST_LABEL_PIXEL
    nearest = cv2.distanceTransformWithLabels(strokes, cv2.DIST_L2, 5, labelType=by_pixel)[1]
    return np.asarray(frame[strokes == 0][np.asarray(nearest) - 1])


def mended(tiles: GridTiles, grid: Grid, strokes: Mask) -> GridTiles:
    """A board's tiles, with those that a pen touched in played rows taken to hold a letter."""
    touched = {box for box in grid.boxes() if box.crop(strokes).any()}
    rows = [dict(zip(*row, strict=True)) for row in zip(grid.rows, tiles, strict=True)]
    clean = [t.style for row in rows for box, t in row.items() if t.lettered and box not in touched]
    for row in rows:
        bare = {box for box, tile in row.items() if not tile.lettered}
        if bare <= touched and 2 * len(bare) <= len(row):
            row |= {box: _mend(row[box], box, clean, strokes) for box in touched & row.keys()}
    return tuple(tuple(row.values()) for row in rows)


def _mend(tile: Tile, box: Box, clean: Sequence[Style], strokes: Mask) -> Tile:
    """A lettered tile in the style of the `clean` ones of its colour, if those agree.

    If the pen crossed its letter, that cannot be read.
    """
    like = [style for style in clean if distance(style.shape, tile.style.fill) < SAME_STYLE_DELTA_E]
    do_agree = like and all(look_alike(style, like[0]) for style in like)
    letter = Box.centred(*box.centre, _LETTER_TILES * box.width, _LETTER_TILES * box.height)
    glyph = tile.glyph if tile.whole and not letter.crop(strokes).any() else NO_GLYPH
    return Tile(True, True, glyph, like[0] if do_agree else tile.style)
