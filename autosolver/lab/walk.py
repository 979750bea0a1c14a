"""Plays many games at once. Games that have seen the same marks share one call to the strategy."""

import random
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from autosolver.game.marks import Marks, Word, is_win
from autosolver.game.rules import lie_variants, score
from autosolver.strategy.plugins import StrategyError
from autosolver.strategy.position import Position
from autosolver.strategy.view import Strategy

Secrets = tuple[Word, ...]
"""The secret of each board."""

OVERTIME = 30
"""A lost game is played on for up to this many rows, so that its guesses can be counted."""


class Played(NamedTuple):
    secrets: Secrets
    guesses: tuple[Word, ...]
    solved: bool
    """Every secret was guessed in the end, within the rows or not."""


class _Unfinished(NamedTuple):
    number: int
    hidden: Secrets
    """The secrets of the boards that are still open."""


def walk(
    strategy: Strategy,
    start: Position,
    games: Sequence[Secrets],
    rows: int,
    opener: Word | None = None,
    seed: int = 0,
    on_game: Callable[[], object] = lambda: None,
) -> list[Played]:
    """Plays the games, and keeps their order. Random choices follow the seed and the rows seen."""
    played: dict[int, Played] = {}
    stack = [(start, [_Unfinished(*game) for game in enumerate(games)])]
    while stack:
        position, here = stack.pop()
        if _is_over(position, rows):
            for game in here:
                played[game.number] = Played(games[game.number], position.guesses, not game.hidden)
                on_game()
            continue
        with naming_the_game(games[here[0].number]):
            first = None if position.guesses else opener
            guess = first or strategy(position.view(rows, _seed(seed, position)))
        stack.extend(_branches(position, guess, here, seed))
    return [played[number] for number in range(len(games))]


@contextmanager
def naming_the_game(secrets: Secrets) -> Iterator[None]:
    try:
        yield
    except StrategyError as error:
        raise StrategyError(f"in the game for {' and '.join(secrets)}, {error}") from error


def _is_over(position: Position, rows: int) -> bool:
    """Whether a game is solved or hopeless: no word fits, or the strategy goes in circles."""
    is_hopeless = position.is_contradictory or len(position.guesses) >= rows + OVERTIME
    return not position.boards or is_hopeless


def _seed(seed: int, position: Position) -> list[int]:
    seen = " ".join(str(row) for rows, _ in position.boards for row in rows)
    return [seed, zlib.crc32(seen.encode())]


def _branches(
    position: Position, guess: Word, games: list[_Unfinished], seed: int
) -> Iterator[tuple[Position, list[_Unfinished]]]:
    groups: dict[tuple[Marks, ...], list[_Unfinished]] = defaultdict(list)
    for number, hidden in games:
        marks = tuple(score(guess, secret, position.rule) for secret in hidden)
        if position.lies:
            liar = random.Random(f"{seed} {number} {len(position.guesses)}")
            marks = tuple(liar.choice(lie_variants(true, position.lies)) for true in marks)
        left = tuple(word for word, shown in zip(hidden, marks, strict=True) if not is_win(shown))
        groups[marks].append(_Unfinished(number, left))
    return ((position.after(guess, marks), group) for marks, group in groups.items())
