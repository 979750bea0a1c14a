"""Writing recordings: those that were asked for, and one of every game that failed."""

import json
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from autosolver import storage
from autosolver.bot.game_log import GameLog, as_png
from autosolver.bot.options import PlayOptions
from autosolver.bot.recording import LOG, PROFILE, VERSION, frame_name
from autosolver.bot.result import GameResult, Outcome
from autosolver.errors import InputError
from autosolver.game.sources import WordSource
from autosolver.vision.colours.profile import Profile

FAILURES_LIMIT_BYTES = 100_000_000
"""The oldest recordings of failed games are deleted to keep their folder within this."""
_FAILURE_NAME = re.compile(r"\d{8}-\d{6}-[0-9a-f]{4}")


def failures_folder() -> Path:
    return storage.data_folder() / "failures"


class Recorder:
    """Games go into numbered folders, after any that are already there."""

    def __init__(self, options: PlayOptions, address: str) -> None:
        self._options, self._address = options, address
        if options.record:
            try:
                options.record.mkdir(parents=True, exist_ok=True)
                probe = options.record / f".{secrets.token_hex(6)}.part"
                probe.mkdir()
                probe.rmdir()
            except OSError as error:
                raise InputError(f"cannot record in {options.record}: {error.strerror}") from error

    def keep(self, log: GameLog, result: GameResult, profile: Profile) -> Path | None:
        """Returns where a failed game was put. `profile` is the one that the game began with."""
        is_failed = result.outcome == Outcome.FAILED
        if not (is_failed or self._options.record):
            return None
        files = dict(self._files(log, result, profile))
        if folder := self._options.record:
            numbers = [path.name.removeprefix("game-") for path in folder.glob("game-*")]
            last = max((int(number) for number in numbers if number.isdecimal()), default=0)
            _write_folder(folder / f"game-{last + 1:04}", files)
        if not is_failed:
            return None
        folder = failures_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
        _write_folder(folder, files)
        _prune(folder)
        return folder

    def _files(
        self, log: GameLog, result: GameResult, profile: Profile
    ) -> Iterator[tuple[str, bytes]]:
        options = self._options
        lists = _word_lists(options.source)
        head = {
            "event": "recording",
            "version": VERSION,
            "address": self._address,
            "lang": options.source.lang,
            "lists": sorted(lists),
            "rule": options.rule.value,
            "mode": options.mode.value,
            "strategy": options.strategy,
        }
        events = [head, *log.events, {"event": "end", **result.to_json()}]
        yield (
            LOG,
            "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events).encode(),
        )
        yield PROFILE, profile.to_toml().encode()
        yield from ((f"{name}.txt", words) for name, words in lists.items())
        for number, frame in enumerate(log.frames, 1):
            yield frame_name(number), as_png(frame)


def _word_lists(source: WordSource) -> dict[str, bytes]:
    """The user's own lists as they were read, so that a recording needs no other file."""
    return {
        name: "".join(
            f"{word} {count!r}\n" if count is not None else f"{word}\n"
            for word, count in counts.items()
        ).encode()
        for name, counts in source.lists().items()
    }


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """The folder appears whole or not at all."""
    draft = folder.with_name(f".{secrets.token_hex(6)}.part")
    try:
        draft.mkdir(parents=True)
        for name, content in files.items():
            (draft / name).write_bytes(content)
        draft.rename(folder)
    except OSError as error:
        raise InputError(f"cannot write the recording {folder}: {error.strerror}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _prune(newest: Path) -> None:
    folders = [path for path in newest.parent.iterdir() if _FAILURE_NAME.fullmatch(path.name)]
    total = 0
    for folder in sorted(folders, key=lambda path: (path == newest, path.name), reverse=True):
        total += sum(file.stat().st_size for file in folder.iterdir())
        if total > FAILURES_LIMIT_BYTES and folder != newest:
            shutil.rmtree(folder, ignore_errors=True)
