"""What was read from one frame."""

from dataclasses import dataclass
from enum import StrEnum

from autosolver.game.marks import Marks, Word
from autosolver.game.words.scripts import written
from autosolver.vision.geometry import Grid


class Status(StrEnum):
    OK = "ok"
    UNSURE = "unsure"
    NO_BOARD = "no-board"
    ERROR = "error"


@dataclass(frozen=True)
class BoardReading:
    """`marks`, `words` and `confidences` have one entry for each scored row.

    A word is None where it is doubtful. `pending` is what has been typed into the next row.
    """

    grid: Grid
    marks: tuple[Marks, ...] = ()
    words: tuple[Word | None, ...] = ()
    confidences: tuple[tuple[float, ...], ...] = ()
    pending: Word | None = ""
    runs_leftwards: bool = False
    """Marks and confidences are always from left to right, whichever way the words run."""

    @property
    def rows(self) -> list[tuple[Word | None, Marks]]:
        """Each word with its marks in the word's own order, as they are typed."""
        order = -1 if self.runs_leftwards else 1
        return [(word, marks[::order]) for word, marks in zip(self.words, self.marks, strict=True)]


@dataclass(frozen=True)
class Reading:
    """Unless the status is `ok`, the boards are only a best guess, and `problems` says why."""

    status: Status
    boards: tuple[BoardReading, ...] = ()
    problems: tuple[str, ...] = ()

    def to_json(self) -> dict[str, object]:
        boards = [
            {
                "marks": board.marks,
                "words": [word and written(word) for word in board.words],
                "confidence": [[round(value, 3) for value in row] for row in board.confidences],
                "pending": board.pending,
                "rows": len(board.grid.rows),
                "columns": board.grid.columns,
                "box": board.grid.box,
            }
            for board in self.boards
        ]
        return {"status": self.status.value, "boards": boards, "problems": self.problems}
