"""A frame's tiles and keys as elements, with the letters that the network reads on them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import median

import numpy as np
from msgspec.structs import replace

from autosolver.vision.boards.cells import NEAR_SIZE, alike, find_cells
from autosolver.vision.boards.grids import grids_among
from autosolver.vision.boards.tiles import Tile, read_tile
from autosolver.vision.boards.unframed import letter_boxes
from autosolver.vision.geometry import Box, Frame, Mask
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.keyboard import groups_of_keys
from autosolver.vision.text.glyphs import NO_GLYPH
from autosolver.vision.text.letters import (
    ALL_LATIN,
    NO_LETTER,
    SCRIPTS,
    Floats,
    costs_in,
    costs_in_any_case,
    form_costs,
)

READ_CONFIDENCE = 0.9
"""The confidence of whatever is read from pixels, unless it is a damaged glyph."""
_DAMAGED_CONFIDENCE, _DAMAGED_COST, _MOST_RIVALS = 0.3, 1.5, 30
"""A glyph is damaged if no letter fits it within this cost, or if it may be more letters."""
_RIVAL_COST = 9.0
"""A letter that fits a glyph worse than the best one by more than this is not on that tile."""
_RARE_COST = 2.0
"""What it costs a letter to be other than a plain Latin one or a digit."""
_LETTERS = "".join(SCRIPTS)
_IS_RARE = np.array([not (each.isascii() and each.isalnum()) for each in _LETTERS])
_LEAST_KEY_PX, _LEAST_KEY_ASPECT = 18, 0.45
_MOST_BARE_LETTERS = 1500
_LEAST_GAP_HEIGHTS, _ROW_REACH_HEIGHTS = 0.4, 30
"""The least space to each side of a bare letter, and how far others may be and share its row."""
_ROW_HEIGHT_SHARE = 0.55
_RIM_AREA_SHARE = 1 / 3
"""A mark that spans so much of an empty tile is its rim or its shadow."""
_TILE_HEIGHTS, _TILE_WIDTHS = 1.75, 1.4
"""The least side of a bare letter's tile, by the height of its row and by the widest letter."""


def framed_tiles(frame: Frame, edges: Mask) -> dict[Box, Tile]:
    """The tiles that have an edge: those of grids, and other cells with a letter, such as keys."""
    cells = find_cells(edges)
    tiles = {
        box: read_tile(frame, box) for grid in grids_among(frame, cells) for box in grid.boxes()
    }
    for cell in cells:
        if cell.height >= _LEAST_KEY_PX and alike(cell.width, cell.height, _LEAST_KEY_ASPECT):
            tile = read_tile(frame, cell)
            if tile.whole and tile.lettered and not any(map(cell.overlap, tiles)):
                tiles[cell] = tile
    return tiles


def tile_elements(frame: Frame, edges: Mask, framed: dict[Box, Tile]) -> list[Element]:
    """The framed tiles, and a made-up one round each letter that stands alone with no frame."""
    tiles = framed
    bare = _bare_letters(edges, framed)
    for box in (_tile_round(letter, bare) for letter in bare):
        if (tile := read_tile(frame, box)).lettered and tile.whole:
            tiles = {b: t for b, t in tiles.items() if not b.holds(box)} | {box: tile}
    empty = [Element(Kind.TILE, box) for box, t in tiles.items() if t.whole and not t.lettered]
    forms = {}
    for box, tile in tiles.items():
        if tile.lettered:
            letter, costs = _read_glyph(tile.glyph.tobytes())
            forms[replace(letter, box=box, is_covered=not tile.whole)] = costs
    keys = dict(pair for group in groups_of_keys([*forms]) for pair in _read_keys(group, forms))
    return empty + [keys.get(letter, letter) for letter in forms]


def _bare_letters(edges: Mask, tiles: dict[Box, Tile]) -> list[Box]:
    """The letters that are in no word, and are neither a tile's letter nor part of its rim."""
    letters = letter_boxes(edges)[:_MOST_BARE_LETTERS]
    left, top, width, height = np.array(letters).reshape(-1, 4).T
    right, bottom = left + width, top + height

    def is_alone(box: Box) -> bool:
        is_level = (top < box.bottom) & (bottom > box.y)
        is_near = np.maximum(left - box.right, box.x - right) < _LEAST_GAP_HEIGHTS * box.height
        is_around = (left < box.x) & (right > box.right) & (top < box.y)
        return int((is_level & is_near & ~is_around).sum()) == 1  # which is itself

    def is_a_tiles(box: Box) -> bool:
        return any(
            tile.lettered or (tile.whole and alike(box.area, place.area, _RIM_AREA_SHARE))
            for place, tile in tiles.items()
            if place.overlap(box)
        )

    return [box for box in letters if is_alone(box) and not is_a_tiles(box)]


def _tile_round(letter: Box, letters: Sequence[Box]) -> Box:
    """A square round a bare letter. Its row sizes it, as tails and stems make letters taller."""
    reach = letter.grown(_ROW_REACH_HEIGHTS * letter.height)._replace(
        y=letter.y, height=letter.height
    )
    level = (each for each in letters if each.overlap(reach))
    row = [each for each in level if alike(each.height, letter.height, _ROW_HEIGHT_SHARE)]
    height = median(each.height for each in row)
    widths = [each.width for each in letters if alike(each.height, height, NEAR_SIZE)]
    side = max(_TILE_HEIGHTS * height, _TILE_WIDTHS * max([letter.width, *widths]))
    return Box.centred(letter.middle_x, median(each.middle_y for each in row), side, side)


@lru_cache(maxsize=1024)
def _read_glyph(glyph: bytes) -> tuple[Element, Floats]:
    """A tile with the letters that a glyph may be, in any script or case; and each form's cost."""
    forms = form_costs([np.frombuffer(glyph, np.float32).reshape(NO_GLYPH.shape)])
    (costs,) = costs_in_any_case(forms, _LETTERS)
    order = np.argsort(costs + _RARE_COST * _IS_RARE)
    text, *rivals = (_LETTERS[at] for at in order[costs[order] <= costs.min() + _RIVAL_COST])
    if costs_in(forms, NO_LETTER).item() < costs.min() - _RIVAL_COST / 2:
        text = NO_LETTER
    is_damaged = costs.min() > _DAMAGED_COST or len(rivals) > _MOST_RIVALS
    confidence = _DAMAGED_CONFIDENCE if is_damaged else READ_CONFIDENCE
    tile = Element(Kind.TILE, Box(0, 0, 0, 0), text, confidence=confidence, rivals="".join(rivals))
    return tile, forms[0]


def _read_keys(
    keys: Sequence[Element], forms: dict[Element, Floats]
) -> Iterator[tuple[Element, Element]]:
    """Each key with a better reading of it, given that a keyboard has one script and no repeats."""
    keys = sorted(keys, key=lambda key: key.is_covered)  # a whole key wins a tie
    costs = np.array([forms[key] for key in keys])
    _, texts = min(_assigned(costs_in(costs, script), script) for script in SCRIPTS)
    for key, text in zip(keys, texts, strict=True):
        if key.may_hold(text) and key.text != NO_LETTER:
            yield key, replace(key, text=text, rivals=key.text + key.rivals)


def _assigned(costs: Floats, script: str) -> tuple[float, list[str]]:
    """The total cost and a different letter for each key, by matching the clearest pairs first."""
    if script == ALL_LATIN:
        costs = costs + _RARE_COST * np.array([not letter.isascii() for letter in script])
    texts, total = [NO_LETTER] * len(costs), _RIVAL_COST * len(costs)
    for key, letter in sorted(map(tuple, np.argwhere(costs <= _RIVAL_COST)), key=costs.__getitem__):
        if texts[key] == NO_LETTER and script[letter] not in texts:
            texts[key], total = script[letter], total + costs[key, letter] - _RIVAL_COST
    return total, texts
