"""Expressions such as `(4+5)*10`: their shapes, their values and their commuted forms.

A *shape* is a word with `DIGIT` for each digit, as in `dd-dd=dd`. An *operand* is a whole number
with no leading zero, or a power such as `2^5`. Precedence is as usual, and division is exact.
"""

import ast
import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from autosolver.game.marks import BLANK, Word

OPERATORS, POWER, BRACKETS = "+-*/", "^", "()"
DIGIT = "d"
MOST_POWER = 99_999
POWER_SHAPES = ("d^d", "dd^d")
OPERAND = re.compile(rf"[\d{DIGIT}^]+")
"""The pattern of an operand, in a word or in a shape."""

Quantity = Any
"""Anything that has `+`, `-` and `*`: an integer, an array of them, or a term for Z3."""


def shape_of(word: Word) -> str:
    return re.sub(r"\d", DIGIT, word)


@cache
def side_shapes(signs: str, width: int) -> tuple[str, ...]:
    """The shapes of so many characters that join two or more factors with these signs."""
    return tuple(
        first + operator + rest
        for head in range(1, width - 1)
        for rest in (*_factors(signs, width - head - 1), *side_shapes(signs, width - head - 1))
        for first in _factors(signs, head)
        for operator in signs
        if operator in OPERATORS
    )


def _factors(signs: str, width: int) -> list[str]:
    """The shapes of so many characters that are one operand, or one pair of brackets."""
    inner = side_shapes(signs, width - len(BRACKETS)) if BRACKETS in signs else ()
    return [DIGIT * width, *power_shapes(signs, width), *(f"({shape})" for shape in inner)]


def power_shapes(signs: str, width: int) -> list[str]:
    return [shape for shape in POWER_SHAPES if POWER in signs and len(shape) == width]


def numbers(width: int) -> range:
    """The whole numbers of so many digits."""
    return range(10 ** (width - 1) if width > 1 else 0, 10**width)


@cache
def powers(shape: str) -> dict[str, int]:
    """The value of each spelling of a power of this shape."""
    pairs = itertools.product(numbers(shape.index(POWER)), range(10))
    return {f"{b}^{e}": b**e for b, e in pairs if b**e <= MOST_POWER and (b or e)}


def operand_value(operand: str) -> int | None:
    """The value of an operand, or None if it has a leading zero or is too great a power."""
    if POWER in operand:
        return powers(shape_of(operand)).get(operand)
    return int(operand) if int(operand) in numbers(len(operand)) else None


def imbalance(shape: str, values: Sequence[Quantity], one: Quantity) -> tuple[Quantity, list[Any]]:
    """The left side less the result, multiplied out; and all that the left side divides by.

    `values` are the left side's operands, and then the result. An equation is true if its
    imbalance is zero and no divisor is. The imbalance is linear in each of the values.
    """
    operands, divisors = iter(values), []

    def fraction(node: ast.expr) -> tuple[Quantity, Quantity]:
        if not isinstance(node, ast.BinOp):
            return next(operands), one
        (a, b), (c, d) = fraction(node.left), fraction(node.right)
        if isinstance(node.op, ast.Div):
            divisors.append(c)
            return a * d, b * c
        if isinstance(node.op, ast.Mult):
            return a * c, b * d
        return a * d + c * b if isinstance(node.op, ast.Add) else a * d - c * b, b * d

    top, bottom = fraction(ast.parse(OPERAND.sub("x", _left_side(shape)), mode="eval").body)
    return top - values[-1] * bottom, divisors


def commuted(word: Word) -> list[Word]:
    """The word, and then each other that has the same terms and factors in another order."""
    left = _left_side(word)
    return [form + word[len(left) :] for form in dict.fromkeys(_orders(left, "+-"))]


def _orders(text: str, signs: str) -> Iterator[str]:
    """Every order of a sum's terms or a product's factors, and of what is inside each."""

    def forms(part: str) -> list[str]:
        if signs == "+-":
            return [part[0] + form for form in _orders(part[1:], "*/")]
        inner = _orders(part[2:-1], "+-") if part[1:2] == "(" else ()
        return [f"{part[0]}({form})" for form in inner] or [part]

    for parts in itertools.product(*map(forms, _parts(text, signs))):
        orders = map("".join, itertools.permutations(parts))
        yield from (order[1:] for order in orders if order[0] == signs[0])


def _left_side(word: str) -> str:
    return word.removesuffix(BLANK).partition("=")[0]


def _parts(text: str, signs: str) -> list[str]:
    """The terms of a sum or the factors of a product, each after its sign: `+` or `*` at first."""
    parts, depth = [signs[0]], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if character in signs and not depth:
            parts.append("")
        parts[-1] += character
    return parts
