"""The cheapest explanation of a game, found by following Z3's unsat cores.

An explanation is a site, and for each board its marks and the scope of its answer. The search
starts from each site with the tiles as they look. Whatever explains the game must give up one
assumption of every core, so each core gives the next things to try, and the cheapest goes first.
"""

import heapq
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from autosolver.game.marks import CORRECT, MARKS, Board, Row, is_solved, is_win
from autosolver.game.rules import Rule
from autosolver.model.beliefs.sites import CLEAR_MARGIN, Case, SiteHypothesis, TileCosts
from autosolver.model.constraints.solver import Claim, Conflict, Scope, WordModel
from autosolver.model.evidence import Place

MOST_STEPS = 1500
"""The most steps of the search for each board. Rows that take more to explain are noise."""
BEAM_COST = 10.0
"""The cost above the best at which a site is dropped, once it has explained the first boards."""
WIN_COST = 3.0
"""The cost of a win: a row of one unknown colour is far more often all absent."""


class Interpretation(NamedTuple):
    """A board as it is taken to be."""

    rows: Board
    scope: Scope

    @property
    def unlisted(self) -> bool:
        """Whether the answer is still to be found, and is in no list."""
        return self.scope == Scope.ANY and not is_solved(self.rows)

    @property
    def needed(self) -> Scope:
        """The scope in which a word must fit. One that won need be in no list."""
        return Scope.ANY if is_solved(self.rows) else self.scope


class Explanation(NamedTuple):
    """A site and each board as it is taken to be, with the cost of assuming all that."""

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
    as_seen = (at_face_value(case, site, board) for board in range(len(case.boards)))
    boards = (Interpretation(rows, case.narrowest) for rows in as_seen)
    return _RepairSearch(model, case).run() or Explanation(math.inf, site, tuple(boards))


def contradictions(model: WordModel, case: Case, explanation: Explanation) -> dict[int, Conflict]:
    """For each board that was not as expected, the least conflict in it as it looks."""
    expected = case.sites[0]
    site = expected if explanation.site.cost >= expected.cost + CLEAR_MARGIN else explanation.site
    conflicts = {}
    for board, taken in enumerate(explanation.boards if explanation.found else ()):
        seen = Interpretation(at_face_value(case, site, board), case.narrowest)
        is_surprising = (seen, site) != (taken, explanation.site)
        if is_surprising and (found := model.least_conflict(seen.rows, site.rule, seen.needed)):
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
    """The rows, with another mark on one tile."""
    guess, marks = rows[row]
    return (*rows[:row], Row(guess, marks[:column] + mark + marks[column + 1 :]), *rows[row + 1 :])


def at_face_value(case: Case, site: SiteHypothesis, board: int) -> Board:
    """A board with each tile given the meaning of its colour."""
    return tuple(
        Row(row.guess, "".join(site.meanings[colour] for colour in row.colours))
        for row in case.boards[board]
    )


@dataclass
class _BoardSearch:
    """The search on one board under one site. Given the site, boards are independent."""

    before: Explanation
    """The site, and the boards before this one."""
    tile_costs: list[TileCosts] = field(default_factory=list)
    tried: set[Interpretation] = field(default_factory=set)
    is_done: bool = False

    @property
    def board(self) -> int:
        return len(self.before.boards)


class _RepairSearch:
    """A best-first search. A step with no interpretation starts a board: most never are reached."""

    def __init__(self, model: WordModel, case: Case) -> None:
        self._model, self._case = model, case
        self._queue: list[tuple[float, int, _BoardSearch, Interpretation | None]] = []
        self._order = itertools.count()
        for site in case.sites:
            self._push(site.cost, _BoardSearch(Explanation(site.cost, site, ())))

    def run(self) -> Explanation | None:
        least: dict[int, float] = {}
        steps = MOST_STEPS * len(self._case.boards)
        while self._queue and steps:
            cost, _, search, reading = heapq.heappop(self._queue)
            if search.is_done or cost > least.get(search.board, math.inf) + BEAM_COST:
                continue
            steps, site = steps - 1, search.before.site
            if search.board == len(self._case.boards):
                return search.before
            if reading is None:
                self._start(search)
            elif conflict := self._conflict(reading, site.rule):
                self._branch(search, reading, conflict)
            else:
                search.is_done = True
                least.setdefault(search.board, cost)
                boards = (*search.before.boards, reading)
                self._push(cost, _BoardSearch(Explanation(cost, site, boards)))
        return None

    def _start(self, search: _BoardSearch) -> None:
        case, site, board = self._case, search.before.site, search.board
        search.tile_costs = [case.tile_costs(board, r, site.meanings) for r in case.boards[board]]
        rows = tuple(
            Row(guess, CORRECT * len(guess) if guess == case.secrets.get(board) else marks)
            for guess, marks in at_face_value(case, site, board)
        )
        self._offer(search, Interpretation(rows, case.narrowest))

    def _conflict(self, reading: Interpretation, rule: Rule) -> Conflict | None:
        for at, (guess, marks) in enumerate(reading.rows):
            if is_win(marks) and guess in self._case.missed:
                claims = (Claim(at, column, guess, mark) for column, mark in enumerate(marks))
                return Conflict(tuple(claims), Rule.AUTO, Scope.ANY)
        return self._model.conflict(reading.rows, rule, reading.needed)

    def _branch(self, search: _BoardSearch, reading: Interpretation, conflict: Conflict) -> None:
        """Offers each way to give up one assumption of a core. Other rules are other sites."""
        rows, scope = reading
        if conflict.scope != Scope.ANY:
            self._offer(search, Interpretation(rows, Scope(scope + 1)))
        for row, column, _, mark in conflict.claims:
            for other in MARKS.replace(mark, ""):
                self._offer(search, Interpretation(with_mark(rows, row, column, other), scope))

    def _offer(self, search: _BoardSearch, reading: Interpretation) -> None:
        if reading in search.tried:
            return
        search.tried.add(reading)
        unsolved = self._case.scope_costs[reading.scope] + self._case.unsolved_cost(search.board)
        cost = WIN_COST if is_solved(reading.rows) else unsolved
        for row, costs in zip(reading.rows, search.tile_costs, strict=True):
            cost += sum(costs.item(at, MARKS.index(mark)) for at, mark in enumerate(row.marks))
        if cost < math.inf:
            self._push(search.before.cost + cost, search, reading)

    def _push(self, cost: float, search: _BoardSearch, taken: Interpretation | None = None) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), search, taken))
