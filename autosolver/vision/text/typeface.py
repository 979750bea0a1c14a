"""Whether tiles hold the letters that they should, by the classifier and the site's glyphs."""

from collections.abc import Sequence

import numpy as np

from autosolver.vision.boards.tiles import Tile
from autosolver.vision.text.letters import UNKNOWN_COST, Floats, Taught, letter_costs

_PLAIN, _FAR_OFF = 1.0, 10.0
"""A tile is wrong if some letter costs less than the first, and its own more than the second."""
_SAME_PICTURE = 0.99


def misspelt(word: str, tiles: Sequence[Tile], alphabet: str, taught: Taught) -> str:
    """The letters whose tiles plainly hold another, or the one before it a second time."""
    own, best = _costs(word, tiles, alphabet, taught)
    is_wrong = (own > _FAR_OFF) & (best < _PLAIN)
    for at in range(1, len(word)):
        is_twice = tiles[at].likeness(tiles[at - 1]) > _SAME_PICTURE
        is_wrong[at] |= is_twice and word[at] != word[at - 1]
    marked = zip(word, tiles, is_wrong, strict=True)
    return "".join(letter for letter, tile, wrong in marked if wrong and tile.lettered)


def doubtful(word: str, tiles: Sequence[Tile], alphabet: str, taught: Taught) -> str:
    """The letters that are misspelt; or, if most cannot be made out, those."""
    fits = spelt(word, tiles, alphabet, taught)
    unseen = "".join(letter for letter, fit in zip(word, fits, strict=True) if not fit)
    return unseen if 2 * len(unseen) > len(word) else misspelt(word, tiles, alphabet, taught)


def spelt(word: str, tiles: Sequence[Tile], alphabet: str, taught: Taught) -> list[bool]:
    """For each tile, whether it could hold the word's letter. A damaged glyph could not."""
    own, _ = _costs(word, tiles, alphabet, taught)
    return [
        t.lettered and cost <= UNKNOWN_COST + _PLAIN for t, cost in zip(tiles, own, strict=True)
    ]


def _costs(
    word: str, tiles: Sequence[Tile], alphabet: str, taught: Taught
) -> tuple[Floats, Floats]:
    """For each tile: the cost of the word's letter, and of the best one."""
    alphabet = "".join(dict.fromkeys(alphabet + word))
    costs = letter_costs([tile.glyph for tile in tiles], alphabet, taught)
    return costs[np.arange(len(word)), list(map(alphabet.index, word))], costs.min(axis=1)
