"""A proof that the rule of a row is the reference scorer, for all guesses and answers at once.

Letters are bit-vectors here, and the rule is the very text that live play loads. Only equalities
between letters matter, and two words hold at most twice their length in different letters, so
what is proved for these letters holds for any alphabet.
"""

import z3

from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Marks, Word
from autosolver.game.rules import Rule
from autosolver.model.constraints import encoding
from autosolver.model.constraints.encoding import RowTerms, Term, all_of, any_of, negated, row_rule
from autosolver.model.constraints.solver import is_sat

SYMBOLS, SYMBOL_BITS = "abcdefghijklmnopqrstuvwxyz012345", 5

Counterexample = tuple[Word, Word, Marks]
"""A guess, an answer and marks."""


class Proof:
    """A symbolic guess and answer, the marks that a rule's scorer gives them, and any marks."""

    def __init__(self, rule: Rule, length: int) -> None:
        self._rule, tiles = rule, range(length)
        self._guess, self._answer = ([f"{word}{t}" for t in tiles] for word in ("guess", "answer"))
        self._row = row = RowTerms(
            green=[f"green{tile}" for tile in tiles],
            yellow=[f"yellow{tile}" for tile in tiles],
            same=lambda a, b: f"(= {self._guess[a]} {self._guess[b]})",
            holds=lambda position, tile: f"(= {self._answer[position]} {self._guess[tile]})",
        )
        not_both = (negated(all_of(marks)) for marks in zip(row.green, row.yellow, strict=True))
        self._solver = z3.Solver(ctx=z3.Context())
        self._solver.set(ctrl_c=False)
        self._solver.from_string(
            encoding.commands([*self._guess, *self._answer], [], f"(_ BitVec {SYMBOL_BITS})")
            + encoding.commands([*row.green, *row.yellow], not_both)
            + _scorer(row, rule)
        )
        self._as_scored = all_of(
            f"(and (= green{t} {row.holds(t, t)}) (= yellow{t} turns{t}))" for t in tiles
        )

    def wrongly_refused(self) -> Counterexample | None:
        """Marks that the scorer gives, but that the rule or the facts of every rule forbid."""
        live = all_of([row_rule(self._row, self._rule), row_rule(self._row, Rule.AUTO)])
        return self._example(self._as_scored, negated(live))

    def wrongly_allowed(self) -> Counterexample | None:
        """Marks that the rule allows, but that the scorer does not give."""
        return self._example(row_rule(self._row, self._rule), negated(self._as_scored))

    def score(self, guess: Word, answer: Word) -> Marks | None:
        """What the symbolic scorer makes of real words, to hold it against the reference."""
        letters = guess + answer
        pairs = zip([*self._guess, *self._answer], map(letters.index, letters), strict=True)
        spelt = (f"(= {name} (_ bv{code} {SYMBOL_BITS}))" for name, code in pairs)
        example = self._example(*spelt, self._as_scored)
        return example[2] if example else None

    def _example(self, *facts: Term) -> Counterexample | None:
        self._solver.push()
        self._solver.from_string(encoding.commands([], facts))
        example = self._read(self._solver.model()) if is_sat(self._solver) else None
        self._solver.pop()
        return example

    def _read(self, model: z3.ModelRef) -> Counterexample:
        values = {constant.name(): model[constant] for constant in model.decls()}
        guess, answer = (
            "".join(SYMBOLS[values[name].as_long() if name in values else 0] for name in word)
            for word in (self._guess, self._answer)
        )
        marks = (
            CORRECT if values.get(green) else PRESENT if values.get(yellow) else ABSENT
            for green, yellow in zip(self._row.green, self._row.yellow, strict=True)
        )
        return guess, answer, "".join(marks)


def _scorer(row: RowTerms, rule: Rule) -> str:
    """A reference scorer, step by step, as the definitions of `turns{t}`: tile t turns yellow.

    `left{t}_{p}` says that position p is unused before tile t. The naive rule uses none up.
    """
    terms = {f"left0_{p}": negated(row.holds(p, p)) for p in row.tiles}
    for tile in row.tiles:
        usable = [all_of([f"left{tile}_{p}", row.holds(p, tile)]) for p in row.tiles]
        is_left = any_of(row.copies(tile) if rule == Rule.NAIVE else usable)
        terms[f"turns{tile}"] = all_of([negated(row.holds(tile, tile)), is_left])
        for p in row.tiles:
            used = all_of([f"turns{tile}", usable[p], negated(any_of(usable[:p]))])
            terms[f"left{tile + 1}_{p}"] = all_of([f"left{tile}_{p}", negated(used)])
    return "".join(f"(define-fun {name} () Bool {term})" for name, term in terms.items())
