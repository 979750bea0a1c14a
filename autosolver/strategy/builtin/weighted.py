"""The default strategy, and the same with a deeper look.

A guess is judged by the weighted entropy that it leaves in each bucket, turned into guesses still
to make and into the risk of running out of rows. Work is bounded, whatever the size of the list.
"""

from dataclasses import dataclass, replace

import numpy as np

from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Indexes, Weights
from autosolver.model.beliefs.acceptance import LEAST_CHANCE
from autosolver.strategy.builtin.costs import LOSS_COST, Candidates, cost_after, cost_after_two
from autosolver.strategy.builtin.letters import tile_bits
from autosolver.strategy.builtin.traps import chance_of_loss
from autosolver.strategy.view import CERTAIN, GameView

REPEAT_COST = 0.01
"""What a repeated letter costs under an unknown rule, in guesses."""
FAMILIAR_COMMONNESS = 0.3
"""The commonness from which most people know a word."""
BITS_A_GUESS = 4.0
"""The bits that a guess is worth, for the first sifting of guesses."""
HARD_FINALISTS = 30
"""How many of the best guesses are played on in hard mode, to find their chance of losing."""
SHARING_POWER = 0.5
"""A probe serves every board, so their costs are divided by their number to this power."""


@dataclass(frozen=True)
class Effort:
    """Bounds on the work of one turn."""

    candidates: int
    """The most candidates to score. More are sampled."""
    pairs: int
    """Pairs of guess and candidate to score for each board."""
    finalists: int
    """How many of the best guesses are followed one turn further."""
    deep_candidates: int
    """The most candidates, on a single board, with which guesses are followed further."""
    deep_pairs: int
    """Pairs of reply and candidate to score in following them."""
    ranked: int = 1
    """How many of the best guesses are wanted."""


OPENING = Effort(1500, 800_000, finalists=12, deep_candidates=1500, deep_pairs=3_000_000)
QUICK = Effort(300, 150_000, finalists=8, deep_candidates=60, deep_pairs=150_000)
THOROUGH = Effort(600, 2_000_000, finalists=20, deep_candidates=600, deep_pairs=3_000_000)


def weighted_entropy(view: GameView) -> Word:
    """The word that leaves the least to do. The opener gets more work, as a player keeps it."""
    return _choose(view, QUICK if view.rows else OPENING)


def lookahead(view: GameView) -> Word:
    """Looks two guesses ahead in every turn, at more words."""
    return _choose(view, THOROUGH if view.rows else OPENING)


def _choose(view: GameView, effort: Effort) -> Word:
    chance = view.win_chance(view.likeliest)
    if chance > CERTAIN or (view.rows_left == 1 and chance > 0):
        return view.likeliest
    guesses, costs = shortlist(view, effort)
    return view.lexicon.words[int(guesses[costs.argmin()])]


def shortlist(view: GameView, effort: Effort, also: int | None = None) -> tuple[Indexes, Weights]:
    """The guesses worth a look, with `also`, and their costs. Of equals, the likelier is first."""
    samples = [Candidates.of(board, effort.candidates) for board in view.boards]
    size = sum(len(sample.words) for sample in samples)
    pool = _with(_pool(view, effort.pairs * len(samples) // size), also)
    costs = (_costs(view, samples, pool) + penalties(view, pool)).round(9)
    order = np.lexsort((-view.lexicon.commonness[pool], -view.win_chances[pool], costs))
    if view.mode != Mode.NORMAL and len(samples) == 1 and view.rows and (view.rows_left or 0) > 2:
        return _clear_of_traps(view, samples[0], pool[order], effort, also)
    if len(samples) > 1 or not 2 < size <= effort.deep_candidates or view.rows_left in (1, 2):
        return pool[order], costs[order]
    finalists = _with(pool[order[: effort.finalists]], also)
    replies = _replies(samples[0], pool[order], effort.deep_pairs // (size * len(finalists)))
    costs = cost_after_two(view, samples[0], finalists, replies) + penalties(view, finalists)
    return finalists, costs.round(9)


def _clear_of_traps(
    view: GameView, sample: Candidates, ranked: Indexes, effort: Effort, also: int | None
) -> tuple[Indexes, Weights]:
    """The finalists in hard mode, with the estimated risk of losing replaced by a played one."""
    assert view.rows_left
    finalists, endless = _with(ranked[:HARD_FINALISTS], also), replace(view, rows_left=None)
    if 2 < (size := len(sample.words)) <= effort.deep_candidates:
        replies = _replies(sample, ranked, effort.deep_pairs // (size * effort.finalists))
        costs = cost_after_two(endless, sample, finalists, replies)
    else:
        costs = _costs(endless, [sample], finalists)
    costs += penalties(view, finalists)
    judged: dict[int, float] = {}
    for at in np.argsort(costs, kind="stable"):
        best = sorted(judged.values())[: effort.ranked]
        if len(best) < effort.ranked or costs[at] < best[-1] or finalists[at] == also:
            loss = chance_of_loss(view, sample, view.legal, finalists[at], view.rows_left - 1)
            judged[finalists[at]] = costs[at] + LOSS_COST * loss
    return np.array(list(judged)), np.array(list(judged.values())).round(9)


def _with(guesses: Indexes, also: int | None) -> Indexes:
    return guesses if also is None or also in guesses else np.append(guesses, also)


def _replies(sample: Candidates, ranked: Indexes, count: int) -> Indexes:
    """Second guesses to try: the candidates, and as many of the best first guesses as fit."""
    candidates = sample.words[:: 1 + len(sample.words) // count]
    return np.union1d(candidates, ranked[: count - len(candidates)])


def _pool(view: GameView, size: int) -> Indexes:
    """The guesses to score: a quarter the likeliest candidates, the rest those with most bits."""
    legal, chances = view.legal, view.win_chances
    if len(legal) <= size:
        return legal
    promise = tile_bits(view.lexicon, view.boards, legal) - BITS_A_GUESS * penalties(view, legal)
    hopeful = np.flatnonzero(chances[legal])
    ranked = np.lexsort((-promise[hopeful], -chances[legal[hopeful]]))
    promise[hopeful[ranked[: size // 4]]] = np.inf
    least = np.partition(promise, -size)[-size]
    return np.concatenate([legal[promise > least], legal[promise == least]])[:size]


def _costs(view: GameView, samples: list[Candidates], pool: Indexes) -> Weights:
    """Each guess's cost over all boards. Each needs a row for its word, but probes are shared."""
    count = len(samples)
    rows = None if view.rows_left is None else view.rows_left - count
    after = sum((cost_after(view, each, pool, rows) for each in samples), np.zeros(len(pool)))
    unsolved = count - view.win_chances[pool]
    costs: Weights = unsolved + (after - unsolved) / count**SHARING_POWER
    return costs


def penalties(view: GameView, guesses: Indexes) -> Weights:
    """What each guess is charged for a likely refusal, a rare word or a doubtful repeat."""
    costs = np.zeros(len(guesses))
    if view.acceptance is not None:
        costs += view.refusal_cost * (1 / np.maximum(view.acceptance[guesses], LEAST_CHANCE) - 1)
    if view.rarity_cost:
        familiarity = view.lexicon.commonness[guesses] / FAMILIAR_COMMONNESS
        costs += view.rarity_cost * np.maximum(1 - familiarity, 0)
    if view.rule == Rule.AUTO:
        costs += REPEAT_COST * view.lexicon.repeats[guesses].any(axis=1)
    return costs
