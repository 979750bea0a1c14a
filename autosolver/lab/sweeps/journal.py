"""A sweep's journal: one JSON line for each result, written as it comes, so a kill loses none.

The first line is `HEADER`. A torn or damaged line is skipped, and its work is done again.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from autosolver import schemas
from autosolver.errors import InputError
from autosolver.storage import cache_folder, write_atomically

JsonFields = dict[str, Any]

VERSION = 1
HEADER = {"format": "autosolver-journal", "version": VERSION}


class _JournalEntry(Struct):
    key: str
    """The strategy, the opener, and a hash of the lists and settings."""
    result: JsonFields
    check: str
    """The `digest` of both."""


def digest(*parts: object) -> str:
    """A short hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


class Journal:
    """Results by key. With no path, nothing is kept."""

    def __init__(self, path: Path | None = None, temporary: bool = False) -> None:
        self.path, self._temporary = path, temporary
        self.results: dict[str, JsonFields] = {}
        if path and not (path.exists() and self._load(path)):
            write_atomically(path, json.dumps(HEADER) + "\n")

    @classmethod
    def automatic(cls, name: str) -> Self:
        """A journal in the cache, where the same sweep finds it again until it has ended."""
        try:
            return cls(cache_folder() / "sweeps" / f"{name}.jsonl", temporary=True)
        except InputError:  # a cache that cannot be written does not stop a sweep
            return cls()

    def add(self, key: str, result: JsonFields) -> None:
        line = {"key": key, "result": result, "check": digest(key, result)}
        self._append(json.dumps(line) + "\n")

    def finish(self) -> None:
        if self.path and self._temporary:
            self.path.unlink(missing_ok=True)

    def _load(self, path: Path) -> bool:
        """Reads the results, less damaged lines, and says whether the file can be added to."""
        try:
            with path.open("rb") as file:
                line = file.readline(1000)
                if not self._is_header(line):
                    return False
                for line in file:
                    self._take(line)
        except OSError as error:
            raise InputError(f"cannot read the journal {path}: {error.strerror}") from error
        if not line.endswith(b"\n"):
            self._append("\n")
        return True

    def _is_header(self, line: bytes) -> bool:
        with suppress(ValueError):
            if json.loads(line) == HEADER:
                return True
        if line and not self._temporary:
            raise InputError(
                f"{self.path} is not a journal of version {VERSION}, and was left as it is: "
                "name a new file"
            )
        return False

    def _take(self, line: bytes) -> None:
        with suppress(ValueError, RecursionError):
            entry = schemas.convert(json.loads(line), _JournalEntry)
            if entry.check == digest(entry.key, entry.result):
                self.results[entry.key] = entry.result

    def _append(self, text: str) -> None:
        if self.path is None:
            return
        try:
            with self.path.open("a", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise InputError(f"cannot write the journal {self.path}: {error.strerror}") from error
