"""What the bot can do to a page, and how the screen answered."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct

from autosolver.game.marks import Word
from autosolver.screen.base import News, Permit
from autosolver.vision.geometry import Box

if TYPE_CHECKING:
    from autosolver.vision.live.page import Page


class Aim(StrEnum):
    """What an action is for, in the form that the tracker reads. People read its `reason`."""

    LOAD = "load"
    """A wait for the page to be drawn."""
    FIND = "find"
    """A letter, to see where it shows."""
    MEASURE = "measure"
    """A further letter, to see how many the row takes."""
    TYPE = "type"
    TEST = "test"
    """A letter, to see whether the game goes on."""
    ERASE = "erase"
    SUBMIT = "submit"
    FOCUS = "focus"
    RECOVER = "recover"
    """A move of the search."""
    EXPLORE = "explore"
    """A move of the search on a control whose label is not understood."""
    STEP = "step"
    """One of the user's own steps."""
    WATCH = "watch"
    LINGER = "linger"
    """A wait for the page to finish with a win."""


class Watch(Struct, frozen=True, omit_defaults=True):
    """How the screen is watched after an action."""

    for_s: float = 0.0
    """The longest wait for a change."""
    quiet_s: float = 0.0
    """For how long a page that has changed must stand still to count as settled."""
    most_s: float = 0.0
    """The longest wait for the page to settle."""
    every_s: float = 0.003


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="do", tag=str.lower):
    """Something that is done to a page. Recordings store these, so no field may change."""

    reason: str = ""
    aim: Aim = Aim.RECOVER
    watch: Watch = Watch()
    keys: tuple[str, ...] = ()
    """The keys that are pressed, or the one that a click stands for: letters, or names of keys."""
    word: Word = ""
    """The word that the keys are part of."""
    recovery: str = ""
    """The name of the search's move that this is, as in `click Play`."""
    permit: Permit = Permit.READ
    """What the page may do from now on. A wait leaves that as it was."""

    @property
    def is_move(self) -> bool:
        """Whether the action may lead to another screen: it is the search's, or a zoom."""
        return bool(self.recovery) or isinstance(self, ZoomOut)


class Press(Action, frozen=True):
    """Pressing `keys` on the keyboard."""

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
    TILE = "tile"


class Click(Action, frozen=True):
    """A click, or one for each of `keys`."""

    box: Box
    on: Target = Target.LABEL
    label: str = ""

    @property
    def name(self) -> str:
        return f'"{self.label}"' if self.label else f"the {self.on}"


class Fill(Click, frozen=True):
    """A click on a field, in which `keys` and `text` are then typed. No recording keeps `text`."""

    text: str = ""
    erases: int = 0
    """How many characters are first taken from the field."""


class Choose(Action, frozen=True):
    """Picking an option from a drop-down list."""

    option: str


class Blur(Action, frozen=True):
    """Taking the focus from a field that is not the game's."""


class Scroll(Action, frozen=True):
    """Turning the mouse wheel, to go down the page."""

    notches: int


class Wait(Action, frozen=True):
    """Doing nothing but watch the page."""


class Reload(Action, frozen=True):
    """Loading the page again."""


class Back(Action, frozen=True):
    """Going back to the page before."""


class ZoomOut(Action, frozen=True):
    """Bringing more of the page into the window."""


class Finish(Action, frozen=True):
    """The end of a game, or of the search for one."""


class Response(StrEnum):
    """What a page did while it was watched."""

    UNCHANGED = "unchanged"
    CHANGED = "changed"
    """The page changed, and did not settle if the action waited for that."""
    SETTLED = "settled"


NO_NEWS = News()


@dataclass(frozen=True)
class Transition:
    """An action and what came of it.

    `after` is `before` itself if nothing has changed. `changed_s` is when the last pixel did.
    """

    action: Action
    before: "Page"
    after: "Page"
    start_s: float
    changed_s: float
    end_s: float
    answer: Response
    news: News = NO_NEWS

    @property
    def has_changed(self) -> bool:
        return self.after is not self.before
