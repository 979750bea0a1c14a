"""Searches for the best trees that may take long, cut into tasks that a sweep can resume."""

import pickle
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from autosolver.game.marks import Row, is_win
from autosolver.game.rules import score
from autosolver.lab.choices import Objective
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.lab.sweeps.openers import ranked_openers
from autosolver.lab.sweeps.sweep import Sweep, Task
from autosolver.lab.trees import Problem, Tree, TreeCost
from autosolver.strategy.opening import FixedWords
from autosolver.strategy.search.solver import OutOfWork, searches_that_fit
from autosolver.strategy.search.space import IMPOSSIBLE, UNLIMITED

DIRECT_WORK, DIRECT_PAIRS = 3_000_000, 10_000_000
"""A search with more work, or over all openers with more pairs of guess and answer, is a sweep."""
CLIMBS = 300
"""How many openers are improved into openings, where the best is too much work to prove."""


def each_opening(problem: Problem, openings: Sequence[FixedWords], sweep: Sweep) -> Iterator[Tree]:
    """The best tree for each opening, in their order. A lone long search goes bucket by bucket."""
    for opening in openings:
        problem.check(opening)
    can_split = len(openings) == 1 and not problem.adversarial
    tasks = _tasks(problem, openings, problem.key, DIRECT_WORK if can_split else UNLIMITED)
    sweep = _fitted(sweep, problem)
    try:
        yield from map(Tree.from_record, sweep.run(tasks))
    except OutOfWork:
        with sweep.in_stages(digest(problem.key, openings)) as staged:
            yield _bucket_by_bucket(problem, openings[0], staged)


def best_tree(problem: Problem, sweep: Sweep) -> Tree:
    """The best tree of all. An opener is dropped as soon as it cannot match the best so far."""
    is_small = problem.adversarial or problem.answers * len(problem.view.legal) <= DIRECT_PAIRS
    if is_small and problem.opening_words == 1 and not (sweep.scheduler or sweep.journal):
        with suppress(OutOfWork):
            return problem.solve(work=DIRECT_WORK)
    sweep, ranks = _fitted(sweep, problem), [(problem.most_rows, IMPOSSIBLE)]
    count = problem.width or (None if problem.is_exhaustive else CLIMBS)
    openers = [(word,) for word in ranked_openers(problem.view)[:count]]

    def note(record: JsonFields) -> None:
        tree = Tree.from_record(record)
        if problem.rank(tree) < ranks[-1]:
            ranks.append(problem.rank(tree))
            words = ",".join(tree.opening)
            sweep.on_note(f"best so far: {words}, total {tree.total}, worst {tree.worst}")

    tasks = _tasks(problem, openers, f"{problem.key} best", beat=lambda: ranks[-1])
    trees = [*map(Tree.from_record, sweep.run(tasks, note))]
    best = min(trees, key=problem.rank)
    best = best if best.total else replace(best, opener=None, opening=())
    return replace(best, seconds=round(sum(tree.seconds for tree in trees), 3))


def _bucket_by_bucket(problem: Problem, opening: FixedWords, sweep: Sweep) -> Tree:
    """The best tree for an opening, put together from that of each bucket of its first word."""
    opener, answers, packed = opening[0], problem.view.candidates, _packed(problem)
    sizes = Counter(Row(opener, score(opener, answer, problem.rule)) for answer in answers)
    buckets = [row for row, _ in sizes.most_common() if not is_win(row.marks)]
    sweep.on_note(f"a long search: {opener} has {len(buckets)} buckets, and the largest go first")

    def task(row: Row, rows: int) -> Task:
        key = f"{problem.key} {','.join(opening)} in {rows} after {row}"
        return Task(key, lambda: partial(_solve_bucket, packed, row, opening[1:], rows))

    tree = Tree(opener, None, None, problem.answers, problem.is_exhaustive, opening=opening)
    for rows in problem.row_limits(opening, problem.most_rows):
        games = [(*(row.guess for row in problem.board), opener)] if opener in answers else []
        for part in map(Tree.from_record, sweep.run([task(row, rows) for row in buckets])):
            tree = replace(tree, seconds=round(tree.seconds + part.seconds, 3))
            games += part.paths
            if part.total is None:
                break
        else:
            lengths, paths = [*map(len, games)], tuple(sorted(games, key=lambda game: game[-1]))
            return replace(tree, total=sum(lengths), worst=max(lengths), paths=paths)
    return tree


def _tasks(
    problem: Problem,
    openings: Sequence[FixedWords],
    name: str,
    work: int = UNLIMITED,
    beat: Callable[[], TreeCost | None] = lambda: None,
) -> list[Task]:
    """A task for each opening."""
    solve = partial(_solve, _packed(problem), work)

    def task(opening: FixedWords) -> Task:
        return Task(f"{name} {','.join(opening)}", lambda: partial(solve, opening, beat()))

    return [*map(task, openings)]


def _solve(packed: bytes, work: int, opening: FixedWords, beat: TreeCost | None) -> JsonFields:
    tree = _unpacked(packed).solve(opening, beat, work)
    return {name: value for name, value in vars(tree).items() if name != "paths"}


def _solve_bucket(packed: bytes, row: Row, fixed: FixedWords, rows: int) -> JsonFields:
    whole = _unpacked(packed)
    part = replace(whole, board=(*whole.board, row), objective=Objective.MEAN, rows=rows)
    tree = part.solve(tuple(filter(part.view.allows, fixed)))
    return vars(replace(tree, paths=tuple(part.games(tree))))


def _packed(problem: Problem) -> bytes:
    """The problem as it is sent to workers. Packing takes longer than most tasks do."""
    return zlib.compress(pickle.dumps(replace(problem, lexicon=replace(problem.lexicon))), 1)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Problem:
    problem: Problem = pickle.loads(zlib.decompress(packed))
    return problem


def _fitted(sweep: Sweep, problem: Problem) -> Sweep:
    """The sweep, with no more processes than the memory has room for."""
    if sweep.scheduler or problem.adversarial:
        return sweep
    room = searches_that_fit(len(problem.view.legal), problem.answers, problem.lexicon.length)
    return replace(sweep, jobs=sweep.processes(room))
