"""Boards drawn from a description, so that a test knows just what a picture shows."""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from autosolver.game.rules import score
from autosolver.vision.geometry import Box

FIXTURES = Path(__file__).parents[2] / "fixtures"
SCREENSHOTS = FIXTURES / "screenshots"
FONTS = ("DejaVuSans-Bold", "DejaVuSerif", "DejaVuSansMono", "STIXGeneralBol", "cmss10")
CLASSIC = ("#6aaa64", "#c9b458", "#787c7e")
QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
GUESSES = ("moist", "crush", "rhino")
MARKS = ("BBYBB", "GYBBY", "YGYBB")


@cache
def font_of(name, size):
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf"), size)


@dataclass(frozen=True)
class Scene:
    guesses: tuple = GUESSES
    answer: str = "chair"
    typed: str = ""
    rows: int = 6
    size: int = 50
    aspect: float = 1.0
    gap: int = 5
    rounding: float = 0.0
    colours: tuple = CLASSIC
    marking: str = "fill"
    page: str = "#ffffff"
    ink: str = "#1a1a1b"
    line: str = "#d3d6da"
    font: str = FONTS[0]
    capitals: bool = True
    margin: int = 60
    keyboard: tuple = ()
    key_colour: str = "#c5c8cc"

    @property
    def marks(self):
        return tuple(score(guess, self.answer) for guess in self.guesses)

    def tile(self, row, column):
        width = round(self.size * self.aspect)
        x = self.margin + column * (width + self.gap)
        return Box(x, self.margin + row * (self.size + self.gap), width, self.size)

    def key(self, row, column):
        top = self.tile(self.rows, 0).y + 25
        return Box(10 + 18 * row + 38 * column, top + 52 * row, 33, 46)

    def image(self):
        last = self.tile(self.rows - 1, len(self.answer) - 1)
        width = max(last.right + self.margin, 520 if self.keyboard else 0)
        height = last.bottom + self.margin + 60 * len(self.keyboard)
        image = Image.new("RGB", (width, height), self.page)
        pen = ImageDraw.Draw(image)
        rows = [*zip(self.guesses, self.marks, strict=True), (self.typed, "")]
        for row in range(self.rows):
            word, marks = rows[row] if row < len(rows) else ("", "")
            for column in range(len(self.answer)):
                place = slice(column, column + 1)
                self._draw_tile(pen, self.tile(row, column), word[place], marks[place])
        for row, letters in enumerate(self.keyboard):
            for column, letter in enumerate(letters):
                key = self.key(row, column)
                pen.rounded_rectangle(corners(key), 4, self.key_colour)
                pen.text(key.centre, letter.upper(), self.ink, font_of(self.font, 18), "mm")
        return image

    def frame(self):
        return np.asarray(self.image())

    def _draw_tile(self, pen, box, letter, mark):
        colour = dict(zip("GYB", self.colours, strict=True)).get(mark)
        fill, line, ink, width = None, self.line, self.ink, 2
        if mark and self.marking == "fill":
            fill, line, ink = colour, colour, "white"
        elif mark and self.marking == "letter":
            ink = colour
        elif mark == "G" and self.marking == "mono":
            fill, line, ink = self.ink, self.ink, self.page
        elif mark == "Y" and self.marking == "mono":
            line, width = self.ink, max(self.size // 14, 2)
        side = min(box.width, box.height)
        pen.rounded_rectangle(corners(box), round(self.rounding * (side - 2)), fill, line, width)
        if mark and self.marking == "circle":
            pen.circle((box.middle_x - 0.5, box.middle_y - 0.5), 0.41 * side, colour)
            ink = "white"
        text = letter.upper() if self.capitals else letter
        pen.text(box.centre, text, ink, font_of(self.font, round(0.52 * side)), "mm")


def corners(box):
    return box.x, box.y, box.right - 1, box.bottom - 1


def degraded(image, scale=1.0, blur=0.0, tint=(1, 1, 1), quality=None):
    """The frame of an image that has been through a night filter and a chat app."""
    size = (round(image.width * scale), round(image.height * scale))
    image = image.resize(size, Image.Resampling.BICUBIC).filter(ImageFilter.GaussianBlur(blur))
    image = Image.fromarray((np.asarray(image) * np.array(tint)).astype(np.uint8))
    if quality:
        packed = io.BytesIO()
        image.save(packed, "JPEG", quality=quality)
        image = Image.open(packed)
    return np.asarray(image)


def photographed(image, dice):
    """The image on a screen that a camera sees askew: unevenly lit, striped, blurred and noisy."""
    width, height = image.size
    side = round(dice.uniform(0.95, 1.5) * max(image.size))
    turn = cv2.getRotationMatrix2D((0, 0), dice.uniform(-25, 25), 0.75 * side / max(image.size))
    ends = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    askew = [[dice.uniform(-0.06, 0.06) * length for length in image.size] for _ in ends]
    seen = (ends + askew - (width / 2, height / 2)) @ turn[:, :2].T + side / 2
    view = cv2.getPerspectiveTransform(ends, np.float32(seen))
    desk = [dice.randint(20, 120)] * 3
    photo = cv2.warpPerspective(np.asarray(image), view, (side, side), borderValue=desk)
    down, across = np.mgrid[:side, :side].astype(np.float32)[..., None] / side
    light = dice.uniform(0.7, 0.95) + dice.uniform(-0.2, 0.2) * (down - 0.5)
    light += dice.uniform(-0.2, 0.2) * (across - 0.5)
    light *= 1 + dice.uniform(0, 0.03) * np.sin(dice.uniform(150, 600) * (across + 0.3 * down))
    glare = np.exp(-((across - dice.random()) ** 2 + (down - dice.random()) ** 2) / 0.08)
    cast = np.float32([dice.uniform(0.85, 1.05), 0.95, dice.uniform(0.8, 1.1)])
    photo = photo * light * cast + dice.uniform(0, 15) + dice.uniform(0, 30) * glare
    photo = cv2.GaussianBlur(photo, (0, 0), dice.uniform(0.5, 1.3))
    photo += np.random.default_rng(side).normal(0, dice.uniform(1, 5), photo.shape)
    photo = Image.fromarray(photo.clip(0, 255).astype(np.uint8))
    return Image.fromarray(degraded(photo, quality=dice.randint(70, 92)))


def scribbled(image, box, tile_size, dice):
    """The image with a ring or a line drawn by hand across some of the tiles in a box."""
    along = np.linspace(-1, 1, 80)
    x = box.x + dice.uniform(0.25, 0.75) * box.width
    y = box.y + dice.uniform(0.15, 0.85) * box.height
    reach, wobble = dice.uniform(0.9, 2.4) * tile_size, np.sin(dice.uniform(2, 6) * along)
    if dice.random() < 0.5:
        rise = dice.uniform(0.5, 1.1) * tile_size + 3 * wobble
        points = x + reach * np.cos(3.4 * along), y + rise * np.sin(3.4 * along) + 4 * along
    else:
        points = x + reach * along, y + dice.uniform(-0.7, 0.7) * reach * along + 4 * wobble
    colour = dice.choice(["#ff3b30", "#e02020", "#ff0000", "#007aff", "#d020c0", "#000000"])
    thickness = max(round(dice.uniform(0.04, 0.13) * tile_size), 2)
    path = np.int32(np.stack(points, axis=1) * 16)
    pixels = np.array(image)
    cv2.polylines(pixels, [path], False, ImageColor.getrgb(colour), thickness, cv2.LINE_AA, 4)
    return Image.fromarray(pixels)
