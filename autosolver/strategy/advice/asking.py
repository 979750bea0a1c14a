"""A question for the adviser, from the plain values that a Python program gives."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from autosolver.errors import InputError, choice_of
from autosolver.game.marks import Board, Row
from autosolver.game.rules import Mode, Rule, mode_of, strictest
from autosolver.game.words.builtin.arithmetic import with_target
from autosolver.game.words.given import lexicon_for
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.notation import parse_game
from autosolver.model.constraints.wishes import Wishes
from autosolver.strategy.advice.question import Question

RowsGiven = str | Iterable[str | Sequence[str]]
"""A game as text, such as `crane:BYGBB`; or its rows, each as text or a guess and its marks."""


def rows_text(game: RowsGiven) -> str:
    """A game as one text."""
    rows = [game] if isinstance(game, str) else game
    return " ".join(row if isinstance(row, str) else ":".join(row) for row in rows)


def game_text(boards: Sequence[Board]) -> str:
    """Boards as they would be typed."""
    turns = ([row for row in turn if row] for turn in zip_longest(*boards))
    return " ".join(f"{turn[0].guess}:{'/'.join(row.marks for row in turn)}" for turn in turns)


def length_in(game: RowsGiven) -> int | None:
    """The length of a game's words, if it has a row."""
    return next((len(row.marks) for row in parse_game(rows_text(game))[0]), None)


def boards_in(game: RowsGiven, lexicon: Lexicon) -> tuple[Board, ...]:
    """A game's boards, with their words as the lexicon spells them."""
    boards = tuple(
        tuple(Row(lexicon.fold(word), marks) for word, marks in board)
        for board in parse_game(rows_text(game), lexicon.alphabet)
    )
    for row in (row for board in boards for row in board):
        lexicon.require_length(row.guess, "guess")
    return boards


def one_board(game: RowsGiven, lexicon: Lexicon) -> Board:
    """The rows of a game that must have a single board."""
    rows, *others = boards_in(game, lexicon)
    if others:
        raise InputError("a tree is made for one board")
    return rows


def mode_given(mode: str, hard: bool, ultra_hard: bool) -> Mode:
    """The strictest mode that the three options name."""
    return strictest(choice_of(Mode, mode), mode_of(hard, ultra_hard))


def chosen_lexicon(given: Lexicon | None, length: int | None, words: dict[str, Any]) -> Lexicon:
    """The given lexicon, or the one that `target` and the options of `load_lexicon` choose."""
    if (target := words.pop("target", None)) is not None:
        words["lang"] = with_target(words.get("lang", ""), target)
    return lexicon_for(given, length, words)


def question(
    game: RowsGiven,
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
    lies: int = 0,
    **words: Any,
) -> Question:
    """The question that a game and its options ask. `words` are the options of `load_lexicon`."""
    lexicon = chosen_lexicon(lexicon, length_in(game) or len(pattern) or None, words)
    boards = boards_in(game, lexicon)
    wishes = Wishes.of(lexicon.fold, pattern, has, avoid, refused)
    choices = choice_of(Rule, rule), mode_given(mode, hard, ultra_hard)
    return Question(lexicon, boards, *choices, rows, wishes, seed, bool(words.get("allowed")), lies)
