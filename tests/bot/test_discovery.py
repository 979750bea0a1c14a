"""Which tiles have taken a typed letter."""

from autosolver.bot.discovery import _hits
from autosolver.bot.scene import Scene
from autosolver.vision.geometry import Grid
from tests.vision import drawing


def test_a_key_whose_letter_fades_in_has_not_been_typed_into():
    before = drawing.Scene((), keyboard=("qw rtyuiop",))
    after = drawing.Scene((), typed="e", keyboard=("qwertyuiop",))
    board = Grid((tuple(before.tile(0, column) for column in range(5)),))
    keys = Grid((tuple(before.key(0, column) for column in range(10)),))
    scenes = (Scene(game.frame(), (board, keys)) for game in (before, after))
    assert _hits(*scenes) == [(0, 0, 0)]
