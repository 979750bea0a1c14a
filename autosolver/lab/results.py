"""What a bench finds, and how sure a difference between two strategies is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.lab.trees import Tree
from autosolver.lab.walk import Played
from autosolver.strategy.trees.paths import GamePath

HARDEST_SHOWN = 10
RESAMPLES = 10_000
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Result:
    """How one strategy did in a bench's games."""

    strategy: str
    opener: Word | None
    """The first guess, if it was the same in every game."""
    counts: tuple[int, ...] = field(repr=False)
    """Guesses in each game. A game that was never solved counts as at least one past the rows."""
    failed: int
    hardest: tuple[tuple[str, int], ...] = field(repr=False)
    """The secrets that took the most guesses, with their counts."""
    settings: JsonFields = field(repr=False)
    seconds: float = field(compare=False)
    """The processor time that the games took."""
    paths: tuple[GamePath, ...] = field(default=(), repr=False)
    """The guesses of each game that was solved."""

    @classmethod
    def of(
        cls, strategy: str, games: Sequence[Played], settings: JsonFields, seconds: float
    ) -> Self:
        """The result of some games that were played under a trial's settings."""
        rows = settings["rows"]
        counts = [max(len(g.guesses), 0 if g.solved else (rows or 0) + 1) for g in games]
        lost = [not g.solved or (rows is not None and len(g.guesses) > rows) for g in games]
        by_secret = {"+".join(g.secrets): count for g, count in zip(games, counts, strict=True)}
        hardest = sorted(by_secret.items(), key=lambda item: (-item[1], item[0]))[:HARDEST_SHOWN]
        openers = {game.guesses[0] for game in games if game.guesses}
        opener = openers.pop() if len(openers) == 1 else None
        paths = tuple(game.guesses for game in games if game.solved)
        return cls(
            strategy, opener, tuple(counts), sum(lost), tuple(hardest), settings, seconds, paths
        )

    @classmethod
    def of_tree(cls, tree: "Result | Tree") -> "Result":
        """A tree's games, in the order in which `bench` plays its answers. A result stays so."""
        if isinstance(tree, Result):
            return tree
        if not tree.paths:
            raise InputError("this tree has no games, since none wins within its rows")
        games = sorted(Played(game[-1:], game, True) for game in tree.paths)
        settings = {"rows": None, "targets_hash": digest([game.secrets for game in games])}
        return cls.of("tree", games, settings, tree.seconds)

    @property
    def games(self) -> int:
        return len(self.counts)

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return self.total / self.games

    @property
    def worst(self) -> int:
        return max(self.counts)

    @property
    def distribution(self) -> dict[int, int]:
        """How many games took each number of guesses."""
        return dict(sorted(Counter(self.counts).items()))

    @property
    def label(self) -> str:
        start = self.settings.get("opening") or self.opener
        return f"{self.strategy} ({start})" if start else self.strategy


class Comparison(NamedTuple):
    """The first strategy's guesses minus the second's, game by game."""

    difference: float
    """The mean. Below 0, the first is better."""
    low: float | None
    high: float | None
    """The top of the 95% interval that starts at `low`. A single game gives none."""
    better: int
    worse: int
    """The games in which the first took more guesses. In `better` it took fewer."""

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return not (self.low or 0) <= 0 <= (self.high or 0)


def compare(first: "Result | Tree", second: "Result | Tree") -> Comparison:
    """A paired bootstrap over the games. Both results must be of the same targets."""
    first, second = Result.of_tree(first), Result.of_tree(second)
    if first.settings["targets_hash"] != second.settings["targets_hash"]:
        raise InputError("only results for the same targets can be compared")
    gaps = np.subtract(first.counts, second.counts)
    values, times = np.unique(gaps, return_counts=True)
    resampled = np.random.default_rng(0).multinomial(len(gaps), times / len(gaps), RESAMPLES)
    tail = (1 - CONFIDENCE) / 2
    low, high = np.quantile(resampled @ values / len(gaps), [tail, 1 - tail]).tolist()
    if len(gaps) == 1:
        low = high = None
    return Comparison(float(gaps.mean()), low, high, int((gaps < 0).sum()), int((gaps > 0).sum()))
