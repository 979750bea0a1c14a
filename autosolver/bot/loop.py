"""The play loop: decide, act, observe, track. Only this module touches the screen and the clock."""

from collections.abc import Iterator
from typing import NamedTuple

from autosolver.bot.actions import (
    Action,
    Aim,
    Answer,
    Assume,
    Back,
    Click,
    Finish,
    Press,
    Reload,
    Scroll,
    Transition,
    Wait,
    Watch,
    ZoomOut,
)
from autosolver.bot.adviser import Advice, Adviser
from autosolver.bot.policy import decide
from autosolver.bot.state import State
from autosolver.bot.tracker.track import track
from autosolver.game.words.builtin.languages import language_of
from autosolver.screen.base import Key, Screen
from autosolver.vision.changes import changed_area, is_same_frame
from autosolver.vision.geometry import bounds
from autosolver.vision.page import Page

_FRESH_S = 0.12
"""No key or click is sent on the strength of an older frame: a dialog may have come since."""
_SPECK_PX = 150
"""A change this small, such as a caret or a ticking clock, leaves a page still."""
_FADE_LEVELS = 4
_SLOWEST_POLL_S = 0.06


class Step(NamedTuple):
    transition: Transition
    state: State
    advice: Advice | None


def play_game(screen: Screen, state: State, adviser: Adviser) -> Iterator[Step]:
    """Each step from a state with no game to the end of one, or of the search for one."""
    advice, has_looked = None, False
    while not isinstance(action := decide(state, advice), Finish):
        if now_s(screen) - state.now_s > _FRESH_S and not has_looked:
            action = Wait(aim=Aim.WATCH, reason="to see the page as it is now")
        has_looked = isinstance(action, Wait)
        transition = act(screen, action, state)
        state = track(state, transition)
        advice = adviser.advise(state)
        yield Step(transition, state, advice)


def observe(screen: Screen) -> Page:
    return Page(screen.capture(), screen.title())


def now_s(screen: Screen) -> float:
    """To the millisecond, as a recording has it, so that a replay decides as the run did."""
    return round(screen.clock.now_s(), 3)


def act(screen: Screen, action: Action, state: State) -> Transition:
    """A wait counts from the latest frame, so the time spent on that is not waited again."""
    before = state.page
    _perform(screen, action, before)
    start_s = changed_s = state.now_s if action.aim == Aim.WATCH else now_s(screen)
    watch, anchor, answer = action.watch, before.frame, Answer.UNCHANGED
    while True:
        screen.clock.sleep(_pause_s(watch, now_s(screen) - start_s))
        frame, end_s = screen.capture(), now_s(screen)
        if not is_same_frame(anchor, frame) and (
            not watch.quiet_s or changed_area(anchor, frame, _FADE_LEVELS) > _SPECK_PX
        ):
            anchor, changed_s, answer = frame, end_s, Answer.CHANGED
        if answer == Answer.CHANGED and 0 < watch.quiet_s <= end_s - changed_s:
            answer = Answer.SETTLED
        limit_s = watch.for_s if answer == Answer.UNCHANGED else watch.most_s
        if answer == Answer.SETTLED or end_s - start_s >= limit_s - 0.0005:
            break
    title = screen.title()
    is_same = answer == Answer.UNCHANGED and (not watch.quiet_s or is_same_frame(anchor, frame))
    after = before if is_same and title == before.title else Page(frame, title)
    return Transition(action, before, after, start_s, changed_s, end_s, answer)


def _pause_s(watch: Watch, waited_s: float) -> float:
    """Long waits look less often, to leave the processor to the browser."""
    usual_s = max(watch.every_s, min(waited_s / 4, _SLOWEST_POLL_S))
    left_s = watch.for_s - waited_s
    return usual_s if watch.quiet_s and left_s <= 0 else max(min(usual_s, left_s), 0)


def _perform(screen: Screen, action: Action, page: Page) -> None:
    match action:
        case Press():
            for key in action.keys:
                screen.clock.sleep(action.gap_s)
                screen.press(key if len(key) == 1 else Key(key))
        case Click():
            screen.click(action.box.centre)
        case Scroll():
            screen.scroll(bounds(page.frame).centre, action.notches)
        case Reload():
            screen.reload()
        case Back():
            screen.go_back()
        case ZoomOut():
            screen.zoom_out()
        case Assume():
            screen.lay_out(language_of(action.lang).alphabet)
