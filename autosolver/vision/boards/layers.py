"""Separating a tile into layers: its fill, any shape on that, and the letter on top.

The fill is sampled on a ring of points round the letter. The tile's face is the area of that fill.
"""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.ink import (
    INNER_RADIUS_TILES,
    NOISE_LEVELS,
    Letter,
    Rgb,
    find_letter,
    find_letter_at_top,
    median_colour,
)
from autosolver.vision.contours import bounding_box, contours_of, is_convex, largest_channel
from autosolver.vision.geometry import Frame, Mask

Samples = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The rows and the columns of some pixels."""

RING_RADIUS_TILES, _OUTER_RADIUS_TILES = 0.39, 0.45
"""The first is outside most letters, and inside the outline even of a round tile."""
_RING_POINTS, _FEWEST_FACE_POINTS, _SPECK_POINTS = 48, 4, 3
_EVEN_SHARE, _WHOLE_SHARE = 0.7, 0.62
"""How much of a ring is judged for evenness, and how much must be fill on a whole tile."""
_MOST_NOISE_LEVELS, _NOISE_MEDIANS, _LIKE_FILL_LEVELS = 60, 2.5, 40
_LEAST_GRADIENT_LEVELS, _STEEPEST_GRADIENT_SHARE = 30, 0.16
"""A gradient's least range, and the share of it that one line of pixels may cross."""
_UNEVEN_OUTLINE_TILES, _MOST_OUTLINE_TILES = 0.2, 0.34
_LEAST_SHAPE_TILES, _LARGE_SHAPE_TILES, _LARGEST_O_TILES = 0.52, 0.66, 0.75
"""The size of a shape behind the letter, of one too large for a smudged letter, and of an O."""
_DISC_OFF_MIDDLE_TILES, _DISC_UNEVEN_WIDTHS = 0.1, 0.08
_DISC_SHARE, _CONVEX_SHARE, _SOLID_SHARE = 0.82, 0.93, 0.85
"""How much a disc fills of its circle, a shape of its hull, and ink of a solid shape."""
_BOWL_SPAN_SHARE, _NARROWEST_HOLE_HEIGHTS, _HOOP_INK_SHARE = 0.8, 0.36, 0.8
_SQUARE = np.ones((3, 3), np.uint8)


class Layers(NamedTuple):
    """The parts of a tile from the bottom up. With no shape, `shape` is the fill's colour."""

    fill: Rgb
    shape: Rgb
    letter: Letter
    has_whole_face: bool = True
    hoop: Rgb | None = None
    """The colour of a hollow shape round the letter."""

    @property
    def is_whole(self) -> bool:
        return self.has_whole_face and self.letter.is_clean


def layers_of(tile: Frame) -> Layers:
    """Separate a tile's pixels into layers.

    On the inner ring a heavy letter can pass for the fill, so the outer ring is then tried too.
    """
    tile = _without_gradient(tile)
    usual, inner, outer = _rings(*tile.shape[:2])
    ring = _evenest(tile, [usual, inner, outer])
    layers = _layers_by(ring, tile)
    return _layers_by(outer, tile) if ring is inner and not layers.is_whole else layers


def _without_gradient(tile: Frame) -> Frame:
    """Flatten a fill that shades from top to bottom. A flipping tile has sharp steps instead."""
    height, width = tile.shape[:2]
    inner = slice(height // 10, height - height // 10)
    left, right = (tile[:, x].astype(np.int16) for x in (width // 8, width - 1 - width // 8))
    spread = np.ptp(left[inner], axis=0).max()
    if (
        spread < _LEAST_GRADIENT_LEVELS
        or np.abs(left - right)[inner].max() > NOISE_LEVELS
        or np.abs(np.diff(left[inner], axis=0)).max() > _STEEPEST_GRADIENT_SHARE * spread
    ):
        return tile
    is_ground = np.abs(tile - left[:, None]).max(axis=2, keepdims=True) <= NOISE_LEVELS
    return np.where(is_ground, np.median(left[inner], axis=0), tile).astype(np.uint8)


@lru_cache(maxsize=64)
def _rings(height: int, width: int) -> list[Samples]:
    """The usual ring, and an inner and an outer one for when it runs along a disc's edge."""
    angles = np.linspace(0, 2 * np.pi, _RING_POINTS, endpoint=False)
    radii = [
        (RING_RADIUS_TILES * (height - 2), RING_RADIUS_TILES * (width - 2)),
        (INNER_RADIUS_TILES * min(height, width),) * 2,
        (_OUTER_RADIUS_TILES * (height - 2), _OUTER_RADIUS_TILES * (width - 2)),
    ]
    return [
        (
            ((height - 1) / 2 + down * np.sin(angles)).round().astype(np.intp),
            ((width - 1) / 2 + across * np.cos(angles)).round().astype(np.intp),
        )
        for down, across in radii
    ]


def _evenest(tile: Frame, rings: list[Samples]) -> Samples:
    """The ring that is most nearly of one colour. The first wins unless another is clearly so."""
    spreads: list[int] = []
    for ring in rings:
        steps = np.abs(tile[ring].astype(np.int16) - median_colour(tile[ring])).max(axis=1)
        spread = int(np.sort(steps)[int(_EVEN_SHARE * len(steps))])
        spreads.append(spread + (NOISE_LEVELS // 2 if spreads else 0))
        if spread <= NOISE_LEVELS // 2:
            break
    return rings[spreads.index(min(spreads))]


def _layers_by(ring: Samples, tile: Frame) -> Layers:
    """The layers of a tile whose fill is the colour of a ring."""
    height, width = tile.shape[:2]
    fill = median_colour(tile[ring])
    contrast = _contrast(tile, fill)
    inside_outline = contrast[height // 7 : -height // 7, width // 12 : -width // 7]
    if inside_outline.max() <= NOISE_LEVELS:
        return Layers(fill, fill, Letter(fill))
    on_ring = np.sort(contrast[ring]).tolist()
    noise = min(NOISE_LEVELS + _NOISE_MEDIANS * on_ring[_RING_POINTS // 2], _MOST_NOISE_LEVELS)
    face = _face(contrast <= noise, ring)
    is_whole = _fills_tile(face) and on_ring[int(_WHOLE_SHARE * _RING_POINTS)] <= noise
    if (area := _shape_area(contrast * face, noise)) is not None:
        shaped = _layers_with_shape(tile, fill, area, noise)
        if _is_shape(shaped, area):
            return shaped._replace(has_whole_face=is_whole)
    letter = find_letter(tile, fill, contrast * face, noise)
    if is_whole and not (letter.is_clean and letter.height):
        letter = find_letter_at_top(tile, fill, contrast * face, noise) or letter
    return Layers(fill, fill, letter, is_whole)


def _face(is_fill: NDArray[np.bool_], ring: Samples) -> Mask:
    """The inside of the tile: the hull of the stretches of fill that the ring runs through."""
    count, found = cv2.connectedComponents(is_fill.view(np.uint8), connectivity=4)
    labels = np.asarray(found, np.intp)
    is_crossed = np.bincount(labels[ring], minlength=count) >= _FEWEST_FACE_POINTS
    is_crossed[0] = False
    return _hull(is_crossed.take(labels))


def _fills_tile(face: Mask) -> bool:
    """Whether a face is whole. An outline takes as much from its height as from its width."""
    box = bounding_box(face)
    lost_height, lost_width = face.shape[0] - box.height, face.shape[1] - box.width
    is_even = abs(lost_height - lost_width) <= _UNEVEN_OUTLINE_TILES * min(face.shape) + 1
    is_thin = max(lost_height, lost_width) <= _MOST_OUTLINE_TILES * max(face.shape) + 2
    return (is_even and is_thin) or _is_disc(face, _LEAST_SHAPE_TILES)


def _shape_area(contrast: Mask, noise: float) -> Mask | None:
    """The area of a large convex shape on the face, unless it is plainly a letter such as O."""
    marked, least_px = (contrast > noise).view(np.uint8), _LEAST_SHAPE_TILES * min(contrast.shape)
    if min(bounding_box(marked)[2:]) < least_px:
        return None
    if _is_disc(hull := _hull(marked, rim_px=0), _LARGE_SHAPE_TILES):
        return hull
    contour = max(contours_of(marked), key=cv2.contourArea)
    if min(bounding_box(contour)[2:]) < least_px or not is_convex(contour, _CONVEX_SHARE):
        return None
    area = np.zeros_like(marked)
    cv2.drawContours(area, [contour], 0, (1,), cv2.FILLED)
    return None if _is_convex_letter(contrast * area, area) else area


def _is_convex_letter(contrast: Mask, area: Mask) -> bool:
    """Whether an area is one colour with only plump, empty holes, as an O, a D or a B is."""
    ink = (contrast > contrast.max() / 2).view(np.uint8)
    if min(np.divide(bounding_box(ink)[2:], bounding_box(area)[2:])) < _BOWL_SPAN_SHARE:
        return False  # the strongest colour lies well inside
    contours, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    large = [index for index, contour in enumerate(contours) if len(contour) > _SPECK_POINTS]
    holes = [contours[index] for index in large if tree[0, index, 3] >= 0]
    if len(large) - len(holes) != 1:
        return False
    if not holes:  # a letter such as M, closed up by blur, has gaps; a shape has none
        return bool(ink.sum() < _SOLID_SHARE * area.sum())
    are_plump = all(b.width > _NARROWEST_HOLE_HEIGHTS * b.height for b in map(bounding_box, holes))
    return are_plump and all(map(is_convex, holes))


def _layers_with_shape(tile: Frame, fill: Rgb, area: Mask, noise: float) -> Layers:
    """The layers of a tile with a shape, solid or hollow, that covers this area."""
    width = tile.shape[1]
    inside = _eroded(area, max(width // 24, 1))
    shape = median_colour(tile[inside > _eroded(inside, max(width // 6, 3))])
    if _levels_apart(shape, fill) > noise:
        contrast = _contrast(tile, shape)
        face = _hull((contrast <= noise) & inside)
        return Layers(fill, shape, find_letter(tile, shape, contrast * face, noise))
    contrast = _contrast(tile, fill)
    rim = contrast * (area > _eroded(area, max(width // 16, 2)))
    hoop = median_colour(tile[rim >= max(_HOOP_INK_SHARE * rim.max(), 1)])
    face = _hull(_largest_part((contrast <= noise) & inside))
    return Layers(fill, fill, find_letter(tile, fill, contrast * face, noise), hoop=hoop)


def _is_shape(layers: Layers, area: Mask) -> bool:
    """Whether an area is truly a shape behind the letter, and not the letter itself.

    It must be a large disc, or bear a clear letter. A smudged D or O seems to bear its own hole.
    """
    letter, sides = layers.letter, bounding_box(area)[2:]
    is_empty_hoop = layers.hoop is not None and not letter.height
    is_an_o = is_empty_hoop and max(sides) < _LARGEST_O_TILES * max(area.shape)
    if _is_disc(area, _LARGE_SHAPE_TILES) and not is_an_o:
        return True
    if not letter.height or _levels_apart(letter.ink, layers.shape) <= _MOST_NOISE_LEVELS:
        return False
    could_be_hole = _levels_apart(letter.ink, layers.fill) < _LIKE_FILL_LEVELS
    is_large = min(sides) > _LARGE_SHAPE_TILES * min(area.shape)
    return is_large or not could_be_hole or _is_disc(area, _LEAST_SHAPE_TILES)


def _is_disc(area: Mask, least_tiles: float) -> bool:
    """Whether an area is a disc in the middle of the tile, and at least so wide."""
    box, (height, width) = bounding_box(area), area.shape
    off_middle = abs(box.middle_x - width / 2) + abs(box.middle_y - height / 2)
    if (
        off_middle >= _DISC_OFF_MIDDLE_TILES * width
        or abs(box.width - box.height) > _DISC_UNEVEN_WIDTHS * box.width + 1
        or box.width < least_tiles * min(height, width)
    ):
        return False
    radius = cv2.minEnclosingCircle(cv2.findNonZero(area))[1] + 0.5
    return cv2.countNonZero(area) > _DISC_SHARE * np.pi * radius**2


def _levels_apart(one: Rgb, other: Rgb) -> int:
    return int(np.abs(one.astype(int) - other).max())


def _contrast(tile: Frame, ground: Rgb) -> Mask:
    """How many levels each pixel is from a colour."""
    return largest_channel(cv2.absdiff(tile, np.array([*ground, 0], np.float64)))


def _eroded(mask: Mask, pixels: int) -> Mask:
    return np.asarray(cv2.erode(mask, _SQUARE, iterations=pixels, borderValue=(0,)))


def _hull(mask: NDArray[np.uint8 | np.bool_], rim_px: int = 1) -> Mask:
    """The convex hull of a mask, less its rim, where colours blend."""
    hull = np.zeros(mask.shape, np.uint8)
    if contours := contours_of(mask):
        cv2.fillConvexPoly(hull, cv2.convexHull(np.concatenate(contours)), (1,))
    return _eroded(hull, rim_px)


def _largest_part(mask: Mask) -> NDArray[np.bool_]:
    labels = np.asarray(cv2.connectedComponents(mask, connectivity=4)[1])
    sizes = np.bincount(labels.ravel(), minlength=2)
    return np.asarray(labels == 1 + sizes[1:].argmax())
