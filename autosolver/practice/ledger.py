"""What the web game's page has reported: the truth against which a player can be checked."""

from collections import deque
from dataclasses import dataclass

from autosolver import schemas
from autosolver.game.marks import Marks, Word

KEPT_GAMES = 5_000
KEPT_EVENTS = 20_000


@dataclass(frozen=True)
class ReportedGame:
    """A game in which at least one word was submitted."""

    number: int
    secrets: tuple[Word, ...]
    guesses: tuple[Word, ...]
    rejected: tuple[Word, ...]
    marks: tuple[tuple[Marks, ...], ...]
    """For each board, the true marks of its rows, up to the row that solved it."""
    outcome: str | None
    """How the game ended: `won`, `lost`, or None if it is unfinished or was abandoned."""


@dataclass(frozen=True)
class PageEvent:
    """Something that happened on the page."""

    kind: str
    """`loaded`, `dealt`, `guess`, `refused`, `short`, `won`, `lost`, `dialog`, `closed`, `dropped`,
    `miscoloured`, `left` or `login`."""
    detail: str


@dataclass(frozen=True)
class _PageReport:
    kind: str
    detail: str | int
    game: ReportedGame | None = None


class Ledger:
    """Keeps the latest games and events."""

    def __init__(self) -> None:
        self.games: dict[int, ReportedGame] = {}
        self.events: deque[PageEvent] = deque(maxlen=KEPT_EVENTS)

    def note(self, fields: object) -> None:
        """Takes in one report, as parsed from the page's JSON."""
        report = schemas.convert(fields, _PageReport)
        self.events.append(PageEvent(report.kind, str(report.detail)))
        if game := report.game:
            # Reports can overtake each other, so each holds the whole game, and the fullest wins.
            known = self.games.get(game.number, game)
            self.games[game.number] = max(known, game, key=lambda g: len(g.guesses + g.rejected))
        if len(self.games) > KEPT_GAMES:
            del self.games[next(iter(self.games))]
