"""One game of Wordle for a person: an immutable state, and the rules for the next guess."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from autosolver.game.marks import Board, Row, Word
from autosolver.game.rules import Mode, Rule, broken_hint, score

TRIES = 6


class Options(NamedTuple):
    """The language and rules of a game, as its code keeps them."""

    lang: str = "en"
    rule: Rule = Rule.STANDARD
    mode: Mode = Mode.NORMAL
    pocket: bool = False


@dataclass(frozen=True)
class Puzzle:
    """A game so far."""

    options: Options
    secret: Word
    guesses: tuple[Word, ...] = ()
    streak: int = 0
    """Games won in a row before this one."""
    last_guess_missing: bool = False
    """Whether the game was lost by a guess that its pocket code had no room for."""

    @property
    def board(self) -> Board:
        rule = self.options.rule
        return tuple(Row(guess, score(guess, self.secret, rule)) for guess in self.guesses)

    @property
    def is_won(self) -> bool:
        return self.secret in self.guesses

    @property
    def is_over(self) -> bool:
        return self.is_won or len(self.guesses) + self.last_guess_missing >= TRIES

    @property
    def next_streak(self) -> int:
        return self.streak + 1 if self.is_won else 0

    def objection(self, word: Word, known: Container[Word] | None = None) -> str | None:
        """Why a word cannot be played now, or None if it can. Without `known`, any word will do."""
        if self.is_over:
            return "the game is over"
        if len(word) != len(self.secret):
            return f"it has {len(word)} letters, not {len(self.secret)}"
        if word in self.guesses:
            return "it has been played"
        if known is not None and word not in known:
            return "it is not in the word list"
        return broken_hint(word, self.board, self.options.mode, self.options.rule)

    def after(self, guess: Word) -> Self:
        return replace(self, guesses=(*self.guesses, guess))
