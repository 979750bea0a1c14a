"""The things on a page, in one form whether the browser told of them or pixels showed them."""

import unicodedata
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from autosolver.game.words.scripts import on_tiles
from autosolver.vision.geometry import Box

_SAME_SIGNS = str.maketrans("×✕∙⋅÷−–ı", "****/--i")
_LEAST_CONFIDENCE = 0.5
"""The confidence below which a tile may hold any letter."""


class Kind(StrEnum):
    """What an element is."""

    TILE = "tile"
    """A small box with one character or none: a board's tile, a key, or a letter by itself."""
    LINE = "line"
    """A piece of text that is on no control."""
    BUTTON = "button"
    """Anything that seems to take a click: a button, a link or an icon."""
    FIELD = "field"
    """A text box. Its text is what it holds."""
    CHOICE = "choice"
    """A drop-down list. Its text is the option that is chosen."""
    PANEL = "panel"
    """The rectangle that a dialog, a banner or a message is drawn on."""
    BACKDROP = "backdrop"
    """The layer that dims the page behind a dialog."""
    CANVAS = "canvas"
    """An area that only pixels can describe."""
    FRAME = "frame"
    """Another page within this one."""


class Element(Struct, frozen=True, omit_defaults=True):
    """One thing on a page. Recordings store these, so no field may change its name or meaning."""

    kind: Kind
    box: Box
    text: str = ""
    """What is painted on it."""
    ink: Box | None = None
    """Where that text is, if that is known more exactly than by `box`."""
    confidence: float = 1.0
    """The chance that the text is right."""
    rivals: str = ""
    """Other letters that a tile may hold, likeliest first."""
    name: str = ""
    """What a control is called apart from its text: its label, tooltip or prompt."""
    icon: str = ""
    """The words by which a control's picture is known, such as `fa-xmark`."""
    target: str = ""
    """The address that a link opens, without its query."""
    leaves: bool = False
    """Whether it is a link to another site, a new tab or a download."""
    purpose: str = ""
    """What a field or a button is declared to be, such as `password` or `checkbox`, if anything."""
    most_letters: int = 0
    """How many characters a field takes, if it has a limit. A tile that is a field takes one."""
    options: tuple[str, ...] = ()
    """The entries of a drop-down list."""
    has_focus: bool = False
    is_disabled: bool = False
    is_covered: bool = False
    """Whether a backdrop or a message lies over it."""

    @property
    def label(self) -> str:
        """What a person would call it: its text, unless that is no word and it has a name."""
        is_worded = sum(map(str.isalnum, self.text)) > 1
        return self.text if is_worded else self.name or self.text

    @property
    def is_damaged(self) -> bool:
        """Whether it shows a glyph that cannot be made out."""
        return self.confidence < _LEAST_CONFIDENCE

    def may_hold(self, letter: str) -> bool:
        """Whether this tile can be showing a letter, give or take case and accents."""
        if not self.text or self.is_damaged:
            return bool(self.text)
        return bare(letter) in map(bare, (self.text, *self.rivals))


class PageTree(Struct, frozen=True):
    """What the browser tells of a page. Boxes are in a viewport of `width` by `height`."""

    width: int
    height: int
    elements: tuple[Element, ...]
    lang: str = ""
    title: str = ""


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """A text in lower case without accents, and with one form for each letter and sign."""
    parts = unicodedata.normalize("NFKD", on_tiles(text).translate(_SAME_SIGNS))
    return "".join(part for part in parts if not unicodedata.combining(part))
