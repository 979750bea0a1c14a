"""One self-contained HTML page that shows what the bot saw, concluded and chose."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import cv2

from autosolver.bot.result import GameResult
from autosolver.bot.session import Turn
from autosolver.model.assessment import Assessment
from autosolver.pages import render
from autosolver.storage import write_atomically
from autosolver.vision.geometry import Box, Frame

_WIDEST_PX = 900
_BOARD_COLOUR = (0, 170, 255)


@dataclass(frozen=True)
class Figure:
    """One frame, as a JPEG in base 64, and what follows from it."""

    title: str
    picture: str
    assessment: Assessment | None
    why: str

    @classmethod
    def of(cls, title: str, frame: Frame, assessment: Assessment | None, why: str) -> Self:
        scale = min(1.0, _WIDEST_PX / frame.shape[1])
        small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        pixels = cv2.cvtColor(small, cv2.COLOR_RGB2BGR)
        jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()
        return cls(title, base64.b64encode(jpeg).decode(), assessment, why)

    @classmethod
    def of_turn(cls, turn: Turn) -> Self:
        """The frame that the verdict was read from, with the word's rows outlined."""
        attempt, (_, state, advice) = turn
        frame = state.page.frame.copy()
        for row in attempt.rows.values():
            box = Box.around(row.boxes).grown(4)
            cv2.rectangle(frame, (box.x, box.y), (box.right, box.bottom), _BOARD_COLOUR, 2)
        word = attempt.word.upper()
        why = f"Why {word}: {attempt.reason}."
        return cls.of(f"{word}: {attempt.fate}", frame, advice.assessment if advice else None, why)


class Chapter(NamedTuple):
    """One game."""

    name: str
    result: GameResult
    difference: str | None
    figures: Sequence[Figure]


def write_report(path: Path, chapters: Sequence[Chapter]) -> None:
    html = render("report.html", chapters=chapters)
    write_atomically(path, html.encode(errors="replace"))  # a file name need not be valid text
