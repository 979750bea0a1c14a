"""`autosolver.read`: the marks and words in a picture of a game."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from autosolver.errors import InputError
from autosolver.game.marks import UNKNOWN, Row
from autosolver.game.words.lists.reader import Words
from autosolver.game.words.sources import WordSource, built_in
from autosolver.model.constraints.disputes import scoring_notes
from autosolver.vision.colours.profile import load_profile
from autosolver.vision.files.clips import Still, read_stills, stills_of
from autosolver.vision.files.images import frame_of
from autosolver.vision.geometry import Frame
from autosolver.vision.reading import Reading, Status

Picture = str | os.PathLike[str] | bytes | Image.Image | NDArray[Any]


def read(
    image: Picture,
    *,
    guesses: Sequence[str | None] = (),
    profile: str | None = None,
    lang: str = "en",
    allowed: Words | None = None,
    answers: Words | None = None,
) -> Reading:
    """The marks and words in a screenshot: a path, a file's bytes, a Pillow image or an RGB array.

    Of an animation or a video, it is the last settled board. The options are `autosolver read`'s.
    """
    source = WordSource(lang, allowed, answers) if allowed or answers else built_in(lang)
    return Reader(source, profile, guesses).read(image)[1]


class Reader:
    """Reads picture after picture with the same options, which are checked once."""

    def __init__(
        self, source: WordSource, profile: str | None, guesses: Sequence[str | None] = ()
    ) -> None:
        source.lengths()
        self._source, self._profile = source, load_profile(profile) if profile else None
        words = guesses.replace(",", " ").split() if isinstance(guesses, str) else guesses
        self._guesses = [source.fold(word) if word and word != UNKNOWN else None for word in words]

    def read(self, image: Picture) -> tuple[Frame, Reading]:
        """Read a picture: the frame that was read, and its reading."""
        frame, reading = read_stills(_stills(image), self._source, self._profile, self._guesses)
        is_file = isinstance(image, str | os.PathLike)
        if reading.status == Status.OK:
            boards = (tuple(Row(w or UNKNOWN, m) for w, m in b.scored) for b in reading.boards)
            reading = replace(reading, problems=(*reading.problems, *scoring_notes(boards)))
        return frame, replace(reading, file=str(image) if is_file else None)


def _stills(image: object) -> Iterable[Still]:
    if isinstance(image, str | os.PathLike):
        return stills_of(Path(image))
    if isinstance(image, bytes | bytearray | memoryview):
        return stills_of(bytes(image), "that was given")
    if isinstance(image, np.ndarray):
        is_shaped = image.ndim == 2 or (image.ndim == 3 and image.shape[2] in (3, 4))
        if not (is_shaped and image.size and image.dtype == np.uint8):
            raise InputError(
                "an array must be uint8, of height x width x 3 in RGB or x 4 in RGBA, and not"
                f" {image.dtype} of shape {image.shape}"
            )
        image = Image.fromarray(image)
    if not isinstance(image, Image.Image):
        raise InputError(f"cannot read a {type(image).__name__}: give a path, bytes or an image")
    return [Still(0, frame_of(image))]
