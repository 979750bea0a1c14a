"""The browser's tree, checked against the frame so that only what is painted is left."""

import cv2
import numpy as np
from msgspec.structs import replace

from autosolver.vision.geometry import Box, Frame
from autosolver.vision.live.elements import Element, Kind, PageTree

_INK_LEVELS = 6
"""The least contrast, in levels of one channel, within the box of a text that is painted."""
_MIDDLE_SHARE = 0.6
"""The share of a tile's width and height in which its letter is sought, clear of its outline."""


def painted(tree: PageTree, frame: Frame) -> PageTree:
    """The tree in the frame's pixels, less any text that the frame does not show.

    A window has its title bar at the top, so the viewport lies along the frame's bottom.
    """
    height, width = frame.shape[:2]
    scale = width / max(tree.width, 1)
    top = height - round(tree.height * scale)

    def placed(box: Box) -> Box:
        return Box(*(round(side * scale) for side in box)).moved(0, top)

    elements = (replace(e, box=placed(e.box), ink=e.ink and placed(e.ink)) for e in tree.elements)
    shown = (each if _shows_text(each, frame) else replace(each, text="") for each in elements)
    kept = [each for each in shown if each.text or each.kind != Kind.LINE]
    tiles = _merged([each for each in kept if each.kind == Kind.TILE])
    others = (each for each in kept if each.kind != Kind.TILE)
    return replace(tree, width=width, height=height, elements=(*tiles, *others))


def _shows_text(element: Element, frame: Frame) -> bool:
    """Whether the frame has any contrast where an element's text should be."""
    if not element.text:
        return True
    box = element.ink or element.box
    is_whole_tile = element.kind == Kind.TILE and box == element.box
    if is_whole_tile and box.width > _MIDDLE_SHARE * box.height:
        box = Box.centred(box.middle_x, box.middle_y, *(_MIDDLE_SHARE * side for side in box[2:]))
    ranges = (cv2.minMaxLoc(channel)[:2] for channel in cv2.split(box.crop(frame)))
    return any(most - least >= _INK_LEVELS for least, most in ranges)


def _merged(tiles: list[Element]) -> list[Element]:
    """The tiles less the empty ones that lie under others. A bare letter takes that one's box."""
    if not tiles:
        return []
    tiles.sort(key=lambda tile: (bool(tile.text), -tile.box.area))
    x, y, width, height = np.array([tile.box for tile in tiles]).T[..., None]
    across, down = x + width / 2, y + height / 2
    holds_middle = (abs(across - across.T) < width / 2) & (abs(down - down.T) < height / 2)
    hidden = set()
    for under, over in np.argwhere(np.triu(holds_middle, 1)).tolist():
        if not tiles[under].text:
            hidden.add(under)
            if tiles[over].box == tiles[over].ink:
                tiles[over] = replace(tiles[over], box=tiles[under].box)
    return [tile for at, tile in enumerate(tiles) if at not in hidden]
