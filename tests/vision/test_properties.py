"""Random boards, spoilt at random: a reading is right or it is refused, never wrong.

The seeds are fixed, so every run draws the same pictures. `tests/benchmarks/spoilt_boards.py`
tries many more.
"""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageDraw

from autosolver.game.words.sources import WordSource
from autosolver.vision.reader import read_frame
from tests.vision.drawing import CLASSIC, FONTS, QWERTY, Scene, corners, degraded

PALETTES = (
    CLASSIC,
    ("#f5793a", "#85c0f9", "#787c7e"),
    ("#2e9e4f", "#e0a000", "#8a8f98"),
    ("#43a047", "#f0b400", "#c62828"),
    ("#e7002a", "#f0b000", "#0077c7"),
)
THEMES = (
    {"page": "#ffffff", "ink": "#1a1a1b", "line": "#d3d6da"},
    {"page": "#121213", "ink": "#ffffff", "line": "#3a3a3c", "key_colour": "#818384"},
    {"page": "#0f172a", "ink": "#ffffff", "line": "#475569", "key_colour": "#475569"},
)
TIGHTLY_CROPPED = {13, 28, 32, 41, 43, 49, 121, 123, 137, 164}
AMBIGUOUS = {10, 17, 104, 149, 160, 2291, 3149}
MAY_BE_REFUSED = TIGHTLY_CROPPED | AMBIGUOUS
ONCE_WRONG_SPOILT = (1_919_714_847, 2291, 3149)
ONCE_WRONG_UNDER_MESSAGE = (72, 202, 360, 1020, 2016, 6564)
SOURCE = WordSource()


def random_scene(dice):
    lexicon = SOURCE.lexicon(dice.choice([4, 5, 5, 5, 6, 8, 11]))
    common = np.flatnonzero(lexicon.commonness > 0.5).tolist()
    answer, typed, *others = (lexicon.words[index] for index in dice.sample(common, 7))
    guesses, won = others[: dice.randint(1, 5)], dice.random() < 0.3
    return Scene(
        guesses=(*guesses, answer) if won else tuple(guesses),
        answer=answer,
        typed="" if won else typed[: dice.choice([0, 0, 2, len(typed)])],
        size=dice.randint(32, 64),
        aspect=dice.choice([1, 1, 0.85, 1.25]),
        gap=dice.choice([0, 2, 5, 5, 9]),
        rounding=dice.choice([0, 0, 0.15, 0.5]),
        colours=dice.choice(PALETTES),
        marking=dice.choice(["fill", "fill", "fill", "letter", "circle", "mono"]),
        font=dice.choice(FONTS),
        margin=dice.choice([3, 40]),
        keyboard=dice.choice([(), QWERTY]),
        **dice.choice(THEMES),
    )


def spoilt(image, dice):
    return degraded(
        image,
        scale=dice.choice([1, dice.uniform(0.7, 1.4)]),
        blur=dice.choice([0, 0, dice.uniform(0.3, 1)]),
        tint=dice.choice([(1, 1, 1), (1, dice.uniform(0.9, 1), dice.uniform(0.75, 1))]),
        quality=dice.choice([None, dice.randint(50, 95)]),
    )


def check(scene, frame):
    """Whether the frame was read. What was read must be what was drawn."""
    reading = read_frame(frame, SOURCE)
    if reading.status == "ok":
        assert [board.marks for board in reading.boards] == [scene.marks], scene
    return reading.status == "ok"


@pytest.mark.parametrize("seed", [*range(24), *ONCE_WRONG_SPOILT])
def test_a_spoilt_board_is_read_or_known_to_be_refused(seed):
    assert is_read_spoilt(seed) or seed in MAY_BE_REFUSED


@pytest.mark.parametrize("seed", [*range(6), *ONCE_WRONG_UNDER_MESSAGE])
def test_a_board_with_a_message_on_it_is_refused(seed):
    assert not is_read_under_message(seed)


def is_read_spoilt(seed):
    dice = random.Random(seed)
    scene = random_scene(dice)
    return check(scene, spoilt(scene.image(), dice))


def is_read_under_message(seed):
    dice = random.Random(seed)
    scene = replace(random_scene(dice), marking="fill", margin=40)
    image = scene.image()
    tile = scene.tile(dice.randrange(len(scene.guesses)), dice.randrange(len(scene.answer)))
    message = tile.moved(dice.randint(-15, 15), dice.randint(-15, 15)).grown(dice.randint(0, 30))
    pen = ImageDraw.Draw(image)
    pen.rectangle(corners(message), dice.choice([scene.ink, "#22c55e", "#777777"]))
    pen.text(message.centre, "Splendid", scene.page, anchor="mm")
    return check(scene, np.asarray(image))
