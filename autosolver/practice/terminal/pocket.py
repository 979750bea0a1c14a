"""The pocket game, whose whole state is one 64-bit number.

From the top bit: five guesses of 11 bits, the answer in 7, and the `_Ending` in 2. There is no room
for a checksum, the streak or a losing sixth guess.

`data/pocket.txt` is frozen, because codes are indexes into it: 2,047 guesses, of which the first
128 are the answers. It was drawn once from the commonest words of the English lexicon.
"""

from dataclasses import replace
from enum import IntEnum
from functools import cache
from pathlib import Path

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.practice.digits import from_digits, to_digits
from autosolver.practice.terminal.puzzle import Options, Puzzle

POCKET = Options(pocket=True)
ANSWERS = 2**7
_GUESS_VALUES = 2**11
"""The values of a guess's slot, of which 0 is an empty one."""
_SLOTS = 5
_ENDINGS = 2**2


class _Ending(IntEnum):
    NONE = 0
    WON = 1
    """The answer was the guess after those in the slots."""
    LOST = 2
    """The sixth guess, which is not kept, was wrong."""


@cache
def pocket_words() -> tuple[Word, ...]:
    return tuple((Path(__file__).with_name("data") / "pocket.txt").read_text("ascii").split())


def pocket_lexicon() -> Lexicon:
    return Lexicon.of(dict.fromkeys(pocket_words(), 1.0), pocket_words()[:ANSWERS])


def pocket_number(puzzle: Puzzle) -> int:
    """A pocket game as its 64 bits."""
    words = pocket_words()
    slots = [words.index(guess) + 1 for guess in puzzle.guesses if guess != puzzle.secret]
    guesses = from_digits((slots + [0] * _SLOTS)[:_SLOTS], _GUESS_VALUES)
    ending = _Ending.WON if puzzle.is_won else _Ending.LOST if puzzle.is_over else _Ending.NONE
    return (guesses * ANSWERS + words.index(puzzle.secret)) * _ENDINGS + ending


def pocket_puzzle(number: int) -> Puzzle:
    """The game in a number. Raises ValueError, with the cause, if it holds none."""
    words = pocket_words()
    rest, ending = divmod(number, _ENDINGS)
    rest, answer = divmod(rest, ANSWERS)
    slots = to_digits(rest, _GUESS_VALUES, _SLOTS)
    guesses = tuple(words[slot - 1] for slot in slots if slot)
    if any(slots[len(guesses) :]):
        raise ValueError("a guess follows an empty slot")
    if len({*guesses, words[answer]}) <= len(guesses):
        raise ValueError("a word is in it twice")
    puzzle = Puzzle(POCKET, words[answer], guesses)
    if ending == _Ending.NONE:
        return puzzle
    if ending == _Ending.WON:
        return puzzle.after(puzzle.secret)
    if ending == _Ending.LOST and len(guesses) == _SLOTS:
        return replace(puzzle, last_guess_missing=True)
    raise ValueError("its ending does not fit its guesses")
