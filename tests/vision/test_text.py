"""Finding and reading a page's words."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from autosolver.vision.live.elements import Kind
from autosolver.vision.live.page import Page
from autosolver.vision.text import engine
from tests.vision.drawing import FONTS, Scene, font_of


def dialog(*buttons):
    image = Image.new("RGB", (700, 520), "white")
    image.paste(Scene().image(), (150, 0))
    image = Image.fromarray(np.asarray(image) // 2)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((120, 130, 580, 380), 8, "white")
    pen.text((350, 180), "Get a hint with your saved card.", "black", font_of(FONTS[1], 18), "mm")
    for at, label in enumerate(buttons):
        pen.rounded_rectangle((150 + 210 * at, 280, 340 + 210 * at, 325), 6, "#1a73e8")
        pen.text((245 + 210 * at, 302), label, "white", font_of(FONTS[0], 17), "mm")
    return Page(np.asarray(image))


def test_a_dialog_its_buttons_and_the_text_round_them_are_read():
    page = dialog("Buy now", "Schließen")
    buttons = {each.text: each for each in page.clear(Kind.BUTTON) if each.text}
    assert set(buttons) == {"Buy now", "Schließen"}
    assert page.is_dimmed
    assert page.texts_near(buttons["Buy now"]) == ["Get a hint with your saved card."]


def test_a_plain_board_has_no_dialog_and_its_letters_are_no_text():
    page = Page(Scene().frame())
    assert (page.is_dimmed, page.texts) == (False, [])


def test_only_what_is_new_since_an_earlier_page_is_read():
    assert dialog("Close", "Share").texts_since(dialog("Close")) == ["Share"]


def test_an_engine_that_fails_reads_nothing_and_says_why(monkeypatch):
    def missing():
        raise ImportError("no module named onnxruntime")

    monkeypatch.setattr(engine, "_loaded", cache(engine._loaded.__wrapped__))
    monkeypatch.setattr(engine, "_engine", missing)
    assert engine.read_line(np.full((9, 41, 3), 7, np.uint8)) == ""
    assert "onnxruntime" in engine.failure()


def test_a_message_is_read_through_the_faint_grid_behind_it():
    image = Image.new("RGB", (400, 300), "#1c3c12")
    pen = ImageDraw.Draw(image)
    for at in range(0, 400, 50):
        pen.line([(at, 0), (at, 300)], "#4d4d4d")
        pen.line([(0, at), (400, at)], "#4d4d4d")
    pen.text((160, 141), "YOU WIN", "white", font_of("DejaVuSans-Bold", 18))
    assert Page(np.asarray(image)).texts == ["YOU WIN"]


def test_a_crop_that_the_engine_refuses_does_not_stop_it_reading():
    assert engine.read_line(np.zeros((2, 2400, 3), np.uint8)) == ""
    assert ("Not now" in dialog("Not now").texts, engine.failure()) == (True, "")
