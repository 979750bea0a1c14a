"""What a site may be: a scoring rule and a meaning for each colour, at a cost in nats."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autosolver.game.marks import CORRECT, MARKS, PRESENT, Word
from autosolver.game.rules import Rule
from autosolver.model.constraints.solver import Scope
from autosolver.model.evidence import Colour, ColourCosts, Sighting, Sightings

Meanings = Mapping[Colour, str]

TileCosts = NDArray[np.float64]
"""For each tile of a row, what it costs to read it as each of `MARKS`."""

MOST_COLOUR_COST = 12.0
"""The most that a colour's meaning can cost: no palette is so sure that rows cannot overrule it."""
SHARED_MEANING_COST = 4.5
"""The cost of two colours that mean the same."""
MOST_MEANINGS = 54
WIDENING_COST = 6.0
"""The cost of an answer that is an allowed word, but none of the listed answers."""
STOPPED_COST = 6.0
"""The cost of a board that is unsolved although it has fewer rows than another."""
DEMOTION_SHARE = 0.63
"""The share of a misread's cost for a correct letter that shows as present. Many sites do that
where the answer has the letter twice, though never in a winning row."""
CLEAR_MARGIN = 2.0
"""The cost by which a meaning or a site must beat its rivals to be beyond doubt."""


class SiteHypothesis(NamedTuple):
    """One way that a site may score and colour its tiles."""

    cost: float
    rule: Rule
    meanings: Meanings


@dataclass(frozen=True)
class Case:
    """A game so far, and the cost of each thing that may have to be assumed to explain it."""

    boards: tuple[Sightings, ...]
    colour_costs: ColourCosts
    sites: tuple[SiteHypothesis, ...]
    """What the site may be, cheapest first."""
    misread_cost: float
    """The cost of giving another mark to a tile that looks clear."""
    scope_costs: Mapping[Scope, float]
    """The cost of the answer's being in each scope and no narrower one."""
    going_on: bool
    secrets: Mapping[int, Word]
    """The guess that each board is known to have been won with."""

    @property
    def narrowest(self) -> Scope:
        return min(self.scope_costs)

    @cached_property
    def missed(self) -> frozenset[Word]:
        """Guesses known not to be the secret. With several boards, play goes on after a win."""
        passed = self.boards[0][: None if self.going_on else -1] if len(self.boards) == 1 else ()
        return frozenset(row.guess for row in passed).difference(self.secrets.values())

    def unsolved_cost(self, board: int) -> float:
        """The cost of taking a board for unsolved."""
        return STOPPED_COST * (len(self.boards[board]) < max(map(len, self.boards)))

    def tile_costs(self, board: int, sighting: Sighting, meanings: Meanings) -> TileCosts:
        """What it costs to read each tile of a row as each mark, given the colours' meanings."""
        costs = np.full((len(sighting.colours), len(MARKS)), self.misread_cost)
        is_near_win = sum(meanings[colour] != CORRECT for colour in sighting.colours) == 1
        for column, colour in enumerate(sighting.colours):
            if meanings[colour] == PRESENT and not is_near_win:
                costs[column, MARKS.index(CORRECT)] *= DEMOTION_SHARE
            doubt = sighting.doubts[column] if sighting.doubts else {}
            for other, cost in {**doubt, colour: 0.0}.items():
                if other in meanings:
                    place = column, MARKS.index(meanings[other])
                    costs[place] = min(costs[place], max(cost, 0.0))
        if self.secrets.get(board) == sighting.guess:
            costs[:, [mark != CORRECT for mark in MARKS]] = math.inf
        return costs


def relative_costs(costs: ColourCosts, colour: Colour) -> dict[str, float]:
    """A colour's costs from 0 for its likeliest meaning up to the most that is believed."""
    given = {mark: min(costs.get(colour, {}).get(mark, 0.0), 1e9) for mark in MARKS}
    least = min(given.values())
    return {mark: min(cost - least, MOST_COLOUR_COST) for mark, cost in given.items()}


def colours_in(boards: tuple[Sightings, ...]) -> list[Colour]:
    return sorted({colour for board in boards for row in board for colour in row.colours})


def possible_sites(
    boards: tuple[Sightings, ...], costs: ColourCosts, rule_costs: Mapping[Rule, float]
) -> tuple[SiteHypothesis, ...]:
    """Each rule with each of the likeliest meanings of the colours seen, cheapest first."""
    seen = colours_in(boards)
    beam: list[tuple[float, str]] = [(0.0, "")]
    for colour in seen:
        beam = sorted(
            (total + cost + SHARED_MEANING_COST * (mark in marks), marks + mark)
            for mark, cost in relative_costs(costs, colour).items()
            for total, marks in beam
        )[:MOST_MEANINGS]
    if len(seen) >= len(MARKS):  # one meaning for all would explain any rows, and say nothing
        beam[1:] = [(total, marks) for total, marks in beam[1:] if len(set(marks)) > 1]
    # No row bears on a colour that only doubts name, so it gets its nearest meaning.
    doubted = {c for board in boards for row in board for doubt in row.doubts for c in doubt}
    nearest = {c: min(MARKS, key=relative_costs(costs, c).__getitem__) for c in doubted & {*costs}}
    sites: list[SiteHypothesis] = []
    for total, marks in beam:
        meanings, cost = nearest | dict(zip(seen, marks, strict=True)), total - beam[0][0]
        sites += (SiteHypothesis(cost + rule_costs[rule], rule, meanings) for rule in rule_costs)
    return tuple(sorted(sites, key=lambda site: site.cost))


def clear_meaning(costs: ColourCosts, colour: Colour) -> str | None:
    """What a colour means by its costs alone, if they leave no close second."""
    near = [mark for mark, cost in relative_costs(costs, colour).items() if cost < CLEAR_MARGIN]
    return near[0] if len(near) == 1 else None
