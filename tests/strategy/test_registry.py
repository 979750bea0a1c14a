from dataclasses import replace
from pathlib import Path

import pytest

from autosolver.errors import InputError
from autosolver.game.rules import Mode, Rule
from autosolver.lab.bench import bench_one
from autosolver.lab.trial import Trial
from autosolver.strategy.builtin.names import BUILT_IN
from autosolver.strategy.registry import fingerprint, load_strategy
from autosolver.strategy.trees.paths import read_paths
from tests.lab.support import FAMILY, PROBES, english, lexicon_of, view_of

STORED_TREE = Path(__file__).parents[2] / "fixtures/formats/paths-1.txt"
LEXICON = lexicon_of(FAMILY, PROBES)


def plug_in(tmp_path, body):
    (tmp_path / "mine.py").write_text(f"def pick(view):\n    {body}\n")
    return f"{tmp_path / 'mine.py'}:pick"


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match=", ".join(BUILT_IN)):
        load_strategy("entropie")


def test_a_function_in_a_file_is_a_strategy(tmp_path, capsys):
    name = plug_in(tmp_path, "print('thinking'); return view.candidates[-1].upper()")
    assert load_strategy(name)(view_of(LEXICON)) == "watch"
    assert capsys.readouterr() == ("", "thinking\n")


def test_an_entry_point_is_a_strategy(tmp_path, monkeypatch):
    plug_in(tmp_path, "return view.guesses[1]")
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    points = "[autosolver.strategies]\nsecond = mine:pick\nbroken = nowhere:pick\n"
    (tmp_path / "mine-1.dist-info/entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="optimal, broken, second, tree:FILE"):
        load_strategy("third")
    assert fingerprint("second").startswith("second@")
    assert load_strategy("second")(view_of(LEXICON)) == "blimp"
    with pytest.raises(InputError, match="cannot load the strategy broken: ModuleNotFoundError"):
        load_strategy("broken")


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1 / 0", r"failed after batch:BGGGG: ZeroDivisionError.*mine.py, line 2"),
        ("raise SystemExit", "failed after batch:BGGGG: SystemExit"),
        ("pass", "returned None after batch:BGGGG: that is not a word"),
        ("return 'zzzzz'", "returned 'zzzzz' after batch:BGGGG: that is not an allowed word"),
        ("return 'blimp'", "in hard mode letter 2 must be A"),
        ("view.legal[:] = 0", "read-only"),
    ],
)
@pytest.mark.parametrize("rule", [Rule.STANDARD, Rule.AUTO])
def test_a_failing_plug_in_is_reported_with_its_game(tmp_path, body, told, rule):
    trial = Trial(LEXICON, ("catch",), mode=Mode.HARD, rule=rule)
    with pytest.raises(InputError, match=f"in the game for catch, the strategy .*{told}"):
        bench_one(trial, load_strategy(plug_in(tmp_path, body)), "", "batch")


def test_a_plug_in_that_never_ends_a_game_loses_it(tmp_path):
    result = bench_one(Trial(LEXICON), load_strategy(plug_in(tmp_path, "return 'crane'")), "")
    assert result.failed == len(FAMILY)


def test_a_file_that_cannot_be_loaded_says_why(tmp_path):
    name = plug_in(tmp_path, "pass")
    with pytest.raises(InputError, match="no function 'other'; it has pick"):
        load_strategy(name.replace(":pick", ":other"))
    with pytest.raises(InputError, match="cannot read the strategy file"):
        load_strategy(f"{tmp_path}/absent.py:pick")
    with pytest.raises(InputError, match=r"SyntaxError.*line 2"):
        load_strategy(plug_in(tmp_path, "return )"))


def test_the_fingerprint_follows_the_file(tmp_path):
    assert fingerprint(plug_in(tmp_path, "pass")) != fingerprint(plug_in(tmp_path, "return 1"))


def test_the_stored_tree_is_followed():
    result = bench_one(Trial(LEXICON), load_strategy(f"tree:{STORED_TREE}"), "")
    assert result.paths == read_paths(STORED_TREE)


def test_a_tree_falls_back_where_the_game_leaves_it():
    tree = load_strategy(f"tree:{STORED_TREE}")
    result = bench_one(Trial(english(), ("moist", "natch", "watch")), tree, "")
    assert (result.failed, result.opener) == (0, "blimp")
    view = view_of(LEXICON)
    refused = replace(view, legal=view.legal[view.legal != LEXICON.index["blimp"]])
    assert tree(refused) != "blimp"
    assert len(tree(view_of(english(4)))) == 4


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("salet,whiff\n\nsalet,,aback", "line 3: expected words between commas"),
        ("salet whiff", "line 1: expected words between commas"),
        ("salet,whiff\nsalet,cat", "line 2: 'cat' has 3 letters"),
        ("salet,whiff,whiff", "line 1: the game goes on after its answer"),
        ("salet,whiff\ncrane,aback", "line 2: it plays 'crane' first, where line 1 plays 'salet'"),
        ("salet,whiff\nsalet,nymph", "line 2: it plays 'nymph' after salet:BBBBB"),
        ("\n", "holds no games"),
    ],
)
def test_a_malformed_paths_file_names_the_line(tmp_path, text, told):
    (tmp_path / "tree.txt").write_text(text)
    with pytest.raises(InputError, match=told):
        load_strategy(f"tree:{tmp_path / 'tree.txt'}")


def test_a_change_to_a_module_that_a_strategy_imports_changes_its_fingerprint(tmp_path):
    (tmp_path / "own.py").write_text("from own_helper import first\n")
    (helper := tmp_path / "own_helper.py").write_text("def first(view): return view.guesses[0]\n")
    load_strategy(name := f"{tmp_path}/own.py:first")
    before = fingerprint(name)
    helper.write_text("def first(view): return view.guesses[-1]\n")
    assert fingerprint(name) != before
