"""The best decision tree for a set of equally likely answers."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import NamedTuple

import numpy as np
import psutil

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Indexes, Lexicon
from autosolver.strategy.search.features import WordSet, word_set
from autosolver.strategy.search.space import (
    IMPOSSIBLE,
    LIMIT,
    MAX_ANSWERS,
    MAX_ROWS,
    NO_GUESS,
    UNLIMITED,
    WORK,
    Numbers,
    make_space,
    make_table,
    space_bytes,
)
from autosolver.strategy.trees.paths import GamePath

PROCESS_BYTES = 200_000_000
"""What Python, NumPy and Numba take in each process."""
_WAKE_S = 0.1
"""On Windows before Python 3.14, Ctrl-C is heard only between waits for a lock."""


class OutOfWork(Exception):
    """The search reached its limit before its end."""


class Plan(NamedTuple):
    total: int
    """Guesses over all the answers."""
    guess: Word


def searches_that_fit(guesses: int, answers: int, length: int) -> int:
    """How many the free memory holds side by side. Refuses, with the estimate, if not even one."""
    needed = space_bytes(guesses, answers, length)
    if needed > (free := psutil.virtual_memory().available) or answers > MAX_ANSWERS:
        raise InputError(
            f"searching {guesses:,} guesses by {answers:,} answers needs about {needed / 1e9:.1f} "
            f"GB of memory. The limits are the {free / 1e9:.1f} GB that are free, and "
            f"{MAX_ANSWERS:,} answers: use shorter lists"
        )
    return max(1, int(free // (needed + PROCESS_BYTES)))


class Search:
    """Holds the feedback matrix and what has been proved so far. One thread may use it at a time.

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
        from autosolver.strategy.search.branch_and_bound import keeping_hints, search
        from autosolver.strategy.search.caching import compiled_for

        searches_that_fit(len(lexicon.words), len(answers), lexicon.length)
        self._lexicon = lexicon
        guesses = np.arange(len(lexicon.words)) if legal is None else legal
        self._index = np.concatenate([answers, guesses[~np.isin(guesses, answers)]])
        self._number = np.full(len(lexicon.words), NO_GUESS)
        self._number[self._index] = np.arange(len(self._index))
        codes = lexicon.codes[self._index]
        self._table = make_table(codes, len(answers), rule)
        self._space = make_space(codes, rule, mode, width)
        self._answers = np.arange(len(answers), dtype=np.uint32)
        self._legal = word_set(np.ones(len(codes), dtype=bool))
        examples = self._space, self._table, self._answers, self._legal
        self._search = partial(compiled_for(search, *examples, 0, 0, 0), self._space, self._table)
        self._keeping_hints = compiled_for(keeping_hints, self._space, self._legal, 0, 0)

    def best(
        self,
        rows: int,
        *,
        opener: Word | None = None,
        under: int = IMPOSSIBLE,
        work: int = UNLIMITED,
    ) -> Plan | None:
        """The cheapest plan within the rows, or None if there is none with a total `under` that.

        Raises OutOfWork after so many units of `work`.
        """
        first = NO_GUESS if opener is None else self._number_of(opener)
        self._space.meter[[WORK, LIMIT]] = 0, work
        total, guess = self._interruptibly(min(rows, MAX_ROWS), under, first)
        if self._space.meter[WORK] > work:
            raise OutOfWork
        return None if guess == NO_GUESS or total >= under else Plan(total, self._word(guess))

    def games(self, opener: Word, rows: int) -> list[GamePath]:
        """The tree of a plan that `best` found, as one game for each answer."""
        self._space.meter[LIMIT] = UNLIMITED
        first = self._number_of(opener)
        games = self._games(self._answers, self._legal, min(rows, MAX_ROWS), first)
        return sorted(games, key=lambda game: game[-1])

    def _games(self, words: Numbers, legal: WordSet, rows: int, guess: int) -> list[GamePath]:
        buckets: dict[int, list[int]] = {}
        patterns = self._table.patterns[words, guess].tolist()
        for word, pattern in zip(words.tolist(), patterns, strict=True):
            buckets.setdefault(pattern, []).append(word)
        played, tails = self._word(guess), list[GamePath]()
        for bucket in buckets.values():
            if len(bucket) <= 2:
                spelled = tuple(self._word(word) for word in bucket if word != guess)
                tails += [spelled[: at + 1] for at in range(len(bucket))]
                continue
            part, left = np.array(bucket, dtype=np.uint32), legal
            if self._space.hard:
                left = self._keeping_hints(self._space, legal, guess, bucket[0])
            _, reply = self._search(part, left, rows - 1, IMPOSSIBLE, NO_GUESS)
            tails += self._games(part, left, rows - 1, reply)
        return [(played, *tail) for tail in tails]

    def _interruptibly(self, rows: int, under: int, opener: int) -> tuple[int, int]:
        """Compiled code takes no signals, so it runs in a thread while this one waits for them."""
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(self._search, self._answers, self._legal, rows, under, opener)
            try:
                while not running.done():
                    wait([running], _WAKE_S)
                return running.result()
            except BaseException:
                self._space.meter[LIMIT] = -1
                raise

    def _number_of(self, word: Word) -> int:
        return int(self._number[self._lexicon.index[word]])

    def _word(self, number: int) -> Word:
        return self._lexicon.words[int(self._index[number])]
