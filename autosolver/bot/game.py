"""One game as it has been seen so far: the boards, and what became of each word."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from autosolver.game.marks import BLANK, UNKNOWN, Word
from autosolver.game.rules import usual_rows
from autosolver.model.beliefs.clues import JudgedWord
from autosolver.vision.colours.styles import Style, look_alike
from autosolver.vision.geometry import Box, Grid, Run
from autosolver.vision.live.elements import Element
from autosolver.vision.live.page import Page
from autosolver.vision.text.intents import Intent

_ROW_OF_BOARDS = 2
"""How many more boards must fit the number of rows before some are taken to be out of sight."""


@dataclass(frozen=True)
class Layout:
    """The shape of the boards, as typing has shown it. Rows run in the order of typing."""

    length: int
    boards: tuple[Grid, ...] = ()
    blank: Style | None = None
    """The style of an empty tile, or of the page where there is none, with typed letters' ink."""
    text: Element | None = None
    """The field or line in which letters show, if they do not show in tiles."""
    given: str = ""
    """What the site shows in advance, from the first tile on: as `s`, or as `???=`."""
    skips_given: bool = False
    """Whether typing starts after the given letters. Otherwise it goes over them."""
    rows: int | None = None
    """How many words a board takes. None on a board that grows."""
    is_leftward: bool = False
    is_cut: bool = False
    """Whether a board runs off the window, or under something else."""
    is_assumed: bool = False
    """Whether nothing on the page has shown the length."""

    @property
    def lead(self) -> str:
        """The letters that are given at the start of a word."""
        return self.given.partition(UNKNOWN)[0]

    def keyed(self, word: Word) -> list[int]:
        """The places in a word that take a key. Typing passes over signs that the site prints."""
        given = self.given.ljust(len(word), UNKNOWN)
        typed_over = 0 if self.skips_given else len(self.lead)
        places = (at for at, letter in enumerate(word) if letter != BLANK)
        return [at for at in places if at < typed_over or given[at] == UNKNOWN]

    @property
    def lacks_boards(self) -> bool:
        """Whether more boards may be out of sight: these are cut off, or have too many rows."""
        count = len(self.boards)
        return count > 1 and (self.is_cut or (self.rows or 0) >= usual_rows(count + _ROW_OF_BOARDS))

    def board_of(self, tile: Box) -> int:
        """The nearest board that starts in a row's first column, and not below it."""

        def distance(number: int) -> tuple[int, bool, int]:
            corner = self.boards[number].rows[0][0]
            down = tile.y - corner.y
            return round(abs(tile.x - corner.x) / corner.width), down < -corner.height, abs(down)

        return min(range(len(self.boards)), key=distance, default=0)


class Verdict(StrEnum):
    """What has become of a submitted word. Later evidence can change it."""

    PENDING = "pending"
    SCORED = "scored"
    REFUSED = "refused"


class FollowedTile(NamedTuple):
    """The colours of one tile of a submitted word, followed through time."""

    typed: Style | None
    """The tile's colours before Enter, if the word was typed into it."""
    now: Style | None = None
    """The tile's colours now, or None while it is covered or turned away."""
    since_s: float = 0.0
    kept: Style | None = None
    """The tile's latest colours that can be believed."""
    is_marked: bool = False
    """Whether the kept colours are a mark: painted, and not as the word was typed."""
    is_familiar: bool = False
    """Whether other scored tiles have had the kept colours."""
    is_held: bool = False
    """Whether the kept colours have been seen twice running, and so are no passing flash."""


class FollowedRow(NamedTuple):
    """A submitted word's row on one board."""

    boxes: Run
    tiles: tuple[FollowedTile, ...]

    @property
    def is_in_sight(self) -> bool:
        return all(tile.now for tile in self.tiles)

    @property
    def styles(self) -> list[Style]:
        return [style for tile in self.tiles if (style := tile.kept or tile.typed or tile.now)]


@dataclass(frozen=True)
class Attempt:
    """A submitted word. `rows` has its row on each board where that has been found."""

    word: Word
    reason: str
    sent_s: float
    before: Page | None
    """The page just before Enter, for as long as the row is followed."""
    rows: Mapping[int, FollowedRow] = field(default_factory=dict)
    decoys: frozenset[Box] = frozenset()
    """Tiles that spelled the word before it was typed, as a keypad may."""
    verdict: Verdict = Verdict.PENDING
    is_answered: bool = False
    """Whether anything on the page has changed since the word was submitted."""
    said: frozenset[Intent] = frozenset()
    """What the text that has come since the word was submitted says."""
    messages: tuple[str, ...] = ()
    first_s: float | None = None
    """When the word's row began to change."""
    marked_s: float = 0.0
    """When a tile was last given a new colour."""
    pause_s: float = 0.0
    """The longest that the row's reveal stood still and then went on."""
    lang: str = ""
    """The language that the word was played as."""
    was_coloured: bool = False
    """Whether typing alone gave the tiles several colours, as where the last letter submits."""
    is_inherited: bool = False
    """Whether the word was on the board before the bot came."""

    @property
    def is_scored(self) -> bool:
        return self.verdict == Verdict.SCORED

    @property
    def is_pending(self) -> bool:
        return self.verdict == Verdict.PENDING

    @property
    def tiles(self) -> list[FollowedTile]:
        return [tile for row in self.rows.values() for tile in row.tiles]

    @property
    def is_in_sight(self) -> bool:
        return bool(self.rows) and all(row.is_in_sight for row in self.rows.values())

    @property
    def has_marks(self) -> bool:
        return any(tile.is_marked for tile in self.tiles)

    @property
    def is_restyled(self) -> bool:
        """Whether most of the tiles have changed since they were typed, even if to no colour."""
        changed = (not look_alike(t.kept, t.typed) for t in self.tiles if t.kept and t.typed)
        return 2 * sum(changed) > len(self.tiles)

    @property
    def changed_s(self) -> float:
        """When the word's row last changed."""
        return max([self.sent_s, *(tile.since_s for tile in self.tiles)])


@dataclass(frozen=True)
class Game:
    """The layout, and the words that have been submitted on it."""

    layout: Layout
    first: Page
    """The page before the first word."""
    attempts: tuple[Attempt, ...] = ()
    start_s: float | None = None
    """When the first key of the first guess was sent."""
    goes_on: bool = True
    """Whether letters have been taken since the latest scored row."""
    untypable: str = ""
    """Letters that the site takes in no way."""
    bars_absent: bool = False
    """Whether the site takes a letter no more once it has been marked absent."""
    lengths_tried: tuple[int, ...] = ()
    """The word lengths that were assumed for this game and then given up."""

    def words(self, verdict: Verdict) -> tuple[Word, ...]:
        return tuple(attempt.word for attempt in self.attempts if attempt.verdict == verdict)

    @property
    def scored(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.is_scored]

    @property
    def judged_words(self) -> list[JudgedWord]:
        """The bot's own words whose verdicts tell of the site's dictionary."""
        own = (a for a in self.attempts if not (a.is_inherited or Intent.HARD in a.said))
        return [JudgedWord(a.word, a.lang, a.is_scored) for a in own if not a.is_pending]

    @property
    def pending(self) -> Attempt | None:
        return next((each for each in self.attempts[-1:] if each.is_pending), None)

    @property
    def refused_in_a_row(self) -> list[Attempt]:
        scored = [at for at, each in enumerate(self.attempts, 1) if each.is_scored]
        since = self.attempts[max(scored, default=0) :]
        return [attempt for attempt in since if attempt.verdict == Verdict.REFUSED]

    @property
    def rows_left(self) -> int | None:
        """How many more words fit. None on a board that grows, or that goes on past its end."""
        left = (self.layout.rows or -1) - len(self.scored)
        return None if left < 0 or (left == 0 and self.goes_on) else left
