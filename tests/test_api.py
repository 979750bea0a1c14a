"""The public API, and the examples of it in the docs."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import autosolver
from tests.lab.support import FAMILY, run

PAGE = Path(__file__).parents[1] / "docs/strategies.md"
PARAMETERS = {
    "play": "url games time_limit record watch screen attach browser browser_arg browser_profile "
    "click profile learn allowed answers exclude lang length rule hard ultra_hard strategy opener "
    "seed",
    "play_async": "page games options",
    "read": "image guesses profile lang allowed answers",
    "replay": "folder report profile lang allowed answers",
    "score": "guess answer rule",
    "load_lexicon": "lang length allowed answers exclude",
    "suggest": "game lexicon strategy rule mode",
    "bench": "strategy lexicon opener targets games rule mode boards rows adversarial misreads "
    "seed",
    "compare": "first second",
    "plot": "results",
    "optimize": "lexicon opener objective rule mode rows width",
    "review": "game lexicon answer rule mode",
}
CLASSES = ["AutosolverError", "InputError", "Lexicon", "MachineError", "View"]


def test_the_public_names_and_their_parameters_are_pinned():
    assert sorted(autosolver.__all__) == sorted([*PARAMETERS, *CLASSES]) == dir(autosolver)
    assert all(inspect.isclass(getattr(autosolver, name)) for name in CLASSES)
    for name, parameters in PARAMETERS.items():
        names = inspect.signature(getattr(autosolver, name)).parameters
        assert " ".join(each for each in names if each[0] != "_") == parameters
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
    ran = run("bench", "--strategy", f"{tmp_path}/mine.py:fewest_left", "--games", 5, "--json")
    assert (ran.lines[0]["games"], ran.lines[0]["failed"]) == (5, 0)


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
