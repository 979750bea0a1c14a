"""What `suggest` does for a person: their own constraints, several boards, a whole session."""

import io
import sys

import pytest

import autosolver
from tests.lab.support import run


def suggest(line):
    return run("suggest", *line.split(), "--json")


def test_alternatives_are_ranked_after_the_guess():
    (line,) = suggest("crane:BBBBB moist:BYYBG").lines
    assert line["alternatives"][0]["word"] == line["guess"]
    assert len({each["word"] for each in line["alternatives"]}) == 5
    assert all(1 < each["guesses"] < 3 for each in line["alternatives"])


def test_a_pattern_letters_and_refusals_narrow_the_words():
    assert suggest("--pattern e???y --has m --avoid n --refused empty").lines[0]["guess"] == "emery"
    assert {len(word) for word in suggest("--pattern Q..Z").lines[0]["candidates"]} == {4}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (
            "crane:GBBBB moist:BBBBB --has l --avoid zc",
            "no word at all can give a green C in tile 1 of CRANE (row 1), given that it has no C",
        ),
        ("--has a --avoid a", "no word at all fits, given that it has A and it has no A"),
        ("--pattern zz??? --has e", "given that letter 1 is Z and letter 2 is Z"),
    ],
)
def test_constraints_that_cannot_hold_are_explained_by_the_least_core(line, reason):
    ran = suggest(line)
    assert (ran.code, ran.lines[0]["status"]) == (1, "contradiction")
    assert ran.lines[0]["reason"].endswith(reason)


@pytest.mark.parametrize("last", ["chair:GGGGG", "chair:GGGGG/"])
def test_boards_are_typed_with_a_slash(last):
    assert len(suggest("crane:BYGBB/GBBBB").lines[0]["boards"]) == 2
    solved = suggest(f"crane:GYGBB/GGGGG {last}").lines[0]
    assert (solved["status"], solved["candidates"]) == ("solved", ["chair", "crane"])


def test_the_game_is_over_when_the_rows_run_out():
    rows = "batch:BGGGG catch:BGGGG hatch:BGGGG latch:BGGGG match:BGGGG patch:BGGGG"
    ran = suggest(f"{rows} --rows 6")
    assert (ran.code, ran.lines[0]["status"], ran.lines[0]["guess"]) == (1, "over", None)
    assert "watch" in ran.lines[0]["candidates"]
    assert suggest(f"{rows} --rows 7").lines[0]["guess"] == "watch"


def test_an_opening_is_played_in_turn():
    assert "--opening crane,moist" in suggest("--opener crane,moist").err
    assert suggest("--opening crane,moist").lines[0]["guess"] == "crane"
    assert suggest("crane:GGBBB --opening crane,moist").lines[0]["guess"] == "moist"
    assert "not an allowed word" in suggest("--opening crane,zzzzz").err
    paths = autosolver.bench(opening="crane,moist", targets=["chair", "pivot"]).paths
    assert {path[:2] for path in paths} == {("crane", "moist")}


def test_a_familiar_word_goes_first():
    guess, lexicon = (
        suggest("crane:YBYBB moist:BBBBY --hard").lines[0]["guess"],
        autosolver.load_lexicon(),
    )
    assert lexicon.commonness[lexicon.index[guess]] > 0.3


@pytest.mark.parametrize(
    ("options", "typed", "statuses"),
    [
        ("", "BBBBB|refused|?|moist BYYBG|GGGGG", "ok ok ok ok solved"),
        ("", "GBBBB|cloud:BBBBB|undo|quit", "ok ok contradiction ok"),
        ("--boards 2", "GYGBB/GGGGG|BBBBB/BBBBB|chair GGGGG", "ok ok solved"),
        ("--rows 1", ":||BBBBB", "ok over"),
        ("", "", "ok"),
    ],
)
def test_a_session(options, typed, statuses, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace("|", "\n")))
    lines = suggest(f"--interactive --opener crane {options}").lines
    assert " ".join(line["status"] for line in lines) == statuses
    assert "refused" not in typed or lines[1]["guess"] != lines[2]["guess"]


def test_a_session_bears_with_bytes_of_another_encoding_and_needs_its_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\xff\nGGGGG"), "utf-8"))
    assert suggest("--interactive --opener crane").lines[-1]["status"] == "solved"
    monkeypatch.setattr(sys, "stdin", None)
    assert "standard input, which is closed" in suggest("--interactive").err


def test_a_review_says_why_another_guess_was_better_even_than_a_winning_one():
    first, won = autosolver.review("fuzzy chair")
    assert "words on average against" in first.why
    assert (won.skill < 100, won.why.startswith(won.best.upper())) == (True, True)
    assert "CHAIR won, but" in run("review", "fuzzy", "chair").out
