"""The named lists in a program's source or in a JSON object, so that one can be picked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from autosolver.errors import InputError

_MOST_NAMED = 6
_NAMED = re.compile(
    r"""(?<![\w$])(?P<name>[\w$]++)
    (?: ["']?\s*+(?P<key>:) | (?::[\w<>\[\] .|]{1,60}+)? \s*+= ) \s*+ (?:[\w. ]{1,20}\()?
    (?: (?=\[\s*+(?:(?://|\#)[^\n]*+\s*+)*+["'\[{])
      | (?P<quote>\"\"\"|["'`]) (?P<text>[^"'`]*+) (?P=quote) \s*+\.split\( )""",
    re.VERBOSE,
)
_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|(?://|#)[^\n]*+|[\[\]]""")


class _List(NamedTuple):
    name: str
    is_key: bool
    """Whether it is a field of an object, and not a variable."""
    start: int
    text: str


def pick_list(text: str, name: str = "") -> str:
    """The part of a text that holds the list, on the same lines. With no name, the only one."""
    lists = list(_named_lists(text))
    names = list(dict.fromkeys(each.name for each in sorted(lists, key=lambda e: -len(e.text))))
    listing = ", ".join(names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)
    if name:
        lists = [each for each in lists if each.name == name]
        if not lists:
            raise InputError(f"it has no list named {name!r}" + (listing and f", only {listing}"))
    elif all(each.is_key for each in lists) and _is_one_list(lists, names):
        return text
    elif len(names) > 1:
        raise InputError(f"it holds several lists ({listing}). Pick one, as in FILE#{names[0]}")
    longest = max(lists, key=lambda each: len(each.text))
    return "\n" * text.count("\n", 0, longest.start) + longest.text


def _is_one_list(fields: list[_List], names: list[str]) -> bool:
    """Whether the fields are those of records, or group one list by length or by first letter."""
    is_grouped = all(len(name) == 1 or name.isdecimal() for name in names)
    return len(names) < 2 or len(names) < len(fields) or is_grouped


def _named_lists(text: str) -> Iterator[_List]:
    """Those within another list are parts of it."""
    at = _end_of_array(text, 0) if text.lstrip().startswith("[") else 0
    while found := _NAMED.search(text, at):
        at = found.end() if found["quote"] else _end_of_array(text, found.end())
        listed = found["text"].replace(".", " ") if found["quote"] else text[found.end() : at]
        yield _List(found["name"], bool(found["key"]), found.start(), listed)


def _end_of_array(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += {"[": 1, "]": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return len(text)
