"""Strategies by name."""

import numpy as np

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.strategy.view import Strategy, View


def load_strategy(name: str) -> Strategy:
    if name != "weighted-entropy":
        raise InputError(f"unknown strategy {name!r}")
    return _first_version


def _first_version(view: View) -> Word:
    from autosolver.game.kernel import feedback

    lexicon = view.lexicon
    taken = lexicon.commonness if view.acceptance is None else view.acceptance
    likely = [b.indexes[np.argsort(-b.chances, kind="stable")[:300]] for b in view.boards]
    common = view.legal[np.argsort(-taken[view.legal], kind="stable")[:1000]]
    pool = np.union1d(common, np.intersect1d(np.concatenate(likely), view.legal))
    scores = 0.3 * taken[pool]
    for board in view.boards:
        top = np.argsort(-board.chances, kind="stable")[:300]
        words, chances = board.indexes[top], board.chances[top] / board.chances[top].sum()
        patterns = feedback(lexicon.codes[pool], lexicon.codes[words], view.rule)
        keys = patterns + np.arange(len(pool))[:, None] * 3**lexicon.length
        _, buckets = np.unique(keys, return_inverse=True)
        masses = np.bincount(buckets.ravel(), np.tile(chances, len(pool)))
        scores -= np.log2(masses[buckets]) @ chances
        scores += (pool[:, None] == words) @ chances * (100 if view.rows_left == 1 else 2)
    return lexicon.words[int(pool[scores.argmax()])]
