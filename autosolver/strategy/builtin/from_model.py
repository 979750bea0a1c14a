"""The `z3` strategy: the guess is the word in the model that Z3 finds."""

from functools import lru_cache

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.solver import Name, Scope, WordModel
from autosolver.strategy.view import GameView, OpenBoard

MOST_WORDS_TRIED = 50
"""How many of Z3's words may turn out to be illegal, or no candidates, before it is given up."""


def from_model(view: GameView) -> Word:
    """A word that fits the rows of the open board with the fewest candidates.

    Left alone, Z3 gives whichever word its past searches lean to. So it is asked to keep as many
    of the candidates' commonest letters as it can, which also makes its choice repeatable.
    """
    board = min(view.boards, key=lambda board: len(board.indexes))
    model = _model_of(view.lexicon, view.lies)
    model.new_game()
    preferences = _preferences(model, board)
    for scope in (Scope.ANSWERS, Scope.ALLOWED):
        names = model.assumptions(board.rows, view.rule, scope)
        for _ in range(MOST_WORDS_TRIED):
            word = model.word(_with_preferences(model, names, preferences))
            if word is None:
                break
            if view.allows(word) and view.win_chance(word):
                return word
            model.rule_out(word)
    # No candidate fits the rows as they stand: they are candidates only if a tile was misread.
    return view.likeliest


@lru_cache(maxsize=2)
def _model_of(lexicon: Lexicon, lies: int) -> WordModel:
    return WordModel(lexicon, lies)


def _preferences(model: WordModel, board: OpenBoard) -> list[tuple[int, Name]]:
    """Each letter that a candidate has at a position, likeliest first."""
    columns = model.lexicon.codes[board.indexes].T
    shares = np.array([np.bincount(c, board.chances, len(model.alphabet)) for c in columns])
    places = sorted(np.argwhere(shares).tolist(), key=lambda place: -shares[tuple(place)])
    return [(position, model.at(position, model.alphabet[code])) for position, code in places]


def _with_preferences(
    model: WordModel, names: list[Name], preferences: list[tuple[int, Name]]
) -> list[Name]:
    """The assumptions, with each preferred letter that can hold beside those before it."""
    kept: dict[int, Name] = {}
    for position, letter in preferences if model.holds(names) else ():
        if position not in kept and model.holds([*names, *kept.values(), letter]):
            kept[position] = letter
    return [*names, *kept.values()]
