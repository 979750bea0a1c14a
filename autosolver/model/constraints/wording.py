"""The model's constraints and contradictions, in words."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Board
from autosolver.game.rules import Rule
from autosolver.model.constraints.solver import Claim, Conflict, Scope

COLOUR_NAMES = {CORRECT: "green", PRESENT: "yellow", ABSENT: "grey"}
MARK_NAMES = {CORRECT: "correct", PRESENT: "present", ABSENT: "absent"}
RULE_NOTES = {
    Rule.STANDARD: "the site scores repeated letters by the standard rule",
    Rule.NAIVE: "the site marks every copy of a letter that is in the answer (the naive rule)",
    Rule.AUTO: "the site scores repeated letters by a rule of its own",
}
SCOPE_NOTES = {
    Scope.ALLOWED: "no listed answer fits, so all allowed words are considered",
    Scope.ANY: "no listed word fits, so Z3 spells the answer",
}
_SUBJECTS = {
    Scope.ANSWERS: "no listed answer gives",
    Scope.ALLOWED: "no allowed word gives",
    Scope.ANY: "no word at all can give",
}


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Items as a sentence lists them: "a, b and c"."""
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def describe_conflict(conflict: Conflict) -> str:
    """A conflict as a clause, such as "no allowed word gives a green C in tile 1 of ..."."""
    if not conflict.claims:
        return "no listed word is left"
    rows = (
        f"{listed(map(_describe_claim, claims))} of {guess.upper()} (row {row + 1})"
        for (row, guess), claims in groupby(conflict.claims, lambda c: (c.row, c.guess))
    )
    sentence = f"{_SUBJECTS[conflict.scope]} {' together with '.join(rows)}"
    if conflict.rule != Rule.AUTO:
        sentence += f" under the {conflict.rule} rule"
    return sentence + _lesson(conflict)


def _describe_claim(claim: Claim) -> str:
    return f"a {COLOUR_NAMES[claim.mark]} {claim.letter.upper()} in tile {claim.column + 1}"


def _lesson(conflict: Conflict) -> str:
    """An explanation of a grey copy left of a yellow one, which people seldom see as wrong."""
    tiles = [(claim.row, claim.letter, claim.mark) for claim in conflict.claims]
    row, letter, _ = tiles[0]
    if conflict.rule == Rule.STANDARD and tiles == [(row, letter, ABSENT), (row, letter, PRESENT)]:
        return f": a grey {letter.upper()} cannot stand left of a yellow {letter.upper()}"
    return ""


def describe_board(board: Board, rule: Rule) -> tuple[str, ...]:
    """What a board's rows say of the answer."""
    tiles = {
        (at, letter, mark)
        for row in board
        for at, (letter, mark) in enumerate(zip(*row, strict=True))
    }
    greens = sorted((at, letter) for at, letter, mark in tiles if mark == CORRECT)
    placed = Counter(letter for _, letter in greens)
    least, exact = _count_bounds(board, rule, placed)
    facts = [f"letter {at + 1} is {letter.upper()}" for at, letter in greens]
    for letter, count in sorted(least.items()):
        barred = sorted({at + 1 for at, own, mark in tiles if own == letter and mark != CORRECT})
        if letter in exact or barred or count > placed[letter]:
            times = {1: "once", 2: "twice"}.get(count, f"{count} times")
            bound = "exactly" if letter in exact else "at least"
            but = f", but not as letter {listed(map(str, barred), 'or')}" if barred else ""
            facts.append(f"{letter.upper()} occurs {bound} {times}{but}")
    absent = sorted(letter.upper() for letter in exact if not least[letter])
    return (*facts, f"there is no {listed(absent, 'or')}") if absent else tuple(facts)


def _count_bounds(board: Board, rule: Rule, greens: Counter[str]) -> tuple[Counter[str], set[str]]:
    """How often each letter occurs at least, and the letters for which that is exact."""
    least, exact = greens.copy(), set()
    for row in board:
        tiles = list(zip(*row, strict=True))
        shown = Counter(letter for letter, mark in tiles if mark != ABSENT)
        least |= shown if rule == Rule.STANDARD else Counter(set(shown))
        grey = {letter for letter, mark in tiles if mark == ABSENT}
        exact |= grey if rule == Rule.STANDARD else grey.difference(shown)
    return least, exact
