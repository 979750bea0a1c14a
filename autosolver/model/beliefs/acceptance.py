"""Which words a site will take, judged by how common the words were that it took and refused.

A site's dictionary is modelled as a soft threshold on commonness, under a ceiling: even of the
commonest words, a site with a small list of its own takes only some. A few sites take
no inflected forms either.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from autosolver.game.words.lexicon import Indexes, Lexicon, Weights
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.model.listing import mask_of

LEVELS = np.arange(61)
"""Commonness in decibels below 1."""
THRESHOLDS = {3: 0.02, 7: 0.04, 11: 0.08, 15: 0.12, 20: 0.18, 26: 0.2, 34: 0.16, 99: 0.2}
CEILINGS = {0.995: 0.8, 0.9: 0.12, 0.6: 0.05, 0.25: 0.03}
"""The thresholds and the ceilings that a dictionary may have, each with its share of sites."""
SOFTNESS_DB = 4.0
LEAST_CHANCE = 0.02
"""The least chance that a site takes a word, however rare or often refused."""
CHANCE_IF_TAKEN_BEFORE = 0.999
INFLECTIONS = {1.0: 0.94, 0.05: 0.06}
"""How readily a dictionary takes inflected forms, with its share of sites."""
INFLECTED_APPEAL = 0.3
"""The ratio of weight to commonness below which a word counts as inflected."""


def _curve(threshold: int, ceiling: float, inflected_share: float) -> Weights:
    """The chance that a dictionary has a word of each level: of headwords, and then of others."""
    headwords: Weights = (ceiling - LEAST_CHANCE) / (1 + np.exp((LEVELS - threshold) / SOFTNESS_DB))
    return LEAST_CHANCE + np.concatenate([headwords, inflected_share * headwords])


_KINDS = list(product(THRESHOLDS, CEILINGS, INFLECTIONS))
_CURVES = np.array([_curve(*kind) for kind in _KINDS])
_LOG_SHARES = np.log([THRESHOLDS[t] * CEILINGS[c] * INFLECTIONS[i] for t, c, i in _KINDS])


def softmax(log_weights: Weights) -> Weights:
    """Chances that add up to 1, in proportion to the exponentials of some numbers."""
    return np.asarray(np.exp(log_weights - np.logaddexp.reduce(log_weights)))


def acceptance(lexicon: Lexicon, knowledge: SiteKnowledge) -> Weights:
    """For each word of the lexicon, the chance that the site takes it."""
    is_inflected = lexicon.weights < INFLECTED_APPEAL * lexicon.commonness
    levels = _levels(lexicon.commonness) + len(LEVELS) * is_inflected
    taken, refused = (mask_of(lexicon, words) for words in (knowledge.accepted, knowledge.refused))
    chances: Weights = (softmax(_support(levels[taken], levels[refused])) @ _CURVES)[levels]
    chances[taken], chances[refused] = CHANCE_IF_TAKEN_BEFORE, LEAST_CHANCE
    return chances


def verdicts_cost(taken: Sequence[float], refused: Sequence[float]) -> float:
    """The cost in nats of a site's taking and refusing words that are so common."""
    return -float(np.logaddexp.reduce(_support(_levels(taken), _levels(refused))))


def _levels(commonness: Weights | Sequence[float]) -> Indexes:
    return np.asarray(np.rint(-10 * np.log10(commonness)).clip(0, LEVELS[-1]), np.intp)


def _support(taken: Indexes, refused: Indexes) -> Weights:
    """For each kind of dictionary, the log of its share of sites and of the verdicts' chance."""
    return np.asarray(
        _LOG_SHARES
        + np.log(_CURVES) @ np.bincount(taken, minlength=2 * len(LEVELS))
        + np.log1p(-_CURVES) @ np.bincount(refused, minlength=2 * len(LEVELS))
    )
