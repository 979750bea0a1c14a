"""What the web game's page has reported: the truth against which a player can be checked."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from autosolver.game.marks import Marks, Word

KEPT_GAMES = 5_000
KEPT_EVENTS = 20_000


@dataclass(frozen=True)
class Game:
    """A game in which at least one word was submitted."""

    number: int
    secrets: tuple[Word, ...]
    guesses: tuple[Word, ...]
    rejected: tuple[Word, ...]
    marks: tuple[tuple[Marks, ...], ...]
    """For each board, the true marks of its rows, up to the row that solved it."""
    outcome: str | None
    """`won`, `lost`, or None for a game that is unfinished or was abandoned."""

    @property
    def submitted(self) -> int:
        return len(self.guesses) + len(self.rejected)


@dataclass(frozen=True)
class Event:
    kind: str
    detail: str


class Ledger:
    """Keeps the latest games and events."""

    def __init__(self) -> None:
        self.games: dict[int, Game] = {}
        self.events: deque[Event] = deque(maxlen=KEPT_EVENTS)

    def note(self, report: Any) -> None:
        """Take in one report. A malformed one raises KeyError, TypeError or ValueError."""
        event = Event(str(report["kind"]), str(report["detail"]))
        if report.get("game"):
            self._keep(_game_of(report["game"]))
        self.events.append(event)

    def _keep(self, game: Game) -> None:
        """Reports can overtake each other, so each holds the whole game, and the fullest wins."""
        if game.number not in self.games or self.games[game.number].submitted < game.submitted:
            self.games[game.number] = game
        if len(self.games) > KEPT_GAMES:
            del self.games[next(iter(self.games))]


def _game_of(fields: Any) -> Game:
    return Game(
        number=int(fields["number"]),
        secrets=tuple(fields["secrets"]),
        guesses=tuple(fields["guesses"]),
        rejected=tuple(fields["rejected"]),
        marks=tuple(map(tuple, fields["marks"])),
        outcome=fields["outcome"],
    )
