"""What was read from one frame."""

from dataclasses import dataclass, field
from enum import StrEnum

from autosolver.game.marks import Marks, Word
from autosolver.game.words.scripts import written
from autosolver.vision.geometry import Box, Grid


class Status(StrEnum):
    """How far a reading can be relied on."""

    OK = "ok"
    UNSURE = "unsure"
    NO_BOARD = "no-board"
    ERROR = "error"


@dataclass(frozen=True)
class BoardReading:
    """What was read of one board. `marks`, `words` and `confidence` are for its scored rows.

    A word is None where it is doubtful. `pending` is what has been typed into the next row.
    """

    grid: Grid = field(repr=False)
    marks: tuple[Marks, ...] = ()
    words: tuple[Word | None, ...] = ()
    confidence: tuple[tuple[float, ...], ...] = field(default=(), repr=False)
    pending: Word | None = ""
    runs_leftwards: bool = False
    """Whether the words run from right to left. Marks and confidence never do."""
    is_card: bool = False
    """Whether the tiles are bare marks with no letters, as on a result card."""

    @property
    def rows(self) -> int:
        """How many rows the board has, empty ones included."""
        return len(self.grid.rows)

    @property
    def columns(self) -> int:
        return self.grid.columns

    @property
    def box(self) -> Box:
        return self.grid.box

    @property
    def scored(self) -> list[tuple[Word | None, Marks]]:
        """Each word with its marks in the word's own order, as they are typed."""
        order = -1 if self.runs_leftwards else 1
        return [(word, marks[::order]) for word, marks in zip(self.words, self.marks, strict=True)]


@dataclass(frozen=True, repr=False)
class Reading:
    """A frame's boards. Unless the status is `ok`, they are a guess and `problems` say why."""

    status: Status
    boards: tuple[BoardReading, ...] = ()
    problems: tuple[str, ...] = ()
    file: str | None = None

    def __repr__(self) -> str:
        rows = (" ".join(f"{written(w or '?')}:{m}" for w, m in b.scored) for b in self.boards)
        problems = f"({'; '.join(self.problems)})" if self.problems else ""
        return f"<{' '.join(filter(None, [f'{self.status}:', ' / '.join(rows), problems]))}>"

    def to_json(self) -> dict[str, object]:
        boards = [
            {
                "marks": board.marks,
                "words": [word and written(word) for word in board.words],
                "confidence": [[round(value, 3) for value in row] for row in board.confidence],
                "pending": board.pending,
                "rows": board.rows,
                "columns": board.columns,
                "box": board.box,
            }
            for board in self.boards
        ]
        return {
            "file": self.file,
            "status": self.status.value,
            "boards": boards,
            "problems": self.problems,
        }
