"""`autosolver read`: screenshots in, marks and words out."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autosolver.cli import options
from autosolver.cli.output import console, emit, printable, tiles, warn
from autosolver.errors import InputError, MachineError

if TYPE_CHECKING:
    from autosolver.api.read import Picture, Reader
    from autosolver.vision.geometry import Frame
    from autosolver.vision.reading import Reading

Readings = Iterable[tuple["Frame | None", "Reading"]]
STATUS_STYLES = {"ok": "green", "unsure": "yellow", "no-board": "yellow", "error": "bold red"}
EXIT_CODES = {"ok": 0, "unsure": 1, "no-board": 1, "error": InputError.exit_code}


def read(
    images: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="IMAGE...", help="Images, GIFs or videos. -: stdin.", readable=False
        ),
    ] = None,
    clipboard: Annotated[bool, typer.Option("--clipboard", help="Read what was copied.")] = False,
    guesses: Annotated[
        str,
        typer.Option(metavar="WORDS", help="The rows' words, as in crane,?,moist; ? is read."),
    ] = "",
    annotate: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each image with its reading drawn on.")
    ] = None,
    check: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="DIR", help="Compare a folder's images with their labels. Repeatable."
        ),
    ] = None,
    report: options.Report = None,
    profile: options.ProfileName = None,
    lang: options.Lang = "en",
    allowed: options.Allowed = None,
    answers: options.Answers = None,
    as_json: options.Json = False,
) -> None:
    """Read the marks and words in screenshots, or say why not.

    Example: autosolver read shot.png --annotate seen
    """
    from autosolver.api.read import Reader
    from autosolver.game.words.sources import WordSource

    if bool(images or clipboard) == bool(check):
        raise InputError("give either images or --check DIR, as in: autosolver read shot.png")
    if report and not check:
        raise InputError("--report goes with --check DIR. --annotate DIR draws on single images")
    reader = Reader(WordSource(lang, allowed, answers), profile, guesses)
    if check:
        raise typer.Exit(_check(check, reader, annotate, report, as_json))
    pictures = [*map(_named, images or ()), *(_copied() if clipboard else ())]
    raise typer.Exit(_show(_read_all(pictures, reader, annotate), as_json))


def _named(path: Path) -> "tuple[str, Picture]":
    from autosolver.vision.files.images import LIMIT_BYTES

    if str(path) != "-":
        return str(path), path
    if not sys.stdin or sys.stdin.isatty():
        raise InputError("- reads an image from a pipe, as in: autosolver read - < shot.png")
    return "-", sys.stdin.buffer.read(LIMIT_BYTES)


def _copied() -> "list[tuple[str, Picture]]":
    from PIL import ImageGrab

    try:
        copied = ImageGrab.grabclipboard()
    except (NotImplementedError, OSError) as error:
        raise MachineError(f"cannot get at the clipboard: {error}") from error
    if not copied:
        raise InputError("the clipboard holds no image")
    return (
        [(name, name) for name in copied] if isinstance(copied, list) else [("clipboard", copied)]
    )


def _read_all(
    pictures: "Iterable[tuple[str, Picture]]", reader: "Reader", folder: Path | None
) -> "Iterator[tuple[Frame | None, Reading]]":
    """Read each picture. One that cannot be read gets an `error`, and the rest go on."""
    from dataclasses import replace

    from autosolver.vision.files.annotate import annotate
    from autosolver.vision.files.images import save_image
    from autosolver.vision.reading import Reading, Status

    stems: Counter[str] = Counter()
    for name, picture in pictures:
        try:
            frame, reading = reader.read(picture)
        except InputError as error:
            yield None, Reading(Status.ERROR, problems=(str(error),), file=name)
            continue
        if folder:
            stem = Path(name).stem
            stems[stem.lower()] += 1
            copy = stems[stem.lower()]
            save_image(
                annotate(frame, reading), folder / f"{stem}.read{copy if copy > 1 else ''}.png"
            )
        yield frame, replace(reading, file=name)


def _show(readings: Readings, as_json: bool) -> int:
    code = 0
    for _, reading in readings:
        code = max(code, EXIT_CODES[reading.status])
        if as_json:
            emit(reading.to_json())
        else:
            _print(reading)
    return code


def _print(reading: "Reading") -> None:
    from rich.text import Text

    screen = console()
    status = reading.status.value, STATUS_STYLES[reading.status]
    screen.print(Text.assemble(f"{printable(reading.file)}: ", status))
    for problem in reading.problems:
        screen.print(f"  {printable(problem)}")
    for number, board in enumerate(reading.boards, 1):
        if len(reading.boards) > 1:
            screen.print(f"  board {number}")
        for word, marks in board.scored:
            screen.print(Text("  ") + tiles(word, marks))
        if board.pending:
            screen.print(f"  typed: {board.pending}")
        if not board.marks:
            screen.print("  no scored row")


def _check(
    folders: list[Path],
    reader: "Reader",
    annotated: Path | None,
    report: Path | None,
    as_json: bool,
) -> int:
    """Compare images with their labels. The code is 1 unless all are right and no word wrong."""
    from autosolver.trace.report import Entry, write_report
    from autosolver.vision.files.labels import Finding, images_in, labelled_images, load_label

    labels = {path: load_label(path) for folder in folders for path in labelled_images(folder)}
    images: Counter[Finding] = Counter()
    words: Counter[Finding] = Counter()
    entries = []
    readings = _read_all(map(_named, labels), reader, annotated)
    for (path, label), (frame, reading) in zip(labels.items(), readings, strict=True):
        verdict, spelt = label.judge(reading), label.judge_words(reading)
        images[verdict] += 1
        words.update(spelt)
        entries += [Entry.of_image(path, frame, reading, label)] if report else []
        if as_json:
            judged = {"verdict": verdict, "word_verdicts": spelt, "draft": label.is_draft}
            emit(reading.to_json() | judged)
        elif label.verdict(reading) != Finding.RIGHT:
            _print(reading)
            console().print(f"  but the label has: {printable(label)}")
    for name, count in (("images", images), ("words", words)):
        parts = ", ".join(f"{count[verdict]} {verdict}" for verdict in Finding)
        console(stderr=as_json).print(f"{count.total()} {name}: {parts}")
    unlabelled = [path for folder in folders for path in images_in(folder) if path not in labels]
    drafts = [path for path, label in labels.items() if label.is_draft]
    for what, paths in (
        ("not checked, for want of a label", unlabelled),
        ("checked only against a draft", drafts),
    ):
        if paths:
            warn(f"{len(paths)} {what}: {', '.join(map(str, paths))}")
    if report:
        entries += [Entry(str(p.parent), p.name, "unchecked", True, "no label") for p in unlabelled]
        write_report(report, "Screenshots", entries)
    return int(images[Finding.RIGHT] < images.total() or words[Finding.WRONG] > 0)
