"""Running the real vision, tracker and model on a recording, and finding the first difference.

The keys and clicks are the recorded ones, so a recording outlives any change to the policy.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from autosolver import schemas
from autosolver.bot.actions import Transition
from autosolver.bot.adviser import Adviser
from autosolver.bot.diagnosis import AGAIN, Diagnosis
from autosolver.bot.events import Start, Step, Subscriber
from autosolver.bot.inputs import Keys
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult
from autosolver.bot.session import conclude
from autosolver.bot.site_profile import site_of
from autosolver.bot.state import State
from autosolver.bot.tracker.track import track
from autosolver.bot.tracker.verdicts import at_the_end
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.trace import version_1
from autosolver.trace.events import Acted, Assume, Elements, Shown
from autosolver.trace.recording import Recording
from autosolver.trace.trace import patched
from autosolver.vision.live.elements import PageTree
from autosolver.vision.live.page import Page


def replay_recording(recording: Recording, subscriber: Subscriber = lambda _: None) -> GameResult:
    """Replay a game, and tell a subscriber of its start and its steps.

    Marks, refusals, the outcome and its reason are all found afresh.
    """
    head, end = recording.head, recording.end
    options = PlayOptions(recording.source, rule=head.rule, mode=head.mode)
    site, adviser = site_of(recording.profile(), options, head.length), Adviser(options)
    site = replace(site, input=Keys(is_proven=head.is_proven), by_pixels=head.by_pixels)
    state = State(site, Page(np.zeros((8, 8, 3), np.uint8)), 0, 0)
    for event in recording.events:
        with schemas.reading(f"the recording {recording.folder}"):
            _check_keys(event)
            page = _page_after(event, state.page, recording)
        if not isinstance(event, Acted):
            page = page.read_by(state.site.by_pixels)
            state = replace(state, page=page, now_s=event.at, progress_s=event.at)
            state = version_1.begun(state, recording.start) if recording.start else state
            subscriber(Start(state))
        elif isinstance(event.action, Assume):
            site = replace(state.site, source=state.site.source.in_language(event.action.lang))
            state = replace(state, page=page, site=site)
        else:
            times = event.started, event.changed, event.at
            done = Transition(event.action, state.page, page, *times, event.answer, event.news)
            before, state = state, track(state, done)
            subscriber(Step(before, done, state, adviser.advise(state)))
    cut_short = Diagnosis(end.reason, AGAIN) if end.is_cut_short else None
    result = conclude(at_the_end(state, "the recording ends"), adviser, cut_short)[0]
    return replace(
        result,
        recording=recording.folder,
        url=head.address,
        started=end.started or "",
        strategy=head.strategy,
        advice=end.advice if result.outcome == end.outcome else "",
    )


def _page_after(event: Shown, page: Page, recording: Recording) -> Page:
    """The page after an event, which holds only what has changed."""
    if event.frame is None and event.title is None and event.tree is True:
        return page
    frame = patched(page.frame, recording.frame(event), event) if event.frame else page.frame
    title, tree = page.title if event.title is None else event.title, page.tree
    if isinstance(event.tree, Elements):
        known, listed = tree.elements if tree else (), event.tree.elements
        if any(isinstance(each, int) and each >= len(known) for each in listed):
            raise ValueError("an element is not on the last page")
        elements = tuple(known[each] if isinstance(each, int) else each for each in listed)
        tree = PageTree(frame.shape[1], len(frame), elements, event.tree.lang, title)
    return Page(frame, title, tree if event.tree else None)


def _check_keys(event: Shown) -> None:
    """Raise ValueError for letters that the bot cannot have typed. The tracker relies on them."""
    if isinstance(event, Acted) and event.action.aim in ("find", "measure", "type", "test"):
        keys, word = event.action.keys, event.action.word
        fits = event.action.aim in ("find", "measure") or len(keys) <= len(word) <= MAX_LENGTH
        if not (keys and all(keys) and fits):
            raise ValueError(f"keys were sent that are not in {word!r}")


def first_difference(recording: Recording, replayed: GameResult) -> str | None:
    """The first way in which a replay differs from the recorded result, in words."""
    difference = next(_differences(recording.end.result, replayed), None)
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
