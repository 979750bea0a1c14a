"""One game as it has been seen so far: the boards, and what became of each word."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import compress
from typing import NamedTuple

from autosolver.game.marks import BLANK, UNKNOWN, Word
from autosolver.game.rules import usual_rows
from autosolver.vision.boards.tiles import Style, Tile
from autosolver.vision.geometry import Box, Grid, Run
from autosolver.vision.page import Page
from autosolver.vision.text.intents import Intent
from autosolver.vision.text.letters import Taught

_ROW_OF_BOARDS = 2


@dataclass(frozen=True)
class Layout:
    """What typing showed of the boards. Each row runs in the order in which it is typed."""

    boards: tuple[Grid, ...]
    length: int
    blank: Style
    """An empty tile's."""
    text: Box | None = None
    """Where the first letter showed, if letters show as plain text and not in the tiles."""
    given: str = ""
    """What the site shows in advance, from the first tile on: as `s`, or as `???=`."""
    skips_given: bool = False
    """Whether typing starts after those, or goes over them."""
    rows: int | None = None
    """None on a board that grows."""

    @property
    def lead(self) -> str:
        """The letters that are given at the start."""
        return self.given.partition(UNKNOWN)[0]

    @property
    def signs(self) -> str:
        """Those that are given further on. Typing passes over them."""
        return self.given.removeprefix(self.lead).replace(UNKNOWN, "")

    @property
    def skipped(self) -> int:
        """How many letters at the start of a word are not typed."""
        return len(self.lead) if self.skips_given else 0

    def keyed(self, word: Word, start: int) -> list[int]:
        """The places from `start` on that take a key, and then the word's end."""
        places = range(start, len(word))
        signs = self.given.ljust(len(word), UNKNOWN)
        is_keyed = (
            word[at] != BLANK and (at < len(self.lead) or signs[at] == UNKNOWN) for at in places
        )
        return [*compress(places, is_keyed), len(word)]

    @property
    def lacks_boards(self) -> bool:
        """Whether there are rows enough for many more boards, so that some are out of sight."""
        return len(self.boards) > 1 and (self.rows or 0) >= usual_rows(
            len(self.boards) + _ROW_OF_BOARDS
        )

    def board_of(self, row: Run) -> int:
        """The nearest board that starts in the row's column, and not below it."""

        def distance(number: int) -> tuple[int, bool, int]:
            corner = self.boards[number].rows[0][0]
            down = row[0].y - corner.y
            return round(abs(row[0].x - corner.x) / corner.width), down < -corner.height, abs(down)

        return min(range(len(self.boards)), key=distance, default=0)


class Fate(StrEnum):
    """The likeliest so far. Later evidence can change it."""

    PENDING = "pending"
    SCORED = "scored"
    REFUSED = "refused"


class Trail(NamedTuple):
    """One tile of a submitted word, followed through time."""

    typed: Tile | None
    """How it looked before Enter, if the word was typed into it."""
    now: Tile
    since_s: float
    is_upright: bool = True
    """Whether it shows its letter now, and is neither covered nor flipping."""
    kept: Tile | None = None
    """The latest reading that can be believed."""
    is_marked: bool = False
    """Whether that reading is of a scored tile."""
    is_familiar: bool = False
    """Whether other scored tiles have had its style."""


class FollowedRow(NamedTuple):
    boxes: Run
    trails: tuple[Trail, ...]

    @property
    def is_upright(self) -> bool:
        return all(trail.is_upright for trail in self.trails)

    @property
    def kept(self) -> tuple[Tile, ...]:
        return tuple(trail.kept or trail.now for trail in self.trails)


@dataclass(frozen=True)
class Attempt:
    """A submitted word. `rows` has its row on each board where that has been found."""

    word: Word
    reason: str
    sent_s: float
    before: Page | None
    """The page just before Enter, for as long as the row may yet turn up."""
    rows: Mapping[int, FollowedRow] = field(default_factory=dict)
    fate: Fate = Fate.PENDING
    empty: Page | None = None
    """The page before its first key, until there is a verdict."""
    is_stirred: bool = False
    """Whether anything on the page has answered it."""
    said: frozenset[Intent] = frozenset()
    """By the text that has come since."""
    messages: tuple[str, ...] = ()
    """Its lines that have several words."""
    was_followed: bool = False
    """Whether the site has taken a letter since."""
    erasable: int = 0
    """How many of its tiles were upright when Backspace was last pressed."""
    first_s: float | None = None
    """When its row began to change."""
    marked_s: float = 0.0
    """When a tile was last given a new colour."""
    pause_s: float = 0.0
    """The longest that its reveal stood still and then went on."""
    searched_s: float = 0.0
    lang: str = ""
    """What the word was played as."""
    is_inherited: bool = False
    """Whether it was on the board before the bot came."""

    @property
    def is_scored(self) -> bool:
        return self.fate == Fate.SCORED

    @property
    def trails(self) -> list[Trail]:
        return [trail for row in self.rows.values() for trail in row.trails]

    @property
    def is_typed_in_tiles(self) -> bool:
        return any(trail.typed for trail in self.trails)

    @property
    def is_upright(self) -> bool:
        return bool(self.rows) and all(row.is_upright for row in self.rows.values())

    @property
    def changed_s(self) -> float:
        return max([self.sent_s, *(trail.since_s for trail in self.trails)])


@dataclass(frozen=True)
class Game:
    layout: Layout
    attempts: tuple[Attempt, ...] = ()
    start_s: float | None = None
    """Of the first key of the first guess."""
    goes_on: bool = False
    """Whether letters have been taken since the latest scored row."""
    hidden_s: float | None = None
    """Since when no scored row has been in sight."""
    is_cleared: bool = False
    """Whether the site has taken the rows away, and takes letters again."""
    doubts: int = 0
    """How often the layout has been measured again."""
    doubted_at: int = 0
    """How many words had been submitted by the latest time."""

    def words(self, fate: Fate) -> tuple[Word, ...]:
        return tuple(attempt.word for attempt in self.attempts if attempt.fate == fate)

    @property
    def scored(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.is_scored]

    @property
    def pending(self) -> Attempt | None:
        return next((each for each in self.attempts[-1:] if each.fate == Fate.PENDING), None)

    @property
    def may_be_gone(self) -> bool:
        """Whether the rows are out of sight, and where the next letters go cannot tell why."""
        is_fixed = self.layout.rows is not None and not self.layout.text
        return self.is_cleared or (self.hidden_s is not None and not is_fixed)

    @property
    def refused_in_a_row(self) -> list[Word]:
        scored = [at for at, each in enumerate(self.attempts, 1) if each.is_scored]
        since = self.attempts[max(scored, default=0) :]
        return [attempt.word for attempt in since if attempt.fate == Fate.REFUSED]

    @property
    def rows_left(self) -> int | None:
        """None on a board that grows, or that goes on past what seemed its last row."""
        left = (self.layout.rows or -1) - len(self.scored)
        return None if left < 0 or (left == 0 and self.goes_on) else left

    @property
    def taught(self) -> Taught:
        """The site's own glyph for each letter that has been scored."""
        return {
            letter: [tile.glyph]
            for attempt in self.scored
            for row in list(attempt.rows.values())[:1]
            for letter, tile in zip(attempt.word, row.kept, strict=True)
            if tile.lettered
        }
