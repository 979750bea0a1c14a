"""What `verify` adds for digits and equations: the lexicon and the model against brute force."""

import ast
import itertools
import operator
import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from string import digits
from typing import Any

from autosolver.errors import InputError
from autosolver.game.marks import BLANK, Word
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.expressions import DIGIT, MOST_POWER, POWER, commuted, shape_of
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints import equations
from autosolver.model.constraints.encoding import negated
from autosolver.model.constraints.solver import WELL_FORMED, LetterModel

MOST_TRIED = 7
"""Characters whose every value is tried. Each one more takes over ten times as long."""
_OPERAND = rf"\(*(?:{DIGIT}{{1,2}}\^{DIGIT}|{DIGIT}+)\)*"
_SIDE = re.compile(rf"{_OPERAND}(?:[-+*/]{_OPERAND})*")
_OPERATIONS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
}


def brute_force(game: Arithmetic, length: int) -> set[Word]:
    """Every word, found by trying every string of characters, as Python's own parser reads it."""
    if (tried := length - len("=0") * ("=" in game.alphabet)) > MOST_TRIED:
        most = length - tried + MOST_TRIED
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
    """Whether they pair up, and each pair holds an operator and is an operand of another."""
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


def compare_lexicon(lexicon: Lexicon, expected: set[Word]) -> Iterator[str | None]:
    for word in sorted(expected.union(lexicon.words)):
        is_right = word in lexicon and word in expected
        yield None if is_right else f"the lexicon {'has' if word in lexicon else 'lacks'} {word}"


def compare_orders(expected: set[Word]) -> Iterator[str | None]:
    """Checks that each commuted form of a word is a word, and has the same commuted forms."""
    for word in sorted(expected):
        forms = set(commuted(word))
        wrong = [form for form in forms if form not in expected or set(commuted(form)) != forms]
        yield f"{min(wrong)} is taken for {word}" if wrong else None


def compare_model(game: Arithmetic, length: int, expected: set[Word]) -> Iterator[str | None]:
    """Shape by shape, Z3 must allow each expected word, and show that there is no other."""
    model = LetterModel(game.alphabet, length, game)
    by_shape = defaultdict(list)
    for word in sorted(expected):
        by_shape[shape_of(word)].append(word)
    while example := model.word([WELL_FORMED]):
        shape = shape_of(example)
        with model.supposing():
            model.require([equations.has_shape(shape), equations.arithmetic(game, shape)])
            words = by_shape.pop(shape, [])
            for word in words:
                is_allowed = model.holds([WELL_FORMED, *(model.at(*at) for at in enumerate(word))])
                yield None if is_allowed else f"the model refuses {word}"
            model.require(negated(model.spells(word)) for word in words)
            if extra := model.word([WELL_FORMED]):
                yield f"the model allows {extra}"
        model.require([negated(equations.has_shape(shape))])
    yield from (f"the model refuses {word}" for words in by_shape.values() for word in words)
