"""The trace of a game while it is played: every step, and the pixels that it changed."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import cv2
import numpy as np
from msgspec.structs import replace

from autosolver.bot.actions import Aim, Fill, Transition, Wait
from autosolver.trace.events import MOST_EVENTS, Acted, Elements, Shown, frame_name
from autosolver.vision.changes import changed_box
from autosolver.vision.geometry import Box, Frame
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.page import Page

FRAMES_LIMIT_BYTES = 25_000_000
"""The room for one game's frames. Past it, only the last step is added."""
_RAW_BYTES = 20_000_000
"""Encoding takes time that a quick game does not have, so only a long one does it as it goes."""
_MOST_STEPS, _MOST_ELEMENTS = MOST_EVENTS - 10, 2_000_000
_BLOT_LEVEL = 128
_ELEMENT_COST = 30
"""An element that is written out takes the room of so many that are given by number."""


class _Patch(NamedTuple):
    event: Shown
    pixels: Frame | bytes


class Trace:
    """The events of one game, with the patches of its frames.

    `private` are the texts of the user's steps. A field that holds one is blotted out.
    """

    def __init__(self, page: Page, at_s: float, private: Collection[str] = ()) -> None:
        self._private = {text.strip().casefold() for text in private} - {""}
        self.events: list[Shown] = []
        self.is_over_cap = False
        self._patches: list[_Patch] = []
        self._whole: set[int] = set()
        """The frames that a person will want to see, which are stored whole."""
        self._raw_bytes = self._encoded_bytes = self._elements = 0
        self._seen: Page | None = None
        self._page: Page | None = None
        """The latest page as it is stored."""
        self._left_out: Transition | None = None
        self._add(Shown(at=at_s), page)

    def add(self, transition: Transition, is_telling: bool = False) -> None:
        """Add a step. `is_telling`: a verdict was read from the page after it."""
        is_long = len(self.events) >= _MOST_STEPS or self._elements > _MOST_ELEMENTS
        if is_long or self._encoded_bytes > FRAMES_LIMIT_BYTES:
            self.is_over_cap, self._left_out = True, transition
            return
        action = transition.action
        if not isinstance(action, Wait) and action.aim in (Aim.SUBMIT, Aim.RECOVER, Aim.EXPLORE):
            self._whole.add(len(self._patches))
        self._add(_event(transition), transition.after)
        if is_telling:
            self._whole.add(len(self._patches))

    def _add(self, event: Shown, page: Page) -> None:
        self.events.append(event)
        if page is self._seen:
            return
        old, self._seen, page = self._page, page, _blotted(page, self._private)
        self._page = page
        event.title = None if old and old.title == page.title else page.title
        if page.tree != (old and old.tree):
            event.tree = self._told(page, old)
        pixels = page.frame
        if old and old.frame.shape == pixels.shape:
            if not (box := changed_box(old.frame, pixels)):
                return
            event.patch, pixels = (box.x, box.y), box.crop(pixels).copy()
        event.frame = len(self._patches) + 1
        self._raw_bytes += pixels.nbytes
        kept = pixels if self._raw_bytes <= _RAW_BYTES else as_png(pixels)
        self._encoded_bytes += len(kept) if isinstance(kept, bytes) else 0
        self._patches.append(_Patch(event, kept))

    def _told(self, page: Page, old: Page | None) -> Elements | bool:
        if not page.tree:
            return False
        places = {each: at for at, each in enumerate(old.tree.elements if old and old.tree else ())}
        self._elements += sum(1 if each in places else _ELEMENT_COST for each in page.tree.elements)
        return Elements([places.get(each, each) for each in page.tree.elements], page.tree.lang)

    def close(self) -> Iterator[tuple[str, bytes]]:
        """The frames' files. The events are final only after these have all been taken."""
        if self._left_out:
            self._add(_event(self._left_out), self._left_out.after)
        frame, spare_bytes = np.zeros((1, 1, 3), np.uint8), FRAMES_LIMIT_BYTES - self._encoded_bytes
        for number, (event, pixels) in enumerate(self._patches, 1):
            frame = patched(frame, _decoded(pixels), event.patch)
            if number == len(self._patches) or (number in self._whole and spare_bytes > 0):
                event.patch, pixels = None, as_png(frame)
                spare_bytes -= len(pixels)
            yield frame_name(number), pixels if isinstance(pixels, bytes) else as_png(pixels)


def _blotted(page: Page, texts: Collection[str]) -> Page:
    """A page without the text or the pixels of any field that holds one of some texts."""
    told = page.tree.elements if page.tree and texts else ()
    fields = [e for e in told if e.kind == Kind.FIELD and e.text.strip().casefold() in texts]
    if not (page.tree and fields):
        return page
    frame = page.frame.copy()
    for each in fields:
        each.box.crop(frame)[:] = _BLOT_LEVEL
    elements = (replace(e, text="•" * len(e.text)) if e in fields else e for e in told)
    return Page(frame, page.title, replace(page.tree, elements=tuple(elements)))


def _event(transition: Transition) -> Acted:
    action = transition.action
    return Acted(
        action=replace(action, text="") if isinstance(action, Fill) else action,  # type: ignore[arg-type]  # only Finish is never acted on
        started=transition.start_s,
        changed=transition.changed_s,
        at=transition.end_s,
        answer=transition.answer,
        news=transition.news,
    )


def patched(frame: Frame, pixels: Frame, corner: tuple[int, int] | None) -> Frame:
    """A frame with some pixels put on it. Raises ValueError if they do not fit."""
    if corner is None:
        return pixels
    frame = frame.copy()
    Box(*corner, pixels.shape[1], len(pixels)).crop(frame)[:] = pixels
    return frame


def as_png(frame: Frame) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))[1].tobytes()


def _decoded(pixels: Frame | bytes) -> Frame:
    if not isinstance(pixels, bytes):
        return pixels
    return np.asarray(cv2.imdecode(np.frombuffer(pixels, np.uint8), cv2.IMREAD_COLOR_RGB))
