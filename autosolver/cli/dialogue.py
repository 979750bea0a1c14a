"""`suggest --interactive`: a hint, then the marks that it got, until the game ends."""

import sys
from collections.abc import Callable
from dataclasses import replace

from autosolver.cli.output import console, prepare_input, say, warn
from autosolver.errors import InputError
from autosolver.game.marks import Row, Word, is_solved
from autosolver.game.words.notation import parse_rows
from autosolver.strategy.advice.question import AdviceStatus, GameAdvice, Question

_HELP = (
    "Type the marks, as in BYGBB, with / between boards. Put WORD: first if you played another"
    " word.\nOr type refused, undo or quit."
)


def converse(
    first: Question, answer: Callable[[Question], GameAdvice], spell: Callable[[str], Word]
) -> GameAdvice:
    """Have a question answered, and again after each row that is typed. Gives the last advice."""
    prepare_input()
    say((_HELP, "dim"), stderr=True)
    asked, advice = [first], answer(first)
    while advice.status not in (AdviceStatus.SOLVED, AdviceStatus.OVER):
        console(stderr=True).print("> ", end="")
        line, question, guess = sys.stdin.readline() or "quit", asked[-1], advice.guess or ""
        try:
            match line.lower().split():
                case []:
                    continue
                case ["quit" | "q" | "exit"]:
                    break
                case ["undo"]:
                    asked = asked[:-1] or asked
                case ["refused", *words]:
                    refused = (*question.wishes.refused, *map(spell, words or [guess]))
                    wishes = replace(question.wishes, refused=refused)
                    asked.append(replace(question, wishes=wishes))
                case _:
                    *words, marks = line.replace(":", " ").strip().split(maxsplit=1) or [""]
                    asked.append(_with_row(question, spell(words[0] if words else guess), marks))
        except InputError as error:
            warn(str(error), label="error")
        else:
            advice = answer(asked[-1])
    return advice


def _with_row(question: Question, word: Word, marks: str) -> Question:
    question.lexicon.require_length(word, "guess")
    boards, parts = list(question.boards), marks.split("/")
    unsolved = [at for at, board in enumerate(boards) if not is_solved(board)]
    if len(parts) != len(unsolved):
        raise InputError(f"give the marks of {len(unsolved)} open boards, with / between them")
    for at, part in zip(unsolved, parts, strict=True):
        boards[at] += tuple(Row(word, row.marks) for row in parse_rows(f"{word}:{part}"))
    return replace(question, boards=tuple(boards))
