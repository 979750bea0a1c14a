"""One self-contained HTML page: a summary, failures first, and each game's timeline."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from autosolver.bot.result import Outcome
from autosolver.pages import render
from autosolver.storage import write_atomically
from autosolver.trace.history import Line
from autosolver.trace.timeline import Moment, Timeline
from autosolver.vision.files.labels import Finding, Label
from autosolver.vision.geometry import Frame
from autosolver.vision.reading import Reading

_OWN_CODE = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
POLICY = f"{_OWN_CODE}; img-src data:"
LIVE_POLICY = f"{_OWN_CODE}; img-src data: 'self'; connect-src 'self'"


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
    """Of each board."""
    moments: list[dict[str, object]] = field(default_factory=list)

    @classmethod
    def of_game(cls, site: str, name: str, line: Line, moments: Sequence[Moment] = ()) -> Self:
        difference = line.get("difference")
        pace = f"{len(line['guesses'])} guesses, {line['seconds']:.1f} s"
        return cls(
            site,
            name,
            "differs" if difference else line["outcome"],
            bool(difference) or line["outcome"] != Outcome.WON,
            difference or line["reason"] or pace,
            line["guesses"],
            [board["marks"] for board in line["boards"]],
            [moment.shown for moment in moments],
        )

    @classmethod
    def of_image(cls, path: Path, frame: Frame | None, reading: Reading, label: Label) -> Self:
        timeline, verdict = Timeline(), label.verdict(reading)
        detail = f"The {'draft ' * label.is_draft}label has {label}."
        if frame is not None:
            timeline.add_reading(
                Moment(path.name, f"Read as {repr(reading)[1:-1]}. {detail}"), frame, reading
            )
        longest = max((board.words for board in reading.boards), key=len, default=())
        return cls(
            str(path.parent),
            path.name,
            verdict,
            verdict != Finding.RIGHT,
            "; ".join([*reading.problems, detail]),
            [word or "?" for word in longest],
            [board.marks for board in reading.boards],
            [moment.shown for moment in timeline.moments],
        )

    @property
    def summary(self) -> dict[str, object]:
        return {**vars(self), "moments": len(self.moments)}


def report_page(
    title: str, entries: Sequence[Entry], standings: Mapping[str, str], live: str = ""
) -> str:
    """`standings` has a line for each site. `live` is where a live page asks for its games."""
    summary = {"sites": list(standings.items()), "entries": [each.summary for each in entries]}
    policy = LIVE_POLICY if live else POLICY
    return render(
        "report.html", title=title, summary=summary, entries=entries, live=live, policy=policy
    )


def write_report(
    path: Path, title: str, entries: Sequence[Entry], standings: Mapping[str, str] | None = None
) -> None:
    html = report_page(title, entries, tallies(entries) if standings is None else standings)
    write_atomically(path, html.encode(errors="replace"))  # a file name need not be valid text


def tallies(entries: Sequence[Entry]) -> dict[str, str]:
    counts: dict[str, Counter[str]] = {}
    for entry in entries:
        counts.setdefault(entry.site, Counter())[entry.status] += 1
    return {
        site: ", ".join(f"{count:,} {status}" for status, count in each.most_common())
        for site, each in counts.items()
    }
