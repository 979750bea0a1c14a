"""What the bot can do to a page, and how the screen answered."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct

from autosolver.game.marks import Word
from autosolver.vision.geometry import Box

if TYPE_CHECKING:
    from autosolver.vision.page import Page


class Aim(StrEnum):
    """What an action is for. The tracker goes by this, and a person by the action's reason."""

    LOAD = "load"
    FIND = "find"
    """A letter, to see where it shows."""
    MEASURE = "measure"
    """The same, and then more letters until the row is full."""
    TYPE = "type"
    TEST = "test"
    """A letter, to see whether the game goes on."""
    ERASE = "erase"
    SUBMIT = "submit"
    FOCUS = "focus"
    RECOVER = "recover"
    WATCH = "watch"
    LINGER = "linger"


class Watch(Struct, frozen=True, omit_defaults=True):
    """How the screen is watched after an action."""

    for_s: float = 0.0
    """The longest wait for a change."""
    quiet_s: float = 0.0
    """For how long a page that has changed must then stand still."""
    most_s: float = 0.0
    """The longest wait for that."""
    every_s: float = 0.003


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="do", tag=str.lower):
    """Recordings store these as they are, so a field's name and meaning must not change."""

    reason: str
    aim: Aim = Aim.RECOVER
    watch: Watch = Watch()
    keys: tuple[str, ...] = ()
    """Letters and the names of other keys: those pressed, or the one that a click stands for."""
    word: Word = ""
    """The word that the keys are part of."""
    recovery: str = ""


class Press(Action, frozen=True):
    gap_s: float = 0.0
    """The pause before each key."""


class Target(StrEnum):
    """What a click is on."""

    LABEL = "label"
    CROSS = "cross"
    BACKDROP = "backdrop"
    BOARD = "board"
    TEXT_BOX = "text box"
    KEY = "key"


class Click(Action, frozen=True):
    box: Box
    on: Target = Target.LABEL
    label: str = ""

    @property
    def name(self) -> str:
        return f'"{self.label}"' if self.on == Target.LABEL else f"the {self.on}"


class Scroll(Action, frozen=True):
    notches: int


class Wait(Action, frozen=True):
    pass


class Reload(Action, frozen=True):
    pass


class Back(Action, frozen=True):
    pass


class ZoomOut(Action, frozen=True):
    pass


class Assume(Action, frozen=True):
    """Go on in another language. The page sees nothing of it."""

    lang: str


class Finish(Action, frozen=True):
    """The end of a game, or of the search for one."""


class Answer(StrEnum):
    UNCHANGED = "unchanged"
    CHANGED = "changed"
    """And, if the action waited for that, never settled."""
    SETTLED = "settled"


@dataclass(frozen=True)
class Transition:
    """`after` is `before` itself if no pixel has changed. `changed_s` is when the last one did."""

    action: Action
    before: "Page"
    after: "Page"
    start_s: float
    changed_s: float
    end_s: float
    answer: Answer

    @property
    def has_changed(self) -> bool:
        return self.after is not self.before
