"""Games without a browser: a host that behaves as sites do, seen with the errors that vision makes.

The player is the one that plays live, so a simulated game goes through the same inference.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from autosolver.game import rules
from autosolver.game.marks import MARKS, Board, Marks, Row, Word, is_solved
from autosolver.game.rules import USUAL_ROWS, Mode, Rule, Scorer, broken_hint, evade
from autosolver.game.words.builtin.expressions import commuted
from autosolver.model.evidence import PLAIN_COSTS, ColourCosts, Sighting, Sightings
from autosolver.strategy.player import Player

GIVE_UP_ROWS, GIVE_UP_REFUSALS = 100, 200
"""After so many rows of an endless board, or so many refused words, a game is given up."""


@dataclass(frozen=True)
class Host:
    """A site, set up for one game."""

    secrets: tuple[Word, ...]
    """The secret of each board; or, if `adversarial`, the words that the one board may end on."""
    scorer: Scorer = rules.score_standard
    mode: Mode = Mode.NORMAL
    rows: int | None = USUAL_ROWS
    accepts: Container[Word] | None = None
    """The host's dictionary, apart from the secrets. None: it takes any letters."""
    given: str = ""
    """The letters that every guess must start with."""
    adversarial: bool = False
    """Whether the host gives the marks which keep the most words possible."""
    commutative: bool = False
    """Whether the host takes a secret's terms and factors in any order as a win."""

    def takes(self, guess: Word, boards: Iterable[Board]) -> bool:
        """Whether the host scores a guess, or refuses it."""
        known = self.accepts is None or guess in self.accepts or guess in self.secrets
        rule = Rule.NAIVE if self.scorer is rules.score_naive else Rule.STANDARD
        hints = (broken_hint(guess, b, self.mode, rule) for b in boards if not is_solved(b))
        return known and guess.startswith(self.given) and not all(hints)

    def answer(self, guess: Word, words: list[Word]) -> tuple[Marks, list[Word]]:
        """The marks on a board whose secret is among these words, and the words then left."""
        orders = commuted(guess) if self.commutative else ()
        return evade(guess, words, lambda _, w: self.scorer(w if w in orders else guess, w))


@dataclass(frozen=True)
class Perception:
    """How rows are seen. A misread tile looks as clear as any other, which is the worst case."""

    misread_rate: float = 0.0
    """The chance that a tile is seen in a wrong colour."""
    one_misread_within: int = 0
    """The number of first rows in which one tile is misread, in every game that gets so far."""
    unknown_colours: bool = False
    """Whether the palette says nothing of what the colours mean."""

    @property
    def costs(self) -> ColourCosts:
        return {} if self.unknown_colours else PLAIN_COSTS

    def fault(self, boards: int, length: int, rng: np.random.Generator) -> tuple[int, ...]:
        """The board, row and column of this game's one misread, if there is to be one."""
        sizes = [boards, self.one_misread_within, length]
        return tuple(rng.integers(sizes).tolist()) if self.one_misread_within else ()

    def see(self, row: Row, faulty_column: int | None, rng: np.random.Generator) -> Sighting:
        """A row's colours as they are seen."""
        wrong = rng.random(len(row.marks)) < self.misread_rate
        if faulty_column is not None:
            wrong[faulty_column] = True
        shifts = (wrong * rng.integers(1, len(MARKS), len(wrong))).tolist()
        # Unknown colours are numbered the other way, so that no tie falls right by its order.
        order = MARKS[::-1] if self.unknown_colours else MARKS
        tiles = zip(row.marks, shifts, strict=True)
        return Sighting(row.guess, tuple((order.index(m) + s) % len(MARKS) for m, s in tiles))


class SimulatedGame(NamedTuple):
    """How a simulated game went."""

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
    """Plays one game as the live loop does. A false claim of a win ends it, as it would live."""
    perception, rng = perception or Perception(), rng or np.random.default_rng(0)
    words = [list(host.secrets)] if host.adversarial else [[word] for word in host.secrets]
    fault = perception.fault(len(words), len(host.secrets[0]), rng)
    boards: list[Board] = [()] * len(words)
    seen: list[Sightings] = [()] * len(words)
    guesses: list[Word] = []
    rejected: list[Word] = []

    def play(guess: Word) -> None:
        guesses.append(guess)
        for number, board in enumerate(boards):
            if not is_solved(board):
                marks, words[number] = host.answer(guess, words[number])
                column = fault[2] if fault[:2] == (number, len(board)) else None
                boards[number] += (Row(guess, marks),)
                seen[number] += (perception.see(Row(guess, marks), column, rng),)

    player.new_game(host.given)
    while True:
        won = all(map(is_solved, boards))
        is_over = won or len(guesses) >= (host.rows or GIVE_UP_ROWS)
        assessment = player.assess(seen, perception.costs)
        if assessment.maybe_solved and not (assessment.solved or is_over):
            assessment = player.assess(seen, perception.costs, going_on=True)
        if is_over or assessment.solved or len(rejected) >= GIVE_UP_REFUSALS:
            break
        guess = player.choose(assessment, host.rows and host.rows - len(guesses)).guess
        if host.takes(guess, boards):
            player.accepted(guess)
            play(guess)
        else:
            player.refused(guess, assessment)
            rejected.append(guess)
    player.finish(assessment, won or assessment.solved)
    return SimulatedGame(won, assessment.solved, tuple(guesses), tuple(rejected), tuple(boards))
