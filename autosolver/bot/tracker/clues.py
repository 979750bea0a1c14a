"""Noting the clues to a site's language, and going over to another one."""

from dataclasses import replace

from autosolver.bot.actions import Aim, Assume, Transition, Wait
from autosolver.bot.state import State
from autosolver.game.words.builtin.languages import ENGLISH

_MISSES_OF_AN_UNTAKEN = 4


def track_clues(earlier: State, state: State, transition: Transition) -> State:
    clues, action = state.site.clues, transition.action
    if not clues:
        return state
    if not clues.won_in:
        if action.aim == Aim.FIND:
            clues = replace(clues, page=transition.before)
        elif action.recovery and not (state.site.way.page or isinstance(action, Wait)):
            clues = replace(clues, front=clues.front or transition.before)
    if state.game and earlier.probe and not earlier.game:
        usual = state.site.source.alphabet if state.game.layout.text else ENGLISH.alphabet
        taken = earlier.probe.first.keys[0].strip(usual)
        clues = replace(clues, taken=clues.taken + taken, signs=state.game.layout.signs)
    if state.misses is not earlier.misses:
        lost = [miss.letter for miss in state.misses if not miss.is_wrong]
        odd = {
            c
            for c in lost
            if lost.count(c) >= _MISSES_OF_AN_UNTAKEN and not (c.isascii() and c.isalnum())
        }
        clues = replace(clues, untaken="".join(sorted({*clues.untaken, *odd})))
    return (
        state
        if clues is state.site.clues
        else replace(state, site=replace(state.site, clues=clues))
    )


def assumed(state: State, action: Assume) -> State:
    """The search for the board goes on with other letters, and a letter in advance is read anew."""
    site, game = state.site, state.game
    clues = site.clues and replace(site.clues, given_up=(*site.clues.given_up, site.source.lang))
    state = replace(
        state, site=replace(site, source=site.source.in_language(action.lang), clues=clues)
    )
    if not game:
        return replace(state, tried=tuple(t for t in state.tried if t.action.aim != Aim.FIND))
    is_misread = not game.attempts and game.layout.lead.strip(state.site.source.alphabet)
    return replace(
        state, game=None if is_misread else game, tried=(), misses=(), progress_s=state.now_s
    )
