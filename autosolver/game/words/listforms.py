"""Word lists with more than words on each line: Hunspell dictionaries, and dated answers."""

import re

from autosolver.game.words.listlines import SAMPLE_LINES, Line

Listed = list[tuple[Line, str, float | None]]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?"
_DATES = tuple(
    re.compile(rf"\b{_WEEKDAY}(?:{date})\b", re.IGNORECASE)
    for date in (
        rf"(?:{_MONTH} +{_DAY}|{_DAY}[ -]{_MONTH}),?[ -]\d{{4}}",
        r"\d{1,4}(?P<mark>[-/.])\d\d?(?P=mark)\d{1,4}",
        rf"{_MONTH} +{_DAY}|{_DAY} {_MONTH}",
    )
)
_NUMBERING = re.compile(r"\b(?:day|wordle|puzzle|game|no)\.? ?#?\d[\d,]*+", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_FLAGGED = re.compile(r"^[^\W\d_]++/\S", re.MULTILINE)


def read_hunspell(text: str) -> Listed | None:
    """The stems, without their affixes. None if the text is not of this kind."""
    count, _, rest = text.lstrip().partition("\n")
    if not (re.match(r"\d+\s*(#|$)", count) and _FLAGGED.search(rest)):
        return None
    stems = (
        (line, re.split(r"/|\t| +\w\w:", line.text, maxsplit=1)[0].rstrip())
        for line in _lines(text)
    )
    return [(line, stem, None) for line, stem in stems if re.fullmatch(r"[^\d\s!-/:-@]+", stem)]


def read_dated(text: str) -> Listed | None:
    """The one word beside each date. None unless most lines have a date and just one word."""
    sample = _lines(text[: 80 * SAMPLE_LINES])
    date = next(
        (d for d in _DATES if 2 * sum(bool(d.search(s)) for _, s in sample) > len(sample)), None
    )
    if not date:
        return None
    listed: Listed = []
    for line in _lines(text):
        rest, is_dated = date.subn(" ", line.text, count=1)
        words = _WORD.findall(rest)
        words = words if len(words) == 1 else _WORD.findall(_NUMBERING.sub(" ", rest))
        if is_dated and len(words) != 1 and not line.text.lstrip().startswith(("#", "//")):
            return None
        if (is_dated and len(words) == 1) or (listed and line.text.strip().isalpha()):
            listed.append((line, words[0], None))
    return listed


def _lines(text: str) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
