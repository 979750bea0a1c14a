"""Boards that are not one even lattice of lettered tiles."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autosolver.vision.boards.layers import layers_of
from autosolver.vision.reader import read_frame
from tests.vision.checks import boards_of
from tests.vision.drawing import FONTS, GUESSES, MARKS, Scene, corners, font_of

SCENE = Scene()
SQUARES = {"G": "#7cb342", "Y": "#ff9800", "B": "#f44336"}


def is_read(image):
    return [board.scored for board in boards_of(image)] == [list(zip(GUESSES, MARKS, strict=True))]


def write(image, scene, row, text, fill=None):
    pen = ImageDraw.Draw(image)
    for column, letter in enumerate(text):
        box = scene.tile(row, column)
        pen.rectangle(corners(box.grown(-2)), fill)
        pen.text(box.centre, letter, scene.ink, font_of(scene.font, 26), "mm")


def test_a_larger_active_row():
    image = SCENE.image()
    pen, middle = ImageDraw.Draw(image), SCENE.tile(3, 2)
    pen.rectangle((0, middle.y - 2, image.width, middle.bottom + 2), SCENE.page)
    for column in range(-2, 3):
        pen.rectangle(corners(middle.grown(2).moved(62 * column, 0)), None, "#888888", 2)
    assert is_read(image)


def test_a_lighter_active_row():
    scene = replace(SCENE, page="#121213", ink="#ffffff", line="#3a3a3c")
    image = scene.image()
    write(image, scene, 3, "CH   ", fill="#2c2c30")
    assert is_read(image)


def test_a_row_to_type_in_at_the_bottom():
    image = SCENE.image()
    write(image, SCENE, 5, "CHAIN", SCENE.page)
    assert is_read(image)


def test_a_scored_row_below_empty_ones_is_not_passed_over():
    image = replace(SCENE, guesses=()).image()
    write(image, SCENE, 5, "CHAIN", "#6aaa64")
    assert read_frame(np.asarray(image)).status != "ok"


@pytest.mark.parametrize("placeholders", [".....", "C....", "   = "])
def test_placeholders(placeholders):
    image = SCENE.image()
    for row in range(3, 4 if "C" in placeholders else 6):
        write(image, SCENE, row, placeholders, SCENE.page)
    assert is_read(image)


def test_no_gaps_and_no_paint_on_absent_tiles():
    image = replace(SCENE, gap=0).image()
    for row, (word, marks) in enumerate(zip(GUESSES, MARKS, strict=True)):
        for column in (at for at, mark in enumerate(marks) if mark == "B"):
            box, pen = replace(SCENE, gap=0).tile(row, column), ImageDraw.Draw(image)
            pen.rectangle(corners(box), SCENE.page, SCENE.line, 2)
            pen.text(box.centre, word[column].upper(), SCENE.ink, font_of(SCENE.font, 26), "mm")
    assert is_read(image)


def test_keys_in_the_columns_of_the_board():
    scene = replace(SCENE, rows=9)
    image = scene.image()
    for row, letters in enumerate(("QWERT", "ASDFG", "ZXCVB"), 6):
        write(image, scene, row, letters, "#c5c8cc")
    assert len(read_frame(np.asarray(image)).boards[0].grid.rows) == 6


def test_bare_keys_right_under_a_full_board():
    scene = Scene((*GUESSES, "cheap", "chain", "chair"), size=44, margin=170)
    image = scene.image()
    for row, letters in enumerate(("QWERTYUIO", "ASDFGHJKL"), 6):
        for column, letter in enumerate(letters, -2):
            middle = scene.tile(row, column).centre
            ImageDraw.Draw(image).text(middle, letter, "black", font_of(scene.font, 22), "mm")
    assert boards_of(image)[0].marks == scene.marks


def test_coloured_letters_on_one_fill_with_no_empty_row():
    scene = Scene((*GUESSES, "cheap", "chain", "chair"))
    image = scene.image()
    pen, inks = ImageDraw.Draw(image), {"G": "#2fa84a", "Y": "#d0a800", "B": "#aaaaaa"}
    for row, column in np.ndindex(6, 5):
        box, ink = scene.tile(row, column), inks[scene.marks[row][column]]
        pen.rectangle(corners(box), "#333333")
        pen.text(box.centre, scene.guesses[row][column].upper(), ink, font_of(scene.font, 28), "mm")
    assert boards_of(image)[0].marks == scene.marks


def marks_beside(words, marks=MARKS):
    image = Image.new("RGB", (500, 300), "white")
    pen = ImageDraw.Draw(image)
    for row, word in enumerate(words):
        pen.text((200 + 3 * row, 75 + 34 * row), word.upper(), "black", font_of(FONTS[2], 24), "rm")
    for row, squares in enumerate(marks):
        for column, mark in enumerate(squares):
            x, y = 215 + 3 * row + 33 * column, 60 + 34 * row
            pen.rounded_rectangle((x, y, x + 28, y + 28), 3, SQUARES[mark])
    return image


def test_bare_marks_beside_their_guesses():
    assert is_read(marks_beside(GUESSES))


@pytest.mark.parametrize(
    ("words", "marks"), [((), MARKS), (GUESSES[:2], MARKS), (GUESSES, MARKS[:2])]
)
def test_bare_marks_and_guesses_that_do_not_pair_up_are_unsure(words, marks):
    assert read_frame(np.asarray(marks_beside(words, marks))).status == "unsure"


@pytest.mark.parametrize("across", [4, 19], ids=["in the corner", "at the top"])
def test_letters_that_are_not_centred(across):
    image = replace(SCENE, guesses=()).image()
    pen = ImageDraw.Draw(image)
    for row, (word, marks) in enumerate(zip(GUESSES, MARKS, strict=True)):
        for column, (letter, mark) in enumerate(zip(word.upper(), marks, strict=True)):
            box = SCENE.tile(row, column)
            pen.rectangle(corners(box), SCENE.colours["GYB".index(mark)])
            pen.text((box.x + across, box.y + 2), letter, "white", font_of(SCENE.font, 16))
    assert is_read(image)


def test_tiles_four_times_as_wide_as_high():
    assert is_read(replace(SCENE, size=26, aspect=4).image())


def test_a_highlight_in_a_squares_corner_is_no_letter():
    image = Image.new("RGB", (36, 36), "#7cb342")
    ImageDraw.Draw(image).arc((3, 2, 19, 18), 180, 270, "#aed581", 3)
    assert not layers_of(np.asarray(image)).letter.height
