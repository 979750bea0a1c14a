"""The best decision tree for a set of equally likely answers."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import combinations
from typing import NamedTuple, TypeVar

import numpy as np
import psutil

from autosolver.errors import InputError
from autosolver.game.kernel import feedback, winning_pattern
from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Indexes, Lexicon
from autosolver.strategy.search.features import SET_BITS, WordSet, word_set
from autosolver.strategy.search.space import (
    BUCKET,
    LIMIT,
    MAX_ANSWERS,
    MAX_DEPTH,
    NO_GUESS,
    UNLIMITED,
    UNSOLVABLE,
    WORK,
    Integers,
    Numbers,
    Records,
    Table,
    make_space,
    space_bytes,
)
from autosolver.strategy.trees.paths import GamePath

T = TypeVar("T")

PROCESS_BYTES = 200_000_000
"""What Python, NumPy and Numba take in each process."""
_WAKE_S = 0.1
"""How often a waiting thread wakes. On Windows before Python 3.14, Ctrl-C is heard only then."""


class WorkLimitError(Exception):
    """A search was stopped, as it had done all the work that it was allowed."""


class Plan(NamedTuple):
    """What a tree costs and how it begins. `games` makes the tree from that."""

    total: int
    """Guesses over all the answers."""
    opening: tuple[Word, ...]
    """The words that every game begins with: at least the first."""


def searches_that_fit(guesses: int, answers: int, length: int) -> int:
    """How many searches the free memory holds side by side. Raises InputError if not even one."""
    needed = space_bytes(guesses, answers, length)
    if needed > (free := psutil.virtual_memory().available) or answers > MAX_ANSWERS:
        raise InputError(
            f"searching {guesses:,} guesses by {answers:,} answers needs about {needed / 1e9:.1f} "
            f"GB of memory. The limits are the {free / 1e9:.1f} GB that are free, and "
            f"{MAX_ANSWERS:,} answers: use shorter lists"
        )
    return max(1, int(free // (needed + PROCESS_BYTES)))


class Search:
    """An exact search, which keeps what it has proved. One thread may use it at a time.

    With a `width`, only so many guesses are tried in each position, and nothing is proved.
    `legal` limits the guesses, and must hold the answers and any opener.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        answers: Indexes,
        rule: Rule,
        mode: Mode,
        *,
        legal: Indexes | None = None,
        width: int | None = None,
    ) -> None:
        # Numba takes long to import, and most games never search.
        from autosolver.strategy.search import branch_and_bound as steps
        from autosolver.strategy.search.caching import compiled

        guesses = np.arange(len(lexicon.words)) if legal is None else legal
        searches_that_fit(len(guesses), len(answers), lexicon.length)
        index = np.concatenate([answers, guesses[~np.isin(guesses, answers)]])
        codes = lexicon.codes
        patterns = np.ascontiguousarray(feedback(codes[index], codes[answers], rule).T)
        tally = np.zeros(winning_pattern(lexicon.length) + 1, dtype=np.int32)
        spreads = compiled(steps.renumber)(patterns, tally)
        # Guesses with about as many patterns go side by side, as they are scanned together.
        most_first = len(answers) + np.argsort(~spreads[len(answers) :], kind="stable")
        order = np.concatenate([np.arange(len(answers)), most_first])
        for row in patterns:
            row[:] = row.take(order)
        self._words = [lexicon.words[at] for at in index[order].tolist()]
        self._number = {word: number for number, word in enumerate(self._words)}
        self._table = Table(patterns, np.arange(len(order), dtype=np.uint32))
        self._space = make_space(codes[index[order]], spreads[order], rule, mode, width)
        self._answers = np.arange(len(answers), dtype=np.uint32)
        self._legal = word_set(np.ones(len(order), dtype=bool))
        self._settle = partial(compiled(steps.settle), self._space, self._table)
        self._count_shared = partial(compiled(steps.count_shared), self._space, self._table)
        self._keeping_hints = partial(compiled(steps.keeping_hints), self._space)
        self._thread = ThreadPoolExecutor(1)
        self._reply(self._answers[:1], self._legal, 1)  # compiles now, where Ctrl-C stops it

    def best(
        self,
        rows: int,
        *,
        opening: Sequence[Word] = (),
        under: int = UNSOLVABLE,
        work: int = UNLIMITED,
    ) -> Plan | None:
        """The cheapest plan within the rows, or None if there is none with a total `under` that.

        Raises WorkLimitError after so many units of `work`.
        """
        fixed = [self._number[word] for word in opening]
        return self._interruptibly(partial(self._plan, fixed, min(rows, MAX_DEPTH), under), work)

    def best_opening(
        self, rows: int, first: Word, count: int, under: int, is_exhaustive: bool
    ) -> Plan | None:
        """The cheapest plan in normal mode whose opening has so many words, from `first` on."""
        search = self._every_opening if is_exhaustive else self._climb
        arguments = self._number[first], count, min(rows, MAX_DEPTH), under
        return self._interruptibly(partial(search, *arguments))

    def games(self, opening: Sequence[Word], rows: int) -> list[GamePath]:
        """The tree of a plan that `best` found, as one game for each answer."""
        fixed = [self._number[word] for word in opening]
        games = self._games(self._answers, self._legal, min(rows, MAX_DEPTH), fixed)
        return self._interruptibly(lambda: sorted(games, key=lambda game: game[-1]))

    def _plan(self, fixed: list[int], rows: int, under: int) -> Plan | None:
        """The best plan that opens with the fixed words, if its total is `under` that."""
        if len(fixed) > 1 and self._space.hard:  # each bucket has hints of its own to keep
            lengths = [*map(len, self._games(self._answers, self._legal, rows, fixed))]
            total = sum(lengths) if len(lengths) == len(self._answers) else UNSOLVABLE
        else:
            words, buckets, spent = self._split(fixed)
            last, left = fixed[-1] if fixed else NO_GUESS, rows - len(fixed)
            total = spent + self._settle(words, buckets, self._legal, left, under - spent, last)
            fixed = fixed or [buckets["guess"][0]]
        if total >= min(under, UNSOLVABLE) or NO_GUESS in fixed:
            return None
        return Plan(total, tuple(self._words[guess] for guess in fixed))

    def _every_opening(self, first: int, count: int, rows: int, under: int) -> Plan | None:
        """The best plan of all whose opening starts with `first`.

        Any order of the same words gives the same buckets, and answers are best played first, so
        an opening's words are kept in the order of their numbers.
        """
        best = None
        for middle in combinations(range(first + 1, len(self._words)), count - 2):
            kept = [first, *middle]
            if plan := self._completed(kept, kept[-1], rows, under):
                best, under = plan, plan.total
        return best

    def _climb(self, first: int, count: int, rows: int, under: int) -> Plan | None:
        """A good plan: built greedily on `first`, then with one word swapped while that gains."""
        start = [first]
        while len(start) < count - 1:
            start.append(int(self._bounds(start).argmin()))
        best, total, untried = None, UNSOLVABLE, [start]
        while untried:
            if plan := self._completed(untried.pop(), -1, rows, total):
                numbers = (self._number[word] for word in plan.opening)
                best, total = plan, plan.total
                untried = [list(kept) for kept in combinations(numbers, count - 1)]
        return best if total < under else None

    def _completed(self, kept: list[int], after: int, rows: int, under: int) -> Plan | None:
        """The best plan whose opening is these words and one more, numbered after `after`."""
        best, bounds = None, self._bounds(kept)
        hopeful = after + 1 + np.flatnonzero(bounds[after + 1 :] < under)
        for guess in hopeful[np.argsort(bounds[hopeful], kind="stable")].tolist():
            if bounds[guess] < under and (plan := self._plan(sorted([*kept, guess]), rows, under)):
                best, under = plan, plan.total
        return best

    def _split(self, fixed: list[int]) -> tuple[Numbers, Records, int]:
        """The answers left after an opening, by bucket; those buckets; and the guesses spent."""
        if self._space.meter[LIMIT] < 0:
            raise WorkLimitError
        words, spent, labels = self._answers, 0, np.zeros(len(self._answers), dtype=np.int64)
        for guess in fixed:
            spent += len(words)
            if labels.max(initial=0) > UNSOLVABLE:  # a long opening must not overflow them
                labels = np.unique(labels, return_inverse=True)[1]
            labels = labels * len(self._space.tally) + self._table.patterns[words, guess]
            words, labels = words[words != guess], labels[words != guess]
        order = np.argsort(labels, kind="stable")
        starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
        sizes = np.diff(starts, append=len(words))
        fields = np.stack([starts, sizes, 2 * sizes - 1, np.full_like(sizes, NO_GUESS)], axis=1)
        return words[order], fields.view(BUCKET)[np.argsort(-sizes, kind="stable"), 0], spent

    def _bounds(self, fixed: list[int]) -> Integers:
        """For each word, a lower bound on the total if it follows the fixed words."""
        words, buckets, spent = self._split(fixed)
        shared = self._count_shared(words, buckets[buckets["length"] > 1])
        bounds = spent + 2 * len(words) + shared.astype(np.int64)
        bounds[words] -= 1  # its own game ends with it
        bounds[fixed] = UNSOLVABLE
        return bounds

    def _games(
        self, words: Numbers, legal: WordSet, rows: int, fixed: list[int]
    ) -> Iterator[GamePath]:
        """The games that can be won. A fixed word that breaks hard mode is passed over."""
        fixed = [guess for guess in fixed if legal[guess // SET_BITS] >> guess % SET_BITS & 1]
        guess = fixed[0] if fixed else self._reply(words, legal, rows)
        if guess == NO_GUESS or rows < 1:
            return
        buckets: dict[int, list[int]] = {}
        patterns = self._table.patterns[words, guess].tolist()
        for word, pattern in zip(words.tolist(), patterns, strict=True):
            buckets.setdefault(pattern, []).append(word)
        for bucket in buckets.values():
            left = self._keeping_hints(legal, guess, bucket[0]) if self._space.hard else legal
            tails = self._games(np.array(bucket, dtype=np.uint32), left, rows - 1, fixed[1:])
            for tail in [()] if bucket == [guess] else tails:
                yield self._words[guess], *tail

    def _reply(self, words: Numbers, legal: WordSet, rows: int) -> int:
        """The best guess at some words, or `NO_GUESS` if none wins within the rows."""
        buckets = np.array([(0, len(words), 0, NO_GUESS)], dtype=BUCKET)
        self._settle(words, buckets, legal, rows, UNSOLVABLE, NO_GUESS)
        return int(buckets["guess"][0])

    def _interruptibly(self, search: Callable[[], T], work: int = UNLIMITED) -> T:
        """Runs a search in a thread while this one takes signals, as compiled code takes none."""
        self._space.meter[[WORK, LIMIT]] = 0, work
        running = self._thread.submit(search)
        try:
            while not running.done():
                wait([running], _WAKE_S)
        except BaseException:
            self._space.meter[LIMIT] = -1
            wait([running])
            raise
        if self._space.meter[WORK] > work:
            raise WorkLimitError
        return running.result()
