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
from autosolver.model.constraints import encoding, wording
from autosolver.model.constraints.encoding import Term, any_of, at_least, implies, negated
from autosolver.model.constraints.solver import Conflict, Scope, WordModel
from autosolver.model.listing import WordMask, mask_of, with_letters


@dataclass(frozen=True)
class Wishes:
    """The options `--pattern`, `--has`, `--avoid` and `--refused` of `suggest`."""

    pattern: str = ""
    has: str = ""
    """Letters of the answer. One that is given twice occurs at least twice."""
    avoid: str = ""
    refused: tuple[Word, ...] = ()

    @classmethod
    def of(
        cls, fold: Callable[[str], Word], pattern: str, has: str, avoid: str, refused: Iterable[str]
    ) -> Self:
        """The wishes that a person typed. In a pattern, `.` and `_` stand for any letter too."""

        def words(text: str) -> tuple[Word, ...]:
            return tuple(map(fold, text.replace(",", " ").split()))

        parts = pattern.replace(".", UNKNOWN).replace("_", UNKNOWN).split(UNKNOWN)
        pattern = UNKNOWN.join("".join(words(part)) for part in parts)
        refused = refused if isinstance(refused, str) else " ".join(refused)
        return cls(pattern, "".join(words(has)), "".join(words(avoid)), words(refused))

    def check(self, lexicon: Lexicon, boards: int) -> None:
        """Raise InputError unless the wishes suit a game of these words and so many boards."""
        if (self.pattern or self.has or self.avoid) and boards > 1:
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

    def terms(self, answer: encoding.WordTerms) -> dict[str, Term]:
        """Each wish as a term, under its wording."""
        known = ((at, c) for at, c in enumerate(self.pattern) if c != UNKNOWN)
        terms = {f"letter {at + 1} is {c.upper()}": answer.at(at, c) for at, c in known}
        for letter, count in Counter(self.has).items():
            times = f" {count} times" * (count > 1)
            terms[f"it has {letter.upper()}{times}"] = at_least(count, answer.copies(letter))
        for letter in self.avoid:
            terms[f"it has no {letter.upper()}"] = negated(any_of(answer.copies(letter)))
        for word in self.refused:
            if UNKNOWN not in word:
                terms[f"{word.upper()} was refused"] = negated(answer.spells(word))
        return terms


def clash(model: WordModel, rows: Board, rule: Rule, wishes: Wishes) -> tuple[Conflict, str]:
    """A minimal unsat core of rows and wishes that no allowed word meets, and its wording."""
    terms = wishes.terms(model)
    said = {f"wish{number}": text for number, text in enumerate(terms)}
    with model.supposing():
        model.require((implies(name, terms[text]) for name, text in said.items()), said)
        for scope in (Scope.ANY, Scope.ALLOWED):
            if core := model.least_core([*model.assumptions(rows, rule, scope), *said]) or ():
                break
        conflict = model.conflict_of(core, rows)
    wished = wording.listed(text for name, text in said.items() if name in core)
    none_fits = f"no {'word at all' if scope == Scope.ANY else 'allowed word'} fits"
    reason = wording.describe_conflict(conflict) if conflict.claims else none_fits
    return conflict, f"{reason}, given that {wished}"
