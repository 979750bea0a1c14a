"""One step of the tracker. It sees what an onlooker would: the keys, the clicks and the pages."""

import re
from dataclasses import replace

from autosolver.bot.actions import (
    Aim,
    Choose,
    Click,
    Fill,
    Reload,
    Response,
    Target,
    Transition,
    Wait,
    ZoomOut,
)
from autosolver.bot.game import Game, Layout
from autosolver.bot.state import Awaiting, Ended, Entering, Site, State, Try, Typing
from autosolver.bot.tracker.drafts import track_draft
from autosolver.bot.tracker.probes import track_probe
from autosolver.bot.tracker.verdicts import passed_over, track_verdicts
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.page import Page

BY_PIXELS = "read the pixels"
"""The name of the move after which a page is read by its pixels."""
RELOAD = "reload"
"""The name of the move that loads the page again for a new game."""
WITHOUT_ERASING = "reload, and erase nothing"
"""The name of the move after which a probe's letter is left in its tile."""
_LONG_THOUGHT_S = 3.0
"""A step that takes longer than this was the bot's own work, such as making a lexicon."""
_LONGEST_PATH = 12


def track(state: State, transition: Transition) -> State:
    """The state after an action."""
    earlier = state
    state = _with_phase(_noted(state, transition), transition)
    if isinstance(state.phase, Entering):
        state = track_probe(state, state.phase, transition)
    elif not isinstance(state.phase, Ended):
        state = track_verdicts(track_draft(state, transition), transition)
    if state.game and not earlier.game:
        return replace(_with_path(state), progress_s=state.now_s)
    if state.game and _verdicts(state.game) != _verdicts(earlier.game):
        tried = state.tried[-1:] if state.game.pending else ()
        aborted = () if state.game.scored else state.aborted
        return replace(_with_path(state), tried=tried, aborted=aborted, progress_s=state.now_s)
    return state


def signature(page: Page) -> int:
    """What tells one screen of a site from another: its controls, but not their numbers."""

    def work() -> int:
        controls = page.clear(Kind.BUTTON, Kind.FIELD, Kind.CHOICE)
        labels = {(re.sub(r"\d", "", each.label), each.is_disabled) for each in controls}
        return hash((frozenset(labels), bool(page.open_boards), page.is_dimmed))

    return page.once(signature, work)


def _noted(state: State, transition: Transition) -> State:
    """The state with the action, the time, the page and the news."""
    action, news = transition.action, transition.news
    aborted = tuple(each for each in news.aborted if not each.is_analytics)
    site = _learned(state.site, transition, has_tried_to_write=bool(aborted))
    clicked = action.box if isinstance(action, Click) and action.on == Target.TEXT_BOX else None
    page = transition.after.read_by(site.by_pixels).with_text_box(clicked or state.page.text_box)
    tried = state.tried + _as_tries(transition, state.page, page)
    is_loaded = action.aim == Aim.LOAD and not (page.is_blank or news.is_busy)
    loaded_s = transition.end_s if is_loaded else state.loaded_s
    is_unsettled = transition.answer == Response.CHANGED
    return replace(
        state,
        site=site,
        page=page,
        news=news,
        now_s=transition.end_s,
        changed_s=transition.changed_s if transition.has_changed else state.changed_s,
        progress_s=_progress_s(replace(state, page=page, tried=tried), transition, is_loaded),
        loaded_s=None if isinstance(action, Reload) or action.aim == Aim.STEP else loaded_s,
        tried=tried,
        aborted=state.aborted + aborted,
        is_restless=is_unsettled if action.watch.quiet_s else state.is_restless,
    )


def _learned(site: Site, transition: Transition, has_tried_to_write: bool) -> Site:
    """The site with what an action has changed in the way that it is played."""
    action = transition.action
    if action.recovery == BY_PIXELS:
        return replace(site, by_pixels=True)
    if action.recovery == WITHOUT_ERASING:
        return replace(site, keeps_letters=True)
    if has_tried_to_write and action.recovery and isinstance(action, Click | Choose):
        return replace(site, banned=site.banned | {action.recovery})
    if isinstance(action, ZoomOut):
        return replace(site, zooms=site.zooms + 1)
    if action.aim == Aim.LINGER:
        aftermath_s = transition.changed_s - transition.start_s
        return replace(site, pace=replace(site.pace, aftermath_s=aftermath_s))
    return site


def _as_tries(transition: Transition, before: Page, after: Page) -> tuple[Try, ...]:
    """The record of an action, with its effect if it is a move. A plain wait leaves none."""
    action = transition.action
    if action.recovery:
        has_changed = signature(after) != signature(before) or after.texts != before.texts
        had_effect = has_changed or isinstance(action, Fill | Choose)
        return (Try(action, transition.start_s, signature(before), had_effect),)
    is_plain_wait = isinstance(action, Wait) and action.aim != Aim.STEP
    return () if is_plain_wait else (Try(action, transition.start_s),)


def _progress_s(state: State, transition: Transition, is_loaded: bool) -> float:
    """When the time without progress began. Loading, and the bot's own work, do not count."""
    action, took_s = transition.action, transition.end_s - transition.start_s
    if action.recovery:
        has_board_come = is_loaded and state.tried[-1].had_effect and state.page.boards
        is_afresh = has_board_come or action.recovery in (RELOAD, WITHOUT_ERASING)
        return transition.end_s if is_afresh else state.progress_s
    if is_loaded and len(state.moves) < 2:
        return transition.end_s
    is_look = isinstance(action, Wait) and action.aim != Aim.STEP and not action.watch.for_s
    return state.progress_s + (took_s if is_look and took_s > _LONG_THOUGHT_S else 0)


def _with_phase(state: State, transition: Transition) -> State:
    """The state in the phase that an action belongs to."""
    action, phase, game = transition.action, state.phase, state.game
    if isinstance(phase, Entering):
        if action.aim == Aim.TYPE:  # in a recording, whose own probe may have gone otherwise
            layout = Layout(len(action.word), is_assumed=True)
            return replace(
                state, phase=Typing(), game=Game(layout, transition.before), clear=transition.before
            )
        acts = [each.action for each in state.tried if not isinstance(each.action, Wait)]
        is_by_step = any(each.aim == Aim.STEP for each in acts[-1:])
        if action.aim == Aim.STEP:
            return replace(state, phase=replace(phase, steps_done=phase.steps_done + 1))
        if transition.news.has_loaded and not is_by_step:
            return replace(state, phase=replace(phase, steps_done=0, probe=None))
    elif isinstance(phase, Awaiting) and action.aim == Aim.TYPE:
        return passed_over(state)
    elif game and action.is_move and not (game.attempts or game.lengths_tried):
        entering = Entering(steps_done=len(state.site.steps))  # it may have been no board
        return replace(state, phase=entering, game=None)
    return state


def _verdicts(game: Game | None) -> object:
    return game and ([(each.word, each.verdict) for each in game.attempts], game.untypable)


def _with_path(state: State) -> State:
    """The state with the moves that have just led to progress put first in the site's path.

    Those that had no effect, or that only led back to an earlier screen, are left out.
    """
    path: list[Try] = []
    for move in state.moves:
        if move is state.moves[-1] or (move.had_effect and not isinstance(move.action, Wait)):
            loop = (at for at, each in enumerate(path) if each.screen == move.screen)
            start = next(loop, len(path))
            is_detour = any(each.screen != move.screen for each in path[start:])
            path = [*path[: start if is_detour else None], move]
        elif isinstance(move.action, Reload):
            path.append(move)
    names = [each.action.recovery for each in path if not isinstance(each.action, Wait)]
    kept = (
        name for name in dict.fromkeys([*names, *state.site.path]) if name not in state.site.banned
    )
    return replace(state, site=replace(state.site, path=(*kept,)[:_LONGEST_PATH]))
