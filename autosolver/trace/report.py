"""One self-contained HTML page: the failures, the totals, and each game's timeline."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Self

from autosolver.bot.result import Outcome
from autosolver.game.words.scripts import written
from autosolver.pages import render
from autosolver.storage import write_atomically
from autosolver.trace.history import GameFields
from autosolver.trace.timeline import Moment, Outline, Timeline
from autosolver.vision.files.labels import Finding, Label
from autosolver.vision.geometry import Box, Frame
from autosolver.vision.reading import Reading

POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
LIVE_POLICY = f"{POLICY}; connect-src 'self'"


@dataclass(frozen=True)
class Entry:
    """A game or a screenshot, as a line of the summary."""

    site: str
    name: str
    status: str
    is_failure: bool
    detail: str = ""
    words: Sequence[str] = ()
    marks: Sequence[Sequence[str]] = ()
    """Those of each board."""
    moments: Sequence[Moment] = ()
    advice: str = ""
    elsewhere: str = ""
    """Where the timeline can be had, if the page lacks it."""
    counted: Sequence[tuple[str, str]] = ()
    """What it adds to the totals, as headings with a status. By default, its site with its own."""

    @classmethod
    def of_game(
        cls, site: str, name: str, line: GameFields, moments: Sequence[Moment] = ()
    ) -> Self:
        difference, folder = line.get("difference"), line["recording"]
        pace = f"{len(line['guesses'])} guesses, {line['seconds']:.1f} s"
        return cls(
            site,
            name,
            "differs" if difference else line["outcome"],
            bool(difference) or line["outcome"] != Outcome.WON,
            difference or line["reason"] or pace,
            line["guesses"],
            [board["marks"] for board in line["boards"]],
            moments,
            line.get("advice", ""),
            f"To see it: autosolver replay {shlex.quote(folder)} --report game.html"
            if folder and Path(folder).is_dir()
            else "It has no recording. `play --record DIR` keeps one of every game.",
        )

    @classmethod
    def of_image(cls, path: Path, frame: Frame | None, reading: Reading, label: Label) -> Self:
        timeline, verdict = Timeline(), label.verdict(reading)
        wrong = list(mismatches(reading, label)) if verdict == Finding.WRONG else []
        told = [text for text, _ in wrong] or [f"the label has {label}"]
        detail = "; ".join([*reading.problems, *told, *["the label is a draft"] * label.is_draft])
        if frame is not None:
            outlines = [Outline(box, "mismatch", text) for text, box in wrong if box]
            timeline.add_reading(Moment(path.name, detail, outlines=outlines), frame, reading)
        longest = max((board.words for board in reading.boards), key=len, default=())
        spelt = [("Words", each) for each in label.judge_words(reading)]
        return cls(
            str(path.parent),
            path.name,
            verdict,
            verdict != Finding.RIGHT,
            detail,
            [word or "?" for word in longest],
            [board.marks for board in reading.boards],
            timeline.moments,
            counted=[("Images", label.judge(reading)), *spelt],
        )

    def line(self, number: int) -> dict[str, object]:
        """The entry as the page's script takes it, with only the number of its moments."""
        return {**vars(self), "id": number, "moments": len(self.moments)}


def mismatches(reading: Reading, label: Label) -> Iterator[tuple[str, Box | None]]:
    """Each way in which a reading differs from its label, and where that is on the image."""

    def told(place: str, read: object, labelled: object) -> str:
        return f"{place}: read as {read}, but the label has {labelled}"

    if len(reading.boards) != len(label.boards):
        yield told("boards", len(reading.boards), len(label.boards)), None
        return
    guesses = label.guesses if Finding.WRONG in label.judge_words(reading) else ()
    for number, (board, truth) in enumerate(zip(reading.boards, label.boards, strict=True), 1):
        for row, (read, labelled) in enumerate(zip_longest(board.marks, truth, fillvalue="")):
            place = f"board {number}, " * (len(label.boards) > 1) + f"row {row + 1}"
            tiles = board.grid.rows[row] if row < board.rows else ()
            box = Box.around(tiles) if tiles else None
            if len(read) != len(labelled):
                yield told(place, read or "unscored", labelled or "no such row"), box
                continue
            for at, (mark, right) in enumerate(zip(read, labelled, strict=True)):
                if mark != right:
                    yield told(f"{place}, tile {at + 1}", mark, right), tiles[at]
            for guess in guesses[row : row + 1]:
                if (word := board.words[row]) and word != guess and "?" not in guess:
                    yield told(place, written(word), written(guess)), box


def summary_of(
    entries: Sequence[Entry], totals: Mapping[str, str] | None = None, notice: str = ""
) -> dict[str, object]:
    """The totals as the page's script takes them. `notice` says what the list leaves out."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        for heading, status in entry.counted or [(entry.site, entry.status)]:
            counts[heading][status] += 1
    totals = totals or {
        heading: ", ".join(f"{count:,} {status}" for status, count in each.most_common())
        for heading, each in counts.items()
    }
    return {"totals": list(totals.items()), "notice": notice}


def report_page(
    title: str, entries: Sequence[Entry], summary: dict[str, object], live: str = ""
) -> str:
    """The page's HTML. `live` is where a live page asks for its games."""
    return render(
        "report.html",
        title=title,
        summary=summary | {"entries": [each.line(at) for at, each in enumerate(entries)]},
        timelines=[[moment.shown for moment in each.moments] for each in entries],
        live=live,
        policy=LIVE_POLICY if live else POLICY,
    )


def write_report(
    path: Path,
    title: str,
    entries: Sequence[Entry],
    totals: Mapping[str, str] | None = None,
    notice: str = "",
) -> None:
    """Write a report. `totals` has a line for each site, if the entries are not all its games."""
    html = report_page(title, entries, summary_of(entries, totals, notice))
    write_atomically(path, html.encode(errors="replace"))  # a file name need not be valid text
