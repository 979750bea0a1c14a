"""A sweep's journal: one JSON line for each result, written as it comes, so a kill loses none.

The first line is `HEADER`. A torn or damaged line is skipped, and its work is done again.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from autosolver.errors import InputError
from autosolver.storage import write_atomically

JsonFields = dict[str, Any]

HEADER = {"format": "autosolver-journal", "version": 1}
_MAX_HEADER_BYTES = 1000


def digest(*parts: object) -> str:
    """A short hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def open_journal(path: Path) -> dict[str, JsonFields]:
    """The results in a journal, by key. One that is missing or empty is started."""
    try:
        if not (path.exists() and path.stat().st_size):
            write_atomically(path, json.dumps(HEADER) + "\n")
            return {}
        with path.open("rb") as file:
            lines = [file.readline(_MAX_HEADER_BYTES)]
            if _parsed(lines[0]) != HEADER:
                raise InputError(
                    f"{path} is not a journal of version {HEADER['version']}, and was left as it "
                    "is: name a new file"
                )
            lines += file
    except OSError as error:
        raise InputError(f"cannot read the journal {path}: {error.strerror}") from error
    if not lines[-1].endswith(b"\n"):
        _append(path, "\n")
    results = {}
    for line in lines:
        match _parsed(line):
            case {"key": str(key), "result": dict(result), "check": check}:
                if check == digest(key, result):
                    results[key] = result
    return results


def add_result(path: Path, key: str, result: JsonFields) -> None:
    _append(path, json.dumps({"key": key, "result": result, "check": digest(key, result)}) + "\n")


def _parsed(line: bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(line)
    return None


def _append(path: Path, text: str) -> None:
    try:
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"cannot write the journal {path}: {error.strerror}") from error
