"""The strategy that searches for the best tree from the position at hand."""

from contextlib import suppress

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.rules import reliable_rule
from autosolver.strategy.builtin.weighted import lookahead
from autosolver.strategy.search.solver import OutOfWork, Search
from autosolver.strategy.search.space import MAX_ROWS
from autosolver.strategy.view import View

MAX_PAIRS = 60_000_000
MOST_ANSWERS_TO_PROVE = 1000
NARROW_WIDTH = 10
WORK = 10_000_000
"""For each search: a few seconds."""


def optimal(view: View) -> Word:
    """The fewest guesses on average that always win in the rows left, counting candidates alike.

    Where that is too much work, a narrow search stands in for it. Where that is too, or no tree
    always wins, or there are several boards, `lookahead` does.
    """
    answers = view.boards[0].indexes
    too_large = len(answers) * len(view.lexicon.words) > MAX_PAIRS
    if len(view.boards) > 1 or len(answers) <= 2 or too_large:
        return lookahead(view)
    likeliest_first = answers[np.argsort(-view.boards[0].chances, kind="stable")]
    legal, rule = np.union1d(view.legal, answers), reliable_rule(view.rule)
    for width in (None, NARROW_WIDTH) if len(answers) <= MOST_ANSWERS_TO_PROVE else (NARROW_WIDTH,):
        search = Search(view.lexicon, likeliest_first, rule, view.mode, legal=legal, width=width)
        with suppress(OutOfWork):
            plan = search.best(view.rows_left or MAX_ROWS, work=WORK)
            return plan.guess if plan and view.allows(plan.guess) else lookahead(view)
    return lookahead(view)
