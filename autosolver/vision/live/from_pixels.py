"""A page's elements from its pixels alone: by contours, the letter network and the text engine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from statistics import median

import cv2
import numpy as np
from msgspec.structs import replace

from autosolver.vision.boards.cells import alike, edge_strength, find_cells
from autosolver.vision.boards.grids import grids_among
from autosolver.vision.boards.tiles import Tile, read_tile
from autosolver.vision.boards.unframed import letter_boxes
from autosolver.vision.geometry import Box, Frame, Mask, bounds
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.keyboard import groups_of_keys
from autosolver.vision.live.panels import dialog_among, find_panels
from autosolver.vision.live.plates import Plates, find_plates, has_focus_ring
from autosolver.vision.text.engine import read_line
from autosolver.vision.text.glyphs import NO_GLYPH
from autosolver.vision.text.letters import (
    NO_LETTER,
    SCRIPTS,
    Floats,
    costs_in,
    costs_in_any_case,
    form_costs,
)
from autosolver.vision.text.lines import find_lines

_LETTERS = "".join(SCRIPTS)
_IS_RARE = np.array([not (each.isascii() and each.isalnum()) for each in _LETTERS])
_RIVAL_NATS = 9.0
"""A letter that fits a glyph worse than the best one by more than this is not on that tile."""
_RARE_NATS = 2.0
"""What it costs a letter to be other than a plain Latin one or a digit."""
_PLAIN_NATS, _DAMAGED = 1.5, 0.3
"""If no letter fits a glyph within this cost, the glyph is damaged, and has this confidence."""
_MOST_RIVALS = 30
"""A glyph that may be more letters than this is damaged too."""
_READ = 0.9
"""The confidence of whatever else is read from pixels."""
_TILE_IN_LETTERS = 1.75
"""The side of the tile that is made up round a bare letter, in that letter's heights."""
_TILE_IN_WIDTHS = 1.4
"""The same at least, in the widths of the widest letter of its size."""
_ALONE = 0.4
"""The least space to each side of a bare letter, in its heights."""
_LEAST_KEY_PX = 18
"""A smaller cell is the inside of a letter."""
_FRAME_PX, _INK_LEVELS = 3, 60
_CARET_WIDTHS = 8
"""The least height of a caret, in its widths."""
_MOST_LETTERS, _MOST_LINES = 1500, 30


class Pixels:
    """What one frame shows. Each kind is found on first use, and only text needs the engine."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame

    def of_kind(self, kind: Kind) -> list[Element]:
        finders: dict[Kind, Callable[[], Iterable[Element]]] = {
            Kind.TILE: self._tiles,
            Kind.LINE: self._lines,
            Kind.BUTTON: self._buttons,
            Kind.FIELD: self._fields,
            Kind.PANEL: lambda: (Element(kind, box) for box in self._panels),
            Kind.BACKDROP: lambda: [Element(kind, bounds(self._frame))] * bool(self._dialog),
        }
        found = list(finders[kind]()) if kind in finders else []
        if kind == Kind.BACKDROP or not (found and self._dialog):
            return found
        front = self._dialog.grown(self._dialog.width // 12)  # its cross may be outside its corner
        return [
            each if each.box.overlap(front) else replace(each, is_covered=True) for each in found
        ]

    @cached_property
    def has_ringed_button(self) -> bool:
        return any(has_focus_ring(self._frame, box) for box in self._plates.buttons)

    @cached_property
    def _edges(self) -> Mask:
        return edge_strength(self._frame)

    @cached_property
    def _panels(self) -> list[Box]:
        return find_panels(self._edges)

    @cached_property
    def _dialog(self) -> Box | None:
        return dialog_among(self._frame, self._edges, self._panels)

    @cached_property
    def _plates(self) -> Plates:
        return find_plates(self._frame)

    @cached_property
    def _framed_tiles(self) -> dict[Box, Tile]:
        """Those of lattices, and then any other cells of their shape, such as keys."""
        frame = self._frame
        cells = find_cells(self._edges)
        boxes = [box for grid in grids_among(frame, cells) for box in grid.boxes()]
        for cell in (
            cell
            for cell in cells
            if alike(cell.width, cell.height, 0.45) and cell.height >= _LEAST_KEY_PX
        ):
            tile = read_tile(frame, cell)
            if tile.whole and tile.lettered and not any(map(cell.overlap, boxes)):
                boxes.append(cell)
        return {box: read_tile(frame, box) for box in boxes}

    def _tiles(self) -> Iterator[Element]:
        tiles = dict(self._framed_tiles)
        for box in _round_bare_letters(self._edges, [b for b, t in tiles.items() if t.lettered]):
            if (tile := read_tile(self._frame, box)).lettered and tile.whole:
                tiles = {b: t for b, t in tiles.items() if not b.holds(box)} | {box: tile}
        yield from (
            Element(Kind.TILE, box) for box, t in tiles.items() if t.whole and not t.lettered
        )
        if lettered := [box for box, tile in tiles.items() if tile.lettered]:
            read, forms = zip(
                *(_letter(tiles[box].glyph.tobytes()) for box in lettered), strict=True
            )
            letters = [replace(each, box=box) for each, box in zip(read, lettered, strict=True)]
            letters = _as_keys(letters, np.array(forms))
            yield from (replace(each, is_covered=not tiles[each.box].whole) for each in letters)

    @cached_property
    def _written(self) -> list[Box]:
        """The lines of text, apart from the letters on tiles and keys, and the sides of plates."""
        plates = [
            box for box in (*self._plates.buttons, *self._plates.fields) if box.width > box.height
        ]
        wide = [box for box in plates if box.width >= 1.5 * box.height]
        sides = [box._replace(x=x, width=2) for box in wide for x in (box.x - 1, box.right - 1)]
        tiles = (box for box, tile in self._framed_tiles.items() if tile.lettered and tile.whole)
        free = [b for b in tiles if b.width < 1.5 * b.height and not any(map(b.overlap, wide))]
        lines = find_lines(self._frame, free + sides, wide)
        return sorted(sorted(lines, key=lambda line: -line.height)[:_MOST_LINES], key=lambda b: b.y)

    def _read(self, line: Box) -> str:
        return read_line(line.grown(line.height // 4 + 1).crop(self._frame))

    def _lines_on(self, plate: Box) -> list[Box]:
        return [line for line in self._written if line.overlap(plate) > 0.8 * line.area]

    def _lines(self) -> Iterator[Element]:
        taken = {line for plate in self._plates.buttons for line in self._lines_on(plate)}
        for line in self._written:
            if line not in taken and (text := self._read(line)):
                yield Element(Kind.LINE, line, text, confidence=_READ)

    def _buttons(self) -> Iterator[Element]:
        yield from (
            Element(Kind.BUTTON, box, "×", confidence=_READ) for box in self._plates.crosses
        )
        for box in self._plates.buttons:
            text = " ".join(filter(None, map(self._read, self._lines_on(box))))
            yield Element(Kind.BUTTON, box, text, confidence=_READ)

    def _fields(self) -> Iterator[Element]:
        tiles = [box for box in self._framed_tiles if box.width < 1.5 * box.height]
        for box in self._plates.fields:
            if not any(2 * box.overlap(tile) > tile.area for tile in tiles):
                text, focus = self._typed_in(box), has_focus_ring(self._frame, box)
                yield Element(Kind.FIELD, box, text, confidence=_READ, has_focus=focus)

    def _typed_in(self, field: Box) -> str:
        """The text in a field, which may be a single letter. A caret is left out."""
        inner = field.grown(-_FRAME_PX)
        pixels = inner.crop(self._frame).astype(np.int16)
        if not pixels.size:
            return ""
        ink = np.abs(pixels - np.median(pixels, axis=(0, 1))).max(axis=2) > _INK_LEVELS
        marks = [
            Box(*sides[:4])
            for sides in cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:].tolist()
        ]
        marks.sort(key=lambda box: box.right)
        if marks and _is_caret(marks[-1], marks):
            marks.pop()
        if not marks:
            return ""
        line = Box.around(marks)
        margin = line.height // 4 + 1
        framed = np.empty((line.height + 2 * margin, line.width + 2 * margin, 3), np.uint8)
        framed[:] = np.median(pixels, axis=(0, 1))
        framed[margin:-margin, margin:-margin] = line.crop(inner.crop(self._frame))
        return read_line(framed)


def _is_caret(mark: Box, marks: Sequence[Box]) -> bool:
    """Whether a mark is a hairline that is at least as tall as any other in its field."""
    is_tallest = mark.height == max(box.height for box in marks)
    return is_tallest and mark.height >= _CARET_WIDTHS * mark.width


def _round_bare_letters(edges: Mask, tiles: Sequence[Box]) -> Iterator[Box]:
    """A made-up tile round each letter that is on none, and that stands apart from the next."""
    found = letter_boxes(edges)[:_MOST_LETTERS]
    sides = np.array([(*box[:2], box.right, box.bottom) for box in (*found, *tiles)]).reshape(-1, 4)
    left, top, right, bottom = sides.T
    is_tile = np.arange(len(sides)) >= len(found)
    alone = []
    for box in found:
        level = (top < box.bottom) & (bottom > box.y)
        gaps = np.maximum(left - box.right, box.x - right)
        is_around = (left < box.x) & (right > box.right) & (top < box.y)
        if not (level & is_tile & (gaps < 0)).any():
            near = level & ~is_tile & ~is_around & (gaps < _ALONE * box.height)
            alone += [box] if near.sum() == 1 else []
    for box in alone:  # tails and stems make some letters taller than their neighbours
        reach = box.grown(30 * box.height)._replace(y=box.y, height=box.height)
        peers = [
            each for each in alone if each.overlap(reach) and alike(each.height, box.height, 0.55)
        ]
        height = median(each.height for each in peers)
        widest = max(
            each.width
            for each in (*peers, *alone)
            if alike(each.height, height, 0.85) or each == box
        )
        side = max(_TILE_IN_LETTERS * height, _TILE_IN_WIDTHS * widest)
        yield Box.centred(box.middle_x, median(each.middle_y for each in peers), side, side)


@lru_cache(maxsize=1024)
def _letter(glyph: bytes) -> tuple[Element, Floats]:
    """A tile with the letters that a glyph may be, in any script or case; and each form's cost."""
    (forms,) = form_costs([np.frombuffer(glyph, np.float32).reshape(NO_GLYPH.shape)])
    cases = costs_in_any_case(forms, _LETTERS)
    order = np.argsort(cases + _RARE_NATS * _IS_RARE)
    text, *rivals = (_LETTERS[at] for at in order[cases[order] <= cases.min() + _RIVAL_NATS])
    if costs_in(forms[None], NO_LETTER)[0, 0] < cases.min() - _RIVAL_NATS / 2:
        text = NO_LETTER
    confidence = _READ if cases.min() <= _PLAIN_NATS and len(rivals) <= _MOST_RIVALS else _DAMAGED
    nowhere = Box(0, 0, 0, 0)
    return Element(Kind.TILE, nowhere, text, confidence=confidence, rivals="".join(rivals)), forms


def _as_keys(letters: list[Element], forms: Floats) -> list[Element]:
    """The letters with those of a keyboard read anew, as it has one script and no letter twice."""
    for keys in groups_of_keys(letters):
        places = [letters.index(key) for key in keys]
        readings = (_assigned(costs_in(forms[places], script), script) for script in SCRIPTS)
        _, texts = min(readings)
        for at, text in zip(places, texts, strict=True):
            key = letters[at]
            if key.may_hold(text) and key.text != NO_LETTER:
                letters[at] = replace(key, text=text, rivals=key.text + key.rivals)
    return letters


def _assigned(costs: Floats, script: str) -> tuple[float, list[str]]:
    """A different letter for each key, the clearest pairs first, and what that costs."""
    costs = costs + _RARE_NATS * np.array(
        [script is SCRIPTS[0] and not c.isascii() for c in script]
    )
    texts, total = [NO_LETTER] * len(costs), _RIVAL_NATS * len(costs)
    for key, letter in zip(
        *np.unravel_index(np.argsort(costs, axis=None), costs.shape), strict=True
    ):
        if costs[key, letter] > _RIVAL_NATS:
            break
        if texts[key] == NO_LETTER and script[letter] not in texts:
            texts[key], total = script[letter], total + costs[key, letter] - _RIVAL_NATS
    return total, texts
