"""The settings of the web game, which its address carries."""

import difflib
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from autosolver import schemas
from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.text import as_word

Chance = Annotated[float, Meta(ge=0, le=1)]
Milliseconds = Annotated[int, Meta(ge=0, le=60_000)]
Gap = Annotated[int, Meta(ge=0, le=60)]


class Settings(Struct, frozen=True):
    """How the page looks and behaves. None leaves the choice to the page."""

    # The game
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """Fixes the order of secrets, which goes on across reloads and browser restarts."""
    lang: str | None = None
    length: Annotated[int, Meta(ge=1, le=99)] | None = None
    rows: Annotated[int, Meta(ge=0, le=99)] | None = None
    """The rows of a board: by default 5 plus the boards. With 0 it grows without end."""
    boards: Annotated[int, Meta(ge=1, le=8)] = 1
    rule: Literal["standard", "naive", "one-yellow", "one-pass"] = "standard"
    """How repeated letters are scored. `game/rules.py` defines each rule."""
    mode: Literal["normal", "hard", "ultra-hard"] = "normal"
    adversarial: bool = False
    """Whether the host keeps the largest group of secrets. Rows default to 0."""
    given: Literal["none", "locked", "skipped", "overtyped"] = "none"
    """Whether the first letter is shown. If it is `locked` or `skipped`, typing starts at the
    second tile, and `skipped` ignores that letter once. If `overtyped`, it starts at the first."""
    dictionary: Literal["full", "common", "none"] = "full"
    """What may be guessed: the whole lexicon, only possible secrets, or any letters."""
    refuse: Chance = 0.0
    """The share of other words that are refused all the same."""
    answers: tuple[Word, ...] = ()
    """The secrets, in this order, round and round."""
    played: tuple[Word, ...] = ()
    typed: str = ""
    """Letters in the open row when the page opens, after the words of `played` as its rows."""
    # The skin
    theme: Literal["dark", "light"] = "dark"
    palette: Literal[
        "classic", "colour-blind", "vivid", "pastel", "red-correct", "red-absent", "violet"
    ] = "classic"
    """The colours. Orange is correct in `colour-blind`, and present in `vivid`."""
    marking: Literal["fill", "letter", "circle", "mono"] = "fill"
    """What takes the colour. In `mono`, solid is correct, outlined present and plain absent."""
    shape: Literal["rounded", "square", "round", "wide", "tall"] = "rounded"
    size: Annotated[int, Meta(ge=12, le=240)] | None = None
    """A tile's height, in pixels as the gaps are."""
    gap: Gap | None = None
    row_gap: Gap | None = None
    background: Literal["plain", "gradient", "moving"] = "plain"
    font: Literal["sans", "serif", "mono"] = "sans"
    case: Literal["upper", "lower"] = "upper"
    keyboard: Literal["normal", "tile-sized", "none"] = "normal"
    layout: Literal["fixed", "grow", "move", "scroll"] = "fixed"
    """Whether the board gains a row each turn, shifts each turn, or shows its last four rows."""
    animation: Literal["flip", "fade"] = "flip"
    reveal: Milliseconds = 900
    # Typing
    input: Literal["keys", "box", "box-button", "mouse"] = "keys"
    """How a guess is entered. Enter or a button submits a `box`; only the button, `box-button`."""
    box_clears: bool = True
    echo: bool = True
    """Whether letters show in the grid before Enter."""
    during_reveal: Literal["ignored", "queued", "typed"] = "ignored"
    """Whether keys in a reveal are lost, applied after it, or put in the next row at once."""
    refused: Literal["left", "cleared"] = "left"
    """What becomes of the letters of a refused word."""
    messages: Literal["toast", "alert", "none"] = "toast"
    # Getting in and out
    start: bool = False
    """A start screen with a Play button. `login` gives a log-in page and no board."""
    login: bool = False
    link: bool = False
    """The page and each dialog have a focused link that leaves the game."""
    dialog: tuple[Literal["help", "cookie", "stats", "alert"], ...] = ()
    dialog_delay: Milliseconds = 0
    dialog_rate: Chance = 0.0
    """The chance, for each guess, that a dialog opens within 500 ms of its reveal."""
    close: Literal["any", "escape", "outside", "cross", "button", "trap"] = "any"
    """What closes a dialog. In `trap`, Esc hides it, but keys stay dead until a click outside."""
    ending: Literal["shown", "covered", "dimmed", "hidden"] = "shown"
    """Whether statistics cover the last row, the board dims, or that row is never scored."""
    ending_delay: Milliseconds = 0
    next: Literal["any", "enter", "button", "reload", "auto"] = "any"
    """What starts the next game. `auto` does so after 1.5 s."""
    saved: bool = False
    """An unfinished game survives a reload. `daily` is one saved game, with no next one."""
    daily: bool = False
    # Faults
    key_gap: Milliseconds = 0
    """The least time between two keys: a quicker one is lost. `drop` loses keys by chance."""
    drop: Chance = 0.0
    lag: Milliseconds = 0
    miscolour: Chance = 0.0
    """The chance of one wrong tile in a game's first three rows. It never fakes or hides a win."""
    miscolour_for: Milliseconds = 0
    """How long the wrong tile stays wrong. With 0 it is never put right."""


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
    """A setting's text, made ready for msgspec, which would name no choices and read no `.5`."""
    if name not in NAMES:
        alike = difflib.get_close_matches(name, NAMES, n=1)
        advice = f"did you mean {alike[0]}?" if alike else "there are " + ", ".join(NAMES)
        raise InputError(f"unknown setting {name!r}: {advice}")
    choices = [each for each in get_args(Settings.__annotations__[name]) if isinstance(each, str)]
    if choices and text not in choices:
        raise InputError(f"{name} is one of {', '.join(choices)}, not {text!r}")
    if name in ("answers", "played", "dialog"):
        return [as_word(item) for item in text.split(",") if item]
    return as_word(text) if name == "typed" else "0" * text.startswith(".") + text
