"""The settings of the web game. Its address carries them, and this table defines them."""

import difflib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from autosolver.errors import InputError
from autosolver.game.words.text import as_word

Settings = Mapping[str, Any]
"""A value for every name in `SETTINGS`. None leaves the choice to the page."""


class Setting(NamedTuple):
    default: object
    takes: str
    """The values that are allowed, in words."""
    parse: Callable[[str], object]
    """Raises ValueError for any other."""


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _one_of(*names: str) -> Setting:
    """The first name is the default."""
    return Setting(names[0], ", ".join(names), lambda text: names[names.index(text)])


def _some_of(*names: str) -> Setting:
    def parse(text: str) -> list[str]:
        return [names[names.index(name)] for name in text.split(",") if name]

    return Setting([], "any of " + ", ".join(names), parse)


def _whole(default: int | None, least: int, most: int) -> Setting:
    def parse(text: str) -> int:
        _require(least <= int(text) <= most)
        return int(text)

    return Setting(default, f"a whole number from {least} to {most}", parse)


def _chance(text: str) -> float:
    _require(0 <= float(text) <= 1)
    return float(text)


def _flag(text: str) -> bool:
    _require(text.lower() in ("true", "1", "false", "0"))
    return text.lower() in ("true", "1")


def _milliseconds(default: int) -> Setting:
    return _whole(default, 0, 60_000)


_OFF = Setting(False, "true or false", _flag)
_ON = _OFF._replace(default=True)
_NEVER = Setting(0.0, "a chance from 0 to 1", _chance)
_WORDS = Setting([], "words", lambda text: [as_word(word) for word in text.split(",") if word])

SETTINGS: Mapping[str, Setting] = {
    # The game
    "seed": _whole(None, 0, 2**53),
    "lang": Setting(None, "a language code", str),
    "length": _whole(None, 1, 99),
    "rows": _whole(None, 0, 99),
    "boards": _whole(1, 1, 8),
    "rule": _one_of("standard", "naive", "one-yellow", "one-pass"),
    "mode": _one_of("normal", "hard", "ultra-hard"),
    "adversarial": _OFF,
    "given": _one_of("none", "locked", "skipped", "overtyped"),
    "dictionary": _one_of("full", "common", "none"),
    "refuse": _NEVER,
    "answers": _WORDS,
    "played": _WORDS,
    "typed": Setting("", "letters", as_word),
    # The skin
    "theme": _one_of("dark", "light"),
    "palette": _one_of(
        "classic", "colour-blind", "vivid", "pastel", "red-correct", "red-absent", "violet"
    ),
    "marking": _one_of("fill", "letter", "circle", "mono"),
    "shape": _one_of("rounded", "square", "round", "wide", "tall"),
    "size": _whole(None, 12, 240),
    "gap": _whole(None, 0, 60),
    "row_gap": _whole(None, 0, 60),
    "background": _one_of("plain", "gradient", "moving"),
    "font": _one_of("sans", "serif", "mono"),
    "case": _one_of("upper", "lower"),
    "keyboard": _one_of("normal", "tile-sized", "none"),
    "layout": _one_of("fixed", "grow", "move", "scroll"),
    "animation": _one_of("flip", "fade"),
    "reveal": _milliseconds(900),
    # Typing
    "input": _one_of("keys", "box", "box-button", "mouse"),
    "box_clears": _ON,
    "echo": _ON,
    "during_reveal": _one_of("ignored", "queued", "typed"),
    "refused": _one_of("left", "cleared"),
    "messages": _one_of("toast", "alert", "none"),
    # Getting in and out
    "start": _OFF,
    "login": _OFF,
    "link": _OFF,
    "dialog": _some_of("help", "cookie", "stats", "alert"),
    "dialog_delay": _milliseconds(0),
    "dialog_rate": _NEVER,
    "close": _one_of("any", "escape", "outside", "cross", "button", "trap"),
    "ending": _one_of("shown", "covered", "dimmed", "hidden"),
    "ending_delay": _milliseconds(0),
    "next": _one_of("any", "enter", "button", "reload", "auto"),
    "saved": _OFF,
    "daily": _OFF,
    # Faults
    "key_gap": _milliseconds(0),
    "drop": _NEVER,
    "lag": _milliseconds(0),
    "miscolour": _NEVER,
    "miscolour_for": _milliseconds(0),
}

_FOR_ONE_BOARD = ("mode", "adversarial", "given")


def parse_settings(pairs: Iterable[tuple[str, str]]) -> Settings:
    """Every setting, from the names and texts of those that differ from their defaults."""
    settings = {name: setting.default for name, setting in SETTINGS.items()}
    settings.update((name, _parse(name, text)) for name, text in pairs)
    for name in _FOR_ONE_BOARD:
        if settings["boards"] != 1 and settings[name] != SETTINGS[name].default:
            raise InputError(f"the setting {name} needs boards=1")
    if settings["input"] == "mouse" and settings["keyboard"] == "none":
        raise InputError("input=mouse needs a keyboard")
    return settings


def as_text(value: object) -> str:
    """A value as an address spells it."""
    if isinstance(value, list | tuple):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _parse(name: str, text: str) -> object:
    if name not in SETTINGS:
        alike = difflib.get_close_matches(name, SETTINGS, n=1)
        advice = f"did you mean {alike[0]}?" if alike else "there are " + ", ".join(SETTINGS)
        raise InputError(f"unknown setting {name!r}: {advice}")
    try:
        return SETTINGS[name].parse(text)
    except ValueError:
        raise InputError(f"{name} cannot be {text!r}: it takes {SETTINGS[name].takes}") from None
