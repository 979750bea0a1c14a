"""Wins with a commuted answer: some sites take `1+5*15` for their secret `15*5+1`."""

from collections.abc import Sequence

from autosolver.game.marks import CORRECT, Board, Row, Word, is_win
from autosolver.game.words.builtin.arithmetic import arithmetic_in
from autosolver.game.words.builtin.expressions import commuted
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.beliefs.sites import clear_meaning
from autosolver.model.evidence import ColourCosts, Sightings


def rows_as_won(rows: Board, lexicon: Lexicon) -> Board:
    """The rows, with a winning guess in the order that the secret must have had."""
    if not (rows and is_win(rows[-1].marks)):
        return rows
    return (*rows[:-1], Row(_secret(rows, lexicon), rows[-1].marks))


def sightings_as_won(rows: Sightings, lexicon: Lexicon, costs: ColourCosts) -> Sightings:
    """The rows, with the last guess in the secret's order if its one colour may mean correct."""
    colours = set(rows[-1].colours) if rows else set()
    if len(colours) != 1 or clear_meaning(costs, *colours) not in (CORRECT, None):
        return rows
    secret = _secret([(row.guess, row.colours) for row in rows], lexicon)
    return (*rows[:-1], rows[-1]._replace(guess=secret))


def _secret(rows: Sequence[tuple[Word, Sequence[object]]], lexicon: Lexicon) -> Word:
    """The first order of the last guess that is matched just where earlier rows were green.

    Rows have marks or colours. All orders have the same letters, so the other marks then follow.
    """
    *earlier, (guess, (green, *_)) = rows
    game = arithmetic_in(lexicon)
    for form in commuted(guess) if game and guess in game else ():
        tiles = (tile for row in earlier for tile in zip(form, *row, strict=True))
        if all((own == guessed) == (mark == green) for own, guessed, mark in tiles):
            return form
    return guess
