"""The functions of the public API: the lab's commands, with plain values in and out."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from autosolver.errors import AutosolverError, InputError, choice_of
from autosolver.game import rules
from autosolver.game.marks import Board, Marks, Word
from autosolver.game.rules import USUAL_ROWS, Mode, Rule
from autosolver.game.words.given import Words, given_words, listed
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.notation import parse_rows
from autosolver.game.words.scripts import written
from autosolver.game.words.text import as_word
from autosolver.lab.bench import bench_one
from autosolver.lab.choices import DRAWN_GAMES, LIKELY_ANSWERS, Objective
from autosolver.lab.openers import checked_openers
from autosolver.lab.results import Result
from autosolver.lab.review import Turn, review_game, typed_game
from autosolver.lab.sweep import Sweep
from autosolver.lab.trees import Problem, Tree, best_opener
from autosolver.lab.trial import Trial
from autosolver.strategy.advice import Status, advise
from autosolver.strategy.plugins import checked
from autosolver.strategy.registry import DEFAULT, load_strategy
from autosolver.strategy.view import Strategy


class Suggestion(NamedTuple):
    guess: Word
    candidates: tuple[Word, ...]
    """Likeliest first."""


def score(guess: str, answer: str, rule: str = "standard") -> Marks:
    """The marks for a guess, as `G`, `Y` and `B`."""
    guess, answer = as_word(guess), as_word(answer)
    if len(guess) != len(answer):
        raise InputError(f"{guess!r} and {answer!r} are not of the same length")
    return rules.score(guess, answer, choice_of(Rule, rule))


def load_lexicon(
    *,
    lang: str = "en",
    length: int | None = None,
    allowed: Words | None = None,
    answers: Words | None = None,
    exclude: Words | None = None,
) -> Lexicon:
    """The words of one length, as the options of the same names choose them."""
    with given_words(lang, allowed, answers, exclude) as source:
        return source.lexicon(length)


def suggest(
    game: str = "",
    lexicon: Lexicon | None = None,
    *,
    strategy: str | Strategy = DEFAULT,
    rule: str = "standard",
    mode: str = "normal",
) -> Suggestion:
    """The next guess after rows such as `crane:BYGBB`. Raises AutosolverError if no word fits."""
    board = parse_rows(game, lexicon.alphabet if lexicon else "")
    lexicon = _sized(lexicon, board)
    advice = advise(
        lexicon, [board], _named(strategy)[0], rule=choice_of(Rule, rule),
        mode=choice_of(Mode, mode),
        rows_left=max(1, USUAL_ROWS - len(board)),
    )  # fmt: skip
    if advice.guess is None or advice.status == Status.CONTRADICTION:
        raise AutosolverError(advice.boards[0].reason)
    return Suggestion(written(advice.guess), tuple(map(written, advice.candidates)))


def bench(
    strategy: str | Strategy = DEFAULT,
    lexicon: Lexicon | None = None,
    *,
    opener: str | None = None,
    targets: Words | None = None,
    games: int | None = None,
    rule: str = "standard",
    mode: str = "normal",
    boards: int = 1,
    rows: int | None = None,
    adversarial: bool = False,
    misreads: float = 0.0,
    seed: int = 0,
) -> Result:
    """Play every target, or draw `games` of them. `strategy` is a name or your own function."""
    secrets = () if targets is None else listed(targets)
    if lexicon is None:
        lexicon = load_lexicon(length=len(secrets[0]) if secrets else None)
        games = DRAWN_GAMES if games is None and not (secrets or adversarial) else games
    trial = Trial(
        lexicon, secrets, games, choice_of(Rule, rule), None, choice_of(Mode, mode), boards, rows,
        adversarial, misreads, seed=seed,
    )  # fmt: skip
    return bench_one(trial, *_named(strategy), _opener(lexicon, opener))


def optimize(
    lexicon: Lexicon | None = None,
    *,
    opener: str | None = None,
    objective: str = "mean",
    rule: str = "standard",
    mode: str = "normal",
    rows: int | None = None,
    width: int | None = None,
) -> Tree:
    """The best decision tree for an opener, or the best of all. Every answer counts alike."""
    lexicon = lexicon or load_lexicon().with_likeliest(LIKELY_ANSWERS)
    choices = choice_of(Rule, rule), choice_of(Mode, mode), choice_of(Objective, objective)
    problem, first = Problem(lexicon, *choices, rows, width), _opener(lexicon, opener)
    tree = problem.solve(first) if first else best_opener(problem, Sweep())
    return replace(tree, paths=tuple(problem.games(tree)))


def review(
    game: str,
    lexicon: Lexicon | None = None,
    *,
    answer: str | None = None,
    rule: str = "standard",
    mode: str = "normal",
) -> list[Turn]:
    """Judge each turn of a game, given as its words or as rows such as `crane:BYGBB`."""
    alphabet = lexicon.alphabet if lexicon else ""
    board = typed_game(
        game, answer, choice_of(Rule, rule), partial(as_word, is_turkic="ı" in alphabet), alphabet
    )
    choices = choice_of(Rule, rule), choice_of(Mode, mode)
    return review_game([board], _sized(lexicon, board), *choices, listed=lexicon is not None)


def _named(strategy: str | Strategy) -> tuple[Strategy, str]:
    if isinstance(strategy, str):
        return load_strategy(strategy), strategy
    name = getattr(strategy, "__name__", type(strategy).__name__)
    return checked(strategy, name), name


def _opener(lexicon: Lexicon, opener: str | None) -> Word | None:
    return None if opener is None else checked_openers(lexicon, [opener])[0]


def _sized(lexicon: Lexicon | None, board: Board) -> Lexicon:
    length = len(board[0].guess) if board else None
    if lexicon and length not in (None, lexicon.length):
        raise InputError(
            f"the rows have {length} letters, but the lexicon's words {lexicon.length}"
        )
    return lexicon or load_lexicon(length=length)
