"""Choosing secrets: common words, in an order that a seed fixes."""

import itertools
import random
import re
from collections.abc import Iterator, Sequence

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon

LEAST_COMMON_WORDS = 300
_OFFENSIVE = re.compile(
    r"fuck|shit|cunt|bitch|whore|slut|nigg|negro|fagg?ot|penis|vagin|porn|dildo|wank|asshole|retard"
    r"|^(rap(e|ed|es|ing|ist)|cock|dick|piss|pussy|twat|dyke|coon|gook|kike|spic|chink|lynch)$"
)
"""Words that may be guessed, but that nobody is made to find."""


def common_words(lexicon: Lexicon) -> list[Word]:
    """The answers at least half as likely as the likeliest, or more if those are too few."""
    ranked = np.sort(lexicon.weights[lexicon.answers])[::-1]
    least = min(ranked[0] / 2, ranked[:LEAST_COMMON_WORDS][-1])
    words = [lexicon.words[index] for index in np.flatnonzero(lexicon.weights >= least)]
    return [word for word in words if not _OFFENSIVE.search(word)] or words


def shuffled_forever(words: Sequence[Word], seed: int | None) -> Iterator[Word]:
    """The words without end. None comes again until all have come."""
    chance = random.Random(seed)
    return itertools.chain.from_iterable(
        chance.sample(words, len(words)) for _ in itertools.count()
    )
