"""Reading recordings of any version."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autosolver import schemas
from autosolver.bot.result import GameResult
from autosolver.errors import InputError
from autosolver.game.words.site.dictionary import Dictionary
from autosolver.game.words.site.files import load_lists
from autosolver.game.words.sources import WordSource
from autosolver.game.words.text import read_text
from autosolver.trace.events import (
    LOG,
    LOG_LIMIT_BYTES,
    MOST_EVENTS,
    PROFILE,
    VERSION,
    Acted,
    End,
    Head,
    LogLine,
    Shown,
    frame_name,
)
from autosolver.trace.version_1 import OldEvent
from autosolver.vision.colours.profile import Profile, load_profile
from autosolver.vision.files.images import load_image
from autosolver.vision.geometry import Frame

_LISTS = ("allowed", "answers", "excluded")
_EVENTS = {1: OldEvent, 2: Shown | Acted, 3: Shown | Acted}


@dataclass(frozen=True)
class Recording:
    """One game's folder, read. `events` are those between the head and the end."""

    folder: Path
    head: Head
    source: WordSource
    events: tuple[LogLine, ...]
    end: End

    @property
    def result(self) -> GameResult:
        return self.placed(self.end.result)

    def placed(self, result: GameResult) -> GameResult:
        """A result with where, when and how this game was played, and the advice that it got."""
        return replace(
            result,
            recording=self.folder,
            url=self.head.address,
            started=self.end.started or "",
            strategy=self.head.strategy,
            advice=self.end.advice if result.outcome == self.end.outcome else "",
        )

    def frame(self, number: int) -> Frame:
        return load_image(_inside(self.folder, frame_name(number)))

    def profile(self) -> Profile:
        return load_profile(str(_inside(self.folder, PROFILE)))


def recorded_games(folder: Path) -> list[Path]:
    """The folder itself if it is one game's, and otherwise the games in it."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    if (folder / LOG).exists():
        return [folder]
    return sorted(log.parent for log in folder.glob(f"[!.]*/{LOG}"))


def load_recordings(folder: Path) -> list[Recording]:
    if games := recorded_games(folder):
        return list(map(load_recording, games))
    raise InputError(f"{folder} holds no recording: there is no {LOG} in it or in its folders")


def load_recording(folder: Path) -> Recording:
    path = _inside(folder, LOG)
    lines = [line for line in read_text(path, "event log", LOG_LIMIT_BYTES).split("\n") if line]
    if not 0 < len(lines) <= MOST_EVENTS:
        raise InputError(
            f"the event log {path} is empty or over the limit of {MOST_EVENTS:,} events"
        )

    def decode(number: int, kind: Any) -> Any:
        with schemas.reading(f"line {number} of the event log {path}"):
            return schemas.convert(json.loads(lines[number - 1]), kind, VERSION)

    head: Head = decode(1, Head)
    events = [decode(number, _EVENTS[head.version] | End) for number in range(2, len(lines) + 1)]
    if not (events and isinstance(end := events.pop(), End)):
        raise InputError(f"the event log {path} is cut short")
    allowed, answers, excluded = (
        _inside(folder, f"{name}.txt") if name in head.lists else None for name in _LISTS
    )
    is_unfolded = head.version < VERSION and allowed  # a list was then played as it was written
    source = WordSource(
        "en" if is_unfolded else head.lang, allowed, answers, excluded, _dictionary(folder, head)
    )
    return Recording(folder, head, source, tuple(events), end)


def _dictionary(folder: Path, head: Head) -> Dictionary | None:
    if not (lists := load_lists(folder)):
        return None
    if len({len(words[0]) for words in lists}) > 1:
        raise InputError(f"the site's word lists in {folder} are not of one length")
    return Dictionary(lists).widened() if head.is_widened else Dictionary(lists)


def _inside(folder: Path, name: str) -> Path:
    path = folder / name
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise InputError(f"{path} is a link or a special file, which a recording may not hold")
    return path
