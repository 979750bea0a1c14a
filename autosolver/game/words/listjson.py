"""Word lists in JSON, or as the one array in a JavaScript or Python file."""

import json
import math
import re
from collections.abc import Iterator

from autosolver.errors import InputError
from autosolver.game.words.listlines import WORD_NAMES
from autosolver.game.words.text import quoted

_COUNT_KEYS = ("count", "frequency", "freq", "weight", "score", "probability")
_COMMENT = r"(?://|#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_OPENING = re.compile(
    rf"(?:\s++|{_COMMENT})*+(?:export default |[A-Za-z_][\w .:\[\]]{{0,80}}= ?)?(?=[\[{{])"
)
_LOOSE = re.compile(
    rf"""("(?:[^"\\\n]|\\.)*+"?)|'([^'"\\\n]*+)'|{_COMMENT}|,(?=(?:\s++|{_COMMENT})*+[\]}}])"""
)
_BETWEEN = re.compile(r"(?:[\s;]|export default \w+)*+")


def read_json(text: str) -> list[tuple[str, float | None]] | None:
    """Each word with its count, or None if the text is not of this kind."""
    opening = _OPENING.match(text)
    if not opening or re.fullmatch(r"\[[^\"'\[\]{}]*+\]\s*+", text[opening.end() :]):
        return None  # an array of bare words reads as a plain list
    source = "\n" * opening[0].count("\n") + text[opening.end() :]
    try:
        values = list(_values(_LOOSE.sub(_strict, source)))
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: it is not valid JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("it is JSON with nesting or a number beyond all use") from error
    return list(_entries(values[0]) if len(values) == 1 else map(_entry, values))


def _strict(match: re.Match[str]) -> str:
    """JSON's spelling of a string, and nothing for a comment or a spare comma."""
    if match[2] is not None:
        return f'"{match[2]}"'
    return match[1] or "\n" * match[0].count("\n")


def _values(source: str) -> Iterator[object]:
    decoder, position = json.JSONDecoder(), 0
    while (gap := _BETWEEN.match(source, position)) and gap.end() < len(source):
        value, position = decoder.raw_decode(source, gap.end())
        yield value


def _entries(value: object) -> Iterator[tuple[str, float | None]]:
    if isinstance(value, list):
        yield from (_entry(item) for item in value if item is not None)
    elif isinstance(value, dict):
        lists = {key: item for key, item in value.items() if isinstance(item, list)}
        for items in lists.values():  # perhaps by length or by first letter
            yield from _entries(items)
        if not lists:
            is_record = any(
                isinstance(item, str) and not item[:1].isdigit() for item in value.values()
            )
            yield from map(_entry, [value] if is_record else map(list, value.items()))


def _entry(item: object) -> tuple[str, float | None]:
    match item:
        case str(word) | [str(word)]:
            return word, None
        case [str(word), count]:
            return word, _count(word, count)
        case dict():
            fields = {key.lower(): field for key, field in item.items()}
            words = [fields[key] for key in fields if key in WORD_NAMES]
            if len(words) == 1 and isinstance(words[0], str):
                count = next((fields[key] for key in _COUNT_KEYS if key in fields), None)
                return words[0], _count(words[0], count)
    raise InputError(
        f'{quoted(json.dumps(item))} is not a word: expected "crane", ["crane", 12] '
        'or {"word": "crane", "count": 12}'
    )


def _count(word: str, value: object) -> float | None:
    if value is None or value is True:
        return None
    try:
        count = float(str(value))
    except ValueError:
        count = math.nan
    if not 0 <= count < math.inf:
        raise InputError(f"the count of {quoted(word)} must be a number, 0 or more")
    return count
