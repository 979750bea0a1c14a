"""`autosolver.suggest`, `bench`, `optimize`, `review` and `score`: plain values in and out."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from autosolver.api.given_games import games_in, names_a_file, read_screenshot
from autosolver.errors import AutosolverError, InputError, choice_of
from autosolver.game import rules
from autosolver.game.marks import Marks, Word
from autosolver.game.rules import Rule, usual_rows
from autosolver.game.words.builtin.arithmetic import with_target
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.lists.reader import Words, read_word_list
from autosolver.game.words.sources import WordSource
from autosolver.game.words.text import as_word
from autosolver.lab.bench import bench_one
from autosolver.lab.choices import DRAWN_GAMES, LIKELY_ANSWERS, HostRule, Objective
from autosolver.lab.proofs import best_tree, each_opening
from autosolver.lab.results import Result
from autosolver.lab.review import ReviewedTurn, review_game, typed_game
from autosolver.lab.sweeps.sweep import Sweep
from autosolver.lab.trees import Problem, Tree
from autosolver.lab.trial import Trial
from autosolver.strategy.advice.alternatives import Alternative
from autosolver.strategy.advice.asking import (
    RowsGiven,
    chosen_lexicon,
    game_text,
    length_in,
    mode_given,
    one_board,
    question,
    rows_text,
)
from autosolver.strategy.advice.question import AdviceStatus
from autosolver.strategy.opening import allowed_words, opening_of, with_opening
from autosolver.strategy.plugins import checked
from autosolver.strategy.registry import DEFAULT, load_strategy
from autosolver.strategy.trees.following import tree_strategy
from autosolver.strategy.user_view import View
from autosolver.strategy.view import Strategy

AnyStrategy = str | Callable[[View], Word] | Tree


@dataclass(frozen=True)
class Suggestion:
    """The next guess, the words that fit, and the best guesses with their costs."""

    guess: Word
    candidates: tuple[Word, ...]
    """The words that fit, likeliest first."""
    alternatives: tuple[Alternative, ...]


def score(guess: str, answer: str, rule: str = "standard") -> Marks:
    """The marks for a guess, as `G`, `Y` and `B`."""
    guess, answer = as_word(guess), as_word(answer)
    if len(guess) != len(answer):
        raise InputError(f"{guess!r} and {answer!r} are not of the same length")
    return rules.score(guess, answer, choice_of(Rule, rule))


def suggest(
    game: RowsGiven | PathLike[str] = "",
    lexicon: Lexicon | None = None,
    *,
    strategy: AnyStrategy = DEFAULT,
    rule: str = "standard",
    mode: str = "normal",
    opener: str | None = None,
    opening: str | Sequence[str] | None = None,
    **options: Any,
) -> Suggestion:
    """The next guess after rows such as `crane:BYGBB`, or in a screenshot.

    It takes the command's other options too, such as `hard`, `rows`, `pattern` and `lang`. Raises
    AutosolverError if no word fits.
    """
    profile = options.pop("profile", None)
    if isinstance(game, PathLike) or names_a_file(game):
        path = Path(str(game))
        boards, columns, height = read_screenshot(path, _source(options), profile, "suggest")
        game = game_text(boards)
        shown = {"rows": height} if height > usual_rows(len(boards)) else {}
        options = shown | ({} if lexicon else {"length": columns}) | options
    asked = question(game, lexicon, rule=rule, mode=mode, **options)
    if options.get("rows") is None and asked.rows_left == 0:  # this game may have more than six
        asked = replace(asked, rows=max(map(len, asked.boards)) + 1)
    words = opening_of(opening, asked.lexicon.fold, asked.lexicon, opener)
    advice = asked.advise(with_opening(words, _named(strategy)[0]), _opener(asked.lexicon, opener))
    if advice.guess is None or advice.status == AdviceStatus.CONTRADICTION:
        reasons = (board.reason for board in advice.boards if board.reason)
        raise AutosolverError(next(reasons, "no row is left"))
    advice = advice.as_written(asked.lexicon.written)
    return Suggestion(str(advice.guess), advice.candidates, advice.alternatives)


def bench(
    strategy: AnyStrategy = DEFAULT,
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
    hard: bool = False,
    ultra_hard: bool = False,
    opening: str | Sequence[str] | None = None,
    host_rule: str | None = None,
    one_misread: bool = False,
    unknown_colours: bool = False,
    commutative: bool = False,
    lies: int = 0,
    **words: Any,
) -> Result:
    """Play every target, or draw `games` of them. `strategy` is a name, a function or a tree."""
    secrets = () if targets is None else tuple(read_word_list(targets))
    has_list = lexicon or words.get("allowed") or words.get("answers")
    if isinstance(strategy, Tree) and not (has_list or secrets):
        secrets = tuple(sorted(game[-1] for game in strategy.paths))
    lexicon = chosen_lexicon(lexicon, len(secrets[0]) if secrets and not lexicon else None, words)
    games = DRAWN_GAMES if games is None and not (has_list or secrets or adversarial) else games
    trial = Trial(
        lexicon, secrets, games, choice_of(Rule, rule),
        choice_of(HostRule, host_rule) if host_rule else None, mode_given(mode, hard, ultra_hard),
        boards, rows, adversarial, misreads, one_misread, unknown_colours, seed,
        opening_of(opening, lexicon.fold, lexicon, opener), commutative, lies,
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
    hard: bool = False,
    ultra_hard: bool = False,
    opening: str | Sequence[str] | None = None,
    best_opening: int = 1,
    adversarial: bool = False,
    game: RowsGiven = "",
    **words: Any,
) -> Tree:
    """The best decision tree for an opener or an opening, or the best of all.

    `game` holds rows that have been played already. Every answer that fits counts alike.
    """
    has_list = lexicon or words.get("allowed") or words.get("answers")
    lexicon = chosen_lexicon(lexicon, length_in(game), words)
    lexicon = lexicon if has_list else lexicon.with_likeliest(LIKELY_ANSWERS)
    problem = Problem(
        lexicon, choice_of(Rule, rule), mode_given(mode, hard, ultra_hard),
        choice_of(Objective, objective), rows, width, one_board(game, lexicon), adversarial,
        best_opening,
    )  # fmt: skip
    first = _opener(lexicon, opener)
    if fixed := opening_of(opening, lexicon.fold, lexicon, opener) or (first and (first,)):
        (tree,) = each_opening(problem, [fixed], Sweep())
    else:
        tree = best_tree(problem, Sweep())
    return replace(tree, paths=tuple(problem.games(tree)))


def review(
    game: RowsGiven | PathLike[str],
    lexicon: Lexicon | None = None,
    *,
    answer: str | None = None,
    rule: str = "standard",
    mode: str = "normal",
    hard: bool = False,
    ultra_hard: bool = False,
    rows: int | None = None,
    **words: Any,
) -> list[ReviewedTurn]:
    """Judge each turn of a game: its words, rows such as `crane:BYGBB`, or a stored game's path."""
    scoring, profile = choice_of(Rule, rule), words.pop("profile", None)
    is_listed, kept = bool(lexicon or words.get("allowed")), mode_given(mode, hard, ultra_hard)
    if isinstance(game, PathLike) or names_a_file(game):
        given, *others = games_in(Path(str(game)), _source(words), scoring, profile, warnings.warn)
        if others:
            raise InputError(f"{game} holds {1 + len(others)} games: give the folder of one")
        return given.review(kept, rows, lexicon)
    text = rows_text(game)
    lexicon = chosen_lexicon(lexicon, len(typed_game(text, None, scoring)[0][0].guess), words)
    boards = typed_game(text, answer, scoring, lexicon.fold, lexicon.alphabet)
    return review_game(boards, lexicon, scoring, kept, rows, is_listed)


def _source(options: dict[str, Any]) -> WordSource:
    """The words that a screenshot is read with."""
    lang = with_target(options.get("lang", "en"), options.get("target"))
    return WordSource(lang, *map(options.get, ("allowed", "answers", "exclude")))


def _named(strategy: AnyStrategy) -> tuple[Strategy, str]:
    """A strategy in any of its forms as a function, with a name for its results."""
    if isinstance(strategy, str):
        return load_strategy(strategy), strategy
    if isinstance(strategy, Tree):
        return tree_strategy(Result.of_tree(strategy).paths, load_strategy(DEFAULT)), "tree"
    name = getattr(strategy, "__name__", type(strategy).__name__)
    return checked(strategy, name), name


def _opener(lexicon: Lexicon, opener: str | None) -> Word | None:
    return None if opener is None else allowed_words(lexicon, [opener])[0]
