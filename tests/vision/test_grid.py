import numpy as np
import pytest
from PIL import Image, ImageDraw

from autosolver.vision.boards.grids import find_boards, find_grids
from autosolver.vision.boards.unframed import find_letter_rows
from autosolver.vision.geometry import Box, Grid, in_reading_order
from tests.vision.drawing import CLASSIC, GUESSES, QWERTY, Scene, corners

BOARDS = {
    "empty": Scene(guesses=()),
    "faint outlines": Scene(guesses=(), line="#fafafa"),
    "one empty row": Scene(guesses=(), rows=1),
    "played": Scene(typed="ch"),
    "no gaps": Scene(gap=0),
    "no gaps and no empty row": Scene(gap=0, rows=3),
    "one-pixel gaps": Scene(gap=1),
    "wide gaps": Scene(gap=30),
    "round": Scene(rounding=0.5),
    "oblong": Scene(aspect=1.7),
    "smallest": Scene(size=20, gap=2),
    "largest": Scene(size=200),
    "found only at half size": Scene(guesses=GUESSES[:1], rows=2, size=430),
    "cropped to the tiles": Scene(margin=0),
    "eleven columns": Scene(guesses=("countryside",), answer="information"),
    "above a keyboard": Scene(size=33, keyboard=QWERTY),
    "smaller than the keys": Scene(guesses=(), size=24, keyboard=QWERTY),
}


@pytest.mark.parametrize("scene", BOARDS.values(), ids=BOARDS)
def test_every_tile_is_found_where_it_was_drawn(scene):
    (board,) = find_boards(scene.frame())
    assert (len(board.rows), board.columns) == (scene.rows, len(scene.answer))
    for row, boxes in enumerate(board.rows):
        for column, box in enumerate(boxes):
            assert box.overlap(scene.tile(row, column)) > 0.7 * scene.tile(row, column).area


@pytest.mark.parametrize("layout", [QWERTY, ("abcdefghi", "jklmnopqr", "stuvwxyz")])
def test_a_keyboard_holds_grids_but_no_board(layout):
    frame = Scene(guesses=(), rows=1, line="#ffffff", keyboard=layout).frame()
    assert find_grids(frame)
    assert find_boards(frame) == []


def test_a_share_grid_is_no_board():
    scene, image = Scene(), Image.new("RGB", (400, 400), "white")
    for row, marks in enumerate(scene.marks):
        for column, mark in enumerate(marks):
            colour = CLASSIC["GYB".index(mark)]
            ImageDraw.Draw(image).rectangle(corners(scene.tile(row, column)), colour)
    assert find_grids(np.asarray(image))
    assert find_boards(np.asarray(image)) == []


def test_boards_that_stand_close_are_parted_and_come_in_reading_order():
    answers = ("chair", "pound", "glyph", "swift")
    frames = [Scene(answer=answer, margin=7, size=36, gap=4).frame() for answer in answers]
    boards = find_boards(np.vstack([np.hstack(frames[:2]), np.hstack(frames[2:])]))
    height, width = frames[0].shape[:2]
    assert [(len(board.rows), board.columns) for board in boards] == [(6, 5)] * 4
    places = [(board.box.y // height, board.box.x // width) for board in boards]
    assert places == [(0, 0), (0, 1), (1, 0), (1, 1)]


def test_reading_order_allows_for_boards_that_are_not_quite_level():
    left, right, below = (Grid(((Box(x, y, 40, 40),),)) for x, y in [(0, 3), (90, 0), (0, 90)])
    assert in_reading_order([below, right, left]) == [left, right, below]


@pytest.mark.parametrize("shape", [(1, 1), (1, 500), (500, 2), (40, 40)])
def test_a_frame_too_small_for_a_board_has_none(shape):
    assert find_boards(np.zeros((*shape, 3), np.uint8)) == []


@pytest.mark.parametrize("guesses", [("moist",), ("moist", "jumpy", "rhino")])
@pytest.mark.parametrize("capitals", [True, False])
def test_rows_of_bare_letters_are_found(guesses, capitals):
    scene = Scene(guesses=guesses, marking="letter", line="#ffffff", capitals=capitals)
    (grid,) = find_letter_rows(scene.frame())
    assert (len(grid.rows), grid.columns) == (len(guesses), 5)
    assert grid.rows[-1][4].overlap(scene.tile(len(guesses) - 1, 4)) > 0.7 * grid.rows[-1][4].area
