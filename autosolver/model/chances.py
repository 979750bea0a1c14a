"""How likely each listed word is, over all the explanations that come close to the cheapest.

The cheapest explanation alone would stake the game on one guess at which tile was misread, or at
what a colour means. This weighs every word by its own best explanation under each site.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autosolver.game.kernel import feedback
from autosolver.game.marks import MARKS, Word
from autosolver.game.rules import Rule, reliable_rule, score
from autosolver.game.words.lexicon import Indexes, Lexicon, Weights
from autosolver.model.beliefs.acceptance import softmax
from autosolver.model.beliefs.sites import WIDENING_COST, Case, SiteHypothesis, TileCosts
from autosolver.model.evidence import Sightings
from autosolver.model.listing import WordMask, mask_of

GREEN, YELLOW, GREY = range(3)
NEAR_COST = 5.5
"""The most that the rows may cost a candidate, beyond what they cost the best word."""
FAIR_SHARE = 0.02
"""The share of the best word's chance at which a word stays a candidate, however it fits."""
ONCE_REFUSED_COST = 7.0
"""The cost of an answer that the site refused in an earlier game."""
LEAST_GUESS_SHARE = 0.05
"""The least prior chance of a word that the site took, as a share of the likeliest word's."""
KEPT_GUESSES = 32


class Chances(NamedTuple):
    """The chances of one board's words."""

    indexes: Indexes
    """The words worth considering, likeliest first. No word that was played is among them."""
    chances: Weights
    wins: Mapping[Word, float]
    """For each guess, the chance that it was the secret."""


class Weighing(NamedTuple):
    """The chances of each board's words, and of the sites that were weighed."""

    boards: tuple[Chances, ...]
    sites: Sequence[SiteHypothesis]
    belief: Weights
    """The chance of each site."""
    evidence: tuple[float, ...]
    """For each board, the chance of its rows if its answer is listed, under any of the sites."""

    def chance_of(self, rule: Rule) -> float:
        return float(self.belief @ [site.rule == rule for site in self.sites])


class Weigher:
    """Gives each word of a lexicon its posterior chance of being the answer."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        listed = lexicon.weights > 0
        others = np.where(listed, 0.0, lexicon.commonness)
        self._unexpected = others / (others.sum() or 1.0)
        self._widening = np.where(listed, 0.0, WIDENING_COST)
        self._marks_of = lru_cache(KEPT_GUESSES)(self._find_marks)
        self.expect(lexicon.weights / lexicon.weights.sum())

    def expect(self, chances: Weights) -> None:
        """Take these as each word's chance, before any row, of being the answer."""
        self._prior = chances + self._unexpected

    def weigh(
        self,
        case: Case,
        sites: Sequence[SiteHypothesis],
        possible: WordMask,
        once_refused: WordMask,
    ) -> Weighing:
        """The chances of words and sites. A site's evidence multiplies over the boards."""
        start = np.where(possible, self._widening + ONCE_REFUSED_COST * once_refused, np.inf)
        site_costs = np.array([site.cost for site in sites])
        surprise = site_costs.copy()
        fits, evidence = [], []
        for board, rows in enumerate(case.boards):
            costs = self._costs(case, sites, board, start)
            least = costs.min(axis=1).clip(max=1e6)
            fit, prior = np.exp(least[:, None] - costs), self._priors(rows)
            total = (fit * prior).sum(axis=1).clip(min=1e-300)
            surprise += least - np.log(total)
            fits.append((rows, fit / total[:, None], prior))
            evidence.append(float(total @ np.exp(site_costs[0] - site_costs - least)))
        belief = softmax(-surprise)
        boards = (
            self._chances(rows, (belief[:, None] * fit).sum(axis=0), prior, once_refused)
            for rows, fit, prior in fits
        )
        return Weighing(tuple(boards), sites, belief, tuple(evidence))

    def _priors(self, rows: Sightings) -> Weights:
        """The prior chances of the lexicon's words and then of the guesses, listed or not."""
        floor = LEAST_GUESS_SHARE * self._prior.max()
        found = (self._lexicon.index.get(row.guess) for row in rows)
        listed = [0.0 if at is None or self._widening[at] else self._prior[at] for at in found]
        return np.concatenate([self._prior, np.maximum(listed, floor)])

    def _costs(
        self, case: Case, sites: Sequence[SiteHypothesis], board: int, start: Weights
    ) -> Weights:
        """What it costs, under each site, for each word and then each guess to be the secret."""
        rows = case.boards[board]
        guesses = [row.guess for row in rows]
        words = np.where(mask_of(self._lexicon, guesses), np.inf, start + case.unsolved_cost(board))
        base = np.concatenate([words, [np.inf if g in case.missed else 0.0 for g in guesses]])
        costs = np.tile(base, (len(sites), 1))
        for row in rows:
            known: dict[tuple[Rule, bytes], Weights] = {}  # most sites read a row alike
            for site, total in zip(sites, costs, strict=True):
                rule = site.rule if len(set(row.guess)) < len(row.guess) else Rule.STANDARD
                tiles = case.tile_costs(board, row, site.meanings)
                key = rule, tiles.tobytes()
                if key not in known:
                    known[key] = self._row_costs(row.guess, guesses, tiles, rule)
                total += known[key]
        return costs

    def _row_costs(self, guess: Word, guesses: list[Word], tiles: TileCosts, rule: Rule) -> Weights:
        """What it costs to read a row as each word, and then each guess, would have marked it."""
        scored_by = reliable_rule(rule)
        marks, kinds = self._marks_of(guess, scored_by)
        own = [[MARKS.index(mark) for mark in score(guess, other, scored_by)] for other in guesses]
        costs = reading_costs(guess, np.vstack([marks, own]), tiles, rule)
        return np.concatenate([costs[kinds], costs[len(marks) :]])

    def _find_marks(self, guess: Word, rule: Rule) -> tuple[NDArray[np.intp], Indexes]:
        """The distinct rows of marks that a guess can get, and which of them each word gives."""
        patterns = feedback(self._lexicon.encode([guess]), self._lexicon.codes, rule)[0]
        distinct, kinds = np.unique(patterns, return_inverse=True)
        return GREY - np.transpose(np.unravel_index(distinct, [len(MARKS)] * len(guess))), kinds

    def _chances(
        self, rows: Sightings, fit: Weights, prior: Weights, once_refused: WordMask
    ) -> Chances:
        """A board's chances. `fit` is the likelihood of its rows under each word and guess."""
        size = len(self._lexicon.words)
        chances = fit * prior
        wins = dict(zip((row.guess for row in rows), chances[size:].tolist(), strict=True))
        fit, chances = fit[:size], chances[:size]
        best = chances.argmax()
        near = (fit >= fit[best] * np.exp(-NEAR_COST)) | (chances >= chances[best] * FAIR_SHARE)
        kept = np.flatnonzero(near & (chances > 0) & (once_refused[best] | ~once_refused))
        kept = kept[np.argsort(-chances[kept], kind="stable")]
        return Chances(kept, chances[kept] / chances[kept].sum(), wins)


def reading_costs(guess: Word, marks: NDArray[np.intp], tiles: TileCosts, rule: Rule) -> Weights:
    """What it costs to read a row as each of some rows of marks.

    Under `AUTO` the marks are naive ones. Any yellow may then show as grey, so long as one copy
    of its letter is marked.
    """
    columns = np.arange(len(guess))
    if rule != Rule.AUTO or np.isinf(tiles).any():
        exact: Weights = tiles[columns, marks].sum(axis=1)
        return exact
    lenient = tiles.copy()
    lenient[:, YELLOW] = tiles[:, [YELLOW, GREY]].min(axis=1)
    costs: Weights = lenient[columns, marks].sum(axis=1)
    for letter in dict.fromkeys(guess):
        copies = [at for at in columns if guess[at] == letter]
        one_yellow = (tiles - lenient)[copies, YELLOW].min()
        costs += one_yellow * (marks[:, copies] == YELLOW).all(axis=1)
    return costs
