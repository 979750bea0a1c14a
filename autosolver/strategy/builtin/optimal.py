"""The strategy that searches for the best tree from the position at hand."""

from contextlib import suppress

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.rules import reliable_rule
from autosolver.strategy.builtin.weighted import lookahead
from autosolver.strategy.search.adversary import Adversary
from autosolver.strategy.search.solver import OutOfWork, Search
from autosolver.strategy.search.space import MAX_ROWS
from autosolver.strategy.view import View

MAX_PAIRS = 60_000_000
MOST_ANSWERS_TO_PROVE = 1000
NARROW_WIDTH = 10
WORK = 10_000_000
"""The work allowed for each search: a few seconds' worth."""


def optimal(view: View) -> Word:
    """The fewest guesses on average that always win in the rows left, counting candidates alike.

    Against an adversary, it is the shortest win. Where that is too much work, a narrow search
    stands in for it. Where that is too, or no tree always wins, or there are several boards, or
    the host lies, `lookahead` does.
    """
    answers = view.boards[0].likeliest_first
    too_large = len(answers) * len(view.lexicon.words) > MAX_PAIRS
    if len(view.boards) > 1 or len(answers) <= 2 or too_large or view.lies:
        return lookahead(view)
    legal, rule = np.union1d(view.legal, answers), reliable_rule(view.rule)
    is_provable = view.adversarial or len(answers) <= MOST_ANSWERS_TO_PROVE
    for width in (None, NARROW_WIDTH) if is_provable else (NARROW_WIDTH,):
        kind = Adversary if view.adversarial else Search
        search = kind(view.lexicon, answers, rule, view.mode, legal=legal, width=width)
        with suppress(OutOfWork):
            plan = search.best(view.rows_left or MAX_ROWS, work=WORK)
            return plan.opening[0] if plan and view.allows(plan.opening[0]) else lookahead(view)
    return lookahead(view)
