"""Asking the browser what a page paints, in all its frames."""

import contextlib
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from typing import Any

import msgspec
from msgspec.structs import replace
from playwright.sync_api import Error

from autosolver.screen.address import is_same_site
from autosolver.screen.browser.calls import Caller
from autosolver.vision.geometry import Box
from autosolver.vision.live.elements import Element, Kind, PageTree

_SCRIPT = files(__package__).joinpath("tree.js").read_text("utf-8")
_SMALLEST_FRAME_PX = 120
"""A frame with a shorter side holds a banner, and no game."""


def read_tree(frame: Any, call: Caller, home: str) -> PageTree:
    """A frame's tree, with its inner frames'. `home` is on the site that links may stay on."""
    tree = msgspec.json.decode(call(lambda: frame.evaluate(_SCRIPT)), type=PageTree)
    elements = [
        replace(each, leaves=True) if each.target and not is_same_site(each.target, home) else each
        for each in tree.elements
    ]
    holders = [e for e in elements if e.kind == Kind.FRAME and min(e.box[2:]) >= _SMALLEST_FRAME_PX]
    panels = [each.box for each in elements if each.kind == Kind.PANEL]
    for child in frame.child_frames if holders else ():
        with contextlib.suppress(Error):  # frames come and go
            if child.url and (holder := _holder(child, holders, call)):
                elements += _placed(read_tree(child, call, child.url), holder, panels)
    return replace(tree, elements=tuple(elements))


def _holder(child: Any, holders: list[Element], call: Caller) -> Element | None:
    """The element of the outer page that shows a frame."""
    handle = call(child.frame_element)
    rect = call(partial(handle.evaluate, "frame => frame.getBoundingClientRect().toJSON()"))
    call(handle.dispose)
    box = Box(*(round(rect[side]) for side in Box._fields))
    return next((holder for holder in holders if holder.box.is_at(box)), None)


def _placed(inner: PageTree, holder: Element, panels: list[Box]) -> Iterator[Element]:
    """A frame's elements where they are on the outer page, whose panels may lie over them."""
    over = [panel for panel in panels if panel.overlap(holder.box) < holder.box.area]
    for each in inner.elements:
        box = each.box.moved(holder.box.x, holder.box.y)
        yield replace(
            each,
            box=box,
            ink=each.ink and each.ink.moved(holder.box.x, holder.box.y),
            has_focus=each.has_focus and holder.has_focus,
            is_covered=each.is_covered or holder.is_covered or any(map(box.overlap, over)),
        )
