"""A plain folder of screenshots of one game, replayed through vision and the model."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from autosolver.bot.result import GameResult, Outcome
from autosolver.errors import InputError
from autosolver.game.marks import Board, Row, is_solved
from autosolver.game.words.sources import WordSource
from autosolver.model.evidence import PLAIN_COSTS, sighting_of
from autosolver.storage import IMAGE_SUFFIXES
from autosolver.strategy.player import Player
from autosolver.strategy.registry import DEFAULT, load_strategy
from autosolver.trace.report import Figure
from autosolver.vision.colours.profile import Profile
from autosolver.vision.files.annotate import annotate
from autosolver.vision.files.images import load_image
from autosolver.vision.reader import read_frame
from autosolver.vision.reading import Reading, Status

MOST_IMAGES = 200


def screenshots_in(folder: Path) -> list[Path]:
    """In the order of their names, with 9 before 10."""

    def order(path: Path) -> list[tuple[int, str]]:
        parts = re.split(r"(\d+)", path.name.lower())
        return [(int(part), "") if part.isdecimal() else (-1, part) for part in parts]

    paths = [p for p in folder.iterdir() if p.suffix.lower() in IMAGE_SUFFIXES and p.name[0] != "."]
    if len(paths) > MOST_IMAGES:
        raise InputError(f"{folder} has {len(paths)} images; the limit for a game is {MOST_IMAGES}")
    return sorted(paths, key=order)


def replay_screenshots(
    paths: Sequence[Path],
    source: WordSource,
    profile: Profile | None,
    on_figure: Callable[[Figure], None] | None,
) -> tuple[GameResult, str | None]:
    """The game as the sure readings show it, and the first way in which they disagree."""
    boards: tuple[Board, ...] = ()
    difference, is_full, player = None, False, None
    for path in paths:
        frame = load_image(path)
        reading = read_frame(frame, source, profile)
        assessment, advice = None, ""
        if reading.status == Status.OK:
            difference = difference or next(_disagreements(boards, reading, path.name), None)
            boards = _merged(boards, reading)
            is_full = any(len(b.marks) == len(b.grid.rows) > 1 for b in reading.boards)
        if reading.status == Status.OK and on_figure and _has_words(boards):
            length = reading.boards[0].grid.columns
            if not player or player.lexicon.length != length:
                player = Player(source.lexicon(length), load_strategy(DEFAULT))
            player.new_game()
            assessment = player.assess([tuple(map(sighting_of, b)) for b in boards], PLAIN_COSTS)
            if not (assessment.solved or is_full):
                advice = "The bot would play {}: {}.".format(*player.choose(assessment, None))
        if on_figure:
            why = " ".join([*(f"{p.capitalize()}." for p in reading.problems), advice])
            on_figure(
                Figure.of(
                    f"{path.name}: {reading.status}", annotate(frame, reading), assessment, why
                )
            )
    return _result(boards, is_full), difference if boards else "no screenshot could be read surely"


def _has_words(boards: Sequence[Board]) -> bool:
    return all("?" not in row.guess for board in boards for row in board)


def _merged(earlier: Sequence[Board], reading: Reading) -> tuple[Board, ...]:
    """The reading's rows. A word that it doubts is taken from an earlier one, or is `?????`."""
    known = [row.guess for row in max(earlier, key=len, default=())]
    return tuple(
        tuple(
            Row(word or (known[index] if index < len(known) else "?" * len(marks)), marks)
            for index, (word, marks) in enumerate(board.rows)
        )
        for board in reading.boards
    )


def _disagreements(earlier: Sequence[Board], reading: Reading, name: str) -> Iterator[str]:
    if earlier and len(earlier) != len(reading.boards):
        yield f"{name} has {len(reading.boards)} boards, and the one before it {len(earlier)}"
    for rows, board in zip(earlier, reading.boards, strict=False):
        if len(board.marks) < len(rows):
            yield f"{name} has fewer rows than the one before it"
        for number, (row, (word, marks)) in enumerate(zip(rows, board.rows, strict=False), 1):
            if marks != row.marks or (word and "?" not in row.guess and word != row.guess):
                yield f"{name}, row {number}: read as {word or '?'}:{marks}, and before as {row}"


def _result(boards: tuple[Board, ...], is_full: bool) -> GameResult:
    guesses = tuple(row.guess for row in max(boards, key=len, default=()))
    if not boards:
        return GameResult(Outcome.FAILED, reason="no screenshot could be read surely")
    if all(map(is_solved, boards)):
        return GameResult(Outcome.WON, guesses, boards=boards)
    if is_full:
        return GameResult(Outcome.LOST, guesses, boards=boards, reason="no rows are left")
    reason = "the screenshots end before the game does"
    return GameResult(Outcome.UNCONFIRMED, guesses, boards=boards, reason=reason)
