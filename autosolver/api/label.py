"""Drafting labels: for screenshots from their readings, and for a recording from its replay."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from autosolver.api.read import Reader
from autosolver.bot.events import Event, Step
from autosolver.bot.game import Verdict
from autosolver.errors import InputError
from autosolver.game.marks import UNKNOWN
from autosolver.trace.recording import load_recording
from autosolver.trace.replay import replay_recording
from autosolver.vision.files.images import save_image
from autosolver.vision.files.labels import Label, add_label, images_in, label_path
from autosolver.vision.geometry import Frame
from autosolver.vision.reading import Status


class Labelling(NamedTuple):
    """What was done for a file: `drafted`, `kept` where it had a label already, or `skipped`."""

    file: Path
    status: str
    note: str = ""


def label_screenshots(folder: Path, reader: Reader) -> Iterator[Labelling]:
    """Draft a label from the reading of each screenshot that has none."""
    if not (images := images_in(folder)):
        raise InputError(f"{folder} holds neither a recording nor any screenshots")
    for image in images:
        try:
            yield _drafted(image, reader)
        except InputError as error:
            yield Labelling(image, "skipped", str(error))


def _drafted(image: Path, reader: Reader) -> Labelling:
    if label_path(image).exists():
        return Labelling(image, "kept")
    _, reading = reader.read(image)
    if reading.status == Status.NO_BOARD:
        return Labelling(image, "skipped", reading.problems[0])
    longest = max(reading.boards, key=lambda board: len(board.words))
    words = tuple(word or UNKNOWN * longest.columns for word in longest.words)
    add_label(image, Label(tuple(board.marks for board in reading.boards), words, is_draft=True))
    doubts = [*reading.problems, *["a word is doubtful"] * (UNKNOWN in "".join(words))]
    return Labelling(image, "drafted", "; ".join(doubts))


def label_recording(game: Path, folder: Path) -> Iterator[Labelling]:
    """Save a labelled image for each scored row: the frame that its marks were read from."""
    shots: dict[int, tuple[Frame, Label]] = {}

    def collect(step: Event) -> None:
        if not isinstance(step, Step):
            return
        played, advice = step.state.game, step.advice
        if played and advice and any(each.is_scored for each in step.verdicts()):
            order = -1 if played.layout.is_leftward else 1
            marks = tuple(tuple(r.marks[::order] for r in b) for b in advice.assessment.boards)
            kind = "covered" if step.state.is_covered else "settled"
            label = Label(marks, played.words(Verdict.SCORED), kind, is_draft=True)
            shots[len(label.guesses)] = step.state.page.frame, label

    replay_recording(load_recording(game), collect)
    if not shots:
        yield Labelling(game, "skipped", "no row was scored in it")
    for rows, (frame, label) in shots.items():
        image = folder / f"{game.resolve().name}-row-{rows}.png"
        if image.exists() or label_path(image).exists():
            yield Labelling(image, "kept")
        else:
            save_image(frame, image)
            add_label(image, label)
            yield Labelling(image, "drafted")
