"""A proof that the rule of a row is the reference scorer, for all guesses and answers at once.

Letters are bit-vectors here, and the rule is the very text that live play loads. Only equalities
between letters matter, and two words hold at most twice their length in different letters, so
what is proved for these letters holds for any alphabet.
"""

from collections.abc import Iterable

import z3

from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Marks, Word
from autosolver.game.rules import Rule
from autosolver.model.constraints.encoding import (
    RowTerms,
    Term,
    all_of,
    any_of,
    negated,
    row_rule,
    script,
)
from autosolver.model.constraints.solver import raise_unknown

LETTER_BITS = 5
LETTERS = "abcdefghijklmnopqrstuvwxyz012345"

Counterexample = tuple[Word, Word, Marks]
"""A guess, an answer and marks."""


class Proof:
    """A symbolic guess and answer, the marks that a rule's scorer gives them, and any marks."""

    def __init__(self, rule: Rule, length: int) -> None:
        self._rule, tiles = rule, range(length)
        self._guess, self._answer = ([f"{word}{t}" for t in tiles] for word in ("guess", "answer"))
        self._row = RowTerms(
            green=[f"green{tile}" for tile in tiles],
            yellow=[f"yellow{tile}" for tile in tiles],
            same=lambda a, b: f"(= {self._guess[a]} {self._guess[b]})",
            holds=lambda position, tile: f"(= {self._answer[position]} {self._guess[tile]})",
        )
        marks = zip(self._row.green, self._row.yellow, strict=True)
        self._solver = z3.Solver(ctx=z3.Context())
        self._solver.set(ctrl_c=False)
        self._solver.from_string(
            script([*self._guess, *self._answer], [], sort=f"(_ BitVec {LETTER_BITS})")
            + script([*self._row.green, *self._row.yellow], map(negated, map(all_of, marks)))
            + (_naive_scorer if rule == Rule.NAIVE else _two_pass_scorer)(self._row)
        )
        self._as_scored = all_of(
            f"(and (= green{t} {self._row.holds(t, t)}) (= yellow{t} turns{t}))" for t in tiles
        )

    def wrongly_refused(self) -> Counterexample | None:
        """Marks that the scorer gives, but that the rule or the facts of every rule forbid."""
        live = all_of([row_rule(self._row, self._rule), row_rule(self._row, Rule.AUTO)])
        return self._example([self._as_scored, negated(live)])

    def wrongly_allowed(self) -> Counterexample | None:
        """Marks that the rule allows, but that the scorer does not give."""
        return self._example([row_rule(self._row, self._rule), negated(self._as_scored)])

    def score(self, guess: Word, answer: Word) -> Marks | None:
        """What the symbolic scorer makes of real words, to hold it against the reference."""
        codes = {letter: code for code, letter in enumerate(dict.fromkeys(guess + answer))}
        pairs = zip([*self._guess, *self._answer], guess + answer, strict=True)
        letters = [f"(= {name} (_ bv{codes[letter]} {LETTER_BITS}))" for name, letter in pairs]
        example = self._example([*letters, self._as_scored])
        return example[2] if example else None

    def _example(self, facts: Iterable[Term]) -> Counterexample | None:
        self._solver.push()
        self._solver.from_string(script([], facts))
        result = self._solver.check()
        if result == z3.unknown:
            raise_unknown(self._solver)
        example = self._read(self._solver.model()) if result == z3.sat else None
        self._solver.pop()
        return example

    def _read(self, model: z3.ModelRef) -> Counterexample:
        values = {constant.name(): model[constant] for constant in model.decls()}
        guess, answer = (
            "".join(LETTERS[values[name].as_long() if name in values else 0] for name in word)
            for word in (self._guess, self._answer)
        )
        true = {name for name, value in values.items() if z3.is_true(value)}
        marks = (
            CORRECT if green in true else PRESENT if yellow in true else ABSENT
            for green, yellow in zip(self._row.green, self._row.yellow, strict=True)
        )
        return guess, answer, "".join(marks)


def _two_pass_scorer(row: RowTerms) -> str:
    """`score_standard` step by step: `left{t}_{p}` says that position p is unused before tile t."""
    text = "".join(_define(f"left0_{p}", negated(row.holds(p, p))) for p in row.tiles)
    for tile in row.tiles:
        usable = [all_of([f"left{tile}_{p}", row.holds(p, tile)]) for p in row.tiles]
        text += _define(f"turns{tile}", all_of([negated(row.holds(tile, tile)), any_of(usable)]))
        for p in row.tiles:
            used = all_of([f"turns{tile}", usable[p], negated(any_of(usable[:p]))])
            text += _define(f"left{tile + 1}_{p}", all_of([f"left{tile}_{p}", negated(used)]))
    return text


def _naive_scorer(row: RowTerms) -> str:
    return "".join(
        _define(f"turns{t}", all_of([negated(row.holds(t, t)), any_of(row.copies(t))]))
        for t in row.tiles
    )


def _define(name: str, term: Term) -> str:
    return f"(define-fun {name} () Bool {term})"
