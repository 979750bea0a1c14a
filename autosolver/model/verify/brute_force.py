"""The words of a game of numbers by brute force, as a reference for its lexicon and its model."""

import ast
import itertools
import re
from collections.abc import Iterator
from fractions import Fraction
from operator import add, mul, sub
from string import digits
from typing import Any

from autosolver.errors import InputError
from autosolver.game.marks import BLANK, Word
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.expressions import DIGIT, MOST_POWER, POWER

MOST_FREE_TILES = 7
"""Tiles whose every value is tried. Each one more takes over ten times as long."""
_OPERAND = rf"\(*(?:{DIGIT}{{1,2}}\^{DIGIT}|{DIGIT}+)\)*"
_SIDE = re.compile(rf"{_OPERAND}(?:[-+*/]{_OPERAND})*")
_OPERATIONS: dict[type, Any] = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: Fraction}


def brute_force(game: Arithmetic, length: int) -> set[Word]:
    """Every word, found by trying every string of characters, as Python's own parser reads it."""
    if (tried := length - len("=0") * ("=" in game.alphabet)) > MOST_FREE_TILES:
        most = length - tried + MOST_FREE_TILES
        raise InputError(f"there are too many words to try them all: give --length {most} or less")
    if not game.signs:
        strings = map("".join, itertools.product(digits, repeat=length))
        return {word for word in strings if game.target in (None, sum(map(int, word)))}
    shortest = length - (BLANK in game.signs)
    widths = range(3, length - 1) if game.target is None else range(shortest, length + 1)
    values = (pair for width in widths for pair in _sides(game.signs.strip(BLANK), width))
    true = (
        f"{side}={value}" if game.target is None else side
        for side, value in values
        if value == game.target or (game.target is None and value >= 0 and value % 1 == 0)
    )
    return {word.ljust(length, BLANK) for word in true if shortest <= len(word) <= length}


def _sides(signs: str, width: int) -> Iterator[tuple[str, Fraction]]:
    """Each expression of so many characters, with its value."""
    for shape in map("".join, itertools.product(DIGIT + signs, repeat=width)):
        if not (_SIDE.fullmatch(shape) and shape.strip(DIGIT) and _has_sound_brackets(shape)):
            continue
        for side in map("".join, itertools.product(*(digits if c == DIGIT else c for c in shape))):
            try:
                if not re.search(r"(?<!\d)0\d", side):
                    yield side, _value(ast.parse(side.replace(POWER, "**"), mode="eval").body)
            except ArithmeticError:
                continue


def _has_sound_brackets(shape: str) -> bool:
    """Whether brackets pair up, and each pair holds an operator and is an operand of another."""
    while (shorter := re.sub(r"\([^()]*[-+*/][^()]*\)", "#", shape)) != shape:
        shape = shorter
    return shape != "#" and not {"(", ")"} & set(shape)


def _value(node: Any) -> Any:
    if isinstance(node, ast.Constant):
        return node.value
    left, right = _value(node.left), _value(node.right)
    if not isinstance(node.op, ast.Pow):
        return _OPERATIONS[type(node.op)](left, right)
    if left**right > MOST_POWER or left == right == 0:
        raise OverflowError
    return left**right
