"""One step of the tracker. It sees what an onlooker would: the keys, the clicks and the frames."""

from dataclasses import replace

from autosolver.bot.actions import Aim, Answer, Assume, Click, Reload, Transition, Wait, ZoomOut
from autosolver.bot.game import Game
from autosolver.bot.state import Draft, State, Try
from autosolver.bot.tracker.clues import assumed, track_clues
from autosolver.bot.tracker.drafts import track_draft
from autosolver.bot.tracker.fates import track_fates
from autosolver.bot.tracker.probes import track_clocks, track_probe
from autosolver.bot.tracker.rows import shows_rows
from autosolver.game.marks import is_win
from autosolver.vision.reader import read_page
from autosolver.vision.reading import Status

_FEWEST_ROWS = 4
"""Fewer may be the examples of a help dialog."""
_LONG_THOUGHT_S = 3.0
"""Making a lexicon takes longer, and is no fault of the site's."""
_MOST_DOUBTS = 3
"""Measuring the same board again and again is no progress."""


def track(state: State, transition: Transition) -> State:
    """The state after an action."""
    if isinstance(transition.action, Assume):
        return assumed(_noted(state, transition), transition.action)
    return track_clues(state, _track_game(state, transition), transition)


def _track_game(state: State, transition: Transition) -> State:
    earlier, state = state, _noted(state, transition)
    if state.probe or transition.action.aim in (Aim.FIND, Aim.MEASURE):
        state = track_probe(state, transition)
    elif state.echoes:
        state = track_clocks(state, transition)
    elif state.game:
        state = track_fates(track_draft(state, transition), transition)
    if not state.game:
        return _with_staleness(state, transition)
    if earlier.veil and not state.veil:
        state = _helped(state)
    return _progressed(state) if _verdicts(state.game) != _verdicts(earlier.game) else state


def _noted(state: State, transition: Transition) -> State:
    """With the action, the time and the page, and what follows from those alone."""
    action, page, site = transition.action, transition.after, state.site
    changed_s = state.changed_s if page is transition.before else transition.changed_s
    state = replace(state, page=page, now_s=transition.end_s, changed_s=changed_s)
    if action.recovery or not isinstance(action, Wait):
        thumbnail = transition.before.thumbnail if action.recovery else None
        state = replace(state, tried=(*state.tried, Try(action, transition.start_s, thumbnail)))
    if state.game and isinstance(action, Wait) and not action.watch.for_s:  # the bot was thinking
        thought_s = transition.end_s - transition.start_s
        state = replace(
            state, progress_s=state.progress_s + thought_s * (thought_s > _LONG_THOUGHT_S)
        )
    if action.watch.quiet_s:
        state = replace(state, is_restless=transition.answer == Answer.CHANGED)
    if isinstance(action, Click):
        state = replace(state, is_focused=action.aim == Aim.FOCUS)
    elif not (site.way.page or any(isinstance(each.action, Click) for each in state.tried)):
        state = replace(state, home=page.title)  # the page is still putting itself together
    if _has_finished_loading(state, transition):
        state = replace(state, progress_s=state.now_s)
    if isinstance(action, Reload):
        fresh = replace(state, is_loaded=False, was_stale=False, clocks=())
        return replace(fresh, tried=state.tried[-1:], progress_s=state.now_s)
    if isinstance(action, ZoomOut):
        return replace(state, site=replace(site, zooms=site.zooms + 1), game=None, clear=None)
    if action.aim == Aim.LOAD and not page.is_blank:
        return replace(state, is_loaded=True, home=page.title)
    if action.aim == Aim.LINGER:
        pace = replace(site.pace, aftermath_s=transition.changed_s - transition.start_s)
        return replace(state, site=replace(site, pace=pace))
    return state


def _has_finished_loading(state: State, transition: Transition) -> bool:
    """Whether tiles have come to a page that was blank, or said that it was loading."""
    said_so = any(each.action.recovery == "loading" for each in state.lately)
    was_loading = transition.action.aim == Aim.LOAD or (said_so and not transition.before.grids)
    return was_loading and not state.page.is_blank and bool(state.page.grids)


def _verdicts(game: Game | None) -> object:
    fates = game and [(attempt.word, attempt.fate) for attempt in game.attempts]
    return game and (min(game.doubts, _MOST_DOUBTS), fates)


def _progressed(state: State) -> State:
    """Start afresh after a find, a word or a verdict."""
    assert state.game
    pending, draft = state.game.pending, state.draft
    if state.game.layout.text and not pending:
        draft = Draft(is_clean=False)  # a box may keep its word
    tried = state.tried[-1:] if pending else ()
    return replace(_helped(state), draft=draft, tried=tried, misses=(), progress_s=state.now_s)


def _helped(state: State) -> State:
    """Remember that the latest recovery has worked, and any reload before it."""
    tries = state.recoveries
    worked = [
        t
        for t in tries
        if isinstance(t.action, Reload) or (t is tries[-1] and not isinstance(t.action, Wait))
    ]
    names = dict.fromkeys([*(each.action.recovery for each in worked), *state.site.helped])
    tried = tuple(
        t._replace(has_worked=True) if tries and t is tries[-1] else t for t in state.tried
    )
    return replace(state, site=replace(state.site, helped=tuple(names)), tried=tried)


def _with_staleness(state: State, transition: Transition) -> State:
    """A page that takes no letters may show a game that was over before the bot came."""
    if state.finished and state.finished.pending and not state.has_reloaded:
        is_stale = True  # whatever it left on the page is unknown
    elif state.finished and state.finished.scored:
        is_stale = not state.probe and shows_rows(state.finished, state)
    elif state.probe or not (state.is_stale or state.count(Aim.FIND, lately=False)):
        return state
    else:
        is_stale = state.page.once("is finished", lambda: _shows_finished_game(state))
    return replace(
        state, is_stale=is_stale, was_stale=state.was_stale or (is_stale and state.is_loaded)
    )


def _shows_finished_game(state: State) -> bool:
    if not any(len(board.rows) >= _FEWEST_ROWS for board in state.page.boards):
        return False
    reading = read_page(state.page, state.site.source)
    is_won = all(board.marks and is_win(board.marks[-1]) for board in reading.boards)
    is_full = any(len(board.marks) == len(board.grid.rows) for board in reading.boards)
    return reading.status == Status.OK and (is_won or is_full)
