"""The coloured squares, circles and hearts of share grids, and the marks that they stand for."""

import re

from autosolver.errors import InputError
from autosolver.game.marks import MARKS

_FORMS = ("square", "circle", "heart")
_COLOURS = {
    "green": "🟩🟢💚", "yellow": "🟨🟡💛", "orange": "🟧🟠🧡", "blue": "🟦🔵💙", "red": "🟥🔴❤",
    "purple": "🟪🟣💜", "brown": "🟫🟤🤎", "black": "⬛⚫🖤", "white": "⬜⚪🤍",
}  # fmt: skip
SHAPES = "".join(_COLOURS.values())
_SMALL_SQUARES = str.maketrans("◼◾▪■🔲◻◽▫□🔳", "⬛" * 5 + "⬜" * 5)
_NAME = "|".join(_COLOURS)
_SHORT_CODE = re.compile(rf":(?:large_)?({_NAME})(?:_large|_medium|_small)*_({'|'.join(_FORMS)}):")
_SCHEMES = (
    ("green", "yellow", "black white"),
    ("orange", "blue", "black white"),
    ("green", "orange", "black white"),
    ("green", "blue", "black white"),
    ("green", "purple", "black white"),
    ("red", "yellow", "blue"),
    ("green", "yellow", "red"),
)
"""The colours that games use for correct, present and absent, commonest first."""


def with_shapes(text: str) -> str:
    """The text with the shape for each chat short code, and squares of one size."""
    text = text.translate(_SMALL_SQUARES)
    return _SHORT_CODE.sub(lambda code: _COLOURS[code[1]][_FORMS.index(code[2])], text)


def named_squares(text: str) -> str:
    """The text with a square for each name of a colour."""
    return re.sub(f"{_NAME}|gr[ae]y", lambda name: _COLOURS.get(name[0], "⬛")[0], text)


def shape_meanings(text: str) -> dict[str, str]:
    """The mark of each shape, by the first scheme that has all the colours in a text's rows."""
    rows = re.findall(f"(?:[{SHAPES}][ ,]*+){{3,}}", named_squares(text.lower()))
    seen = set("".join(rows) or text).intersection(SHAPES)
    for shapes in _COLOURS.values():
        if len(alike := [shape for shape in shapes if shape in seen]) > 1:
            raise InputError(f"{' and '.join(alike)} are different hints: use one, or G, Y and B")
    schemes = [*map(_marks_of, _SCHEMES)]
    # Red and yellow fit two schemes. Only that in which red is correct mixes their shapes.
    is_unsure = seen <= {*_COLOURS["red"], *_COLOURS["yellow"]} and seen != {"🟥", "🟡"}
    return next((each for each in schemes if seen <= each.keys() and not is_unsure), schemes[0])


def _marks_of(scheme: tuple[str, str, str]) -> dict[str, str]:
    named = zip(MARKS, map(str.split, scheme), strict=True)
    return {shape: mark for mark, names in named for name in names for shape in _COLOURS[name]}
