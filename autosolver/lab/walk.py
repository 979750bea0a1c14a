"""Plays many games at once. Games that have seen the same marks share one call to the strategy."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from autosolver.game.marks import Marks, Word
from autosolver.game.rules import lie_variants, score
from autosolver.strategy.plugins import StrategyError
from autosolver.strategy.view import GameView, Strategy

Secrets = tuple[Word, ...]
"""The secret of each board."""

OVERTIME_ROWS = 30
"""A lost game is played on for up to this many rows, so that its guesses can be counted."""


class Played(NamedTuple):
    """A game that has been played to its end."""

    secrets: Secrets
    guesses: tuple[Word, ...]
    solved: bool
    """Whether every secret was guessed in the end, within the rows or not."""


def walk(
    strategy: Strategy, start: GameView, games: Sequence[Secrets], opener: Word | None, seed: int
) -> Iterator[tuple[int, Played]]:
    """Each game with its number, as it ends. Random choices follow the seed and the rows seen."""
    most_rows = (start.rows_left or 0) + OVERTIME_ROWS
    stack: list[tuple[GameView, tuple[Word, ...], Sequence[int]]] = [(start, (), range(len(games)))]
    while stack:
        view, guesses, numbers = stack.pop()
        if not view.boards or view.is_contradictory or len(guesses) >= most_rows:
            yield from ((n, Played(games[n], guesses, not view.boards)) for n in numbers)
            continue
        with naming_the_game(games[numbers[0]]):
            guess = opener if opener and not guesses else strategy(_seeded(view, seed))
        groups: dict[tuple[Marks, ...], list[int]] = defaultdict(list)
        for number in numbers:
            marks = [score(guess, word, view.rule) for word in games[number] if word not in guesses]
            if view.lies:
                liar = random.Random(f"{seed} {number} {len(guesses)}")
                marks = [liar.choice(lie_variants(true, view.lies)) for true in marks]
            groups[tuple(marks)].append(number)
        stack += [(view.after(guess, marks), (*guesses, guess), groups[marks]) for marks in groups]


@contextmanager
def naming_the_game(secrets: Secrets) -> Iterator[None]:
    """Adds a game's secrets to the message if a user's strategy fails in it."""
    try:
        yield
    except StrategyError as error:
        raise StrategyError(f"in the game for {' and '.join(secrets)}, {error}") from error


def _seeded(view: GameView, seed: int) -> GameView:
    seen = " ".join(str(row) for board in view.boards for row in board.rows)
    return replace(view, rng=np.random.default_rng([seed, zlib.crc32(seen.encode())]))
