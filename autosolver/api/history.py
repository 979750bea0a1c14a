"""The history's report."""

from pathlib import Path

from autosolver.api.replay import replay_game
from autosolver.bot.events import Note, Subscriber
from autosolver.errors import InputError
from autosolver.game.words.sources import WordSource
from autosolver.trace import history
from autosolver.trace.recording import load_recording
from autosolver.trace.report import Entry, write_report
from autosolver.trace.timeline import Moment, Timeline

MOST_WINS, MOST_FAILURES = 100, 1000
MOST_TIMELINES = 30
"""Each takes a replay, and about a megabyte of the page."""


def write_history_report(path: Path, site: str | None, read: Subscriber) -> None:
    """Write the latest games and every site's standing. The first recorded ones get a timeline."""
    games = history.latest(site, won=False, count=MOST_FAILURES)
    games += history.latest(site, won=True, count=MOST_WINS)
    entries, timelines = [], 0
    for name, line in games:
        moments = _moments(line, read) if timelines < MOST_TIMELINES else []
        timelines += bool(moments)
        entries.append(Entry.of_game(name, history.local_time(line["started"]), line, moments))
    standings = history.standings(site)
    older = sum(each.games for each in standings) - len(entries)
    notice = f"{older:,} older games are not listed. `autosolver history --json` has them all."
    totals = {each.site: str(each) for each in standings}
    write_report(path, "History", entries, totals, notice if older > 0 else "")


def _moments(line: history.GameFields, read: Subscriber) -> list[Moment]:
    timeline, folder = Timeline(), Path(line["recording"] or "")
    try:  # a folder may have been emptied and used again
        if (
            line["recording"]
            and folder.is_dir()
            and load_recording(folder).end.started == line["started"]
        ):
            replay_game(folder, timeline, lambda _: None, WordSource())
    except InputError as error:
        read(Note(str(error), is_warning=True))
    return timeline.moments
