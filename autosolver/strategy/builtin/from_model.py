"""The `z3` strategy: the guess is the word in the model that Z3 finds."""

from functools import lru_cache

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.solver import Name, Scope, WordModel
from autosolver.strategy.view import OpenBoard, View

MOST_ILLEGAL = 50


def from_model(view: View) -> Word:
    """A word that fits the rows of the open board with the fewest candidates.

    Left alone, Z3 gives whichever word its past searches lean to. So it is asked to keep as many
    of the candidates' commonest letters as it can, which also makes its choice repeatable.
    """
    board = min(view.boards, key=lambda board: len(board.indexes))
    model = _model_of(view.lexicon, view.lies)
    model.new_game()
    wishes = _wishes(model, board)
    for scope in (Scope.ANSWERS, Scope.ALLOWED):
        names = model.assumptions(board.rows, view.rule, scope)
        for _ in range(MOST_ILLEGAL):
            word = model.word(_granted(model, names, wishes))
            if word is None:
                break
            if view.allows(word) and view.win_chances[view.lexicon.index[word]]:
                return word
            model.rule_out(word)
    # No candidate fits the rows as they stand: they are candidates only if a tile was misread.
    return view.lexicon.words[int(view.hopeful[view.win_chances[view.hopeful].argmax()])]


@lru_cache(maxsize=2)
def _model_of(lexicon: Lexicon, lies: int) -> WordModel:
    return WordModel(lexicon, lies)


def _wishes(model: WordModel, board: OpenBoard) -> list[tuple[int, Name]]:
    """Each letter that a candidate has at a position, likeliest first."""
    columns = model.lexicon.codes[board.indexes].T
    shares = np.array([np.bincount(c, board.chances, len(model.alphabet)) for c in columns])
    places = sorted(np.argwhere(shares).tolist(), key=lambda place: -shares[tuple(place)])
    return [(position, model.at(position, model.alphabet[code])) for position, code in places]


def _granted(model: WordModel, names: list[Name], wishes: list[tuple[int, Name]]) -> list[Name]:
    """The assumptions, with each wish that can hold beside those before it."""
    granted: dict[int, Name] = {}
    if model.holds(names):
        for position, wish in wishes:
            if position not in granted and model.holds([*names, *granted.values(), wish]):
                granted[position] = wish
    return [*names, *granted.values()]
