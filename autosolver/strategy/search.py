"""The best decision tree for a set of equally likely answers."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import psutil

from autosolver.errors import InputError
from autosolver.game.kernel import marks_of, still_legal
from autosolver.game.marks import Row, Word
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Indexes, Lexicon
from autosolver.strategy import search_space as places
from autosolver.strategy.native import kernel_for
from autosolver.strategy.paths import Game
from autosolver.strategy.search_space import (
    IMPOSSIBLE,
    MAX_ANSWERS,
    MAX_ROWS,
    NO_GUESS,
    make_space,
    space_bytes,
)

UNLIMITED = 1 << 62
CACHE_BITS = 20
PROCESS_BYTES = 200_000_000


class OutOfWork(Exception):
    """The search reached its limit before its end."""


class Plan(NamedTuple):
    total: int
    """Guesses over all the answers."""
    guess: Word


def searches_that_fit(guesses: int, answers: int, length: int) -> int:
    """How many the free memory holds side by side. Refuses, with the estimate, if not even one."""
    needed = space_bytes(guesses, answers, length, CACHE_BITS)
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
    `legal` limits the guesses, and must hold the answers.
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
        searches_that_fit(len(lexicon.words), len(answers), lexicon.length)
        self._lexicon, self._rule, self._mode = lexicon, rule, mode
        everything = np.arange(len(lexicon.words))
        self._legal = everything if legal is None else legal
        self._index = np.concatenate([answers, np.delete(everything, answers)])
        self._number = np.argsort(self._index)
        self._answers = np.arange(len(answers))
        self._space = make_space(lexicon.codes[self._index], len(answers), rule, mode, CACHE_BITS)
        self._marked: Indexes | None = None
        self._kernel = kernel_for(self._space)
        self._space.state[places.WIDTH] = min(width or UNLIMITED, UNLIMITED)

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
        forced = NO_GUESS if opener is None else self._number[self._lexicon.index[opener]]
        self._space.state[[places.WORK, places.LIMIT]] = 0, work
        total, guess = self._interruptibly(self._answers, self._legal, rows, under, int(forced))
        if self._space.state[places.WORK] > work:
            raise OutOfWork
        return None if guess == NO_GUESS or total >= under else Plan(total, self._word(guess))

    def games(self, opener: Word, rows: int) -> list[Game]:
        """The tree of a plan that `best` found, as one game for each answer."""
        self._space.state[places.LIMIT] = UNLIMITED
        first = self._number[self._lexicon.index[opener]]
        games = self._games(self._answers, self._legal, rows, int(first))
        return sorted(games, key=lambda game: game[-1])

    def _games(self, words: Indexes, legal: Indexes, rows: int, guess: int) -> list[Game]:
        buckets: dict[int, list[int]] = {}
        patterns = self._space.patterns[words, guess].tolist()
        for word, pattern in zip(words.tolist(), patterns, strict=True):
            buckets.setdefault(pattern, []).append(word)
        played, tails = self._word(guess), list[Game]()
        for pattern, bucket in buckets.items():
            if len(bucket) <= 2:
                spelled = tuple(self._word(word) for word in bucket if word != guess)
                tails += [spelled[: at + 1] for at in range(len(bucket))]
                continue
            row = Row(played, marks_of(pattern, self._lexicon.length))
            left = still_legal(self._lexicon, legal, row, self._mode, self._rule)
            _, reply = self._run(np.array(bucket), left, rows - 1, IMPOSSIBLE, NO_GUESS)
            tails += self._games(np.array(bucket), left, rows - 1, reply)
        return [(played, *tail) for tail in tails]

    def _interruptibly(
        self, words: Indexes, legal: Indexes, rows: int, under: int, forced: int
    ) -> tuple[int, int]:
        """Compiled code takes no signals, so it runs in a thread while this one waits for them."""
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(self._run, words, legal, rows, under, forced)
            try:
                return running.result()
            except BaseException:
                self._space.state[places.LIMIT] = -1
                raise

    def _run(
        self, words: Indexes, legal: Indexes, rows: int, under: int, forced: int
    ) -> tuple[int, int]:
        space = self._space
        space.words[0, : len(words)] = words
        if legal is not self._marked:
            space.legal[0] = 0
            space.legal[0, self._number[legal]] = 1
            self._marked = legal
        return self._kernel(len(words), min(rows, MAX_ROWS), under, forced)

    def _word(self, number: int) -> Word:
        return self._lexicon.words[int(self._index[number])]
