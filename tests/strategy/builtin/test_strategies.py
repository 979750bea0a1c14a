import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import autosolver
from autosolver.game.rules import Mode, Rule, score
from autosolver.game.words.lexicon import Lexicon
from autosolver.lab.bench import bench_one
from autosolver.lab.trial import Trial
from autosolver.strategy import buckets
from autosolver.strategy.builtin import classic
from autosolver.strategy.builtin.costs import Candidates
from autosolver.strategy.builtin.names import BUILT_IN
from autosolver.strategy.builtin.weighted import weighted_entropy
from autosolver.strategy.registry import load_strategy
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

MEASURES = {
    "minimax": max,
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "most-buckets": lambda sizes: -len(sizes),
    "entropy": lambda sizes: sum(size * math.log2(size) for size in sizes),
}


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize(
    ("rule", "mode"),
    [(Rule.STANDARD, Mode.NORMAL), (Rule.STANDARD, Mode.HARD), (Rule.NAIVE, Mode.ULTRA_HARD)],
)
def test_every_strategy_finds_every_answer_fairly(name, rule, mode):
    lexicon = small_lexicon(40, 80)
    result = bench_one(Trial(lexicon, rule=rule, mode=mode), load_strategy(name), name)
    assert [game[-1] for game in result.paths] == answers_of(lexicon)
    assert result.failed == 0
    assert_fair(result.paths, lexicon, rule, mode)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_strategy_plays_several_boards_of_long_words(name):
    trial = Trial(small_lexicon(30, 30, length=11), boards=3, games=5)
    assert bench_one(trial, load_strategy(name), name).failed == 0


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize("seed", range(3))
def test_a_measure_picks_what_plain_python_would(name, seed, monkeypatch):
    monkeypatch.setattr(buckets, "PAIRS_AT_A_TIME", 1000)
    lexicon = small_lexicon(10 + 30 * seed, 80, seed=seed)
    answers = answers_of(lexicon)

    def rank(guess):
        sizes = list(Counter(score(guess, answer) for answer in answers).values())
        return round(MEASURES[name](sizes), 6), guess not in answers, guess

    assert load_strategy(name)(view_of(lexicon)) == min(lexicon.words, key=rank)


def test_letter_frequency_prefers_common_letters_once_each():
    assert (
        classic.letter_frequency(view_of(lexicon_of(["sassy", "slate", "stale", "slant"])))
        == "slate"
    )


def test_the_default_probes_a_family_while_it_has_rows_to_spare():
    lexicon = lexicon_of(FAMILY, PROBES)
    assert weighted_entropy(view_of(lexicon, rows=3)) in PROBES
    assert weighted_entropy(view_of(lexicon, rows=1)) in FAMILY
    assert bench_one(Trial(lexicon, rows=4), weighted_entropy, "").failed == 0


def test_the_default_gives_up_a_likely_win_now_for_a_sure_win_later():
    chances = {"batch": 0.6, "latch": 0.2, "match": 0.2}
    lexicon = Lexicon.of(dict.fromkeys(PROBES, 1.0)).with_answers(chances)
    assert weighted_entropy(view_of(lexicon, rows=6)) == "batch"
    assert weighted_entropy(view_of(lexicon, rows=2)) in PROBES


def test_in_hard_mode_the_default_stays_out_of_a_family():
    lexicon = lexicon_of([*FAMILY, "shout", "drink", "goose"], ["blimp"])
    trial = Trial(lexicon, mode=Mode.HARD, rows=5)
    assert bench_one(trial, weighted_entropy, "").failed == 0
    assert bench_one(trial, weighted_entropy, "", opener="catch").failed > 0


def test_the_default_avoids_a_word_that_the_site_may_refuse():
    view = view_of(english(), ["crane"], "moist")
    doubtful = weighted_entropy(view)
    acceptance = np.ones(len(view.lexicon.words))
    acceptance[view.lexicon.index[doubtful]] = 0.2
    assert weighted_entropy(replace(view, acceptance=acceptance)) != doubtful


def test_under_an_unknown_rule_the_default_avoids_repeats_that_gain_nothing():
    view = view_of(lexicon_of(["abbey", "anime"]))
    assert weighted_entropy(view) == "abbey"
    assert weighted_entropy(replace(view, rule=Rule.AUTO)) == "anime"


@pytest.mark.parametrize(("length", "mean"), [(4, 4.6), (5, 3.8), (8, 3.0), (11, 2.5)])
def test_the_default_wins_on_the_built_in_lexicon(length, mean):
    result = bench_one(Trial(english(length), games=16), weighted_entropy, "")
    assert result.failed == 0
    assert result.mean <= mean


def test_a_sample_stands_for_all_the_candidates():
    flat = Lexicon.of(dict.fromkeys(english().words, 1.0))
    sample = Candidates.of(view_of(flat).boards[0], 300)
    assert len({flat.words[at][0] for at in sample.words}) > 20
    sample = Candidates.of(view_of(english()).boards[0], 3000)
    assert len(set(sample.words)) == 3000
    assert sample.chances.sum() == pytest.approx(1)
    assert np.all(np.diff(sample.chances) <= 1e-12)


def test_in_hard_mode_the_default_keeps_clear_of_traps():
    families = ["hatch", "watch", "mound", "hound", "vaunt", "wight"]
    assert autosolver.bench(hard=True, targets=families, opener="salet").failed == 0
