"""The stills of a picture, an animation or a screen recording, and the last board in them."""

import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, cast

import cv2
from PIL import ImageSequence

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.sources import WordSource
from autosolver.storage import read_limited
from autosolver.vision.changes import changed_area
from autosolver.vision.colours.profile import Profile
from autosolver.vision.files.images import HEIC_BRANDS, LIMIT_BYTES, decoding, frame_of
from autosolver.vision.geometry import Frame
from autosolver.vision.reader import read_frame
from autosolver.vision.reading import Reading, Status

LONGEST_S, MOST_FRAMES = 300, 18_000
HELD_S = 0.25
"""How long a picture must stay to count as a still. The last picture always counts."""
_STEP_S = 0.08
"""Frames of a video that follow each other more closely are passed over."""
_STILL_SHARE = 0.0002
"""The share of a still's pixels that a caret or compression may change."""
_KEPT_STILLS, _DEFAULT_FRAME_MS = 40, 100
_WEBM, _STILL_BRANDS = b"\x1a\x45\xdf\xa3", (*HEIC_BRANDS, b"avif", b"avis")


class Still(NamedTuple):
    """A picture, and the time in its clip at which it first shows."""

    at_s: float
    frame: Frame


def stills_of(file: Path | bytes, name: str = "") -> Iterator[Still]:
    """The pictures that stay for a while in a file. A plain image has one."""
    data = file if isinstance(file, bytes) else read_limited(file, "image", LIMIT_BYTES)
    is_video = data[:4] == _WEBM or (data[4:8] == b"ftyp" and data[8:12] not in _STILL_BRANDS)
    return _held((_video_frames if is_video else _image_frames)(data, name or str(file)))


def _held(frames: Iterator[Still]) -> Iterator[Still]:
    """The frames that stay unchanged for long enough, each in its last and sharpest copy."""
    first = last = next(frames)
    for still in frames:
        if changed_area(first.frame, still.frame) > _STILL_SHARE * still.frame[..., 0].size:
            if still.at_s - first.at_s >= HELD_S:
                yield Still(first.at_s, last.frame)
            first = still
        last = still
    yield Still(first.at_s, last.frame)


def _image_frames(data: bytes, name: str) -> Iterator[Still]:
    """The frames of an image or an animation, without the preview in a camera's file."""
    at_s = 0.0
    with decoding(data, name) as image:
        _check_length(name, frames=getattr(image, "n_frames", 1))
        for each in [image] if image.format in ("MPO", "TIFF") else ImageSequence.Iterator(image):
            yield Still(at_s, frame_of(each))
            _check_length(name, at_s)
            at_s += (each.info.get("duration") or _DEFAULT_FRAME_MS) / 1000


def _video_frames(data: bytes, name: str) -> Iterator[Still]:
    """The frames of a video. It is read from bytes, so it cannot name an address or a file."""
    stream = io.BytesIO(data)  # OpenCV does not keep it alive
    video = cv2.VideoCapture(stream, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
    _check_length(name, video.get(cv2.CAP_PROP_FRAME_COUNT) / max(video.get(cv2.CAP_PROP_FPS), 1))
    due_s = 0.0
    while video.grab():
        at_s = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        _check_length(name, at_s, video.get(cv2.CAP_PROP_POS_FRAMES))
        if at_s >= due_s and (frame := video.retrieve()[1]) is not None:
            due_s = at_s + _STEP_S
            yield Still(at_s, cast("Frame", cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)))
    if not due_s:
        raise InputError(f"cannot read the video {name}: it is damaged, or of an unknown codec")


def _check_length(name: str, seconds: float = 0, frames: float = 0) -> None:
    if seconds > LONGEST_S or frames > MOST_FRAMES:
        raise InputError(
            f"{name} is over the limit of {LONGEST_S // 60} minutes or {MOST_FRAMES:,} frames:"
            " cut it to one game"
        )


def read_stills(
    stills: Iterable[Still],
    source: WordSource,
    profile: Profile | None = None,
    guesses: Sequence[Word | None] = (),
) -> tuple[Frame, Reading]:
    """Read the last still that surely shows marks, and give its frame too.

    A later still is preferred, even if it is unsure, when it seems to have more rows.
    """
    readings = []
    for _, frame in reversed(deque(stills, _KEPT_STILLS)):
        readings.append((frame, reading := read_frame(frame, source, profile, guesses)))
        if reading.status == Status.OK and _rows(reading):
            break
    return max(readings, key=lambda pair: (_rows(pair[1]), pair[1].status == Status.OK))


def _rows(reading: Reading) -> int:
    return max((len(board.marks) for board in reading.boards), default=0)
