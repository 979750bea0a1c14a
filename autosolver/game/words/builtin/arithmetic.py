"""Games of numbers: any string of digits, or a true equation such as `48-32=16`.

An equation has whole numbers with no leading zero, at least one operator, the usual precedence,
exact division, and one number on the right. The model's `equations.py` tells Z3 the same.
"""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from string import digits

import numpy as np
from numpy.typing import NDArray

from autosolver.errors import InputError
from autosolver.game.marks import BLANK, Word
from autosolver.game.words.lexicon import MAX_LENGTH, Lexicon
from autosolver.game.words.text import as_word

OPERATORS, POWER = "+-*/", "^"
DIGIT = "d"
"""In a shape, which is an equation with this for each digit, as in `dd-dd=dd`."""
MOST_POWER = 99_999
MOST_TRIED = 3_000_000
"""Left sides that are worked out for one lexicon. Where there are more, so many are drawn."""
MOST_LISTED, SAMPLE = 120_000, 20_000
ZERO_COMMONNESS, POWER_COMMONNESS = 0.01, 0.1
"""Of an equation with a lone zero on the left, which most sites never set; and with a power."""

Numbers = NDArray[np.int64]
_EQUATION = re.compile(r"(?:(?:0|[1-9]\d*)[-+*/^])+(?:0|[1-9]\d*)=(?:0|[1-9]\d*)")
_TYPED = str.maketrans("×x·÷", "***/")


@dataclass(frozen=True)
class Arithmetic:
    """A game of digits or equations, which stands where a language would."""

    signs: str
    """The operators, and `BLANK` if the last tile may stay empty. With none, it is digits."""

    @property
    def base(self) -> str:
        return "equations" if self.signs else "digits"

    name = base

    @property
    def code(self) -> str:
        return self.base if self.signs in ("", OPERATORS) else f"{self.base}:{self.signs}"

    @property
    def alphabet(self) -> str:
        return digits + self.signs + "=" * bool(self.signs)

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(range(5 if self.signs else 3, MAX_LENGTH + 1))

    @property
    def usual_length(self) -> int:
        return 8 if self.signs else 5

    def fold(self, word: str, keep: str = "") -> Word:
        return as_word(word).translate(_TYPED)

    def lexicon(self, length: int, seed: int = 0) -> Lexicon:
        """Every word; or, where those are too many, a sample that the seed chooses."""
        rng = np.random.default_rng(seed)
        words, is_whole = (_equations if self.signs else _digit_strings)(self, length, rng)
        if not words:
            raise InputError(f"no equation of {length} tiles can be made with {self.signs}")
        commonness = {word: commonness_of(word) for word in words}
        if not (is_whole := is_whole and len(words) <= MOST_LISTED):
            luck = rng.exponential(size=len(words)) / [*commonness.values()]
            commonness = {words[at]: commonness[words[at]] for at in luck.argsort()[:SAMPLE]}
        return replace(Lexicon.of(commonness), grammar=self, is_sample=not is_whole)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or word.strip(self.alphabet):
            return False
        return not self.signs or _is_true(word.removesuffix(BLANK))


DIGITS, EQUATIONS = Arithmetic(""), Arithmetic(OPERATORS)


def arithmetic_of(code: str) -> Arithmetic | None:
    """The game that a code names: `digits`, `equations`, or `equations:` and the site's signs."""
    base, colon, signs = code.partition(":")
    if base != EQUATIONS.base or not colon:
        return {DIGITS.code: DIGITS, EQUATIONS.code: EQUATIONS}.get(code)
    known = OPERATORS + POWER + BLANK
    if signs.translate(_TYPED).strip(known) or not signs.strip(BLANK):
        raise InputError(
            f"{code!r} must end in some of {OPERATORS + POWER}, and {BLANK} for a blank last tile"
        )
    return Arithmetic("".join(sign for sign in known if sign in signs.translate(_TYPED)))


def commonness_of(word: Word) -> float:
    has_zero = "=" in word and re.search(r"(?<!\d)0\D.*\d", word)
    return ZERO_COMMONNESS if has_zero else POWER_COMMONNESS if POWER in word else 1.0


@cache
def powers(shape: str) -> dict[str, int]:
    """The value of each spelling of a power, such as `dd^d`. Other shapes with `^` have none."""
    bases = _numbers(shape.index(POWER)) if shape in ("d^d", "dd^d") else ()
    pairs = itertools.product(bases, range(10))
    return {f"{b}^{e}": b**e for b, e in pairs if b**e <= MOST_POWER and (b or e)}


def _is_true(equation: str) -> bool:
    if not _EQUATION.fullmatch(equation):
        return False
    *left, _, right = re.split(r"([-+*/=])", equation)
    values = [powers(re.sub(r"\d", DIGIT, o)).get(o) if POWER in o else int(o) for o in left[::2]]
    if None in values:
        return False
    top, bottom = _fraction(("+", *left[1::2]), [np.array([value]) for value in values])
    return bool(bottom[0] and top[0] == int(right) * bottom[0])


def _numbers(width: int) -> range:
    return range(10 ** (width - 1) if width > 1 else 0, 10**width)


def _digit_strings(_: Arithmetic, length: int, rng: np.random.Generator) -> tuple[list[Word], bool]:
    is_whole = 10**length <= MOST_LISTED
    numbers = range(10**length) if is_whole else np.unique(rng.integers(10**length, size=SAMPLE))
    return [f"{number:0{length}}" for number in numbers], is_whole


def _equations(kind: Arithmetic, length: int, rng: np.random.Generator) -> tuple[list[Word], bool]:
    shapes = [s for width in range(3, length - 1) for s in _shapes(kind.signs, width)]
    sizes = {tuple(s): math.prod(map(_count, s[::2])) for s in shapes if "".join(s).strip(DIGIT)}
    share = min(MOST_TRIED / sum(sizes.values()), 1)
    words: list[Word] = []
    for shape, size in sizes.items():
        tried = np.arange(size) if share == 1 else rng.integers(size, size=math.ceil(size * share))
        room = length - len("".join(shape)) - 1
        least = _numbers(max(room - (BLANK in kind.signs), 1)).start
        found = _true_ones(shape, np.unique(tried), range(least, 10**room))
        words += (word.ljust(length, BLANK) for word in found)
    return words, share == 1


def _shapes(signs: str, width: int) -> Iterator[list[str]]:
    """Operands and operators in turn, which are so many characters in all."""
    powers = ("d^d", "dd^d") if POWER in signs else ()
    for first in (*(DIGIT * count for count in range(1, width + 1)), *powers):
        if len(first) == width:
            yield [first]
        elif len(first) + 1 < width:
            for sign in (sign for sign in signs if sign in OPERATORS):
                yield from ([first, sign, *rest] for rest in _shapes(signs, width - len(first) - 1))


def _count(operand: str) -> int:
    return len(powers(operand) if POWER in operand else _numbers(len(operand)))


def _true_ones(shape: tuple[str, ...], tried: Numbers, results: range) -> Iterator[Word]:
    """`tried` numbers the left sides of this shape."""
    picks = np.unravel_index(tried, [_count(operand) for operand in shape[::2]])
    values = [
        np.array([*powers(operand).values()])[pick]
        if POWER in operand
        else pick + _numbers(len(operand)).start
        for operand, pick in zip(shape[::2], picks, strict=True)
    ]
    top, bottom = _fraction(("+", *shape[1::2]), values)
    result, rest = np.divmod(top, bottom.clip(min=1))
    is_true = (bottom > 0) & (rest == 0) & (results.start <= result) & (result < results.stop)
    columns = [
        (np.array([*powers(operand)])[pick] if POWER in operand else value)[is_true].tolist()
        for operand, pick, value in zip(shape[::2], picks, values, strict=True)
    ]
    form = "{}".join(["", *shape[1::2], "=", ""])
    return itertools.starmap(form.format, zip(*columns, result[is_true].tolist(), strict=True))


def _fraction(signs: tuple[str, ...], values: list[Numbers]) -> tuple[Numbers, Numbers]:
    """The value of a left side, as a numerator and a denominator."""
    total, term, bottom = (np.full_like(values[0], start) for start in (0, 0, 1))
    for sign, value in zip(signs, values, strict=True):
        if sign == "*":
            term = term * value
        elif sign == "/":
            total, bottom = total * value, bottom * value
        else:
            total, term = total + term, bottom * value * (1 if sign == "+" else -1)
    return total + term, bottom
