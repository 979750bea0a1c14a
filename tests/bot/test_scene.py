"""Which row of a frame is the new one."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autosolver.bot.scene import Scene, is_whole
from autosolver.vision.geometry import Grid
from tests.vision import drawing


def scene_of(guesses, known=(), squashed=None, height=1.0):
    """A game of these guesses, with the tile at `squashed` caught in its flip."""
    game = drawing.Scene(guesses, answer="watch")
    image = game.image()
    if squashed:
        box = game.tile(*squashed)
        tile = image.crop((box.x, box.y, box.right, box.bottom))
        tile = tile.resize((box.width, round(height * box.height)), Image.Resampling.BICUBIC)
        ImageDraw.Draw(image).rectangle(drawing.corners(box), game.page)
        image.paste(tile, (box.x, box.y + (box.height - tile.height) // 2))
    board = Grid(tuple(tuple(game.tile(row, column) for column in range(5)) for row in range(6)))
    return Scene(np.asarray(image), (board,), known)


@pytest.mark.parametrize("guesses", [("batch", "hatch"), ("batch", "ratch"), ("catch", "latch")])
def test_a_new_row_is_not_the_old_one_while_its_only_other_letter_flips(guesses):
    known = scene_of(guesses[:1], squashed=(0, 0), height=0.94).full_rows()
    scene = scene_of(guesses, known, squashed=(1, 0), height=0.2)
    assert len(known[0]) == 1
    assert not is_whole(scene.looks[0][1])
    assert scene.draft(0) is scene.looks[0][1]


def test_an_old_row_with_a_hidden_tile_is_still_the_old_one():
    known = scene_of(("batch",)).full_rows()
    scene = scene_of(("batch", "latch"), known, squashed=(0, 0), height=0.2)
    assert scene.draft(0) is scene.looks[0][1]
