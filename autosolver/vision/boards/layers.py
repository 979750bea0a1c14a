"""Peeling a tile: its fill, then any shape on that, then the letter on top."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.cells import largest_channel
from autosolver.vision.contours import is_convex
from autosolver.vision.geometry import Box, Frame, Mask
from autosolver.vision.text.glyphs import NO_GLYPH, Glyph, glyph_of

Rgb = NDArray[np.uint8]
Ring = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The rows and columns of points round the letter."""

RING_RADIUS, _SMALL_RADIUS, _LARGE_RADIUS = 0.39, 0.31, 0.45
"""In tiles. The first is outside most letters, and inside the outline even of a round tile."""
_EVEN_SHARE, _WHOLE_SHARE = 0.7, 0.62
"""How much of a ring is judged for evenness, and how much must be fill on a whole tile."""
LEAST_STEP, _MOST_STEP = 14, 60
"""In levels. A smaller step in colour is noise, and a larger one never is."""
_FAINTEST_INK, _LIKE_FILL, _BRIGHTEST_GLOSS = 22, 40, 100
"""In levels. An emoji square has a highlight in its corner, fainter than any letter there."""
_GRADIENT_LEVELS, _STEEPEST_GRADIENT = 30, 0.16
"""A gradient's least range, and the share of it that one line of pixels may cross."""
_UNEVEN_TILES, _MOST_OUTLINE_TILES = 0.2, 0.34
_LEAST_SHAPE_TILES, _LARGE_SHAPE_TILES, _LARGEST_O_TILES = 0.52, 0.66, 0.75
"""A shape behind the letter, one that is no smudged letter, and an empty ring that is no O."""
_DISC_SHARE, _SHAPE_SHARE, _SOLID_SHARE, _PLUMP_HOLE = 0.82, 0.93, 0.85, 0.36
"""How much a disc fills of its circle, a shape of its hull and ink of a shape; a hole's width."""
_LEAST_LETTER_TILES, _LEAST_LETTER_PX, _MOST_LETTER_TILES = 0.13, 5, 0.93
_WIDEST_LETTER_HEIGHTS, _MOST_PIECES, _CORE_TILES = 1.9, 5, 0.45
_MOST_ACROSS_TILES, _MOST_DOWN_TILES, _MINUS_DOWN_TILES = 0.26, 0.25, 0.12
"""How far a letter may be from the middle of a whole tile."""
_LEAST_SIGN_PX, _SIGN_INK = 3, 0.7
"""A sign is at least so large, and covers at most this share of its box."""
_CARET_TILES, _CARET_WIDTHS = 0.33, 15
_SQUARE = np.ones((3, 3), np.uint8)


class Layers(NamedTuple):
    """The colours of a tile from the bottom up, and its letter. `Tile` explains the rest."""

    fill: Rgb
    shape: Rgb
    ink: Rgb
    ring: Rgb | None
    """The colour of a hollow shape round the letter."""
    whole: bool
    glyph: Glyph = NO_GLYPH
    letter_height: int = 0
    offset: tuple[float, float] = (0, 0)


def peel(tile: Frame) -> Layers:
    """The layers of a tile. A heavy letter can pass for the fill, so the rim has a second say."""
    tile, rings = _without_gradient(tile), _rings(*tile.shape[:2])
    ring = _evenest(tile, rings)
    layers = _peeled(tile, ring)
    return _peeled(tile, rings[-1]) if ring is rings[1] and not layers.whole else layers


def _peeled(tile: Frame, ring: Ring) -> Layers:
    """The layers of a tile whose fill is the colour of a ring."""
    height, width = tile.shape[:2]
    fill = _middle_colour(tile[ring])
    contrast = _contrast(tile, fill)
    if contrast[height // 7 : -height // 7, width // 12 : -width // 7].max() <= LEAST_STEP:
        return Layers(fill, fill, fill, None, whole=True)
    around = np.sort(contrast[ring])
    step = min(LEAST_STEP + 2.5 * float(around[len(around) // 2]), _MOST_STEP)
    face = _face(contrast <= step, ring)
    whole = _fills_tile(face) and bool(around[int(_WHOLE_SHARE * len(around))] <= step)
    plain = Layers(fill, fill, fill, None, whole)
    if (area := _decoration(contrast, face, step)) is not None:
        decorated = _on_shape(plain, tile, contrast, area, step)
        is_an_o = decorated.ring is not None and not decorated.letter_height
        is_an_o &= max(cv2.boundingRect(area)[2:]) < _LARGEST_O_TILES * max(height, width)
        if (_is_round(area) and not is_an_o) or _is_written_on(decorated, area):
            return decorated
    centred = _with_letter(plain, tile, contrast * face, step)
    if whole and not (centred.whole and centred.letter_height):
        return _with_letter_at_top(plain, tile, contrast * face, step) or centred
    return centred


def _with_letter_at_top(plain: Layers, tile: Frame, contrast: Mask, step: float) -> Layers | None:
    """The layers with a letter that stands at the top or in the corner, if there is one."""
    height, width = contrast.shape
    box = Box(*cv2.boundingRect((contrast > max(_FAINTEST_INK, 2 * step)).view(np.uint8)))
    is_placed = box.y < height / 4 and box.bottom < 0.7 * height and box.middle_x < 0.6 * width
    is_sized = box.height >= max(_LEAST_LETTER_TILES * height, _LEAST_LETTER_PX + 1)
    is_sized &= box.width <= _WIDEST_LETTER_HEIGHTS * box.height
    if not (is_placed and is_sized and contrast.max() > _BRIGHTEST_GLOSS):
        return None
    shift = (height // 2 - box.centre[1], width // 2 - box.centre[0])
    moved = _with_letter(
        plain, np.roll(tile, shift, (0, 1)), np.roll(contrast, shift, (0, 1)), step
    )
    offset = (box.middle_x / width - 0.5, box.middle_y / height - 0.5)
    return moved._replace(offset=offset) if moved.whole and moved.letter_height else None


def _without_gradient(tile: Frame) -> Frame:
    """The tile with a fill that shades from top to bottom made flat. A flip has sharp steps."""
    height, width = tile.shape[:2]
    inner = slice(height // 10, height - height // 10)
    left, right = (tile[:, x].astype(np.int16) for x in (width // 8, width - 1 - width // 8))
    spread = np.ptp(left[inner], axis=0).max()
    if spread < _GRADIENT_LEVELS or np.abs(left - right)[inner].max() > LEAST_STEP:
        return tile
    if np.abs(np.diff(left[inner], axis=0)).max() > _STEEPEST_GRADIENT * spread:
        return tile
    ground = np.median(left[inner], axis=0).astype(np.int16)
    is_ground = np.abs(tile - left[:, None]).max(axis=2, keepdims=True) <= LEAST_STEP
    return np.where(is_ground, ground, tile).astype(np.uint8)


def _is_written_on(layers: Layers, area: Mask) -> bool:
    """Whether a small shape bears a letter. A smudged D or O seems to: its own hole."""
    ink = layers.ink.astype(int)
    clear = layers.letter_height > 0 and np.abs(ink - layers.shape).max() > _MOST_STEP
    like_a_hole = np.abs(ink - layers.fill).max() < _LIKE_FILL
    large = min(cv2.boundingRect(area)[2:]) > _LARGE_SHAPE_TILES * min(area.shape)
    return bool(clear and (large or not like_a_hole or _is_round(area, _LEAST_SHAPE_TILES)))


def _evenest(tile: Frame, rings: list[Ring]) -> Ring:
    """The ring that is most nearly of one colour. The first has a start on the others."""
    spreads: list[int] = []
    for ring in rings:
        steps = np.abs(tile[ring].astype(np.int16) - _middle_colour(tile[ring])).max(axis=1)
        spread = int(np.sort(steps)[int(_EVEN_SHARE * len(steps))])
        spreads.append(spread + (LEAST_STEP // 2 if spreads else 0))
        if spread <= LEAST_STEP // 2:
            break
    return rings[spreads.index(min(spreads))]


@lru_cache(maxsize=64)
def _rings(height: int, width: int) -> list[Ring]:
    """The usual ring, and a smaller and a larger one for when it runs along a disc's edge."""
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    least = min(height, width)
    radii = [
        (RING_RADIUS * (height - 2), RING_RADIUS * (width - 2)),
        (_SMALL_RADIUS * least, _SMALL_RADIUS * least),
        (_LARGE_RADIUS * (height - 2), _LARGE_RADIUS * (width - 2)),
    ]
    return [
        (
            ((height - 1) / 2 + down * np.sin(angles)).round().astype(np.intp),
            ((width - 1) / 2 + across * np.cos(angles)).round().astype(np.intp),
        )
        for down, across in radii
    ]


def _on_shape(plain: Layers, tile: Frame, contrast: Mask, area: Mask, step: float) -> Layers:
    """The layers of a tile with a shape, solid or hollow, that covers this area."""
    width = tile.shape[1]
    inside = _shrunk(area, max(width // 24, 1))
    shape = _middle_colour(tile[inside > _shrunk(inside, max(width // 6, 3))])
    if np.abs(shape.astype(int) - plain.fill).max() > step:
        layers = plain._replace(shape=shape, ink=shape)
        contrast = _contrast(tile, shape)
        face = _hull((contrast <= step).view(np.uint8) & inside)
    else:
        rim = contrast * (area > _shrunk(area, max(width // 16, 2)))
        layers = plain._replace(ring=_middle_colour(tile[rim >= max(0.8 * rim.max(), 1)]))
        face = _hull(_largest((contrast <= step).view(np.uint8) & inside))
    return _with_letter(layers, tile, contrast * face, step)


def _middle_colour(colours: NDArray[np.uint8]) -> Rgb:
    if not len(colours):
        return np.zeros(3, np.uint8)
    return np.asarray(np.sort(colours, axis=0)[len(colours) // 2])


def _contrast(tile: Frame, ground: Rgb) -> Mask:
    return largest_channel(np.asarray(cv2.absdiff(tile, np.array([*ground, 0], np.float64))))


def _shrunk(mask: Mask, pixels: int) -> Mask:
    return np.asarray(cv2.erode(mask, _SQUARE, iterations=pixels, borderValue=(0,)))


def _hull(mask: Mask, rim: int = 1) -> Mask:
    """The convex hull, less its rim, where colours blend."""
    hull = np.zeros_like(mask)
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if contours:
        cv2.fillConvexPoly(hull, cv2.convexHull(np.concatenate(contours)), (1,))
    return _shrunk(hull, rim)


def _largest(mask: Mask) -> Mask:
    labels = np.asarray(cv2.connectedComponents(mask, connectivity=4)[1])
    sizes = np.bincount(labels.ravel(), minlength=2)
    return np.asarray(labels == 1 + sizes[1:].argmax()).view(np.uint8)


def _face(is_fill: NDArray[np.bool_], ring: Ring) -> Mask:
    """The inside of the tile: the hull of the stretches of fill that the ring runs through."""
    count, found = cv2.connectedComponents(is_fill.view(np.uint8), connectivity=4)
    labels = np.asarray(found)
    crossed = np.bincount(labels[ring], minlength=count) >= 4
    crossed[0] = False
    return _hull(crossed.view(np.uint8).take(labels.astype(np.intp)))


def _fills_tile(face: Mask) -> bool:
    """Whether a face is whole. An outline takes as much from its height as from its width."""
    _, _, width, height = cv2.boundingRect(face)
    lost_height, lost_width = face.shape[0] - height, face.shape[1] - width
    even = abs(lost_height - lost_width) <= _UNEVEN_TILES * min(face.shape) + 1
    most = _MOST_OUTLINE_TILES * max(face.shape) + 2
    return bool(even and max(lost_height, lost_width) <= most) or _is_round(
        face, _LEAST_SHAPE_TILES
    )


def _is_round(area: Mask, least_size: float = _LARGE_SHAPE_TILES) -> bool:
    """Whether an area is a disc in the middle of the tile. By default, one larger than any O."""
    box = Box(*cv2.boundingRect(area))
    height, width = area.shape
    centred = abs(box.middle_x - width / 2) + abs(box.middle_y - height / 2) < 0.1 * width
    even = abs(box.width - box.height) <= 0.08 * box.width + 1
    large = box.width >= least_size * min(height, width)
    if not (centred and even and large):
        return False
    radius = cv2.minEnclosingCircle(cv2.findNonZero(area))[1] + 0.5
    return cv2.countNonZero(area) > _DISC_SHARE * np.pi * radius**2


def _decoration(contrast: Mask, face: Mask, step: float) -> Mask | None:
    """The area of a large convex shape on the fill, unless it is itself a letter such as O."""
    marked = (contrast > step).view(np.uint8) & face
    if min(cv2.boundingRect(marked)[2:]) < _LEAST_SHAPE_TILES * min(face.shape):
        return None
    if _is_round(hull := _hull(marked, 0)):
        return hull
    contours = cv2.findContours(marked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    contour = max(contours, key=cv2.contourArea)
    if min(cv2.boundingRect(contour)[2:]) < _LEAST_SHAPE_TILES * min(face.shape) or not is_convex(
        contour, _SHAPE_SHARE
    ):
        return None
    area = np.zeros_like(face)
    cv2.drawContours(area, [contour], 0, (1,), cv2.FILLED)
    return None if _is_bowl(contrast * area, area) else area


def _is_bowl(contrast: Mask, area: Mask) -> bool:
    """Whether the area is one colour, with only plump, empty holes: an O, a D or a B."""
    ink = (contrast > contrast.max() / 2).view(np.uint8)
    if min(np.divide(cv2.boundingRect(ink)[2:], cv2.boundingRect(area)[2:])) < 0.8:
        return False  # the strongest colour lies well inside
    contours, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    large = [index for index, contour in enumerate(contours) if len(contour) > 3]
    holes = [contours[index] for index in large if tree[0, index, 3] >= 0]
    if len(large) - len(holes) != 1:
        return False
    if not holes:  # a letter such as M, closed up by blur, has gaps; a shape has none
        return bool(ink.sum() < _SOLID_SHARE * area.sum())
    boxes = [Box(*cv2.boundingRect(hole)) for hole in holes]
    plump = all(box.width > _PLUMP_HOLE * box.height for box in boxes)
    return plump and all(is_convex(hole) for hole in holes)


def _without_shadow(tile: Frame, ground: Rgb, contrast: Mask) -> Mask:
    """The contrast of a letter without its shadow, which leaves the ground the opposite way.

    The letter goes further towards white or black, and is the lighter of the two as a rule. Only
    the middle has a say, since the rim may have lights and shadows of its own.
    """
    marked = contrast > LEAST_STEP
    rows, columns = np.nonzero(marked)
    off_middle = np.hypot(rows / len(marked) - 0.5, columns / marked.shape[1] - 0.5)
    steps = tile[marked].astype(np.float32) - ground
    room = np.where(steps > 0, 0.7 * (255.0 - ground) + 30, ground + 50.0)
    weights = (np.abs(steps) / room).max(axis=1, keepdims=True) ** 3 / contrast[marked][:, None]
    against = steps @ (steps * weights)[off_middle < _SMALL_RADIUS].sum(axis=0) < 0
    if against.any():
        contrast[marked] = np.where(against, 0, contrast[marked])
    return contrast


def _with_letter(layers: Layers, tile: Frame, contrast: Mask, step: float) -> Layers:
    """The layers with the letter in the middle. A word or a stray mark leaves a tile not whole."""
    height, width = contrast.shape
    contrast = _without_shadow(tile, layers.shape, _without_caret(contrast, step))
    peak = float(contrast[height // 4 : -height // 4, width // 4 : -width // 4].max())
    if peak < max(_FAINTEST_INK, 1.5 * step):
        return layers
    strokes = (contrast > max(0.35 * peak, step)).view(np.uint8)
    pieces = _central_pieces(strokes)
    if not pieces:
        return layers._replace(whole=layers.whole and strokes.mean() < 0.1)
    box = Box.around(pieces)
    across, down = abs(box.middle_x / width - 0.5), abs(box.middle_y / height - 0.5)
    minus = (
        down < _MINUS_DOWN_TILES
        and max(1.8 * box.height, 0.05 * width, 3) <= box.width < 0.55 * width
    )
    is_sign = minus or (box.width <= 2.5 * box.height and _is_openwork(box.crop(strokes)))
    least = max(_LEAST_LETTER_TILES * min(height, width), _LEAST_LETTER_PX, box.width / 3)
    if not is_sign and box.height < least:
        is_mark = box.width < 0.75 * width  # a dot or a line that holds the letter's place
        return layers._replace(whole=layers.whole and is_mark and len(pieces) <= 3)
    narrow = box.width <= _WIDEST_LETTER_HEIGHTS * box.height or (minus and len(pieces) <= 2)
    fits = max(box.width / width, box.height / height) < _MOST_LETTER_TILES
    is_centred = across < _MOST_ACROSS_TILES and down < _MOST_DOWN_TILES
    single = narrow and fits and len(pieces) <= _MOST_PIECES
    band = strokes[box.y : box.bottom]
    alone = cv2.countNonZero(band) < 1.25 * cv2.countNonZero(box.crop(strokes))  # not in a word
    letter = box.grown(1).crop(contrast)
    ink = _middle_colour(box.grown(1).crop(tile)[letter >= 0.85 * letter.max()])
    return layers._replace(
        ink=ink,
        whole=layers.whole and is_centred and single and alone,
        glyph=glyph_of(letter, 0.95 * max(float(letter.max()), 1)),
        letter_height=box.height,
        offset=(box.middle_x / width - 0.5, box.middle_y / height - 0.5),
    )


def _is_openwork(strokes: Mask) -> bool:
    """Whether a mark has arms or gaps, as `*` and `=` have and a dot has not."""
    return min(strokes.shape) >= _LEAST_SIGN_PX and float(strokes.mean()) < _SIGN_INK


def _without_caret(contrast: Mask, step: float) -> Mask:
    """The contrast without a cursor: a hairline that overtops any letter at both ends."""
    marked = contrast > 2 * step
    lengths = marked.sum(axis=0)
    longest = int(lengths.max())
    columns = np.flatnonzero(lengths > 0.9 * longest)
    if not longest or longest < max(
        _CARET_TILES * len(marked), _CARET_WIDTHS * int(np.ptp(columns) + 1)
    ):
        return contrast
    line = np.flatnonzero(marked[:, columns[0]])
    marked[:, columns] = False
    rest = np.flatnonzero(marked.any(axis=1))
    if len(rest) and not (line[0] < rest[0] and rest[-1] < line[-1] - 1):
        return contrast
    contrast[:, columns] = 0
    return contrast


def _central_pieces(strokes: Mask) -> list[Box]:
    """The parts of a letter, accents too, without badges in the corners or bars along the sides."""
    height, width = strokes.shape
    contours = cv2.findContours(strokes, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [Box(*cv2.boundingRect(contour)) for contour in contours]
    middle = Box.centred(width / 2, height / 2, _CORE_TILES * width, _CORE_TILES * height)
    core = [box for box in boxes if box.overlap(middle)]
    if not core:
        return []
    body = Box.around(core)
    reach = Box(body.x, body.y - body.height // 3, body.width, body.height * 3 // 2).grown(1)
    return [
        box for box in boxes if box.overlap(reach) and box.width <= body.width + body.height / 2
    ]
