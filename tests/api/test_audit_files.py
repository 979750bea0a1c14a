"""`audit` with no browser, and the notes of `read` and `replay` on wrong scoring."""

from pathlib import Path

import pytest

import autosolver
from autosolver.game.rules import score_naive, score_standard
from autosolver.model.constraints import repeats
from autosolver.model.constraints.repeats import Repeat
from tests.lab.pictures import ODD_GAME, draw_board, scored
from tests.lab.support import run

GAMES = Path(__file__).parents[2] / "fixtures/games"
TELLING = ["press", "erect", "eagle", "sheep"], ["plump", "sails", "sheep"]
"""Between them they show every case of a repeated letter."""


@pytest.mark.parametrize(
    ("scorer", "rule", "code"), [(score_standard, "standard", 0), (score_naive, "naive", 1)]
)
def test_a_folder_of_screenshots_names_the_rule(scorer, rule, code, tmp_path):
    for number, words in enumerate(TELLING):
        draw_board(tmp_path / f"{number}.png", scored(words, scorer))
    ran = run("audit", tmp_path, "--json")
    assert (ran.code, ran.lines[0]["rule"], ran.lines[0]["games"]) == (code, rule, 2)
    assert run("audit", *sorted(tmp_path.iterdir()), "--json").lines == ran.lines
    assert not autosolver.read(tmp_path / "0.png").problems


def test_marks_that_no_known_rule_gives_fail_an_audit_and_are_noted(tmp_path):
    draw_board(shot := tmp_path / "shot.png", ODD_GAME)
    found = autosolver.audit(shot)
    assert (found.rule, found.mismatches) == ("other", (("freer", "river", "BYBGG", "BYYGG"),))
    reading = autosolver.read(shot)
    assert (reading.status, reading.boards[0].marks[0]) == ("ok", "BYYGG")
    assert "no known scoring rule gives these marks: freer:BYYGG" in reading.problems[0]
    assert autosolver.replay(tmp_path)[0].notes == reading.problems


def test_a_screenshot_with_no_win_leaves_the_rule_unknown_and_says_why(tmp_path):
    draw_board(tmp_path / "shot.png", scored(TELLING[0])[:-1])
    found = autosolver.audit(tmp_path / "shot.png")
    assert (found.rule, "shows no win" in found.reason) == ("unknown", True)


def test_a_recording_gives_its_rows_as_evidence(monkeypatch):
    monkeypatch.setattr(repeats, "repeats_in", lambda guess, answer: {Repeat.TWO_YELLOWS})
    (game,), found = autosolver.replay(GAMES / "won"), autosolver.audit(GAMES / "won")
    assert [(each.guess, each.seen) for each in found.evidence] == list(game.boards[0])
    assert (found.games, found.mismatches) == (1, ())


@pytest.mark.parametrize(
    ("names", "told"),
    [(["."], "neither a recording"), (["no.png"], "no.png"), (["no.png", "page.html"], "either")],
)
def test_bad_paths_exit_with_2(names, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run("audit", *names)
    assert (ran.code, told in ran.err) == (2, True)
