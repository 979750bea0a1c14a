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
"""A picture that stays for this long is a still. So is the last one."""
_STEP_S = 0.08
"""Frames of a video that follow each other more closely are passed over."""
_STILL_SHARE = 0.0002
"""Of the pixels, which may change in a still by a caret or by compression."""
_KEPT_STILLS = 40
_WEBM, _STILL_BRANDS = b"\x1a\x45\xdf\xa3", (*HEIC_BRANDS, b"avif", b"avis")


class Still(NamedTuple):
    at_s: float
    frame: Frame


def stills_of(file: Path | bytes, name: str = "") -> Iterator[Still]:
    """The pictures that stay for a while in a file. A plain image has one."""
    data = file if isinstance(file, bytes) else read_limited(file, "image", LIMIT_BYTES)
    is_video = data[:4] == _WEBM or (data[4:8] == b"ftyp" and data[8:12] not in _STILL_BRANDS)
    return _held((_video_frames if is_video else _image_frames)(data, name or str(file)))


def _held(frames: Iterator[Still]) -> Iterator[Still]:
    first = last = next(frames)
    for still in frames:
        if changed_area(first.frame, still.frame) > _STILL_SHARE * still.frame[..., 0].size:
            if still.at_s - first.at_s >= HELD_S:
                yield Still(first.at_s, last.frame)
            first = still
        last = still
    yield Still(first.at_s, last.frame)


def _image_frames(data: bytes, name: str) -> Iterator[Still]:
    """The frames of an image. The preview in a camera's file is none."""
    at_s = 0.0
    with decoding(data, name) as image:
        _check_length(name, 0, getattr(image, "n_frames", 1))
        for each in [image] if image.format in ("MPO", "TIFF") else ImageSequence.Iterator(image):
            yield Still(at_s, frame_of(each))
            _check_length(name, at_s, 0)
            at_s += (each.info.get("duration") or 100) / 1000


def _video_frames(data: bytes, name: str) -> Iterator[Still]:
    """The frames of a video. It is read from bytes, so it cannot name an address or a file."""
    stream = io.BytesIO(data)
    video = cv2.VideoCapture(stream, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
    count, due_s, frame = video.get(cv2.CAP_PROP_FRAME_COUNT), 0.0, None
    _check_length(name, count / max(video.get(cv2.CAP_PROP_FPS), 1), 0)
    while video.grab():
        at_s = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        _check_length(name, at_s, video.get(cv2.CAP_PROP_POS_FRAMES))
        if at_s >= due_s and (frame := video.retrieve()[1]) is not None:
            due_s = at_s + _STEP_S
            yield Still(at_s, cast("Frame", cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)))
    if not due_s:
        raise InputError(f"cannot read the video {name}: it is damaged, or of an unknown codec")


def _check_length(name: str, seconds: float, frames: float) -> None:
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
    """The last board with marks that is read surely, unless a later one seems to have more."""
    readings = []
    for _, frame in reversed(deque(stills, _KEPT_STILLS)):
        readings.append((frame, reading := read_frame(frame, source, profile, guesses)))
        if reading.status == Status.OK and _rows(reading):
            break
    return max(readings, key=lambda pair: (_rows(pair[1]), pair[1].status == Status.OK))


def _rows(reading: Reading) -> int:
    return max((len(board.marks) for board in reading.boards), default=0)
