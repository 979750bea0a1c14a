"""What `verify` adds for digits and equations: the lexicon and the model against brute force."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from string import digits

from autosolver.game.marks import BLANK, Word
from autosolver.game.words.builtin.arithmetic import MOST_POWER, OPERATORS, POWER
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints import equations
from autosolver.model.constraints.encoding import negated
from autosolver.model.constraints.solver import WELL_FORMED, LetterModel

_OPERAND = r"(?:[1-9]?\d\^\d|[1-9]\d*|0)"
_LEFT_SIDE = re.compile(rf"{_OPERAND}(?:[-+*/]{_OPERAND})*")


def brute_force(alphabet: str, length: int) -> set[Word]:
    """Every word, found by trying every string of characters as a left side."""
    if "=" not in alphabet:
        return set(map("".join, itertools.product(digits, repeat=length)))
    characters = [each for each in alphabet if each in digits + OPERATORS + POWER]
    strings = (itertools.product(characters, repeat=width) for width in range(3, length - 1))
    lefts = filter(_LEFT_SIDE.fullmatch, map("".join, itertools.chain(*strings)))
    values = ((left, _value(left)) for left in lefts if not left.isdecimal())
    true = (f"{left}={value}" for left, value in values if value is not None)
    shortest = length - (BLANK in alphabet)
    return {word.ljust(length, BLANK) for word in true if shortest <= len(word) <= length}


def _value(left: str) -> int | None:
    """None unless it is a whole number from 0 up."""
    total = Fraction()
    for term in re.findall(r"[-+]?[^-+]+", left):
        top, bottom = -1 if term[0] == "-" else 1, 1
        for sign, base, exponent in re.findall(r"([*/]?)(\d+)(?:\^(\d))?", term):
            number = int(base) ** int(exponent or 1)
            if exponent and (number > MOST_POWER or base == exponent == "0"):
                return None
            top, bottom = (top, bottom * number) if sign == "/" else (top * number, bottom)
        if not bottom:
            return None
        total += Fraction(top, bottom)
    return int(total) if total >= 0 and total.denominator == 1 else None


def compare_lexicon(lexicon: Lexicon, expected: set[Word]) -> Iterator[str | None]:
    for word in sorted(expected.union(lexicon.words)):
        is_right = word in lexicon and word in expected
        yield None if is_right else f"the lexicon {'has' if word in lexicon else 'lacks'} {word}"


def compare_model(lexicon: Lexicon, expected: set[Word]) -> Iterator[str | None]:
    """Shape by shape, Z3 must allow each expected word, and show that there is no other."""
    model = LetterModel(lexicon.alphabet, lexicon.length)
    by_shape = defaultdict(list)
    for word in sorted(expected):
        by_shape[equations.shape_of(word)].append(word)
    while example := model.word([WELL_FORMED]):
        shape = equations.shape_of(example)
        with model.supposing():
            model.require([equations.has_shape(shape), equations.arithmetic(shape)])
            words = by_shape.pop(shape, [])
            for word in words:
                is_allowed = model.holds([WELL_FORMED, *(model.at(*at) for at in enumerate(word))])
                yield None if is_allowed else f"the model refuses {word}"
            model.require(negated(model.spells(word)) for word in words)
            if extra := model.word([WELL_FORMED]):
                yield f"the model allows {extra}"
        model.require([negated(equations.has_shape(shape))])
    yield from (f"the model refuses {word}" for words in by_shape.values() for word in words)
