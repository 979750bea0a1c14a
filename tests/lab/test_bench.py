import csv
import re
from dataclasses import replace

import pytest
from PIL import Image

from autosolver.errors import InputError
from autosolver.game.rules import Mode, Rule
from autosolver.lab.bench import bench_one
from autosolver.lab.choices import HostRule
from autosolver.lab.export import write_csv
from autosolver.lab.results import Result, compare
from autosolver.lab.trial import Trial
from autosolver.strategy.registry import load_strategy
from autosolver.strategy.trees.paths import read_paths
from tests.lab.support import (
    FAMILY,
    PROBES,
    answers_of,
    english,
    lexicon_of,
    list_options,
    run,
    small_lexicon,
)

LEXICON = small_lexicon()


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(trial, name="entropy", opener=None):
    return bench_one(trial, load_strategy(name), name, opener)


def counted(counts, targets="same"):
    return Result("s", None, tuple(counts), 0, (), {"targets_hash": targets}, 0.0)


def test_a_lost_game_is_played_out_and_counted():
    result = played(Trial(lexicon_of(FAMILY), rows=5))
    assert (result.total, result.worst, result.failed) == (28, 7, 2)
    assert result.distribution == dict.fromkeys(range(1, 8), 1)
    assert result.hardest[:2] == (("watch", 7), ("patch", 6))


def test_the_strategy_is_not_told_the_targets():
    alone = played(Trial(LEXICON, (answers_of(LEXICON)[7],)))
    assert alone.paths == (played(Trial(LEXICON)).paths[7],)


def test_a_target_outside_the_answers_is_found_and_one_outside_the_list_is_lost():
    result = played(Trial(lexicon_of(FAMILY, PROBES), ("whelp", "qqqqq")))
    assert [game[-1] for game in result.paths] == ["whelp"]
    assert (result.failed, result.counts[1]) == (1, 7)


@pytest.mark.parametrize("mode", Mode)
def test_the_quick_path_plays_as_the_live_player_does(mode):
    trial, strategy = (
        Trial(LEXICON, tuple(answers_of(LEXICON)[:20]), mode=mode),
        load_strategy("minimax"),
    )
    live = [game.guesses for game in trial._simulate(trial.secrets(), strategy, None)]
    assert tuple(live) == played(trial, "minimax").paths


def test_a_seed_repeats_a_run_and_another_does_not():
    trial = Trial(LEXICON, games=30, boards=2, seed=1)
    assert played(trial, "random") == played(trial, "random")
    assert played(trial, "random").paths != played(replace(trial, seed=2), "random").paths


def test_each_board_has_its_own_secret_and_all_are_guessed():
    trial = Trial(LEXICON, boards=4)
    result = played(trial, "weighted-entropy")
    assert result.settings["rows"] == 9
    for secrets, game in zip(trial.secrets(), result.paths, strict=True):
        assert len(set(secrets) & set(game)) == 4


@pytest.mark.parametrize(
    "conditions",
    [
        {"one_misread": True},
        {"misreads": 0.02},
        {"unknown_colours": True},
        *({"rule": Rule.AUTO, "host_rule": rule} for rule in HostRule),
    ],
    ids=str,
)
def test_faulty_and_unknown_sites_are_still_won(conditions):
    assert played(Trial(LEXICON, games=8, **conditions), "weighted-entropy").failed == 0


def test_colours_are_learned_from_a_win():
    known, unknown = (
        played(Trial(LEXICON, games=8, unknown_colours=each)) for each in (False, True)
    )
    assert unknown.paths[1:] == known.paths[1:]


def test_misreads_cost_guesses():
    trial = Trial(LEXICON, games=15)
    assert played(replace(trial, misreads=0.05)).total > played(trial).total


def test_an_adversarial_host_forces_the_longest_game():
    result = played(Trial(lexicon_of(FAMILY), adversarial=True))
    assert (result.counts, result.failed) == ((7,), 0)


def test_drawn_secrets_follow_the_weights():
    drawn = [english().index[word] for (word,) in Trial(english(), games=300).secrets()]
    assert english().weights[drawn].mean() > 3 * english().weights.mean()


def test_a_comparison_has_the_interval_that_theory_gives():
    gap = compare(counted([3, 4] * 200), counted([4, 4] * 200))
    assert (gap.difference, gap.better, gap.worse, gap.is_clear) == (-0.5, 200, 0, True)
    assert (gap.low, gap.high) == pytest.approx((-0.549, -0.451), abs=0.004)
    assert not compare(counted([3, 4] * 9), counted([4, 3] * 9)).is_clear
    with pytest.raises(InputError, match="same targets"):
        compare(counted([3]), counted([3], "other"))


def test_the_command_writes_json_csv_paths_and_a_plot(tmp_path):
    outputs = "--paths", "p.txt", "--csv", "out/r.csv", "--plot", "r.png", "--json", "--jobs", 1
    ran = run(
        "bench", "--strategy", "entropy", "random", *list_options(tmp_path, LEXICON), *outputs
    )
    first, second = ran.lines
    assert (ran.code, first["strategy"], first["games"], first["failed"]) == (0, "entropy", 60, 0)
    assert first["total"] == sum(map(len, read_paths(tmp_path / "p.txt")))
    assert second["versus"][0]["difference"] == pytest.approx(second["mean"] - first["mean"])
    assert len(read_paths(next(tmp_path.glob("p-2-random*.txt")))) == 60
    rows = list(csv.DictReader((tmp_path / "out/r.csv").read_text().splitlines()))
    assert [int(row["total"]) for row in rows] == [first["total"], second["total"]]
    assert int(rows[0]["in_2"]) == first["distribution"]["2"]
    with Image.open(tmp_path / "r.png") as image:
        assert image.size == (1200, 675)


def test_the_command_tells_people_which_is_best(tmp_path):
    ran = run(
        "bench", "--strategy", "random,entropy", "--jobs", 1, *list_options(tmp_path, LEXICON)
    )
    assert "Best: entropy" in ran.out
    assert "95% confidence" in ran.out


def test_targets_set_the_length(tmp_path):
    (tmp_path / "t.txt").write_text("Planet garden cat")
    ran = run("bench", "--targets", "t.txt", "--json")
    assert (ran.lines[0]["games"], ran.lines[0]["failed"]) == (2, 0)
    assert "another length" in ran.err


def test_a_word_is_no_formula_in_csv(tmp_path):
    write_csv(tmp_path / "r.csv", [{"opener": "-1+2=1", "difference": -1}])
    assert (tmp_path / "r.csv").read_text() == "opener,difference\n'-1+2=1,-1\n"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("--strategy nope", "minimax"),
        ("--opener zzzzz", "not an allowed word"),
        ("--opener cat", "does not have 5 letters"),
        ("--targets absent.txt", "cannot read"),
        ("--misreads 2", "from 0 to 1"),
        ("--misreads nan", "from 0 to 1"),
        ("--boards 61", "boards must be"),
        ("--boards 4 --rows 3", "rows must be"),
        ("--boards 2 --adversarial", "one board"),
        ("--plot r.bmp", "must end in"),
        ("--paths .", "is a folder"),
        ("--paths answers.txt", "written over"),
        ("--csv answers.txt/r.csv", "cannot write"),
    ],
)
def test_bad_input_is_told_before_any_work(tmp_path, arguments, told):
    ran = run("bench", "--json", *list_options(tmp_path, LEXICON), *arguments.split())
    assert (ran.code, ran.out) == (2, "")
    assert told in ran.err


def test_each_opening_is_a_run_and_is_labelled_in_full(tmp_path):
    lists = [*list_options(tmp_path, lexicon_of(FAMILY, PROBES)), "--jobs", 1]
    openings = ["--opening", "blimp,chomp", "--opening", "blimp,whelp"]
    first, second = run("bench", *lists, *openings, "--json").lines
    assert (first["opening"], second["opening"]) == ("blimp,chomp", "blimp,whelp")
    assert second["versus"][0]["label"] == "weighted-entropy (blimp,chomp)"
    pair = r"\(blimp,\w{5}\) - weighted-entropy \(blimp,\w{5}\)"
    assert re.search(pair, run("bench", *lists, *openings).out)


def test_the_worst_of_many_strategies_is_in_the_comparison(tmp_path):
    (own := tmp_path / "own.py").write_text("def worst(view):\n    return view.candidates[0]\n")
    names = "entropy,minimax,expected-size,most-buckets,lookahead"
    lists = list_options(tmp_path, lexicon_of(FAMILY, PROBES))
    shown = run("bench", *lists, "--jobs", 1, names, f"{own}:worst").out
    assert "own.py:worst" in shown.partition("Difference")[2].replace("\n", "")


def test_one_game_gives_no_interval(tmp_path):
    arguments = ["bench", *list_options(tmp_path, lexicon_of(FAMILY, PROBES)), "--jobs", 1]
    arguments += ["--adversarial", "entropy", "letter-frequency"]
    assert not re.search(r"95%|\[", run(*arguments).out)
    (versus,) = run(*arguments, "--json").lines[1]["versus"]
    assert (versus["low"], versus["high"], versus["difference"] > 0) == (None, None, True)


@pytest.mark.parametrize("option", ["--boards=4", "--lies=1", "--one-misread"])
def test_games_that_make_no_tree_are_refused_before_they_are_played(option, tmp_path):
    lists = list_options(tmp_path, lexicon_of(FAMILY, PROBES))
    ran = run("bench", *lists, option, "--tree", tmp_path / "q.html")
    assert (ran.code, ran.out, "--tree needs" in ran.err) == (2, "", True)
