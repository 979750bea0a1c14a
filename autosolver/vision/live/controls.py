"""The shapes of controls in a frame: buttons, text boxes and closing crosses."""

from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.boards.cells import alike
from autosolver.vision.contours import edge_strength, outer_contours
from autosolver.vision.geometry import Box, Frame, Mask
from autosolver.vision.live.icons import is_cross

_EDGE_LEVELS, _LABEL_LEVELS, _TYPED_LEVELS = 7, 45, 60
"""The least contrast of an edge, of a button's label and of the text in a field."""
_BOLD_LEVELS = 150
"""The contrast from which a label is a button's, and no prompt in a text box."""
_LEAST_PAGE_EDGES_PX = 150
_LEAST_HEIGHT_PX, _MOST_HEIGHT_PX, _LEAST_WIDTH_PX, _MOST_WIDTH_PX = 14, 130, 18, 900
_LEAST_ASPECT, _MOST_KNOB_ASPECT, WIDE_ASPECT, _LEAST_FIELD_ASPECT = 0.8, 1.3, 1.5, 2.2
"""Widths in heights: of any control, a slider's knob, a button that is no key, and a text box."""
_LEAST_FACE_SHARE, _LEAST_HULL_SHARE = 0.35, 0.75
"""How much of a control's box its face fills: without its label, and as a convex hull."""
_LEAST_LABEL_PX, _OFF_CENTRE_SHARE = 4, 0.15
_WIDE_BONUS_LEVELS = 100
_LEAST_FIELD_PX, _LINE_PX, _RULE_PX, _BORDER_PX = 60, 28, 5, 3
_LEAST_CARET_HEIGHT_WIDTHS, _WIDEST_CARET_PX = 8, 2
_LEAST_CROSS_PX, _MOST_CROSS_PX, _LEAST_CROSS_ASPECT = 7, 48, 0.55
_RING_MARGIN_SHARE = 0.21
"""The margin that leaves the largest square inside a ring, as a share of its width."""
_FOCUS_RING_RGB, _FOCUS_RING_PX = (16, 16, 16), 4


class Controls:
    """The boxes of a frame's controls. In each list, the likeliest to be wanted comes first."""

    def __init__(self, frame: Frame, strength: Mask, text_box: Box | None = None) -> None:
        """Take a frame, the strength of its edges, and where a text box was on an earlier frame."""
        self._frame = frame
        self._edges = (strength[:-1, :-1] >= _EDGE_LEVELS).view(np.uint8)
        self._marks = _components(self._edges)
        faces = list(_faces(self._edges))
        self._faces = [face for face in faces if not (text_box and _ends_as(face, text_box))]
        self._known_fields = [text_box] if text_box and self._faces != faces else []

    @cached_property
    def buttons(self) -> list[Box]:
        """The rectangles with a label in their middle."""
        page = _background(self._frame[::16, ::16])
        labelled = (box for box in self._faces if _is_centred(box.crop(self._frame)))
        return sorted(labelled, key=lambda box: -_prominence(box.crop(self._frame), page))

    @cached_property
    def fields(self) -> list[Box]:
        """The long rectangles with no bold label in the middle, and the room above rules."""
        frame = self._frame
        knobs = [  # a long rectangle beside one is the track of a slider
            box.grown(_BORDER_PX)
            for box in self._faces
            if box.width < _MOST_KNOB_ASPECT * box.height and not _margins(box.crop(frame))
        ]
        ranked = [(True, box) for box in self._underlined()]
        for box in self._faces:
            is_long = box.width >= max(_LEAST_FIELD_ASPECT * box.height, _LEAST_FIELD_PX)
            is_bold = box in self.buttons and _inner_contrast(box.crop(frame)).max() >= _BOLD_LEVELS
            if is_long and not is_bold and not any(map(box.overlap, knobs)):
                ranked.append((box in self.buttons, self._past_the_caret(box)))
        ranked.sort(key=lambda each: (each[0], each[1].area))
        return self._known_fields + [box for _, box in ranked]

    def _past_the_caret(self, face: Box) -> Box:
        """A field with its start, which a tall caret cuts off: the same fill under one frame."""
        top = self._frame[face.y, : face.centre[0]].astype(np.int16)
        is_fill = np.abs(top - top[-1]).max(axis=1) < _EDGE_LEVELS
        columns = np.flatnonzero(is_fill & (self._edges[face.y - 1, : len(top)] > 0))
        starts = columns[np.diff(columns, prepend=-np.inf) > _WIDEST_CARET_PX + 1].tolist()
        return Box.around([face, *(face._replace(x=x, width=1) for x in starts[-1:])])

    def _underlined(self) -> Iterator[Box]:
        """The room above each short rule that only a prompt's tails touch: a box with no frame."""
        for mark in self._marks:
            is_short = _LEAST_FIELD_PX <= mark.width <= _MOST_WIDTH_PX // 2
            if is_short and mark.height <= _LINE_PX:
                full_rows = mark.y + np.flatnonzero(mark.crop(self._edges).all(axis=1))
                if len(full_rows) and full_rows[0] >= max(mark.bottom - _RULE_PX, _LINE_PX):
                    yield mark._replace(y=int(full_rows[0]) - _LINE_PX, height=_LINE_PX)

    @cached_property
    def crosses(self) -> list[Box]:
        """The marks that may close something, the boldest first."""
        found = filter(self._is_cross, self._marks)
        return sorted(found, key=lambda box: -_contrast(box.crop(self._frame)).max())

    def _is_cross(self, mark: Box) -> bool:
        """Whether a mark is a cross that stands alone or in a ring, and so is no x in a word."""
        x, y, width, height = mark
        is_sized = _LEAST_CROSS_PX <= width <= _MOST_CROSS_PX
        if not (is_sized and alike(width, height, _LEAST_CROSS_ASPECT)):
            return False
        if any(Box(left, y, 2, height).crop(self._edges).any() for left in (x - 3, mark.right + 1)):
            return False
        may_be_ringed = abs(width - height) <= 1 and width >= 2 * _LEAST_CROSS_PX
        inside = mark.grown(-round(_RING_MARGIN_SHARE * width)).crop(self._frame)
        return is_cross(mark.grown(1).crop(self._frame)) or (may_be_ringed and is_cross(inside))


def is_blank(frame: Frame) -> bool:
    """Whether nothing has been drawn yet, beyond a background and perhaps a speck."""
    strength = edge_strength(np.ascontiguousarray(frame[4:-4:2, 4:-4:2]))[1:-1, 1:-1]
    return int(np.count_nonzero(strength >= _EDGE_LEVELS)) < _LEAST_PAGE_EDGES_PX


def has_focus_ring(frame: Frame, box: Box) -> bool:
    """Whether a control is ringed as Chromium rings the one that has the focus."""
    ringed = (box.grown(_FOCUS_RING_PX).crop(frame) == _FOCUS_RING_RGB).all(axis=2).sum()
    return bool(2 * box.width <= ringed < box.area / 2)


def typed_in(frame: Frame, field: Box) -> Frame:
    """A picture of the text in a field, with a margin and without its caret. It may be empty."""
    face = field.grown(-_BORDER_PX).crop(frame)
    is_ink = _contrast(face) > _TYPED_LEVELS
    marks = _components((is_ink & ~is_ink.all(axis=0)).view(np.uint8))  # a tall caret may touch
    marks.sort(key=lambda mark: mark.right)
    tallest = max((mark.height for mark in marks), default=0)
    if marks and marks[-1].height == tallest >= _LEAST_CARET_HEIGHT_WIDTHS * marks[-1].width:
        marks.pop()
    if not marks:
        return face[:0]
    line = Box.around(marks).crop(face)
    margin, colour = len(line) // 4 + 1, _background(face).tolist()
    sides = margin, margin, margin, margin
    return np.asarray(cv2.copyMakeBorder(line, *sides, cv2.BORDER_CONSTANT, value=colour))


def _components(mask: Mask) -> list[Box]:
    return [Box(*stats[:4]) for stats in cv2.connectedComponentsWithStats(mask)[2][1:].tolist()]


def _faces(edges: Mask) -> Iterator[Box]:
    """The flat areas of a control's size that are rectangles, rounded or not, apart from text."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(1 - edges, connectivity=4)
    for label, (x, y, width, height, area) in enumerate(stats[1:].tolist(), 1):
        is_high = _LEAST_HEIGHT_PX <= height <= _MOST_HEIGHT_PX
        is_wide = max(_LEAST_WIDTH_PX, _LEAST_ASPECT * height) <= width <= _MOST_WIDTH_PX
        if is_high and is_wide and area >= _LEAST_FACE_SHARE * width * height:
            face = labels[y : y + height, x : x + width] == label
            hull = cv2.convexHull(outer_contours(face.view(np.uint8))[0])
            if cv2.contourArea(hull) >= _LEAST_HULL_SHARE * (width - 1) * (height - 1):
                yield Box(x, y, width, height)


def _ends_as(face: Box, text_box: Box) -> bool:
    """Whether a face has a text box's top, bottom and right end. A caret may cut off its start."""
    offsets = face.y - text_box.y, face.bottom - text_box.bottom, face.right - text_box.right
    return max(map(abs, offsets)) <= _BORDER_PX


def _background(patch: Frame) -> NDArray[np.int16]:
    return np.asarray(np.median(patch, axis=(0, 1)), np.int16)


def _contrast(patch: Frame) -> NDArray[np.int16]:
    """How far each pixel of a patch is from its background, in the channel that differs most."""
    return np.asarray(np.abs(patch - _background(patch)).max(axis=2))


def _inner_contrast(face: Frame) -> NDArray[np.int16]:
    """The contrast on a control, away from its corners, which may be rounded."""
    margin = min(face.shape[:2]) // 6
    return _contrast(face[margin:-margin, margin:-margin])


def _margins(face: Frame) -> tuple[int, int] | None:
    """The room to the left and right of a control's label. None if it has no label."""
    contrast = _inner_contrast(face)
    columns = np.flatnonzero(contrast.max(axis=0) > _LABEL_LEVELS).tolist()
    is_label = columns and columns[-1] - columns[0] >= _LEAST_LABEL_PX
    return (columns[0], contrast.shape[1] - 1 - columns[-1]) if is_label else None


def _is_centred(face: Frame) -> bool:
    slack = _LEAST_LABEL_PX + _OFF_CENTRE_SHARE * face.shape[1]
    return bool((margins := _margins(face)) and abs(margins[0] - margins[1]) <= slack)


def _prominence(face: Frame, page: NDArray[np.int16]) -> float:
    """How like the main button one is: colourful, unlike the page, undimmed and not square."""
    fill, is_wide = _background(face), face.shape[1] > WIDE_ASPECT * len(face)
    standing_out = np.ptp(fill) + np.abs(fill - page).max() / 2
    return float(standing_out + _inner_contrast(face).max() + _WIDE_BONUS_LEVELS * is_wide)
