"""`autosolver practice`: games for people to play."""

import threading
from typing import Annotated

from typer import Argument, Option, Typer

from autosolver.cli import options
from autosolver.cli.output import console, emit
from autosolver.errors import InputError

practice = Typer(
    help="Play yourself, in a browser or the terminal.\n\nExample: autosolver practice web",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@practice.command()
def web(
    settings: Annotated[
        list[str] | None,
        Argument(metavar="[NAME=VALUE]...", help="Skins, rules and faults: see docs/practice.md."),
    ] = None,
    port: Annotated[
        int, Option("--port", metavar="N", min=0, max=65535, help="0 takes a free port.")
    ] = 0,
    lang: options.Lang = "en",
    length: options.Length = None,
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Serve the practice clone to this machine until Ctrl-C.

    Example: autosolver practice web --length 6 theme=light rule=naive
    """
    from autosolver.game.sources import WordSource
    from autosolver.practice.server import PracticeServer

    chosen = {"length": length, "seed": seed} | dict(map(_name_and_value, settings or []))
    with PracticeServer(WordSource(lang, allowed, answers), port) as server:
        url = server.url(**chosen)
        if json:
            emit({"url": url})
        else:
            console().print(f"Open {url} to play. Ctrl-C stops the server.")
        while not threading.Event().wait(1):  # a wait without end cannot be interrupted on Windows
            pass


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{text!r} is not a setting: write NAME=VALUE, as in theme=light")
    return name.replace("-", "_"), value
