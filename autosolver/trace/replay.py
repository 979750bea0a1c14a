"""Running the real vision, tracker and model on a recording, and finding the first difference.

The keys and clicks are the recorded ones, so a recording outlives any change to the policy.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from autosolver.bot.actions import Response, Transition
from autosolver.bot.adviser import Adviser
from autosolver.bot.diagnosis import AGAIN, Diagnosis
from autosolver.bot.events import Step
from autosolver.bot.inputs import Keys
from autosolver.bot.memory import site_of
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult
from autosolver.bot.session import conclude
from autosolver.bot.state import State, Typing
from autosolver.bot.tracker.track import track
from autosolver.bot.tracker.verdicts import at_the_end
from autosolver.errors import InputError
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.trace import version_1
from autosolver.trace.events import Acted, Assume, Shown
from autosolver.trace.recording import Recording
from autosolver.trace.trace import patched
from autosolver.vision.live.elements import PageTree
from autosolver.vision.live.page import Page


class Replay:
    """A recording that is played through the tracker. `state` is the latest."""

    def __init__(self, recording: Recording) -> None:
        head = recording.head
        options = PlayOptions(recording.source, rule=head.rule, mode=head.mode)
        self._recording, self._adviser = recording, Adviser(options)
        site = site_of(recording.profile(), options, head.length)
        site = replace(site, input=Keys(is_proven=head.is_proven), by_pixels=head.by_pixels)
        self.state = State(site, Page(np.zeros((8, 8, 3), np.uint8)), 0, 0)

    def run(self, on_step: Callable[[Step], object] = lambda _: None) -> GameResult:
        """The game's result. Marks, refusals, the outcome and its reason are all found afresh."""
        is_old, end = self._recording.head.version == 1, self._recording.end
        for transition in self._retold() if is_old else self._recorded():
            self._check(transition)
            before, self.state = self.state, track(self.state, transition)
            on_step(Step(before, transition, self.state, self._adviser.advise(self.state)))
        was_stopped = is_old and end.outcome == "failed" and not end.reason.startswith(_OWN_REASONS)
        cut_short = Diagnosis(end.reason, AGAIN) if end.is_cut_short or was_stopped else None
        self.state = at_the_end(self.state, "the recording ends")
        result = conclude(self.state, self._adviser, cut_short)[0]
        return self._recording.placed(result)

    def _check(self, transition: Transition) -> None:
        action = transition.action
        is_keyed = action.aim in ("find", "measure", "type", "test")
        is_word = 0 < len(action.word) <= MAX_LENGTH and len(action.keys) <= len(action.word)
        if is_keyed and not (
            action.keys and all(action.keys) and (is_word or action.aim in ("find", "measure"))
        ):
            raise InputError(
                f"in {self._recording.folder}, keys were sent that are not in {action.word!r}"
            )

    def _recorded(self) -> Iterator[Transition]:
        for event in self._recording.events:
            assert isinstance(event, Shown)
            before, page = self.state.page, self._page(event)
            if not isinstance(event, Acted):
                page = page.read_by(self.state.site.by_pixels)
                self.state = replace(self.state, page=page, now_s=event.at, progress_s=event.at)
            elif isinstance(event.action, Assume):
                site = self.state.site
                site = replace(site, source=site.source.in_language(event.action.lang))
                self.state = replace(self.state, page=page, site=site)
            else:
                times = event.started, event.changed, event.at
                yield Transition(event.action, before, page, *times, event.answer, event.news)

    def _page(self, event: Shown) -> Page:
        page = self.state.page
        if event.frame is None and event.title is None and event.tree is True:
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
        title = page.title if event.title is None else event.title
        return Page(frame, title, self._tree(event, frame.shape[:2], title))

    def _tree(self, event: Shown, size: tuple[int, int], title: str) -> PageTree | None:
        last = self.state.page.tree
        if isinstance(event.tree, bool):
            return last if event.tree else None
        known = last.elements if last else ()
        if any(isinstance(each, int) and each >= len(known) for each in event.tree.elements):
            raise InputError(f"in {self._recording.folder}, an element is not on the last page")
        elements = (known[each] if isinstance(each, int) else each for each in event.tree.elements)
        return PageTree(size[1], size[0], tuple(elements), event.tree.lang, title)

    def _retold(self) -> Iterator[Transition]:
        events, shown = self._recording.events, 0
        for start in (event for event in events[:1] if isinstance(event, version_1.Found)):
            page, shown = Page(self._recording.frame(start.frame)), start.frame
            self.state = replace(self.state, page=page, clear=page)
            self.state = replace(
                self.state, game=version_1.game_at(start, self.state), phase=Typing()
            )
        for action, number, seconds in version_1.retold(events, lambda: self.state.game):
            before, start_s = self.state.page, self.state.now_s
            layout = self.state.game and self.state.game.layout
            if layout and layout.boards and len(action.word) not in (0, layout.length):
                raise InputError(f"in {self._recording.folder}, {action.word!r} does not fit a row")
            page = before if number == shown else Page(self._recording.frame(number))
            answer, shown = Response.UNCHANGED if page is before else Response.CHANGED, number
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
