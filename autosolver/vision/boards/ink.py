"""Finding the letter on a tile, and telling it from a dot, a caret, a shadow or a line of text."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.contours import bounding_box, contours_of
from autosolver.vision.geometry import Box, Frame, Mask
from autosolver.vision.text.glyphs import NO_GLYPH, Glyph, glyph_of

Rgb = NDArray[np.uint8]

NOISE_LEVELS = 14
"""A smaller step in colour is always noise."""
INNER_RADIUS_TILES = 0.31
_FAINTEST_INK_LEVELS, _FAINTEST_INK_NOISES = 22, 1.5
_BRIGHTEST_GLOSS_LEVELS = 100
"""An emoji square has a highlight in its corner, fainter than any letter there."""
_STROKE_SHARE, _INK_SHARE, _FULL_INK_SHARE = 0.35, 0.85, 0.95
"""Shares of a letter's strongest contrast: where it begins, has its true colour, and is solid."""
_LEAST_LETTER_TILES, _LEAST_LETTER_PX, _MOST_LETTER_TILES = 0.13, 5, 0.93
_WIDEST_LETTER_HEIGHTS, _WIDEST_SIGN_HEIGHTS, _LEAST_LINE_HEIGHTS = 1.9, 2.5, 3
_MOST_LETTER_PIECES, _MOST_PLACEHOLDER_PIECES, _MOST_MINUS_PIECES = 5, 3, 2
_CORE_TILES, _OFF_ACROSS_TILES, _OFF_DOWN_TILES = 0.45, 0.26, 0.25
_LEAST_MINUS_TILES, _MOST_MINUS_TILES, _MINUS_OFF_DOWN_TILES = 0.05, 0.55, 0.12
_LEAST_MINUS_HEIGHTS, _LEAST_SIGN_PX, _MOST_SIGN_INK_SHARE = 1.8, 3, 0.7
_WIDEST_PLACEHOLDER_TILES, _MOST_STRAY_SHARE, _MOST_INK_BESIDE_SHARE = 0.75, 0.1, 0.25
_CORNER_TOP_TILES, _CORNER_BOTTOM_TILES, _CORNER_MIDDLE_TILES = 0.25, 0.7, 0.6
"""How far down a letter at the top may begin and end, and how far right its middle may be."""
_LEAST_CARET_TILES, _LEAST_CARET_WIDTHS, _CARET_LINE_SHARE = 0.33, 15, 0.9


class Letter(NamedTuple):
    """What is written on a tile. With no letter, `height` is 0 and `ink` is the ground's colour."""

    ink: Rgb
    is_clean: bool = True
    """Whether nothing else is there, as a word or a stray mark would be."""
    glyph: Glyph = NO_GLYPH
    height: int = 0
    offset: tuple[float, float] = (0, 0)


def median_colour(colours: NDArray[np.uint8]) -> Rgb:
    if not len(colours):
        return np.zeros(3, np.uint8)
    return np.asarray(np.sort(colours, axis=0)[len(colours) // 2])


def find_letter(tile: Frame, ground: Rgb, contrast: Mask, noise: float) -> Letter:
    """The letter in the middle of a tile.

    `contrast` is how far each pixel is from the ground, and means nothing up to `noise` levels.
    """
    height, width = contrast.shape
    contrast = _without_shadow(tile, ground, _without_caret(contrast, noise))
    peak = float(contrast[height // 4 : -height // 4, width // 4 : -width // 4].max())
    if peak < max(_FAINTEST_INK_LEVELS, _FAINTEST_INK_NOISES * noise):
        return Letter(ground)
    strokes = (contrast > max(_STROKE_SHARE * peak, noise)).view(np.uint8)
    pieces = _central_pieces(strokes)
    if not pieces:
        return Letter(ground, bool(strokes.mean() < _MOST_STRAY_SHARE))
    box = Box.around(pieces)
    is_minus = _is_minus(box, height, width)
    least = max(_LEAST_LETTER_TILES * min(height, width), _LEAST_LETTER_PX)
    is_small = box.height < least or box.width > _LEAST_LINE_HEIGHTS * box.height
    if is_small and not (is_minus or _is_sign(box.crop(strokes))):
        is_placeholder = box.width < _WIDEST_PLACEHOLDER_TILES * width  # a dot or a short line
        return Letter(ground, is_placeholder and len(pieces) <= _MOST_PLACEHOLDER_PIECES)
    across, down = box.middle_x / width - 0.5, box.middle_y / height - 0.5
    is_narrow = box.width <= _WIDEST_LETTER_HEIGHTS * box.height
    own, in_line = (cv2.countNonZero(p) for p in (box.crop(strokes), strokes[box.y : box.bottom]))
    is_clean = (
        (is_narrow or (is_minus and len(pieces) <= _MOST_MINUS_PIECES))
        and len(pieces) <= _MOST_LETTER_PIECES
        and max(box.width / width, box.height / height) < _MOST_LETTER_TILES
        and abs(across) < _OFF_ACROSS_TILES
        and abs(down) < _OFF_DOWN_TILES
        and in_line - own < _MOST_INK_BESIDE_SHARE * own
    )
    letter = box.grown(1).crop(contrast)
    ink = median_colour(box.grown(1).crop(tile)[letter >= _INK_SHARE * letter.max()])
    glyph = glyph_of(letter, _FULL_INK_SHARE * max(float(letter.max()), 1))
    return Letter(ink, is_clean, glyph, box.height, (across, down))


def find_letter_at_top(tile: Frame, ground: Rgb, contrast: Mask, noise: float) -> Letter | None:
    """The letter at the top of a tile or in its top left corner, if there is one."""
    height, width = contrast.shape
    box = bounding_box((contrast > 2 * noise).view(np.uint8))
    if not (
        box.y < _CORNER_TOP_TILES * height
        and box.bottom < _CORNER_BOTTOM_TILES * height
        and box.middle_x < _CORNER_MIDDLE_TILES * width
        and box.height >= max(_LEAST_LETTER_TILES * height, _LEAST_LETTER_PX + 1)
        and box.width <= _WIDEST_LETTER_HEIGHTS * box.height
        and contrast.max() > _BRIGHTEST_GLOSS_LEVELS
    ):
        return None
    to_middle = (height // 2 - box.centre[1], width // 2 - box.centre[0])
    tile, contrast = (np.roll(each, to_middle, (0, 1)) for each in (tile, contrast))
    letter = find_letter(tile, ground, contrast, noise)
    offset = (box.middle_x / width - 0.5, box.middle_y / height - 0.5)
    return letter._replace(offset=offset) if letter.is_clean and letter.height else None


def _is_minus(box: Box, height: int, width: int) -> bool:
    """Whether a mark is a short dash halfway down a tile of this size."""
    least = max(_LEAST_MINUS_HEIGHTS * box.height, _LEAST_MINUS_TILES * width, _LEAST_SIGN_PX)
    is_halfway = abs(box.middle_y / height - 0.5) < _MINUS_OFF_DOWN_TILES
    return is_halfway and least <= box.width < _MOST_MINUS_TILES * width


def _is_sign(strokes: Mask) -> bool:
    """Whether a small mark has arms or gaps, as `*` and `=` have and a dot has not."""
    height, width = strokes.shape
    is_sized = min(height, width) >= _LEAST_SIGN_PX and width <= _WIDEST_SIGN_HEIGHTS * height
    return is_sized and float(strokes.mean()) < _MOST_SIGN_INK_SHARE


def _without_shadow(tile: Frame, ground: Rgb, contrast: Mask) -> Mask:
    """Erase a letter's shadow, whose colour lies on the other side of the ground's.

    The letter is the one that goes further towards white or black, and as a rule the lighter. Only
    the middle of the tile has a vote, since the rim may have lights and shadows of its own.
    """
    marked = contrast > NOISE_LEVELS
    rows, columns = np.nonzero(marked)
    off_middle = np.hypot(rows / len(marked) - 0.5, columns / marked.shape[1] - 0.5)
    steps = tile[marked].astype(np.float32) - ground
    room = np.where(steps > 0, 0.7 * (255.0 - ground) + 30, ground + 50.0)
    votes = (np.abs(steps) / room).max(axis=1, keepdims=True) ** 3 / contrast[marked][:, None]
    towards_ink = (steps * votes)[off_middle < INNER_RADIUS_TILES].sum(axis=0)
    contrast[marked] *= steps @ towards_ink >= 0
    return contrast


def _without_caret(contrast: Mask, noise: float) -> Mask:
    """Erase a text cursor: an upright hairline that reaches beyond any letter at both ends."""
    marked = contrast > 2 * noise
    lengths = marked.sum(axis=0)
    longest = int(lengths.max())
    columns = np.flatnonzero(lengths > _CARET_LINE_SHARE * longest)
    is_tall = longest >= _LEAST_CARET_TILES * len(marked)
    if not is_tall or longest < _LEAST_CARET_WIDTHS * (columns[-1] - columns[0] + 1):
        return contrast
    line = np.flatnonzero(marked[:, columns[0]])
    marked[:, columns] = False
    rest = np.flatnonzero(marked.any(axis=1))
    if not len(rest) or (line[0] < rest[0] and rest[-1] < line[-1] - 1):
        contrast[:, columns] = 0
    return contrast


def _central_pieces(strokes: Mask) -> list[Box]:
    """The parts of a letter, accents too, without badges in the corners or bars along the sides."""
    height, width = strokes.shape
    boxes = [bounding_box(contour) for contour in contours_of(strokes)]
    middle = Box.centred(width / 2, height / 2, _CORE_TILES * width, _CORE_TILES * height)
    core = [box for box in boxes if box.overlap(middle)]
    if not core:
        return []
    body = Box.around(core)
    accents = Box(body.x, body.y - body.height // 3, body.width, body.height * 3 // 2).grown(1)
    return [b for b in boxes if b.overlap(accents) and b.width <= body.width + body.height / 2]
