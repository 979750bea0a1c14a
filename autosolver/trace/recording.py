"""Reading recordings of any version."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autosolver import schemas
from autosolver.errors import InputError
from autosolver.game.words.site.dictionary import Dictionary
from autosolver.game.words.site.files import load_lists
from autosolver.game.words.sources import WordSource
from autosolver.game.words.text import read_text
from autosolver.trace import version_1
from autosolver.trace.events import LOG, MOST_EVENTS, PROFILE, VERSION, Acted, End, Head, Shown
from autosolver.vision.colours.profile import Profile, load_profile
from autosolver.vision.files.images import load_image
from autosolver.vision.geometry import Frame

LOG_LIMIT_BYTES = 30_000_000
_LISTS = ("allowed", "answers", "excluded")


@dataclass(frozen=True)
class Recording:
    """One game's recording. `events` are the lines between the head and the end."""

    folder: Path
    head: Head
    source: WordSource
    events: tuple[Shown, ...]
    end: End
    start: version_1.OldEvent | None = None
    """The board that a version 1 recording begins with, as it has no search for one."""

    def frame(self, event: Shown) -> Frame:
        return load_image(_inside(self.folder, event.image_name))

    def profile(self) -> Profile:
        return load_profile(str(_inside(self.folder, PROFILE)))


def recorded_games(folder: Path) -> list[Path]:
    """The recordings in a folder, or the folder itself if it is one."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    if (folder / LOG).exists():
        return [folder]
    return sorted(log.parent for log in folder.glob(f"[!.]*/{LOG}"))


def load_recording(folder: Path) -> Recording:
    """Read a recording's log, and check it. Frames are read when they are asked for."""
    path = _inside(folder, LOG)
    lines = list(filter(str.strip, read_text(path, "event log", LOG_LIMIT_BYTES).split("\n")))
    if not 0 < len(lines) <= MOST_EVENTS:
        raise InputError(f"the event log {path} must have from 1 to {MOST_EVENTS:,} events")

    def decode(number: int, kind: Any) -> Any:
        with schemas.reading(f"line {number} of the event log {path}"):
            return schemas.convert(json.loads(lines[number - 1]), kind, VERSION)

    head: Head = decode(1, Head)
    if '"end"' not in lines[-1]:
        raise InputError(f"the event log {path} is cut short")
    kind = version_1.OldEvent if head.version == 1 else Shown | Acted
    events = [decode(number, kind) for number in range(2, len(lines))]
    end: End = decode(len(lines), End)
    start = None
    if head.version == 1:
        start = events[0] if events and events[0].event == "start" else None
        end.is_cut_short = version_1.was_cut_short(end)
        with schemas.reading(f"the event log {path}"):
            events = list(version_1.as_steps(events, start))
    return Recording(folder, head, _words_of(folder, head), tuple(events), end, start)


def _words_of(folder: Path, head: Head) -> WordSource:
    """The words that a game was played with."""
    allowed, answers, excluded = (
        _inside(folder, f"{name}.txt") if name in head.lists else None for name in _LISTS
    )
    is_unfolded = head.version < VERSION and allowed  # a list was then played as it was written
    found = None
    if lists := load_lists(folder):
        if len({len(words[0]) for words in lists}) > 1:
            raise InputError(f"the site's word lists in {folder} are not of one length")
        found = Dictionary(lists).widened() if head.is_widened else Dictionary(lists)
    return WordSource("en" if is_unfolded else head.lang, allowed, answers, excluded, found)


def _inside(folder: Path, name: str) -> Path:
    path = folder / name
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise InputError(f"{path} is a link or a special file, which a recording may not hold")
    return path
