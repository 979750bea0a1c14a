"""Word lists in JSON, and in the source of a JavaScript or Python program."""

import json
import re
from collections.abc import Iterator

from autosolver.errors import InputError
from autosolver.game.words.lists.lines import WORD_NAMES, ListedWord, as_count
from autosolver.game.words.text import fault, quoted, unescaped

_MOST_NAMES_SHOWN = 6
_COUNT_KEYS = ("count", "frequency", "freq", "weight", "score", "probability")
_COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|\#[^\n]*+"
_NOT_JSON = re.compile(
    rf"""(?P<quote>\"\"\"|["'`]) (?P<split>[^"'`]*+) (?P=quote) \s*+\.split\(
    | (?<!\\) (?P<string> "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' )
    | {_COMMENT} | ,(?=(?:\s++|{_COMMENT})*+[\]}}])""",
    re.VERBOSE,
)
"""A string that is split, any other string, a comment, or a spare comma."""
_VALUE = re.compile(
    r"""(?: (?m:^[ \t]*+(?:export[ ]default[ ])?) | (?<![\w$]) (?P<name>[\w$]++) \s*+
      (?: (?P<key>:) | (?::[\w<>\[\] .|]{1,60}+)? \s*+= ) \s*+ (?:[\w. ]{1,20}\()? )
    (?= \[\s*+["\[{] | \{\s*+" )""",
    re.VERBOSE,
)
"""The start of an array or an object, with the name of any variable or field that holds it."""
_GROUP_NAME = re.compile(r"\d+|\w")
"""A length or a first letter, under which a part of one list is kept."""


def code_entries(text: str, picked: str = "") -> list[ListedWord] | None:
    """The entries of the only list in JSON or a program, or of the one that is picked by name."""
    if not re.search(r"[\[{]|\.split\(", text):
        return None
    source, at, lists = _NOT_JSON.sub(_as_json, text), 0, dict[str, list[object]]()
    try:
        while found := _VALUE.search(source, at):
            value, at = json.JSONDecoder().raw_decode(source, found.end())
            for name, is_key, items in _lists(found["name"] or "", bool(found["key"]), value):
                is_group = is_key and name != picked and _GROUP_NAME.fullmatch(name)
                lists.setdefault("" if is_group else name, []).extend(items)
    except json.JSONDecodeError as error:
        raise fault(error.lineno, f"it is not valid JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("it is JSON with nesting or a number beyond all use") from error
    if not lists:
        return None
    names = sorted(lists, key=lambda name: -len(lists[name]))
    if picked not in names if picked else len(names) > 1:
        cause = f"no list named {picked!r}" if picked else "several lists"
        shown = ", ".join(names[:_MOST_NAMES_SHOWN])
        raise InputError(f"it holds {cause}. Pick one of {shown}, as in FILE#{names[0]}")
    return [_entry(item) for item in lists[picked or names[0]] if item not in (None, "")]


def _as_json(token: re.Match[str]) -> str:
    """JSON's spelling of a string or of one that is split, and nothing for other tokens."""
    lines = "\n" * token[0].count("\n")
    if token["quote"]:
        return json.dumps(re.split(r"[\s,;|.]+", unescaped(token["split"]))) + lines
    return json.dumps(unescaped(token[0][1:-1])) if token["string"] else lines


def _lists(name: str, is_key: bool, value: object) -> Iterator[tuple[str, bool, list[object]]]:
    """The lists in a value: an array, a record, an object of counts, or those in an object."""
    if not isinstance(value, dict):
        yield name, is_key, value if isinstance(value, list) else []
    elif any(isinstance(v, str) and k.lower() in WORD_NAMES for k, v in value.items()):
        yield name, is_key, [value]
    elif inner := {key: part for key, part in value.items() if isinstance(part, list | dict)}:
        yield from (each for key, part in inner.items() for each in _lists(key, True, part))
    else:
        yield name, is_key, [*value.items()]


def _entry(item: object) -> ListedWord:
    """The word and the count of a string, a pair or a record."""
    parts = item
    if isinstance(item, dict):
        fields = {key.lower(): field for key, field in item.items()}
        count = next((fields[key] for key in _COUNT_KEYS if key in fields), None)
        parts = [*(fields[key] for key in fields if key in WORD_NAMES), count]
    match parts:
        case str(word) | [str(word)] if not isinstance(item, dict):
            return 0, word, None
        case [str(word), count]:
            return 0, word, as_count(str(count), 0, f"{word}: {count}")
    forms = '"crane", ["crane", 12] or {"word": "crane", "count": 12}'
    raise InputError(f"{quoted(json.dumps(item))} is not a word: expected {forms}")
