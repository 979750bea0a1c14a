"""Where a site draws its answers from, judged by the answers of its earlier games."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon, Weights
from autosolver.model.beliefs.acceptance import acceptance, softmax
from autosolver.model.beliefs.knowledge import NEVER_FOUND, SiteKnowledge


class Pools(NamedTuple):
    """The shares of a site's answers that come from each pool."""

    picked: float
    """Words that a puzzle setter would choose."""
    dictionary: float
    unlisted: float


SITES = {Pools(0.99, 0.008, 0.002): 0.82, Pools(0.1, 0.7, 0.2): 0.12, Pools(0.3, 0.1, 0.6): 0.06}
"""A chosen list, a whole dictionary and a theme, each with its share of sites."""
LIST_SIZES = {15: 0.04, 100: 0.08, 1000: 0.28, 1_000_000: 0.6}
"""How many answers a site has, with the share of sites. A daily game never repeats one."""
_LEAST_NEW = 0.02
"""The chance of a new answer, on a site that seems to have shown them all."""
_LEAST_CHANCE = 1e-12


class Draw(NamedTuple):
    """What is expected of the next answer."""

    lexicon: Lexicon
    """The lexicon, with the earlier answers that it lacked."""
    chances: Weights
    """The chance of each of the lexicon's words, given that the answer is one of them."""
    unlisted: float


def next_draw(lexicon: Lexicon, earlier: Sequence[Word]) -> Draw:
    """What is expected of a site's next answer, after these earlier ones."""
    picked = lexicon.weights / lexicon.weights.sum()
    if lexicon.grammar:  # no equation is a name, or commoner in one book than in another
        return Draw(lexicon, picked, next(iter(SITES)).unlisted)
    dictionary = acceptance(lexicon, SiteKnowledge()) * (picked > 0)
    dictionary /= dictionary.sum()
    found = [word for word in earlier if len(word) == lexicon.length]
    known = list(dict.fromkeys(found))
    seen = [
        (0, 0, 1) if (at := lexicon.index.get(word)) is None else (picked[at], dictionary[at], 0)
        for word in [*known, *[NEVER_FOUND] * (len(earlier) - len(found))]
    ]
    pools = _likeliest_pools(np.array(seen).reshape(-1, len(Pools._fields)))
    listed = (pools.picked * picked + pools.dictionary * dictionary) / (1 - pools.unlisted)
    wider = lexicon.including(dict.fromkeys(known, float(lexicon.weights.max())))
    again = _chance_of_repeat(found)
    chances = replace(lexicon, weights=(1 - again) * listed).allowing(known).weights.copy()
    chances[[wider.index[word] for word in known]] += again / max(len(known), 1)
    return Draw(wider, chances, (1 - again) * pools.unlisted)


def _likeliest_pools(seen: Weights) -> Pools:
    """The pools' shares that best explain `seen`, which has each answer's chance in each pool."""
    sites = np.array(list(SITES))
    support = np.log(list(SITES.values())) + np.log(seen @ sites.T + _LEAST_CHANCE).sum(axis=0)
    return Pools(*softmax(support) @ sites)


def _chance_of_repeat(answers: Sequence[Word]) -> float:
    """The chance that the next answer is one of these, by how often they repeat."""
    sizes, support = np.array(list(LIST_SIZES)), np.log(list(LIST_SIZES.values()))
    known: set[Word] = set()
    again = np.zeros(len(sizes))
    for answer in answers:
        support += np.log(again if answer in known else 1 - again)
        known.add(answer)
        again = np.minimum(len(known) / sizes, 1 - _LEAST_NEW)
    return float(softmax(support) @ again)
