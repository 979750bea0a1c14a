"""Anagrams, as letter counts in the model that plays the game."""

from collections import Counter

from autosolver.game.marks import Word
from autosolver.game.rules import Rule
from autosolver.model.constraints.encoding import any_of, at_least
from autosolver.model.constraints.solver import Scope, WordModel


def anagrams(model: WordModel, letters: str, scope: Scope = Scope.ALLOWED) -> list[Word]:
    """The words in this scope that are made of just these letters, sorted."""
    if len(letters) != model.length:
        return []
    positions = range(model.length)
    with model.supposing():
        # The counts add up to the length, so they leave no room for other letters. Z3 would take
        # seconds to find that out, so it is told.
        model.require(any_of(model.at(at, letter) for letter in letters) for at in positions)
        model.require(
            at_least(count, [model.at(at, letter) for at in positions])
            for letter, count in Counter(letters).items()
        )
        return sorted(model.words(model.assumptions((), Rule.AUTO, scope)))
