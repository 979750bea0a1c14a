"""Anagrams, as letter counts in the model that plays the game."""

from collections import Counter

from autosolver.game.marks import Word
from autosolver.game.rules import Rule
from autosolver.model.encoding import at_least
from autosolver.model.solver import Scope, WordModel


def anagrams(model: WordModel, letters: str, scope: Scope = Scope.ALLOWED) -> list[Word]:
    """The words in this scope that are made of just these letters, sorted."""
    if len(letters) != model.length:
        return []
    with model.supposing():
        # The counts add up to the length, so "at least" leaves no room for more.
        model.require(
            at_least(count, [model.at(position, letter) for position in range(model.length)])
            for letter, count in Counter(letters).items()
        )
        return sorted(model.words(model.assumptions((), Rule.AUTO, scope)))
