"""The trace of a game while it is played: every step, and the pixels that it changed."""

from collections.abc import Collection

import cv2
import numpy as np
from msgspec.structs import replace

from autosolver.bot.actions import Aim, Fill, Transition, Wait
from autosolver.trace.events import MOST_EVENTS, Acted, Elements, Shown
from autosolver.vision.changes import changed_box
from autosolver.vision.geometry import Box, Frame
from autosolver.vision.live.elements import Kind, PageTree
from autosolver.vision.live.page import Page

FRAMES_LIMIT_BYTES = 25_000_000
"""The room for one game's frames. Past it, only the last step is added."""
_RAW_BYTES = 20_000_000
"""The room for frames that are not yet encoded. A quick game has no time to encode as it goes."""
_MOST_STEPS, _MOST_ELEMENTS = MOST_EVENTS - 10, 2_000_000
_ELEMENT_COST = 30
"""How much more room an element takes in the log when it is written out than as a number."""
_BLOT_GREY = 128


class Trace:
    """The events of one game, with the patches of its frames.

    `private` are the texts of the user's steps. A field that holds one is blotted out.
    """

    def __init__(self, page: Page, at_s: float, private: Collection[str] = ()) -> None:
        self.events: list[Shown] = []
        self.left_out: Transition | None = None
        """The latest step for which there was no room."""
        self._private = {text.strip().casefold() for text in private} - {""}
        self._patches: list[tuple[Shown, Frame | bytes]] = []
        self._whole: set[int] = set()
        """The numbers of the frames that a person will want to see, which are stored whole."""
        self._raw_bytes = self._encoded_bytes = self._elements = 0
        self._seen: Page | None = None
        self._stored: Page | None = None
        self._add(Shown(at=at_s), page)

    def add(self, transition: Transition, has_verdict: bool) -> None:
        """Add a step. `has_verdict` says that a word was judged by the page after it."""
        is_long = len(self.events) >= _MOST_STEPS or self._elements > _MOST_ELEMENTS
        if is_long or self._encoded_bytes > FRAMES_LIMIT_BYTES:
            self.left_out = transition
            return
        action = transition.action
        if not isinstance(action, Wait) and action.aim in (Aim.SUBMIT, Aim.RECOVER, Aim.EXPLORE):
            self._whole.add(len(self._patches))
        self._add(_event(transition), transition.after)
        if has_verdict:
            self._whole.add(len(self._patches))

    def _add(self, event: Shown, page: Page) -> None:
        """Add an event, and fill it in with whatever has changed on the page."""
        self.events.append(event)
        if page is self._seen:
            return
        old, new = self._stored, _blotted(page, self._private)
        self._seen, self._stored = page, new
        event.title = None if old and old.title == new.title else new.title
        if new.tree != (last := old.tree if old else None):
            event.tree = self._listed(new.tree, last) if new.tree else False
        pixels = new.frame
        if old and old.frame.shape == pixels.shape:
            if not (box := changed_box(old.frame, pixels)):
                return
            event.patch, pixels = (box.x, box.y), box.crop(pixels).copy()
        event.frame = len(self._patches) + 1
        self._raw_bytes += pixels.nbytes
        kept = pixels if self._raw_bytes <= _RAW_BYTES else _as_png(pixels)
        self._encoded_bytes += len(kept) if isinstance(kept, bytes) else 0
        self._patches.append((event, kept))

    def _listed(self, tree: PageTree, last: PageTree | None) -> Elements:
        places = {each: at for at, each in enumerate(last.elements if last else ())}
        self._elements += sum(1 if each in places else _ELEMENT_COST for each in tree.elements)
        return Elements([places.get(each, each) for each in tree.elements], tree.lang)

    def finish(self) -> dict[str, bytes]:
        """Make the events final, and give the frames' files by name."""
        if self.left_out:
            self._add(_event(self.left_out), self.left_out.after)
        frame, spare_bytes = np.zeros((1, 1, 3), np.uint8), FRAMES_LIMIT_BYTES - self._encoded_bytes
        files = {}
        for number, (event, pixels) in enumerate(self._patches, 1):
            frame = patched(frame, _decoded(pixels), event)
            if number == len(self._patches) or (number in self._whole and spare_bytes > 0):
                event.patch, pixels = None, _as_png(frame)
                spare_bytes -= len(pixels)
            files[event.image_name] = pixels if isinstance(pixels, bytes) else _as_png(pixels)
        return files


def _blotted(page: Page, texts: Collection[str]) -> Page:
    """A page without the text or the pixels of any field that holds one of some texts."""
    elements = page.tree.elements if page.tree and texts else ()
    fields = [e for e in elements if e.kind == Kind.FIELD and e.text.strip().casefold() in texts]
    if not (page.tree and fields):
        return page
    frame = page.frame.copy()
    for each in fields:
        each.box.crop(frame)[:] = _BLOT_GREY
    masked = (replace(e, text="•" * len(e.text)) if e in fields else e for e in elements)
    return Page(frame, page.title, replace(page.tree, elements=tuple(masked)))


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


def patched(frame: Frame, pixels: Frame, event: Shown) -> Frame:
    """The frame after an event, from the frame before it and the event's image."""
    if event.patch is None:
        return pixels
    frame = frame.copy()
    place = Box(*event.patch, pixels.shape[1], len(pixels)).crop(frame)
    if place.shape != pixels.shape:
        raise ValueError(f"frame {event.frame} is a patch that does not fit the frame before it")
    place[:] = pixels
    return frame


def _as_png(frame: Frame) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))[1].tobytes()


def _decoded(pixels: Frame | bytes) -> Frame:
    if not isinstance(pixels, bytes):
        return pixels
    return np.asarray(cv2.imdecode(np.frombuffer(pixels, np.uint8), cv2.IMREAD_COLOR_RGB))
