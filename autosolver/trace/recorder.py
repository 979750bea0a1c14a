"""Writing recordings: those that were asked for, and one of every game that was not won."""

import contextlib
import itertools
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from autosolver import storage
from autosolver.bot.events import Event, GameOver, Note, Start, Step
from autosolver.bot.memory import as_profile
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import Outcome
from autosolver.bot.state import Site
from autosolver.game.words.site.files import list_files
from autosolver.game.words.sources import WordSource
from autosolver.screen.address import site_address
from autosolver.trace.events import LOG, PROFILE, VERSION, End, Head
from autosolver.trace.trace import Trace

FAILURES_LIMIT_BYTES = 100_000_000
"""The oldest recordings of games not won are deleted to keep their folder within this."""
_FAILURE_NAME = re.compile(r"\d{8}-\d{6}-[0-9a-f]{4}")


def failures_folder() -> Path:
    return storage.data_folder() / "failures"


class Recorder:
    """Reads a site's events, and gives each result back with where its recording is."""

    def __init__(self, options: PlayOptions, emit: Callable[[Event], None]) -> None:
        self._options, self._emit = options, emit

    def __call__(self, event: Event) -> Event | None:
        match event:
            case Start(state):
                typed = [step.value for step in state.site.steps if step.verb == "type"]
                self._site, self._trace = state.site, Trace(state.page, state.now_s, typed)
            case Step():
                self._trace.add(event.transition, is_telling=any(event.verdicts()))
            case GameOver(game, Site() as site):
                folder = next(iter(self._keep(event, site)), None)
                reason = game.reason and folder and f"{game.reason}. The trace is in {folder}"
                return event._replace(
                    game=replace(game, reason=reason or game.reason, recording=folder)
                )
        return None

    def _keep(self, result: GameOver, site: Site) -> list[Path]:
        """The folders that a game has been written to. One that cannot be is warned of."""
        asked, is_failure = self._options.record, result.game.outcome != Outcome.WON
        stamp = time.strftime("%Y%m%d-%H%M%S")
        names = [_numbered(asked)] if asked else []
        if is_failure:
            stamps = (f"{stamp}-{secrets.token_hex(2)}" for _ in itertools.count())
            names.append(failures_folder() / each for each in stamps)
        files, folders = dict(self._files(result, site)) if names else {}, []
        for choices in names:
            try:
                folders.append(_write_folder(choices, files))
            except OSError as error:
                self._emit(
                    Note(f"cannot write a recording in {error.filename}: {error.strerror}", True)
                )
        if folders and folders[-1].parent == failures_folder():
            with contextlib.suppress(OSError):  # another run may be pruning too
                _prune(folders[-1])
        return folders

    def _files(self, result: GameOver, site: Site) -> Iterator[tuple[str, bytes]]:
        options, first, lists = self._options, self._site, _word_lists(site.source)
        found = site.source.found
        yield from self._trace.close()
        yield from list_files(found.lists if found else ()).items()
        head = Head(
            version=VERSION,
            address=site.url and site_address(site.url),
            lang=site.source.lang,
            lists=sorted(lists),
            rule=options.rule,
            mode=options.mode,
            strategy=options.strategy,
            length=first.length,
            is_proven=bool(first.input and first.input.is_proven),
            by_pixels=first.by_pixels,
            is_widened=bool(found and found.widened_by),
        )
        end = msgspec.convert(result.game.as_stored().to_json(), End)
        end.is_cut_short, end.is_over_cap = result.is_cut_short, self._trace.is_over_cap
        yield LOG, msgspec.json.Encoder().encode_lines([head, *self._trace.events, end])
        yield PROFILE, as_profile(first).to_toml().encode()
        yield from ((f"{name}.txt", words) for name, words in lists.items())


def _word_lists(source: WordSource) -> dict[str, bytes]:
    """The lists that were played with, so that a recording needs no other file."""
    return {
        name: "".join(
            f"{word} {count!r}\n" if count is not None else f"{word}\n"
            for word, count in counts.items()
        ).encode()
        for name, counts in source.lists().items()
    }


def _numbered(folder: Path) -> Iterator[Path]:
    """The names for a game, from the one after those that are in a folder."""
    numbers = [path.name.removeprefix("game-") for path in folder.glob("game-*")]
    last = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return (folder / f"game-{number:04}" for number in itertools.count(last + 1))


def _write_folder(names: Iterator[Path], files: dict[str, bytes]) -> Path:
    """Write a folder, whole or not at all, under the first name that no other run has taken."""
    folder = next(names)
    draft = storage.private_folder(folder.with_name(f".{secrets.token_hex(6)}.part"))
    try:
        for name, content in files.items():
            (draft / name).touch(0o600)
            (draft / name).write_bytes(content)
        while True:
            try:
                return draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
                folder = next(names)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder.parent)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _prune(newest: Path) -> None:
    folders = [path for path in newest.parent.iterdir() if _FAILURE_NAME.fullmatch(path.name)]
    total = 0
    for folder in sorted(folders, key=lambda path: (path == newest, path.name), reverse=True):
        total += sum(file.stat().st_size for file in folder.iterdir())
        if total > FAILURES_LIMIT_BYTES and folder != newest:
            shutil.rmtree(folder, ignore_errors=True)
