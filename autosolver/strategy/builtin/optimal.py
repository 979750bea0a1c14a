"""The strategy that searches for the best tree from the position at hand."""

from contextlib import suppress

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.rules import reliable_rule
from autosolver.strategy.builtin.weighted import lookahead
from autosolver.strategy.search.adversary import Adversary
from autosolver.strategy.search.solver import Search, WorkLimitError
from autosolver.strategy.search.space import MAX_DEPTH
from autosolver.strategy.view import GameView

MOST_PAIRS_SEARCHED = 60_000_000
"""The most pairs of word and candidate for which a search is started."""
MOST_ANSWERS_TO_PROVE = 1000
NARROW_WIDTH = 10
WORK_A_SEARCH = 10_000_000
"""The work allowed for each search: a few seconds' worth."""


def optimal(view: GameView) -> Word:
    """The first guess of the best tree within the rows left, counting candidates alike.

    Against an adversary, it is that of the shortest win. A search that is too much work is tried
    again with a narrow width. `lookahead` plays if that fails too, if no tree always wins, on
    several boards, and against a host that lies.
    """
    answers = view.boards[0].likeliest_first
    too_large = len(answers) * len(view.lexicon.words) > MOST_PAIRS_SEARCHED
    if len(view.boards) > 1 or len(answers) <= 2 or too_large or view.lies:
        return lookahead(view)
    legal, rule = np.union1d(view.legal, answers), reliable_rule(view.rule)
    is_provable = view.adversarial or len(answers) <= MOST_ANSWERS_TO_PROVE
    for width in (None, NARROW_WIDTH) if is_provable else (NARROW_WIDTH,):
        kind = Adversary if view.adversarial else Search
        search = kind(view.lexicon, answers, rule, view.mode, legal=legal, width=width)
        with suppress(WorkLimitError):
            plan = search.best(view.rows_left or MAX_DEPTH, work=WORK_A_SEARCH)
            return plan.opening[0] if plan and view.allows(plan.opening[0]) else lookahead(view)
    return lookahead(view)
