"""`autosolver review`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from autosolver.cli import options as opt
from autosolver.cli.output import console, emit, say, tiles, warn
from autosolver.game.marks import is_win
from autosolver.game.rules import Rule, mode_of

if TYPE_CHECKING:
    from autosolver.lab.review import ReviewedTurn


def review(
    game: Annotated[
        list[str],
        Argument(metavar="GAME", help="Words, WORD:MARKS rows, screenshots or recordings."),
    ],
    answer: Annotated[
        str | None, Option(metavar="WORD", help="Each board's secret, if not the last word.")
    ] = None,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    lang: opt.Lang = "en",
    target: opt.TargetNumber = None,
    rule: opt.ScoringRule = Rule.STANDARD,
    hard: opt.Hard = False,
    ultra_hard: opt.UltraHard = False,
    rows: opt.RowCount = None,
    profile: opt.ProfileName = None,
    as_json: opt.Json = False,
) -> None:
    """Judge the skill and luck of each turn of a game.

    Example: autosolver review crane moist pivot
    """
    from autosolver.api.given_games import GivenGame, games_in, names_a_file
    from autosolver.lab.review import typed_game

    source = opt.word_source(lang, target, allowed, answers, exclude)
    games: Iterable[GivenGame]
    if any(map(names_a_file, game)):
        games = (g for name in game for g in games_in(Path(name), source, rule, profile, warn))
    else:
        boards = typed_game(" ".join(game), answer, rule, source.fold, source.alphabet)
        games = [GivenGame(None, boards, source, rule)]
    for each in games:
        turns = each.review(mode_of(hard, ultra_hard), rows)
        if as_json:
            for turn in turns:
                emit({"game": each.name, **asdict(turn)})
        else:
            _print(each.name or "The game", turns)


def _print(name: str, turns: Sequence["ReviewedTurn"]) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    numbers = (Column(title, justify="right") for title in ("Skill", "Luck", "Words left"))
    table = Table("Guess", "Best", *numbers, "Likeliest", box=None, pad_edge=False)
    for turn in turns:
        shown = Text("\n").join(Text.assemble(*tiles(turn.guess, marks)) for marks in turn.marks)
        left = f"{turn.words_left:,} of {turn.words_before:,}" if turn.words_left else "solved"
        cells = turn.best, turn.skill, turn.luck, left, " ".join(turn.likeliest[:3])
        table.add_row(shown, *(Text(str(cell)) for cell in cells))
    skill, luck = (sum(getattr(t, kind) for t in turns) / len(turns) for kind in ("skill", "luck"))
    console().print(table)
    for turn in (turn for turn in turns if turn.why):
        won = " won, but" if any(map(is_win, turn.marks)) else ":"
        say(f"{turn.number}. {turn.guess.upper()}{won} {turn.why}.")
    say((f"{name}: skill {skill:.0f} of 100, luck {luck:.0f} (50 is par)", "bold"))
