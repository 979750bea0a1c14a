"""All that the bot believes at one moment. The tracker replaces it after every action."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple, Self

from autosolver.bot.actions import NO_NEWS, Action, Aim, Reload
from autosolver.bot.game import Game, Layout
from autosolver.bot.inputs import Keys
from autosolver.bot.pace import Pace
from autosolver.bot.steps import UserStep
from autosolver.game.marks import Word
from autosolver.game.words.site.entries import WordList
from autosolver.game.words.site.search import FoundLists
from autosolver.game.words.sources import WordSource
from autosolver.model.beliefs.clues import Clues
from autosolver.screen.base import Aborted, News
from autosolver.vision.colours.profile import Profile
from autosolver.vision.live.elements import Element
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import LEAST_LETTERS, Tiles


class Powers(NamedTuple):
    """What the screen that is played on allows."""

    holds_writes: bool = False
    """Whether the browser can stop a page from sending anything to its server."""
    may_explore: bool = False
    """Whether labels that are not understood may be tried: only in a fresh browser of the bot's."""
    is_own: bool = False
    """Whether the browser is the bot's own, so that a saved path may be followed."""
    is_shared: bool = False
    """Whether other programs use the same keyboard, so that no key may be sent unchecked."""


@dataclass(frozen=True)
class Site:
    """What is known of a site, and lasts from game to game."""

    source: WordSource
    length: int
    """The length of a word where the page does not show one."""
    profile: Profile
    pace: Pace = field(default_factory=Pace)
    path: tuple[str, ...] = ()
    """The names of the moves that have led into a game."""
    clicks: tuple[str, ...] = ()
    """The labels that the user allows."""
    steps: tuple[UserStep, ...] = ()
    banned: frozenset[str] = frozenset()
    """The names of moves that tried to write when they should not have."""
    clues: Clues = field(default_factory=Clues)
    found: FoundLists = field(default_factory=FoundLists)
    """The word lists that the site's pages have loaded."""
    kept_lists: tuple[WordList, ...] = ()
    """The word lists that earlier runs played with."""
    input: Keys = field(default_factory=Keys)
    """How the site has been seen to take letters."""
    url: str = ""
    """The address, in which a game may be named."""
    powers: Powers = field(default_factory=Powers)
    by_pixels: bool = False
    """Whether the browser's tree fails to show the letters, so that pixels must."""
    keeps_letters: bool = False
    """Whether no letter can be erased, so that the probe's must begin the first word."""
    is_word_game: bool = False
    """Whether typed letters have shown on a board of several rows, or a word has been scored."""
    zooms: int = 0


@dataclass(frozen=True)
class Probe:
    """Letters that are sent to find the board, and are then erased."""

    empty: Page
    """The page before the first letter was sent."""
    first: Action
    """The action that sent the first letter."""
    sent: int = 1
    shown: int = 0
    echoes: tuple[Element, ...] = ()
    """The tiles, or the field or line, in which the first letter has shown."""
    rows: tuple[Tiles, ...] = ()
    """The row of each echo, with as many letters as have shown."""
    echo_s: float = 0.0
    erasures: int = 0

    @property
    def is_in_row(self) -> bool:
        """Whether the probe's letter has shown in a row that is long enough for a word."""
        return any(len(row) >= LEAST_LETTERS for row in self.rows)

    def letters_before(self, page: Page) -> int:
        """How many letters stand next to the first echo's place on a page: given, or left over."""
        echo = self.echoes[0].box
        for row in page.rows:
            for at, tile in enumerate(row):
                if not tile.box.holds(echo):
                    continue
                if at == 0 and len(self.echoes) > 1:
                    return 0
                return max(_leading_letters(row[:at][::-1]), _leading_letters(row[at + 1 :]))
        return 0


def _leading_letters(tiles: Tiles) -> int:
    return len([*takewhile(lambda tile: tile.text.isalpha(), tiles)])


@dataclass(frozen=True)
class Draft:
    """The word that is being typed, or the letter that tests whether the site takes any."""

    word: Word = ""
    reason: str = ""
    empty: Page | None = None
    """The page before the word's first key."""
    keys: int = 0
    """How many of the word's letters have been sent."""
    is_shown: bool = False
    """Whether every letter that was sent shows on the page."""
    rows: Mapping[int, Tiles] = field(default_factory=dict)
    """The tiles in which the letters show, by the number of their board."""
    to_erase: int = 0
    """How many letters may be in the row."""


class Miss(NamedTuple):
    """A word that was typed and did not show whole."""

    lost: str
    """The letters that did not arrive."""
    shown: int
    """How many letters arrived."""


@dataclass(frozen=True)
class Entering:
    """The phase in which a way into a game is sought."""

    probe: Probe | None = None
    finished: Game | None = None
    """The game before, whose rows may still be on the page."""
    steps_done: int = 0
    odd_length: int = 0
    """The width of a board that was found, but for which there are no words."""


@dataclass(frozen=True)
class Typing:
    """The phase in which a word is typed."""

    draft: Draft = Draft()
    misses: tuple[Miss, ...] = ()


@dataclass(frozen=True)
class Awaiting:
    """The phase in which the latest word awaits its verdict."""

    draft: Draft = Draft()


@dataclass(frozen=True)
class Ended:
    """The phase after a game, or after the search for one."""

    reason: str
    last: Entering | Typing | Awaiting
    is_cleared: bool = False
    """Whether the site has taken the rows away, and takes letters again."""


Phase = Entering | Typing | Awaiting | Ended


class Try(NamedTuple):
    """An action that was taken since the last progress."""

    action: Action
    at_s: float
    screen: int = 0
    """The `signature` of the screen on which a move of the search was made."""
    had_effect: bool = False


@dataclass(frozen=True)
class State:
    """The site, the page, the game on it and the phase of that game."""

    site: Site
    page: Page
    now_s: float
    progress_s: float
    """When the search began, the board was found, or a word was submitted or judged."""
    phase: Phase = Entering()
    game: Game | None = None
    news: News = NO_NEWS
    changed_s: float = 0.0
    """When a pixel last changed."""
    loaded_s: float | None = None
    """When the page was first drawn with no request outstanding."""
    clear: Page | None = None
    """The latest page on which letters were seen to arrive."""
    tried: tuple[Try, ...] = ()
    """The actions since the last progress, except waits that are no move of the search."""
    aborted: tuple[Aborted, ...] = ()
    """The writes that were stopped since a word was last scored, except analytics."""
    is_restless: bool = False
    """Whether the page kept changing through the last wait for it to stand still."""

    @property
    def playing(self) -> Game:
        """The game, for code that runs only once there is one."""
        assert self.game
        return self.game

    @property
    def layout(self) -> Layout:
        return self.playing.layout

    @property
    def pace(self) -> Pace:
        return self.site.pace

    @property
    def keys(self) -> Keys:
        return self.site.input

    @property
    def live_phase(self) -> Entering | Typing | Awaiting:
        """The phase, or the one before it once the game has ended."""
        return self.phase.last if isinstance(self.phase, Ended) else self.phase

    @property
    def finished(self) -> Game | None:
        """The previous game, while a way into the next is sought."""
        return self.phase.finished if isinstance(self.phase, Entering) else None

    @property
    def misses(self) -> tuple[Miss, ...]:
        """The failed tries at typing the current word."""
        return self.live_phase.misses if isinstance(self.live_phase, Typing) else ()

    @property
    def draft(self) -> Draft:
        return Draft() if isinstance(self.live_phase, Entering) else self.live_phase.draft

    @property
    def is_covered(self) -> bool:
        """Whether a dialog has come in front of the game."""
        page, clear = self.page, self.clear
        if not (self.game and clear):
            return page.is_dimmed and not page.open_boards
        return page.is_dimmed_since(clear)

    @property
    def moves(self) -> list[Try]:
        """The actions since the last progress that the search chose."""
        return [each for each in self.tried if each.action.recovery]

    @property
    def has_reloaded(self) -> bool:
        return any(isinstance(each.action, Reload) for each in self.tried)

    def with_pace(self, pace: Pace) -> Self:
        return replace(self, site=replace(self.site, pace=pace))

    def count(self, aim: Aim) -> int:
        """How many actions have had an aim since the last progress."""
        return sum(each.action.aim == aim for each in self.tried)

    def count_since_move(self, aim: Aim) -> int:
        """How many actions have had an aim, from the search's latest move on."""
        start = max((at for at, each in enumerate(self.tried) if each.action.is_move), default=0)
        return sum(each.action.aim == aim for each in self.tried[start:])

    def last(self, aim: Aim) -> Try | None:
        return next((each for each in self.tried[::-1] if each.action.aim == aim), None)

    @property
    def acted_s(self) -> float:
        """When the latest key or click was sent."""
        return self.tried[-1].at_s if self.tried else self.progress_s
