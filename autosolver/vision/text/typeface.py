"""Whether tiles hold the letters that they should, by the classifier and the site's glyphs."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from autosolver.game.marks import BLANK
from autosolver.vision.boards.tiles import Tile
from autosolver.vision.text.letters import LATIN, UNKNOWN_COST, Taught, letter_costs

_PLAIN, _FAR_OFF = 1.0, 10.0
"""A tile is wrong if some letter costs less than the first, and its own more than the second."""
_SAME_PICTURE = 0.99


class Match(NamedTuple):
    """For each tile of a row: whether it could hold the word's letter, or plainly holds another."""

    fits: list[bool]
    misfits: list[bool]


def match(word: str, tiles: Sequence[Tile], alphabet: str, taught: Taught) -> Match:
    """A damaged glyph neither fits nor misfits. One that repeats its neighbour's misfits."""
    alphabet = "".join(dict.fromkeys(alphabet + word))
    costs = letter_costs([tile.glyph for tile in tiles], alphabet, taught)
    own = costs[np.arange(len(word)), list(map(alphabet.index, word))]
    for at in np.flatnonzero(own > _PLAIN).tolist():
        if accented := _with_accents(word[at], alphabet):
            own[at] = min(own[at], letter_costs([tiles[at].glyph], accented).min())
    is_wrong = (own > _FAR_OFF) & (costs.min(axis=1) < _PLAIN)
    for at in range(1, len(word)):
        is_twice = tiles[at].likeness(tiles[at - 1]) > _SAME_PICTURE
        is_wrong[at] |= is_twice and word[at] != word[at - 1]
    lettered = np.array([tile.lettered for tile in tiles])
    fits, is_blank = (own <= UNKNOWN_COST + _PLAIN) & lettered, np.array([*word]) == BLANK
    return Match(
        np.where(is_blank, ~lettered, fits).tolist(), ((is_wrong | is_blank) & lettered).tolist()
    )


def _with_accents(letter: str, alphabet: str) -> str:
    """A site that takes letters without their accents may add those as it scores a word."""
    return "".join(c for c in LATIN if c not in alphabet and normalize("NFD", c)[0] == letter)


def doubtful(word: str, tiles: Sequence[Tile], alphabet: str, taught: Taught) -> str:
    """The letters that misfit; or, if most cannot be made out, those."""
    fits, misfits = match(word, tiles, alphabet, taught)
    unseen = [not fit for fit in fits]
    return "".join(compress(word, unseen if 2 * sum(unseen) > len(word) else misfits))
