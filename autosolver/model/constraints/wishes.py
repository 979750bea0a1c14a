"""What a person knows of the answer beside the rows, as constraints of the model."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from autosolver.errors import InputError
from autosolver.game.marks import UNKNOWN, Board, Word
from autosolver.game.rules import Rule
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints import wording
from autosolver.model.constraints.encoding import (
    FALSE,
    Term,
    all_of,
    any_of,
    at_least,
    implies,
    letter_at,
    negated,
)
from autosolver.model.constraints.solver import Conflict, Scope, WordModel
from autosolver.model.listing import WordMask, mask_of, with_letters


@dataclass(frozen=True)
class Wishes:
    pattern: str = ""
    has: str = ""
    """A letter that is given twice occurs at least twice."""
    avoid: str = ""
    refused: tuple[Word, ...] = ()

    @classmethod
    def of(
        cls,
        spelt: Callable[[str], Word],
        pattern: str,
        has: str,
        avoid: str,
        refused: Iterable[str],
    ) -> Self:
        """The wishes that a person typed. In a pattern, `.` and `_` stand for any letter too."""

        def letters(text: str) -> str:
            return "".join(map(spelt, text.replace(",", " ").split()))

        parts = pattern.strip().replace(".", UNKNOWN).replace("_", UNKNOWN).split(UNKNOWN)
        words = " ".join([refused] if isinstance(refused, str) else refused).replace(",", " ")
        known = UNKNOWN.join(map(letters, parts))
        return cls(known, letters(has), letters(avoid), tuple(map(spelt, words.split())))

    @property
    def are_of_one_board(self) -> bool:
        return bool(self.pattern or self.has or self.avoid)

    def check(self, lexicon: Lexicon, boards: int) -> None:
        if self.are_of_one_board and boards > 1:
            raise InputError("a pattern, and letters to have or avoid, are for one board")
        for word in self.refused:
            lexicon.require_length(word, "refused word")
        if self.pattern:
            lexicon.require_length(self.pattern, "pattern")

    def mask(self, lexicon: Lexicon) -> WordMask:
        """The listed words that meet them all."""
        mask = with_letters(lexicon, self.pattern) & ~mask_of(lexicon, self.refused)
        for letter in {*self.has, *self.avoid}:
            copies = np.count_nonzero(lexicon.codes == lexicon.alphabet.find(letter), axis=1)
            mask &= (copies >= self.has.count(letter)) & ~((copies > 0) & (letter in self.avoid))
        return mask

    def terms(self, lexicon: Lexicon) -> dict[str, Term]:
        """Each wish as a term, under its wording."""

        def at(place: int, letter: str) -> Term:
            return letter_at(place, letter) if letter in lexicon.alphabet else FALSE

        def copies(letter: str) -> list[Term]:
            return [at(place, letter) for place in range(lexicon.length)]

        known = ((place, c) for place, c in enumerate(self.pattern) if c != UNKNOWN)
        terms = {f"letter {place + 1} is {c.upper()}": at(place, c) for place, c in known}
        for letter, count in Counter(self.has).items():
            times = f" {count} times" * (count > 1)
            terms[f"it has {letter.upper()}{times}"] = at_least(count, copies(letter))
        for letter in self.avoid:
            terms[f"it has no {letter.upper()}"] = negated(any_of(copies(letter)))
        for word in self.refused:
            terms[f"{word.upper()} was refused"] = negated(all_of(map(at, range(len(word)), word)))
        return terms


def clash(model: WordModel, rows: Board, rule: Rule, wishes: Wishes) -> tuple[Conflict, str]:
    """The least unsat core of rows and wishes that no allowed word meets, and it in words."""
    terms = wishes.terms(model.lexicon)
    said = {f"wish{number}": text for number, text in enumerate(terms)}
    with model.supposing():
        model.require((implies(name, terms[text]) for name, text in said.items()), said)
        for scope in (Scope.ANY, Scope.ALLOWED):
            if core := model.least_core([*model.assumptions(rows, rule, scope), *said]):
                break
        conflict = model.conflict_of(core or (), rows)
    wished = wording.listed([text for name, text in said.items() if name in (core or ())])
    if conflict.claims:
        return conflict, f"{wording.describe_conflict(conflict)}, given that {wished}"
    return (
        conflict,
        f"no {'word at all' if scope == Scope.ANY else 'allowed word'} fits, given that {wished}",
    )
