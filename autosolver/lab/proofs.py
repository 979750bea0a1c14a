"""Searches for the best trees that may take long, cut into tasks that a sweep can resume."""

import pickle
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

import msgspec

from autosolver.game.marks import Row, is_win
from autosolver.game.rules import score
from autosolver.lab.choices import Objective
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.lab.sweeps.openers import ranked_openers
from autosolver.lab.sweeps.sweep import Sweep
from autosolver.lab.trees import Problem, Tree, TreeCost
from autosolver.strategy.opening import FixedWords
from autosolver.strategy.search.solver import WorkLimitError, searches_that_fit
from autosolver.strategy.search.space import UNLIMITED, UNSOLVABLE

DIRECT_WORK, DIRECT_PAIRS = 3_000_000, 10_000_000
"""A search with more work, or over all openers with more pairs of guess and answer, is a sweep."""
OPENERS_CLIMBED = 300
"""How many openers are improved into openings, where the best is too much work to prove."""


def each_opening(problem: Problem, openings: Sequence[FixedWords], sweep: Sweep) -> Iterator[Tree]:
    """The best tree for each opening, in their order. A lone long search goes bucket by bucket."""
    for opening in openings:
        problem.check(opening)
    work = DIRECT_WORK if len(openings) == 1 and not problem.adversarial else UNLIMITED
    solve, sweep = partial(_solve, _packed(problem), work, []), _within_memory(sweep, problem)
    tasks = {f"{problem.key} {','.join(words)}": partial(solve, words) for words in openings}
    try:
        yield from map(_tree_in, sweep.run(tasks))
    except WorkLimitError:
        with sweep.resumable(digest(problem.key, openings)) as sweep:
            yield _bucket_by_bucket(problem, openings[0], sweep)


def best_tree(problem: Problem, sweep: Sweep) -> Tree:
    """The best tree of all. An opener is dropped as soon as it cannot match the best so far."""
    is_small = problem.adversarial or problem.answers * len(problem.view.legal) <= DIRECT_PAIRS
    if is_small and problem.opening_words == 1 and not (sweep.scheduler or sweep.journal):
        with suppress(WorkLimitError):
            return problem.solve(work=DIRECT_WORK)
    costs = [(problem.most_rows, UNSOLVABLE)]  # each task is sent with this list as it then is

    def note(record: JsonFields) -> None:
        tree = _tree_in(record)
        if problem.rank(tree) < min(costs):
            costs.append(problem.rank(tree))
            words = ",".join(tree.opening)
            sweep.on_note(f"best so far: {words}, total {tree.total}, worst {tree.worst}")

    count = problem.width or (None if problem.is_exhaustive else OPENERS_CLIMBED)
    solve = partial(_solve, _packed(problem), UNLIMITED, costs)
    openers = ranked_openers(problem.view)[:count]
    tasks = {f"{problem.key} best {word}": partial(solve, (word,)) for word in openers}
    trees = [*map(_tree_in, _within_memory(sweep, problem).run(tasks, note))]
    best = min(trees, key=problem.rank)
    best = best if best.total else replace(best, opener=None, opening=())
    return replace(best, seconds=round(sum(tree.seconds for tree in trees), 3))


def _bucket_by_bucket(problem: Problem, opening: FixedWords, sweep: Sweep) -> Tree:
    """The best tree for an opening, put together from that of each bucket of its first word."""
    opener, answers, seconds = opening[0], problem.view.candidates, 0.0
    sizes = Counter(Row(opener, score(opener, answer, problem.rule)) for answer in answers)
    buckets = [row for row, _ in sizes.most_common() if not is_win(row.marks)]
    sweep.on_note(f"a long search: {opener} has {len(buckets)} buckets, and the largest go first")
    name = f"{problem.key} {','.join(opening)}"
    solve = partial(_solve_bucket, _packed(problem), opening[1:])
    for rows in problem.row_limits(opening, problem.most_rows):
        games = [(*(row.guess for row in problem.board), opener)] if opener in answers else []
        tasks = {f"{name} in {rows} after {row}": partial(solve, row, rows) for row in buckets}
        for part in map(_tree_in, sweep.run(tasks)):
            seconds += part.seconds
            games += part.paths
            if part.total is None:
                break
        else:
            return problem.tree_of(opening, games, seconds)
    return problem.tree_of(opening, [], seconds)


def _solve(packed: bytes, work: int, costs: list[TreeCost], opening: FixedWords) -> JsonFields:
    """The best tree for an opening, less its games, if it matches the least of the `costs`."""
    tree = _unpacked(packed).solve(opening, min(costs, default=None), work)
    return vars(replace(tree, paths=()))


def _solve_bucket(packed: bytes, fixed: FixedWords, row: Row, rows: int) -> JsonFields:
    whole = _unpacked(packed)
    part = replace(whole, board=(*whole.board, row), objective=Objective.MEAN, rows=rows)
    return vars(part.solve(tuple(filter(part.view.allows, fixed))))


def _tree_in(record: JsonFields) -> Tree:
    """The tree in a task's result. In older journals, the opening is just the opener."""
    return msgspec.convert({"opening": [record["opener"]]} | record, Tree)


def _packed(problem: Problem) -> bytes:
    """The problem as it is sent to workers. Packing takes longer than most tasks do."""
    return zlib.compress(pickle.dumps(replace(problem, lexicon=replace(problem.lexicon))), 1)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Problem:
    problem: Problem = pickle.loads(zlib.decompress(packed))
    return problem


def _within_memory(sweep: Sweep, problem: Problem) -> Sweep:
    """The sweep, with no more processes than the memory has room for."""
    if sweep.scheduler or problem.adversarial:
        return sweep
    room = searches_that_fit(len(problem.view.legal), problem.answers, problem.lexicon.length)
    return replace(sweep, jobs=sweep.processes(room))
