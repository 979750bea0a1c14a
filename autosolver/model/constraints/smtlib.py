"""A position as an SMT-LIB script that stands alone, and as terms in Z3's own Python API."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import z3

from autosolver.errors import InputError
from autosolver.game.marks import CORRECT, PRESENT, Board, Row, Word, is_solved
from autosolver.game.rules import Rule, lie_variants
from autosolver.game.words.builtin.arithmetic import arithmetic_in
from autosolver.game.words.builtin.expressions import DIGIT
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints import encoding, equations
from autosolver.model.constraints.encoding import FALSE, TRUE, Term, WordTerms, letter_at
from autosolver.model.constraints.solver import is_sat
from autosolver.model.constraints.wishes import Wishes


def script(
    lexicon: Lexicon, boards: Sequence[Board], rule: Rule, wishes: Wishes, lies: int = 0
) -> str:
    """A script that is `sat` if an allowed word fits each board. Its models are those words."""
    lines = ["; pN_C says that the letter at place N, from 0, has the code point C."]
    for number, rows in enumerate(boards, 1):
        own = "\n".join(_lines(lexicon, rows, rule, wishes, lies))
        lines.append(re.sub(r"\bp(?=\d+_\d)", f"board{number}_p", own) if len(boards) > 1 else own)
    return "\n".join([*lines, "(check-sat)\n"])


def _lines(lexicon: Lexicon, rows: Board, rule: Rule, wishes: Wishes, lies: int) -> Iterator[str]:
    word = WordTerms(lexicon.alphabet, lexicon.length)
    yield from (encoding.commands(names, [encoding.exactly_one(names)]) for names in word.places)
    yield from (f"; {row}\n(assert {_row_term(word, row, rule, lies)})" for row in rows)
    yield from (f"; {text}\n(assert {term})" for text, term in wishes.terms(word).items())
    if lexicon.is_sample and (game := arithmetic_in(lexicon)):
        if game.signs:
            raise InputError("equations of this length are too many to write out: give --allowed")
        yield f"(assert {equations.arithmetic(game, DIGIT * lexicon.length)})"
    elif not is_solved(rows):
        yield f"; It is one of {len(lexicon.words):,} words."
        yield from (f"(assert {each})" for each in encoding.word_clauses(lexicon.words, FALSE))


def _row_term(word: WordTerms, row: Row, rule: Rule, lies: int) -> Term:
    """The term that says that the answer gives a row its marks, but for so many false ones."""
    truths = []
    for marks in lie_variants(row.marks, lies):
        green = [TRUE if mark == CORRECT else FALSE for mark in marks]
        yellow = [TRUE if mark == PRESENT else FALSE for mark in marks]
        truths.append(encoding.row_rule(word.row(row.guess, green, yellow), rule))
    return encoding.any_of(truths)


class Secret:
    """A board's secret, one of `words`, in Z3's main context, for users to add constraints to."""

    def __init__(
        self, lexicon: Lexicon, rows: Board, rule: Rule, words: Sequence[Word], lies: int = 0
    ) -> None:
        word = WordTerms(lexicon.alphabet, lexicon.length)
        self._places, self._words = word.places, sorted(words)
        self._rows = [_row_term(word, row, rule, lies) for row in rows]
        self.letters = _letters(lexicon.alphabet, lexicon.length)
        """For each place, a Boolean for each letter."""

    @property
    def constraints(self) -> list[z3.BoolRef]:
        """A whole model: one for each row so far, and then that the letters spell a candidate."""
        return list(self._constraints)

    @cached_property
    def _constraints(self) -> z3.AstVector:
        one_each = map(encoding.exactly_one, self._places)
        listed = encoding.all_of([*one_each, *encoding.word_clauses(self._words, FALSE)])
        names = (name for place in self._places for name in place)
        return z3.parse_smt2_string(encoding.commands(names, [*self._rows, listed]))

    def has(self, letter: str) -> z3.BoolRef:
        """The constraint that the secret holds a letter."""
        return z3.Or([place.get(letter, z3.BoolVal(False)) for place in self.letters])

    def solve(self, *more: z3.BoolRef) -> Word | None:
        """A candidate that meets these constraints too. They are forgotten afterwards."""
        return next(self.solutions(*more), None)

    def solutions(self, *more: z3.BoolRef) -> Iterator[Word]:
        """Every candidate that meets these constraints too."""
        solver, asked = self._solver, z3.FreshBool()
        solver.add(z3.Implies(asked, z3.And(*more, z3.BoolVal(True))))
        while is_sat(solver, asked):
            model = solver.model()
            found = [next(c for c, b in place.items() if model[b]) for place in self.letters]
            yield "".join(found)
            others = (z3.Not(place[c]) for place, c in zip(self.letters, found, strict=True))
            solver.add(z3.Or(z3.Not(asked), *others))

    @cached_property
    def _solver(self) -> z3.Solver:
        solver = z3.Solver()
        solver.add(self.constraints[-1])  # not the rows: a candidate may fit only by a misread
        return solver


@lru_cache(maxsize=4)
def _letters(alphabet: str, length: int) -> tuple[dict[str, z3.BoolRef], ...]:
    return tuple({c: z3.Bool(letter_at(at, c)) for c in alphabet} for at in range(length))
