"""The game as SMT-LIB text, which Z3 loads far faster than terms built in Python.

The rule of a row is written once, over abstract terms. Live play fills them with one Boolean for
each position and letter; the proof fills them with equalities between symbolic letters.

A word list is one clause for each prefix: the prefix implies one of its next letters.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby
from operator import itemgetter

from autosolver.game.marks import UNKNOWN, Word
from autosolver.game.rules import Rule

Term = str
"""An expression in SMT-LIB."""
TRUE, FALSE = "true", "false"


def all_of(terms: Iterable[Term]) -> Term:
    return _joined("and", terms, neutral=TRUE, decisive=FALSE)


def any_of(terms: Iterable[Term]) -> Term:
    return _joined("or", terms, neutral=FALSE, decisive=TRUE)


def _joined(operator: str, terms: Iterable[Term], neutral: Term, decisive: Term) -> Term:
    kept = [term for term in terms if term != neutral]
    if decisive in kept:
        return decisive
    return f"({operator} {' '.join(kept)})" if len(kept) > 1 else kept[0] if kept else neutral


def negated(term: Term) -> Term:
    return {TRUE: FALSE, FALSE: TRUE}.get(term, f"(not {term})")


def implies(premise: Term, conclusion: Term) -> Term:
    return any_of([negated(premise), conclusion])


def at_least(count: int, terms: Sequence[Term]) -> Term:
    kept = [term for term in terms if term != FALSE]
    if count > len(kept):
        return FALSE
    return any_of(kept) if count == 1 else f"((_ at-least {count}) {' '.join(kept)})"


def exactly(count: int, terms: Sequence[Term]) -> Term:
    return all_of([at_least(count, terms), negated(at_least(count + 1, terms))])


def exactly_one(terms: Sequence[Term]) -> Term:
    no_two = (f"(or (not {a}) (not {b}))" for a, b in combinations(terms, 2))
    return all_of([any_of(terms), *no_two])


def commands(names: Iterable[str], facts: Iterable[Term], sort: str = "Bool") -> str:
    """The SMT-LIB commands that declare these names and assert these facts."""
    declarations = "".join(f"(declare-const {name} {sort})" for name in names)
    return declarations + "".join(f"(assert {fact})" for fact in facts)


@dataclass(frozen=True)
class RowTerms:
    """A guess, its marks and the answer, as terms. A tile that is not green or yellow is grey."""

    green: Sequence[Term]
    yellow: Sequence[Term]
    same: Callable[[int, int], Term]
    """Whether two tiles of the guess have the same letter."""
    holds: Callable[[int, int], Term]
    """Whether a position of the answer holds the letter of a tile."""

    @property
    def tiles(self) -> range:
        return range(len(self.green))

    def shown(self, tile: int) -> Term:
        return any_of([self.green[tile], self.yellow[tile]])

    def copies(self, tile: int) -> list[Term]:
        """For each position of the answer, whether it holds this tile's letter."""
        return [self.holds(position, tile) for position in self.tiles]

    def marked(self, tile: int) -> list[Term]:
        """For each tile, whether it has this tile's letter and is green or yellow."""
        return [all_of([self.same(tile, other), self.shown(other)]) for other in self.tiles]

    def counts(self, tile: int) -> range:
        """The numbers from 1 to the most copies of this tile's letter that the guess can have."""
        return range(1, 1 + sum(self.same(tile, other) != FALSE for other in self.tiles))


def green_where_it_matches(row: RowTerms, tile: int) -> Term:
    return f"(= {row.green[tile]} {row.holds(tile, tile)})"


def marked_if_in_answer(row: RowTerms, tile: int) -> Term:
    return f"(= {any_of(row.marked(tile))} {any_of(row.copies(tile))})"


def lower_count(row: RowTerms, tile: int) -> Term:
    """A letter occurs at least as often as it is marked."""
    marked, copies = row.marked(tile), row.copies(tile)
    return all_of(implies(at_least(n, marked), at_least(n, copies)) for n in row.counts(tile))


def upper_count(row: RowTerms, tile: int) -> Term:
    """A letter with a grey copy occurs no more often than it is marked."""
    marked, copies = row.marked(tile), row.copies(tile)
    capped = all_of(implies(at_least(n, copies), at_least(n, marked)) for n in row.counts(tile))
    return any_of([row.shown(tile), capped])


def no_grey_before_yellow(row: RowTerms, tile: int) -> Term:
    earlier = all_of(implies(row.same(tile, other), row.shown(other)) for other in range(tile))
    return implies(row.yellow[tile], earlier)


def every_copy_marked(row: RowTerms, tile: int) -> Term:
    return f"(= {row.shown(tile)} {any_of(row.copies(tile))})"


Part = Callable[[RowTerms, int], Term]

PARTS: dict[Rule, tuple[Part, ...]] = {
    Rule.STANDARD: (green_where_it_matches, lower_count, upper_count, no_grey_before_yellow),
    Rule.NAIVE: (green_where_it_matches, every_copy_marked),
    Rule.AUTO: (green_where_it_matches, marked_if_in_answer),
}
"""What each rule says of every tile. `AUTO` holds the two facts that every site's rule keeps."""


def row_rule(row: RowTerms, rule: Rule) -> Term:
    """The term that says that a rule gives the row its marks."""
    return all_of(part(row, tile) for part in PARTS[rule] for tile in row.tiles)


@cache
def letter_at(position: int, letter: str) -> Term:
    """The Boolean that says that a position of the answer holds a letter."""
    return f"p{position}_{ord(letter)}"


class WordTerms:
    """The answer as one Boolean for each position and each letter of an alphabet."""

    def __init__(self, alphabet: str, length: int) -> None:
        self.alphabet, self.length = alphabet, length
        self.places = [[letter_at(at, letter) for letter in alphabet] for at in range(length)]
        """The Booleans of each position, of which exactly one must hold."""

    def at(self, position: int, letter: str) -> Term:
        """The term that says that a position holds a letter, which may be any character."""
        return letter_at(position, letter) if letter in self.alphabet else FALSE

    def copies(self, letter: str) -> list[Term]:
        """For each position, whether it holds a letter."""
        return [self.at(position, letter) for position in range(self.length)]

    def spells(self, pattern: str) -> Term:
        """The term that says that the answer starts as a pattern does."""
        return all_of(self.at(at, c) for at, c in enumerate(pattern) if c != UNKNOWN)

    def row(self, guess: Word, green: Sequence[Term], yellow: Sequence[Term]) -> RowTerms:
        """A known guess against this answer."""
        return RowTerms(
            green,
            yellow,
            same=lambda a, b: TRUE if guess[a] == guess[b] else FALSE,
            holds=lambda position, tile: self.at(position, guess[tile]),
        )


def word_clauses(words: Sequence[Word], unless: Term, start: int = 0) -> Iterator[Term]:
    """The answer, from `start` on, is one of these sorted words, unless a term holds.

    Each prefix implies one of its next letters. A letter that its prefix forces is left out of
    longer prefixes, which keeps clauses short.
    """
    if not words:
        yield unless
        return
    stack = [(list(words), 0, unless)]
    while stack:
        group, position, otherwise = stack.pop()
        if len(group) == 1:
            rest = enumerate(group[0][position:], start + position)
            yield from (f"(or {otherwise} {letter_at(*place)})" for place in rest)
            continue
        branches = {
            letter_at(start + position, letter): list(members)
            for letter, members in groupby(group, itemgetter(position))
        }
        yield f"(or {otherwise} {' '.join(branches)})"
        for name, members in branches.items():
            longer = f"{otherwise} (not {name})" if len(branches) > 1 else otherwise
            stack.append((members, position + 1, longer))
