"""`autosolver suggest`: the next guess for a person who plays by hand."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, warn
from autosolver.errors import InputError
from autosolver.game.marks import Board, Row, Word
from autosolver.game.rules import Rule, mode_of, usual_rows
from autosolver.storage import write_atomically

if TYPE_CHECKING:
    from autosolver.game.words.sources import WordSource

MOST_WORDS_LISTED = 10
EXIT_CODES = {"ok": 0, "solved": 0, "contradiction": 1, "over": 1}


def suggest(
    game: Annotated[
        list[str] | None,
        Argument(
            metavar="WORD:MARKS|IMAGE",
            help="The rows so far (G correct, Y present, B absent; / between boards), or an image.",
        ),
    ] = None,
    anagram: Annotated[str | None, Option(metavar="LETTERS", help="Solve this anagram.")] = None,
    rows: Annotated[
        int | None, Option(metavar="N", min=0, help="Rows in the game: usually 6; 0 is no end.")
    ] = None,
    pattern: Annotated[str, Option(metavar="LETTERS", help="Known letters, as in e???y.")] = "",
    has: Annotated[str, Option(metavar="LETTERS", help="Letters in the answer.")] = "",
    avoid: Annotated[str, Option(metavar="LETTERS", help="Letters not in the answer.")] = "",
    refused: Annotated[
        list[str] | None, Option(metavar="WORD", help="Words that the site did not take.")
    ] = None,
    interactive: Annotated[
        bool, Option("--interactive", help="Ask for each row's marks, to the game's end.")
    ] = False,
    boards: Annotated[
        int, Option(metavar="N", min=1, max=32, help="Boards, where no row shows how many.")
    ] = 1,
    smtlib: Annotated[
        Path | None, Option(metavar="FILE", help="Write the position as a script for Z3.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="List every candidate.")] = False,
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    exclude: opt.Exclude = None,
    lang: opt.Lang = "en",
    target: opt.TargetNumber = None,
    length: opt.Length = None,
    rule: opt.ScoringRule = Rule.STANDARD,
    hard: opt.Hard = False,
    ultra_hard: opt.UltraHard = False,
    lies: opt.Lies = 0,
    strategy: opt.StrategyName = opt.DEFAULT_STRATEGY,
    opener: opt.Opener = None,
    opening: opt.Opening = None,
    seed: opt.Seed = None,
    profile: opt.ProfileName = None,
    as_json: opt.Json = False,
) -> None:
    """Suggest the next guess, and list the words that fit.

    Example: autosolver suggest crane:BYGBB moist:BBBBG
    """
    from autosolver.cli.advice import advice_fields, print_advice
    from autosolver.cli.dialogue import converse
    from autosolver.model.constraints.smtlib import script
    from autosolver.model.constraints.wishes import Wishes
    from autosolver.strategy.advice.question import GameAdvice, Question, advise_anagram
    from autosolver.strategy.opening import one_opener, opening_of, with_opening
    from autosolver.strategy.registry import load_strategy

    def show(advice: GameAdvice, shown: tuple[Board, ...], label: str) -> GameAdvice:
        written = advice.as_written(lexicon.written)
        if as_json:
            emit(advice_fields(written))
        else:
            print_advice(written, shown, None if everything else MOST_WORDS_LISTED, label)
        return advice

    def answer(question: Question) -> GameAdvice:
        return show(question.advise(chooser, first), question.boards, "Try")

    source = opt.word_source(lang, target, allowed, answers, exclude)
    spelt = partial(_spelt, source=source)
    wishes = Wishes.of(spelt, pattern, has, avoid, refused or ())
    opt.check_outputs([smtlib], [allowed, answers, exclude])
    if anagram is not None:
        if game or wishes != Wishes() or smtlib or interactive:
            raise InputError("give either rows or --anagram LETTERS, not both")
        letters = spelt("".join(anagram.split()))
        lexicon = source.lexicon(_agreed(length, len(letters)))
        raise Exit(EXIT_CODES[show(advise_anagram(lexicon, letters), ((),), "Answer").status])
    played, columns, height = _read_game(game or [], source, profile)
    played = played if any(played) or len(played) > 1 else ((),) * boards
    lexicon = source.lexicon(_agreed(length, columns or len(wishes.pattern) or None))
    total = rows if rows is not None else max(height, usual_rows(len(played), lies))
    mode = mode_of(hard, ultra_hard)
    question = Question(lexicon, played, rule, mode, total, wishes, seed, bool(allowed), lies)
    first = spelt(one_opener(opener)) if opener else None
    chooser = with_opening(opening_of(opening, spelt, lexicon, opener), load_strategy(strategy))
    if lexicon.is_sample:
        warn("there are too many words to list, so the candidates may be only some of them")
    if smtlib:
        write_atomically(smtlib, script(lexicon, played, rule, wishes, lies))
    advice = converse(question, answer, spelt) if interactive else answer(question)
    raise Exit(EXIT_CODES[advice.status])


def _read_game(
    arguments: list[str], source: "WordSource", profile: str | None
) -> tuple[tuple[Board, ...], int | None, int]:
    """The boards, and the numbers of their columns and rows as far as the input shows them."""
    from autosolver.api.given_games import names_a_file, read_screenshot
    from autosolver.game.words.notation import parse_game

    images = [text for text in arguments if names_a_file(text) or os.path.isfile(text)]  # noqa: PTH113
    if images and len(arguments) > 1:
        raise InputError(f"give one screenshot or typed rows, but nothing beside {images[0]}")
    if images:
        return read_screenshot(Path(images[0]), source, profile, "suggest")
    boards = tuple(
        tuple(Row(_spelt(word, source), marks) for word, marks in board)
        for board in parse_game(arguments, source.alphabet)
    )
    for word, marks in (row for board in boards for row in board):
        if len(word) != len(marks):
            raise InputError(f"the lexicon spells it {word!r}, which has {len(word)} letters")
    return boards, len(boards[0][0].guess) if boards[0] else None, 0


def _spelt(text: str, source: "WordSource") -> Word:
    """A typed word as the lexicon spells it. With `--allowed`, it may have unlisted letters."""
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
    """The length of a word, from `--length` or from the input. They must not differ."""
    if length is not None and seen is not None and length != seen:
        raise InputError(f"--length is {length}, but the input has {seen} letters to a word")
    return length if seen is None else seen
