"""Which first guesses a sweep covers."""

from collections.abc import Iterable

import numpy as np

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.text import as_word
from autosolver.strategy.builtin.classic import fewness, measured
from autosolver.strategy.view import View


def checked_openers(lexicon: Lexicon, words: Iterable[str]) -> list[Word]:
    """The openers in lower case, once each. Raises InputError for one that cannot be played."""
    openers = list(dict.fromkeys(map(as_word, words)))
    for word in openers:
        lexicon.require_length(word, "opener")
        if word not in lexicon:
            raise InputError(f"the opener {word!r} is not an allowed word")
    return openers


def ranked_openers(view: View) -> list[Word]:
    """Every legal word, those that split the candidates into the most buckets first."""
    order = np.lexsort((-view.win_chances[view.legal], measured(view, view.legal, fewness)))
    return [view.lexicon.words[index] for index in view.legal[order].tolist()]
