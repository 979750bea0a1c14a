"""Boards drawn with any marks, right or wrong."""

from PIL import Image, ImageDraw, ImageFont

from autosolver.game.marks import Row
from autosolver.game.rules import score_standard

_FILLS = {"G": "#6aaa64", "Y": "#c9b458", "B": "#787c7e"}
ODD_GAME = (Row("freer", "BYYGG"), Row("visit", "YGBBB"), Row("river", "GGGGG"))
"""Its repeated letters are scored by no known rule."""


def scored(words, scorer=score_standard):
    return [Row(word, scorer(word, words[-1])) for word in words]


def draw_board(path, rows):
    image = Image.new("RGB", (520, 600), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(36)
    for row in range(6):
        for column in range(5):
            x, y = 90 + 68 * column, 90 + 68 * row
            if row >= len(rows):
                pen.rectangle((x, y, x + 61, y + 61), outline="#d3d6da", width=2)
                continue
            pen.rectangle((x, y, x + 61, y + 61), _FILLS[rows[row].marks[column]])
            pen.text(
                (x + 31, y + 31),
                rows[row].guess[column].upper(),
                "white",
                font,
                "mm",
                stroke_width=1,
            )
    image.save(path)
