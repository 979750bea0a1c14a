"""The log of a game while it is played: events, and the frames that they were read from."""

from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np

from autosolver.vision.geometry import Frame

_RAW_FRAMES = 20
"""Encoding takes time that a quick game does not have, so only a long one does it as it goes."""


@dataclass
class GameLog:
    """An event names a frame by its number in `frames`, counted from 1."""

    events: list[dict[str, Any]] = field(default_factory=list)
    frames: list[Frame | bytes] = field(default_factory=list)

    def add(self, event: str, frame: Frame | None = None, **fields: object) -> None:
        shown = {} if frame is None else {"frame": self._keep(frame)}
        self.events.append({"event": event, **fields, **shown})

    def _keep(self, frame: Frame) -> int:
        if self.frames and _is_same(self.frames[-1], frame):
            return len(self.frames)
        self.frames.append(frame)
        if len(self.frames) > _RAW_FRAMES:
            self.frames[-_RAW_FRAMES - 1] = as_png(self.frames[-_RAW_FRAMES - 1])
        return len(self.frames)


def _is_same(kept: Frame | bytes, frame: Frame) -> bool:
    return kept is frame or (not isinstance(kept, bytes) and np.array_equal(kept, frame))


def as_png(frame: Frame | bytes) -> bytes:
    if isinstance(frame, bytes):
        return frame
    pixels = cv2.cvtColor(frame, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".png", pixels, [cv2.IMWRITE_PNG_COMPRESSION, 3])[1].tobytes()
