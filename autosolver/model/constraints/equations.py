"""The rule of a game of numbers, as Z3 terms over the letters of a word.

The grammar is the list of shapes, such as `dd-dd=dd`. The arithmetic of a shape is in bit-vectors.
Eleven tiles have thousands of shapes, so they are tried one at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from string import digits

from autosolver.game.words.builtin import expressions
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.expressions import DIGIT, OPERAND, POWER, imbalance, powers
from autosolver.model.constraints import encoding
from autosolver.model.constraints.encoding import Term, all_of, any_of, implies, letter_at, negated

DIGIT_BITS = 4


@dataclass(frozen=True)
class _BitVector:
    """A bit-vector term that Python's operators combine, so that `imbalance` can work with it."""

    term: Term

    def __add__(self, other: "_BitVector") -> "_BitVector":
        return _BitVector(f"(bvadd {self.term} {other.term})")

    def __sub__(self, other: "_BitVector") -> "_BitVector":
        return _BitVector(f"(bvsub {self.term} {other.term})")

    def __mul__(self, other: "_BitVector") -> "_BitVector":
        return _BitVector(f"(bvmul {self.term} {other.term})")


def digit_names(length: int) -> list[Term]:
    """For each position, the Boolean that says that it holds a digit. `grammar` defines them."""
    return [letter_at(at, DIGIT) for at in range(length)]


def grammar(game: Arithmetic, length: int, unless: Term) -> Iterator[Term]:
    """Facts that give the word a shape of the game's and no leading zero, unless a term holds."""
    yield from (f"(= {name} {_among(at, digits)})" for at, name in enumerate(digit_names(length)))
    yield from encoding.word_clauses(sorted(game.shapes(length)), unless)
    for at in range(length - 1 if game.signs else 0):
        yield any_of([unless, implies(_starts_with_zero(at), negated(_among(at + 1, digits)))])


def no_lone_zero(game: Arithmetic, length: int) -> Term:
    """The term that says that no operand of an expression is a lone zero. A result may be."""
    return all_of(
        implies(_starts_with_zero(at), _among(at - 1, "=" if "=" in game.alphabet else ""))
        for at in range(length if game.signs else 0)
    )


def has_shape(shape: str) -> Term:
    """The term that says that the word has a shape."""
    return all_of(_among(at, digits if c == DIGIT else c) for at, c in enumerate(shape))


def arithmetic(game: Arithmetic, shape: str) -> Term:
    """The term that says that a word of this shape keeps the game's rule."""
    if not game.signs:
        return encoding.TRUE if game.target is None else _adds_up(len(shape), game.target)
    operands = [(found.start(), found[0]) for found in OPERAND.finditer(shape)]
    targets = [] if game.target is None else [game.target]
    # The width holds the imbalance of the greatest operands, all added, so that nothing overflows.
    most = [expressions.MOST_POWER if POWER in o else 10 ** len(o) - 1 for _, o in operands]
    *most, result = most + [max(abs(target), 1) for target in targets]
    bits = imbalance(shape.replace("-", "+"), [*most, -result], 1)[0].bit_length()
    values = [_value(*each, bits) for each in operands] + [_number(t, bits) for t in targets]
    difference, divisors = imbalance(shape, values, _number(1, bits))
    zero = _number(0, bits).term
    facts = [
        *(any_of(_spells(at, c) for c in powers(each)) for at, each in operands if POWER in each),
        *(f"(distinct {divisor.term} {zero})" for divisor in divisors),
    ]
    return all_of([*facts, f"(= {difference.term} {zero})"])


def _adds_up(length: int, target: int) -> Term:
    bits = (9 * length + abs(target)).bit_length()
    total = sum((_digit(at, bits) for at in range(length)), _number(0, bits))
    return f"(= {total.term} {_number(target, bits).term})"


def _number(value: int, bits: int) -> _BitVector:
    return _BitVector(f"(_ bv{value % 2**bits} {bits})")


def _value(start: int, operand: str, bits: int) -> _BitVector:
    """The value of the operand of this shape that starts at a position."""
    value = _number(0, bits)
    if POWER in operand:
        for spelling, power in powers(operand).items():
            choice = f"{_spells(start, spelling)} {_number(power, bits).term} {value.term}"
            value = _BitVector(f"(ite {choice})")
        return value
    places = enumerate(reversed(range(start, start + len(operand))))
    return sum((_number(10**n, bits) * _digit(at, bits) for n, at in places), value)


def _digit(position: int, bits: int) -> _BitVector:
    set_in = ("".join(d for d in digits if int(d) >> bit & 1) for bit in range(DIGIT_BITS)[::-1])
    binary = " ".join(f"(ite {_among(position, some)} #b1 #b0)" for some in set_in)
    return _BitVector(f"((_ zero_extend {bits - DIGIT_BITS}) (concat {binary}))")


def _spells(start: int, text: str) -> Term:
    return all_of(letter_at(*place) for place in enumerate(text, start))


def _among(position: int, letters: str) -> Term:
    """The term that says that a position holds one of some letters. None before the first does."""
    return any_of(letter_at(position, letter) for letter in letters if position >= 0)


def _starts_with_zero(position: int) -> Term:
    return all_of([letter_at(position, "0"), negated(_among(position - 1, digits))])
