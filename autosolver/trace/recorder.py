"""Writing recordings: those that were asked for, and one of every game that was not won."""

import re
import secrets
import shutil
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from autosolver import storage
from autosolver.bot.memory import as_profile
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult, Outcome
from autosolver.bot.state import State
from autosolver.errors import InputError
from autosolver.game.words.sources import WordSource
from autosolver.trace.events import LOG, PROFILE, VERSION, End, Head
from autosolver.trace.trace import Trace

FAILURES_LIMIT_BYTES = 100_000_000
"""The oldest recordings of games not won are deleted to keep their folder within this."""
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

    def begin(self, state: State) -> None:
        self._site = state.site
        self.trace = Trace(state.page, state.now_s)

    def keep(self, result: GameResult, is_cut_short: bool = False) -> GameResult:
        """The result, with where its recording is."""
        folders = []
        if asked := self._options.record:
            numbers = [path.name.removeprefix("game-") for path in asked.glob("game-*")]
            last = max((int(number) for number in numbers if number.isdecimal()), default=0)
            folders.append(asked / f"game-{last + 1:04}")
        is_failure = result.outcome != Outcome.WON
        if is_failure:
            folders.append(
                failures_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
            )
        if not folders:
            return result
        files = dict(self._files(result, is_cut_short))
        for folder in folders:
            _write_folder(folder, files)
        if is_failure:
            _prune(folders[-1])
        reason = result.reason and f"{result.reason}. The trace is in {folders[0]}"
        return replace(result, reason=reason, recording=folders[0])

    def _files(self, result: GameResult, is_cut_short: bool) -> Iterator[tuple[str, bytes]]:
        options, site, lists = self._options, self._site, _word_lists(self._options.source)
        yield from self.trace.close()
        head = Head(
            version=VERSION,
            address=self._address,
            lang=site.source.lang,
            lists=sorted(lists),
            rule=options.rule,
            mode=options.mode,
            strategy=options.strategy,
            length=site.length,
            is_proven=site.way.is_proven,
        )
        end = msgspec.convert(result.to_json(), End)
        end.is_cut_short, end.is_over_cap = is_cut_short, self.trace.is_over_cap
        yield LOG, msgspec.json.Encoder().encode_lines([head, *self.trace.events, end])
        yield PROFILE, as_profile(site).to_toml().encode()
        yield from ((f"{name}.txt", words) for name, words in lists.items())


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
