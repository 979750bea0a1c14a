"""Checks what was stored against its declared schema, and says what is wrong with it."""

import contextlib
import json
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from autosolver.errors import InputError, NewerVersionError

Stored = TypeVar("Stored")


@contextlib.contextmanager
def reading(source: str) -> Iterator[None]:
    """Turn a ValueError from parsing some content into a message that names its `source`."""
    try:
        yield
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        syntax = "JSON" if isinstance(error, json.JSONDecodeError) else "TOML"
        raise InputError(f"{source} cannot be used: it is not valid {syntax}: {error}") from error
    except (ValueError, RecursionError) as error:
        kind = NewerVersionError if isinstance(error, NewerVersionError) else InputError
        raise kind(f"{source} cannot be used: {error}") from error


def convert(content: object, schema: type[Stored], newest: int = 0, strict: bool = True) -> Stored:
    """Convert parsed JSON or TOML to a schema. A `version` after the `newest` is refused first."""
    match content:
        case {"version": int(version) | float(version)} if newest and not 1 <= version <= newest:
            raise NewerVersionError(
                f"it has version {version}, and this release reads up to {newest}"
            )
    try:
        return msgspec.convert(content, schema, strict=strict)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from error


def salvage(table: Mapping[str, Any], schema: type[Stored]) -> Stored:
    """Convert a table to a schema, with the default in place of each value that does not fit."""
    fitting = {}
    for name, value in table.items():
        with contextlib.suppress(msgspec.ValidationError):
            msgspec.convert({name: value}, schema)
            fitting[name] = value
    return msgspec.convert(fitting, schema)
