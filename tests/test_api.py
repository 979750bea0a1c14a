"""The public API, and the examples of it in the docs."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import autosolver
from autosolver.api.request import Request
from tests.lab.support import FAMILY, run

PAGE = Path(__file__).parents[1] / "docs/strategies.md"
PARAMETERS = {
    "play": "url games saved options",
    "audit": "url games time_limit options",
    "play_async": "page games options",
    "read": "image guesses profile lang allowed answers",
    "replay": "folder report profile lang allowed answers",
    "score": "guess answer rule",
    "load_lexicon": "lang length allowed answers exclude",
    "suggest": "game lexicon strategy rule mode opener opening options",
    "bench": "strategy lexicon opener targets games rule mode boards rows adversarial misreads "
    "seed hard ultra_hard opening host_rule one_misread unknown_colours commutative lies words",
    "compare": "first second",
    "plot": "results",
    "optimize": "lexicon opener objective rule mode rows width hard ultra_hard opening "
    "best_opening adversarial game words",
    "review": "game lexicon answer rule mode hard ultra_hard rows words",
}
PLAY_OPTIONS = (
    "games time_limit record watch screen attach browser browser_arg browser_profile click step "
    "prepare pixels_only profile learn allowed answers exclude lang length rule hard ultra_hard "
    "strategy opener opening seed"
)
CLASSES = ["AutosolverError", "InputError", "Lexicon", "MachineError", "View"]


def test_the_public_names_and_their_parameters_are_pinned():
    assert sorted(autosolver.__all__) == sorted([*PARAMETERS, *CLASSES]) == dir(autosolver)
    assert all(inspect.isclass(getattr(autosolver, name)) for name in CLASSES)
    for name, parameters in PARAMETERS.items():
        names = inspect.signature(getattr(autosolver, name)).parameters
        assert " ".join(each for each in names if each[0] != "_") == parameters
    assert " ".join(Request.__struct_fields__) == PLAY_OPTIONS
    assert not hasattr(autosolver, "walk")


def test_importing_the_package_imports_nothing_heavy():
    code = "import sys, autosolver; sys.exit(bool({'numpy', 'numba', 'z3'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_python_examples_in_the_docs_run():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_the_strategy_in_the_docs_plays(tmp_path):
    (tmp_path / "mine.py").write_text(
        re.search("```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    )
    ran = run("bench", f"{tmp_path}/mine.py:entropy", "--games=5", "--opener=crane", "--json")
    assert (ran.lines[0]["games"], ran.lines[0]["failed"]) == (5, 0)


def test_the_z3_strategy_in_the_docs_plays(tmp_path):
    (tmp_path / "mine.py").write_text(
        re.findall("```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    )
    ran = run("bench", "--strategy", f"{tmp_path}/mine.py:no_repeats", "--games", 3, "--json")
    assert ran.lines[0]["games"] == 3


def test_lists_may_be_files_or_words(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(FAMILY))
    from_file = autosolver.load_lexicon(allowed=tmp_path / "words.txt")
    assert from_file.digest == autosolver.load_lexicon(allowed=map(str.upper, FAMILY)).digest
    assert autosolver.bench("entropy", from_file, targets=str(tmp_path / "words.txt")).games == 7


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda: autosolver.score("cat", "crane"), "same length"),
        (lambda: autosolver.score("cat", "dog", rule="odd"), "standard, naive"),
        (lambda: autosolver.load_lexicon(answers=[]), "empty"),
        (lambda: autosolver.bench(lambda view: 7, games=1), "not a word"),
        (lambda: autosolver.bench(games=0), "games must be"),
        (lambda: autosolver.bench(targets=["crane", "cat"]), "'cat' does not have 5 letters"),
        (lambda: autosolver.optimize(objective="best"), "mean, worst"),
        (lambda: autosolver.suggest("cart:BBBB", autosolver.load_lexicon()), "have 4 letters"),
        (lambda: autosolver.plot(), "no result"),
    ],
)
def test_bad_input_raises_input_error(call, told):
    with pytest.raises(autosolver.InputError, match=told):
        call()


def test_a_contradiction_is_raised_in_words():
    with pytest.raises(autosolver.AutosolverError, match="row 2"):
        autosolver.suggest("crane:GBBBB cloud:BBBBB")


def test_the_functions_take_their_commands_options():
    words = {"allowed": ["blimp", "chomp", "whelp"], "answers": FAMILY}
    assert autosolver.bench(hard=True, **words).settings["mode"] == "hard"
    assert autosolver.optimize(ultra_hard=True, rows=7, **words).worst <= 7
    assert autosolver.suggest("catch:BGGGG", rows=2, **words).guess in FAMILY
    assert autosolver.suggest("catch:BGGGG", **words).guess == "blimp"
    assert autosolver.review("catch watch", hard=True, rows=2, **words)[1].skill == 100
    assert autosolver.suggest(pattern="e??t?", refused=["earth"], avoid="mn").guess != "earth"
    hint = autosolver.suggest(lang="digits", length=4)
    assert (hint.alternatives[0].word, len(hint.candidates)) == (hint.guess, 10_000)
    for function in (autosolver.bench, autosolver.play):
        with pytest.raises(TypeError, match="hardd"):
            function(hardd=True)


def test_a_view_is_made_from_rows_and_can_hand_its_turn_on():
    view = autosolver.View.of("crane:BBBBB moist:BYYBG", rows=4)
    assert (view.candidates[0], view.rows_left) == ("pilot", 2)
    assert autosolver.suggest(view.rows).candidates == view.candidates
    assert view.ask("letter-frequency") in view.candidates
    lexicon = autosolver.load_lexicon(answers=FAMILY)
    mine = autosolver.bench(lambda view: view.ask("minimax"), lexicon)
    assert mine.paths == autosolver.bench("minimax", lexicon).paths


def test_a_tree_goes_wherever_a_strategy_or_a_result_does():
    lexicon = autosolver.load_lexicon(answers=FAMILY, allowed=["blimp", "chomp", "whelp"])
    tree = autosolver.optimize(lexicon)
    played = autosolver.bench(tree, lexicon)
    naive = autosolver.bench(lambda view: view.candidates[0], lexicon)
    assert (played.total, autosolver.compare(tree, played).difference) == (tree.total, 0)
    assert autosolver.compare(tree, naive).difference < 0
    (axes,) = autosolver.plot(tree, naive).axes
    assert [text.get_text() for text in axes.texts] == [" 1 lost"]
    assert sum(bool(bar.get_hatch()) for bar in axes.patches) == 1
