"""`autosolver read`: screenshots in, marks and words out."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say, tiles, warn
from autosolver.errors import InputError, MachineError
from autosolver.storage import write_atomically

if TYPE_CHECKING:
    from autosolver.api.read import Picture, Reader
    from autosolver.vision.geometry import Frame
    from autosolver.vision.reading import Reading

STATUS_STYLES = {"ok": "green", "unsure": "yellow", "no-board": "yellow", "error": "bold red"}
EXIT_CODES = {"ok": 0, "unsure": 1, "no-board": 1, "error": InputError.exit_code}


def read(
    images: Annotated[
        list[Path] | None,
        Argument(metavar="IMAGE", help="Images, GIFs or videos; - for stdin.", readable=False),
    ] = None,
    clipboard: Annotated[bool, Option("--clipboard", help="Read what was copied.")] = False,
    guesses: Annotated[
        str, Option(metavar="WORDS", help="The words, if known, as in crane,?,moist.")
    ] = "",
    annotate: Annotated[
        Path | None, Option(metavar="DIR", help="Save each image with its reading drawn on.")
    ] = None,
    check: Annotated[
        list[Path] | None,
        Option(metavar="DIR", help="Check images against their labels. Repeatable."),
    ] = None,
    report: opt.Report = None,
    profile: opt.ProfileName = None,
    lang: opt.Lang = "en",
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    as_json: opt.Json = False,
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
        raise Exit(_check(check, reader, annotate, report, as_json))
    pictures = [*map(_named, images or ()), *(_copied() if clipboard else ())]
    code = 0
    for _, reading in _read_all(pictures, reader, annotate):
        code = max(code, EXIT_CODES[reading.status])
        if as_json:
            emit(reading.to_json())
        else:
            _print(reading)
    raise Exit(code)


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
    return [(n, n) for n in copied] if isinstance(copied, list) else [("clipboard", copied)]


def _read_all(
    pictures: "Iterable[tuple[str, Picture]]", reader: "Reader", folder: Path | None
) -> "Iterator[tuple[Frame | None, Reading]]":
    """Read each picture. One that cannot be read gets an `error`, and the rest go on."""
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
            copy = stems[stem.lower()] if stems[stem.lower()] > 1 else ""
            save_image(annotate(frame, reading), folder / f"{stem}.read{copy}.png")
        yield frame, replace(reading, file=name)


def _print(reading: "Reading") -> None:
    say(f"{reading.file}: ", (reading.status, STATUS_STYLES[reading.status]))
    for problem in reading.problems:
        say(f"  {problem}")
    for number, board in enumerate(reading.boards, 1):
        if len(reading.boards) > 1:
            say(f"  board {number}")
        for word, marks in board.scored:
            say("  ", *tiles(word, marks))
        if board.pending:
            say(f"  typed: {board.pending}")
        if not board.marks:
            say("  no scored row")


def _check(
    folders: list[Path], reader: "Reader", drawn: Path | None, report: Path | None, as_json: bool
) -> int:
    """Compare images with their labels. The code is 1 unless all are right and no word wrong."""
    from autosolver.trace.report import Entry, report_page, tally
    from autosolver.vision.files.labels import Finding, images_in, labelled_images, load_label

    labels = {path: load_label(path) for folder in folders for path in labelled_images(folder)}
    images, words, entries = [], [], []
    readings = _read_all(map(_named, labels), reader, drawn)
    for (path, label), (frame, reading) in zip(labels.items(), readings, strict=True):
        images.append(verdict := label.judge(reading))
        words += (spelt := label.judge_words(reading))
        entries += [Entry.of_image(path, frame, reading, label)] if report else []
        if as_json:
            judged = {"verdict": verdict, "word_verdicts": spelt, "draft": label.is_draft}
            emit(reading.to_json() | judged)
        elif label.verdict(reading) != Finding.RIGHT:
            _print(reading)
            say(f"  but the label has: {label}")
    for name, found in (("images", images), ("words", words)):
        counts = ", ".join(f"{found.count(each)} {each}" for each in Finding)
        say(f"{len(found)} {name}: {counts}", stderr=as_json)
    if unlabelled := [p for folder in folders for p in images_in(folder) if p not in labels]:
        warn(f"{len(unlabelled)} not checked, for want of a label: {_listed(unlabelled)}")
    if drafts := [path for path, label in labels.items() if label.is_draft]:
        warn(f"{len(drafts)} checked only against a draft: {_listed(drafts)}")
    if report:
        entries += [Entry(str(p.parent), p.name, "unchecked", True, "no label") for p in unlabelled]
        totals = [("Images", tally(images)), ("Words", tally(words) or "none is labelled")]
        write_atomically(report, report_page("Screenshots", entries, totals))
    return int(images.count(Finding.RIGHT) < len(images) or Finding.WRONG in words)


def _listed(paths: list[Path]) -> str:
    return ", ".join(map(str, paths))
