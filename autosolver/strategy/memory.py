"""Spares a strategy from working out the same position twice, as it would every opener."""

import hashlib

import numpy as np

from autosolver.game.marks import Word
from autosolver.strategy.view import Strategy, View

POSITIONS_KEPT = 4096


def remembering(strategy: Strategy) -> Strategy:
    """The same strategy, with its latest choices kept. It must draw no random numbers."""
    known: dict[tuple[object, ...], Word] = {}

    def choose(view: View) -> Word:
        key = _position(view)
        guess = known[key] = known.pop(key, "") or strategy(view)
        if len(known) > POSITIONS_KEPT:
            del known[next(iter(known))]
        return guess

    return choose


def _position(view: View) -> tuple[object, ...]:
    arrays = [part for board in view.boards for part in (board.indexes, board.chances)]
    if len(view.legal) < len(view.lexicon.words):
        arrays.append(view.legal)
    digest = hashlib.sha256()
    for array in arrays if view.acceptance is None else [*arrays, view.acceptance]:
        digest.update(np.ascontiguousarray(array).data)
    rows = tuple(board.rows for board in view.boards)
    settings = view.rows_left, view.rule, view.mode, view.refusal_cost, view.rarity_cost
    return view.lexicon.digest, rows, settings, view.lies, view.adversarial, digest.digest()
