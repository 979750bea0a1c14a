"""`autosolver practice`: games for people to play."""

import io
import sys
import time
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from autosolver.cli import options
from autosolver.cli.output import TILE_STYLES, console, emit
from autosolver.errors import InputError
from autosolver.game.rules import Rule, mode_of

if TYPE_CHECKING:
    from autosolver.practice.terminal.puzzle import Options, Puzzle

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
    exclude: options.Exclude = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Serve the practice clone to this machine until Ctrl-C.

    Example: autosolver practice web --length 6 theme=light rule=naive
    """
    from autosolver.game.words.sources import WordSource
    from autosolver.practice.server import PracticeServer

    chosen = {"length": length, "seed": seed} | dict(map(_name_and_value, settings or []))
    with PracticeServer(WordSource(lang, allowed, answers, exclude), port) as server:
        url = server.url(**chosen)
        if as_json:
            emit({"url": url})
        else:
            console().print(f"Open {url} to play. Ctrl-C stops the server.")
        while True:
            time.sleep(3600)


@practice.command()
def terminal(
    resume: Annotated[
        str | None, Option("--resume", metavar="CODE", help="Go on from a game's code.")
    ] = None,
    pocket: Annotated[
        bool, Option("--pocket", help="128 answers and 2,047 guesses, so a code is 64 bits.")
    ] = False,
    mono: Annotated[bool, Option("--mono", help="Solid, outlined and plain tiles.")] = False,
    lang: options.Lang = "en",
    length: options.Length = None,
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    exclude: options.Exclude = None,
    rule: options.ScoringRule = Rule.STANDARD,
    hard: options.Hard = False,
    ultra_hard: options.UltraHard = False,
    strategy: options.StrategyName = options.DEFAULT_STRATEGY,
    seed: options.Seed = None,
) -> None:
    """Play Wordle in the terminal. Type ? for the solver's hint.

    Example: autosolver practice terminal --length 6 --hard
    """
    from autosolver.game.words.builtin.languages import language_of
    from autosolver.game.words.sources import WordSource
    from autosolver.practice.terminal.codes import puzzle_of
    from autosolver.practice.terminal.pocket import POCKET, pocket_lexicon
    from autosolver.practice.terminal.puzzle import Options
    from autosolver.practice.terminal.wordle import Setup, TerminalGame
    from autosolver.strategy.registry import load_strategy

    if rule == Rule.AUTO:
        raise InputError("a game has to be scored by one rule: choose --rule standard or naive")
    chosen = Options(language_of(lang).code, rule, mode_of(hard, ultra_hard), pocket)
    start = None if resume is None else puzzle_of(resume)
    if start:
        _check_agreement(start, chosen, length)
        chosen, length = start.options, len(start.secret)
    if chosen.pocket and (
        chosen != POCKET or length not in (None, 5) or allowed or answers or exclude
    ):
        raise InputError("a pocket game has its own words and takes no other rule options")
    source = WordSource(chosen.lang, allowed, answers, exclude)
    lexicon = pocket_lexicon() if chosen.pocket else source.lexicon(length)
    screen = console()
    colours = TILE_STYLES if screen.color_system and not (mono or screen.no_color) else None
    _tolerate_any_input()
    setup = Setup(screen, colours, source.fold, load_strategy(strategy))
    TerminalGame(setup, lexicon, chosen, seed, start).run()


@practice.command()
def conundrum(
    seconds: Annotated[
        float, Option("--seconds", metavar="N", help="The time for each word.")
    ] = 30,
    lang: options.Lang = "en",
    length: options.Length = None,
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    exclude: options.Exclude = None,
    seed: options.Seed = None,
) -> None:
    """Unscramble nine-letter words against the clock. Any valid anagram counts.

    Example: autosolver practice conundrum --seconds 45
    """
    from autosolver.game.words.sources import WordSource
    from autosolver.practice.terminal.conundrum import USUAL_LENGTH, Conundrum

    if not 0 < seconds <= 3600:
        raise InputError("--seconds must be above 0 and at most 3600")
    source = WordSource(lang, allowed, answers, exclude)
    if length is None and USUAL_LENGTH in source.lengths():
        length = USUAL_LENGTH
    _tolerate_any_input()
    Conundrum(console(), source.lexicon(length), source.fold, seconds).run(seed)


def _check_agreement(start: "Puzzle", chosen: "Options", length: int | None) -> None:
    """An option that was given beside a code must say what the code says."""
    for name, default in chosen._field_defaults.items():
        if getattr(chosen, name) not in (default, getattr(start.options, name)):
            raise InputError(f"the code sets another {name}: leave that option out")
    if length not in (None, len(start.secret)):
        raise InputError(f"the code is of a game with {len(start.secret)} letters, not {length}")


def _tolerate_any_input() -> None:
    """Makes bytes in another encoding a word that is refused, and no error."""
    if not isinstance(sys.stdin, io.TextIOWrapper):
        raise InputError("this game reads standard input, which is closed")
    sys.stdin.reconfigure(errors="replace")


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{text!r} is not a setting: write NAME=VALUE, as in theme=light")
    return name.replace("-", "_"), value
