"""Paths files: one game a line, its guesses between commas, ending in its answer.

Other tools read these, so there is no version. A spreadsheet's copy of one is read too.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Board, Row, Word
from autosolver.game.rules import Rule, score
from autosolver.game.words.scripts import written
from autosolver.game.words.text import as_word, fault, read_text, unformatted
from autosolver.storage import write_atomically
from autosolver.strategy.trees.published import stated_branches

GamePath = tuple[Word, ...]
"""The guesses of one game. The last is the answer."""

MAX_PATHS_BYTES = 50_000_000
MAX_GUESSES = 200


def write_paths(path: Path, games: Iterable[Sequence[Word]]) -> None:
    write_atomically(path, "".join(",".join(map(written, game)) + "\n" for game in games))


def read_paths(path: Path) -> tuple[GamePath, ...]:
    """The games of a decision tree: those that have seen the same marks make the same guess."""
    games: list[GamePath] = []
    chosen: dict[Board, tuple[Word, int]] = {}
    text = unformatted(read_text(path, "paths file", MAX_PATHS_BYTES))
    try:
        for number, game, rows in _lines(text):
            games.append(game)
            cause = _bad_words(game, len(games[0][0])) or _false_marks(rows)
            if cause := cause or _clash(game, number, chosen):
                raise fault(number, cause)
    except InputError as error:
        raise InputError(f"{path}, {error}") from error
    if not games:
        raise InputError(f"the paths file {path} holds no games")
    return tuple(games)


def _lines(text: str) -> Iterator[tuple[int, GamePath, Board]]:
    """Each game after its line's number, and with its marks where the file states them."""
    if branches := stated_branches(text):
        return ((number, tuple(row.guess for row in rows), rows) for number, rows in branches)
    lines = (line.replace('"', "").rstrip(",;\t ") for line in text.split("\n"))
    games = enumerate((re.split(r"\s*[,;\t]\s*", line.strip()) for line in lines), 1)
    return ((number, tuple(map(as_word, game)), ()) for number, game in games if any(game))


def _false_marks(rows: Board) -> str | None:
    """The first of the stated marks that no known rule gives, in words."""
    for guess, marks in rows:
        answer = rows[-1].guess
        if marks not in (score(guess, answer), score(guess, answer, Rule.NAIVE)):
            return f"{guess!r} against {answer!r} gives {score(guess, answer)}, not {marks[:40]}"
    return None


def decisions(game: GamePath, rule: Rule) -> Iterator[tuple[Board, Word]]:
    """Each guess of a game, after the rows that had been seen when it was made."""
    board: Board = ()
    for guess in game:
        yield board, guess
        board += (Row(guess, score(guess, game[-1], rule)),)


def _bad_words(game: GamePath, length: int) -> str | None:
    """Why a line's words are no game, or None if they are one."""
    for word in game:
        if len(word.split()) != 1:
            return "expected words between commas, as in salet,courd,nymph,whiff"
        if len(word) != length:
            return f"{word[:40]!r} has {len(word)} letters, but the first word has {length}"
    if game[-1] in game[:-1]:
        return f"the game goes on after its answer, {game[-1]!r}"
    return f"a game has at most {MAX_GUESSES} guesses" if len(game) > MAX_GUESSES else None


def _clash(game: GamePath, number: int, chosen: dict[Board, tuple[Word, int]]) -> str | None:
    """Where a game guesses otherwise than an earlier one with the same marks, if it does."""
    # Standard marks tell all that naive ones do, so a tree for either rule passes this.
    for board, guess in decisions(game, Rule.STANDARD):
        other, line = chosen.setdefault(board, (guess, number))
        if other != guess:
            when = f"after {' '.join(map(str, board))}" if board else "first"
            return f"it plays {guess!r} {when}, where line {line} plays {other!r}"
    return None
