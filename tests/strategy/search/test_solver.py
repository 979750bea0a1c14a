import _thread
import math
import random
import time
from collections import defaultdict
from functools import cache, lru_cache
from itertools import product
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from autosolver.errors import InputError
from autosolver.game.kernel import feedback, still_legal
from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule, broken_hint, score
from autosolver.lab.bench import bench_one
from autosolver.lab.trial import Trial
from autosolver.strategy.builtin import optimal
from autosolver.strategy.builtin.weighted import lookahead
from autosolver.strategy.search import space
from autosolver.strategy.search.solver import Search, WorkLimitError
from tests.lab.support import (
    FAMILY,
    PROBES,
    answers_of,
    assert_fair,
    english,
    lexicon_of,
    small_lexicon,
    view_of,
)


def brute_force(lexicon, rule, mode, rows, *opening):
    """Every legal guess in every position, with no bounds. Illegal fixed words are passed over."""
    return _costs(lexicon, rule, mode)(tuple(answers_of(lexicon)), lexicon.words, rows, opening)


@lru_cache(maxsize=1)
def _costs(lexicon, rule, mode):
    marks = cache(lambda guess, word: score(guess, word, rule))

    @cache
    def cost(words, legal, rows, fixed):
        fixed = tuple(word for word in fixed if word in legal)
        tries = (after(guess, words, legal, rows, fixed[1:]) for guess in fixed[:1] or legal)
        return min(tries) if rows else math.inf

    def after(guess, words, legal, rows, fixed):
        buckets = defaultdict(tuple)
        for word in (word for word in words if word != guess):
            buckets[Row(guess, marks(guess, word))] += (word,)
        costs = (cost(b, kept(legal, row), rows - 1, fixed) for row, b in buckets.items())
        return len(words) + sum(costs)

    @cache
    def kept(legal, row):
        return tuple(word for word in legal if not broken_hint(word, (row,), mode, rule))

    return cost


def tangled(seed, length=4, answers=16, probes=8):
    """Words that differ little and repeat letters, so that the obvious guess is often wrong."""
    rng, words = random.Random(seed), ["aabc".ljust(length, "d")]
    while len(words) < answers + probes:
        word, at = rng.choice(words), rng.randrange(min(length, 3))
        changed = word[:at] + rng.choice("abcdefghi") + word[at + 1 :]
        words += [changed] * (changed not in words)
    rng.shuffle(words)
    return lexicon_of(words[:answers], words[answers:])


def searching(lexicon, rule=Rule.STANDARD, mode=Mode.NORMAL, **more):
    return Search(lexicon, lexicon.answers, rule, mode, **more)


def test_a_search_is_stopped_by_a_ctrl_c_that_wakes_no_waiting_thread_as_on_windows():
    search, was_stopped = searching(lexicon_of(FAMILY)), []

    def endless(*_):
        time.sleep(0.05)
        _thread.interrupt_main()
        meter = search._space.meter
        was_stopped.append(any(meter[space.LIMIT] < 0 or time.sleep(0.01) for _ in range(1000)))

    with mock.patch.object(search, "_settle", endless), pytest.raises(KeyboardInterrupt):
        search.best(6)
    assert was_stopped == [True]


def narrowing_from(words, *arguments):
    with mock.patch.object(space, "FEWEST_TO_NARROW", words):
        return searching(*arguments)


each_rule = pytest.mark.parametrize("rule", [Rule.STANDARD, Rule.NAIVE])


@each_rule
@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seed", range(6))
def test_the_search_agrees_with_brute_force(rule, mode, seed):
    lexicon = tangled(seed, answers=4 + 3 * seed)
    searches = searching(lexicon, rule, mode), narrowing_from(3, lexicon, rule, mode)
    for rows in (6, 1, 2, 3, 4):
        for opening in (lexicon.words[seed:][: min(count, rows)] for count in range(4)):
            right = brute_force(lexicon, rule, mode, rows, *opening)
            for exact in searches:
                plan = exact.best(rows, opening=opening)
                assert (plan.total if plan else math.inf) == right
                if plan:
                    games = exact.games(plan.opening, rows)
                    assert [game[-1] for game in games] == answers_of(lexicon)
                    assert (sum(map(len, games)), max(map(len, games)) <= rows) == (right, True)
                    assert_fair(games, lexicon, rule, mode)


@each_rule
@pytest.mark.parametrize("mode", Mode)
def test_dropping_needless_guesses_changes_no_total(rule, mode):
    lexicons = [small_lexicon(150, 1100), *(tangled(seed, 5, 30, 60) for seed in range(10))]
    for lexicon in lexicons:
        always, never = (narrowing_from(words, lexicon, rule, mode) for words in (3, 10_000))
        for rows, opener in product((4, 6), (None, *lexicon.words[:3])):
            plans = [exact.best(rows, opening=[opener] * bool(opener)) for exact in (always, never)]
            assert len({plan and plan.total for plan in plans}) == 1


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seed", range(3))
def test_scans_cut_short_by_a_low_budget_hide_nothing_from_a_higher_one(mode, seed):
    """The useless guesses push the others into a later tile."""
    lexicon = tangled(seed)
    right, answers = brute_force(lexicon, Rule.STANDARD, mode, 6), answers_of(lexicon)
    useless = list(map("".join, product("stuvwx", repeat=4)))
    probes = [word for word in lexicon.words if word not in answers]
    exact = searching(lexicon_of(answers, useless + probes), mode=mode)
    for under in range(2 * len(answers) - 2, right + 1):
        assert exact.best(6, under=under) is None
    assert exact.best(6, under=right + 1).total == right


def test_each_way_of_scanning_counts_the_buckets_of_every_guess():
    """Few words are compared in pairs, and more by planes."""
    lexicon = small_lexicon(400, 900)
    exact = searching(lexicon)
    patterns = feedback(lexicon.encode(exact._words), lexicon.encode(exact._words[:400]))
    for size in (2, 12, 13, 30, 400):
        shared = exact._count_shared(exact._answers, np.array([(0, size, 0, -1)], space.BUCKET))
        assert shared.tolist() == [size - len(set(row[:size])) for row in patterns.tolist()]


def test_patterns_wider_than_a_byte():
    """One test, as each type of pattern takes seconds to compile."""
    lexicon = tangled(1, length=7)
    right = brute_force(lexicon, Rule.STANDARD, Mode.NORMAL, 5)
    assert searching(lexicon).best(5).total == narrowing_from(3, lexicon).best(5).total == right


def test_a_cache_too_small_to_hold_anything_changes_no_result(monkeypatch):
    lexicon = small_lexicon(300, 1000)
    roomy = searching(lexicon, mode=Mode.HARD).best(6)
    monkeypatch.setattr(space, "CACHE_ENTRIES", 2)
    assert searching(lexicon, mode=Mode.HARD).best(6) == roomy


def test_the_best_of_all_is_the_best_of_each_opener():
    lexicon = small_lexicon(260, 40)  # more than are compared in pairs
    each = searching(lexicon)
    totals = [each.best(6, opening=[word]).total for word in lexicon.words]
    assert searching(lexicon).best(6).total == min(totals)


def test_few_legal_guesses_are_tallied_to_the_same_totals_as_a_table_of_their_own_gives():
    lexicon = small_lexicon(900, 300)
    whole, opener = narrowing_from(10_000, lexicon, Rule.STANDARD, Mode.HARD), lexicon.words[40]
    buckets = defaultdict(list)
    for word in answers_of(lexicon):
        buckets[Row(opener, score(opener, word))].append(lexicon.index[word])
    total = 900
    for row, words in (each for each in buckets.items() if each[0].marks != "GGGGG"):
        legal = still_legal(lexicon, np.arange(len(lexicon.words)), row, Mode.HARD, Rule.STANDARD)
        total += (
            Search(lexicon, np.array(words), Rule.STANDARD, Mode.HARD, legal=legal).best(9).total
        )
    assert whole.best(10, opening=[opener]).total == total


def test_a_narrow_search_gives_a_real_tree_that_may_be_worse():
    lexicon = english().with_likeliest(1000)
    narrow = searching(lexicon, width=1)
    total = narrow.best(6, opening=["crane"]).total
    assert sum(map(len, narrow.games(["crane"], 6))) == total
    assert total > searching(lexicon).best(6, opening=["crane"]).total


def test_a_search_that_was_stopped_leaves_nothing_false_behind():
    lexicon = small_lexicon(300, 1000)
    exact = searching(lexicon)
    for work in (10, 1000, 2000):
        with pytest.raises(WorkLimitError):
            exact.best(6, work=work)
    assert exact.best(6) == searching(lexicon).best(6)


def test_a_search_too_large_for_the_memory_is_refused_with_the_estimate(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=1e9))
    with pytest.raises(InputError, match=r"needs about 3\.5 GB"):
        searching(english(8))


@pytest.mark.parametrize("mode", Mode)
def test_the_optimal_strategy_plays_the_best_tree(mode):
    lexicon = tangled(5)
    result = bench_one(Trial(lexicon, mode=mode), optimal.optimal, "")
    assert result.total == brute_force(lexicon, Rule.STANDARD, mode, 6)


def test_the_optimal_strategy_still_plays_where_no_tree_always_wins():
    view = view_of(lexicon_of(FAMILY, PROBES), rows=2)
    assert optimal.optimal(view) == lookahead(view)
