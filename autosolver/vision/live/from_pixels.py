"""A page's elements from its pixels alone: by contours, the letter network and the text engine."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

from msgspec.structs import replace

from autosolver.vision.boards.tiles import Tile
from autosolver.vision.contours import edge_strength
from autosolver.vision.geometry import Box, Frame, bounds
from autosolver.vision.live.controls import WIDE_ASPECT, Controls, has_focus_ring, typed_in
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.panels import dialog_among, find_panels
from autosolver.vision.live.pixel_tiles import READ_CONFIDENCE, framed_tiles, tile_elements
from autosolver.vision.text.engine import read_line
from autosolver.vision.text.lines import find_lines

_MOST_LINES = 30
"""How many lines are read, from the tallest down. The text engine is slow."""
_ON_BUTTON_SHARE = 0.8
_DIALOG_REACH_SHARE = 1 / 12
"""How far outside a dialog its cross may be, as a share of its width."""

_element = partial(Element, confidence=READ_CONFIDENCE)


class PixelElements:
    """What one frame shows. Each kind is found on first use, and only text needs the engine."""

    def __init__(self, frame: Frame, text_box: Box | None) -> None:
        self._frame, self._edges, self._text_box = frame, edge_strength(frame), text_box

    def of_kind(self, kind: Kind) -> list[Element]:
        if kind == Kind.BACKDROP:
            return [Element(kind, bounds(self._frame))] if self._dialog else []
        finders: dict[Kind, Callable[[], Iterable[Element]]] = {
            Kind.TILE: lambda: tile_elements(self._frame, self._edges, self._framed_tiles),
            Kind.LINE: self._lines,
            Kind.BUTTON: self._buttons,
            Kind.FIELD: self._fields,
            Kind.PANEL: lambda: (Element(kind, box) for box in self._panels),
        }
        found = finders[kind]() if kind in finders else ()
        return [replace(e, is_covered=True) if self._is_behind(e.box) else e for e in found]

    def _is_behind(self, box: Box) -> bool:
        """Whether there is a dialog, and a box is not on it."""
        dialog = self._dialog
        return bool(
            dialog and not box.overlap(dialog.grown(int(_DIALOG_REACH_SHARE * dialog.width)))
        )

    @cached_property
    def has_ringed_button(self) -> bool:
        return any(has_focus_ring(self._frame, box) for box in self._controls.buttons)

    @cached_property
    def _panels(self) -> list[Box]:
        return find_panels(self._edges)

    @cached_property
    def _dialog(self) -> Box | None:
        return dialog_among(self._frame, self._edges, self._panels)

    @cached_property
    def _controls(self) -> Controls:
        return Controls(self._frame, self._edges, self._text_box)

    @cached_property
    def _framed_tiles(self) -> dict[Box, Tile]:
        return framed_tiles(self._frame, self._edges)

    @cached_property
    def _line_boxes(self) -> list[Box]:
        """The lines of text, which leave out the letters on tiles and the sides of controls."""
        wide = list(filter(_is_wide, (*self._controls.buttons, *self._controls.fields)))
        sides = [box._replace(x=x, width=2) for box in wide for x in (box.x - 1, box.right - 1)]
        tiles = (box for box, tile in self._framed_tiles.items() if tile.lettered and tile.whole)
        free = [box for box in tiles if not _is_wide(box) and not any(map(box.overlap, wide))]
        lines = sorted(find_lines(self._frame, free + sides, wide), key=lambda line: -line.height)
        return sorted(lines[:_MOST_LINES], key=lambda line: line.y)

    def _read(self, line: Box) -> str:
        return read_line(line.grown(line.height // 4 + 1).crop(self._frame))

    def _lines(self) -> Iterator[Element]:
        for line in self._line_boxes:
            is_label = any(_is_on(line, button) for button in self._controls.buttons)
            if not is_label and (text := self._read(line)):
                yield _element(Kind.LINE, line, text)

    def _buttons(self) -> Iterator[Element]:
        for box in self._controls.crosses:
            yield _element(Kind.BUTTON, box, "×")
        for box in self._controls.buttons:
            texts = (self._read(line) for line in self._line_boxes if _is_on(line, box))
            yield _element(Kind.BUTTON, box, " ".join(filter(None, texts)))

    def _fields(self) -> Iterator[Element]:
        tiles = [box for box in self._framed_tiles if not _is_wide(box)]
        for box in self._controls.fields:
            if not any(2 * box.overlap(tile) > tile.area for tile in tiles):
                text = read_line(typed_in(self._frame, box))
                yield _element(Kind.FIELD, box, text, has_focus=has_focus_ring(self._frame, box))


def _is_wide(box: Box) -> bool:
    return box.width >= WIDE_ASPECT * box.height


def _is_on(line: Box, button: Box) -> bool:
    return line.overlap(button) > _ON_BUTTON_SHARE * line.area
