"""Noticing a daily site that stores nothing, and so deals the same word after every reload."""

from autosolver.bot.game import Chooser
from autosolver.bot.result import GameResult
from autosolver.game.marks import Word
from autosolver.model.assessment import Assessment
from autosolver.strategy.player import Choice, Player


class Sameness:
    """If the first two games end on one word, the third opens with it.

    Two alike prove little: a list may be short, and an adversarial host always ends alike.
    """

    def __init__(self) -> None:
        self._endings: list[tuple[Word, ...]] = []
        """The last guess, if there was one, of each of the first three games."""

    def _suspect(self) -> tuple[Word, ...]:
        endings = self._endings
        return endings[0] if len(endings) == 2 and endings[0] == endings[1] else ()

    def chooser(self, player: Player) -> Chooser:
        untried = list(self._suspect())

        def choose(assessment: Assessment, rows_left: int | None) -> Choice:
            if untried and assessment.boards == ((),):
                return Choice(untried.pop(), "the answer of both games so far")
            return player.choose(assessment, rows_left)

        return choose

    def is_proven_by(self, result: GameResult) -> bool:
        """To be told of every game."""
        suspect = self._suspect()
        if len(self._endings) < 3:
            self._endings.append(result.guesses[-1:])
        return bool(suspect) and result.guesses == suspect
