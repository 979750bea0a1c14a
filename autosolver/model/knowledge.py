"""What has been learned of a site. It lasts from game to game and is saved in the site's profile.

Every belief is a cost with a ceiling, so a site that changes overturns it within a game or two.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule

Belief = TypeVar("Belief", Rule, Mode)

VERSION = 1
FIRST_RULE_COSTS = {Rule.STANDARD: 0.0, Rule.NAIVE: 0.7, Rule.AUTO: 2.5}
MOST_RULE_COSTS = dict.fromkeys(Rule, 7.0)
FIRST_MODE_COSTS = {Mode.NORMAL: 0.0, Mode.HARD: 3.5, Mode.ULTRA_HARD: 5.5}
MOST_MODE_COSTS = {Mode.NORMAL: 4.0, Mode.HARD: 6.0, Mode.ULTRA_HARD: 8.0}
MODE_RELAXING = 0.7
"""A hard mode is never disproved by obeying it, so belief in it fades by this much a game."""
MOST_WORDS, MOST_ANSWERS = 2000, 200
NEVER_FOUND = ""
"""Stands for an answer that no listed word fitted, in a game that was not won."""
MOST_SURPRISES = 3
MISREAD_MEMORY = 0.98
PRIOR_MISREADS, PRIOR_TILES = 0.02, 100.0


@dataclass(frozen=True)
class SiteKnowledge:
    rule_costs: Mapping[Rule, float] = field(default_factory=FIRST_RULE_COSTS.copy)
    """`AUTO` stands for any rule but the other two."""
    mode_costs: Mapping[Mode, float] = field(default_factory=FIRST_MODE_COSTS.copy)
    accepted: tuple[Word, ...] = ()
    refused: tuple[Word, ...] = ()
    surprises: int = 0
    """Words in a row on which the site has changed its mind."""
    tiles: float = 0.0
    misreads: float = 0.0
    """Tiles that looked clear and proved wrong. Both counts fade from game to game."""
    answers: tuple[Word, ...] = ()
    """Of the latest games, oldest first."""

    @property
    def rule(self) -> Rule:
        return min(Rule, key=self.rule_costs.__getitem__)

    @property
    def mode(self) -> Mode:
        return min(Mode, key=self.mode_costs.__getitem__)

    @property
    def misread_cost(self) -> float:
        """Of one particular wrong mark on one clear tile."""
        return -math.log((self.misreads + PRIOR_MISREADS) / (self.tiles + PRIOR_TILES) / 2)

    def with_rule_evidence(self, costs: Mapping[Rule, float]) -> Self:
        return replace(self, rule_costs=_updated(self.rule_costs, costs, MOST_RULE_COSTS))

    def with_mode_evidence(self, costs: Mapping[Mode, float]) -> Self:
        return replace(self, mode_costs=_updated(self.mode_costs, costs, MOST_MODE_COSTS))

    def with_mode_relaxed(self) -> Self:
        laxer = list(Mode)[: list(Mode).index(self.mode)]
        return self.with_mode_evidence(dict.fromkeys(laxer, -MODE_RELAXING))

    def with_tiles(self, tiles: int, misreads: int) -> Self:
        return replace(
            self,
            tiles=self.tiles * MISREAD_MEMORY + tiles,
            misreads=self.misreads * MISREAD_MEMORY + misreads,
        )

    def with_answers(self, answers: Iterable[Word]) -> Self:
        return replace(self, answers=(*self.answers, *answers)[-MOST_ANSWERS:])

    def with_verdict(self, word: Word, taken: bool) -> Self:
        """With a word that the site took or refused. A changed dictionary is learned afresh."""
        surprises = self.surprises
        if word in (self.refused if taken else self.accepted):
            surprises += 1
        elif word in (self.accepted if taken else self.refused):
            surprises = 0
        if surprises >= MOST_SURPRISES:
            return replace(self, accepted=(), refused=(), surprises=0).with_verdict(word, taken)
        accepted, refused = _without(self.accepted, [word]), _without(self.refused, [word])
        if taken:
            accepted = (*accepted, word)[-MOST_WORDS:]
        else:
            refused = (*refused, word)[-MOST_WORDS:]
        return replace(self, accepted=accepted, refused=refused, surprises=surprises)

    def without_refusals(self, words: Collection[Word]) -> Self:
        return replace(self, refused=_without(self.refused, words))

    def to_table(self) -> dict[str, Any]:
        """As values that TOML and JSON can hold."""
        return {
            "version": VERSION,
            "rule_costs": {rule.value: round(cost, 3) for rule, cost in self.rule_costs.items()},
            "mode_costs": {mode.value: round(cost, 3) for mode, cost in self.mode_costs.items()},
            "tiles": round(self.tiles, 3),
            "misreads": round(self.misreads, 3),
            "surprises": self.surprises,
            "accepted": list(self.accepted),
            "refused": list(self.refused),
            "answers": list(self.answers),
        }

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Self:
        """The inverse of `to_table`. What the table leaves out is as on a new site."""
        try:
            if table.get("version", VERSION) != VERSION:
                raise ValueError(f"version {table['version']!r} needs a newer Autosolver")
            tiles = _number(table.get("tiles", 0))
            return cls(
                _costs(table.get("rule_costs", {}), FIRST_RULE_COSTS, MOST_RULE_COSTS),
                _costs(table.get("mode_costs", {}), FIRST_MODE_COSTS, MOST_MODE_COSTS),
                _words(table.get("accepted", [])),
                _words(table.get("refused", [])),
                int(_number(table.get("surprises", 0))),
                tiles,
                min(_number(table.get("misreads", 0)), tiles),
                _words(table.get("answers", [])),
            )
        except (AttributeError, OverflowError, ValueError) as error:
            raise InputError(f"what was saved of the site cannot be used: {error}") from error


def _updated(
    costs: Mapping[Belief, float], evidence: Mapping[Belief, float], most: Mapping[Belief, float]
) -> dict[Belief, float]:
    totals = {belief: cost + evidence.get(belief, 0.0) for belief, cost in costs.items()}
    least = min(totals.values())
    return {belief: min(total - least, most[belief]) for belief, total in totals.items()}


def _without(words: tuple[Word, ...], unwanted: Collection[Word]) -> tuple[Word, ...]:
    return tuple(word for word in words if word not in unwanted)


def _costs(
    table: Mapping[str, Any], first: Mapping[Belief, float], most: Mapping[Belief, float]
) -> dict[Belief, float]:
    costs = {belief: _number(table.get(belief.value, cost)) for belief, cost in first.items()}
    return _updated(costs, {}, most)


def _number(value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise ValueError(f"{value!r} is not a number from 0 up")
    return float(value)


def _words(value: object) -> tuple[Word, ...]:
    if not isinstance(value, list) or not all(isinstance(word, str) for word in value):
        raise ValueError(f"{value!r:.40} is not a list of words")
    return tuple(value[-MOST_WORDS:])
