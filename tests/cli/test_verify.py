import pytest

from autosolver.game.rules import Rule
from autosolver.model.constraints import encoding
from tests.lab.support import run


@pytest.fixture
def words(tmp_path):
    (tmp_path / "words").write_text("geese those abide ember")
    return f"--allowed={tmp_path / 'words'}"


def test_the_command_finds_no_mismatch(words):
    done = run("verify", words, "--json")
    assert done.code == 0
    assert {"proof-standard", "candidates-standard"} <= {line["check"] for line in done.lines}
    assert all(line["cases"] and not line["mismatches"] for line in done.lines)


def test_a_mismatch_is_shown_and_fails_the_command(monkeypatch, words):
    monkeypatch.setitem(encoding.PARTS, Rule.STANDARD, encoding.PARTS[Rule.STANDARD][:-1])
    done = run("verify", words, "--json")
    proof = done.lines[0]
    assert (done.code, proof["mismatches"]) == (1, 1)
    assert proof["example"].startswith("the model allows")
