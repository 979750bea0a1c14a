"""`autosolver read`: screenshots in, marks and words out."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autosolver.cli import options
from autosolver.cli.output import console, emit, tiles
from autosolver.errors import InputError

if TYPE_CHECKING:
    from autosolver.vision.geometry import Frame
    from autosolver.vision.reading import Reading

Readings = Iterable[tuple[Path, "Reading"]]
STATUS_STYLES = {"ok": "green", "unsure": "yellow", "no-board": "yellow", "error": "bold red"}
EXIT_CODES = {"ok": 0, "unsure": 1, "no-board": 1, "error": InputError.exit_code}


def read(
    images: Annotated[
        list[Path] | None,
        typer.Argument(metavar="IMAGE...", help="PNG, JPEG or WebP files.", readable=False),
    ] = None,
    guesses: Annotated[
        str,
        typer.Option(metavar="WORDS", help="The rows' words, as in crane,?,moist; ? is read."),
    ] = "",
    annotate: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each image with its reading drawn on.")
    ] = None,
    check: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Compare a folder's images with their labels."),
    ] = None,
    profile: options.ProfileName = None,
    lang: options.Lang = "en",
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    as_json: options.Json = False,
) -> None:
    """Read the marks and words in screenshots, or say why not.

    Example: autosolver read shot.png --annotate seen
    """
    from autosolver.game.words.sources import WordSource
    from autosolver.vision.colours.profile import load_profile
    from autosolver.vision.files.labels import labelled_images
    from autosolver.vision.reader import read_frame

    if bool(images) == bool(check):
        raise InputError("give either images or --check DIR, as in: autosolver read shot.png")
    source = WordSource(lang, allowed, answers)
    source.lengths()
    known = load_profile(profile) if profile else None
    words = [None if w == "?" else source.fold(w) for w in re.findall(r"[^\s,]+", guesses)]
    paths = labelled_images(check) if check else images or []
    readings = _read_all(paths, lambda frame: read_frame(frame, source, known, words), annotate)
    raise typer.Exit(_check(paths, readings, as_json) if check else _show(readings, as_json))


def _read_all(
    paths: Iterable[Path], reader: "Callable[[Frame], Reading]", folder: Path | None
) -> "Iterator[tuple[Path, Reading]]":
    """A file that cannot be read gets an `error`, and the rest go on."""
    from autosolver.vision.files.annotate import annotate
    from autosolver.vision.files.images import load_image, save_image
    from autosolver.vision.reading import Reading, Status

    stems: Counter[str] = Counter()
    for path in paths:
        try:
            frame = load_image(path)
            reading = reader(frame)
        except InputError as error:
            yield path, Reading(Status.ERROR, problems=(str(error),))
            continue
        if folder:
            stems[path.stem.lower()] += 1
            copy = stems[path.stem.lower()]
            name = f"{path.stem}.read{copy if copy > 1 else ''}.png"
            save_image(annotate(frame, reading), folder / name)
        yield path, reading


def _show(readings: Readings, as_json: bool) -> int:
    code = 0
    for path, reading in readings:
        code = max(code, EXIT_CODES[reading.status])
        if as_json:
            emit({"file": str(path), **reading.to_json()})
        else:
            _print(path, reading)
    return code


def _print(path: Path, reading: "Reading") -> None:
    from rich.text import Text

    screen = console()
    screen.print(Text.assemble(f"{path}: ", (reading.status.value, STATUS_STYLES[reading.status])))
    for problem in reading.problems:
        screen.print(f"  {problem}")
    for number, board in enumerate(reading.boards, 1):
        if len(reading.boards) > 1:
            screen.print(f"  board {number}")
        for word, marks in board.rows:
            screen.print(Text("  ") + tiles(word, marks))
        if board.pending:
            screen.print(f"  typed: {board.pending}")
        if not board.marks:
            screen.print("  no scored row")


def _check(paths: list[Path], readings: Readings, as_json: bool) -> int:
    """Fails if an image is wrong or refused, or a word is wrong."""
    from autosolver.vision.files.labels import Verdict, load_label

    labels = {path: load_label(path) for path in paths}
    images: Counter[Verdict] = Counter()
    words: Counter[Verdict] = Counter()
    for path, reading in readings:
        verdict, spelt = labels[path].judge(reading), labels[path].judge_words(reading)
        images[verdict] += 1
        words.update(spelt)
        if as_json:
            emit(
                {"file": str(path), **reading.to_json(), "verdict": verdict, "word_verdicts": spelt}
            )
        elif verdict != Verdict.RIGHT or Verdict.WRONG in spelt:
            _print(path, reading)
            truth = " / ".join(" ".join(rows) for rows in labels[path].boards)
            console().print(f"  but the label has: {truth} {' '.join(labels[path].guesses)}")
    for name, count in (("images", images), ("words", words)):
        parts = ", ".join(f"{count[verdict]} {verdict}" for verdict in Verdict)
        console(stderr=as_json).print(f"{count.total()} {name}: {parts}")
    return int(images[Verdict.RIGHT] < images.total() or words[Verdict.WRONG] > 0)
