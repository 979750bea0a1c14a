"""What is reported of a game."""

import shlex
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from itertools import zip_longest
from pathlib import Path
from typing import Any

from autosolver.game.marks import Marks, Row, Word, squares
from autosolver.game.words.scripts import written


class Outcome(StrEnum):
    """How a game ended. A win is reported only if the screen showed it."""

    WON = "won"
    LOST = "lost"
    UNCONFIRMED = "unconfirmed"
    """The game ended in a way that could not be read."""
    FAILED = "failed"


def now() -> str:
    """The time as a game's `started` has it: in UTC, so that times sort as text."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Rows(tuple[Row, ...]):
    """The scored rows of one board."""

    @property
    def marks(self) -> tuple[Marks, ...]:
        return tuple(row.marks for row in self)


@dataclass(frozen=True, repr=False)
class GameResult:
    """The report of one game. Its attributes are the fields of `play --json`."""

    outcome: Outcome
    guesses: tuple[Word, ...] = ()
    """Accepted words. The last has no row in `boards` if its marks were never shown."""
    rejected: tuple[Word, ...] = ()
    boards: tuple[Rows, ...] = ()
    seconds: float = 0.0
    """From the first key of the first guess to the outcome."""
    reason: str = ""
    """Why a game that was not won ended as it did."""
    notes: tuple[str, ...] = ()
    """What was concluded about the site."""
    recording: Path | None = None
    lang: str = ""
    url: str = ""
    started: str = ""
    """When the search for the game began, in ISO 8601."""
    strategy: str = ""
    words: str = ""
    """Where the words came from: `site`, `built-in` or `given`."""
    advice: str = ""
    """What to try after a game that was not won."""

    def as_stored(self) -> "GameResult":
        """The result without its URL's query and fragment, which may hold a secret."""
        address = self.url.partition("#")[0].partition("?")[0]
        advice = self.advice.replace(shlex.quote(self.url), shlex.quote(address))
        reason = self.reason.replace(self.url, address)
        return replace(self, url=address, reason=reason, advice=advice) if self.url else self

    def __repr__(self) -> str:
        reason = self.reason and f" ({self.reason})"
        return f"<{self.outcome}: {' '.join(map(written, self.guesses)) or 'no guess'}{reason}>"

    def __str__(self) -> str:
        rows = zip(self.guesses, self.share_grid(), strict=False)
        headline = f"in {len(self.guesses)}" if self.outcome == Outcome.WON else f"({self.reason})"
        lines = (f"{line} {written(word)}" for word, line in rows)
        return "\n".join([f"{self.outcome.capitalize()} {headline}", *lines])

    def share_grid(self) -> list[str]:
        """A line of squares for each row, with the boards side by side."""
        rows = zip_longest(*(board.marks for board in self.boards))
        gap = "  " * len(self.guesses[0]) if self.guesses else ""
        return [" ".join(squares(m) if m else gap for m in row).rstrip() for row in rows]

    def to_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "guesses": list(map(written, self.guesses)),
            "rejected": list(map(written, self.rejected)),
            "boards": [{"marks": list(board.marks)} for board in self.boards],
            "seconds": round(self.seconds, 3),
            "reason": self.reason,
            "notes": list(self.notes),
            "lang": self.lang or None,
            "recording": self.recording and str(self.recording),
            "url": self.url or None,
            "started": self.started or None,
            "strategy": self.strategy or None,
            "words": self.words or None,
            "advice": self.advice,
        }
