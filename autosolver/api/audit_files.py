"""What `audit` takes in place of a site: screenshots and recordings."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from autosolver.api.read import read
from autosolver.errors import InputError
from autosolver.game.marks import is_win
from autosolver.game.rules import score_standard
from autosolver.model.constraints.repeats import Sample, is_credible
from autosolver.storage import IMAGE_SUFFIXES, VIDEO_SUFFIXES
from autosolver.trace.events import LOG
from autosolver.vision.files.labels import images_in
from autosolver.vision.reading import Status


def stored_games(given: object) -> list[Path]:
    """The recordings' folders and the pictures that paths name. There are none for a site."""
    names: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    found = [_games_at(Path(name)) if _is_stored(name) else [] for name in names]
    if any(found) and not all(found):
        raise InputError("an audit takes either a site, or screenshots and recordings")
    return [game for games in found for game in games]


def _is_stored(name: object) -> bool:
    if not isinstance(name, str | os.PathLike) or "://" in (text := os.fspath(name)):
        return False
    return text.lower().endswith((*IMAGE_SUFFIXES, *VIDEO_SUFFIXES)) or os.path.isdir(text)  # noqa: PTH112


def _games_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    recordings = sorted(log.parent for log in path.rglob(LOG))
    pictures = [each for each in images_in(path) if not set(recordings) & set(each.parents)]
    if not (recordings or pictures):
        raise InputError(f"{path} holds neither a recording nor a screenshot")
    return recordings + pictures


def pictured_samples(path: Path, options: dict[str, Any]) -> tuple[Sequence[Sample], str]:
    """The rows of a picture's won boards, and why there are none if there are none."""
    own: dict[str, Any] = {name: options.get(name) for name in ("profile", "allowed", "answers")}
    reading = read(path, lang=options.get("lang", "auto").replace("auto", "en"), **own)
    if reading.status != Status.OK:
        return [], f"{path}: {'; '.join(reading.problems) or reading.status}"
    samples = [
        Sample(guess, answer, score_standard(guess, answer), marks)
        for board in reading.boards
        for answer, last in board.scored[-1:]
        for guess, marks in board.scored
        if answer and guess and is_win(last)
    ]
    if doubtful := [each for each in samples if not is_credible(each)]:
        return [], f"{path} is misread, or wrong on a letter that does not repeat: {doubtful[0]}"
    unwon = "; ".join([f"{path} shows no win, so its answer is not known", *reading.problems])
    return samples, "" if samples else unwon
