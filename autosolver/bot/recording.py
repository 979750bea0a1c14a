"""Reading recordings. A log names frames by number only, so it cannot point outside its folder."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autosolver.bot.eyes import Reach
from autosolver.bot.opening import Setting
from autosolver.bot.result import GameResult, Outcome
from autosolver.errors import InputError
from autosolver.game.lexicon import MAX_LENGTH
from autosolver.game.marks import MARKS, Row, Word
from autosolver.game.rules import Mode, Rule
from autosolver.game.sources import WordSource
from autosolver.game.text import read_text
from autosolver.vision.colours.profile import Profile, load_profile
from autosolver.vision.files.images import load_image
from autosolver.vision.geometry import Frame

VERSION = 1
LOG, PROFILE = "events.jsonl", "profile.toml"
LOG_LIMIT_BYTES = 5_000_000
MOST_EVENTS = 10_000
MOST_TILES = 2_000
_FARTHEST_PX = 20_000
_LISTS = ("allowed", "answers")


def frame_name(number: int) -> str:
    return f"frame-{number:03}.png"


@dataclass(frozen=True)
class Step:
    """One word, and the number of the frame for each event that followed from it."""

    word: Word
    reason: str
    frames: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Recording:
    """`setting` is None if the bot never got in."""

    folder: Path
    source: WordSource
    rule: Rule
    mode: Mode
    setting: Setting | None
    first_frame: int
    steps: tuple[Step, ...]
    result: GameResult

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
    if len(lines) > MOST_EVENTS:
        raise InputError(f"the event log {path} is over the limit of {MOST_EVENTS:,} events")
    events = [_event(line, f"line {n} of the event log {path}") for n, line in enumerate(lines, 1)]
    try:
        return _recording(folder, events)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"the event log {path} cannot be used: {error}") from error


def _inside(folder: Path, name: str) -> Path:
    path = folder / name
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise InputError(f"{path} is a link or a special file, which a recording may not hold")
    return path


def _event(line: str, where: str) -> Mapping[str, Any]:
    try:
        event = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where} is not JSON") from error
    if not isinstance(event, dict) or not isinstance(event.get("event"), str):
        raise InputError(f"{where} is not an event")
    return event


def _recording(folder: Path, events: Sequence[Mapping[str, Any]]) -> Recording:
    if not events or events[0]["event"] != "recording":
        raise ValueError("it does not start as a recording does")
    head, version = events[0], _get(events[0], "version", int)
    if not 1 <= version <= VERSION:
        raise ValueError(f"it has version {version}, and this release reads {VERSION}")
    if events[-1]["event"] != "end":
        raise ValueError("it is cut short")
    named = _get(head, "lists", list)
    lists = [_inside(folder, f"{name}.txt") if name in named else None for name in _LISTS]
    start = next((event for event in events if event["event"] == "start"), None)
    setting = _setting(start) if start else None
    return Recording(
        folder,
        WordSource(_get(head, "lang", str), *lists),
        Rule(_get(head, "rule", str)),
        Mode(_get(head, "mode", str)),
        setting,
        next((_get(event, "frame", int) for event in events if "frame" in event), 0),
        _steps(events, setting.columns if setting else 0),
        _result(events[-1]),
    )


def _get(event: Mapping[str, Any], name: str, kind: type | tuple[type, ...]) -> Any:
    if not isinstance(event.get(name), kind):
        raise ValueError(f"'{name}' is missing or wrong in its '{event.get('event')}' event")
    return event[name]


def _words(event: Mapping[str, Any], name: str) -> tuple[str, ...]:
    if not all(isinstance(word, str) for word in _get(event, name, list)):
        raise ValueError(f"'{name}' holds something other than text")
    return tuple(event[name])


def _setting(event: Mapping[str, Any]) -> Setting:
    kinds = (list, int, bool, str, bool, str, str, bool, list)
    setting = Setting(*map(_get, [event] * len(kinds), Setting._fields, kinds))
    columns = setting.columns
    Reach(setting.reach)  # raises ValueError for any other
    if not len(setting.given) < columns <= MAX_LENGTH:
        raise ValueError(f"a board cannot have {columns} columns")
    if not all(w is None or (isinstance(w, str) and len(w) == columns) for w in setting.played):
        raise ValueError("a word that was already played does not fit the board")
    rows = [row for board in setting.boards for row in _list_of(board)]
    tiles = [_list_of(tile, 4) for row in rows for tile in _list_of(row, columns)]
    is_sane = all(isinstance(n, int) and abs(n) < _FARTHEST_PX for tile in tiles for n in tile)
    if len(tiles) > MOST_TILES or not is_sane or any(min(tile[2:]) < 1 for tile in tiles):
        raise ValueError("the boards' tiles make no sense")
    return setting


def _list_of(value: object, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or not value or length not in (None, len(value)):
        raise ValueError("the boards are not rows of tiles")
    return value


def _steps(events: Sequence[Mapping[str, Any]], columns: int) -> tuple[Step, ...]:
    steps: list[Step] = []
    for event in events:
        if event["event"] == "guess":
            _get(event, "frame", int)
            steps.append(Step(_get(event, "word", str), _get(event, "reason", str)))
            if len(steps[-1].word) != columns:
                raise ValueError(f"the guess {steps[-1].word!r} does not fit the board")
        if steps and "frame" in event:
            steps[-1].frames[event["event"]] = _get(event, "frame", int)
    return tuple(steps)


def _result(event: Mapping[str, Any]) -> GameResult:
    guesses, boards = _words(event, "guesses"), _get(event, "boards", list)
    if not all(isinstance(board, dict) for board in boards):
        raise ValueError("the boards of its result are not boards")
    marks = [_words(board, "marks") for board in boards]
    if any(set(row) - set(MARKS) or len(board) > len(guesses) for board in marks for row in board):
        raise ValueError("the marks of its result make no sense")
    return GameResult(
        Outcome(_get(event, "outcome", str)),
        guesses,
        _words(event, "rejected"),
        tuple(tuple(map(Row, guesses, board)) for board in marks),
        _get(event, "seconds", (int, float)),
        _get(event, "reason", str),
        _words(event, "notes"),
    )
