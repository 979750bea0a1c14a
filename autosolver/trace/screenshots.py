"""Screenshots or a video of one game, replayed through vision and the model."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from autosolver.bot.result import GameResult, Outcome, Rows
from autosolver.errors import InputError
from autosolver.game.marks import Board, Row, is_solved
from autosolver.game.words.sources import WordSource
from autosolver.model.evidence import PLAIN_COSTS, sighting_of
from autosolver.storage import IMAGE_SUFFIXES
from autosolver.strategy.player import Player
from autosolver.strategy.registry import DEFAULT, load_strategy
from autosolver.trace.events import LOG
from autosolver.trace.timeline import Moment, Timeline
from autosolver.vision.colours.profile import Profile
from autosolver.vision.files.clips import stills_of
from autosolver.vision.files.images import load_image
from autosolver.vision.files.labels import Finding, Label, label_path, load_label
from autosolver.vision.geometry import Frame
from autosolver.vision.reader import read_frame
from autosolver.vision.reading import Reading, Status

MOST_IMAGES = 200


def _screenshots(path: Path) -> Iterator[tuple[str, Frame, Label | None]]:
    """The name, frame and any label of each image in a folder, or of each still of a video."""
    if not path.is_dir():
        yield from ((f"{at_s:.1f} s", frame, None) for at_s, frame in stills_of(path))
        return
    images = [p for p in path.iterdir() if p.suffix.lower() in IMAGE_SUFFIXES and p.name[0] != "."]
    if not images:
        raise InputError(f"{path} holds neither a recording's {LOG} nor any screenshots")
    if len(images) > MOST_IMAGES:
        raise InputError(f"{path} has {len(images)} images; the limit for a game is {MOST_IMAGES}")
    for image in sorted(images, key=_natural_order):
        label = load_label(image) if label_path(image).is_file() else None
        yield image.name, load_image(image), label


def _natural_order(path: Path) -> list[tuple[int, str]]:
    """A sort key by which 9 comes before 10."""
    parts = re.split(r"(\d+)", path.name.lower())
    return [(int(part), "") if part.isdecimal() else (-1, part) for part in parts]


def replay_screenshots(
    path: Path, source: WordSource, profile: Profile | None, timeline: Timeline | None
) -> tuple[GameResult, str | None]:
    """The game as the sure readings show it, and the first way in which they disagree."""
    boards: tuple[Board, ...] = ()
    differences, unread, is_full = [], [], False
    player_of = functools.cache(lambda n: Player(source.lexicon(n), load_strategy(DEFAULT)))
    for name, frame, label in _screenshots(path):
        if not path.is_dir() and (is_full or (boards and all(map(is_solved, boards)))):
            break  # a video may run on into the next game
        reading = read_frame(frame, source, profile)
        if label and label.verdict(reading) != Finding.RIGHT:
            differences.append(f"{name} is read as {reading!r}, but its label has {label}")
        if reading.status == Status.OK:
            differences += _disagreements(boards, reading, name)
            boards = _merged(boards, reading)
            is_full = any(len(b.marks) == b.rows > 1 for b in reading.boards)
        else:
            unread.append(name)
        if not timeline:
            continue
        if reading.status != Status.OK:
            moment = Moment(f"{name}: {reading.status}", "; ".join(reading.problems))
        elif any("?" in row.guess for board in boards for row in board):
            moment = Moment(name, "Some of its words cannot be read.")
        else:
            moment = _assessed(name, boards, player_of(reading.boards[0].columns), is_full)
        timeline.add_reading(moment, frame, reading)
    notes = (f"not checked, as no board could be read surely: {', '.join(unread)}",) * bool(unread)
    result = replace(_result(boards, is_full), notes=notes)
    return result, next(iter(differences), None if boards else result.reason)


def _assessed(name: str, boards: Sequence[Board], player: Player, is_full: bool) -> Moment:
    """A moment that shows what the model makes of some rows."""
    player.new_game()
    assessment = player.assess([tuple(map(sighting_of, b)) for b in boards], PLAIN_COSTS)
    choice = None if assessment.solved or is_full else player.choose(assessment, None)
    advice = f"The bot would play {choice.guess}: {choice.reason}." if choice else ""
    return Moment(name, advice, assessment=assessment, choice=choice)


def _merged(earlier: Sequence[Board], reading: Reading) -> tuple[Board, ...]:
    """The reading's rows. A word that it doubts is taken from an earlier one, or is `?????`."""
    known = [row.guess for row in max(earlier, key=len, default=())]
    return tuple(
        tuple(
            Row(word or (known[index] if index < len(known) else "?" * len(marks)), marks)
            for index, (word, marks) in enumerate(board.scored)
        )
        for board in reading.boards
    )


def _disagreements(earlier: Sequence[Board], reading: Reading, name: str) -> Iterator[str]:
    """Each way in which a reading contradicts the rows of the screenshots before it."""
    if earlier and len(earlier) != len(reading.boards):
        yield f"{name} has {len(reading.boards)} boards, and the one before it {len(earlier)}"
    for rows, board in zip(earlier, reading.boards, strict=False):
        if len(board.marks) < len(rows):
            yield f"{name} has fewer rows than the one before it"
        for number, (row, (word, marks)) in enumerate(zip(rows, board.scored, strict=False), 1):
            if marks != row.marks or (word and "?" not in row.guess and word != row.guess):
                yield f"{name}, row {number}: read as {word or '?'}:{marks}, and before as {row}"


def _result(boards: tuple[Board, ...], is_full: bool) -> GameResult:
    guesses = tuple(row.guess for row in max(boards, key=len, default=()))
    rows = tuple(map(Rows, boards))
    if not boards:
        return GameResult(Outcome.FAILED, reason="no screenshot could be read surely")
    if all(map(is_solved, boards)):
        return GameResult(Outcome.WON, guesses, boards=rows)
    if is_full:
        return GameResult(Outcome.LOST, guesses, boards=rows, reason="no rows are left")
    reason = "the screenshots end before the game does"
    return GameResult(Outcome.UNCONFIRMED, guesses, boards=rows, reason=reason)
