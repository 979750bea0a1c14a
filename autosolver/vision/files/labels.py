"""Labels: the JSON file beside a screenshot that says what it shows."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import UNKNOWN, Marks, Word
from autosolver.game.words.notation import parse_marks
from autosolver.game.words.scripts import written
from autosolver.game.words.text import as_word, read_text
from autosolver.storage import IMAGE_SUFFIXES, VIDEO_SUFFIXES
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
    is_draft: bool = False
    """Whether it is the program's own reading, which nobody has confirmed."""

    def __str__(self) -> str:
        return " ".join([" / ".join(map(" ".join, self.boards)) or "no marks", *self.guesses])

    def to_json(self) -> dict[str, object]:
        boards = [{"marks": rows} for rows in self.boards]
        marks = boards[0] if len(boards) == 1 else {"boards": boards}
        head = {"version": VERSION, "draft": self.is_draft, "kind": self.kind}
        return {**head, "guesses": list(map(written, self.guesses)), **marks}

    def verdict(self, reading: Reading) -> Verdict:
        """On the marks and the words together."""
        return Verdict.WRONG if Verdict.WRONG in self.judge_words(reading) else self.judge(reading)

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
            if UNKNOWN not in word
        ]


def label_path(image: Path) -> Path:
    return image.with_suffix(".json")


def images_in(folder: Path) -> list[Path]:
    """At any depth."""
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
    """It never replaces one."""
    path = label_path(image)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(json.dumps(label.to_json(), ensure_ascii=False) + "\n")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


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
    if not isinstance(table.get("version", VERSION), int | float):
        raise ValueError(f"'version' must be a number, as in {VERSION}, and not text")
    if table.get("version", VERSION) != VERSION:
        raise ValueError(f"it has version {table['version']}, and this release reads {VERSION}")
    boards, kind = table.get("boards", [table]), table.get("kind", KINDS[0])
    if not isinstance(boards, list) or not all(isinstance(board, dict) for board in boards):
        raise ValueError("'boards' is not a list of objects")
    if kind not in KINDS:
        raise ValueError(f"'kind' is not one of {', '.join(KINDS)}")
    marks = tuple(tuple(map(parse_marks, _texts(board.get("marks"), "marks"))) for board in boards)
    guesses = tuple(map(as_word, _texts(table.get("guesses", []), "guesses")))
    return Label(marks, guesses, kind, table.get("draft") is True)


def _texts(value: object, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"{name!r} is not a list of strings")
    return value
