"""The lines of a recording's log. Frames are named by number, so none lies outside the folder."""

from typing import Annotated

from msgspec import Meta, Struct

from autosolver.bot import actions
from autosolver.bot.result import GameResult, Outcome, Rows
from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.game.words.scripts import on_tiles
from autosolver.screen.base import News
from autosolver.vision.live.elements import Element

VERSION = 3
LOG, PROFILE = "events.jsonl", "profile.toml"
MOST_EVENTS = 10_000
_FURTHEST_PX = 100_000_000

FrameNumber = Annotated[int, Meta(ge=1, le=MOST_EVENTS)]
WordLength = Annotated[int, Meta(ge=1, le=MAX_LENGTH)]
Pixel = Annotated[int, Meta(ge=-20_000, le=20_000)]
Timestamp = Annotated[float, Meta(ge=0, le=1e12)]


class Assume(actions.Action, frozen=True):
    """A change of language, in version 2. Version 3 has the last language in its head."""

    lang: str


AnyAction = (
    actions.Press
    | actions.Click
    | actions.Scroll
    | actions.Wait
    | actions.Reload
    | actions.Back
    | actions.ZoomOut
    | actions.Fill
    | actions.Choose
    | actions.Blur
    | Assume
)


class LogLine(Struct, tag_field="event", kw_only=True, omit_defaults=True):
    """A line of the log."""


class Head(LogLine, tag="recording"):
    """The first line. `lists` names the word lists that lie beside the log."""

    version: int
    lang: str
    lists: list[str]
    rule: Rule
    mode: Mode
    address: str = ""
    strategy: str = ""
    length: WordLength = 5
    """The length of a word that was assumed if the page did not show it."""
    is_proven: bool = False
    """Whether the site had been seen to take a word."""
    by_pixels: bool = False
    """Whether the site's letters had been found to show only in its pixels."""
    is_widened: bool = False
    """Whether the language's words were added to the site's own lists, which lie beside the log."""


class Elements(Struct):
    """A page's elements. A number stands for the element that had that place on the last page."""

    elements: list[Element | Annotated[int, Meta(ge=0)]]
    lang: str = ""

    def __post_init__(self) -> None:
        new = (each for each in self.elements if isinstance(each, Element))
        for box in (box for each in new for box in (each.box, each.ink) if box):
            if min(box.width, box.height) < 0 or max(map(abs, box)) > _FURTHEST_PX:
                raise ValueError(f"the box {list(box)} cannot be on a page")


class Shown(LogLine, tag="page"):
    """The page at some time. With no `frame`, it is as it was."""

    at: Timestamp
    title: str | None = None
    frame: FrameNumber | None = None
    patch: tuple[Pixel, Pixel] | None = None
    """Where the image goes on the frame before, if it holds only what changed."""
    tree: Elements | bool = True
    """The browser's account of the page. True: the same as before. False: it gave none."""

    @property
    def image_name(self) -> str:
        return f"frame-{self.frame:03}.png"


class Acted(Shown, tag="step", kw_only=True):
    """An action, and the page after it."""

    action: AnyAction
    started: Timestamp
    changed: Timestamp
    answer: actions.Response
    news: News = actions.NO_NEWS


class BoardMarks(Struct):
    marks: list[Annotated[str, Meta(pattern="^[GYB]+$")]]


class End(LogLine, tag="end"):
    """The last line: the fields of `play --json`."""

    outcome: Outcome
    guesses: tuple[str, ...]
    rejected: tuple[str, ...]
    boards: list[BoardMarks]
    seconds: float
    reason: str
    notes: tuple[str, ...]
    started: str | None = None
    words: str | None = None
    advice: str = ""
    is_cut_short: bool = False
    """Whether something outside the game ended it, such as a signal or a crash."""
    is_over_cap: bool = False
    """Whether steps before the last were left out, to keep the recording within its size."""

    def __post_init__(self) -> None:
        if any(len(board.marks) > len(self.guesses) for board in self.boards):
            raise ValueError("its result has more rows than guesses")

    @property
    def result(self) -> GameResult:
        """The outcome, the words and the marks: all that a replay is compared with."""
        guesses, rejected = (tuple(map(on_tiles, words)) for words in (self.guesses, self.rejected))
        boards = tuple(Rows(map(Row, guesses, board.marks)) for board in self.boards)
        return GameResult(self.outcome, guesses, rejected, boards)
