from dataclasses import replace
from string import ascii_lowercase

import numpy as np
import pytest

from autosolver.vision.boards.tiles import read_tile
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.keyboard import find_keys
from autosolver.vision.live.page import Page
from autosolver.vision.text import make_letters
from autosolver.vision.text.letters import _network, costs_in, form_costs
from tests.vision.drawing import FONTS, QWERTY, Scene, font_of

RUSSIAN = ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю")


def glyphs_of(text, **tile):
    scene = Scene(guesses=(), answer=text, typed=text, rows=1, **tile)
    frame = scene.frame()
    return [read_tile(frame, scene.tile(0, column)).glyph for column in range(len(text))]


def spelt(glyphs, alphabet):
    return "".join(alphabet[i] for i in costs_in(form_costs(glyphs), alphabet).argmin(axis=1))


@pytest.mark.parametrize("capitals", [True, False])
@pytest.mark.parametrize("font", FONTS)
def test_the_latin_alphabet_is_read_in_either_case(font, capitals):
    glyphs = glyphs_of(ascii_lowercase, font=font, capitals=capitals)
    assert spelt(glyphs, ascii_lowercase) == ascii_lowercase


@pytest.mark.parametrize("alphabet", ["0123456789+-*/=", "aäoöuünñeéèc", "".join(RUSSIAN)])
def test_other_alphabets_are_read(alphabet):
    assert spelt(glyphs_of(alphabet), alphabet) == alphabet


def test_a_glyph_from_outside_the_alphabet_is_none_of_its_letters():
    assert costs_in(form_costs(glyphs_of("жя7")), ascii_lowercase).min() > 5


def test_the_shipped_weights_are_for_the_forms_that_the_script_trains():
    assert _network()[0] == make_letters.forms()


def test_the_training_examples_are_what_the_network_reads():
    drawing = make_letters.draw(font_of(FONTS[0], make_letters.DRAWN_SIZE), "K")
    dice = np.random.default_rng(0)
    assert (
        spelt([make_letters.distort(drawing, dice) for _ in range(8)], ascii_lowercase) == "k" * 8
    )


def keys_in(frame):
    return find_keys(Page(frame).all(Kind.TILE))


@pytest.mark.parametrize(
    "layout", [QWERTY, ("azertyuiop", "qsdfghjklm", "wxcvbn"), RUSSIAN], ids=lambda rows: rows[0]
)
@pytest.mark.parametrize("key_colour", ["#c5c8cc", "#ffffff"], ids=["keys", "bare letters"])
def test_each_letter_is_found_on_its_key(layout, key_colour):
    scene = Scene(keyboard=layout, key_colour=key_colour, size=46)
    keys = keys_in(scene.frame())
    for row, letters in enumerate(layout):
        for column, letter in enumerate(letters):
            assert scene.key(row, column).overlap(keys[letter].box.grown(-4)), letter


def test_keys_without_a_letter_are_left_out():
    scene = Scene(keyboard=(*QWERTY[:2], "⏎zxcvbnm⌫"))
    assert set(keys_in(scene.frame())) == set(ascii_lowercase)


def test_a_full_board_is_no_keyboard():
    scene = replace(Scene(), guesses=("fjord", "waltz", "nymph", "quick", "vibes", "ghost"))
    assert not keys_in(scene.frame())


def test_a_lone_edge_is_no_key():
    glow = 200 * np.exp(-(((np.indices((200, 200)) - 100) / 25) ** 2).sum(axis=0))
    glow[:, :100] = 0
    assert not keys_in(np.dstack([glow] * 3).astype(np.uint8))
