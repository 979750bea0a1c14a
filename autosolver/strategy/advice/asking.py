"""A question for the adviser, from the plain values that a Python program gives."""

from collections.abc import Iterable, Sequence
from typing import Any

from autosolver.errors import choice_of
from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule, mode_of, strictest
from autosolver.game.words.builtin.arithmetic import with_target
from autosolver.game.words.given import lexicon_for
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.notation import parse_game
from autosolver.model.constraints.wishes import Wishes
from autosolver.strategy.advice.question import Question

Rows = str | Iterable[str | Sequence[str]]
"""As in `crane:BYGBB moist:BBBBG`; or rows one by one, each as text or as a guess and its marks."""


def rows_text(game: Rows) -> str:
    rows = [game] if isinstance(game, str) else game
    return " ".join(row if isinstance(row, str) else ":".join(row) for row in rows)


def mode_given(mode: str, hard: bool, ultra_hard: bool) -> Mode:
    return strictest(choice_of(Mode, mode), mode_of(hard, ultra_hard))


def chosen_lexicon(given: Lexicon | None, length: int | None, words: dict[str, Any]) -> Lexicon:
    """The given lexicon, or the one that `target` and the options of `load_lexicon` choose."""
    if (target := words.pop("target", None)) is not None:
        words["lang"] = with_target(words.get("lang", ""), target)
    return lexicon_for(given, length, words)


def question(
    game: Rows,
    lexicon: Lexicon | None,
    *,
    rule: str = "standard",
    mode: str = "normal",
    hard: bool = False,
    ultra_hard: bool = False,
    rows: int | None = None,
    pattern: str = "",
    has: str = "",
    avoid: str = "",
    refused: Iterable[str] = (),
    seed: int | None = None,
    **words: Any,
) -> Question:
    """The question that a game and its options ask. `words` are the options of `load_lexicon`."""
    first = parse_game(text := rows_text(game))[0]
    lexicon = chosen_lexicon(lexicon, len(first[0].marks) if first else len(pattern) or None, words)
    boards = tuple(
        tuple(Row(lexicon.fold(word), marks) for word, marks in board)
        for board in parse_game(text, lexicon.alphabet)
    )
    for row in (row for board in boards for row in board):
        lexicon.require_length(row.guess, "guess")
    wishes = Wishes.of(lexicon.fold, pattern, has, avoid, refused)
    choices = choice_of(Rule, rule), mode_given(mode, hard, ultra_hard)
    return Question(lexicon, boards, *choices, rows, wishes, seed, bool(words.get("allowed")))
