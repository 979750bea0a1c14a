"""Which words a site will take, judged by how common the words were that it took and refused.

A site's dictionary is modelled as a soft threshold on commonness, under a ceiling: even of the
commonest words, a site with a small list of its own takes only some.
"""

import numpy as np

from autosolver.game.words.lexicon import Lexicon, Weights
from autosolver.model.knowledge import SiteKnowledge
from autosolver.model.listing import mask_of

LEVELS = np.arange(61)
"""Commonness in decibels below 1."""
THRESHOLDS = {3: 0.02, 7: 0.04, 11: 0.08, 15: 0.12, 20: 0.18, 26: 0.2, 34: 0.16, 99: 0.2}
CEILINGS = {0.995: 0.8, 0.9: 0.12, 0.6: 0.05, 0.25: 0.03}
"""Each value with its share of sites, before anything is seen."""
SOFTNESS = 4.0
FLOOR = 0.02
TAKEN_BEFORE = 0.999

_CURVES = np.array(
    [
        FLOOR + (ceiling - FLOOR) / (1 + np.exp((LEVELS - threshold) / SOFTNESS))
        for threshold in THRESHOLDS
        for ceiling in CEILINGS
    ]
)
_LOG_SHARES = np.log(np.outer(list(THRESHOLDS.values()), list(CEILINGS.values())).ravel())


def acceptance(lexicon: Lexicon, knowledge: SiteKnowledge) -> Weights:
    """For each word of the lexicon, the chance that the site takes it."""
    levels = np.rint(-10 * np.log10(lexicon.commonness)).clip(0, LEVELS[-1]).astype(np.intp)
    taken, refused = (mask_of(lexicon, words) for words in (knowledge.accepted, knowledge.refused))
    support = (
        _LOG_SHARES
        + np.log(_CURVES) @ np.bincount(levels[taken], minlength=len(LEVELS))
        + np.log1p(-_CURVES) @ np.bincount(levels[refused], minlength=len(LEVELS))
    )
    belief = np.exp(support - support.max())
    chances: Weights = (belief @ _CURVES / belief.sum())[levels]
    chances[taken], chances[refused] = TAKEN_BEFORE, FLOOR
    return chances
