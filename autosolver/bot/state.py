"""All that the bot believes at one moment. The tracker replaces it after every action."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from autosolver.bot.actions import Action, Aim, Click, Reload
from autosolver.bot.game import Game
from autosolver.bot.language.clues import Clues
from autosolver.bot.pace import Pace
from autosolver.game.marks import Word
from autosolver.game.words.sources import WordSource
from autosolver.vision.boards.veil import Veil
from autosolver.vision.changes import followed
from autosolver.vision.colours.profile import Profile
from autosolver.vision.geometry import Box, Frame, Run
from autosolver.vision.page import Page

_STOPS_OF_A_LIMIT = 3
_TRUSTED_VEILS = 6
"""A page that still looks dimmed after so many recoveries may only have changed its colours."""


class Spot(NamedTuple):
    """A control, on the page where it was found."""

    box: Box
    page: Page

    def on(self, page: Page) -> Box | None:
        """Where it is now. None if it is covered or gone."""
        if page is self.page:
            return self.box
        return page.once(self, lambda: followed(self.box, self.page.frame, page.frame))


@dataclass(frozen=True)
class Way:
    """How a site has been seen to take letters."""

    page: Page | None = None
    """Where that was found out. Its on-screen keyboard is the one that is clicked."""
    by_clicks: bool = False
    clicked: frozenset[str] = frozenset()
    """Letters that had to be clicked, although others can be typed."""
    text_box: Spot | None = None
    eraser: Spot | None = None
    submitter: Spot | None = None
    needs_enter: bool = True
    """Otherwise a word's last letter submits it, so that a full row may have its marks already."""
    is_proven: bool = False
    """Whether a word has been seen to be submitted."""


@dataclass(frozen=True)
class Site:
    """What lasts from game to game. `length` serves where the page does not show one."""

    source: WordSource
    length: int
    profile: Profile
    pace: Pace = field(default_factory=Pace)
    helped: tuple[str, ...] = ()
    """The recoveries that have worked, latest first."""
    clicks: tuple[str, ...] = ()
    """The labels that the user allows."""
    clues: Clues | None = None
    """None unless the bot is to find the language."""
    way: Way = Way()
    zooms: int = 0
    unreachable: str = ""
    """Why the address seemed not to answer. The browser may yet have a way, such as a proxy."""
    is_shared: bool = False
    """Whether other programs use the same keyboard, so that no key may be sent unchecked."""


@dataclass(frozen=True)
class Probe:
    """Letters that are sent to find the board, and are then erased."""

    empty: Page
    keyed: Page
    """The page before the latest key."""
    first: Action
    sent: int = 1
    shown: int = 0
    echoes: tuple[Box, ...] = ()
    """What came with the first letter."""
    letters: tuple[Box, ...] = ()
    """What had come by the last one."""
    echo_s: float = 0.0
    erasures: int = 0


@dataclass(frozen=True)
class Draft:
    """The word that is being typed. `empty` is the page before its first key."""

    empty: Page | None = None
    word: Word = ""
    reason: str = ""
    sent: int = 0
    """Letters of the word, counting those that the site gives. 0 once they are being erased."""
    shown: int = 0
    keys: int = 0
    """How many of those were keys or clicks."""
    rows: Mapping[int, Run] = field(default_factory=dict)
    """Where they show, on each board."""
    has_landed: bool = False
    """Whether any new letter shows."""
    wrong: str = ""
    """Letters whose tiles plainly hold another."""
    keyed: Page | None = None
    """The page before the latest key."""
    erasures: int = 0
    is_clean: bool = True

    @property
    def is_unheard(self) -> bool:
        """Whether just one key has been sent, and nothing has come of it."""
        return self.keys == 1 and self.shown < self.sent and not self.has_landed


class Miss(NamedTuple):
    """A letter that did not arrive as it should, if it is known which. `shown` others did."""

    letter: str
    shown: int
    is_wrong: bool


class Try(NamedTuple):
    action: Action
    at_s: float
    thumbnail: Frame | None
    """Of the page that a recovery was tried on."""
    has_worked: bool = False


@dataclass(frozen=True)
class State:
    site: Site
    page: Page
    now_s: float
    progress_s: float
    """When the board was found, the page was loaded, or a word was submitted or judged."""
    changed_s: float = 0.0
    is_loaded: bool = False
    home: str | None = None
    """The title of the game's page."""
    clear: Page | None = None
    """The latest page on which letters were seen to arrive."""
    probe: Probe | None = None
    echoes: tuple[Box, ...] = ()
    """Where a letter has come and gone outside any tile, so that letters have to be counted."""
    clocks: tuple[Box, ...] = ()
    """Where letters change by themselves."""
    is_restless: bool = False
    """Whether the page failed to settle, the last time that was waited for."""
    game: Game | None = None
    draft: Draft = Draft()
    finished: Game | None = None
    """The game before this one."""
    is_stale: bool = False
    """Whether a finished game shows now."""
    was_stale: bool = False
    """Whether one has since the page was loaded."""
    tried: tuple[Try, ...] = ()
    """Since the last progress, less plain waits."""
    misses: tuple[Miss, ...] = ()
    """Since the last progress."""
    odd_length: int = 0
    """That of a board which was found, but for which there are no words."""
    was_misled: bool = False
    """Whether what was first taken for the board has been given up."""
    is_focused: bool = False
    """Whether the latest click was on the game's text box."""

    @property
    def veil(self) -> Veil | None:
        return self.page.veil(self.clear)

    @property
    def is_blocked(self) -> bool:
        return (
            bool(self.veil)
            and sum(not each.has_worked for each in self.recoveries) < _TRUSTED_VEILS
        )

    @property
    def recoveries(self) -> list[Try]:
        return [each for each in self.tried if each.action.recovery]

    @property
    def lately(self) -> tuple[Try, ...]:
        """What was tried since the latest recovery, that included."""
        marks = [at for at, each in enumerate(self.tried) if each.action.recovery]
        return self.tried[max(marks, default=0) :]

    @property
    def most_letters(self) -> int:
        """How many the site takes, if word after word has stopped there. Otherwise 0."""
        counts = [miss.shown for miss in self.misses if not miss.is_wrong][-_STOPS_OF_A_LIMIT:]
        return counts[0] if len(counts) == _STOPS_OF_A_LIMIT and len(set(counts)) == 1 else 0

    @property
    def has_reloaded(self) -> bool:
        return any(isinstance(each.action, Reload) for each in self.tried)

    def count(self, *aims: Aim, lately: bool = True) -> int:
        return sum(each.action.aim in aims for each in (self.lately if lately else self.tried))

    def last(self, aim: Aim) -> Action | None:
        return next((each.action for each in self.tried[::-1] if each.action.aim == aim), None)

    @property
    def acted_s(self) -> float:
        """When the latest key or click was sent."""
        return self.tried[-1].at_s if self.tried else self.progress_s


def spot_of(action: Action | None, page: Page) -> Spot | None:
    return Spot(action.box, page) if isinstance(action, Click) else None
