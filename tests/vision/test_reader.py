from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from autosolver.errors import InputError
from autosolver.game.rules import score
from autosolver.vision.files.images import load_image
from autosolver.vision.files.labels import Finding, Label, labelled_images, load_label
from autosolver.vision.reader import read_frame
from tests.vision.checks import boards_of, problems_of
from tests.vision.drawing import FONTS, GUESSES, MARKS, SCREENSHOTS, Scene, corners, font_of

UNKNOWN = ("#7b2fbe", "#19a7a0", "#7a5240")


def marks_of(scene):
    return boards_of(scene.frame())[0].marks


@pytest.mark.parametrize("path", labelled_images(SCREENSHOTS), ids=lambda path: path.stem)
def test_the_practice_clone_is_read_in_every_skin(path):
    label, reading = load_label(path), read_frame(load_image(path))
    assert label.judge(reading) == Finding.RIGHT, reading
    assert set(label.judge_words(reading)) <= {Finding.RIGHT}


def test_a_reading_holds_marks_words_confidence_and_what_is_typed():
    (board,) = read_frame(Scene(typed="cha").frame()).boards
    assert (board.marks, board.words, board.pending) == (MARKS, GUESSES, "cha")
    assert np.array(board.confidence).shape == (3, 5)
    assert np.min(board.confidence) > 0.95


def test_a_label_catches_a_wrong_reading():
    reading = read_frame(Scene().frame())
    label = Label((("BBYBB", "GYBBY", "GGGGG"),), ("moist", "crash", "rhino"))
    assert label.judge(reading) == Finding.WRONG
    assert label.judge_words(reading) == [Finding.RIGHT, Finding.WRONG, Finding.RIGHT]


@pytest.mark.parametrize("marking", ["fill", "letter", "circle"])
def test_a_full_typed_row_is_not_scored(marking):
    assert marks_of(Scene(typed="bulge", marking=marking)) == MARKS


def test_typed_letters_only_a_little_darker_than_absent_ones_are_not_scored():
    scene = Scene(typed="bulge", marking="letter", ink="#5c6062")
    assert marks_of(scene) == MARKS


def test_letters_that_a_game_gives_away_are_not_a_row():
    assert marks_of(Scene(typed="c..i.")) == MARKS


def test_unknown_colours_get_their_meanings_from_the_rows():
    scene = Scene(guesses=(*GUESSES, "chain", "chair"), colours=UNKNOWN)
    assert marks_of(scene) == scene.marks


def test_two_meanings_that_both_fit_are_named():
    scene = Scene(guesses=("moist",), colours=UNKNOWN)
    assert "row 1, tile" in problems_of(scene.frame())
    assert "could be" in problems_of(scene.frame())


def test_a_last_row_that_looks_both_typed_and_absent_is_unsure():
    assert "row 4, tile 1 could be" in problems_of(Scene(marking="mono", typed="bulge").frame())


def test_a_covered_tile_is_named_and_has_no_confidence():
    image = Scene().image()
    ImageDraw.Draw(image).rectangle(corners(Scene().tile(1, 2).moved(0, 20)), "black")
    assert "row 2, tile 3 is covered" in problems_of(image)
    (board,) = read_frame(np.asarray(image)).boards
    assert (board.confidence[1][2], board.words[1]) == (0, None)


def test_a_half_revealed_row_is_unsure():
    frame, typed = np.array(Scene().frame()), Scene(guesses=GUESSES[:2], typed=GUESSES[2]).frame()
    frame[:, Scene().tile(2, 3).x :] = typed[:, Scene().tile(2, 3).x :]
    assert "row 3, tile 4 is not revealed yet" in problems_of(frame)


def test_rows_that_contradict_each_other_are_unsure():
    frame, top = np.array(Scene().frame()), Scene().tile(2, 0).y
    frame[top:] = Scene(answer="moody").frame()[top:]
    assert "contradicts another row" in problems_of(frame)


def test_a_board_behind_a_dialog_is_unsure():
    image = Image.fromarray(Scene(margin=110).frame() // 2)
    pen = ImageDraw.Draw(image)
    pen.rectangle((120, 20, 370, 85), "white")
    pen.text((245, 52), "Well played", "black", font_of(FONTS[0], 20), "mm")
    assert "dimmed" in problems_of(image)


@pytest.mark.parametrize("cut", [np.s_[100:], np.s_[:, 100:], np.s_[:, :295]], ids=str)
def test_a_board_cropped_through_a_row_or_column_is_unsure(cut):
    assert problems_of(np.ascontiguousarray(Scene().frame()[cut]))


@pytest.mark.parametrize(
    "words",
    [
        ("книга", "жизнь", "слово"),
        ("señal", "daños", "baños"),
        ("12+35=47", "9*8+2=74", "48/6-1=7"),
    ],
)
def test_other_scripts_are_read_without_being_asked_for(words):
    reading = read_frame(Scene(guesses=words[:2], answer=words[2]).frame())
    assert reading.boards[0].words == words[:2]


def test_the_lexicon_does_not_change_a_clear_word_that_it_lacks():
    guesses = ("moist", "crush", "rhinx")
    assert read_frame(Scene(guesses=guesses).frame()).boards[0].words == guesses


def test_a_doubtful_word_is_none_until_it_is_supplied():
    frame = Scene(guesses=("moist", "cr☂sh", "rhino")).frame()
    assert read_frame(frame).boards[0].words == ("moist", None, "rhino")
    assert read_frame(frame, guesses=[None, "crush"]).boards[0].words == GUESSES


@pytest.mark.parametrize("guesses", [["cranes"], ["crane"] * 4])
def test_guesses_that_cannot_be_the_boards_are_refused(guesses):
    with pytest.raises(InputError, match="board"):
        read_frame(Scene().frame(), guesses=guesses)


def test_a_photograph_has_no_board():
    dice = np.random.default_rng(0)
    scales = (dice.random((side, side, 3), np.float32) for side in (4, 16, 64, 256))
    cloud = sum(cv2.resize(scale, (640, 480), interpolation=cv2.INTER_CUBIC) for scale in scales)
    assert read_frame((cloud * 64).clip(0, 255).astype(np.uint8)).status == "no-board"


@pytest.mark.parametrize(("width", "text"), [(80, "{}.50"), (80, ""), (45, "{}"), (26, "{}")])
def test_a_spreadsheet_has_no_board(width, text):
    image = Image.new("RGB", (8 * width + 1, 521), "white")
    pen = ImageDraw.Draw(image)
    for row, column in np.ndindex(20, 8):
        x, y = column * width, row * 26
        pen.rectangle((x, y, x + width, y + 26), "#eeeeee" if row == 0 else None, "#c0c0c0")
        value = text.format((row * 7 + column) % 10)
        pen.text((x + width / 2, y + 13), value, "black", font_of(FONTS[2], 14), "mm")
    assert read_frame(np.asarray(image)).status == "no-board"


def test_a_board_is_found_on_a_whole_desktop():
    desktop = np.random.default_rng(1).integers(0, 255, (6, 9, 3), np.uint8)
    image = Image.fromarray(desktop).resize((1920, 1080), Image.Resampling.BICUBIC)
    image.paste(replace(Scene(), size=28, gap=3).image(), (1300, 500))
    assert read_frame(np.asarray(image)).boards[0].marks == MARKS


@pytest.mark.parametrize("colour", ["#ffffff", "#30343c"])
@pytest.mark.parametrize(("left", "right"), [(30, 360), (85, 305)], ids=["wide", "narrow"])
@pytest.mark.parametrize(
    ("top", "bottom"), [(20, 167), (168, 400)], ids=["first rows", "last rows"]
)
def test_rows_that_a_dialog_hides_altogether_are_missed_aloud(top, bottom, left, right, colour):
    image = Scene().image()
    ImageDraw.Draw(image).rectangle((left, top, right, bottom), colour, "#888888")
    assert read_frame(np.asarray(image)).status != "ok"


def test_a_board_that_is_hidden_among_others_is_missed_aloud():
    answers = ("chair", "pound", "glyph", "swift")
    frames = [Scene(answer=answer, margin=12, size=36).frame() for answer in answers]
    image = Image.fromarray(np.vstack([np.hstack(frames[:2]), np.hstack(frames[2:])]))
    assert len(read_frame(np.asarray(image)).boards) == 4
    ImageDraw.Draw(image).rectangle((20, 20, 215, 262), "#30343c")
    assert "one of the boards is covered" in problems_of(image)


HEBREW = Scene(guesses=("נויסנ", "דוקימ"), answer="קיודמ", font="DejaVuSans-Bold")
"""Each word is spelt backwards, as a right-to-left board shows it from the left."""


@pytest.mark.parametrize("guesses", [(), ("נסיונ", "מיקוד")])
def test_a_right_to_left_board_has_marks_from_the_left_and_words_as_written(guesses):
    reading = read_frame(HEBREW.frame(), guesses=guesses)
    (board,) = reading.to_json()["boards"]
    assert (board["marks"], board["words"]) == (HEBREW.marks, ["נסיון", "מיקוד"])
    assert reading.boards[0].scored[1] == ("מיקוד", score("מיקוד", "מדויק"))


def test_suggest_gives_rows_to_type_that_keep_a_right_to_left_answer(command, tmp_path):
    HEBREW.image().save(tmp_path / "shot.png")
    (tmp_path / "words").write_text("מדויק נסיון מיקוד לבנים", encoding="utf-8")
    words = f"--allowed={tmp_path / 'words'}"
    rows = command("suggest", tmp_path / "shot.png").stderr.partition("--lang he ")[2].split()
    assert len(rows) == 2
    for game in (rows, [tmp_path / "shot.png"]):
        assert command("suggest", *game, words, "--json").lines[0]["candidates"] == ["מדויק"]


@pytest.mark.parametrize("word", ["λογοσ", "слово", "مدينة", "4*7=28", "9+8=17"])
def test_letters_of_each_script_are_read(word):
    shown = word[::-1] if word == "مدينة" else word
    scene = Scene(guesses=(shown,), answer=shown)
    assert read_frame(scene.frame()).boards[0].words == (word,)
