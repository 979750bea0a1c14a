"""`autosolver review`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from autosolver.cli import lab_parts, options
from autosolver.cli.output import console, emit, tiles, warn
from autosolver.game.marks import is_win
from autosolver.game.rules import Rule, mode_of

if TYPE_CHECKING:
    from autosolver.lab.review import ReviewedTurn


def review(
    game: Annotated[
        list[str],
        Argument(help="The words played, or WORD:MARKS rows, or a screenshot, or a recording."),
    ],
    answer: Annotated[
        str | None,
        Option(metavar="WORD", help="The secret, if not the last word; one for each board."),
    ] = None,
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    exclude: options.Exclude = None,
    lang: options.Lang = "en",
    target: lab_parts.TargetNumber = None,
    rule: options.ScoringRule = Rule.STANDARD,
    hard: options.Hard = False,
    ultra_hard: options.UltraHard = False,
    rows: lab_parts.RowCount = None,
    profile: options.ProfileName = None,
    as_json: options.Json = False,
) -> None:
    """Go through a game: the words left, the best guess, and the skill and luck of each turn.

    Example: autosolver review crane moist pivot
    """
    from autosolver.api.given_games import GivenGame, games_in, names_a_file
    from autosolver.lab.review import typed_game

    source = lab_parts.word_source(lang, target, allowed, answers, exclude)
    mode = mode_of(hard, ultra_hard)
    if not any(map(names_a_file, game)):
        boards = typed_game(" ".join(game), answer, rule, source.fold, source.alphabet)
        games = iter([GivenGame(None, boards, source, rule)])
    else:
        games = (
            each for name in game for each in games_in(Path(name), source, rule, profile, warn)
        )
    for each in games:
        turns = each.review(mode, rows)
        for turn in turns if as_json else ():
            emit({"game": each.name, **asdict(turn)})
        if not as_json:
            _print(each.name or "The game", turns)


def _print(name: str, turns: Sequence["ReviewedTurn"]) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    numbers = (Column(title, justify="right") for title in ("Skill", "Luck", "Words left"))
    table = Table("Guess", "Best", *numbers, "Likeliest", box=None, pad_edge=False)
    for turn in turns:
        shown = Text("\n").join(tiles(turn.guess, marks) for marks in turn.marks)
        left = f"{turn.words_left:,} of {turn.words_before:,}" if turn.words_left else "solved"
        cells = turn.best, turn.skill, turn.luck, left, " ".join(turn.likeliest[:3])
        table.add_row(shown, *(Text(str(cell)) for cell in cells))
    skill, luck = (sum(getattr(t, kind) for t in turns) / len(turns) for kind in ("skill", "luck"))
    console().print(table)
    for turn in (turn for turn in turns if turn.why):
        won = " won, but" if any(map(is_win, turn.marks)) else ":"
        console().print(f"{turn.number}. {turn.guess.upper()}{won} {turn.why}.")
    console().print(f"{name}: skill {skill:.0f} of 100, luck {luck:.0f} (50 is par)", style="bold")
