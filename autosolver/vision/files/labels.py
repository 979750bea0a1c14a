"""Labels: the JSON file beside a screenshot that says what it shows."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Marks, Word
from autosolver.game.words.notation import parse_marks
from autosolver.game.words.text import as_word, read_text
from autosolver.storage import IMAGE_SUFFIXES
from autosolver.vision.reading import Reading, Status

VERSION = 1
LIMIT_BYTES = 2_000_000
KINDS = ("settled", "covered", "animating")


class Verdict(StrEnum):
    RIGHT = "right"
    REFUSED = "refused"
    WRONG = "wrong"


@dataclass(frozen=True)
class Label:
    """`boards` holds the marks of each board's scored rows."""

    boards: tuple[tuple[Marks, ...], ...]
    guesses: tuple[Word, ...] = ()
    kind: str = "settled"

    def judge(self, reading: Reading) -> Verdict:
        """A board that is covered or moving may be refused. Other marks under `ok` are wrong."""
        if reading.status != Status.OK:
            empty = reading.status == Status.NO_BOARD and not any(self.boards)
            excused = self.kind != "settled" and reading.status != Status.ERROR
            return Verdict.RIGHT if empty or excused else Verdict.REFUSED
        seen = tuple(board.marks for board in reading.boards)
        finished = self.kind == "animating" and seen == tuple(rows[:-1] for rows in self.boards)
        return Verdict.RIGHT if seen == self.boards or finished else Verdict.WRONG

    def judge_words(self, reading: Reading) -> list[Verdict]:
        """One verdict for each scored row of a settled game."""
        if self.kind != "settled":
            return []
        boards = reading.boards if reading.status == Status.OK else ()
        seen = {row: word for board in boards for row, word in enumerate(board.words)}
        truth = self.guesses[: max(map(len, self.boards), default=0)]
        verdicts: dict[Word | None, Verdict] = {None: Verdict.REFUSED}
        return [
            (verdicts | {word: Verdict.RIGHT}).get(seen.get(row), Verdict.WRONG)
            for row, word in enumerate(truth)
        ]


def label_path(image: Path) -> Path:
    return image.with_suffix(".json")


def labelled_images(folder: Path) -> list[Path]:
    """The images in a folder, at any depth, that have a label."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    images = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() in IMAGE_SUFFIXES)
    found = [path for path in images if label_path(path).is_file()]
    if not found:
        raise InputError(f"no image in {folder} has a label: a .json file of the same name")
    return found


def load_label(image: Path) -> Label:
    path = label_path(image)
    text = read_text(path, "label", LIMIT_BYTES)
    try:
        return _parse(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"the label {path} cannot be used: {error}") from error


def _parse(table: object) -> Label:
    if not isinstance(table, dict):
        raise ValueError("it is not a JSON object")
    if table.get("version", VERSION) != VERSION:
        raise ValueError(f"it has version {table['version']}, and this release reads {VERSION}")
    boards, kind = table.get("boards", [table]), table.get("kind", KINDS[0])
    if not isinstance(boards, list) or not all(isinstance(board, dict) for board in boards):
        raise ValueError("'boards' is not a list of objects")
    if kind not in KINDS:
        raise ValueError(f"'kind' is not one of {', '.join(KINDS)}")
    marks = tuple(tuple(map(parse_marks, _texts(board.get("marks"), "marks"))) for board in boards)
    return Label(marks, tuple(map(as_word, _texts(table.get("guesses", []), "guesses"))), kind)


def _texts(value: object, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"{name!r} is not a list of strings")
    return value
