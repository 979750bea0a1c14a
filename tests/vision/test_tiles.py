import numpy as np
import pytest
from PIL import ImageDraw

from autosolver.vision.boards.grids import find_boards
from autosolver.vision.boards.tiles import read_tile, read_tiles
from autosolver.vision.colours.distance import distance, from_hex, hex_of, lab_of
from autosolver.vision.colours.styles import look_alike
from autosolver.vision.geometry import Box
from tests.vision.drawing import CLASSIC, FONTS, Scene, corners


def test_colours_have_their_published_lab_values():
    assert lab_of((255, 255, 255)) == pytest.approx((100, 0, 0), abs=0.01)
    assert lab_of((255, 0, 0)) == pytest.approx((53.24, 80.09, 67.20), abs=0.05)
    assert [hex_of(from_hex(colour)) for colour in CLASSIC] == list(CLASSIC)


@pytest.mark.parametrize(
    ("marking", "part"), [("fill", "fill"), ("letter", "ink"), ("circle", "shape")]
)
def test_the_mark_is_in_the_part_that_was_coloured(marking, part):
    scene = Scene(marking=marking)
    tile = read_tile(scene.frame(), scene.tile(1, 0))
    assert tile.lettered and tile.whole
    assert distance(getattr(tile.style, part), from_hex(CLASSIC[0])) < 3


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("marking", ["fill", "letter", "circle", "mono"])
def test_a_style_goes_with_the_mark_whatever_the_letter(marking, font):
    scene = Scene(guesses=("moist", "crush", "rhino", "bodiq"), marking=marking, font=font)
    looks = read_tiles(scene.frame(), find_boards(scene.frame())[0])
    tiles = [
        pair for row in zip(scene.marks, looks, strict=False) for pair in zip(*row, strict=True)
    ]
    for mark, tile in tiles:
        for other_mark, other in tiles:
            assert (look_alike(tile.style, other.style)) == (mark == other_mark)


def test_empty_and_typed_tiles_are_told_apart():
    scene = Scene(guesses=(), typed="io")
    looks = [read_tile(scene.frame(), scene.tile(0, column)) for column in range(5)]
    assert [tile.lettered for tile in looks] == [True, True, False, False, False]
    assert all(tile.whole for tile in looks)


def test_a_dot_that_holds_a_place_is_no_letter():
    scene = Scene(guesses=(), typed=".")
    tile = read_tile(scene.frame(), scene.tile(0, 0))
    assert tile.whole and not tile.lettered


def test_a_half_flipped_tile_is_not_whole():
    scene = Scene()
    image, tile = scene.image(), scene.tile(0, 2)
    squeezed = image.crop((tile.x, tile.y, tile.right, tile.bottom)).resize((tile.width, 24))
    ImageDraw.Draw(image).rectangle(corners(tile), "white")
    image.paste(squeezed, (tile.x, tile.y + 13))
    assert not read_tile(np.asarray(image), tile).whole


@pytest.mark.parametrize("box", [Box(-40, -40, 50, 50), Box(9000, 0, 50, 50), Box(70, 70, 0, 0)])
def test_a_tile_that_is_not_in_the_frame_is_not_whole(box):
    assert not read_tile(Scene().frame(), box).whole


@pytest.mark.parametrize("letter", ["", "e"])
def test_a_text_cursor_is_no_letter_and_no_part_of_one(letter):
    scene = Scene(guesses=(), typed=letter)
    tile, frame = scene.tile(0, 0), np.array(scene.frame())
    frame[tile.y + 10 : tile.y + 40, tile.x + 35] = 0
    with_cursor, without = read_tile(frame, tile), read_tile(scene.frame(), tile)
    assert (with_cursor.lettered, with_cursor.whole) == (bool(letter), True)
    assert np.array_equal(with_cursor.glyph, without.glyph)
