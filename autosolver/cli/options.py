"""Options that mean the same in every command that takes them."""

from pathlib import Path
from typing import Annotated

from typer import Option

from autosolver.game.rules import Rule
from autosolver.screen.base import ScreenKind

Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else, to stdout.")]
Allowed = Annotated[
    Path | None,
    Option("--allowed", metavar="FILE", help="Words that may be guessed. Sets the alphabet."),
]
Answers = Annotated[
    Path | None,
    Option("--answers", metavar="FILE", help="Words that the secret is expected to be."),
]
Exclude = Annotated[
    Path | None,
    Option("--exclude", metavar="FILE", help="Past answers: still allowed, but not expected."),
]
Lang = Annotated[
    str,
    Option(
        "--lang", metavar="CODE", help="A language, such as en, de or he; digits; or equations."
    ),
]
Length = Annotated[int | None, Option("--length", metavar="N", help="Letters in a word.")]
ScoringRule = Annotated[Rule, Option("--rule", help="How repeated letters are scored.")]
Hard = Annotated[bool, Option("--hard", help="Keep revealed hints in every guess.")]
UltraHard = Annotated[bool, Option("--ultra-hard", help="Guess only words that fit every hint.")]
StrategyName = Annotated[
    str, Option("--strategy", metavar="NAME", help="A built-in name, tree:FILE or file.py:name.")
]
Opener = Annotated[str | None, Option("--opener", metavar="WORD", help="The first guess.")]
Opening = Annotated[
    str | None, Option("--opening", metavar="WORD,WORD", help="The first guesses, in turn.")
]
Seed = Annotated[
    int | None, Option("--seed", metavar="N", min=0, help="Makes random choices repeatable.")
]
ProfileName = Annotated[
    str | None,
    Option("--profile", metavar="NAME", help="A profile from `calibrate`: its name or its file."),
]
Report = Annotated[
    Path | None, Option("--report", metavar="FILE", help="Write one HTML page of it all.")
]
ScreenName = Annotated[
    ScreenKind | None,
    Option("--screen", help="Where the browser runs. Default: private on Linux, else desktop."),
]
Browser = Annotated[
    str | None, Option("--browser", metavar="PROGRAM", help="Chromium, Chrome or Edge.")
]
BrowserArguments = Annotated[
    list[str] | None,
    Option("--browser-arg", metavar="ARG", help="A flag for the browser. May be repeated."),
]
Record = Annotated[
    Path | None, Option("--record", metavar="DIR", help="Save each game's frames and log.")
]
BrowserProfile = Annotated[
    Path | None,
    Option("--browser-profile", metavar="DIR", help="Keep the site's streak and settings."),
]
Clicks = Annotated[
    list[str] | None,
    Option(
        "--click", metavar="LABEL", help="Allow a control by its label. Repeatable; remembered."
    ),
]
Steps = Annotated[
    list[str] | None,
    Option(
        "--step",
        metavar="STEP",
        help="After each load: click LABEL, type LABEL=TEXT, choose LABEL=OPTION or press KEY. "
        "Repeatable.",
    ),
]
PixelsOnly = Annotated[
    bool, Option("--pixels-only", help="Ask the page nothing, and take no word list from it.")
]
NoLearn = Annotated[
    bool, Option("--no-learn", help="Neither use nor save the site's learned profile.")
]
AutoLang = Annotated[
    str,
    Option("--lang", metavar="CODE", help="A language, digits or equations; auto finds it."),
]
TimeLimit = Annotated[
    float | None, Option("--time-limit", metavar="SECONDS", help="For the whole run.")
]

DEFAULT_STRATEGY = "weighted-entropy"
