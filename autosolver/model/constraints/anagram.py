"""Anagrams, as letter counts in the model that plays the game."""

from autosolver.game.marks import Word
from autosolver.game.rules import Rule
from autosolver.model.constraints.encoding import any_of, at_least
from autosolver.model.constraints.solver import Scope, WordModel


def anagrams(model: WordModel, letters: str, scope: Scope = Scope.ALLOWED) -> list[Word]:
    """The words in this scope that are made of just these letters, sorted."""
    if len(letters) != model.length:
        return []
    with model.supposing():
        # The counts add up to the length, so they leave no room for other letters. Z3 would take
        # seconds to find that out, so it is told.
        model.require(map(any_of, zip(*map(model.copies, letters), strict=True)))
        model.require(at_least(letters.count(c), model.copies(c)) for c in letters)
        return sorted(model.words(model.assumptions((), Rule.AUTO, scope)))
