"""Photographs of a screen: finding the tilt of a lattice of tiles, and undoing it."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from autosolver.vision.boards.cells import alike
from autosolver.vision.contours import edge_strength, is_convex
from autosolver.vision.geometry import Box, Frame

Points = NDArray[np.float64]
"""A row of x and y for each point."""
Homography = NDArray[np.float64]

_WORKING_SIDE_PX, _LEAST_SIDE_PX, _MOST_SIDE_PX = 1100, 12, 250
"""What a photograph is shrunk to, and the sides that its tiles may then have."""
_EDGE_LEVELS = (24, 12, 6, 3)
"""Steps in colour that count as an edge, once a camera's noise is blurred away."""
_NOISE_BLUR_PX, _SMOOTHED_LEVELS = 0.8, 25
_MOST_SEEDS, _FEWEST_TILES, _FEWEST_FOR_PERSPECTIVE = 20, 4, 8
_USUAL_STEP_TILES, _LIKE_STEP_SHARE, _SAME_MIDDLE_TILES = 1.2, 0.6, 0.2
_ROW_COSINE, _MOST_SHEAR_COSINE = 0.7, 0.27
"""The cosines between a row and the level, and a row and a column. Staggered keys have more."""
_GROWTH_STEPS = (1, 2, 3, 5, 8)
"""How far from its seed a lattice reaches in each round of fitting."""
_ON_LATTICE_STEPS, _LEVEL_TILES = 0.14, 0.012
"""How far a tile may be from its place, and from level with the next in a screenshot."""
_STEP_PX, _MARGIN_STEPS = 50, 8
"""The step from tile to tile in a straightened picture, and its margin round the lattice."""
_WHITE_QUANTILE, _WHITE_LEVELS = 0.99, 240
_AXES = np.array([(0.0, 0.0), (1, 0), (0, 1)])


class Straightened(NamedTuple):
    """A photograph made upright, and the map from its pixels back to the original's."""

    frame: Frame
    to_photo: Homography

    def in_photo(self, box: Box) -> Box:
        """An upright box of the same size at a box's place in the photograph."""
        middle, *ends = _mapped(_AXES * box[2:] + box.centre, self.to_photo)
        return Box.centred(*middle, *np.linalg.norm(ends - middle, axis=1))

    def turns(self) -> Iterator["Straightened"]:
        """The picture after one, two and three quarter turns."""
        frame, to_photo = self
        for _ in range(3):
            to_photo = to_photo @ [[0, -1, frame.shape[1]], [1, 0, 0], [0, 0, 1]]
            frame = np.ascontiguousarray(np.rot90(frame))
            yield Straightened(frame, to_photo)


class _Lattice(NamedTuple):
    """Tiles at any angle: their columns and rows, where they are seen, and the map between."""

    places: Points
    middles: Points
    fit: Homography
    side: float

    @property
    def steps(self) -> Points:
        """The vectors from a tile to the next in its row, and to the next in its column."""
        origin, *ends = _mapped(_AXES, self.fit)
        return np.asarray(ends - origin)

    @property
    def is_upright(self) -> bool:
        """Whether rows are level and equally long, and columns plumb, as in a screenshot."""
        apart = self.places[:, None] - self.places
        in_row = (apart[..., 0] > 1) & (apart[..., 1] == 0)
        steps = (self.middles[:, None] - self.middles)[in_row] / apart[in_row][:, :1]
        rows = self.places[in_row.nonzero()[0], 1]
        if not len(steps):
            return True
        lengths = [np.median(steps[rows == row, 0]) for row in np.unique(rows)]
        tilts = abs(np.median(steps[:, 1])), np.ptp(lengths) / 3, abs(self.steps[1, 0]) / 3
        return bool(max(tilts) < _LEVEL_TILES * self.side)


def straightened(frame: Frame) -> Straightened | None:
    """Make a frame's largest lattice upright and its white neutral. None if it is not tilted."""
    scale = min(_WORKING_SIDE_PX / max(frame.shape), 1)
    if min(frame.shape[:2]) * scale < _LEAST_SIDE_PX:
        return None
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    lattices = _lattices(_shapes(np.asarray(cv2.GaussianBlur(small, (0, 0), _NOISE_BLUR_PX))))
    best = max(lattices, key=lambda each: len(each.places) * each.side**2, default=None)
    if not best or best.is_upright:
        return None
    lengths, first = np.linalg.norm(best.steps, axis=1), best.places.min(axis=0) - _MARGIN_STEPS
    step = _STEP_PX * lengths / lengths[0]
    to_small = best.fit @ [[1 / step[0], 0, first[0]], [0, 1 / step[1], first[1]], [0, 0, 1]]
    width, height = ((best.places.max(axis=0) + _MARGIN_STEPS - first) * step).astype(int).tolist()
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
    upright = cv2.warpPerspective(small, to_small, (width, height), flags=flags)
    smooth = cv2.bilateralFilter(upright, d=5, sigmaColor=_SMOOTHED_LEVELS, sigmaSpace=3)
    tiles = Box(0, 0, width, height).grown(-round((_MARGIN_STEPS - 0.5) * step.min()))
    return Straightened(_whitened(smooth, tiles), np.diag([1 / scale, 1 / scale, 1]) @ to_small)


def _whitened(frame: MatLike, tiles: Box) -> Frame:
    """Balance and brighten a photograph, by the lightest grey among its tiles."""
    pixels = tiles.crop(np.asarray(frame))[::2, ::2].reshape(-1, 3) + 1.0
    greys = pixels.min(axis=1)
    white = np.median(pixels[greys >= np.quantile(greys, _WHITE_QUANTILE)], axis=0)
    gains = white.max() / white * max(_WHITE_LEVELS / pixels.max(), 1)
    return np.asarray(cv2.transform(frame, np.diag(gains)))


def _shapes(frame: Frame) -> NDArray[np.float64]:
    """The side, x and y of each convex shape that could be a tile at any angle, largest first."""
    edges, shapes = edge_strength(frame), []
    for level in _EDGE_LEVELS:
        mask = (edges > level).view(np.uint8)
        for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if 3 * _LEAST_SIDE_PX < len(outline) < 4 * _MOST_SIDE_PX and is_convex(outline):
                middle, sides, _ = cv2.minAreaRect(outline)
                if min(sides) > max(_LEAST_SIDE_PX, max(sides) / 2):
                    shapes.append((min(sides), *middle))
    found = np.array(sorted(shapes, reverse=True)).reshape(-1, 3)
    side, apart = found[:, 0], np.linalg.norm(found[:, None, 1:] - found[:, 1:], axis=2)
    is_inner_edge = (apart < _SAME_MIDDLE_TILES * side) & (side < 2 * side[:, None])
    return np.asarray(found[~np.tril(is_inner_edge, -1).any(axis=1)])


def _lattices(shapes: NDArray[np.float64]) -> Iterator[_Lattice]:
    """The lattice that grows from each of the largest shapes and its nearest neighbours."""
    for side, *middle in shapes[:_MOST_SEEDS]:
        like = shapes[[alike(side, other) for other in shapes[:, 0]], 1:]
        if (fit := _first_fit(np.array(middle), like, side)) is None:
            continue
        for reach in _GROWTH_STEPS:
            exact = _mapped(like, np.asarray(np.linalg.pinv(fit)))
            nearest = exact.round()
            is_on = (abs(exact - nearest) < _ON_LATTICE_STEPS) & (abs(nearest) <= reach)
            places, middles = nearest[is_on.all(axis=1)], like[is_on.all(axis=1)]
            fit = _refitted(fit, places, middles)
        lattice = _Lattice(places, middles, fit, side)
        if len(places) >= _FEWEST_TILES and _cosine(*lattice.steps) < _MOST_SHEAR_COSINE:
            yield lattice


def _first_fit(seed: Points, others: Points, side: float) -> Homography | None:
    """The map from places to middles that a tile's nearest neighbours suggest, if it has any."""
    steps = sorted(others - seed, key=np.linalg.norm)
    steps = [s for s in steps if alike(np.hypot(*s), _USUAL_STEP_TILES * side, _LIKE_STEP_SHARE)]
    across = next((s * np.sign(s[0]) for s in steps if _cosine(s, _AXES[1]) > _ROW_COSINE), None)
    if across is None:
        return None
    square = across[::-1] * (-1, 1)
    down = next((step for step in steps if _cosine(step, across) < _MOST_SHEAR_COSINE), square)
    return np.vstack([np.column_stack([across, down * np.sign(down[1]), seed]), (0, 0, 1)])


def _refitted(fit: Homography, places: Points, middles: Points) -> Homography:
    """The map from places to middles: in perspective if two rows and two columns settle that."""
    lines = min((np.unique(each, return_counts=True)[1] > 1).sum() for each in places.T)
    if len(places) >= _FEWEST_FOR_PERSPECTIVE and lines > 1:
        found = cv2.findHomography(places, middles)[0]
        return fit if found is None else np.asarray(found)
    if len(places) <= 1:
        return fit
    turn = cv2.estimateAffinePartial2D(_mapped(places, fit), middles)[0]
    return fit if turn is None else np.asarray(np.vstack([turn, (0, 0, 1)]) @ fit)


def _cosine(one: Points, other: Points) -> float:
    """The cosine of the acute angle between two directions."""
    return float(abs(one @ other) / np.hypot(*one) / np.hypot(*other))


def _mapped(points: Points, homography: Homography) -> Points:
    return np.asarray(cv2.perspectiveTransform(points[None], homography)[0])
