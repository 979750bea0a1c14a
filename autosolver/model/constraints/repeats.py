"""The cases of repeated letters on which scoring rules differ, and what rows show of them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from autosolver.game.marks import Marks, Word
from autosolver.game.rules import Rule, score_naive, score_standard
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.encoding import Term, all_of, any_of, implies, negated
from autosolver.model.constraints.solver import Scope, WordModel


class Repeat(StrEnum):
    """A letter that is guessed twice. Each faulty rule that is known fails on one of these."""

    SPARE_AFTER_YELLOW = "a spare copy after a yellow"
    SPARE_BEFORE_GREEN = "a spare copy before a green"
    SPARE_AFTER_GREEN = "a spare copy after a green"
    TWO_YELLOWS = "two yellow copies"
    GREEN_AND_YELLOW = "a green and a yellow copy"


SPARES = frozenset(list(Repeat)[:3])
"""The cases on which the standard and the naive rule differ."""
_BY_MARKS = {
    "YB": Repeat.SPARE_AFTER_YELLOW,
    "BG": Repeat.SPARE_BEFORE_GREEN,
    "GB": Repeat.SPARE_AFTER_GREEN,
    "YY": Repeat.TWO_YELLOWS,
    "GY": Repeat.GREEN_AND_YELLOW,
    "YG": Repeat.GREEN_AND_YELLOW,
}
"""The case that two copies of a letter show, by their standard marks."""


class SeenRule(StrEnum):
    """The scoring rule that an audit finds."""

    STANDARD = "standard"
    NAIVE = "naive"
    OTHER = "other"
    UNKNOWN = "unknown"


class Sample(NamedTuple):
    """A row whose answer is known. `expected` is the standard rule's."""

    guess: Word
    answer: Word
    expected: Marks
    seen: Marks

    def __str__(self) -> str:
        pair = f"{self.guess.upper()} against {self.answer.upper()}"
        return f"{pair}: expected {self.expected}, got {self.seen}"


def repeats_in(guess: Word, answer: Word) -> set[Repeat]:
    """The cases that a guess shows against an answer."""
    tiles = list(zip(guess, score_standard(guess, answer), strict=True))
    pairs = ("".join(mark for own, mark in tiles if own == letter) for letter in set(guess))
    return {_BY_MARKS[marks] for marks in pairs if marks in _BY_MARKS}


def shown_by(pairs: Iterable[tuple[Word, Word]]) -> set[Repeat]:
    """The cases that some pairs of a guess and an answer show."""
    return {repeat for guess, answer in pairs for repeat in repeats_in(guess, answer)}


def is_credible(sample: Sample) -> bool:
    """Whether no tile was surely misread: all rules agree on a letter that no word repeats."""
    guess, answer, expected, seen = sample
    once = (at for at, c in enumerate(guess) if guess.count(c) < 2 and answer.count(c) < 2)
    return all(expected[at] == seen[at] for at in once)


def untried(samples: Sequence[Sample]) -> set[Repeat]:
    """The cases that must still be seen before the rule can be named."""
    needed = {SeenRule.STANDARD: set(Repeat), SeenRule.NAIVE: set(SPARES)}
    return needed.get(_fitting(samples), set()) - shown_by(each[:2] for each in samples)


def verdict(samples: Sequence[Sample]) -> SeenRule:
    """The rule that the samples show, if they hold every case that is needed."""
    return SeenRule.UNKNOWN if untried(samples) else _fitting(samples)


def _fitting(samples: Sequence[Sample]) -> SeenRule:
    """The first rule that gives every sample its marks."""
    if all(each.seen == each.expected for each in samples):
        return SeenRule.STANDARD
    is_naive = all(each.seen == score_naive(each.guess, each.answer) for each in samples)
    return SeenRule.NAIVE if is_naive else SeenRule.OTHER


def telling_guess(words: Lexicon, answer: Word, wanted: Collection[Repeat]) -> Word | None:
    """One of the words that shows as many of the wanted cases as any does, against this answer."""
    model = WordModel(words)
    terms = {each.name: any_of(_showing(model, answer, each)) for each in sorted(wanted)}
    model.require((implies(name, term) for name, term in terms.items()), terms)
    listed = model.assumptions((), Rule.AUTO, Scope.ALLOWED)
    for count in range(len(terms), 0, -1):
        for names in combinations(terms, count):
            if word := model.word([*listed, *names]):
                return word
    return None


def _showing(model: WordModel, answer: Word, repeat: Repeat) -> Iterator[Term]:
    """The terms for each way in which a guess with just two copies of a letter shows a case."""
    for letter in sorted(set(answer)):
        for pair in combinations(range(len(answer)), 2):
            guess = "".join(letter if at in pair else " " for at in range(len(answer)))
            if repeat in repeats_in(guess, answer):
                copies = enumerate(model.copies(letter))
                yield all_of(copy if at in pair else negated(copy) for at, copy in copies)
