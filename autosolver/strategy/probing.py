"""Choosing a guess for a board that no listed word fits."""

from dataclasses import replace

import numpy as np

from autosolver.game.marks import Board
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.unlisted import Spellings
from autosolver.model.listing import mask_of
from autosolver.strategy.view import OpenBoard, View

MOST_PROBES = 2000


def probing(view: View, rows: Board, spellings: Spellings) -> View:
    """A view in which the spellings are the candidates, and only listed words may be played."""
    words = view.lexicon.words
    taken = view.lexicon.commonness if view.acceptance is None else view.acceptance
    safest = view.legal[np.argsort(-taken[view.legal], kind="stable")[:MOST_PROBES]]
    probes = {words[index]: float(taken[index]) for index in safest}
    lexicon = Lexicon.of(probes).with_answers(spellings)
    board = OpenBoard(
        rows, lexicon.answers, lexicon.weights[lexicon.answers] / lexicon.weights.sum()
    )
    legal = np.flatnonzero(mask_of(lexicon, probes))
    return replace(view, lexicon=lexicon, boards=(board,), legal=legal, acceptance=None)
