import pytest

from autosolver.game.rules import Mode
from autosolver.lab import trees
from autosolver.lab.choices import Objective
from autosolver.lab.sweeps.sweep import Sweep
from autosolver.lab.trees import Problem, best_opener, each_opener
from autosolver.strategy.trees.paths import read_paths
from tests.lab.support import FAMILY, PROBES, assert_fair, lexicon_of, list_options, run
from tests.strategy.search.test_solver import brute_force, tangled


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("mode", [Mode.NORMAL, Mode.HARD])
@pytest.mark.parametrize("seed", range(4))
def test_the_least_worst_case_agrees_with_brute_force(mode, seed):
    problem = Problem(tangled(seed), mode=mode, objective=Objective.WORST)
    tree = problem.solve(None)
    totals = [
        brute_force(problem.lexicon, problem.rule, mode, tree.worst - less) for less in (0, 1)
    ]
    assert totals == [tree.total, float("inf")]
    assert max(map(len, problem.games(tree))) == tree.worst


@pytest.mark.parametrize("objective", Objective)
@pytest.mark.parametrize("seed", range(3))
def test_a_sweep_with_cut_offs_finds_the_best_opener(objective, seed, monkeypatch):
    problem = Problem(tangled(seed, answers=20), objective=objective)
    each = list(each_opener(problem, problem.lexicon.words, Sweep()))
    monkeypatch.setattr(trees, "DIRECT_WORK", -1)
    best = best_opener(problem, Sweep())
    assert best in each
    assert problem.rank(best) == min(map(problem.rank, each))


def test_the_command_proves_a_tree_that_bench_can_follow(tmp_path):
    lexicon = tangled(4)
    lists = [*list_options(tmp_path, lexicon), "--hard", "--json"]
    (line,) = run("optimize", *lists, "--paths", "tree.txt").lines
    games = read_paths(tmp_path / "tree.txt")
    assert (line["proven"], line["opener"], line["mean"]) == (True, games[0][0], line["total"] / 16)
    assert_fair(games, lexicon, mode=Mode.HARD)
    assert run("bench", *lists, "--strategy", "tree:tree.txt").lines[0]["total"] == line["total"]


def test_a_width_proves_nothing(tmp_path):
    ran = run(
        "optimize",
        *list_options(tmp_path, tangled(4)),
        "--width",
        2,
        "--top",
        3,
        "--jobs",
        1,
        "--json",
    )
    assert [line["proven"] for line in ran.lines] == [False] * 3


def test_no_tree_within_the_rows_is_a_negative_result(tmp_path):
    ran = run("optimize", *list_options(tmp_path, lexicon_of(FAMILY)), "--paths", "p.txt", "--json")
    assert (ran.code, ran.lines[0]["total"], ran.lines[0]["proven"]) == (1, None, True)
    assert not (tmp_path / "p.txt").exists()


@pytest.mark.parametrize("arguments", ["--rule auto", "--rows 99", "--opener zzzzz", "--width 0"])
def test_bad_input_exits_with_2(tmp_path, arguments):
    lists = list_options(tmp_path, lexicon_of(FAMILY, PROBES))
    assert run("optimize", *lists, *arguments.split()).code == 2
