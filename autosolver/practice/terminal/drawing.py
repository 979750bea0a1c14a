"""How the terminal game looks."""

from collections.abc import Mapping
from itertools import zip_longest

from rich.text import Text

from autosolver.game.marks import ABSENT, CORRECT, MARKS, PRESENT, Board, Row, squares
from autosolver.game.rules import Mode
from autosolver.game.words.scripts import capital, written
from autosolver.practice.terminal.puzzle import TRIES, Puzzle

Colours = Mapping[str, str] | None
"""A Rich style for each mark, or None for monochrome: solid, outlined and plain."""

STREAK_WORTH_SHOWING = 3
_LETTERS_A_LINE = 9
_MONO_TILES = {CORRECT: "█{}█", PRESENT: "[{}]", ABSENT: " {} "}


def _tile(letter: str, mark: str, colours: Colours, alphabet: str) -> Text:
    shown = capital(letter, alphabet)
    if colours:
        return Text.assemble((f" {shown} ", colours[mark]))
    text = Text(_MONO_TILES[mark].format(shown))
    if mark == CORRECT:
        text.stylize("reverse", 1, 2)
    return text


def draw_board(board: Board, alphabet: str, colours: Colours) -> Text:
    """The rows so far, and beside them the alphabet with what is known of each letter."""
    rows = [_draw_row(row, alphabet, colours) for row in board]
    keys = _draw_alphabet(board, alphabet, colours)
    blank = Text(" " * rows[0].cell_len)
    lines = zip_longest(rows, keys)
    return Text("\n").join(Text.assemble(row or blank, "     ", key or "") for row, key in lines)


def _draw_row(row: Row, alphabet: str, colours: Colours) -> Text:
    return Text(" ").join(_tile(*pair, colours, alphabet) for pair in zip(*row, strict=True))


def _draw_alphabet(board: Board, alphabet: str, colours: Colours) -> list[Text]:
    """Draws the alphabet, with a dot for each letter that is ruled out."""
    seen = [pair for row in board for pair in zip(*row, strict=True)]
    best = dict(sorted(seen, key=lambda pair: -MARKS.index(pair[1])))

    def key(letter: str) -> Text:
        if letter not in best:
            return Text(f" {letter} ")
        if best[letter] == ABSENT:
            return Text(" · ", "dim")
        return _tile(letter, best[letter], colours, alphabet)

    starts = range(0, len(alphabet), _LETTERS_A_LINE)
    return [Text().join(map(key, alphabet[at : at + _LETTERS_A_LINE])) for at in starts]


def draw_ending(puzzle: Puzzle) -> str:
    """The verdict, the share grid, and the streak once it is worth showing."""
    tries = len(puzzle.guesses) if puzzle.is_won else "X"
    star = "" if puzzle.options.mode == Mode.NORMAL else "*"
    lines = ["Solved!" if puzzle.is_won else f"The word was {written(puzzle.secret)}.", ""]
    lines += [f"Practice {tries}/{TRIES}{star}", *(squares(row.marks) for row in puzzle.board)]
    if puzzle.last_guess_missing:
        lines.append("(a pocket code does not keep the sixth row)")
    if puzzle.next_streak >= STREAK_WORTH_SHOWING:
        lines.append(f"Streak: {puzzle.next_streak}")
    return "\n".join(lines)
