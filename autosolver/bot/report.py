"""One self-contained HTML page that shows what the bot saw, concluded and chose."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import cv2

from autosolver.bot.game import Turn
from autosolver.bot.pages import render
from autosolver.bot.result import GameResult
from autosolver.bot.submission import Fate
from autosolver.model.assessment import Assessment
from autosolver.storage import write_atomically
from autosolver.vision.geometry import Frame

_WIDEST_PX = 900
_BOARD_COLOUR = (0, 170, 255)
_FATES = {Fate.SCORED: "scored", Fate.REFUSED: "refused", Fate.UNSEEN: "its marks never showed"}


@dataclass(frozen=True)
class Page:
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
        """The frame that the verdict was read from, with the boards outlined."""
        frame = turn.scene.frame.copy()
        for board in turn.scene.boards:
            box = board.box.grown(7)
            cv2.rectangle(frame, (box.x, box.y), (box.right, box.bottom), _BOARD_COLOUR, 2)
        guess, reason = turn.choice
        why = f"Why {guess.upper()}: {reason}."
        return cls.of(f"{guess.upper()}: {_FATES[turn.fate]}", frame, turn.assessment, why)


class Chapter(NamedTuple):
    """One game."""

    name: str
    result: GameResult
    difference: str | None
    pages: Sequence[Page]


def write_report(path: Path, chapters: Sequence[Chapter]) -> None:
    html = render("report.html", chapters=chapters)
    write_atomically(path, html.encode(errors="replace"))  # a file name need not be valid text
