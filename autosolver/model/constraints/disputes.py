"""What Z3 finds wrong with rows whose marks are only a theory of their colours."""

from collections import Counter
from functools import lru_cache

from autosolver.game.marks import Board
from autosolver.model.constraints.solver import LetterModel

_OTHER_LETTER = "\ufffd"
"""Stands for every letter that no row has tried."""


def disputed_letters(board: Board) -> set[str]:
    """One letter for each contradiction that holds under every rule for scoring repeats."""
    if not board:
        return set()
    model = _model("".join(sorted({c for row in board for c in row.guess})), len(board[0].guess))
    claims, disputed = model.claims(board), set[str]()
    while core := model.core([name for name, c in claims.items() if c.letter not in disputed]):
        latest_first = sorted((claims[name] for name in core), reverse=True)
        disputed.add(Counter(claim.letter for claim in latest_first).most_common(1)[0][0])
    return disputed


@lru_cache(maxsize=2)
def _model(letters: str, length: int) -> LetterModel:
    return LetterModel(letters + _OTHER_LETTER, length)
