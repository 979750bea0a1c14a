"""`autosolver practice`: games for people to play."""

import time
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from autosolver.cli import options as opt
from autosolver.cli.output import TILE_STYLES, console, emit, has_colour, prepare_input, say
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
        Argument(metavar="NAME=VALUE", help="Skins, rules and faults: see docs/practice.md."),
    ] = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes a free port.")] = 0,
    lang: opt.Lang = "en",
    length: opt.Length = None,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    seed: opt.Seed = None,
    as_json: opt.Json = False,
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
            say(f"Open {url} to play. Ctrl-C stops the server.")
        while True:
            time.sleep(3600)


@practice.command()
def terminal(
    resume: Annotated[str | None, Option(metavar="CODE", help="Go on from a game's code.")] = None,
    pocket: Annotated[
        bool, Option("--pocket", help="128 answers and 2,047 guesses, so a code is 64 bits.")
    ] = False,
    mono: Annotated[bool, Option("--mono", help="Solid, outlined and plain tiles.")] = False,
    lang: opt.Lang = "en",
    length: opt.Length = None,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    rule: opt.ScoringRule = Rule.STANDARD,
    hard: opt.Hard = False,
    ultra_hard: opt.UltraHard = False,
    strategy: opt.StrategyName = opt.DEFAULT_STRATEGY,
    seed: opt.Seed = None,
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
    has_own_words = length not in (None, 5) or allowed or answers or exclude
    if chosen.pocket and (chosen != POCKET or has_own_words):
        raise InputError("a pocket game has its own words and takes no other rule options")
    source = WordSource(chosen.lang, allowed, answers, exclude)
    lexicon = pocket_lexicon() if chosen.pocket else source.lexicon(length)
    colours = TILE_STYLES if has_colour() and not mono else None
    prepare_input()
    setup = Setup(console(), colours, source.fold, load_strategy(strategy))
    TerminalGame(setup, lexicon, chosen, seed, start).run()


@practice.command()
def conundrum(
    seconds: Annotated[float, Option(metavar="N", help="The time for each word.")] = 30,
    lang: opt.Lang = "en",
    length: opt.Length = None,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    seed: opt.Seed = None,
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
    prepare_input()
    Conundrum(console(), source.lexicon(length), source.fold, seconds).run(seed)


def _check_agreement(start: "Puzzle", chosen: "Options", length: int | None) -> None:
    """Raise InputError for an option that contradicts the game which is resumed."""
    for name, default in chosen._field_defaults.items():
        if getattr(chosen, name) not in (default, getattr(start.options, name)):
            raise InputError(f"the code sets another {name}: leave that option out")
    if length not in (None, len(start.secret)):
        raise InputError(f"the code is of a game with {len(start.secret)} letters, not {length}")


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{text!r} is not a setting: write NAME=VALUE, as in theme=light")
    return name.replace("-", "_"), value
