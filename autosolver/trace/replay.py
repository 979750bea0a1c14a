"""Running the real vision, tracker and model on a recording, and finding the first difference.

The keys and clicks are the recorded ones, so a recording outlives any change to the policy.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from autosolver.bot.actions import Aim, Answer, Transition
from autosolver.bot.adviser import Adviser
from autosolver.bot.loop import Step
from autosolver.bot.memory import site_of
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult
from autosolver.bot.session import conclude
from autosolver.bot.state import State, Way
from autosolver.bot.tracker.track import track
from autosolver.errors import InputError
from autosolver.trace import version_1
from autosolver.trace.events import Acted, Shown
from autosolver.trace.recording import Recording
from autosolver.trace.trace import patched
from autosolver.vision.page import Page


class Replay:
    """`state` is the latest, and after `run` the last."""

    def __init__(self, recording: Recording) -> None:
        head = recording.head
        self._recording = recording
        self._adviser = Adviser(PlayOptions(recording.source, rule=head.rule, mode=head.mode))
        site = site_of(recording.profile(), recording.source, head.length)
        nothing = Page(np.zeros((8, 8, 3), np.uint8))
        self.state = State(replace(site, way=Way(is_proven=head.is_proven)), nothing, 0, 0)

    def run(self, on_step: Callable[[State, Step], None] = lambda *_: None) -> GameResult:
        """Marks, refusals, the outcome and its reason are all found afresh.

        `on_step` gets each step, after the state before it.
        """
        is_old, end = self._recording.head.version == 1, self._recording.end
        for transition in self._retold() if is_old else self._recorded():
            self._check(transition)
            before, self.state = self.state, track(self.state, transition)
            on_step(before, Step(transition, self.state, self._adviser.advise(self.state)))
        was_stopped = is_old and end.outcome == "failed" and not end.reason.startswith(_OWN_REASONS)
        cut_short = end.reason * (end.is_cut_short or was_stopped)
        return self._recording.placed(conclude(self.state, self._adviser, cut_short)[0])

    def _check(self, transition: Transition) -> None:
        action, game, draft = transition.action, self.state.game, self.state.draft
        if not game:
            return
        is_too_long = len(action.keys) + draft.sent * (draft.word == action.word) > len(action.word)
        if action.aim in (Aim.TYPE, Aim.TEST) and (is_too_long or not action.keys):
            raise InputError(
                f"in {self._recording.folder}, keys were sent that are not in {action.word!r}"
            )
        if action.aim == Aim.SUBMIT and not game.pending and len(draft.word) != game.layout.length:
            raise InputError(
                f"in {self._recording.folder}, the guess {draft.word!r} does not fit the board"
            )

    def _recorded(self) -> Iterator[Transition]:
        for event in self._recording.events:
            assert isinstance(event, Shown)
            before, page = self.state.page, self._page(event)
            if isinstance(event, Acted):
                yield Transition(
                    event.action, before, page, event.started, event.changed, event.at, event.answer
                )
            else:
                self.state = replace(self.state, page=page, now_s=event.at, progress_s=event.at)

    def _page(self, event: Shown) -> Page:
        page = self.state.page
        if event.frame is None and event.title is None:
            return page
        frame = page.frame
        if event.frame:
            pixels = self._recording.frame(event.frame)
            try:
                frame = patched(frame, pixels, event.patch)
            except ValueError as error:
                raise InputError(
                    f"frame {event.frame} of {self._recording.folder} does not fit the last"
                ) from error
        return Page(frame, page.title if event.title is None else event.title)

    def _retold(self) -> Iterator[Transition]:
        events, shown = self._recording.events, 0
        for start in (event for event in events[:1] if isinstance(event, version_1.Start)):
            page, shown = Page(self._recording.frame(start.frame)), start.frame
            self.state = replace(self.state, page=page, clear=page)
            self.state = replace(self.state, game=version_1.game_at(start, self.state))
        for action, number, seconds in version_1.retold(events, lambda: self.state.game):
            before, start_s = self.state.page, self.state.now_s
            page = before if number == shown else Page(self._recording.frame(number))
            answer, shown = Answer.UNCHANGED if page is before else Answer.CHANGED, number
            yield Transition(
                action, before, page, start_s, start_s + seconds, start_s + seconds, answer
            )


_OWN_REASONS = (
    "the letters",
    "the site refused",
    "the game had not",
    "no board",
    "the board takes",
    "the page stayed",
)
"""How the reasons of version 1 begin where the bot itself gave up. Any other came from outside."""


def first_difference(recording: Recording, replayed: GameResult) -> str | None:
    difference = next(_differences(recording.result, replayed), None)
    if difference and recording.end.is_over_cap:
        return f"{difference}. The recording reached its size limit, and lacks some steps"
    return difference


def _differences(recorded: GameResult, replayed: GameResult) -> Iterator[str]:
    for word in recorded.rejected:
        if word in replayed.guesses and word not in recorded.guesses:
            yield f"{word} was recorded as refused, and is read as accepted"
    for index, word in enumerate(recorded.guesses):
        if word in replayed.rejected and word not in recorded.rejected:
            yield f"row {index + 1}: {word} was recorded as accepted, and is read as refused"
        boards = zip_longest(recorded.boards, replayed.boards, fillvalue=())
        for number, pair in enumerate(boards, 1):
            was, now = (rows[index].marks if index < len(rows) else "no marks" for rows in pair)
            if was != now:
                board = f"board {number}, " if len(recorded.boards) > 1 else ""
                yield f"{board}row {index + 1}: {word} was recorded as {was}, and is read as {now}"
    if recorded.outcome != replayed.outcome:
        yield f"the outcome was recorded as {recorded.outcome}, and is read as {replayed.outcome}"
