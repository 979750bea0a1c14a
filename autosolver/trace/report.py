"""One self-contained HTML page: the failures, the totals, and each game's timeline."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, Self

from autosolver.bot.result import Outcome
from autosolver.game.words.scripts import written
from autosolver.pages import render
from autosolver.trace.timeline import Moment, Outline, Timeline
from autosolver.vision.files.labels import Finding, Label
from autosolver.vision.geometry import Box, Frame
from autosolver.vision.reading import Reading

POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
LIVE_POLICY = f"{POLICY}; connect-src 'self'"

Totals = Sequence[tuple[str, str]]
"""The headings of a report's totals, each with its line."""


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
    """The marks of each board."""
    moments: Sequence[Moment] = ()
    advice: str = ""
    elsewhere: str = ""
    """Where the timeline can be had, if the page lacks it."""

    @classmethod
    def of_game(
        cls, site: str, name: str, game: Mapping[str, Any], moments: Sequence[Moment] = ()
    ) -> Self:
        """The entry for a game, from the fields of `play --json` or `replay --json`."""
        difference, folder = game.get("difference"), game["recording"]
        pace = f"{len(game['guesses'])} guesses, {game['seconds']:.1f} s"
        return cls(
            site,
            name,
            "differs" if difference else game["outcome"],
            bool(difference) or game["outcome"] != Outcome.WON,
            difference or game["reason"] or pace,
            game["guesses"],
            [board["marks"] for board in game["boards"]],
            moments,
            game.get("advice", ""),
            f"To see it: autosolver replay {shlex.quote(folder)} --report game.html"
            if folder and Path(folder).is_dir()
            else "It has no recording. `play --record DIR` keeps one of every game.",
        )

    @classmethod
    def of_image(cls, path: Path, frame: Frame | None, reading: Reading, label: Label) -> Self:
        """The entry for a screenshot, with outlines where its reading differs from its label."""
        timeline, verdict = Timeline(), label.verdict(reading)
        wrong = list(mismatches(reading, label)) if verdict == Finding.WRONG else []
        told = [text for text, _ in wrong] or [f"the label has {label}"]
        detail = "; ".join([*reading.problems, *told, *["the label is a draft"] * label.is_draft])
        if frame is not None:
            outlines = [Outline(box, "mismatch", text) for text, box in wrong if box]
            timeline.add_reading(Moment(path.name, detail, outlines=outlines), frame, reading)
        longest = max((board.words for board in reading.boards), key=len, default=())
        words, marks = [word or "?" for word in longest], [board.marks for board in reading.boards]
        site, is_failure = str(path.parent), verdict != Finding.RIGHT
        return cls(site, path.name, verdict, is_failure, detail, words, marks, timeline.moments)

    def for_page(self, number: int) -> dict[str, object]:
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


def tally(statuses: Iterable[str]) -> str:
    """How often each status occurs, as in "2 won, 1 lost"."""
    return ", ".join(f"{count:,} {status}" for status, count in Counter(statuses).most_common())


def site_totals(entries: Sequence[Entry]) -> Totals:
    sites = dict.fromkeys(entry.site for entry in entries)
    return [(site, tally(each.status for each in entries if each.site == site)) for site in sites]


def report_page(
    title: str, entries: Sequence[Entry], totals: Totals, notice: str = "", live: str = ""
) -> bytes:
    """The page's HTML.

    `notice` says what the list leaves out, and `live` is where a live page asks for its games.
    """
    lines = [entry.for_page(number) for number, entry in enumerate(entries)]
    html = render(
        "report.html",
        title=title,
        summary={"entries": lines, "totals": totals, "notice": notice},
        timelines=[[moment.for_page for moment in entry.moments] for entry in entries],
        live=live,
        policy=LIVE_POLICY if live else POLICY,
    )
    return html.encode(errors="replace")  # a file name need not be valid text
