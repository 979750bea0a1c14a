"""True equations as Z3 terms over the letters of a word.

The grammar is a few clauses. The arithmetic is a sum of products in bit-vectors for each shape,
such as `dd-dd=dd`. Eleven tiles have thousands of shapes, so they are tried one at a time.
"""

import math
import re
from collections.abc import Iterator, Sequence
from string import digits
from typing import NamedTuple

from autosolver.game.marks import BLANK, Word
from autosolver.game.words.builtin.arithmetic import DIGIT, MOST_POWER, POWER, powers
from autosolver.model.constraints.encoding import (
    FALSE,
    TRUE,
    Term,
    all_of,
    any_of,
    implies,
    letter_at,
    negated,
)

DIGIT_BITS = 4


class Operand(NamedTuple):
    start: int
    shape: str

    @property
    def most(self) -> int:
        return MOST_POWER if POWER in self.shape else int("9" * len(self.shape))


Product = list[Operand]


def grammar(alphabet: str, length: int) -> Iterator[Term]:
    """Numbers with no leading zero and one sign between each two, of which `=` is the last."""
    places, operators = (
        range(length),
        alphabet.translate(dict.fromkeys(map(ord, digits + "=" + BLANK))),
    )
    digit, equals = ([_among(at, kind) for at in places] for kind in (digits, "="))
    operator = [_among(at, operators) for at in places]
    blank = [_among(at, BLANK * (BLANK in alphabet)) for at in places]
    yield from (digit[0], any_of(equals), any_of(operator), any_of([digit[-1], blank[-1]]))
    for at in places[:-1]:
        yield negated(blank[at])
        yield any_of([digit[at], digit[at + 1]])
        yield implies(equals[at], negated(any_of([*equals[at + 1 :], *operator[at + 1 :]])))
        yield implies(_starts_with_zero(at), negated(digit[at + 1]))


def no_lone_zero(length: int) -> Term:
    """That no number on the left side is a lone zero."""
    return all_of(
        implies(_starts_with_zero(at), letter_at(at - 1, "=") if at else FALSE)
        for at in range(length)
    )


def shape_of(word: Word) -> str:
    return re.sub(r"\d", DIGIT, word)


def has_shape(shape: str) -> Term:
    return all_of(_among(at, digits if c == DIGIT else c) for at, c in enumerate(shape))


def arithmetic(shape: str) -> Term:
    """That a word is a true equation, given that it has this shape."""
    if "=" not in shape:
        return TRUE
    sides, divisors = _sides(shape)
    bits = max(sum(math.prod(each.most for each in p) for p in side) for side in sides).bit_length()
    left, right = (
        _fold("bvadd", [_fold("bvmul", [_value(each, bits) for each in p]) for p in side])
        for side in sides
    )
    operands = sorted({each for side in sides for product in side for each in product})
    facts = [
        *(_is_power(each) for each in operands if POWER in each.shape),
        *(f"(distinct {_value(each, bits)} (_ bv0 {bits}))" for each in divisors),
    ]
    return all_of([*facts, f"(= {left} {right})"])


def _sides(shape: str) -> tuple[tuple[list[Product], list[Product]], list[Operand]]:
    """The equation multiplied out, so that it neither divides nor subtracts; and its divisors."""
    sides: tuple[list[Product], list[Product]] = ([], [])
    divisors: list[Operand] = []
    product: Product = []
    for found in re.finditer(rf"([-+*/=]?)([{DIGIT}^]+)", shape):
        sign, operand = found[1], Operand(found.start(2), found[2])
        if sign == "*":
            product.append(operand)
        elif sign == "/":
            divisors.append(operand)
            for other in (other for side in sides for other in side if other is not product):
                other.append(operand)
        else:
            product = [operand, *divisors]
            sides[sign in ("-", "=")].append(product)
    return sides, divisors


def _value(operand: Operand, bits: int) -> Term:
    if POWER in operand.shape:
        value = f"(_ bv0 {bits})"
        for spelling, number in powers(operand.shape).items():
            value = f"(ite {_spells(operand.start, spelling)} (_ bv{number} {bits}) {value})"
        return value
    places = range(operand.start, operand.start + len(operand.shape))[::-1]
    return _fold(
        "bvadd",
        [f"(bvmul (_ bv{10**n} {bits}) {_digit(at, bits)})" for n, at in enumerate(places)],
    )


def _digit(position: int, bits: int) -> Term:
    set_in = ("".join(d for d in digits if int(d) >> bit & 1) for bit in range(DIGIT_BITS)[::-1])
    binary = " ".join(f"(ite {_among(position, some)} #b1 #b0)" for some in set_in)
    return f"((_ zero_extend {bits - DIGIT_BITS}) (concat {binary}))"


def _is_power(operand: Operand) -> Term:
    return any_of(_spells(operand.start, spelling) for spelling in powers(operand.shape))


def _spells(start: int, text: str) -> Term:
    return all_of(letter_at(*place) for place in enumerate(text, start))


def _among(position: int, letters: str) -> Term:
    return any_of(letter_at(position, letter) for letter in letters)


def _starts_with_zero(position: int) -> Term:
    follows_digit = _among(position - 1, digits) if position else FALSE
    return all_of([letter_at(position, "0"), negated(follows_digit)])


def _fold(operator: str, terms: Sequence[Term]) -> Term:
    return f"({operator} {' '.join(terms)})" if len(terms) > 1 else terms[0]
