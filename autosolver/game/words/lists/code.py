"""Word lists in JSON, and in the source of a JavaScript or Python program."""

import json
import re
from collections.abc import Iterator

from autosolver.errors import InputError
from autosolver.game.words.lists.lines import WORD_NAMES, ListedWord, as_count, bare
from autosolver.game.words.text import fault, quoted

_MOST_NAMES_SHOWN = 6
_COUNT_KEYS = ("count", "frequency", "freq", "weight", "score", "probability")
_COMMENT = r"(?://|\#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'"""
_GAP = rf"(?:\s++|{_COMMENT})*+"
_NAMED_LIST = re.compile(
    rf"""(?m: ^[ \t]*+(?:{_COMMENT}) )
    | (?<![\w$]) (?P<name>[\w$]++) (?: ["']?\s*+(?P<key>:) | (?::[\w<>\[\] .|]{{1,60}}+)? \s*+= )
      \s*+ (?:[\w. ]{{1,20}}\()?
      (?: (?P<array>) (?=\[{_GAP}["'\[{{])
        | (?P<quote>\"\"\"|["'`]) (?P<text>[^"'`]*+) (?P=quote) \s*+\.split\( )""",
    re.VERBOSE,
)
"""A line of comment, or a variable or field that holds an array or a string that is split."""
_GROUP_NAME = re.compile(r"\d+|\w|u[\da-fA-F]{4}")
"""A length or a first letter, under which a part of one list is kept."""
_OPENING = re.compile(rf"{_GAP}(?:export default |[A-Za-z_][\w .:\[\]]{{0,80}}= ?)?(?=[\[{{])")
_BETWEEN_VALUES = re.compile(r"(?:[\s;]|export default \w+)*+")


def pick_list(text: str, name: str = "") -> str:
    """The part of a text that holds the list, on the same lines. With no name, the only one."""
    lists = []
    at = _end_of_array(text, 0) if text.lstrip().startswith("[") else 0
    while found := _NAMED_LIST.search(text, at):
        at = found.end() if found["array"] is None else _end_of_array(text, found.end())
        if found["name"]:
            lists.append((found, (found["text"] or "").replace(".", " ") + text[found.end() : at]))
    lists.sort(key=lambda each: -len(each[1]))
    names = list(dict.fromkeys(found["name"] for found, _ in lists))
    shown = ", ".join(names[:_MOST_NAMES_SHOWN]) + ", ..." * (len(names) > _MOST_NAMES_SHOWN)
    # The fields of records repeat.
    are_parts = len(names) < max(len(lists), 2) or all(map(_GROUP_NAME.fullmatch, names))
    if not name and are_parts and all(found["key"] for found, _ in lists):
        return text
    if not name and len(names) > 1:
        raise InputError(f"it holds several lists ({shown}). Pick one, as in FILE#{names[0]}")
    for found, listed in lists:
        if name in ("", found["name"]):
            return "\n" * text.count("\n", 0, found.start()) + listed
    raise InputError(f"it has no list named {name!r}" + (shown and f", only {shown}"))


def _end_of_array(text: str, start: int) -> int:
    depth = 0
    for token in re.compile(rf"{_STRING}|{_COMMENT}|[\[\]]").finditer(text, start):
        depth += {"[": 1, "]": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return len(text)


def json_entries(text: str) -> list[ListedWord] | None:
    """The entries of JSON or JSON Lines, which may have comments, spare commas and any quotes."""
    opening = _OPENING.match(text)
    if not opening or re.fullmatch(r"\[[^\"'\[\]{}]*+\]\s*+", text[opening.end() :]):
        return None  # an array of bare words reads as a plain list
    source = "\n" * opening[0].count("\n") + text[opening.end() :]
    source = re.sub(rf"({_STRING})|{_COMMENT}|,(?={_GAP}[\]}}])", _as_json, source)
    values, at, decoder = [], 0, json.JSONDecoder()
    try:
        while (gap := _BETWEEN_VALUES.match(source, at)) and gap.end() < len(source):
            value, at = decoder.raw_decode(source, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise fault(error.lineno, f"it is not valid JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("it is JSON with nesting or a number beyond all use") from error
    return [entry for entry in map(_entry, _items(*values)) if entry[1]]


def _as_json(token: re.Match[str]) -> str:
    """JSON's spelling of a string, and nothing for a comment or a spare comma."""
    string = token[1] or "\n" * token[0].count("\n")
    return f'"{string[1:-1]}"' if string.startswith("'") else string


def _items(*values: object) -> Iterator[object]:
    """What stands for each word: the items of any lists, the counts of an object, or records."""
    match values:
        case [list(items)]:
            return (item for item in items if item is not None)
        case [dict(fields)] if lists := [v for v in fields.values() if isinstance(v, list)]:
            return (item for items in lists for item in _items(items))
        case [dict(fields)] if all(v[:1].isdigit() for v in fields.values() if isinstance(v, str)):
            return iter(fields.items())
    return iter(values)


def _entry(item: object) -> ListedWord:
    parts = item
    if isinstance(item, dict):
        fields = {key.lower(): field for key, field in item.items()}
        count = next((fields[key] for key in _COUNT_KEYS if key in fields), None)
        parts = [*(fields[key] for key in fields if key in WORD_NAMES), count]
    match parts:
        case str(word) | [str(word)] if not isinstance(item, dict):
            return 0, bare(word), None
        case [str(word), count]:
            try:
                return 0, bare(word), as_count(str(count))
            except ValueError:
                raise fault(0, f"the count of {quoted(word)} must be a number, 0 or more") from None
    forms = '"crane", ["crane", 12] or {"word": "crane", "count": 12}'
    raise InputError(f"{quoted(json.dumps(item))} is not a word: expected {forms}")
