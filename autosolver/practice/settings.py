"""The settings of the web game, which its address carries."""

import difflib
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from autosolver import schemas
from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.text import as_word

Chance = Annotated[float, Meta(ge=0, le=1)]
Milliseconds = Annotated[int, Meta(ge=0, le=60_000)]
Gap = Annotated[int, Meta(ge=0, le=60)]


class Settings(Struct, frozen=True):
    """None leaves the choice to the page."""

    # The game
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    lang: str | None = None
    length: Annotated[int, Meta(ge=1, le=99)] | None = None
    rows: Annotated[int, Meta(ge=0, le=99)] | None = None
    boards: Annotated[int, Meta(ge=1, le=8)] = 1
    rule: Literal["standard", "naive", "one-yellow", "one-pass"] = "standard"
    mode: Literal["normal", "hard", "ultra-hard"] = "normal"
    adversarial: bool = False
    given: Literal["none", "locked", "skipped", "overtyped"] = "none"
    dictionary: Literal["full", "common", "none"] = "full"
    refuse: Chance = 0.0
    answers: tuple[Word, ...] = ()
    played: tuple[Word, ...] = ()
    typed: str = ""
    # The skin
    theme: Literal["dark", "light"] = "dark"
    palette: Literal[
        "classic", "colour-blind", "vivid", "pastel", "red-correct", "red-absent", "violet"
    ] = "classic"
    marking: Literal["fill", "letter", "circle", "mono"] = "fill"
    shape: Literal["rounded", "square", "round", "wide", "tall"] = "rounded"
    size: Annotated[int, Meta(ge=12, le=240)] | None = None
    gap: Gap | None = None
    row_gap: Gap | None = None
    background: Literal["plain", "gradient", "moving"] = "plain"
    font: Literal["sans", "serif", "mono"] = "sans"
    case: Literal["upper", "lower"] = "upper"
    keyboard: Literal["normal", "tile-sized", "none"] = "normal"
    layout: Literal["fixed", "grow", "move", "scroll"] = "fixed"
    animation: Literal["flip", "fade"] = "flip"
    reveal: Milliseconds = 900
    # Typing
    input: Literal["keys", "box", "box-button", "mouse"] = "keys"
    box_clears: bool = True
    echo: bool = True
    during_reveal: Literal["ignored", "queued", "typed"] = "ignored"
    refused: Literal["left", "cleared"] = "left"
    messages: Literal["toast", "alert", "none"] = "toast"
    # Getting in and out
    start: bool = False
    login: bool = False
    link: bool = False
    dialog: tuple[Literal["help", "cookie", "stats", "alert"], ...] = ()
    dialog_delay: Milliseconds = 0
    dialog_rate: Chance = 0.0
    close: Literal["any", "escape", "outside", "cross", "button", "trap"] = "any"
    ending: Literal["shown", "covered", "dimmed", "hidden"] = "shown"
    ending_delay: Milliseconds = 0
    next: Literal["any", "enter", "button", "reload", "auto"] = "any"
    saved: bool = False
    daily: bool = False
    # Faults
    key_gap: Milliseconds = 0
    drop: Chance = 0.0
    lag: Milliseconds = 0
    miscolour: Chance = 0.0
    miscolour_for: Milliseconds = 0


NAMES = Settings.__struct_fields__


def parse_settings(pairs: Iterable[tuple[str, str]]) -> Settings:
    """The settings, from the names and texts of those that differ from their defaults."""
    values = {name: _value(name, text) for name, text in pairs}
    settings = schemas.convert(values, Settings, strict=False)
    for name in ("mode", "adversarial", "given"):
        if settings.boards != 1 and getattr(settings, name) != getattr(Settings(), name):
            raise InputError(f"the setting {name} needs boards=1")
    if settings.input == "mouse" and settings.keyboard == "none":
        raise InputError("input=mouse needs a keyboard")
    return settings


def as_text(value: object) -> str:
    """A value as an address spells it."""
    if isinstance(value, list | tuple):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _value(name: str, text: str) -> object:
    if name not in NAMES:
        alike = difflib.get_close_matches(name, NAMES, n=1)
        advice = f"did you mean {alike[0]}?" if alike else "there are " + ", ".join(NAMES)
        raise InputError(f"unknown setting {name!r}: {advice}")
    if name in ("answers", "played", "dialog"):
        return [as_word(item) for item in text.split(",") if item]
    return as_word(text) if name == "typed" else "0" * text.startswith(".") + text
