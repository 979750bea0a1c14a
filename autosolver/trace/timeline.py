"""A game as moments to step through: the frame, what was seen in it, and what was done and why.

Adding a moment is cheap, so that a live game is not slowed. The rest is done when it is shown.
"""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import cv2

from autosolver.bot.actions import Action, Aim, Choose, Click, Press, Wait
from autosolver.bot.events import Step
from autosolver.bot.state import State
from autosolver.model.assessment import Assessment
from autosolver.strategy.advice.alternatives import alternatives
from autosolver.strategy.player import Choice
from autosolver.vision.changes import changed_box
from autosolver.vision.geometry import Box, Frame, bounds
from autosolver.vision.live.elements import Kind
from autosolver.vision.reading import Reading

MOST_MOMENTS = 600
_JPEG_QUALITY = 80


class Outline(NamedTuple):
    """Something that was seen. `kind` is a mark, a kind of element, `typed` or `click`."""

    box: Box
    kind: str


@dataclass(frozen=True)
class Moment:
    title: str
    reason: str
    at_s: float | None = None
    outlines: Sequence[Outline] = ()
    assessment: Assessment | None = None
    choice: Choice | None = None
    is_verdict: bool = False
    size: tuple[int, int] = (0, 0)
    place: Box | None = None
    """Of `pixels`, which are those that differ from the moment before."""
    pixels: Frame | None = field(default=None, repr=False)

    @cached_property
    def shown(self) -> dict[str, object]:
        """As the report's script takes it."""
        choice = self.choice
        return {
            "title": self.title,
            "reason": self.reason,
            "at": self.at_s,
            "verdict": self.is_verdict,
            "size": self.size,
            "place": self.place,
            "image": self.pixels is not None and base64.b64encode(as_jpeg(self.pixels)).decode(),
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


def as_jpeg(frame: Frame) -> bytes:
    pixels = cv2.cvtColor(frame, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


class Timeline:
    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.title = ""
        """Of the game's page, where the window showed one."""
        self._frame: Frame | None = None
        self._last: Step | None = None
        self._start_s = 0.0
        self._chosen = ""

    def add(self, moment: Moment, frame: Frame) -> None:
        place = bounds(frame) if self._frame is None else None
        if self._frame is not None and self._frame is not frame:
            place = changed_box(self._frame, frame)
        pixels = place.crop(frame).copy() if place else None
        self.moments.append(replace(moment, size=bounds(frame)[2:], place=place, pixels=pixels))
        self._frame = frame

    def add_reading(self, moment: Moment, frame: Frame, reading: Reading) -> None:
        outlines = [Outline(box, "tile") for board in reading.boards for box in board.grid.boxes()]
        for board in reading.boards:
            for row, marks in zip(board.grid.rows, board.marks, strict=False):
                outlines += map(Outline, row, marks)
        self.add(replace(moment, outlines=outlines), frame)

    def step(self, step: Step) -> None:
        """An action is shown on the frame that led to it, and a verdict on the one that did."""
        last, self._last, transition = self._last, step, step.transition
        action, self.title = (
            transition.action,
            self.title or step.state.page.title * bool(step.state.game),
        )
        news = transition.news
        self._start_s = self._start_s if last else transition.start_s
        is_telling = action.recovery or not isinstance(action, Wait)
        if is_telling and len(self.moments) < MOST_MOMENTS:
            moment = self._moment(last, _title(action), action.reason, transition.start_s)
            if isinstance(action, Click):
                moment = replace(moment, outlines=[*moment.outlines, Outline(action.box, "click")])
            if action.aim == Aim.TYPE and action.word != self._chosen and last and last.advice:
                self._chosen = action.word
                moment = replace(moment, choice=_choice(action, last.advice.choice))
            self.add(moment, transition.before.frame)
        for text in (
            *(f"Alert: {each}" for each in news.alerts),
            *(f"Aborted {each}" for each in news.aborted),
        ):
            if len(self.moments) < MOST_MOMENTS:
                self.add(self._moment(step, text, "", transition.end_s), transition.after.frame)
        for attempt in step.verdicts():
            title = f"{attempt.word.upper()} is {attempt.fate}"
            moment = self._moment(step, title, "", transition.end_s)
            self.add(replace(moment, is_verdict=True), transition.after.frame)

    def end(self, title: str, reason: str) -> None:
        if last := self._last:
            moment = self._moment(last, title, reason, last.state.now_s)
            self.add(replace(moment, is_verdict=True), last.state.page.frame)
        self._last = self._frame = None

    def _moment(self, step: Step | None, title: str, reason: str, at_s: float) -> Moment:
        assessment = step.advice.assessment if step and step.advice else None
        outlines = list(_outlines(step.state, assessment)) if step else []
        return Moment(title, reason, round(at_s - self._start_s, 2), outlines, assessment)


def _choice(action: Action, choice: Choice) -> Choice | None:
    """In a replay, the word that was played need not be the one that would be now."""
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
    return f"Press {action.keys[-1].capitalize()}" + f" ×{len(action.keys)}" * (
        len(action.keys) > 1
    )


def _outlines(state: State, assessment: Assessment | None) -> Iterator[Outline]:
    game, page = state.game, state.page
    yield from (Outline(each.box, each.kind) for each in page.known if each.kind != Kind.BACKDROP)
    yield from (Outline(tile.box, "typed") for row in state.draft.rows.values() for tile in row)
    for number, rows in enumerate(assessment.boards if game and assessment else ()):
        marks = dict(rows)
        for attempt in game.attempts if game else ():
            if attempt.is_scored and number in attempt.rows:
                yield from map(Outline, attempt.rows[number].boxes, marks.get(attempt.word, ""))
