import json
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from autosolver.cli.app import app
from autosolver.errors import AutosolverError, InputError
from autosolver.game.rules import Mode, broken_hint, fits
from autosolver.game.words.notation import parse_rows
from tests.model.support import common

SCREENSHOTS = Path(__file__).parents[2] / "fixtures" / "screenshots"


def run(*arguments):
    return CliRunner().invoke(app, ["suggest", *map(str, arguments)], catch_exceptions=False)


def ask(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


@pytest.fixture
def lists(tmp_path):
    def write(**files):
        for name, words in files.items():
            (tmp_path / name).write_text(words, encoding="utf-8")
        return [f"--{name}={tmp_path / name}" for name in files]

    return write


@pytest.fixture
def small(lists):
    return lists(allowed=" ".join(common().words))


def test_the_real_command_lists_every_word_that_fits(command):
    done = command("suggest", "crane:BYGBB", "--json")
    (line,) = done.lines
    assert (done.returncode, line["status"]) == (0, "ok")
    assert (line["widened"], line["conflict"]) == (False, [])
    assert all(fits(parse_rows("crane:BYGBB")[0], word) for word in line["candidates"])
    assert line["candidates"].index("board") < line["candidates"].index("liard")


def test_people_get_the_rows_the_words_and_a_guess(small):
    printed = run("SLATE:⬛⬛🟩⬛⬛", "crush:21001", *small).stdout
    assert "GYBBY" in printed
    assert "2 words fit: chair 50%, charm 50%" in printed
    assert "Try: cha" in printed


def test_a_contradiction_names_its_tiles_and_what_would_mend_it(small):
    result = run("crane:GBBBB", "cloud:BBBBB", "--json", *small)
    line = json.loads(result.stdout)
    assert (result.exit_code, line["status"], line["guess"]) == (1, "contradiction", None)
    assert [(tile["row"], tile["tile"]) for tile in line["conflict"]] == [(1, 1), (2, 1)]
    assert any("cloud:GBBBB" in remedy for remedy in line["remedies"])


def test_marks_of_another_rule_point_to_it(small):
    assert "--rule naive" in run("sassy:GBYYB", "solid:GGGGG", *small).stdout
    assert ask("speed:BBBYB", *small)["status"] == "contradiction"
    assert "solid" in ask("sassy:GBYYB", "--rule=naive", *small)["candidates"]


@pytest.mark.parametrize(("row", "answer"), [("ditty:BYYBB", "taint"), ("swish:YBBGB", "close")])
def test_the_answer_survives_odd_rules_with_rule_auto(small, row, answer):
    assert answer not in ask(row, *small)["candidates"]
    assert answer in ask(row, "--rule=auto", *small)["candidates"]


def test_widening_is_said_and_stops_at_the_allowed_words(lists):
    files = lists(allowed="emoji crane slate", answers="slate")
    line = ask("crane:BBBBY", *files)
    assert (line["status"], line["candidates"], line["widened"]) == ("ok", ["emoji"], True)
    assert "Widened" in run("crane:BBBBY", *files).stdout
    assert ask("crane:BBGBG", *files)["widened"] is False
    assert ask("crane:BBBBB", *files)["status"] == "contradiction"


def test_a_win_need_not_be_listed_but_must_fit(small):
    assert ask("blorg:GGGGG", *small)["status"] == "solved"
    assert ask("crane:BBBBB", "crate:GGGGG", *small)["status"] == "contradiction"


@pytest.mark.parametrize("mode", [Mode.HARD, Mode.ULTRA_HARD])
def test_hard_modes_bind_the_guess(small, mode):
    board = parse_rows("might:BGGGG")
    assert broken_hint(ask("might:BGGGG", *small)["guess"], board, mode)
    assert not broken_hint(ask("might:BGGGG", f"--{mode}", *small)["guess"], board, mode)


def test_the_last_row_goes_to_a_candidate(small):
    line = ask("might:BGGGG", "--rows=2", *small)
    assert line["guess"] in line["candidates"]


def test_the_opener_is_only_the_first_guess(small):
    assert ask("--opener=MOIST", *small)["guess"] == "moist"
    assert ask("moist:BBBBB", "--opener=moist", *small)["guess"] != "moist"


def test_composed_and_decomposed_letters_are_the_same(lists):
    files = lists(allowed="käfig käfer kabel")
    assert ask("KA\u0308FER:GGGBB", *files)["candidates"] == ["käfig"]


def test_anagrams(lists):
    files = lists(allowed="reduction introduce education auctioned", answers="reduction")
    assert ask("--anagram", "NOIT cuder", *files)["candidates"] == ["reduction"]
    line = ask("--anagram", "cautioned", *files)
    assert (line["candidates"], line["widened"]) == (["education", "auctioned"], True)
    assert run("--anagram", "aaaaaaaaa", *files).exit_code == 1


@pytest.mark.parametrize("name", ["dark", "two-boards"])
def test_a_screenshot_gives_what_its_rows_give(name):
    label = json.loads((SCREENSHOTS / f"{name}.json").read_text(encoding="utf-8"))
    line = ask(SCREENSHOTS / f"{name}.png")
    for board, truth in zip(line.get("boards", [line]), label.get("boards", [label]), strict=True):
        typed = ask(*map("{}:{}".format, label["guesses"], truth["marks"]))
        assert board["candidates"] == typed["candidates"] != []


def test_a_short_list_is_blamed_for_marks_that_another_word_could_give(tmp_path):
    (tmp_path / "words.txt").write_text("crane")
    reason = ask("crane:BBBBB", "--allowed", tmp_path / "words.txt")["reason"]
    assert reason.startswith("no allowed word gives")


def test_a_person_is_not_sent_to_type_a_rarity():
    assert ask("crane:BYGBB")["guess"] in common()


def test_a_doubtful_screenshot_gives_a_command_to_correct():
    with pytest.raises(AutosolverError, match="type them: autosolver suggest "):
        run(SCREENSHOTS / "half-flipped.png")


def test_an_image_without_a_board_is_not_guessed_at(tmp_path):
    Image.new("RGB", (400, 400), "white").save(tmp_path / "blank.png")
    with pytest.raises(AutosolverError, match="no grid") as raised:
        run(tmp_path / "blank.png")
    assert raised.value.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["crane"], "WORD:MARKS"),
        (["crane:BYG"], "3 marks"),
        (["crane:BYGBQ"], "no sure meaning"),
        (["cr4ne:BBBBB"], "alphabet"),
        (["crane:BBBBB", "cats:BBBB"], "4 tiles"),
        (["crane:BBBBB", "--length=6"], "--length is 6"),
        (["at:BB"], "no words of 2 letters"),
        (["missing.png"], "cannot read"),
        (["x" * 300 + "/y"], "300 letters"),
        (["missing.png", "crane:BBBBB"], "one screenshot"),
        (["crane:BBBBB", "--anagram=react"], "not both"),
        (["--anagram="], "no letters"),
        (["--opener=cat"], "5 letters"),
        (["--strategy=best"], "unknown strategy"),
        (["--answers=missing.txt"], "cannot read"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        run(*arguments)
