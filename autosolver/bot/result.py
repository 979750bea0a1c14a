"""What is reported of a game."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest
from pathlib import Path
from typing import Any

from autosolver.game.marks import Marks, Row, Word, squares
from autosolver.game.words.scripts import written


class Outcome(StrEnum):
    WON = "won"
    """The screen showed it."""
    LOST = "lost"
    UNCONFIRMED = "unconfirmed"
    """The game ended in a way that could not be read."""
    FAILED = "failed"


class Rows(tuple[Row, ...]):
    """The scored rows of one board."""

    @property
    def marks(self) -> tuple[Marks, ...]:
        return tuple(row.marks for row in self)


@dataclass(frozen=True, repr=False)
class GameResult:
    """The attributes are the fields of `play --json`."""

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
        }
