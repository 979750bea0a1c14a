"""The search for a way into a game, or back to one: best first, over screens and their moves.

A move that has been tried on a screen drops behind those that have not, and far behind if it did
nothing there. Reloading leads out of a dead end. What has worked on a site before comes first.
"""

import math

from msgspec.structs import replace

from autosolver.bot.actions import Action, Reload, Wait
from autosolver.bot.policy import gate
from autosolver.bot.policy.moves import Move, Rank, possible_moves
from autosolver.bot.state import State
from autosolver.bot.tracker.track import signature

MOST_MOVES = 60
"""How many moves are made before the search gives up."""
_MOST_TRIES = 6
"""How often a move that has an effect is repeated on one screen."""
_RESTLESS_S = 0.5
"""How long a move waits for a page to settle that failed to the last time."""
_FUTILE_COST, _REPEAT_COST = len(Rank), 3
"""How many ranks a move drops for each try on a screen: one that did nothing, and any."""


def search(state: State) -> Action | None:
    """The best move on this screen. None if none is left."""
    if len(state.moves) >= MOST_MOVES:
        return None
    allowed = (
        move
        for move in possible_moves(state)
        if gate.allows(state, move.action) and not gate.is_warned_of(state.page, move.action)
    )
    move = min(allowed, key=lambda each: _cost(each, state), default=None)
    if not move or _cost(move, state) == math.inf:
        return None
    watch = move.action.watch
    watch = replace(watch, for_s=max(watch.for_s, round(2 * state.pace.echo_s, 3)))
    if state.is_restless:
        watch = replace(watch, most_s=min(watch.most_s, max(watch.for_s, _RESTLESS_S)))
    return replace(move.action, recovery=move.name, watch=watch)


def _cost(move: Move, state: State) -> float:
    """A move's rank, with what its earlier tries add. Infinite if it is spent or banned."""
    is_reload = isinstance(move.action, Reload)
    same = (each for each in state.moves if each.action.recovery == move.name)
    tries = [each for each in same if is_reload or each.screen == signature(state.page)]
    futile = sum(is_reload or not each.had_effect for each in tries)
    is_spent = futile >= move.most or len(tries) >= max(_MOST_TRIES, move.most)
    if is_spent or move.name in state.site.banned:
        return math.inf
    rank = min(move.rank, Rank.PATH) if move.name in state.site.path and not tries else move.rank
    if isinstance(move.action, Wait):
        return rank + (_FUTILE_COST if tries and rank != Rank.LOADING else 0)
    wasted = len(tries) if move.rank >= Rank.HINTED else futile
    return rank + _FUTILE_COST * wasted + _REPEAT_COST * len(tries)
