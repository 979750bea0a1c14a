"""What a refusal, an accepted word or a won game teaches of the site."""

import math
from collections.abc import Collection
from itertools import takewhile

from autosolver.game.marks import MARKS, Word, is_solved, is_win
from autosolver.game.rules import Mode, Rule, broken_hint, fits, score_naive, score_standard
from autosolver.model.assessment import Assessment
from autosolver.model.beliefs.acceptance import LEAST_CHANCE
from autosolver.model.beliefs.knowledge import NEVER_FOUND, SiteKnowledge
from autosolver.model.repair import repairs

DISPROOF_COST = 20.0
AGREEMENT_COST = math.log(2)
"""The cost to an unknown rule of each repeated letter, which it could have marked either way."""


def modes_broken(word: Word, assessment: Assessment) -> set[Mode]:
    """The modes that forbid a word. With several boards, it need keep the hints of only one."""
    before = (tuple(takewhile(lambda row: row.guess != word, rows)) for rows in assessment.boards)
    boards = [board for board in before if not is_solved(board)]
    return {
        mode
        for mode in Mode
        if boards and all(broken_hint(word, board, mode, assessment.rule) for board in boards)
    }


def after_acceptance(
    knowledge: SiteKnowledge, word: Word, broken: Collection[Mode]
) -> SiteKnowledge:
    """Learns from a word that was taken: the site is in no mode that forbids it."""
    knowledge = knowledge.with_mode_evidence(dict.fromkeys(broken, DISPROOF_COST))
    return knowledge.with_verdict(word, True)


def after_refusal(
    knowledge: SiteKnowledge, word: Word, broken: Collection[Mode], chance_taken: float
) -> SiteKnowledge:
    """Learns from a refusal. A mode that forbids the word explains it; else the dictionary must."""
    surprise = -math.log1p(-min(chance_taken, 1 - LEAST_CHANCE))
    knowledge = knowledge.with_mode_evidence({m: surprise for m in Mode if m not in broken})
    return knowledge if knowledge.mode in broken else knowledge.with_verdict(word, False)


def after_win(knowledge: SiteKnowledge, assessment: Assessment) -> SiteKnowledge:
    """Learns from a win: each rule is judged by the rows that it cannot have marked."""
    costs = dict.fromkeys(Rule, 0.0)
    for board in filter(is_solved, assessment.boards):
        secret = next(row.guess for row in board if is_win(row.marks))
        for row in board:
            for rule in Rule:
                costs[rule] += 0.0 if fits(row, secret, rule) else knowledge.misread_cost
            if score_standard(row.guess, secret) != score_naive(row.guess, secret):
                costs[Rule.AUTO] += AGREEMENT_COST
    tiles = sum(len(row.marks) for board in assessment.boards for row in board)
    return knowledge.with_rule_evidence(costs).with_tiles(tiles, _clear_misreads(assessment))


def answers_of(assessment: Assessment, is_won: bool) -> list[Word]:
    """What a finished game showed of its secrets."""
    if is_won:
        return [row.guess for board in assessment.boards for row in board if is_win(row.marks)]
    return [NEVER_FOUND for reading in assessment.explanation.boards if reading.unlisted]


def _clear_misreads(assessment: Assessment) -> int:
    """How many tiles were repaired although they gave no sign of doubt."""
    case, explanation, count = assessment.case, assessment.explanation, 0
    for (board, row, column), _, mark in repairs(case, explanation):
        costs = case.tile_costs(board, case.boards[board][row], explanation.site.meanings)
        count += costs.item(column, MARKS.index(mark)) >= case.misread_cost
    return count
