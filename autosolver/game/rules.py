"""The reference scorers, plain enough to check by eye, and the rules of hard mode."""

from collections import Counter
from enum import StrEnum

from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Board, Marks, Word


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


def score(guess: Word, answer: Word, rule: Rule = Rule.STANDARD) -> Marks:
    """The marks for a guess. A host has to score somehow, so `AUTO` scores as the standard does."""
    return score_naive(guess, answer) if rule == Rule.NAIVE else score_standard(guess, answer)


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
