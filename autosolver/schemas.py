"""Checks what was stored against its declared schema, and says in plain words what is wrong."""

import contextlib
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from autosolver.errors import InputError

Stored = TypeVar("Stored")

_PLAIN_NAMES = {
    "int": "a whole number", "float": "a number", "str": "text", "bool": "true or false",
    "array": "a list", "list": "a list", "vartuple": "a list", "tuple": "a list",
    "object": "a table", "dict": "a table", "struct": "a table", "null": "null",
}  # fmt: skip
_WRONG_VALUE = re.compile(r"(?!.* length |.* - at )(Expected|Invalid enum) .*")
_BOUNDS = {"gt": "above", "ge": "at least", "le": "at most"}


@contextlib.contextmanager
def reading(source: str) -> Iterator[None]:
    """Turns what goes wrong with some content into a message that names its `source`."""
    try:
        yield
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        syntax = "JSON" if isinstance(error, json.JSONDecodeError) else "TOML"
        raise InputError(f"{source} cannot be used: it is not valid {syntax}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} cannot be used: {error}") from error


def convert(content: object, schema: type[Stored], newest: int = 0, strict: bool = True) -> Stored:
    """Parsed JSON or TOML as its schema has it. A `version` after the `newest` is refused first."""
    match content:
        case {"version": int(version) | float(version)} if newest and not 1 <= version <= newest:
            raise InputError(f"it has version {version}, and this release reads up to {newest}")
    try:
        return msgspec.convert(content, schema, strict=strict)
    except msgspec.ValidationError as error:
        raise InputError(_cause(str(error), schema)) from error


def salvage(table: Mapping[str, Any], schema: type[Stored]) -> Stored:
    """With its default in place of each value that does not fit the schema."""
    fitting = {}
    for name, value in table.items():
        with contextlib.suppress(msgspec.ValidationError):
            msgspec.convert({name: value}, schema)
            fitting[name] = value
    return msgspec.convert(fitting, schema)


def _cause(message: str, schema: object) -> str:
    """msgspec's message, retold without Python's names for types."""
    message, _, place = message.removesuffix("`").partition(" - at `$")
    if missing := re.match(r"Object missing required field `(\w+)", message):
        return f"{(place + '.' + missing[1]).lstrip('.')!r} is missing"
    subject = repr(place.lstrip(".")) if place else "it"
    kinds = [inspect.type_info(schema)]
    for name in re.findall(r"\.(\w+)|\[", place):
        kinds = [part for kind in kinds for part in _parts(kind, name)]
    if not (kinds and _WRONG_VALUE.fullmatch(message)):
        return f"{message} (in {subject})" if place else message
    found = re.search(r"got `(\w+)|value (.{1,60})", message)
    given = f", not {found[2] or _PLAIN_NAMES.get(found[1], found[1])}" if found else ""
    return f"{subject} must be {_wanted(kinds[0])}{given}"


def _parts(kind: inspect.Type, name: str) -> list[inspect.Type]:
    """The type of a field, or with no name, of an item."""
    if isinstance(kind, inspect.UnionType):
        return [part for member in kind.types for part in _parts(member, name)]
    if name:
        return [field.type for field in getattr(kind, "fields", ()) if field.encode_name == name]
    return [getattr(kind, part) for part in ("item_type", "value_type") if hasattr(kind, part)]


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType(types=[first, *_]):
            return _wanted(first)
        case inspect.LiteralType(values=choices) | inspect.EnumType(cls=choices):
            return "one of " + ", ".join(map(str, choices))
    name = _PLAIN_NAMES.get(type(kind).__name__.removesuffix("Type").lower(), "a table")
    bounds = ((word, getattr(kind, bound, None)) for bound, word in _BOUNDS.items())
    limits = " and ".join(f"{word} {limit:g}" for word, limit in bounds if limit is not None)
    return f"{name}, {limits}" if limits else name
