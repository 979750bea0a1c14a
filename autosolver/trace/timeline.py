"""A game as moments to step through: the frame, what was seen in it, and what was done and why.

Rival guesses are worked out only when a moment is shown, so that a live game is not slowed.
"""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import cv2

from autosolver.bot.actions import Action, Aim, Choose, Click, Press, Wait
from autosolver.bot.events import Event, GameOver, Start, Step
from autosolver.bot.state import State
from autosolver.model.assessment import Assessment
from autosolver.screen.base import Aborted, News
from autosolver.strategy.advice.alternatives import alternatives
from autosolver.strategy.player import Choice
from autosolver.vision.changes import changed_box
from autosolver.vision.geometry import Box, Frame, bounds
from autosolver.vision.live.elements import Kind
from autosolver.vision.reading import Reading

MOST_MOMENTS = 600
_JPEG_QUALITY = 80


class Outline(NamedTuple):
    """A box to draw on a frame. `kind` is a key of the legend in `report.js`, such as a mark."""

    box: Box
    kind: str
    label: str = ""


@dataclass(frozen=True)
class Moment:
    """One step of a timeline."""

    title: str
    reason: str = ""
    at_s: float | None = None
    outlines: Sequence[Outline] = ()
    assessment: Assessment | None = None
    choice: Choice | None = None
    is_verdict: bool = False
    size: tuple[int, int] = (0, 0)
    place: Box | None = None
    """Where `image` goes. It holds only what differs from the moment before."""
    image: str = field(default="", repr=False)

    @cached_property
    def for_page(self) -> dict[str, object]:
        """The moment as the report's script takes it."""
        fields = dict(vars(self))
        del fields["choice"], fields["assessment"]
        choice, known = self.choice, self.assessment
        fields["rivals"] = alternatives(choice.view, choice.guess) if choice and choice.view else []
        if known:
            left = [] if known.solved else list(zip(known.candidates, known.likeliest, strict=True))
            fields.update(
                boards=known.boards, facts=known.facts, notes=known.notes, candidates=left
            )
        return fields


def as_jpeg(frame: Frame) -> str:
    """A frame as a data URL."""
    pixels = cv2.cvtColor(frame, cv2.COLOR_RGB2BGR)
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1]
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.tobytes()).decode()}"


class Timeline:
    """A subscriber that turns one game's events into moments."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.title = ""
        """The title of the game's page."""
        self.screen: Frame | None = None
        """The latest frame, until the game is over."""
        self._frame: Frame | None = None
        self._last: Step | None = None
        self._start_s, self._chosen = 0.0, ""
        self._analytics: set[Aborted] = set()

    def __call__(self, event: Event) -> None:
        match event:
            case Start(state):
                self.screen = state.page.frame
            case Step():
                self.screen = event.state.page.frame
                self._add_step(event)
            case GameOver(game) if self.screen is not None:
                moment = Moment(game.outcome.capitalize(), game.reason, is_verdict=True)
                at_s = self._last.state.now_s if self._last else 0.0
                self._add_after(self._last, moment, self.screen, at_s)
                self._last = self._frame = self.screen = None

    def add(self, moment: Moment, frame: Frame) -> None:
        """Add a moment, with the part of its frame that has changed."""
        if len(self.moments) >= MOST_MOMENTS and not moment.is_verdict:
            return
        place = bounds(frame) if self._frame is None else changed_box(self._frame, frame)
        image = as_jpeg(place.crop(frame)) if place else ""
        self.moments.append(replace(moment, size=bounds(frame)[2:], place=place, image=image))
        self._frame = frame

    def add_reading(self, moment: Moment, frame: Frame, reading: Reading) -> None:
        """Add a screenshot, with the boards that were read in it."""
        outlines = [Outline(box, "tile") for board in reading.boards for box in board.grid.boxes()]
        for board in reading.boards:
            for row, marks in zip(board.grid.rows, board.marks, strict=False):
                outlines += map(Outline, row, marks)
        self.add(replace(moment, outlines=[*outlines, *moment.outlines]), frame)

    def _add_step(self, step: Step) -> None:
        """Add a step: its action on the frame before it, and what came of it on the frame after."""
        last, self._last, transition = self._last, step, step.transition
        action = transition.action
        self.title = self.title or (step.state.page.title if step.state.game else "")
        self._start_s = self._start_s if last else transition.start_s
        if action.recovery or not isinstance(action, Wait):
            clicked = [Outline(action.box, "click")] if isinstance(action, Click) else []
            moment = Moment(_title(action), action.reason, outlines=clicked)
            if action.aim == Aim.TYPE and action.word != self._chosen and last and last.advice:
                self._chosen = action.word
                moment = replace(moment, choice=_choice(action, last.advice.choice))
            self._add_after(last, moment, transition.before.frame, transition.start_s)
        titles = (f"{each.word.upper()} is {each.verdict}" for each in step.verdicts())
        verdicts = (Moment(title, is_verdict=True) for title in titles)
        for moment in (*self._news(transition.news), *verdicts):
            self._add_after(step, moment, transition.after.frame, transition.end_s)

    def _news(self, news: News) -> Iterator[Moment]:
        """A moment for each alert and aborted request. Analytics are listed once each."""
        yield from (Moment("Alert", text) for text in news.alerts)
        for each in news.aborted:
            if not each.is_analytics:
                yield Moment(f"Aborted {each}", "the page was not allowed to send this")
            elif each not in self._analytics:
                self._analytics.add(each)
                yield Moment(f"Aborted {each}", "taken for analytics, so repeats are not listed")

    def _add_after(self, step: Step | None, moment: Moment, frame: Frame, at_s: float) -> None:
        """Add a moment, with all that the bot saw and knew after a step."""
        known = step.advice.assessment if step and step.advice else None
        outlines = [*(_outlines(step.state, known) if step else ()), *moment.outlines]
        at_s = round(at_s - self._start_s, 2)
        self.add(replace(moment, at_s=at_s, outlines=outlines, assessment=known), frame)


def _choice(action: Action, choice: Choice) -> Choice | None:
    """The choice of the word that was typed. In a replay, another might be chosen now."""
    is_known = choice.view and choice.view.allows(action.word)
    return choice._replace(guess=action.word) if is_known else None


def _title(action: Action) -> str:
    """An action in a few words, such as "Type CRANE"."""
    if isinstance(action, Click):
        return f"Click {action.keys[0].upper() if action.on == 'key' else action.name}"
    if isinstance(action, Choose):
        return f"Choose {action.option}"
    if not isinstance(action, Press):
        return type(action).__name__.replace("Out", " out")
    if all(len(key) == 1 for key in action.keys):
        letters, word = "".join(action.keys).upper(), action.word.upper()
        return f"Type {letters}" + f" of {word}" * (len(word) > len(letters))
    times = f" ×{len(action.keys)}" if len(action.keys) > 1 else ""
    return f"Press {action.keys[-1].capitalize()}{times}"


def _outlines(state: State, assessment: Assessment | None) -> Iterator[Outline]:
    game, page = state.game, state.page
    for each in page.known:
        if not (each.is_covered or each.kind == Kind.BACKDROP):
            yield Outline(each.box, each.kind, each.label)
    yield from (Outline(tile.box, "typed") for row in state.draft.rows.values() for tile in row)
    for number, rows in enumerate(assessment.boards if game and assessment else ()):
        marks = dict(rows)
        for attempt in game.attempts if game else ():
            if attempt.is_scored and number in attempt.rows:
                yield from map(Outline, attempt.rows[number].boxes, marks.get(attempt.word, ""))
