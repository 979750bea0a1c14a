import json
from pathlib import Path

import pytest
from PIL import Image

import autosolver
from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule, score, score_naive, score_one_yellow
from autosolver.lab.review import review_game, typed_game
from tests.lab.pictures import ODD_GAME, draw_board, scored
from tests.lab.support import FAMILY, PROBES, answers_of, english, lexicon_of, run, small_lexicon

GAME = ["crane", "moist", "pivot"]


def reviewed(text, lexicon, answer=None, rows=None):
    boards = typed_game(text, answer, Rule.STANDARD)
    return review_game(boards, lexicon, Rule.STANDARD, Mode.NORMAL, rows)


def without_name(lines):
    return [{key: value for key, value in line.items() if key != "game"} for line in lines]


def test_words_left_and_the_best_guess():
    first, second, third = reviewed("batch blimp watch", lexicon_of(FAMILY, PROBES))
    assert (first.words_before, first.words_left, second.words_left, third.words_left) == (
        7,
        6,
        3,
        0,
    )
    assert first.best in PROBES
    assert first.skill < 60
    assert (third.best, third.skill) == ("watch", 100)


def test_a_wasted_guess_has_no_skill_and_even_luck():
    wasted = reviewed("blimp crane latch", lexicon_of(FAMILY, PROBES))[1]
    assert (wasted.words_before, wasted.best, wasted.skill, wasted.luck) == (1, "latch", 0, 50)


def test_luck_is_par_on_average_and_highest_for_a_win():
    lexicon = small_lexicon(40, 0)
    guess = answers_of(lexicon)[0]
    lucks = [reviewed(guess, lexicon, answer)[0].luck for answer in answers_of(lexicon)]
    assert sum(lucks) / len(lucks) == pytest.approx(50, abs=0.5)
    assert lucks[0] > max(lucks[1:])


def test_in_the_last_row_only_a_candidate_has_skill():
    lexicon = lexicon_of(FAMILY, PROBES)
    skills = [reviewed(guess, lexicon, "watch", rows=1)[0].skill for guess in ("blimp", "batch")]
    assert skills == [0, 100]


def test_a_guess_or_an_answer_that_is_not_listed_is_reviewed():
    assert [turn.words_left for turn in reviewed("qqqqq xyzzy", lexicon_of(FAMILY))] == [7, 0]


def test_several_boards_are_reviewed_together():
    boards = [
        typed_game(text, None, Rule.STANDARD)[0] for text in ("blimp latch", "blimp latch patch")
    ]
    turns = review_game(boards, lexicon_of(FAMILY, PROBES), Rule.STANDARD, Mode.NORMAL)
    assert [(len(turn.marks), turn.words_left) for turn in turns] == [(2, 2), (2, 1), (1, 0)]


@pytest.mark.parametrize("scorer", [score_naive, score_one_yellow])
def test_under_auto_another_rules_marks_are_understood(scorer):
    board = tuple(Row(word, scorer(word, "taint")) for word in ("ditty", "titan", "otter", "taint"))
    turns = review_game([board], english(), Rule.AUTO, Mode.NORMAL)
    assert turns[2].likeliest[0] == "taint"


@pytest.mark.parametrize(
    "game",
    [
        "crane:BBBBB moist:BYYBG pivot:GGGGG",
        "CRANE,moist,pivot",
        "crane bbbbb moist byybg pivot ggggg",
        "crane ⬛⬛⬛⬛⬛ moist ⬛🟨🟨⬛🟩 pivot 🟩🟩🟩🟩🟩",
    ],
)
def test_ways_to_type_a_game(game):
    (board,) = typed_game(game, None, Rule.STANDARD)
    assert board == tuple(Row(word, score(word, "pivot")) for word in GAME)


def test_a_screenshot_and_a_recording_are_reviewed_as_the_typed_game_is(tmp_path):
    draw_board(tmp_path / "shot.png", scored(GAME))
    head = {"version": 1, "lists": [], "lang": "en", "rule": "auto", "mode": "normal"}
    end = {
        "outcome": "won",
        "guesses": GAME,
        "rejected": [],
        "seconds": 1,
        "reason": "",
        "notes": [],
    }
    end["boards"] = [{"marks": [score(word, "pivot") for word in GAME]}]
    events = {"event": "recording", **head}, {"event": "end", **end}
    (tmp_path / "events.jsonl").write_text("\n".join(map(json.dumps, events)))
    typed = without_name(run("review", *GAME, "--json").lines)
    in_python = autosolver.review(GAME)
    assert [line["guess"] for line in typed] == GAME
    for source in (tmp_path / "shot.png", tmp_path):
        assert without_name(run("review", source, "--json").lines) == typed
        assert autosolver.review(source) == autosolver.review(str(source)) == in_python


def test_python_suggests_from_a_screenshot_as_the_command_does():
    for name in ("two-boards.png", "dark.png"):
        path = Path(__file__).parents[2] / "fixtures/screenshots" / name
        (line,) = run("suggest", path, "--json").lines
        for hint in map(autosolver.suggest, (path, str(path))):
            assert (hint.guess, list(hint.candidates)) == (line["guess"], line["candidates"])


def test_no_mark_of_a_picture_is_changed(tmp_path):
    draw_board(shot := tmp_path / "shot.png", ODD_GAME)
    ran = run("review", shot)
    assert (ran.code, ran.err) == (1, run("review", *map(str, ODD_GAME)).err)
    assert "freer:BYYGG" in ran.err
    lines = run("review", shot, "--rule", "auto", "--json").lines
    assert [line["marks"] for line in lines] == [[row.marks] for row in ODD_GAME]


def test_typed_boards_are_all_reviewed():
    typed = run("review", "crane:BYGBB/BBBBB", "pivot:YBBBG/GGGGG", "apart:GGGGG", "--json").lines
    assert [line["marks"] for line in typed] == [["BYGBB", "BBBBB"], ["YBBBG", "GGGGG"], ["GGGGG"]]
    assert run("review", "crane", "pivot", "apart", "--answer=apart,pivot", "--json").lines == typed


def test_people_get_a_table():
    out = run("review", *GAME).out
    assert all(word in out for word in ("Skill", "Luck", "solved", "50 is par"))


def test_a_picture_with_no_board_is_a_negative_result(tmp_path):
    Image.new("RGB", (300, 300), "white").save(tmp_path / "blank.png")
    ran = run("review", tmp_path / "blank.png")
    assert (ran.code, "Type the rows instead" in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "code", "told"),
    [
        ("crane:GBBBB cloud:BBBBB", 1, "as far as row 2"),
        ("crane:GBBBB pivot:GGGGG", 1, "it would be BBBBB"),
        ("crane cat", 2, "has 5 letters"),
        ("crane:GB", 2, "2 marks"),
        ("pivot crane pivot", 2, "goes on after"),
        ("moist crane pivot --hard", 2, "breaks hard mode"),
        ("absent.png", 2, "cannot read"),
        (",", 2, "give a game"),
    ],
)
def test_bad_games_are_told(arguments, code, told):
    ran = run("review", *arguments.split())
    assert (ran.code, ran.out, told in ran.err) == (code, "", True)
