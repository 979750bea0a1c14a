"""The reference scorers, plain enough to check by eye, hard mode, and the number of rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from enum import StrEnum
from itertools import combinations, product

from autosolver.errors import InputError
from autosolver.game.marks import ABSENT, CORRECT, MARKS, PRESENT, Board, Marks, Row, Word, is_win

Scorer = Callable[[Word, Word], Marks]
"""A function from a guess and an answer to the marks."""

USUAL_ROWS = 6


class Rule(StrEnum):
    """How repeated letters are scored. `AUTO` stands for a rule that has to be inferred."""

    STANDARD = "standard"
    NAIVE = "naive"
    AUTO = "auto"


class Mode(StrEnum):
    """What a guess must keep of the hints before it."""

    NORMAL = "normal"
    HARD = "hard"
    ULTRA_HARD = "ultra-hard"


def reliable_rule(rule: Rule) -> Rule:
    """The rule to count on: an unknown one tells only greens and presence, as naive marks do."""
    return Rule.NAIVE if rule == Rule.AUTO else rule


def mode_of(hard: bool, ultra_hard: bool) -> Mode:
    return Mode.ULTRA_HARD if ultra_hard else Mode.HARD if hard else Mode.NORMAL


def strictest(*modes: Mode) -> Mode:
    return max(modes, key=list(Mode).index)


def usual_rows(boards: int, lies: int = 0) -> int:
    """The rows of a game: one more for each further board, and three for each lie in a row."""
    return USUAL_ROWS + boards - 1 + 3 * lies


def score_standard(guess: Word, answer: Word) -> Marks:
    """Greens first. Then each letter left in the answer makes one yellow, leftmost first."""
    marks = [CORRECT if g == a else ABSENT for g, a in zip(guess, answer, strict=True)]
    left = [a for g, a in zip(guess, answer, strict=True) if g != a]
    for position, letter in enumerate(guess):
        if marks[position] != CORRECT and letter in left:
            marks[position] = PRESENT
            left.remove(letter)
    return "".join(marks)


def score_naive(guess: Word, answer: Word) -> Marks:
    """Yellow whenever the letter is somewhere else in the answer, however often it is guessed."""
    return "".join(
        CORRECT if g == a else PRESENT if g in answer else ABSENT
        for g, a in zip(guess, answer, strict=True)
    )


def score_one_pass(guess: Word, answer: Word) -> Marks:
    """An odd rule: greens are not reserved first, so an earlier yellow can use a green's letter."""
    marks, left = "", list(answer)
    for g, a in zip(guess, answer, strict=True):
        marks += CORRECT if g == a else PRESENT if g in left else ABSENT
        if g in left:
            left.remove(g)
    return marks


def score_one_yellow(guess: Word, answer: Word) -> Marks:
    """An odd rule: as the standard, but at most one copy of a letter turns yellow."""
    tiles = list(zip(guess, score_standard(guess, answer), strict=True))
    return "".join(
        ABSENT if mark == PRESENT and (letter, mark) in tiles[:position] else mark
        for position, (letter, mark) in enumerate(tiles)
    )


def score(guess: Word, answer: Word, rule: Rule = Rule.STANDARD) -> Marks:
    """The marks for a guess. `AUTO` scores as the standard rule does."""
    return score_naive(guess, answer) if rule == Rule.NAIVE else score_standard(guess, answer)


def lie_variants(marks: Marks, lies: int) -> list[Marks]:
    """All marks that differ from these in just so many tiles. A win is never false, or faked.

    They are what a lying host may show for true marks, and what may be true of marks that it shows.
    """
    if is_win(marks):
        return [marks]
    choices = (
        [MARKS.replace(mark, "") if at in false else mark for at, mark in enumerate(marks)]
        for false in combinations(range(len(marks)), lies)
    )
    return ["".join(row) for tiles in choices for row in product(*tiles) if set(row) != {CORRECT}]


def check_lies(lies: int, length: int, rule: Rule, mode: Mode) -> None:
    """Raises InputError unless a game can be played with so many false marks in each row."""
    if not 0 <= lies <= length:
        raise InputError(f"the lies must be from 0 to {length}, not {lies}")
    if lies and (rule == Rule.AUTO or mode != Mode.NORMAL):
        raise InputError("a game that lies needs a known rule, and has no hard mode")


def evade(guess: Word, words: Iterable[Word], scorer: Scorer) -> tuple[Marks, list[Word]]:
    """The marks that keep the most words possible, and those words: an adversary's reply."""
    buckets = defaultdict(list)
    for word in words:
        buckets[scorer(guess, word)].append(word)
    return max(sorted(buckets.items()), key=lambda item: (len(item[1]), not is_win(item[0])))


def fits(row: Row, answer: Word, rule: Rule = Rule.STANDARD) -> bool:
    """Whether an answer can give a row its marks.

    `AUTO` asks only what every rule keeps: a tile is green exactly when its position matches, and
    a letter is in the answer exactly when some copy of it is green or yellow.
    """
    if rule != Rule.AUTO:
        return score(row.guess, answer, rule) == row.marks
    shown = {letter for letter, mark in zip(*row, strict=True) if mark != ABSENT}
    return shown == set(row.guess) & set(answer) and all(
        (mark == CORRECT) == (g == a) for g, mark, a in zip(*row, answer, strict=True)
    )


def fits_board(board: Board, answer: Word, rule: Rule = Rule.STANDARD) -> bool:
    """Whether an answer can give every row its marks."""
    return all(fits(row, answer, rule) for row in board)


def broken_hint(guess: Word, board: Board, mode: Mode, rule: Rule = Rule.STANDARD) -> str | None:
    """Why a guess is illegal in this mode, or None if it is legal."""
    if mode == Mode.NORMAL:
        return None
    for row in board:
        for position, (letter, mark) in enumerate(zip(*row, strict=True)):
            if mark == CORRECT and guess[position] != letter:
                return f"letter {position + 1} must be {letter.upper()}"
        hinted = Counter(letter for letter, mark in zip(*row, strict=True) if mark != ABSENT)
        for letter, count in hinted.items():
            needed = 1 if rule == Rule.NAIVE else count  # naive yellows do not count copies
            if guess.count(letter) < needed:
                return f"it must hold {letter.upper()}" + (f" {needed} times" if needed > 1 else "")
        if mode == Mode.ULTRA_HARD and score(row.guess, guess, rule) != row.marks:
            return f"it does not fit the marks of {row.guess.upper()}"
    return None
