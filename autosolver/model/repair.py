"""The cheapest explanation of a game, found by following Z3's unsat cores.

An explanation is a site, and for each board its marks and the scope of its answer. The search
starts from each site with the tiles as they look. Whatever explains the game must give up one
assumption of every core, so each core gives the next things to try, and the cheapest goes first.
"""

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from autosolver.game.marks import CORRECT, MARKS, Board, Row, is_solved, is_win
from autosolver.game.rules import Rule
from autosolver.model.beliefs.sites import CLEAR_MARGIN, Case, SiteHypothesis, TileCosts
from autosolver.model.constraints.solver import Claim, Conflict, Scope, WordModel
from autosolver.model.evidence import Place

MOST_STEPS = 1500
"""The most steps of the search for each board. Rows that take more to explain are noise."""
BEAM = 10.0
"""The cost above the best at which a site is dropped, once it has explained the first boards."""
WIN_COST = 3.0
"""A row of one unknown colour is far more often all absent than all correct."""


class Interpretation(NamedTuple):
    """A board as it is taken to be."""

    rows: Board
    scope: Scope

    @property
    def unlisted(self) -> bool:
        return self.scope == Scope.ANY and not is_solved(self.rows)


class Explanation(NamedTuple):
    cost: float
    site: SiteHypothesis
    boards: tuple[Interpretation, ...]

    @property
    def found(self) -> bool:
        """Whether the search succeeded. If it was given up, the rows are merely as they look."""
        return self.cost < math.inf


def explain(model: WordModel, case: Case) -> Explanation:
    """The cheapest explanation that Z3 finds consistent."""
    site = case.sites[0]
    as_seen = (
        Interpretation(at_face_value(case, site, b), case.narrowest)
        for b in range(len(case.boards))
    )
    return _RepairSearch(model, case).run() or Explanation(math.inf, site, tuple(as_seen))


def contradictions(model: WordModel, case: Case, explanation: Explanation) -> dict[int, Conflict]:
    """For each board that was not as expected, the least conflict in it as it looks."""
    expected = case.sites[0]
    site = expected if explanation.site.cost >= expected.cost + CLEAR_MARGIN else explanation.site
    conflicts = {}
    for board, taken in enumerate(explanation.boards):
        seen = Interpretation(at_face_value(case, site, board), case.narrowest)
        surprising = explanation.found and (seen, site) != (taken, explanation.site)
        if surprising and (
            found := model.least_conflict(seen.rows, site.rule, _scope_to_check(seen))
        ):
            conflicts[board] = found
    return conflicts


def repairs(case: Case, explanation: Explanation) -> Iterator[tuple[Place, str, str]]:
    """Each tile that is not taken as it looks, with the mark that it shows and the one it gets."""
    for board, reading in enumerate(explanation.boards):
        seen = at_face_value(case, explanation.site, board)
        for row, (shown, taken) in enumerate(zip(seen, reading.rows, strict=True)):
            for column, (before, after) in enumerate(zip(shown.marks, taken.marks, strict=True)):
                if before != after:
                    yield Place(board, row, column), before, after


def with_mark(rows: Board, row: int, column: int, mark: str) -> Board:
    guess, marks = rows[row]
    return (*rows[:row], Row(guess, marks[:column] + mark + marks[column + 1 :]), *rows[row + 1 :])


def _scope_to_check(reading: Interpretation) -> Scope:
    """A word that won need be in no list."""
    return Scope.ANY if is_solved(reading.rows) else reading.scope


def at_face_value(case: Case, site: SiteHypothesis, board: int) -> Board:
    """A board with each tile given the meaning of its colour."""
    return tuple(
        Row(row.guess, "".join(site.meanings[colour] for colour in row.colours))
        for row in case.boards[board]
    )


class _PartialRepair(NamedTuple):
    site: int
    settled: Explanation
    """The explanation of the boards before this one. Given the site, they are independent."""
    reading: Interpretation | None
    """This board's interpretation, or None until the step is reached: most sites never are."""


class _RepairSearch:
    def __init__(self, model: WordModel, case: Case) -> None:
        self._model, self._case = model, case
        self._queue: list[tuple[float, int, _PartialRepair]] = []
        self._order = itertools.count()
        self._tried: set[tuple[int, int, Interpretation]] = set()
        self._settled: set[tuple[int, int]] = set()
        self._least: dict[int, float] = {}
        self._costs: dict[tuple[int, int], list[TileCosts]] = {}
        for number, site in enumerate(case.sites):
            self._push(site.cost, _PartialRepair(number, Explanation(site.cost, site, ()), None))

    def run(self) -> Explanation | None:
        for cost, step in itertools.islice(self._steps(), MOST_STEPS * len(self._case.boards)):
            board, site = len(step.settled.boards), step.settled.site
            if board == len(self._case.boards):
                return step.settled
            if step.reading is None:
                self._start(step, board)
            elif conflict := self._conflict(step.reading, site.rule):
                for reading in self._repairs(step.reading, conflict):
                    self._offer(step, reading)
            else:
                self._settled.add((step.site, board))
                self._least.setdefault(board, cost)
                settled = Explanation(cost, site, (*step.settled.boards, step.reading))
                self._push(cost, _PartialRepair(step.site, settled, None))
        return None

    def _steps(self) -> Iterator[tuple[float, _PartialRepair]]:
        while self._queue:
            cost, _, step = heapq.heappop(self._queue)
            board = len(step.settled.boards)
            hopeless = cost > self._least.get(board, math.inf) + BEAM
            if not hopeless and (step.site, board) not in self._settled:
                yield cost, step

    def _start(self, step: _PartialRepair, board: int) -> None:
        case, site = self._case, step.settled.site
        costs = [case.tile_costs(board, row, site.meanings) for row in case.boards[board]]
        self._costs[step.site, board] = costs
        rows = tuple(
            Row(row.guess, CORRECT * len(row.guess))
            if row.guess == case.secrets.get(board)
            else row
            for row in at_face_value(case, site, board)
        )
        self._offer(step, Interpretation(rows, case.narrowest))

    def _conflict(self, reading: Interpretation, rule: Rule) -> Conflict | None:
        for at, (guess, marks) in enumerate(reading.rows):
            if is_win(marks) and guess in self._case.missed:
                claims = (Claim(at, column, guess, mark) for column, mark in enumerate(marks))
                return Conflict(tuple(claims), Rule.AUTO, Scope.ANY)
        return self._model.conflict(reading.rows, rule, _scope_to_check(reading))

    def _repairs(self, reading: Interpretation, conflict: Conflict) -> Iterator[Interpretation]:
        """Each way to give up one assumption of a core. Other rules are other sites."""
        rows = reading.rows
        if conflict.scope != Scope.ANY:
            yield Interpretation(rows, Scope(reading.scope + 1))
        for row, column, _, mark in conflict.claims:
            for other in MARKS.replace(mark, ""):
                yield Interpretation(with_mark(rows, row, column, other), reading.scope)

    def _offer(self, step: _PartialRepair, reading: Interpretation) -> None:
        board = len(step.settled.boards)
        if (step.site, board, reading) in self._tried:
            return
        self._tried.add((step.site, board, reading))
        unsolved = self._case.scope_costs[reading.scope] + self._case.unsolved_cost(board)
        cost = WIN_COST if is_solved(reading.rows) else unsolved
        for row, costs in zip(reading.rows, self._costs[step.site, board], strict=True):
            cost += sum(costs.item(at, MARKS.index(mark)) for at, mark in enumerate(row.marks))
        if cost < math.inf:
            self._push(step.settled.cost + cost, step._replace(reading=reading))

    def _push(self, cost: float, step: _PartialRepair) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), step))
