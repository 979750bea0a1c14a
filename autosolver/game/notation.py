"""The one reader of marks and rows, as people write them."""

from autosolver.errors import InputError
from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Marks, Row
from autosolver.game.text import as_word

_SIGNS = {CORRECT: "g2🟩🟧", PRESENT: "y1🟨🟦", ABSENT: "b0-._⬛⬜"}
_MARK_OF = {sign: mark for mark, signs in _SIGNS.items() for sign in signs}


def parse_marks(text: str) -> Marks:
    """Marks from letters, digits or squares: `yyg-y`, `11201` and `🟨🟨🟩⬛🟨` are all `YYGBY`."""
    signs = "".join(as_word(text).split())
    if not signs or not set(signs) <= set(_MARK_OF):
        raise InputError(f"{text!r} is not a row of marks: use G, Y and B, as in BYGBB")
    return "".join(_MARK_OF[sign] for sign in signs)


def parse_row(text: str) -> Row:
    """A guess with its marks, as in `crane:BYGBB`."""
    word, colon, signs = text.partition(":")
    if not colon:
        raise InputError(f"{text!r} is not a row: write WORD:MARKS, as in crane:BYGBB")
    row = Row(as_word(word), parse_marks(signs))
    if len(row.guess) != len(row.marks):
        raise InputError(f"{text!r} has {len(row.guess)} letters but {len(row.marks)} marks")
    return row
