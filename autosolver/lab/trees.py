"""A decision tree, and the problem that it is the best answer to."""

import math
import threading
import time
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from autosolver.errors import AutosolverError, InputError
from autosolver.game.marks import Board, Word, is_solved
from autosolver.game.rules import USUAL_ROWS, Mode, Rule, broken_hint
from autosolver.game.words.lexicon import Lexicon
from autosolver.lab.choices import Objective
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.strategy.opening import FixedWords
from autosolver.strategy.position import Position
from autosolver.strategy.search.adversary import Adversary
from autosolver.strategy.search.solver import Plan, Search
from autosolver.strategy.search.space import IMPOSSIBLE, MAX_ROWS, UNLIMITED
from autosolver.strategy.trees.paths import GamePath
from autosolver.strategy.view import View

MOST_PARTIAL_OPENINGS = 100_000
"""The best opening is proved if there are at most so many ways to choose all but its last word."""

TreeCost = tuple[int, int]
"""How good a tree is: the rows that count, then the total. Lower is better."""

_latest = threading.local()


@dataclass(frozen=True)
class Tree:
    """The outcome of a search. `total` and `worst` are None if no tree wins within the rows."""

    opener: Word | None
    total: int | None
    worst: int | None
    answers: int
    proven: bool
    """The search was exhaustive: nothing does better, or no tree exists."""
    seconds: float = field(default=0.0, compare=False)
    """The processor time that the search took."""
    paths: tuple[GamePath, ...] = field(default=(), repr=False)
    """One game for each answer. A sweep over openers leaves them out."""
    opening: FixedWords = ()
    """The words that every game begins with, from the opener on."""
    adversarial: bool = False
    """Whether the tree is one game, against a host that keeps the most words possible."""

    @classmethod
    def from_record(cls, record: JsonFields) -> Self:
        opening = record.get("opening") or filter(None, [record["opener"]])
        paths = tuple(map(tuple, record.get("paths", ())))
        return replace(cls(**record), opening=tuple(opening), paths=paths)

    @property
    def mean(self) -> float | None:
        return self.total and self.total / (1 if self.adversarial else self.answers)


@dataclass(frozen=True)
class Problem:
    """What to search. Every answer that fits the board counts alike."""

    lexicon: Lexicon
    rule: Rule = Rule.STANDARD
    mode: Mode = Mode.NORMAL
    objective: Objective = Objective.MEAN
    rows: int | None = None
    """The rows of a game: by default six for the mean, and otherwise as many as it takes."""
    width: int | None = None
    board: Board = ()
    """Rows that have been played. They count in every game, and the opener is the next guess."""
    adversarial: bool = False
    opening_words: int = 1
    """How many fixed words are to be found, where no opening is given."""

    def __post_init__(self) -> None:
        if self.rule == Rule.AUTO:
            raise InputError("a tree is made for one rule: use standard or naive")
        if self.rows is not None and not 1 <= self.rows <= MAX_ROWS:
            raise InputError(f"the rows must be from 1 to {MAX_ROWS}, not {self.rows}")
        if self.width is not None and self.width < 1:
            raise InputError(f"the width must be at least 1, not {self.width}")
        if is_solved(self.board) or len(self.board) >= self.most_rows:
            raise InputError("the game is over: if it is not won and has more rows, give --rows")
        if not 1 <= self.opening_words <= (most := min(self._rows_left, len(self.lexicon.words))):
            raise InputError(f"an opening has from 1 to {most} words, not {self.opening_words}")
        if self.opening_words > 1 and (self.adversarial or self.mode != Mode.NORMAL):
            raise InputError("the best opening is not sought in hard mode, or against an adversary")

    @property
    def most_rows(self) -> int:
        is_endless = self.objective == Objective.WORST or self.adversarial
        return self.rows or (MAX_ROWS if is_endless else USUAL_ROWS)

    @cached_property
    def key(self) -> str:
        settings = self.rule, self.mode, self.objective, self.most_rows, self.width
        others = self.board, self.adversarial, self.opening_words - 1
        return digest("optimize", self.lexicon.digest, settings, *others if any(others) else ())

    @cached_property
    def view(self) -> View:
        """The answers that are left, and the words that may be played."""
        position = Position.start(self.lexicon, self.rule, self.mode)
        for number, (guess, marks) in enumerate(self.board, 1):
            position = position.after(guess, (marks,))
            if position.is_contradictory:
                raise AutosolverError(f"no allowed word fits the marks as far as row {number}")
        return position.view()

    @property
    def answers(self) -> int:
        return len(self.view.boards[0].indexes)

    @property
    def is_exhaustive(self) -> bool:
        partial_openings = math.comb(len(self.view.legal), self.opening_words - 1)
        is_in_reach = self.opening_words <= 2 or partial_openings <= MOST_PARTIAL_OPENINGS
        return self.width is None and is_in_reach

    def check(self, opening: FixedWords) -> None:
        """Raises InputError unless games can begin so."""
        if self.opening_words > 1:
            raise InputError("give either the words to open with or --best-opening, not both")
        if len(opening) > self._rows_left:
            raise InputError(f"an opening of {len(opening)} words is too long: see --rows")
        if hint := broken_hint(opening[0], self.board, self.mode, self.rule):
            raise InputError(f"{opening[0]!r} breaks {self.mode} mode: {hint}")

    def rank(self, tree: Tree) -> TreeCost:
        if tree.total is None or tree.worst is None:
            return self.most_rows, IMPOSSIBLE
        return tree.worst if self.objective == Objective.WORST else self.most_rows, tree.total

    def fields(self, tree: Tree) -> JsonFields:
        """A tree's JSON line."""
        settings = {name: getattr(self, name) for name in ("objective", "width", "rule", "mode")}
        rest = {"rows": self.most_rows, "lexicon_hash": self.lexicon.digest}
        rest |= {"opening": ",".join(tree.opening), "after": " ".join(map(str, self.board))}
        names = "opener", "total", "mean", "worst", "proven", "answers", "seconds", "adversarial"
        return {name: getattr(tree, name) for name in names} | settings | rest

    def row_limits(self, opening: FixedWords, most: int) -> range:
        """The numbers of rows to try in turn, until one has a tree."""
        fewest = len(self.board) + max(len(opening), self.opening_words, min(self.answers, 2))
        return range(fewest if self.objective == Objective.WORST else most, most + 1)

    def solve(
        self, opening: FixedWords = (), beat: TreeCost | None = None, work: int = UNLIMITED
    ) -> Tree:
        """The best tree, if it is at least as good as `beat`. Against an adversary, better."""
        started, lengths = time.process_time(), []
        most, total = beat or (self.most_rows, IMPOSSIBLE)
        played = len(self.board)
        spent = played * (1 if self.adversarial else self.answers)
        for rows in self.row_limits(opening, most):
            is_bound = rows == most and total < IMPOSSIBLE
            under = total - spent + (not self.adversarial) if is_bound else IMPOSSIBLE
            if plan := self._plan(opening, rows - played, under, work):
                opening = plan.opening
                lengths = [played + len(g) for g in self._search().games(opening, rows - played)]
                break
        return Tree(
            opening[0] if opening else None, sum(lengths) or None, max(lengths, default=None),
            self.answers, self.is_exhaustive, round(time.process_time() - started, 3), (), opening,
            self.adversarial,
        )  # fmt: skip

    def games(self, tree: Tree) -> list[GamePath]:
        """A tree's game for each answer. A tree without them is searched again."""
        if tree.paths or tree.total is None:
            return list(tree.paths)
        games = self._search().games(tree.opening, self.rank(tree)[0] - len(self.board))
        return [(*(row.guess for row in self.board), *game) for game in games]

    @property
    def _rows_left(self) -> int:
        return self.most_rows - len(self.board)

    def _plan(self, opening: FixedWords, rows: int, under: int, work: int) -> Plan | None:
        if isinstance(search := self._search(), Search) and self.opening_words > 1:
            count = self.opening_words
            return search.best_opening(rows, opening[0], count, under, self.is_exhaustive)
        return search.best(rows, opening=opening, under=under, work=work)

    def _search(self) -> Search | Adversary:
        """The search of this problem. A thread keeps its latest, so openers share its cache."""
        if getattr(_latest, "key", None) != self.key:
            _latest.key = _latest.search = None
            answers, legal = self.view.boards[0].indexes, self.view.legal
            _latest.search = (Adversary if self.adversarial else Search)(
                self.lexicon, answers, self.rule, self.mode, legal=legal, width=self.width
            )
            _latest.key = self.key
        search: Search | Adversary = _latest.search
        return search
