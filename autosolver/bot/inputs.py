"""The ways in which a site takes letters. Each makes the actions that type, erase and submit."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Self

from msgspec import structs

from autosolver.bot.actions import Action, Aim, Blur, Click, Fill, Press, Target
from autosolver.screen.base import Key
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.keyboard import find_keys
from autosolver.vision.live.page import Page

ENTER, BACKSPACE = Key.ENTER.value, Key.BACKSPACE.value


@dataclass(frozen=True)
class Keys:
    """Typing on the real keyboard, with clicks for letters that a site takes no other way."""

    on_screen: Mapping[str, Element] = field(default_factory=dict)
    """The site's key for each letter, and for Enter and Backspace once those have worked."""
    clicked: frozenset[str] = frozenset()
    mapped: Mapping[str, str] = field(default_factory=dict)
    """The key for each letter, on a site that maps Latin keys to another script."""
    taken: str = ""
    """The letter that showed in a tile when the site was probed."""
    needs_enter: bool = True
    """Whether Enter submits a word. Otherwise its last letter does."""
    is_proven: bool = False
    """Whether a word has been seen to be submitted."""

    def is_clicked(self, key: str) -> bool:
        return key in self.clicked

    def clicking(self, keys: Iterable[str]) -> Self:
        """The same way of input, but with these keys clicked."""
        return replace(self, clicked=self.clicked.union(keys))

    def focus(self, page: Page) -> Action | None:
        """What must be done first for keys to go to the game, if anything."""
        return Blur(aim=Aim.FOCUS, reason="as it is not the game's") if page.focused_field else None

    def type(self, page: Page, letters: Sequence[str], tile: Element | None = None) -> Action:
        """The action that types the first letters: one click, or all keys up to the next click.

        `tile` is where the first letter belongs.
        """
        pressed = [*takewhile(lambda letter: not self.is_clicked(letter), letters)]
        return self._send(page, pressed or letters[:1])

    def erase(self, page: Page, count: int) -> Action:
        return self._send(page, [BACKSPACE] * count)

    def submit(self, page: Page) -> Action:
        return self._send(page, [ENTER])

    def _send(self, page: Page, keys: Sequence[str]) -> Action:
        if self.is_clicked(keys[0]):  # some keys come only when they may be used
            known = self.on_screen.get(keys[0])
            if key := (known and page.find(known)) or find_keys(page.clear(Kind.TILE)).get(keys[0]):
                return click_key(key, keys)
        return Press(keys=tuple(self.mapped.get(key, key) for key in keys))


class OnScreenKeys(Keys):
    """Typing by clicks on the site's own keyboard, where the real one is ignored."""

    def is_clicked(self, key: str) -> bool:
        return len(key) == 1 or key in self.on_screen

    def focus(self, page: Page) -> Action | None:
        return None


@dataclass(frozen=True, kw_only=True)
class TextBox(Keys):
    """Typing on the real keyboard, into a field that must have the focus."""

    box: Element

    def focus(self, page: Page) -> Action | None:
        box = page.find(self.box)
        return click_field(box) if box and not box.has_focus else None

    def erase(self, page: Page, count: int) -> Action:
        """Erase from the end, as a click may have put the caret inside the word."""
        return Press(keys=(Key.END.value, *[BACKSPACE] * count))


class TileFields(Keys):
    """Typing on the real keyboard, into tiles that are fields.

    Each is clicked, as the focus may not move, and what Backspace has not reached is typed over.
    """

    def type(self, page: Page, letters: Sequence[str], tile: Element | None = None) -> Action:
        if not (tile and tile.most_letters):
            return super().type(page, letters[:1])
        return fill(tile, Target.TILE, keys=(letters[0],))


def fill(field: Element, on: Target, keys: tuple[str, ...] = (), text: str = "") -> Fill:
    """The action that puts some keys or a text in a field, in place of what it holds."""
    return Fill(box=field.box, on=on, keys=keys, text=text, erases=len(field.text))


def slowed(action: Action, gap_s: float | None) -> Action:
    """An action with a pause before each key, if its keys are pressed."""
    return structs.replace(action, gap_s=gap_s or 0.0) if isinstance(action, Press) else action


def click_key(key: Element, keys: Sequence[str]) -> Click:
    return Click(box=key.box, on=Target.KEY, label=key.label, keys=tuple(keys))


def click_field(box: Element) -> Click:
    return Click(box=box.box, on=Target.TEXT_BOX, aim=Aim.FOCUS, reason="to type in it")


def clicked_element(action: Action, page: Page) -> Element | None:
    """The element that an action clicked, as it is on a page where it may stand elsewhere."""
    if not isinstance(action, Click) or isinstance(action, Fill):
        return None
    controls = page.all(Kind.BUTTON, Kind.TILE, Kind.LINE)
    named = (each for each in controls if action.label in ("", each.label))
    return min(named, key=lambda each: math.dist(each.box, action.box), default=None)
