"""What is reported of a game."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from autosolver.game.marks import Board, Word
from autosolver.game.words.scripts import written


class Outcome(StrEnum):
    WON = "won"
    """The screen showed it."""
    LOST = "lost"
    UNCONFIRMED = "unconfirmed"
    """The game ended in a way that could not be read."""
    FAILED = "failed"


@dataclass(frozen=True)
class GameResult:
    outcome: Outcome
    guesses: tuple[Word, ...] = ()
    """Accepted words. The last has no row in `boards` if its marks were never shown."""
    rejected: tuple[Word, ...] = ()
    boards: tuple[Board, ...] = ()
    seconds: float = 0.0
    """From the first key of the first guess to the outcome."""
    reason: str = ""
    """Why a game that was not won ended as it did."""
    notes: tuple[str, ...] = ()
    """What was concluded about the site."""
    recording: Path | None = None
    lang: str = ""

    def to_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "guesses": list(map(written, self.guesses)),
            "rejected": list(map(written, self.rejected)),
            "boards": [{"marks": [row.marks for row in board]} for board in self.boards],
            "seconds": round(self.seconds, 3),
            "reason": self.reason,
            "notes": list(self.notes),
            "lang": self.lang or None,
            "recording": self.recording and str(self.recording),
        }
