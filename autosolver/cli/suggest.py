"""`autosolver suggest`: the next guess for a person who plays by hand."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autosolver.cli import options
from autosolver.cli.output import console, emit, tiles, warn
from autosolver.cli.screenshots import read_screenshot
from autosolver.errors import InputError
from autosolver.game.marks import Board, Row, Word
from autosolver.game.rules import Rule, mode_of, usual_rows
from autosolver.storage import IMAGE_SUFFIXES

if TYPE_CHECKING:
    from autosolver.game.words.sources import WordSource
    from autosolver.strategy.advice import Advice, BoardAdvice

SHOWN = 10


def suggest(
    game: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD:MARKS... | IMAGE]",
            help="The rows so far (G correct, Y present, B absent), or a screenshot.",
        ),
    ] = None,
    anagram: Annotated[
        str | None, typer.Option(metavar="LETTERS", help="Find the words made of these letters.")
    ] = None,
    rows: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Rows in the game: usually 6; 0 is no end."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every candidate.")] = False,
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    exclude: options.Exclude = None,
    lang: options.Lang = "en",
    length: options.Length = None,
    rule: options.ScoringRule = Rule.STANDARD,
    hard: options.Hard = False,
    ultra_hard: options.UltraHard = False,
    strategy: options.StrategyName = options.DEFAULT_STRATEGY,
    opener: options.Opener = None,
    seed: options.Seed = None,
    profile: options.ProfileName = None,
    as_json: options.Json = False,
) -> None:
    """Suggest the next guess, and list the words that fit.

    Example: autosolver suggest crane:BYGBB moist:BBBBG
    """
    from autosolver.game.words.sources import WordSource
    from autosolver.strategy.advice import Status, advise, advise_anagram
    from autosolver.strategy.registry import load_strategy

    source = WordSource(lang, allowed, answers, exclude)
    if anagram is not None:
        if game:
            raise InputError("give either rows or --anagram LETTERS, not both")
        letters = _spelt("".join(anagram.split()), source)
        boards: tuple[Board, ...] = ((),)
        lexicon = source.lexicon(_agreed(length, len(letters)))
        advice = advise_anagram(lexicon, letters)
    else:
        boards, columns, height = _read_game(game or [], source, profile)
        total = rows if rows is not None else max(height, usual_rows(len(boards)))
        lexicon = source.lexicon(_agreed(length, columns))
        advice = advise(
            lexicon,
            boards,
            load_strategy(strategy),
            rule=rule,
            mode=mode_of(hard, ultra_hard),
            rows_left=max(1, total - max(map(len, boards))) if total else None,
            opener=_spelt(opener, source) if opener else None,
            seed=seed,
            trust_list=allowed is not None,
        )
    advice = advice.as_written()
    if lexicon.is_sample:
        warn("there are too many words to list, so the candidates may be only some of them")
    if as_json:
        emit(_fields(advice))
    else:
        _print(
            advice, boards, None if everything else SHOWN, "Try" if anagram is None else "Answer"
        )
    raise typer.Exit(1 if advice.status == Status.CONTRADICTION else 0)


def _read_game(
    arguments: list[str], source: "WordSource", profile: str | None
) -> tuple[tuple[Board, ...], int | None, int]:
    """The boards, and the numbers of their columns and rows as far as the input shows them."""
    from autosolver.game.words.notation import parse_rows

    images = [text for text in arguments if _is_image(text)]
    if images and len(arguments) > 1:
        raise InputError(f"give one screenshot or typed rows, but nothing beside {images[0]}")
    if images:
        return read_screenshot(Path(images[0]), source, profile, "suggest")
    board = tuple(
        Row(_spelt(word, source), marks) for word, marks in parse_rows(arguments, source.alphabet)
    )
    for word, marks in board:
        if len(word) != len(marks):
            raise InputError(f"the lexicon spells it {word!r}, which has {len(word)} letters")
    return (board,), len(board[0].guess) if board else None, 0


def _is_image(text: str) -> bool:
    if text.lower().endswith(IMAGE_SUFFIXES):
        return True
    try:
        return Path(text).is_file() or (os.sep in text and Path(text).parent.is_dir())
    except OSError:  # rows pasted as one argument are too long for a file's name
        return False


def _spelt(text: str, source: "WordSource") -> Word:
    """A user's own list may be small, so a guess can hold letters that none of its words has."""
    word = source.fold(text)
    if not word:
        raise InputError("no letters were given")
    strange = [letter for letter in word if letter not in source.alphabet]
    if strange and not (source.allowed and all(map(str.isalnum, strange))):
        raise InputError(
            f"{text!r} holds {strange[0]!r}, which is not in the lexicon's alphabet. "
            "For another language, use --lang or --allowed"
        )
    return word


def _agreed(length: int | None, seen: int | None) -> int | None:
    if length is not None and seen is not None and length != seen:
        raise InputError(f"--length is {length}, but the input has {seen} letters to a word")
    return length if seen is None else seen


def _fields(advice: "Advice") -> dict[str, object]:
    boards = [_board_fields(number, board) for number, board in enumerate(advice.boards, 1)]
    faulty = next((at for at, board in enumerate(advice.boards) if board.reason), 0)
    return {
        "status": advice.status,
        "guess": advice.guess,
        "candidates": advice.candidates,
        "widened": any(board.widened for board in advice.boards),
        **{name: boards[faulty][name] for name in ("conflict", "reason", "remedies")},
        **({"boards": boards} if len(boards) > 1 else {}),
    }


def _board_fields(number: int, board: "BoardAdvice") -> dict[str, object]:
    conflict = [
        {"board": number, "row": row + 1, "tile": column + 1, "word": word, "mark": mark}
        for row, column, word, mark in board.conflict
    ]
    return {**vars(board), "conflict": conflict}


def _print(advice: "Advice", boards: tuple[Board, ...], most: int | None, label: str) -> None:
    from rich.text import Text

    screen = console()
    for number, (rows, board) in enumerate(zip(boards, advice.boards, strict=True), 1):
        if len(boards) > 1:
            screen.print(f"Board {number}", style="bold")
        for row in rows:
            screen.print(tiles(*row))
        _print_board(board, most)
    if advice.status == "ok":
        aside = "" if advice.guess in advice.candidates else " (it cannot win, but tells the most)"
        screen.print(Text.assemble(f"{label}: ", (str(advice.guess), "bold green"), aside))


def _print_board(board: "BoardAdvice", most: int | None) -> None:
    from rich.text import Text

    screen = console()
    if board.reason:
        screen.print(Text.assemble(("Contradiction: ", "bold red"), f"{board.reason}."))
        for remedy in board.remedies:
            screen.print(f"  {remedy[0].upper()}{remedy[1:]}.")
    elif board.status == "solved":
        screen.print(Text.assemble("Solved: ", (board.candidates[0], "bold green")))
    else:
        if board.widened:
            screen.print("No listed answer fits. Widened to all allowed words.", style="yellow")
        screen.print(_listing(board, most))


def _listing(board: "BoardAdvice", most: int | None) -> str:
    count = len(board.candidates)
    pairs = list(zip(board.candidates, board.chances, strict=True))[:most]
    words = ", ".join(f"{w} {c:.0%}" if 0.01 <= c < 0.995 else w for w, c in pairs)
    more = f" and {count - len(pairs):,} more (--all lists them)" if count > len(pairs) else ""
    return f"{count:,} {'word fits' if count == 1 else 'words fit'}: {words}{more}"
