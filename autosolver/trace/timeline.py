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
from autosolver.bot.events import Step
from autosolver.bot.result import GameResult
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
    """Something that was seen. `kind` is a mark, a kind of element, or another of the legend's."""

    box: Box
    kind: str
    label: str = ""


@dataclass(frozen=True)
class Moment:
    """One step of a timeline."""

    title: str
    reason: str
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
    def shown(self) -> dict[str, object]:
        """The moment as the report's script takes it."""
        choice = self.choice
        return {
            "title": self.title,
            "reason": self.reason,
            "at": self.at_s,
            "verdict": self.is_verdict,
            "size": self.size,
            "place": self.place,
            "image": self.image,
            "outlines": self.outlines,
            "rivals": alternatives(choice.view, choice.guess) if choice and choice.view else [],
            **(_known(self.assessment) if self.assessment else {}),
        }


def _known(assessment: Assessment) -> dict[str, object]:
    left = zip(assessment.candidates, assessment.likeliest, strict=True)
    return {
        "boards": assessment.boards,
        "facts": assessment.facts,
        "notes": assessment.notes,
        "candidates": [] if assessment.solved else list(left),
    }


def as_jpeg(frame: Frame) -> str:
    """A frame as a data URL."""
    pixels = cv2.cvtColor(frame, cv2.COLOR_RGB2BGR)
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1]
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.tobytes()).decode()}"


class Timeline:
    """The moments of one game. `title` is that of the game's page."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.title = ""
        self._frame: Frame | None = None
        self._last: Step | None = None
        self._start_s = 0.0
        self._chosen = ""
        self._analytics: set[Aborted] = set()

    def add(self, moment: Moment, frame: Frame) -> None:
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

    def step(self, step: Step) -> None:
        """Add a step: its action on the frame before it, and what came of it on the frame after."""
        last, self._last, transition = self._last, step, step.transition
        action = transition.action
        self.title = self.title or (step.state.page.title if step.state.game else "")
        self._start_s = self._start_s if last else transition.start_s
        if action.recovery or not isinstance(action, Wait):
            moment = self._moment(last, _title(action), action.reason, transition.start_s)
            if isinstance(action, Click):
                moment = replace(moment, outlines=[*moment.outlines, Outline(action.box, "click")])
            if action.aim == Aim.TYPE and action.word != self._chosen and last and last.advice:
                self._chosen = action.word
                moment = replace(moment, choice=_choice(action, last.advice.choice))
            self.add(moment, transition.before.frame)
        for title, reason in self._news(transition.news):
            self.add(self._moment(step, title, reason, transition.end_s), transition.after.frame)
        for attempt in step.verdicts():
            title = f"{attempt.word.upper()} is {attempt.verdict}"
            moment = self._moment(step, title, "", transition.end_s)
            self.add(replace(moment, is_verdict=True), transition.after.frame)

    def end(self, result: GameResult, frame: Frame | None) -> None:
        """Add the outcome on the last frame, unless no page was ever seen."""
        last = self._last
        at_s = last.state.now_s if last else 0.0
        moment = self._moment(last, result.outcome.capitalize(), result.reason, at_s)
        if frame is not None:
            self.add(replace(moment, is_verdict=True), frame)
        self._last = self._frame = None

    def _news(self, news: News) -> Iterator[tuple[str, str]]:
        """A title and a reason for each alert and aborted request. Analytics are told once each."""
        yield from (("Alert", text) for text in news.alerts)
        for each in news.aborted:
            if not each.is_analytics:
                yield f"Aborted {each}", "the page had no permit for this"
            elif each not in self._analytics:
                self._analytics.add(each)
                yield f"Aborted {each}", "taken for analytics, so repeats are not listed"

    def _moment(self, step: Step | None, title: str, reason: str, at_s: float) -> Moment:
        assessment = step.advice.assessment if step and step.advice else None
        outlines = list(_outlines(step.state, assessment)) if step else []
        return Moment(title, reason, round(at_s - self._start_s, 2), outlines, assessment)


def _choice(action: Action, choice: Choice) -> Choice | None:
    """The choice of the word that was typed. In a replay, another might be chosen now."""
    is_known = choice.view and choice.view.allows(action.word)
    return choice._replace(guess=action.word) if is_known else None


def _title(action: Action) -> str:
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
