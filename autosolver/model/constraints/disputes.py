"""What Z3 finds wrong with rows that were read from a picture, with no word list."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from autosolver.game.marks import UNKNOWN, Board
from autosolver.game.words.scripts import written
from autosolver.model.constraints.solver import KNOWN_RULES, LetterModel

_OTHER_LETTER = "\ufffd"
"""The stand-in for every letter that no row has tried."""


def disputed_letters(board: Board) -> set[str]:
    """One letter for each contradiction that holds under every rule for scoring repeats."""
    if not board:
        return set()
    model = _model_of(board)
    claims, disputed = model.claims(board), set[str]()
    while core := model.core([name for name, c in claims.items() if c.letter not in disputed]):
        latest_first = sorted((claims[name] for name in core), reverse=True)
        disputed.add(Counter(claim.letter for claim in latest_first).most_common(1)[0][0])
    return disputed


def scoring_notes(boards: Iterable[Board]) -> tuple[str, ...]:
    """A note for each board whose marks neither known rule gives, whatever its answer is.

    Rows whose guess is not known in full are left out.
    """
    notes = []
    for board in boards:
        if not (rows := tuple(row for row in board if UNKNOWN not in row.guess)):
            continue
        model = _model_of(rows)
        cores = [model.least_core(model.assumptions(rows, rule)) for rule in KNOWN_RULES]
        if all(cores):
            claims = model.claims(rows)
            blamed = dict.fromkeys(rows[c.row] for n, c in claims.items() if n in (cores[0] or ()))
            clash = " with ".join(f"{written(guess)}:{marks}" for guess, marks in blamed)
            notes.append(f"no known scoring rule gives these marks: {clash}. See `audit`")
    return tuple(notes)


def _model_of(board: Board) -> LetterModel:
    return _model("".join(sorted({c for row in board for c in row.guess})), len(board[0].guess))


@lru_cache(maxsize=2)
def _model(letters: str, length: int) -> LetterModel:
    return LetterModel(letters + _OTHER_LETTER, length)
