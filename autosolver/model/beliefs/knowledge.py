"""What has been learned of a site. It lasts from game to game and is saved in the site's profile.

Every belief is a cost with a ceiling, so a site that changes overturns it within a game or two.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self, TypeVar

import msgspec
from msgspec import Meta

from autosolver import schemas
from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule

Belief = TypeVar("Belief", Rule, Mode)
Amount = Annotated[float, Meta(ge=0, le=1e12)]

VERSION = 1
FIRST_RULE_COSTS = {Rule.STANDARD: 0.0, Rule.NAIVE: 0.7, Rule.AUTO: 2.5}
MOST_RULE_COSTS = dict.fromkeys(Rule, 7.0)
FIRST_MODE_COSTS = {Mode.NORMAL: 0.0, Mode.HARD: 3.5, Mode.ULTRA_HARD: 5.5}
MOST_MODE_COSTS = {Mode.NORMAL: 4.0, Mode.HARD: 6.0, Mode.ULTRA_HARD: 8.0}
MODE_RELAXING_COST = 0.7
MOST_WORDS, MOST_ANSWERS = 2000, 200
NEVER_FOUND = ""
"""The stand-in for an answer that no listed word fitted, in a game that was not won."""
MOST_SURPRISES = 3
MISREAD_MEMORY = 0.98
"""The share of the counts of tiles and misreads that outlasts a game."""
PRIOR_MISREADS, PRIOR_TILES = 0.02, 100.0


@dataclass(frozen=True)
class SiteKnowledge:
    """The beliefs about one site's words and rules. Its fields are the stored table's schema."""

    rule_costs: Mapping[Rule, Amount] = field(default_factory=FIRST_RULE_COSTS.copy)
    """Each rule's cost in nats, with 0 for the likeliest. `AUTO` is any but the other two."""
    mode_costs: Mapping[Mode, Amount] = field(default_factory=FIRST_MODE_COSTS.copy)
    accepted: tuple[Word, ...] = ()
    refused: tuple[Word, ...] = ()
    surprises: Annotated[int, Meta(ge=0)] = 0
    """Words in a row on which the site has changed its mind."""
    tiles: Amount = 0.0
    misreads: Amount = 0.0
    """Tiles that looked clear and proved wrong. Both counts fade from game to game."""
    answers: tuple[Word, ...] = ()
    """The answers of the latest games, oldest first."""

    @property
    def rule(self) -> Rule:
        return min(Rule, key=self.rule_costs.__getitem__)

    @property
    def mode(self) -> Mode:
        return min(Mode, key=self.mode_costs.__getitem__)

    @property
    def misread_cost(self) -> float:
        """The cost of one particular wrong mark on one clear tile."""
        return -math.log((self.misreads + PRIOR_MISREADS) / (self.tiles + PRIOR_TILES) / 2)

    def with_rule_evidence(self, costs: Mapping[Rule, float]) -> Self:
        return replace(self, rule_costs=_updated(self.rule_costs, costs, MOST_RULE_COSTS))

    def with_mode_evidence(self, costs: Mapping[Mode, float]) -> Self:
        return replace(self, mode_costs=_updated(self.mode_costs, costs, MOST_MODE_COSTS))

    def with_mode_relaxed(self) -> Self:
        """A copy that believes a little less in a hard mode, which obeying it never disproves."""
        laxer = list(Mode)[: list(Mode).index(self.mode)]
        return self.with_mode_evidence(dict.fromkeys(laxer, -MODE_RELAXING_COST))

    def with_tiles(self, tiles: int, misreads: int) -> Self:
        return replace(
            self,
            tiles=self.tiles * MISREAD_MEMORY + tiles,
            misreads=self.misreads * MISREAD_MEMORY + misreads,
        )

    def with_answers(self, answers: Iterable[Word]) -> Self:
        return replace(self, answers=(*self.answers, *answers)[-MOST_ANSWERS:])

    def with_verdict(self, word: Word, taken: bool) -> Self:
        """A copy that knows of a word taken or refused. A changed dictionary is learned afresh."""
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
        """The knowledge as values that TOML and JSON can hold."""
        return {"version": VERSION, **msgspec.to_builtins(self, str_keys=True)}

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Self:
        """The inverse of `to_table`. What the table leaves out is as on a new site."""
        with schemas.reading("what was saved of the site"):
            stored = schemas.convert(table, cls, VERSION)
        return replace(
            stored,
            rule_costs=_updated({**FIRST_RULE_COSTS, **stored.rule_costs}, {}, MOST_RULE_COSTS),
            mode_costs=_updated({**FIRST_MODE_COSTS, **stored.mode_costs}, {}, MOST_MODE_COSTS),
            misreads=min(stored.misreads, stored.tiles),
        )


def _updated(
    costs: Mapping[Belief, float], evidence: Mapping[Belief, float], most: Mapping[Belief, float]
) -> dict[Belief, float]:
    """Costs with some evidence added, from 0 for the likeliest up to each one's ceiling."""
    totals = {belief: cost + evidence.get(belief, 0.0) for belief, cost in costs.items()}
    least = min(totals.values())
    return {belief: min(total - least, most[belief]) for belief, total in totals.items()}


def _without(words: tuple[Word, ...], unwanted: Collection[Word]) -> tuple[Word, ...]:
    return tuple(word for word in words if word not in unwanted)
