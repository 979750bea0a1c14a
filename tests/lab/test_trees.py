from itertools import permutations

import pytest

import autosolver
from autosolver.game.marks import Row, is_win
from autosolver.game.rules import Mode, Rule, broken_hint, evade, score, score_standard
from autosolver.lab import proofs, trees
from autosolver.lab.choices import Objective
from autosolver.lab.proofs import best_tree, each_opening
from autosolver.lab.sweeps.sweep import Sweep
from autosolver.lab.trees import Problem
from autosolver.strategy.trees.paths import read_paths
from tests.lab.support import FAMILY, PROBES, answers_of, assert_fair, lexicon_of, list_options, run
from tests.strategy.search.test_solver import brute_force, tangled


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("mode", [Mode.NORMAL, Mode.HARD])
@pytest.mark.parametrize("seed", range(4))
def test_the_least_worst_case_agrees_with_brute_force(mode, seed):
    problem = Problem(tangled(seed), mode=mode, objective=Objective.WORST)
    tree = problem.solve()
    totals = [
        brute_force(problem.lexicon, problem.rule, mode, tree.worst - less) for less in (0, 1)
    ]
    assert totals == [tree.total, float("inf")]
    assert max(map(len, problem.games(tree))) == tree.worst


@pytest.mark.parametrize("objective", Objective)
@pytest.mark.parametrize("seed", range(3))
def test_a_sweep_with_cut_offs_finds_the_best_opener(objective, seed, monkeypatch):
    problem = Problem(tangled(seed, answers=20), objective=objective)
    each = list(each_opening(problem, [(word,) for word in problem.lexicon.words], Sweep()))
    monkeypatch.setattr(proofs, "DIRECT_WORK", -1)
    best = best_tree(problem, Sweep())
    assert best in each
    assert problem.rank(best) == min(map(problem.rank, each))


@pytest.mark.parametrize("objective", Objective)
@pytest.mark.parametrize("mode", [Mode.NORMAL, Mode.HARD])
@pytest.mark.parametrize(("words", "rows"), [(1, None), (2, None), (1, 3)])
def test_a_long_search_gives_the_same_tree_bucket_by_bucket(
    objective, mode, words, rows, monkeypatch
):
    monkeypatch.setattr(proofs, "DIRECT_WORK", -1)
    problem = Problem(tangled(words, answers=20), mode=mode, objective=objective, rows=rows)
    for opening in list(permutations(problem.lexicon.words[::5], words))[:3]:
        (tree,) = each_opening(problem, [opening], Sweep())
        whole = problem.solve(opening)
        assert (problem.rank(tree), tree.opening, tree.proven) == (
            problem.rank(whole),
            opening,
            True,
        )
        if tree.total:
            assert_fair(tree.paths, problem.lexicon, mode=mode)


def test_a_long_search_for_one_opener_shows_progress_and_goes_on(home, monkeypatch):
    monkeypatch.setattr(proofs, "DIRECT_WORK", -1)
    problem = Problem(tangled(0, answers=20))
    opening, notes, progress = problem.lexicon.words[:1], [], []

    def stop_at_the_second(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(each_opening(problem, [opening], Sweep(on_progress=stop_at_the_second)))
    sweep = Sweep(on_progress=lambda *counts: progress.append(counts), on_note=notes.append)
    (tree,) = each_opening(problem, [opening], sweep)
    assert notes[-1].startswith(f"resuming: 2 of {len(progress)} ")
    assert progress[-1] == (len(progress), len(progress))
    assert tree.total == problem.solve(opening).total
    assert not list(home.rglob("*.jsonl"))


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


@pytest.mark.parametrize(
    "arguments",
    [
        "--rule auto",
        "--rows 99",
        "--opener zzzzz",
        "--width 0",
        "--opening blimp,zzzzz",
        "--opening blimp,chomp --opener crane",
        "--opening blimp,chomp,clamp --rows 2",
        "--best-opening 7",
        "--best-opening 2 --hard",
        "--best-opening 2 --opener crane",
        "catch:GGGGG",
        "catch:BGGGG/BGGGG",
        "catch:BGGGG --hard --opener blimp",
    ],
)
def test_bad_input_exits_with_2(tmp_path, arguments):
    lists = list_options(tmp_path, lexicon_of(FAMILY, PROBES))
    assert run("optimize", *lists, *arguments.split()).code == 2


def test_fixed_words_are_played_in_every_game_that_they_do_not_end(tmp_path):
    lexicon = tangled(4)
    first, second = answers_of(lexicon)[:2]
    lists = [*list_options(tmp_path, lexicon), "--json", "--opening", f"{first},{second}"]
    (line,) = run("optimize", *lists, "--paths", "tree.txt").lines
    assert line["total"] == brute_force(lexicon, Rule.STANDARD, Mode.NORMAL, 6, first, second)
    assert (line["opening"], line["proven"]) == (f"{first},{second}", True)
    assert {game[:2] for game in read_paths(tmp_path / "tree.txt")} == {(first,), (first, second)}


@pytest.mark.parametrize(("seed", "count"), [(0, 2), (1, 2), (2, 2), (3, 3)])
def test_the_best_opening_is_the_best_of_all_in_any_order(seed, count, monkeypatch):
    problem = Problem(tangled(seed, answers=9, probes=3), rows=8)
    each = (problem.solve(words).total for words in permutations(problem.lexicon.words, count))
    best = autosolver.optimize(problem.lexicon, rows=8, best_opening=count)
    assert (best.total, best.proven, len(best.opening)) == (min(each), True, count)
    monkeypatch.setattr(trees, "MOST_PARTIAL_OPENINGS", 0)
    climbed = autosolver.optimize(problem.lexicon, rows=8, best_opening=3)
    assert (climbed.proven, climbed.total) == (False, problem.solve(climbed.opening).total)


def _shortest_win(words, legal, mode, rows):
    """Every line of play, with no bounds."""
    for guess in legal if rows else ():
        marks, left = evade(guess, words, score_standard)
        kept = [word for word in legal if not broken_hint(word, (Row(guess, marks),), mode)]
        if is_win(marks) or _shortest_win(left, kept, mode, rows - 1):
            return True
    return False


@pytest.mark.parametrize("mode", [Mode.NORMAL, Mode.HARD])
@pytest.mark.parametrize("seed", range(4))
def test_the_shortest_win_against_the_adversary_is_what_bench_then_takes(mode, seed, monkeypatch):
    lexicon = tangled(seed, answers=12, probes=3)
    tree = autosolver.optimize(lexicon, adversarial=True, mode=mode)
    assert (tree.proven, tree.mean, len(tree.paths)) == (True, tree.worst, 1)
    assert not _shortest_win(answers_of(lexicon), lexicon.words, mode, tree.worst - 1)
    for strategy in (tree, "optimal"):
        assert autosolver.bench(strategy, lexicon, adversarial=True, mode=mode).worst == tree.worst
    monkeypatch.setattr(proofs, "DIRECT_WORK", -1)
    assert autosolver.optimize(lexicon, adversarial=True, mode=mode).worst == tree.worst


@pytest.mark.parametrize("mode", [Mode.NORMAL, Mode.HARD])
def test_the_best_play_from_a_position_counts_the_rows_played(mode):
    lexicon, row = lexicon_of([*FAMILY, "crane"], PROBES), Row("catch", "BGGGG")
    tree = autosolver.optimize(lexicon, game=[row], mode=mode, rows=7)
    left = [word for word in FAMILY if score("catch", word) == row.marks]
    others = [word for word in lexicon.words if not broken_hint(word, (row,), mode)]
    assert tree.total == 6 + brute_force(lexicon_of(left, others), Rule.STANDARD, mode, 6)
    assert [game[:2] for game in tree.paths] == [("catch", tree.opener)] * 6
    assert_fair(tree.paths, lexicon, mode=mode)


def test_a_position_that_no_word_fits_exits_with_1(tmp_path):
    ran = run("optimize", *list_options(tmp_path, lexicon_of(FAMILY)), "catch:YYYYY")
    assert (ran.code, "no allowed word fits" in ran.err) == (1, True)
