"""Games without a browser: a host that behaves as sites do, seen with the errors that vision makes.

The player is the one that plays live, so a simulated game goes through the same inference.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from autosolver.game.marks import MARKS, Board, Marks, Row, Word, is_solved
from autosolver.game.rules import (
    USUAL_ROWS,
    Mode,
    Rule,
    Scorer,
    broken_hint,
    evade,
    score_naive,
    score_standard,
)
from autosolver.game.words.builtin.expressions import commuted
from autosolver.model.evidence import PLAIN_COSTS, ColourCosts, Sighting, Sightings
from autosolver.strategy.player import Player

MOST_ROWS = 100
"""The row at which a game on an endless board is given up."""
MOST_REFUSALS = 200


@dataclass(frozen=True)
class Host:
    """A site, set up for one game."""

    secrets: tuple[Word, ...]
    """The secret of each board; or, if `adversarial`, the words that the one board may end on."""
    scorer: Scorer = score_standard
    mode: Mode = Mode.NORMAL
    rows: int | None = USUAL_ROWS
    accepts: Container[Word] | None = None
    """The host's dictionary, apart from the secrets. None: it takes any letters."""
    given: str = ""
    adversarial: bool = False
    """Whether the host gives the marks which keep the most words possible."""
    commutative: bool = False
    """Whether the host takes a secret's terms and factors in any order as a win."""

    def takes(self, guess: Word, boards: Iterable[Board]) -> bool:
        known = self.accepts is None or guess in self.accepts or guess in self.secrets
        rule = Rule.NAIVE if self.scorer is score_naive else Rule.STANDARD
        hints = (broken_hint(guess, b, self.mode, rule) for b in boards if not is_solved(b))
        return known and guess.startswith(self.given) and not all(hints)

    def answer(self, guess: Word, words: list[Word]) -> tuple[Marks, list[Word]]:
        """The marks on a board whose secret is among these words, and the words then left."""
        orders = commuted(guess) if self.commutative else ()
        return evade(
            guess, words, lambda own, word: self.scorer(word if word in orders else own, word)
        )


@dataclass(frozen=True)
class Perception:
    """How rows are seen. A misread tile looks as clear as any other, which is the worst case."""

    misread_rate: float = 0.0
    """The chance that a tile is seen in a wrong colour."""
    one_misread_within: int = 0
    """The number of first rows in which one tile is misread, in every game that gets so far."""
    unknown_colours: bool = False
    """The palette says nothing of what the colours mean."""

    @property
    def costs(self) -> ColourCosts:
        return {} if self.unknown_colours else PLAIN_COSTS

    def fault(self, boards: int, length: int, rng: np.random.Generator) -> tuple[int, ...]:
        """The board, row and column of this game's one misread, if there is to be one."""
        sizes = [boards, self.one_misread_within, length]
        return tuple(rng.integers(sizes).tolist()) if self.one_misread_within else ()

    def see(self, row: Row, faulty_column: int | None, rng: np.random.Generator) -> Sighting:
        wrong = rng.random(len(row.marks)) < self.misread_rate
        if faulty_column is not None:
            wrong[faulty_column] = True
        shifts = (wrong * rng.integers(1, len(MARKS), len(wrong))).tolist()
        # Unknown colours are numbered the other way, so that no tie falls right by its order.
        order = MARKS[::-1] if self.unknown_colours else MARKS
        tiles = zip(row.marks, shifts, strict=True)
        return Sighting(row.guess, tuple((order.index(m) + s) % len(MARKS) for m, s in tiles))


class SimulatedGame(NamedTuple):
    won: bool
    """Whether the game was won, by the host's account."""
    claimed: bool
    """Whether the player was sure, from the colours alone, that it had won."""
    guesses: tuple[Word, ...]
    rejected: tuple[Word, ...]
    boards: tuple[Board, ...]
    """The boards as the host marked them."""


def simulate(
    player: Player,
    host: Host,
    perception: Perception | None = None,
    rng: np.random.Generator | None = None,
) -> SimulatedGame:
    """Play one game as the live loop does. A false claim of a win ends it, as it would live."""
    game = _Progress(host, perception or Perception(), rng or np.random.default_rng(0))
    rejected: list[Word] = []
    player.new_game(host.given)
    assessment = player.assess(game.seen, game.perception.costs)
    while not (game.over or assessment.solved) and len(rejected) < MOST_REFUSALS:
        guess = player.choose(assessment, game.rows_left).guess
        if host.takes(guess, game.boards):
            player.accepted(guess)
            game.play(guess)
        else:
            player.refused(guess, assessment)
            rejected.append(guess)
        assessment = player.assess(game.seen, game.perception.costs)
        if assessment.maybe_solved and not (assessment.solved or game.over):
            assessment = player.assess(game.seen, game.perception.costs, going_on=True)
    player.finish(assessment, game.won or assessment.solved)
    return SimulatedGame(
        game.won, assessment.solved, tuple(game.guesses), tuple(rejected), tuple(game.boards)
    )


class _Progress:
    """A game in progress: the boards as they are, and as they were seen."""

    def __init__(self, host: Host, perception: Perception, rng: np.random.Generator) -> None:
        self._host, self.perception, self._rng = host, perception, rng
        self._words = (
            [list(host.secrets)] if host.adversarial else [[word] for word in host.secrets]
        )
        self._fault = perception.fault(len(self._words), len(host.secrets[0]), rng)
        self.guesses: list[Word] = []
        self.boards: list[Board] = [()] * len(self._words)
        self.seen: list[Sightings] = [()] * len(self._words)

    @property
    def won(self) -> bool:
        return all(map(is_solved, self.boards))

    @property
    def over(self) -> bool:
        return self.won or len(self.guesses) >= (self._host.rows or MOST_ROWS)

    @property
    def rows_left(self) -> int | None:
        return self._host.rows - len(self.guesses) if self._host.rows else None

    def play(self, guess: Word) -> None:
        for number, board in enumerate(self.boards):
            if not is_solved(board):
                marks, self._words[number] = self._host.answer(guess, self._words[number])
                row = Row(guess, marks)
                column = self._fault[2] if self._fault[:2] == (number, len(board)) else None
                self.boards[number] += (row,)
                self.seen[number] += (self.perception.see(row, column, self._rng),)
        self.guesses.append(guess)
