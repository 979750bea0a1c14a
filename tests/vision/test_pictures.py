"""Pictures as people make and pass them on: cropped, photographed, scribbled on, or mere cards."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autosolver.vision.geometry import Box
from autosolver.vision.reader import read_frame
from tests.vision.checks import boards_of, problems_of
from tests.vision.drawing import (
    CLASSIC,
    FONTS,
    GUESSES,
    MARKS,
    QWERTY,
    Scene,
    corners,
    degraded,
    font_of,
    photographed,
    scribbled,
)

SCENE = Scene()
DARK = Scene(page="#121213", ink="#ffffff", line="#3a3a3c", key_colour="#818384")
WON = (*MARKS, "GGGGG")


@pytest.mark.parametrize(
    ("side", "cut"),
    [
        ("right", np.s_[:, :277]),
        ("left", np.s_[:, 112:]),
        ("top", np.s_[112:]),
        ("bottom", np.s_[:167]),
    ],
)
def test_a_board_that_is_cropped_between_tiles_is_unsure(side, cut):
    assert f"past the {side} edge" in problems_of(np.ascontiguousarray(SCENE.frame()[cut]))


def test_a_longer_board_that_is_cropped_to_five_columns_is_unsure():
    scene = Scene(guesses=("pocket", "fizzle"), answer="strong")
    assert "right edge" in problems_of(np.ascontiguousarray(scene.frame()[:, :332]))


def test_doubtful_words_do_not_vouch_for_a_board_at_the_edge():
    scene = Scene(guesses=("moist", "cr☂sh", "rhino"))
    assert "right edge" in problems_of(np.ascontiguousarray(scene.frame()[:, :332]))


def test_a_whole_board_that_is_cropped_to_its_tiles_is_read():
    assert boards_of(Scene(margin=0).image())[0].marks == MARKS


def test_a_dialog_over_the_first_of_seven_rows_is_noticed():
    image = Scene(rows=7).image()
    ImageDraw.Draw(image).rectangle((40, 30, 350, 112), "white", "#888888")
    assert "at the top" in problems_of(image)


def test_a_row_of_which_only_the_ends_show_is_noticed():
    image = SCENE.image()
    ImageDraw.Draw(image).rectangle((72, 0, 318, 112), "white")
    assert "at the top" in problems_of(image)


def test_a_dialog_over_one_of_two_boards_is_noticed():
    frames = [Scene(answer=answer, rows=7, margin=20).frame() for answer in ("chair", "pound")]
    image = Image.fromarray(np.hstack(frames))
    assert len(boards_of(image)) == 2
    ImageDraw.Draw(image).rectangle((320, 10, 610, 410), "#fafafa", "#888888")
    assert "one of the boards is covered" in problems_of(image)


@pytest.mark.parametrize("keyboard", [(), QWERTY])
def test_a_first_row_that_may_be_absent_or_typed_is_unsure(keyboard):
    scene = Scene(guesses=("lumpy",), marking="mono", keyboard=keyboard)
    assert "row 1 could be absent or unscored" in problems_of(scene.image())


def test_a_first_row_is_typed_if_its_outlines_have_changed_and_the_keys_have_not():
    image = Scene(guesses=(), typed="lumpy", keyboard=QWERTY).image()
    for column in range(5):
        ImageDraw.Draw(image).rectangle(corners(SCENE.tile(0, column)), None, "#878a8c", 2)
    (board,) = boards_of(image)
    assert (board.marks, board.pending) == ((), "lumpy")


def test_a_row_that_is_scored_on_one_board_is_scored_on_all():
    scenes = [Scene(("crane", "moist"), answer, marking="mono") for answer in ("clear", "outdo")]
    boards = boards_of(np.hstack([scene.frame() for scene in scenes]))
    assert [board.marks for board in boards] == [scene.marks for scene in scenes]


@pytest.mark.parametrize("scene", [SCENE, DARK], ids=["light", "dark"])
@pytest.mark.parametrize(("size", "gap"), [(39, 0), (44, 0), (58, 1)])
def test_round_monochrome_tiles_that_touch(scene, size, gap):
    looks = {"marking": "mono", "rounding": 0.5, "size": size, "gap": gap}
    scene = replace(scene, guesses=("exhale", "visage", "normal"), answer="salute", **looks)
    assert boards_of(scene.image())[0].marks == scene.marks


@pytest.mark.parametrize("quality", [40, 60, 80])
def test_a_win_in_thin_green_letters_is_never_taken_for_typing(quality):
    scene = Scene((*GUESSES[:1], "chair"), marking="letter", size=24, font=FONTS[1])
    reading = read_frame(degraded(scene.image(), quality=quality))
    assert reading.status != "ok" or reading.boards[0].marks == scene.marks


@pytest.mark.parametrize("scene", [SCENE, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("seed", [0, 1])
def test_a_photograph_of_a_screen(scene, seed):
    photo = photographed(replace(scene, keyboard=QWERTY).image(), random.Random(seed))
    (board,) = boards_of(photo)
    assert (board.marks, board.words) == (MARKS, GUESSES)
    red, green, _ = np.median(board.grid.rows[1][0].grown(-8).crop(np.asarray(photo)), (0, 1))
    assert green > 1.2 * red  # the boxes lie on the photograph's own tiles


@pytest.mark.parametrize("seed", range(4))
def test_a_stroke_of_a_pen(seed):
    played = Box.around([SCENE.tile(0, 0), SCENE.tile(2, 4)])
    (board,) = boards_of(scribbled(SCENE.image(), played, SCENE.size, random.Random(seed)))
    assert board.marks == MARKS
    assert all(word in (guess, None) for word, guess in zip(board.words, GUESSES, strict=True))


def test_a_word_that_is_struck_out_is_doubtful():
    image = SCENE.image()
    ImageDraw.Draw(image).line((70, 138, 220, 142), "#ff3b30", 5)
    (board,) = boards_of(image)
    assert (board.marks, board.words) == (MARKS, ("moist", None, "rhino"))


def test_an_icon_under_the_board():
    image, button = Scene(margin=80).image(), Scene(margin=80).tile(6, 2)
    pen = ImageDraw.Draw(image)
    pen.ellipse(corners(button), "#d3d6da")
    pen.text(button.centre, "↻", "black", font_of(FONTS[0], 26), "mm")
    (board,) = boards_of(image)
    assert (board.marks, board.rows) == (MARKS, 6)


@pytest.mark.parametrize("size", [28, 50, 56])
def test_a_board_beside_a_list_of_words_in_tiles(size):
    words = ("chair", "chard", "charm", "chary", "cheer", "choir", "chord")
    listed = Scene(words, rows=7, size=size, marking="letter", colours=["#1a1a1b"] * 3, margin=9)
    image = Image.new("RGB", (760, 480), "white")
    image.paste(SCENE.image())
    image.paste(listed.image(), (410, 20))
    assert [board.marks for board in boards_of(image)] == [MARKS]


def test_a_heavy_letter_is_not_taken_for_the_fill():
    image = replace(SCENE, guesses=(), size=100, gap=20).image()
    pen = ImageDraw.Draw(image)
    for column, (letter, mark) in enumerate(zip("ВЫШКА", "BYBGG", strict=True)):
        box = replace(SCENE, size=100, gap=20).tile(0, column)
        pen.rectangle(corners(box), CLASSIC["GYB".index(mark)])
        pen.text(box.centre, letter, "white", font_of(FONTS[0], 60), "mm", stroke_width=4)
    assert boards_of(image)[0].marks == ("BYBGG",)


@pytest.mark.parametrize("words", [("cat", "toe", "ten"), ("characteristic", "administration")])
def test_boards_of_three_and_of_fourteen_columns(words):
    scene = Scene(words[:-1], words[-1], size=40, keyboard=QWERTY)
    (board,) = boards_of(scene.image())
    assert (board.marks, board.words) == (scene.marks, words[:-1])


@pytest.mark.parametrize("words", [("bière", "vidéo"), ("sınır", "bilgi")])
def test_a_capital_i_is_dotless_only_in_turkish(words):
    shown = [word.replace("i", "İ") if "sınır" in words else word for word in words]
    scene = Scene(tuple(shown), shown[-1])
    assert boards_of(scene.image())[0].words == words


def card(*boards, rows=6, colours=("#538d4e", "#b59f3b", "#3a3a3c")):
    """Each player's bare tiles in a frame, under an avatar."""
    image = Image.new("RGB", (20 + 180 * len(boards), 330), "#121213")
    pen = ImageDraw.Draw(image)
    for left, marks in zip(range(20, image.width, 180), boards, strict=True):
        pen.rounded_rectangle((left, 20, left + 164, 310), 12, None, "#3a3a3c")
        pen.circle((left + 82, 70), 36, "#7a5cc8")
        for row, column in np.ndindex(max(rows, len(marks)), 5):
            fill = colours["GYB".index(marks[row][column])] if row < len(marks) else None
            box = Box(left + 13 + 28 * column, 125 + 28 * row, 26, 26)
            pen.rectangle(corners(box), fill, fill or "#3a3a3c")
    return image


@pytest.mark.parametrize(
    "boards",
    [[WON], [MARKS], [("BYBBB", "BBBBB")], [("BBBBB", "GGGGG")], [WON, MARKS * 2, WON[2:], WON]],
    ids=["won", "unfinished", "last row absent", "no mixed row", "four players"],
)
def test_a_result_card_has_marks_and_no_words(boards):
    read = boards_of(card(*boards))
    assert [board.marks for board in read] == boards
    assert {word for board in read for word in board.words} == {None}


def test_a_share_grid_in_colours_for_the_colour_blind():
    image = card(("BBBBG", "GGGGG"), rows=0, colours=("#ff9800", "#1976d2", "#424242"))
    assert boards_of(image)[0].marks == ("BBBBG", "GGGGG")


def test_a_card_takes_the_guesses_that_are_given():
    assert boards_of(card(WON), guesses=GUESSES)[0].words == (*GUESSES, None)


def test_bare_tiles_that_make_no_whole_game_are_unsure():
    assert "whole game" in problems_of(card(MARKS, rows=0))


def test_a_chart_of_colours_is_not_read_as_a_card():
    image, dice = Image.new("RGB", (300, 300), "white"), random.Random(0)
    for row, column in np.ndindex(7, 7):
        colour = dice.choice(["#ebedf0", "#9be9a8", "#40c463", "#30a14e", "#216e39"])
        ImageDraw.Draw(image).rectangle(
            corners(Box(30 + 30 * column, 30 + 30 * row, 26, 26)), colour
        )
    assert read_frame(np.asarray(image)).status != "ok"


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_full_board_on_its_side_or_upside_down(turns):
    scene = Scene((*GUESSES, "cheap", "chain", "chair"))
    (board,) = boards_of(np.ascontiguousarray(np.rot90(scene.frame(), turns)))
    assert (board.marks, board.words) == (scene.marks, scene.guesses)


def test_guesses_are_checked_against_a_photograph_only_once_it_is_straight():
    photo = photographed(replace(SCENE, keyboard=QWERTY).image(), random.Random(3))
    assert boards_of(photo, guesses=GUESSES)[0].marks == MARKS


def test_a_tilted_board_that_is_cropped_to_four_columns_is_unsure():
    tilted = SCENE.image().rotate(2, Image.Resampling.BICUBIC, fillcolor="white")
    assert "edge of the image" in problems_of(tilted.crop((0, 0, 276, tilted.height)))


def test_a_logo_of_bare_tiles_leaves_a_new_game_empty():
    image = Scene(guesses=(), margin=90).image()
    for column, colour in enumerate(CLASSIC[:1] * 5):
        ImageDraw.Draw(image).rectangle(corners(Box(170 + 22 * column, 8, 18, 18)), colour)
    assert boards_of(image)[0].marks == ()
