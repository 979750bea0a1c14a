"""Taking an action and observing its effect. Only this module touches the screen and the clock."""

import re
from functools import partial

from msgspec.structs import replace

from autosolver.bot.actions import (
    Action,
    Aim,
    Back,
    Blur,
    Choose,
    Click,
    Fill,
    Press,
    Reload,
    Response,
    Scroll,
    Transition,
    Wait,
    Watch,
    ZoomOut,
)
from autosolver.bot.inputs import BACKSPACE, ENTER
from autosolver.bot.policy.gate import agrees
from autosolver.bot.policy.moves import NAME
from autosolver.bot.state import State
from autosolver.screen.base import Key, Screen, TreeError
from autosolver.vision.changes import changed_area, is_same_frame
from autosolver.vision.geometry import Frame, bounds
from autosolver.vision.live.from_tree import painted
from autosolver.vision.live.page import Page
from autosolver.vision.text.intents import ENDINGS, HARMS, Intent, said_in

_QUERY = re.compile(r"(?<=\S)[?#]\S+")
"""The query of a URL. It may hold a secret, and a page with no title has its URL for one."""
_SPECK_PX = 150
"""The largest change that leaves a page still, such as a caret or a ticking clock."""
_FADE_LEVELS = 4
"""By how many of 255 levels a pixel may fade and still count as unchanged."""
_SLOWEST_POLL_S, _FILL_GAP_S, _ROUNDING_S = 0.06, 0.02, 0.0005


class Actor:
    """Acts on a screen. `failure` says why the browser's tree could not be had, if it could not."""

    def __init__(self, screen: Screen, pixels_only: bool) -> None:
        self._screen, self._pixels_only = screen, pixels_only
        self.failure = ""

    def now_s(self) -> float:
        """The time to the millisecond, as a recording has it, so that a replay decides the same."""
        return round(self._screen.clock.now_s(), 3)

    def observe(self, frame: Frame | None = None, last: Page | None = None) -> Page:
        """The page as it is now. It is `last` itself if that has the same frame and elements.

        A screen lags behind its page, so a new frame is taken after the tree.
        """
        tree = None
        try:
            tree = None if self._pixels_only else self._screen.tab.tree()
        except TreeError as error:
            self.failure = str(error)
        frame = self._screen.capture() if frame is None else frame
        title = _QUERY.sub("", tree.title if tree else self._screen.title())
        tree = tree and replace(painted(tree, frame), title=title)
        is_same = last and last.frame is frame and (last.title, last.tree) == (title, tree)
        return last if last and is_same else Page(frame, title, tree)

    def act(self, action: Action, state: State) -> Transition:
        """Take an action, and watch the page as it says. A wait counts from the latest frame."""
        screen, before = self._screen, state.page
        if not isinstance(action, Wait):
            screen.tab.permit(action.permit, partial(_answer, state, action))
            _perform(screen, action, before)
        start_s = changed_s = state.now_s if action.aim == Aim.WATCH else self.now_s()
        watch, anchor, answer = action.watch, before.frame, Response.UNCHANGED
        while True:
            screen.clock.sleep(_pause_s(watch, self.now_s() - start_s))
            frame, end_s = screen.capture(), self.now_s()
            if not is_same_frame(anchor, frame) and (
                not watch.quiet_s or changed_area(anchor, frame, _FADE_LEVELS) > _SPECK_PX
            ):
                anchor, changed_s, answer = frame, end_s, Response.CHANGED
            if answer == Response.CHANGED and 0 < watch.quiet_s <= end_s - changed_s:
                answer = Response.SETTLED
            limit_s = watch.for_s if answer == Response.UNCHANGED else watch.most_s
            if answer == Response.SETTLED or end_s - start_s >= limit_s - _ROUNDING_S:
                break
        is_same = answer == Response.UNCHANGED and (
            not watch.quiet_s or is_same_frame(anchor, frame)
        )
        is_idle = is_same and action.aim == Aim.WATCH and watch.for_s  # nothing to ask about
        if is_idle:
            after = before
        elif answer == Response.CHANGED and before.tree:  # it is moving, so this frame is old
            after = self.observe(None, before)
        else:
            after = self.observe(before.frame if is_same else frame, before)
        return Transition(
            action, before, after, start_s, changed_s, end_s, answer, screen.tab.news()
        )


def _answer(state: State, action: Action, question: str) -> str | None:
    """What to answer a native box with: OK or a name if its text allows, or else None to cancel."""
    said = said_in(question)
    if Intent.PLAYER in said and not (said & HARMS or state.game or action.aim == Aim.LINGER):
        return None if said & ENDINGS else NAME
    return "" if action.aim == Aim.STEP or (action.recovery and agrees(state, [question])) else None


def _pause_s(watch: Watch, waited_s: float) -> float:
    """How long to sleep. Long waits look less often, to leave the processor to the browser."""
    usual_s = max(watch.every_s, min(waited_s / 4, _SLOWEST_POLL_S))
    left_s = watch.for_s - waited_s
    return usual_s if watch.quiet_s and left_s <= 0 else max(min(usual_s, left_s), 0)


def _perform(screen: Screen, action: Action, page: Page) -> None:
    match action:
        case Press():
            if ENTER in action.keys and action.aim != Aim.STEP:
                screen.tab.blur(fields=False)  # Enter is a click on whatever has the focus
            for key in action.keys:
                screen.clock.sleep(action.gap_s)
                screen.press(key if len(key) == 1 else Key(key))
        case Fill():
            erasing = (Key.END.value, *[BACKSPACE] * action.erases) if action.erases else ()
            for keys in filter(None, [erasing, (*action.keys, *action.text)]):
                screen.click(action.box.centre)  # again, as erasing may move the focus
                _perform(screen, Press(keys=keys, gap_s=_FILL_GAP_S), page)
        case Click():
            for _ in action.keys or [None]:
                screen.click(action.box.centre)
        case Choose():
            screen.tab.choose(action.option)
        case Blur():
            screen.tab.blur(fields=True)
        case Scroll():
            screen.scroll(bounds(page.frame).centre, action.notches)
        case Reload():
            screen.reload()
        case Back():
            screen.go_back()
        case ZoomOut():
            screen.zoom_out()
