"""The vocabulary of a game: words, marks, rows and boards."""

from typing import NamedTuple

Word = str
"""A word in lower case and composed, so that one character is one tile."""

Marks = str
"""The marks of a guess: one of `G`, `Y` and `B` for each letter."""

BLANK = "_"
"""The letter of a tile that is left empty, and is scored all the same."""
UNKNOWN = "?"
"""Any letter, in a pattern such as `???=` of the letters that a site gives in advance."""

CORRECT, PRESENT, ABSENT = "G", "Y", "B"
MARKS = CORRECT + PRESENT + ABSENT


class Row(NamedTuple):
    """A guess and the marks that it was given."""

    guess: Word
    marks: Marks

    def __str__(self) -> str:
        return f"{self.guess}:{self.marks}"


Board = tuple[Row, ...]
"""The scored rows of one secret word, first guess first."""


def is_win(marks: Marks) -> bool:
    return set(marks) == {CORRECT}


def is_solved(board: Board) -> bool:
    return any(is_win(row.marks) for row in board)


def squares(marks: Marks) -> str:
    """Marks as a line of a share grid."""
    return marks.translate(str.maketrans(MARKS, "🟩🟨⬛"))
