"""`suggest --interactive`: a hint, then the marks that it got, until the game ends."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace

from autosolver.cli.output import console, warn
from autosolver.errors import InputError
from autosolver.game.marks import Board, Row, Word, is_solved
from autosolver.game.words.notation import parse_rows
from autosolver.strategy.advice.question import AdviceStatus, GameAdvice, Question

_HELP = (
    "Type the marks, as in BYGBB, with / between boards. Put WORD: first if you played another"
    " word.\nOr type refused, undo or quit."
)


@dataclass(frozen=True)
class Dialogue:
    advise: Callable[[Question], GameAdvice]
    show: Callable[[GameAdvice, tuple[Board, ...]], None]
    spelt: Callable[[str], Word]

    def run(self, first: Question) -> GameAdvice:
        """The last advice. After a contradiction, the row can be taken back."""
        console(stderr=True).print(_HELP, style="dim")
        asked = [first]
        while True:
            self.show(advice := self.advise(asked[-1]), asked[-1].boards)
            if advice.status in (AdviceStatus.SOLVED, AdviceStatus.OVER):
                return advice
            if not (asked := self._answered(asked, advice.guess or "")):
                return advice

    def _answered(self, asked: list[Question], guess: Word) -> list[Question]:
        """The questions so far, after the next line that makes sense. Empty, to stop."""
        while True:
            console(stderr=True).print("> ", end="")
            line = sys.stdin.readline()
            try:
                match line.lower().split():
                    case ["quit" | "q" | "exit"] | [] if not line or line.strip():
                        return []
                    case ["undo"]:
                        return asked[:-1] or asked
                    case ["refused", *words]:
                        wishes = asked[-1].wishes
                        refused = (*wishes.refused, *map(self.spelt, words or [guess]))
                        return [*asked, replace(asked[-1], wishes=replace(wishes, refused=refused))]
                    case [_, *_]:
                        return [*asked, self._with_row(asked[-1], line.strip(), guess)]
            except InputError as error:
                warn(str(error), label="error")

    def _with_row(self, question: Question, line: str, guess: Word) -> Question:
        *words, marks = line.replace(":", " ").split(maxsplit=1)
        word, parts = self.spelt(words[0] if words else guess), marks.split("/")
        question.lexicon.require_length(word, "guess")
        boards = list(question.boards)
        unsolved = [at for at, board in enumerate(boards) if not is_solved(board)]
        if len(parts) != len(unsolved):
            raise InputError(f"give the marks of {len(unsolved)} open boards, with / between them")
        for at, part in zip(unsolved, parts, strict=True):
            boards[at] += tuple(Row(word, row.marks) for row in parse_rows(f"{word}:{part}"))
        return replace(question, boards=tuple(boards))
