"""`autosolver review`."""

import os.path
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option

from autosolver.cli import lab_parts, options
from autosolver.cli.output import console, emit, tiles, warn
from autosolver.cli.screenshots import read_screenshot
from autosolver.errors import InputError
from autosolver.game.marks import Board, is_win
from autosolver.game.rules import Mode, Rule, mode_of, strictest
from autosolver.storage import IMAGE_SUFFIXES

if TYPE_CHECKING:
    from autosolver.game.words.sources import WordSource
    from autosolver.lab.review import ReviewedTurn


FEWEST_ROWS = 5
"""A board that shows fewer is taken to grow, or to be cropped."""


class _GivenGame(NamedTuple):
    name: str | None
    boards: Sequence[Board]
    source: "WordSource"
    rule: Rule
    mode: Mode = Mode.NORMAL
    rows: int | None = None


def review(
    game: Annotated[
        list[str],
        Argument(help="The words played, or WORD:MARKS rows, or a screenshot, or a recording."),
    ],
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The secret, if it is not the last word typed.")
    ] = None,
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    exclude: options.Exclude = None,
    lang: options.Lang = "en",
    target: lab_parts.Target = None,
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
    from autosolver.lab.review import review_game, typed_game

    source = lab_parts.word_source(lang, target, allowed, answers, exclude)
    mode = mode_of(hard, ultra_hard)
    if not any(map(_names_a_file, game)):
        board = typed_game(" ".join(game), answer, rule, source.fold, source.alphabet)
        games = iter([_GivenGame(None, [board], source, rule)])
    else:
        games = (each for name in game for each in _games_in(Path(name), source, rule, profile))
    for each in games:
        lexicon = each.source.lexicon(len(each.boards[0][0].guess))
        kept = strictest(mode, each.mode)
        turns = review_game(
            each.boards, lexicon, each.rule, kept, rows or each.rows, bool(each.source.allowed)
        )
        for turn in turns if as_json else ():
            emit({"game": each.name, **asdict(turn)})
        if not as_json:
            _print(each.name or "The game", turns)


def _names_a_file(text: str) -> bool:
    """A bare word is a guess, unless a recording of that name is at hand."""
    path = Path(text)
    if text.isalpha() and len(text) < 100:
        return any(any(path.glob(f"{folder}events.jsonl")) for folder in ("", "*/"))
    looks_like_one = not {":", "="} & set(text) and (
        "/" in text or path.suffix.lower() in IMAGE_SUFFIXES
    )
    return os.path.exists(text) or (looks_like_one and " " not in text)  # noqa: PTH110


def _games_in(
    path: Path, source: "WordSource", rule: Rule, profile: str | None
) -> Iterator[_GivenGame]:
    if path.is_dir():
        yield from _recorded(path, source)
    else:
        yield _pictured(path, source, rule, profile)


def _recorded(folder: Path, source: "WordSource") -> Iterator[_GivenGame]:
    """With the lists that they were played with, unless others are given."""
    from autosolver.trace.recording import load_recordings

    recordings = load_recordings(folder)
    played = [each for each in recordings if each.result.boards and all(each.result.boards)]
    if not played:
        raise InputError(f"no game in {folder} has a scored row")
    if len(played) < len(recordings):
        warn(f"{len(recordings) - len(played)} of the games have no scored row, and are left out")
    for each in played:
        words = each.source if source == type(source)() else source
        yield _GivenGame(str(each.folder), each.result.boards, words, Rule.AUTO, each.head.mode)


def _pictured(path: Path, source: "WordSource", rule: Rule, profile: str | None) -> _GivenGame:
    boards, _, rows = read_screenshot(path, source, profile, "review")
    if not all(boards):
        raise InputError(f"the game in {path} has no scored rows")
    rule = Rule.AUTO if rule == Rule.STANDARD else rule  # which tries the standard rule first
    return _GivenGame(str(path), boards, source, rule, rows=rows if rows >= FEWEST_ROWS else None)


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
