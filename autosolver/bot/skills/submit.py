"""Submitting a word, and the tests that show what the site made of it."""

import math

from autosolver.bot.actions import Action, Aim, Press, Watch
from autosolver.bot.game import Attempt
from autosolver.bot.gate import allows
from autosolver.bot.pace import GAPS_S
from autosolver.bot.skills.keys import pause, send, until
from autosolver.bot.skills.type_word import erase, erasure, test
from autosolver.bot.state import Spot, State
from autosolver.bot.tracker.drafts import text_differs, way_to_type
from autosolver.bot.tracker.fates import MESSAGE_S, is_read, may_be_refusal, scored_by_s
from autosolver.bot.tracker.messages import STILL_S
from autosolver.bot.tracker.rows import STEADY_S
from autosolver.screen.base import Key
from autosolver.vision.text.intents import Intent

_POP_S = 0.17
"""A typed tile pops, and on many sites one that is still popping at Enter is never flipped."""
_SLOW_SERVER_S, _LOCKED_S = 2.2, 0.4
_LONGEST_REVEAL_S = 8.0
_REVEAL_POLL_S, _END_POLL_S, _LAST_FLIP_S = 0.45, 0.035, 0.06
"""A reveal is looked at seldom until it is due to end."""
_ENTERS, _MUTE_ENTERS = 2, 4
"""Before a word can count as refused. A page that shows no sign of it may have missed them all."""
_MOST_BUTTONS = 3


def submit(state: State) -> Action:
    assert state.game
    typed_s = min((t.at_s for t in state.tried if t.action.word == state.draft.word), default=0)
    popped_s = typed_s + _POP_S * (state.site.pace.is_animated and not state.game.layout.text)
    wait = pause(state, popped_s, "for the first tile to stop popping")
    return wait or _enter(state, 0, "to submit the word")


def _enter(state: State, turn: int, reason: str) -> Action:
    submitters = _submitters(state)
    press = Press(
        keys=(Key.ENTER.value,),
        gap_s=GAPS_S[way_to_type(state)] or 0.0,
        aim=Aim.SUBMIT,
        reason=reason,
        watch=Watch(for_s=STEADY_S, every_s=0.008),
    )
    ways = [send(state, press, spot) for spot in submitters]
    ways = [way for way in ways if allows(state, way)] or [press]
    return ways[turn % len(ways)]


def _submitters(state: State) -> list[Spot | None]:
    """What may submit a word, likeliest first: a control, or None for the Enter key."""
    assert state.game
    game, way = state.game, state.site.way
    if way.is_proven or not way.page:
        return [way.submitter]
    if way.by_clicks and (keyboard := way.page.keyboard(state.site.source.alphabet)):
        keys = (key for key in keyboard.others if not (way.eraser and key.is_at(way.eraser.box)))
        widest = sorted(keys, key=lambda key: -key.width)[:_MOST_BUTTONS]
        return [*(Spot(key, way.page) for key in widest), None]
    is_ignored = game.pending and (game.layout.text or game.doubts or not game.pending.is_stirred)
    if not is_ignored:
        return [None]
    near = game.layout.text or game.layout.boards[0].box
    buttons = (box for box in way.page.controls.buttons if not box.overlap(near))
    wide = [box for box in buttons if box.width > 1.5 * box.height]
    nearest = sorted(wide, key=lambda box: abs(box.middle_y - near.middle_y))[:1]
    return [None, *(Spot(box, way.page) for box in nearest)]


def settle(state: State, attempt: Attempt, is_likely: bool) -> Action | None:
    """The next step towards a verdict on the word. None if something seems to be in the way.

    A word that `is_likely` the answer is given every chance, as a false refusal loses the game.
    """
    if wait := _watch(state, attempt):
        return wait
    assert attempt.before
    has_panel = attempt.is_stirred and state.page.has_new_panel(attempt.before)
    if has_panel and (wait := until(state, attempt.changed_s + 2 * STILL_S, "to read the panel")):
        return wait
    if attempt.said & {Intent.WON, Intent.LOST} and (has_panel or not is_read(attempt, state)):
        return _confirm_ending(state, attempt)
    if state.is_blocked:
        return None
    return (
        _enter_again(state, attempt, is_likely)
        or _await_answer(state, attempt)
        or _take_back(state, attempt)
        or test(state, "to see where the next letter goes")
    )


def _confirm_ending(state: State, attempt: Attempt) -> Action | None:
    """One letter shows whether the game is over, unless the page offers another."""
    if Intent.AGAIN in attempt.said or state.count(Aim.TEST, lately=False) > state.count(Aim.TEST):
        return None
    return test(state, "to see if the game is over")


def _watch(state: State, attempt: Attempt) -> Action | None:
    """Until the row is scored, or has stood still for as long as the site takes to begin on it."""
    pace, now_s = state.site.pace, state.now_s
    entered_s = _entered_s(state)
    due_s = scored_by_s(attempt, state)
    if due_s == math.inf:
        is_painted = bool(attempt.trails) and all(trail.is_marked for trail in attempt.trails)
        quiet_s = 4 * STEADY_S if state.veil or is_painted else pace.reaction_limit_s
        due_s = max(entered_s, attempt.changed_s) + quiet_s
    if now_s >= min(due_s, max(entered_s, state.acted_s) + _LONGEST_REVEAL_S):
        return None
    marked = [trail.is_marked for trail in attempt.trails]
    at_this_rate_s = (
        (now_s - attempt.sent_s) * len(marked) / sum(marked) if any(marked) else math.inf
    )
    ends_in_s = attempt.sent_s + min(pace.reveal_s, at_this_rate_s) - _LAST_FLIP_S - now_s
    if pace.rows_seen and attempt.first_s and ends_in_s > _END_POLL_S:
        return pause(state, now_s + min(ends_in_s, _REVEAL_POLL_S), "for the reveal")
    every_s = _END_POLL_S * pace.is_animated
    return until(state, min(due_s, now_s + STEADY_S), "for the marks", every_s)


def _entered_s(state: State) -> float:
    return max((each.at_s for each in state.tried if each.action.aim == Aim.SUBMIT), default=0)


def _is_mute(state: State, attempt: Attempt) -> bool:
    return not (attempt.is_stirred or state.site.pace.is_silent)


def _enter_again(state: State, attempt: Attempt, is_likely: bool) -> Action | None:
    """Enter may have been dropped, or taken by whatever has since been cleared away."""
    is_answered = attempt.said & {Intent.REFUSED, Intent.HARD}
    if is_answered or state.count(Aim.ERASE) or not _is_there(state, attempt):
        return None
    ways, done = len(_submitters(state)), state.count(Aim.SUBMIT, lately=False)
    most = max(_MUTE_ENTERS if is_likely or _is_mute(state, attempt) else _ENTERS, ways)
    if done >= most + min(len(state.recoveries), _ENTERS) * bool(
        state.count(Aim.TEST, lately=False)
    ):
        return None
    rest_s = _SLOW_SERVER_S if ways > 1 and not state.recoveries else _LOCKED_S * (done >= _ENTERS)
    again = _enter(state, done, "again, as the word is still there")
    return (
        (until(state, state.acted_s + rest_s, "for an answer") or again)
        if allows(state, again)
        else None
    )


def _is_there(state: State, attempt: Attempt) -> bool:
    """Whether the word stands where it was typed, with no mark on it."""
    assert state.game and attempt.before
    if state.game.layout.text:
        return not attempt.rows and not text_differs(state, attempt.before)
    trails = attempt.trails
    return any(t.is_upright for t in trails) and not any(t.is_marked for t in trails)


def _await_answer(state: State, attempt: Attempt) -> Action | None:
    """From a slow server, or from under a message that hides the word's row or the earlier ones."""
    assert state.game
    pace, trails = state.site.pace, attempt.trails
    is_doubtful = _is_mute(state, attempt) or (pace.rows_seen < 3 and not attempt.is_upright)
    slow_s = (
        _SLOW_SERVER_S
        if is_doubtful
        else (pace.reveal_s + _LOCKED_S) * (not _is_there(state, attempt))
    )
    if wait := until(state, attempt.sent_s + slow_s, "for a slow site", STEADY_S):
        return wait
    is_covered = any(not (trail.is_upright or trail.now.whole) for trail in trails)
    is_unexplained = is_doubtful and not (trails or attempt.said or _is_there(state, attempt))
    if is_unexplained or (is_covered and not (_is_there(state, attempt) and trails[-1].is_upright)):
        gone_s = _entered_s(state) + pace.reveal_s + MESSAGE_S
        return until(state, gone_s, "for a message to go", STEADY_S)
    return await_rows(state)


def await_rows(state: State) -> Action | None:
    hidden_s = state.game.hidden_s if state.game and state.game.may_be_gone else None
    return until(state, hidden_s + MESSAGE_S, "for the rows to show again") if hidden_s else None


def _take_back(state: State, attempt: Attempt) -> Action | None:
    assert state.game
    reason = "to see if the word can still be erased"
    if state.game.layout.text:
        return erase(state, reason) if state.draft.word == attempt.word else None
    is_in_sight = any(trail.is_upright for trail in attempt.trails)
    if state.count(Aim.TEST) or not (
        is_in_sight and (_is_there(state, attempt) or may_be_refusal(attempt, state))
    ):
        return None
    erased_s = state.acted_s + state.site.pace.echo_limit_s * bool(state.count(Aim.ERASE))
    wait = until(state, erased_s, "for the letters to go")
    return wait or (erasure(state, reason) if state.count(Aim.ERASE) < 2 else None)
