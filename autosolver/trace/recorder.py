"""Writing recordings: those that were asked for, and one of every game that was not won."""

import contextlib
import itertools
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from autosolver import storage
from autosolver.bot.events import Event, GameOver, Note, Start, Step
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import Outcome
from autosolver.bot.site_profile import as_profile
from autosolver.bot.state import Site
from autosolver.game.words.site.files import list_files
from autosolver.screen.address import site_address
from autosolver.trace.events import LOG, PROFILE, VERSION, End, Head
from autosolver.trace.trace import Trace

FAILURES_LIMIT_BYTES = 100_000_000
"""The room for recordings of games that were not won. Past it, the oldest are deleted."""
_FAILURE_NAME = re.compile(r"\d{8}-\d{6}-[0-9a-f]{4}")


class Recorder:
    """A subscriber that records games, and adds each recording's folder to its game's result."""

    def __init__(self, options: PlayOptions, emit: Callable[[Event], None]) -> None:
        self._options, self._emit = options, emit

    def __call__(self, event: Event) -> Event | None:
        match event:
            case Start(state):
                typed = [step.value for step in state.site.steps if step.verb == "type"]
                self._site, self._trace = state.site, Trace(state.page, state.now_s, typed)
            case Step():
                self._trace.add(event.transition, has_verdict=any(event.verdicts()))
            case GameOver(game, Site() as site) if folder := self._save(event, site):
                reason = game.reason and f"{game.reason}. The trace is in {folder}"
                return event._replace(game=replace(game, reason=reason, recording=folder))
        return None

    def _save(self, over: GameOver, site: Site) -> Path | None:
        """Write a game to each place where it belongs, and give the first of its folders."""
        asked, is_won = self._options.record, over.game.outcome == Outcome.WON
        if is_won and not asked:
            return None
        files = self._files(over, site)
        wanted = self._write(asked, _numbered_names(asked), files) if asked else None
        failures = storage.data_folder() / "failures"
        failure = None if is_won else self._write(failures, _dated_names(), files)
        if failure:
            with contextlib.suppress(OSError):  # another run may be pruning too
                _prune(failure)
        return wanted or failure

    def _write(self, parent: Path, names: Iterator[str], files: dict[str, bytes]) -> Path | None:
        try:
            return _write_folder(parent, names, files)
        except OSError as error:
            self._emit(Note(f"cannot write a recording in {parent}: {error.strerror}", True))
            return None

    def _files(self, over: GameOver, site: Site) -> dict[str, bytes]:
        """A recording's files by name. With the word lists among them, it needs no other."""
        options, first, found = self._options, self._site, site.source.found
        files = {**self._trace.finish(), **list_files(found.lists if found else ())}
        for name, counts in site.source.lists().items():
            lines = (word if n is None else f"{word} {n!r}" for word, n in counts.items())
            files[f"{name}.txt"] = "\n".join([*lines, ""]).encode()
        head = Head(
            version=VERSION,
            address=site.url and site_address(site.url),
            lang=site.source.lang,
            lists=sorted(site.source.lists()),
            rule=options.rule,
            mode=options.mode,
            strategy=options.strategy,
            length=first.length,
            is_proven=first.input.is_proven,
            by_pixels=first.by_pixels,
            is_widened=bool(found and found.widened_by),
        )
        end = msgspec.convert(over.game.as_stored().to_json(), End)
        end.is_cut_short, end.is_over_cap = over.is_cut_short, bool(self._trace.left_out)
        files[LOG] = msgspec.json.Encoder().encode_lines([head, *self._trace.events, end])
        files[PROFILE] = as_profile(first).to_toml().encode()
        return files


def _numbered_names(folder: Path) -> Iterator[str]:
    """`game-0001` and so on, from after the last that is in a folder."""
    numbers = [path.name.removeprefix("game-") for path in folder.glob("game-*")]
    last = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return (f"game-{number:04}" for number in itertools.count(last + 1))


def _dated_names() -> Iterator[str]:
    while True:
        yield f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"


def _write_folder(parent: Path, names: Iterator[str], files: dict[str, bytes]) -> Path:
    """Write a folder, whole or not at all, under the first name that no other run has taken."""
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", suffix=".part", dir=parent) as draft:
        for name, content in files.items():
            Path(draft, name).touch(0o600)
            Path(draft, name).write_bytes(content)
        while True:
            try:
                return Path(draft).rename(folder := parent / next(names))
            except OSError:
                if not folder.exists():
                    raise


def _prune(newest: Path) -> None:
    """Delete the oldest recordings beside the newest, until the rest are within their limit."""
    folders = [path for path in newest.parent.iterdir() if _FAILURE_NAME.fullmatch(path.name)]
    total_bytes = 0
    for folder in sorted(folders, key=lambda path: (path == newest, path.name), reverse=True):
        total_bytes += sum(file.stat().st_size for file in folder.iterdir())
        if total_bytes > FAILURES_LIMIT_BYTES and folder != newest:
            shutil.rmtree(folder, ignore_errors=True)
