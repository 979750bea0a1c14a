"""A decision tree, and the problem that it is the best answer to."""

import math
import threading
import time
from dataclasses import dataclass, field
from functools import cached_property

from autosolver.errors import AutosolverError, InputError
from autosolver.game.marks import Board, Word, is_solved
from autosolver.game.rules import USUAL_ROWS, Mode, Rule, broken_hint
from autosolver.game.words.lexicon import Lexicon
from autosolver.lab.choices import Objective
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.strategy.opening import FixedWords
from autosolver.strategy.search.adversary import Adversary
from autosolver.strategy.search.solver import Plan, Search
from autosolver.strategy.search.space import MAX_DEPTH, UNLIMITED, UNSOLVABLE
from autosolver.strategy.trees.paths import GamePath
from autosolver.strategy.view import GameView

MOST_PARTIAL_OPENINGS = 100_000
"""The best opening is proved if there are at most so many ways to choose all but its last word."""

TreeCost = tuple[int, int]
"""How good a tree is: its worst case, if that is the objective, then its total. Lower is better."""

_latest = threading.local()
"""Each thread's latest search, so that the openers of a sweep share what it has proved."""


@dataclass(frozen=True)
class Tree:
    """The outcome of a search. `total` and `worst` are None if no tree wins within the rows."""

    opener: Word | None
    total: int | None
    worst: int | None
    answers: int
    proven: bool
    """Whether the search was exhaustive: nothing does better, or no tree exists."""
    seconds: float = field(default=0.0, compare=False)
    """The processor time that the search took."""
    paths: tuple[GamePath, ...] = field(default=(), repr=False)
    """One game for each answer. A sweep over openers leaves them out."""
    opening: FixedWords = ()
    """The words that every game begins with, from the opener on."""
    adversarial: bool = False
    """Whether the tree is one game, against a host that keeps the most words possible."""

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
        if self.rows is not None and not 1 <= self.rows <= MAX_DEPTH:
            raise InputError(f"the rows must be from 1 to {MAX_DEPTH}, not {self.rows}")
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
        return self.rows or (MAX_DEPTH if is_endless else USUAL_ROWS)

    @cached_property
    def key(self) -> str:
        """A hash of all that a solution depends on. Stored journals hold it: keep it stable."""
        settings = self.rule, self.mode, self.objective, self.most_rows, self.width
        others = self.board, self.adversarial, self.opening_words - 1
        return digest("optimize", self.lexicon.digest, settings, *others if any(others) else ())

    @cached_property
    def view(self) -> GameView:
        """The answers that are left, and the words that may be played."""
        view = GameView.start(self.lexicon, self.rule, self.mode)
        for number, (guess, marks) in enumerate(self.board, 1):
            view = view.after(guess, (marks,))
            if view.is_contradictory:
                raise AutosolverError(f"no allowed word fits the marks as far as row {number}")
        return view

    @property
    def answers(self) -> int:
        return len(self.view.boards[0].indexes)

    @property
    def is_exhaustive(self) -> bool:
        """Whether a search tries everything, and so proves its tree the best."""
        partial_openings = math.comb(len(self.view.legal), self.opening_words - 1)
        is_in_reach = self.opening_words <= 2 or partial_openings <= MOST_PARTIAL_OPENINGS
        return self.width is None and is_in_reach

    def check(self, opening: FixedWords) -> None:
        """Raise InputError unless games can begin with an opening."""
        if self.opening_words > 1:
            raise InputError("give either the words to open with or --best-opening, not both")
        if len(opening) > self._rows_left:
            raise InputError(f"an opening of {len(opening)} words is too long: see --rows")
        if hint := broken_hint(opening[0], self.board, self.mode, self.rule):
            raise InputError(f"{opening[0]!r} breaks {self.mode} mode: {hint}")

    def rank(self, tree: Tree) -> TreeCost:
        """A key by which the best tree comes first."""
        if tree.total is None or tree.worst is None:
            return self.most_rows, UNSOLVABLE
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
        started, played = time.process_time(), len(self.board)
        most, total = beat or (self.most_rows, UNSOLVABLE)
        spent = played * (1 if self.adversarial else self.answers)
        games: list[GamePath] = []
        for rows in self.row_limits(opening, most):
            is_bound = rows == most and total < UNSOLVABLE
            under = total - spent + (not self.adversarial) if is_bound else UNSOLVABLE
            if plan := self._plan(opening, rows - played, under, work):
                opening, games = plan.opening, self._games(plan.opening, rows)
                break
        return self.tree_of(opening, games, time.process_time() - started)

    def tree_of(self, opening: FixedWords, games: list[GamePath], seconds: float) -> Tree:
        """The tree that has these games. With none, it says that there is no tree."""
        return Tree(
            opener=opening[0] if opening else None,
            total=sum(map(len, games)) or None,
            worst=max(map(len, games), default=None),
            answers=self.answers,
            proven=self.is_exhaustive,
            seconds=round(seconds, 3),
            paths=tuple(sorted(games, key=lambda game: game[-1])),
            opening=opening,
            adversarial=self.adversarial,
        )

    def games(self, tree: Tree) -> list[GamePath]:
        """A tree's game for each answer. A tree without them is searched again."""
        if tree.paths or tree.total is None:
            return list(tree.paths)
        return self._games(tree.opening, self.rank(tree)[0])

    def _games(self, opening: FixedWords, rows: int) -> list[GamePath]:
        games = self._search().games(opening, rows - len(self.board))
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
        if getattr(_latest, "key", None) != self.key:
            _latest.key = _latest.search = None  # frees its memory for the new one
            answers, legal = self.view.boards[0].indexes, self.view.legal
            _latest.search = (Adversary if self.adversarial else Search)(
                self.lexicon, answers, self.rule, self.mode, legal=legal, width=self.width
            )
            _latest.key = self.key
        search: Search | Adversary = _latest.search
        return search
