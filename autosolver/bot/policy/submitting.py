"""Submitting a word, and the tests that show what the site made of it."""

import math

from msgspec.structs import replace

from autosolver.bot.actions import Action, Aim, Click, Press, Watch
from autosolver.bot.game import Attempt
from autosolver.bot.inputs import BACKSPACE, ENTER, OnScreenKeys, click_key, slowed
from autosolver.bot.pace import GAPS_S
from autosolver.bot.policy.gate import allows, game_permit, is_beside, meaning
from autosolver.bot.policy.probing import other_keys
from autosolver.bot.policy.typing import erasure, try_letter
from autosolver.bot.policy.waits import pause, until
from autosolver.bot.state import State
from autosolver.bot.tracker.drafts import holds_word, way_to_type
from autosolver.bot.tracker.evidence import may_be_refusal, scored_by_s
from autosolver.bot.tracker.messages import MESSAGE_S, STILL_S
from autosolver.bot.tracker.rows import STEADY_S
from autosolver.screen.base import Permit
from autosolver.vision.live.elements import Kind
from autosolver.vision.text.intents import ENDINGS, Intent

_POP_S = 0.17
"""How long a typed tile pops. On many sites one that still pops at Enter is never flipped."""
_SLOW_SITE_S, _LOCKED_S = 2.2, 0.4
"""How long a slow site takes to answer, and how long one may ignore keys after an Enter."""
_LONGEST_REVEAL_S = 8.0
_REVEAL_POLL_S, _END_POLL_S, _LAST_FLIP_S = 0.45, 0.035, 0.06
"""The pauses between looks at a reveal, early on and near its end, and its last flip."""
_ENTER_POLL_S, _PAINTED_S = 0.008, 4 * STEADY_S
"""The pause between looks just after Enter, and how long a row of one colour is left to change."""
_ROWS_TO_KNOW_PACE, _BACKSPACES = 3, 2
_ENTERS = 2
"""How often Enter is pressed, at least, before a word can count as refused."""
_SETTLED_S = 2.0
"""For how long a page may still try to write after a click on an unknown label."""


def submit(state: State) -> Action:
    """The next step towards submitting the word that has been typed."""
    first_s = min((t.at_s for t in state.tried if t.action.word == state.draft.word), default=0)
    typed_s = first_s if state.pace.rows_seen else state.acted_s
    popped_s = typed_s + (_POP_S if state.pace.is_animated and not state.layout.text else 0)
    explored = (move for move in state.moves if move.action.aim == Aim.EXPLORE)
    tried_s = max((move.at_s + _SETTLED_S for move in explored), default=0)
    way = _submitters(state)[0] if state.keys.needs_enter else Press()
    return (
        pause(state, popped_s, "for the tiles to stop popping")
        or pause(state, tried_s, "for what was tried to be over, before the page may write")
        or _enter(state, way, "to submit the word")
    )


def _enter(state: State, way: Action, reason: str) -> Action:
    way = slowed(way, GAPS_S[way_to_type(state)])
    watch = Watch(for_s=STEADY_S, every_s=_ENTER_POLL_S)
    permit = way.permit if way.permit == Permit.TRY else game_permit(state)
    return replace(way, aim=Aim.SUBMIT, reason=reason, watch=watch, permit=permit)


def _submitters(state: State) -> list[Action]:
    """The ways to submit a word, likeliest first: the Enter key, and the site's own controls."""
    keys, page = state.keys, state.page
    pressed = keys.submit(page)
    is_by_clicks, eraser = isinstance(keys, OnScreenKeys), keys.on_screen.get(BACKSPACE)
    if keys.is_proven or not (is_by_clicks or state.playing.pending or not allows(state, pressed)):
        return [pressed]
    controls = other_keys(page, Intent.SUBMIT)
    clicks = [
        click_key(key, [ENTER]) for key in controls if not (eraser and key.box.is_at(eraser.box))
    ] or _beside_the_box(state)
    ways = [*clicks, pressed] if is_by_clicks else [pressed, *clicks]
    return [way for way in ways if allows(state, way)] or ways


def _beside_the_box(state: State) -> list[Click]:
    """A try of the button by a text box whose label is not understood, if there is just one."""
    box, page = state.layout.text, state.page
    near = [each for each in page.clear(Kind.BUTTON) if box and is_beside(box, each)]
    unknown = [each for each in near if each.label and not (meaning(page, each) or each.leaves)]
    may_try = state.site.powers.may_explore and not state.aborted  # it may have tried to write
    if len(unknown) == 1 and may_try and game_permit(state) == Permit.WRITE:
        return [replace(click_key(unknown[0], [ENTER]), permit=Permit.TRY)]
    return []


def seek_verdict(state: State, attempt: Attempt, is_likely: bool) -> Action | None:
    """The next step towards a verdict on a word. None if something seems to be in the way.

    A word that `is_likely` the answer is given every chance, as a false refusal loses the game.
    """
    if wait := _watch(state, attempt):
        return wait
    if state.is_covered:
        return None
    if attempt.said & ENDINGS:
        return try_letter(state, "to see if the game is over")
    return (
        _enter_again(state, attempt, is_likely)
        or _await_answer(state, attempt)
        or _take_back(state, attempt)
        or try_letter(state, "to see where the next letter goes")
    )


def _watch(state: State, attempt: Attempt) -> Action | None:
    """A wait until the row is scored, or has stood still for as long as the site takes to begin."""
    pace, now_s = state.pace, state.now_s
    entered_s = enter.at_s if (enter := state.last(Aim.SUBMIT)) else attempt.sent_s
    due_s = scored_by_s(attempt, state)
    if due_s == math.inf:
        is_painted = bool(attempt.tiles) and all(tile.is_marked for tile in attempt.tiles)
        quiet_s = _PAINTED_S if is_painted else pace.reaction_limit_s
        if state.is_covered or attempt.said & ENDINGS:
            quiet_s = _PAINTED_S + STILL_S
        due_s = (now_s if state.news.is_busy else max(entered_s, attempt.changed_s)) + quiet_s
    if now_s >= min(due_s, max(entered_s, state.acted_s) + _LONGEST_REVEAL_S):
        return None
    marked, tiles = sum(tile.is_marked for tile in attempt.tiles), len(attempt.tiles)
    at_this_rate_s = (now_s - attempt.sent_s) * tiles / marked if marked else math.inf
    ends_in_s = attempt.sent_s + min(pace.reveal_s, at_this_rate_s) - _LAST_FLIP_S - now_s
    if pace.rows_seen and attempt.first_s and ends_in_s > _END_POLL_S:
        return pause(state, now_s + min(ends_in_s, _REVEAL_POLL_S), "for the reveal")
    every_s = _END_POLL_S if pace.is_animated else 0.0
    return until(state, min(due_s, now_s + STEADY_S), "for the marks", every_s)


def _is_mute(state: State, attempt: Attempt) -> bool:
    """Whether a word has had no answer, on a site that is not known to refuse in silence."""
    return not (attempt.is_answered or state.pace.is_silent)


def _enter_again(state: State, attempt: Attempt, is_likely: bool) -> Action | None:
    """Another Enter, as the last may have been dropped, or not be this site's way to submit."""
    if state.count_since_move(Aim.ERASE) or not _is_there(state, attempt):
        return None
    ways, done = _submitters(state), state.count(Aim.SUBMIT)
    most = max(_ENTERS * (2 if is_likely or _is_mute(state, attempt) else 1), len(ways))
    most = _ENTERS if attempt.is_answered and not is_likely else most
    if (
        done >= most and state.count_since_move(Aim.SUBMIT) >= _ENTERS
    ):  # a move may have freed the keys
        return None
    way = ways[done % min(len(ways), _ENTERS if attempt.is_answered else len(ways))]
    was_tried = state.tried[-1].action.permit == Permit.TRY  # it may yet try to write
    is_next_way = len(ways) > 1 and not attempt.is_answered and done <= len(ways)
    rest_s = _LOCKED_S if done >= _ENTERS else 0
    if was_tried or is_next_way:
        rest_s = _SLOW_SITE_S
    again = _enter(state, way, "again, as the word is still there")
    if not allows(state, again):
        return None
    return until(state, state.acted_s + rest_s, "for an answer") or again


def _is_there(state: State, attempt: Attempt) -> bool:
    """Whether a word stands where it was typed, as it was typed."""
    if state.layout.text:
        return not attempt.rows and holds_word(state.layout, state.page, attempt.word)
    return attempt.is_in_sight and not (attempt.has_marks or attempt.is_restyled)


def _await_answer(state: State, attempt: Attempt) -> Action | None:
    """A wait for a slow site, or for a message that hides the word's row to go."""
    pace, is_there = state.pace, _is_there(state, attempt)
    is_new_site = pace.rows_seen < _ROWS_TO_KNOW_PACE
    slow_s = 0 if is_there else pace.reveal_s + _LOCKED_S
    if _is_mute(state, attempt) or (is_new_site and not attempt.is_in_sight):
        slow_s = _SLOW_SITE_S
    if wait := until(state, attempt.sent_s + slow_s, "for a slow site", STEADY_S):
        return wait
    if is_there or attempt.is_in_sight or not state.page.all(Kind.PANEL):
        return None
    return until(state, attempt.sent_s + pace.reveal_s + MESSAGE_S, "for a message to go", STEADY_S)


def _take_back(state: State, attempt: Attempt) -> Action | None:
    """A Backspace, which only a refused word gives way to."""
    is_text = bool(state.layout.text)
    is_doubtful = attempt.is_in_sight and (not attempt.has_marks or may_be_refusal(attempt, state))
    if state.count_since_move(Aim.TEST) or not (is_doubtful or (is_text and not attempt.rows)):
        return None
    limit_s, done = state.pace.echo_limit_s, state.count_since_move(Aim.ERASE)
    if done and (wait := until(state, state.acted_s + limit_s, "for a letter to go")):
        return wait
    reason = "to see if the word can still be erased"
    return erasure(state, 1, reason, Watch(for_s=limit_s)) if done < _BACKSPACES else None
