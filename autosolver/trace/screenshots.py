"""Screenshots or a video of one game, replayed through vision and the model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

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


def screenshots_in(folder: Path) -> list[Path]:
    """A folder's images in the order of their names, with 9 before 10."""

    def order(path: Path) -> list[tuple[int, str]]:
        parts = re.split(r"(\d+)", path.name.lower())
        return [(int(part), "") if part.isdecimal() else (-1, part) for part in parts]

    paths = [p for p in folder.iterdir() if p.suffix.lower() in IMAGE_SUFFIXES and p.name[0] != "."]
    if len(paths) > MOST_IMAGES:
        raise InputError(f"{folder} has {len(paths)} images; the limit for a game is {MOST_IMAGES}")
    return sorted(paths, key=order)


class Shot(NamedTuple):
    name: str
    frame: Frame
    label: Label | None = None


def shots_of(path: Path) -> Iterator[Shot]:
    """The screenshots in a folder, or the stills of an animation or a video."""
    if not path.is_dir():
        yield from (Shot(f"{at_s:.1f} s", frame) for at_s, frame in stills_of(path))
    elif images := screenshots_in(path):
        for image in images:
            label = load_label(image) if label_path(image).is_file() else None
            yield Shot(image.name, load_image(image), label)
    else:
        raise InputError(f"{path} holds neither a recording's {LOG} nor any screenshots")


def replay_screenshots(
    path: Path, source: WordSource, profile: Profile | None, timeline: Timeline | None
) -> tuple[GameResult, str | None]:
    """The game as the sure readings show it, and the first way in which they disagree."""
    boards: tuple[Board, ...] = ()
    differences: list[str] = []
    unread: list[str] = []
    is_full = False
    player_of = cache(lambda length: Player(source.lexicon(length), load_strategy(DEFAULT)))
    for name, frame, label in shots_of(path):
        if not path.is_dir() and (is_full or (boards and all(map(is_solved, boards)))):
            break  # a recording may run on into the next game
        reading, moment = read_frame(frame, source, profile), Moment(name, "")
        if label and label.verdict(reading) != Finding.RIGHT:
            differences.append(f"{name} is read as {reading!r}, but its label has {label}")
        if reading.status == Status.OK:
            differences += _disagreements(boards, reading, name)
            boards = _merged(boards, reading)
            is_full = any(len(b.marks) == b.rows > 1 for b in reading.boards)
            if any("?" in row.guess for board in boards for row in board):
                moment = Moment(name, "Some of its words cannot be read.")
            elif timeline:
                moment = _comment(name, boards, player_of(reading.boards[0].columns), is_full)
        else:
            unread.append(name)
            moment = Moment(f"{name}: {reading.status}", "; ".join(reading.problems))
        if timeline:
            timeline.add_reading(moment, frame, reading)
    notes = (f"not checked, as no board could be read surely: {', '.join(unread)}",) * bool(unread)
    differences += ["no screenshot could be read surely"] * (not boards)
    return replace(_result(boards, is_full), notes=notes), next(iter(differences), None)


def _comment(name: str, boards: Sequence[Board], player: Player, is_full: bool) -> Moment:
    """What the model makes of a position."""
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
