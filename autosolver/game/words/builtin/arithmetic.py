"""Games of numbers: digits, true equations such as `48-32=16`, and either with a target.

With a target, digits add up to it, and an expression such as `6*9-12` equals it. The model's
`equations.py` tells Z3 the same.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from string import digits
from typing import Self

import numpy as np
from numpy.typing import NDArray

from autosolver.errors import InputError
from autosolver.game.marks import BLANK, Word
from autosolver.game.words.builtin import expressions
from autosolver.game.words.builtin.expressions import (
    BRACKETS,
    DIGIT,
    OPERAND,
    OPERATORS,
    POWER,
    imbalance,
    numbers,
    powers,
)
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.text import as_word

ALL_SIGNS = OPERATORS + POWER + BRACKETS + BLANK
MOST_TILES = 11
MOST_TARGET = 999_999_999
"""The greatest target. With a greater, working out an expression could pass 64 bits."""
MOST_CHOICES = 3_000_000
"""The most choices of operands that are tried for a lexicon. Past that, so many are drawn."""
MOST_LISTED, SAMPLE_SIZE = 120_000, 20_000
ZERO_COMMONNESS, POWER_COMMONNESS = 0.01, 0.1

_Values = NDArray[np.int64]
_TYPED = str.maketrans("×x·÷−", "***/-")
_CODE = re.compile(r"(digits|equations(?::(?P<signs>[^=]*))?)(?:=(?P<target>-?\d{1,30}))?")


@dataclass(frozen=True)
class Arithmetic:
    """A game of digits or equations, which stands where a language would."""

    signs: str
    """The game's signs, in order; none for digits. `BLANK` lets the last tile be empty."""
    target: int | None = None

    def __post_init__(self) -> None:
        if abs(self.target or 0) > MOST_TARGET:
            raise InputError(f"the target must be within {MOST_TARGET:,} of 0, not {self.target}")

    @classmethod
    def of_keys(cls, keys: Iterable[str], target: int | None = None) -> Self:
        """The game that keys with these labels play. Labels that are no sign are ignored."""
        labels = {key.translate(_TYPED) for key in keys}
        labels |= set(BRACKETS) if labels & set(BRACKETS) else set()
        signs = "".join(sign for sign in ALL_SIGNS if sign in labels)
        return cls(signs if labels & set(OPERATORS + POWER) else "", target)

    @property
    def base(self) -> str:
        return "equations" if self.signs else "digits"

    name = base

    @property
    def code(self) -> str:
        """The game as `--lang` names it."""
        signs = "" if self.signs in ("", OPERATORS) else f":{self.signs}"
        return self.base + signs + ("" if self.target is None else f"={self.target}")

    @property
    def alphabet(self) -> str:
        return digits + self.signs + "=" * self._has_result

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(range(5 if self._has_result else 3, MOST_TILES + 1))

    @property
    def usual_length(self) -> int:
        return 8 if self._has_result else 6 if self.signs else 5

    @property
    def _has_result(self) -> bool:
        """Whether a word ends in `=` and a number."""
        return bool(self.signs) and self.target is None

    def fold(self, word: str) -> Word:
        """A word with the plain sign for each of `×`, `÷` and the like."""
        return as_word(word).translate(_TYPED)

    def shapes(self, length: int) -> frozenset[str]:
        """Every shape that a word of this length may have."""
        return _shapes(self.signs, self._has_result, length)

    def lexicon(self, length: int, seed: int = 0) -> Lexicon:
        """Every word; or, where those are too many, a sample that the seed chooses."""
        draw = _Sampler(seed)
        words = (_equations if self.signs else _digit_strings)(self, length, draw)
        if not words:
            made = "a true equation" if self.target is None else self.target
            raise InputError(f"no {length} {'tiles' if self.signs else 'digits'} make {made}")
        commonness = {word: commonness_of(word) for word in words}
        if is_sample := draw.is_partial or len(words) > MOST_LISTED:
            luck = draw.rng.exponential(size=len(words)) / [*commonness.values()]
            commonness = {words[at]: commonness[words[at]] for at in luck.argsort()[:SAMPLE_SIZE]}
        return replace(Lexicon.of(commonness), grammar=self, is_sample=is_sample)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or word.strip(self.alphabet) or len(word) > MOST_TILES:
            return False
        if (shape := expressions.shape_of(word)) not in self.shapes(len(word)):
            return False
        if not self.signs:
            return self.target in (None, sum(map(int, word)))
        operands = [*map(expressions.operand_value, OPERAND.findall(word))]
        if None in operands:
            return False
        values = [value for value in (*operands, self.target) if value is not None]
        difference, divisors = imbalance(shape, values, 1)
        return difference == 0 and all(divisors)


DIGITS, EQUATIONS = Arithmetic(""), Arithmetic(OPERATORS)


def arithmetic_of(code: str) -> Arithmetic | None:
    """The game that a code names, such as `digits`, `digits=20` or `equations:+-*/()=42`."""
    if not (found := _CODE.fullmatch(code)):
        return None
    signs = OPERATORS * (found[1] == EQUATIONS.base) if found["signs"] is None else found["signs"]
    game = Arithmetic.of_keys(signs, None if found["target"] is None else int(found["target"]))
    if signs.translate(_TYPED).strip(ALL_SIGNS) or game.base != found[1].partition(":")[0]:
        raise InputError(
            f"{found[1]!r} must end in some of {OPERATORS + POWER}, with {BRACKETS} for brackets "
            f"and {BLANK} for a blank last tile"
        )
    return game


def with_target(code: str, target: int | None) -> str:
    """The code of a language, as `--target` changes it."""
    if target is None:
        return code
    if not (game := arithmetic_of(code.lower())):
        raise InputError("a target is for --lang equations or --lang digits")
    return replace(game, target=target).code


def arithmetic_in(lexicon: Lexicon) -> Arithmetic | None:
    """The game of numbers that a lexicon lists, if it lists one."""
    return lexicon.grammar if isinstance(lexicon.grammar, Arithmetic) else None


def commonness_of(word: Word) -> float:
    """How common a word of digits or an equation is. Sites avoid lone zeros and powers."""
    has_zero = not word.isdecimal() and re.search(r"(?<!\d)0", word.partition("=")[0])
    return ZERO_COMMONNESS if has_zero else POWER_COMMONNESS if POWER in word else 1.0


@lru_cache(maxsize=16)
def _shapes(signs: str, has_result: bool, length: int) -> frozenset[str]:
    if not signs:
        return frozenset([DIGIT * length])
    results = [f"={DIGIT * count}" for count in range(1, length)] if has_result else [""]
    ends = [result + blank for result in results for blank in {"", BLANK * (BLANK in signs)}]
    return frozenset(
        side + end
        for end in ends
        for sides in (expressions.side_shapes, expressions.power_shapes)
        for side in sides(signs, length - len(end))
    )


class _Sampler:
    """Draws samples by a seed, and remembers whether any left something out."""

    def __init__(self, seed: int) -> None:
        self.rng, self.is_partial = np.random.default_rng(seed), False

    def some(self, size: int, most: float) -> _Values:
        """All numbers below `size`, or about `most` of them if that is fewer."""
        if size <= most:
            return np.arange(size)
        self.is_partial = True
        return np.unique(self.rng.integers(size, size=math.ceil(most)))


def _digit_strings(game: Arithmetic, length: int, draw: _Sampler) -> list[Word]:
    """The words of a game of digits, grown from starts that can reach the target."""
    starts = sums = np.zeros(1, dtype=np.int64)
    for left in reversed(range(length)):
        starts, sums = (np.add.outer(each, range(10)).ravel() for each in (10 * starts, sums))
        if game.target is not None:
            can_reach = (sums <= game.target) & (game.target <= sums + 9 * left)
            starts, sums = starts[can_reach], sums[can_reach]
        kept = draw.some(len(starts), MOST_LISTED)
        starts, sums = starts[kept], sums[kept]
    return [f"{number:0{length}}" for number in starts.tolist()]


def _equations(game: Arithmetic, length: int, draw: _Sampler) -> list[Word]:
    shapes = [_Shape(shape, game.target) for shape in sorted(game.shapes(length))]
    share = MOST_CHOICES / max(1, sum(shape.choices for shape in shapes))
    return [word for shape in shapes for word in shape.true_words(draw, share)]


class _Shape:
    """Lists the true words of one shape. It solves for the widest number, and tries the others."""

    def __init__(self, shape: str, target: int | None) -> None:
        self._shape, operands = shape, OPERAND.findall(shape)
        self._ranges = [range(len(powers(o))) if POWER in o else numbers(len(o)) for o in operands]
        self._ranges += [] if target is None else [range(target, target + 1)]
        self._powers = {at: powers(o) for at, o in enumerate(operands) if POWER in o}
        plain = (at for at in range(len(self._ranges)) if at not in self._powers)
        self._unknown = max(plain, key=lambda at: len(self._ranges[at]))
        self._sizes = [1 if at == self._unknown else len(r) for at, r in enumerate(self._ranges)]
        self.choices = math.prod(self._sizes)

    def true_words(self, draw: _Sampler, share: float) -> Iterable[Word]:
        """The true words that this share of the choices gives."""
        picks = np.unravel_index(draw.some(self.choices, share * self.choices), self._sizes)
        rows = self._solved(np.add(picks, [[each.start] for each in self._ranges]), draw)
        rows = rows[:, np.all([np.ones(rows.shape[1]), *self._imbalance(rows)[1]], axis=0)]
        columns = (
            np.array([*self._powers[at]])[row] if at in self._powers else row
            for at, row in enumerate(rows)
        )
        return map(OPERAND.sub("{}", self._shape).format, *(each.tolist() for each in columns))

    def _solved(self, rows: _Values, draw: _Sampler) -> _Values:
        """The choices that balance, with the unknown filled in. Some balance whatever it is."""
        allowed = self._ranges[self._unknown]
        at_start = self._imbalance(rows)[0]
        rows[self._unknown] += 1
        slope = at_start - self._imbalance(rows)[0]
        steps, rest = np.divmod(at_start, np.where(slope, slope, 1))
        single = np.flatnonzero((slope != 0) & (rest == 0) & (steps >= 0) & (steps < len(allowed)))
        free = np.flatnonzero((slope == 0) & (at_start == 0))
        choice, step = np.divmod(draw.some(len(free) * len(allowed), SAMPLE_SIZE), len(allowed))
        rows = rows[:, np.concatenate([single, free[choice]])]
        rows[self._unknown] = allowed.start + np.concatenate([steps[single], step])
        return rows

    def _imbalance(self, rows: _Values) -> tuple[_Values, list[_Values]]:
        values = [
            np.array([*self._powers[at].values()])[row] if at in self._powers else row
            for at, row in enumerate(rows)
        ]
        return imbalance(self._shape, values, np.ones_like(values[0]))
