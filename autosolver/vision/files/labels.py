"""Labels: the JSON file beside a screenshot that says what it shows."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Literal

from msgspec import Struct

from autosolver import schemas
from autosolver.errors import InputError
from autosolver.game.marks import UNKNOWN, Marks, Word
from autosolver.game.words.notation import parse_marks
from autosolver.game.words.scripts import written
from autosolver.game.words.text import as_word, read_text
from autosolver.storage import IMAGE_SUFFIXES, VIDEO_SUFFIXES
from autosolver.vision.reading import Reading, Status

VERSION = 1
LIMIT_BYTES = 2_000_000


class Finding(StrEnum):
    """How a reading compares with its label."""

    RIGHT = "right"
    REFUSED = "refused"
    WRONG = "wrong"


class _BoardLabel(Struct):
    marks: list[str]


class _LabelFile(Struct):
    """A label as it is stored. One board's `marks` may stand in place of `boards`."""

    version: float = VERSION
    draft: bool = False
    kind: Literal["settled", "covered", "animating"] = "settled"
    guesses: tuple[str, ...] = ()
    marks: list[str] | None = None
    boards: list[_BoardLabel] | None = None


@dataclass(frozen=True)
class Label:
    """What a screenshot shows. `boards` holds the marks of each board's scored rows."""

    boards: tuple[tuple[Marks, ...], ...]
    guesses: tuple[Word, ...] = ()
    kind: str = "settled"
    is_draft: bool = False
    """Whether it is the program's own reading, which nobody has confirmed."""

    def __str__(self) -> str:
        return " ".join([" / ".join(map(" ".join, self.boards)) or "no marks", *self.guesses])

    def to_json(self) -> dict[str, object]:
        boards = [{"marks": rows} for rows in self.boards]
        marks = boards[0] if len(boards) == 1 else {"boards": boards}
        head = {"version": VERSION, "draft": self.is_draft, "kind": self.kind}
        return {**head, "guesses": list(map(written, self.guesses)), **marks}

    def verdict(self, reading: Reading) -> Finding:
        """Judge the marks and the words of a reading together."""
        return Finding.WRONG if Finding.WRONG in self.judge_words(reading) else self.judge(reading)

    def judge(self, reading: Reading) -> Finding:
        """Judge a reading's marks. A board that is covered or moving may be refused."""
        if reading.status != Status.OK:
            empty = reading.status == Status.NO_BOARD and not any(self.boards)
            excused = self.kind != "settled" and reading.status != Status.ERROR
            return Finding.RIGHT if empty or excused else Finding.REFUSED
        seen = tuple(board.marks for board in reading.boards)
        finished = self.kind == "animating" and seen == tuple(rows[:-1] for rows in self.boards)
        return Finding.RIGHT if seen == self.boards or finished else Finding.WRONG

    def judge_words(self, reading: Reading) -> list[Finding]:
        """Judge the word of each scored row. Only a settled game is judged."""
        if self.kind != "settled":
            return []
        boards = reading.boards if reading.status == Status.OK else ()
        seen = {row: word for board in boards for row, word in enumerate(board.words)}
        truth = self.guesses[: max(map(len, self.boards), default=0)]
        return [
            _finding(seen.get(row), word) for row, word in enumerate(truth) if UNKNOWN not in word
        ]


def _finding(seen: Word | None, truth: Word) -> Finding:
    if seen is None:
        return Finding.REFUSED
    return Finding.RIGHT if seen == truth else Finding.WRONG


def label_path(image: Path) -> Path:
    return image.with_suffix(".json")


def images_in(folder: Path) -> list[Path]:
    """The images and videos in a folder, at any depth."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    files = (path for path in sorted(folder.rglob("*")) if not path.name.startswith("."))
    return [path for path in files if path.suffix.lower() in (*IMAGE_SUFFIXES, *VIDEO_SUFFIXES)]


def labelled_images(folder: Path) -> list[Path]:
    found = [path for path in images_in(folder) if label_path(path).is_file()]
    if not found:
        raise InputError(f"no image in {folder} has a label: a .json file of the same name")
    return found


def add_label(image: Path, label: Label) -> None:
    """Write an image's label, unless it has one."""
    path = label_path(image)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(json.dumps(label.to_json(), ensure_ascii=False) + "\n")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def load_label(image: Path) -> Label:
    """Load the label that lies beside an image."""
    path = label_path(image)
    text = read_text(path, "label", LIMIT_BYTES)
    with schemas.reading(f"the label {path}"):
        file = schemas.convert(json.loads(text), _LabelFile, VERSION)
        if file.boards is None and file.marks is None:
            raise InputError("'marks' is missing")
        boards = [_BoardLabel(file.marks or [])] if file.boards is None else file.boards
        marks = tuple(tuple(map(parse_marks, board.marks)) for board in boards)
        return Label(marks, tuple(map(as_word, file.guesses)), file.kind, file.draft)
