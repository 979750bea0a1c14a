"""The best decision trees: for one opener, for each of many, or over all of them."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.rules import USUAL_ROWS, Mode, Rule
from autosolver.game.words.lexicon import Lexicon
from autosolver.lab.choices import Objective
from autosolver.lab.sweeps.journal import Record, digest
from autosolver.lab.sweeps.openers import ranked_openers
from autosolver.lab.sweeps.sweep import Sweep, Task
from autosolver.strategy.search.solver import OutOfWork, Search, searches_that_fit
from autosolver.strategy.search.space import IMPOSSIBLE, MAX_ROWS, UNLIMITED
from autosolver.strategy.trees.paths import GamePath

DIRECT_WORK = 3_000_000
"""A search over all openers that takes more work than this is split into a sweep."""

Rank = tuple[int, int]
"""Lower is better: the rows that count, then the total."""

_latest = threading.local()


@dataclass(frozen=True)
class Tree:
    """The outcome of a search. `total` and `worst` are None if no tree wins within the rows."""

    opener: Word | None
    total: int | None
    worst: int | None
    answers: int
    proven: bool
    """The search was exhaustive: nothing does better, or no tree exists."""
    seconds: float = field(default=0.0, compare=False)
    """Of processor time."""
    paths: tuple[GamePath, ...] = field(default=(), repr=False)
    """One game for each answer. A sweep leaves them out."""

    @property
    def mean(self) -> float | None:
        return None if self.total is None else self.total / self.answers


@dataclass(frozen=True)
class Problem:
    """What to search. Every answer of the lexicon counts alike."""

    lexicon: Lexicon
    rule: Rule = Rule.STANDARD
    mode: Mode = Mode.NORMAL
    objective: Objective = Objective.MEAN
    rows: int | None = None
    """By default six for the mean, and as many as it takes for the worst case."""
    width: int | None = None

    def __post_init__(self) -> None:
        if self.rule == Rule.AUTO:
            raise InputError("a tree is made for one rule: use standard or naive")
        if self.rows is not None and not 1 <= self.rows <= MAX_ROWS:
            raise InputError(f"the rows must be from 1 to {MAX_ROWS}, not {self.rows}")
        if self.width is not None and self.width < 1:
            raise InputError(f"the width must be at least 1, not {self.width}")

    @property
    def most_rows(self) -> int:
        return self.rows or (USUAL_ROWS if self.objective == Objective.MEAN else MAX_ROWS)

    @property
    def key(self) -> str:
        settings = self.rule, self.mode, self.objective, self.most_rows, self.width
        return digest("optimize", self.lexicon.digest, settings)

    def rank(self, tree: Tree) -> Rank:
        if tree.total is None or tree.worst is None:
            return self.most_rows, IMPOSSIBLE
        return tree.worst if self.objective == Objective.WORST else self.most_rows, tree.total

    def fields(self, tree: Tree) -> Record:
        """A tree's JSON line."""
        settings = {name: getattr(self, name) for name in ("objective", "width", "rule", "mode")}
        rest = {"rows": self.most_rows, "lexicon_hash": self.lexicon.digest}
        names = "opener", "total", "mean", "worst", "proven", "answers", "seconds"
        return {name: getattr(tree, name) for name in names} | settings | rest

    def solve(self, opener: Word | None, beat: Rank | None = None, work: int = UNLIMITED) -> Tree:
        """The best tree, if it is at least as good as `beat`."""
        started = time.process_time()
        tree = Tree(opener, None, None, len(self.lexicon.answers), proven=self.width is None)
        most, total = beat or (self.most_rows, IMPOSSIBLE)
        for rows in range(1 if self.objective == Objective.WORST else most, most + 1):
            under = min(total + 1, IMPOSSIBLE) if rows == most else IMPOSSIBLE
            if plan := self._search().best(rows, opener=opener, under=under, work=work):
                lengths = [len(game) for game in self._search().games(plan.guess, rows)]
                tree = replace(tree, opener=plan.guess, total=sum(lengths), worst=max(lengths))
                break
        return replace(tree, seconds=round(time.process_time() - started, 3))

    def games(self, tree: Tree) -> list[GamePath]:
        """One for each answer. The search is repeated, unless this thread has just made it."""
        if tree.opener is None or tree.total is None:
            return []
        return self._search().games(tree.opener, self.rank(tree)[0])

    def _search(self) -> Search:
        """Each thread keeps its latest, so that a sweep's openers share a matrix and a cache."""
        if getattr(_latest, "key", None) != self.key:
            _latest.key = _latest.search = None
            lexicon = self.lexicon
            _latest.search = Search(
                lexicon, lexicon.answers, self.rule, self.mode, width=self.width
            )
            _latest.key = self.key
        search: Search = _latest.search
        return search


def each_opener(problem: Problem, openers: Sequence[Word], sweep: Sweep) -> Iterator[Tree]:
    """The best tree for each opener, in their order."""
    tasks = [_task(problem, opener, problem.key, lambda: None) for opener in openers]
    return (Tree(**record) for record in _fitted(sweep, problem).run(tasks))


def best_opener(problem: Problem, sweep: Sweep) -> Tree:
    """The best tree of all. An opener is dropped as soon as it cannot match the best so far."""
    if not (sweep.scheduler or sweep.journal):
        with suppress(OutOfWork):
            return problem.solve(None, work=DIRECT_WORK)
    ranks = [(problem.most_rows, IMPOSSIBLE)]
    openers = ranked_openers(problem.lexicon, problem.rule)[: problem.width]
    tasks = [_task(problem, word, f"{problem.key} best", lambda: ranks[-1]) for word in openers]

    def note(record: Record) -> None:
        tree = Tree(**record)
        if problem.rank(tree) < ranks[-1]:
            ranks.append(problem.rank(tree))
            sweep.on_note(f"best so far: {tree.opener}, total {tree.total}, worst {tree.worst}")

    trees = [Tree(**record) for record in _fitted(sweep, problem).run(tasks, note)]
    best = min(trees, key=problem.rank)
    seconds = round(sum(tree.seconds for tree in trees), 3)
    return replace(best, opener=best.opener if best.total else None, seconds=seconds)


def _task(problem: Problem, opener: Word, name: str, beat: Callable[[], Rank | None]) -> Task:
    return Task(f"{name} {opener}", lambda: partial(_solve, problem, opener, beat()))


def _solve(problem: Problem, opener: Word, beat: Rank | None) -> Record:
    return {
        name: value for name, value in vars(problem.solve(opener, beat)).items() if name != "paths"
    }


def _fitted(sweep: Sweep, problem: Problem) -> Sweep:
    """With no more processes than the memory has room for."""
    if sweep.scheduler:
        return sweep
    lexicon = problem.lexicon
    room = searches_that_fit(len(lexicon.words), len(lexicon.answers), lexicon.length)
    return replace(sweep, jobs=sweep.processes(room))
