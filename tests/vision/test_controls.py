"""Controls and veils, on a page drawn for the purpose."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from autosolver.vision.boards.veil import Edges
from autosolver.vision.contours import edge_strength
from autosolver.vision.geometry import Box
from autosolver.vision.live.controls import Controls, is_blank
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.page import Page

FONT = ImageFont.load_default(18)


def page(ground, ink):
    image = Image.new("RGB", (800, 600), ground)
    pen = ImageDraw.Draw(image)
    pen.text((200, 60), "Six extra boxes of text, for example", ink, FONT)
    pen.line((600, 100, 616, 116), ink, 2)
    pen.line((616, 100, 600, 116), ink, 2)
    pen.line((560, 108, 576, 108), ink, 2)
    pen.line((568, 100, 568, 116), ink, 2)
    pen.rectangle((200, 200, 420, 232), outline=ink)
    pen.line((200, 320, 400, 320), ink)
    pen.rounded_rectangle((200, 400, 320, 440), 8, outline=ink)
    pen.text((260, 420), "Cancel", ink, FONT, anchor="mm")
    pen.rounded_rectangle((400, 400, 520, 440), 20, fill="#2a7de1")
    pen.text((460, 420), "Play", "white", FONT, anchor="mm")
    return np.array(image)


def controls_in(image):
    frame = np.array(image)
    return Controls(frame, edge_strength(frame))


def near(boxes, points):
    return np.abs(np.array([box.centre for box in boxes]) - points).max() <= 3


@pytest.mark.parametrize(("ground", "ink"), [("white", "black"), ("#121213", "#ddd")])
def test_each_kind_of_control_is_found_with_the_likeliest_first(ground, ink):
    controls = controls_in(page(ground, ink))
    assert near(controls.buttons, [(460, 420), (260, 420)])
    assert near(controls.fields, [(310, 216), (300, 306)])
    assert near(controls.crosses, [(608, 108)])


def test_a_page_is_blank_until_something_is_drawn():
    assert is_blank(np.full((600, 800, 3), 18, np.uint8))
    assert not is_blank(page("white", "black"))


@pytest.mark.parametrize("tint", [0, 255])
def test_a_veil_is_found_and_lifted(tint):
    clear = page("#ccc", "black")
    dimmed = (0.4 * clear + 0.6 * tint).round().astype(np.uint8)
    assert np.abs(Edges(clear).veil(dimmed).lift(dimmed).astype(int) - clear).max() <= 4


def test_a_cover_is_no_veil():
    clear = page("white", "black")
    covered = clear.copy()
    covered[:350] = 90
    assert Edges(clear).veil(covered) is None


def test_a_slider_is_no_text_box_and_a_tall_x_is_a_cross():
    image = Image.new("RGB", (800, 600), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((200, 200, 420, 232), "#ccc")
    pen.rectangle((294, 200, 326, 232), "black")
    pen.line((600, 100, 616, 126), "black", 2)
    pen.line((616, 100, 600, 126), "black", 2)
    controls = controls_in(image)
    assert controls.fields == []
    assert near(controls.crosses, [(608, 113)])


def test_a_rule_under_a_prompt_is_a_text_box_though_a_tail_touches_it():
    image = Image.new("RGB", (400, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.text((100, 97), "type your guess", "grey", FONT, "ls")
    pen.line([(100, 100), (300, 100)], "black")
    (box,) = controls_in(image).fields
    assert (box.bottom, box.width) == pytest.approx((100, 200), abs=3)


@pytest.mark.parametrize("typed", ["k", "crane"])
def test_a_text_box_is_read_from_its_start_though_its_caret_is_as_tall_as_it(typed):
    image = Image.new("RGB", (500, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((100, 80, 360, 104), outline="black")
    pen.text((105, 92), typed, "black", FONT, "lm")
    end = pen.textbbox((105, 92), typed, FONT, "lm")[2]
    pen.rectangle((end, 81, end + 1, 103), "black")
    (box,) = Page(np.array(image)).all(Kind.FIELD)
    assert (box.text, box.box.x) == (typed, 101)


def test_a_text_box_that_was_clicked_is_gone_once_nothing_has_its_shape():
    frame = page("white", "black")
    was_here = Page(frame, text_box=Box(200, 404, 220, 32))
    assert was_here.all(Kind.FIELD, Kind.BUTTON) == Page(frame).all(Kind.FIELD, Kind.BUTTON)


def test_the_shadows_of_round_tiles_are_no_letters():
    image = Image.new("RGB", (700, 760), "#e6e6eb")
    corners = [(100 + 96 * column, 80 + 96 * row) for row in range(6) for column in range(5)]
    for shift, colour in (-4, "#f8f8fa"), (4, "#a8a8c4"):
        for x, y in corners:
            ImageDraw.Draw(image).circle((x + 40 + shift, y + 40 + shift), 40, colour)
    image = image.filter(ImageFilter.GaussianBlur(3))
    for x, y in corners:
        ImageDraw.Draw(image).circle((x + 40, y + 40), 40, "#e6e6eb")
    assert [tile.text for tile in Page(np.array(image)).all(Kind.TILE)] == [""] * 30


@pytest.mark.parametrize(("has_arms", "crosses"), [(True, [(610, 110)]), (False, [])])
def test_a_cross_in_a_tight_ring_is_a_cross_and_the_ring_alone_is_none(has_arms, crosses):
    image = Image.new("RGB", (800, 600), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((600, 100, 618, 118), outline="black")
    for left, right in [(604, 614), (614, 604)] * has_arms:
        pen.line((left, 104, right, 114), "black")
    assert [box.centre for box in controls_in(image).crosses] == crosses
