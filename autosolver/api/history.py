"""The history's report."""

from pathlib import Path

from autosolver.api.replay import replay_game
from autosolver.bot.events import Note, Reader
from autosolver.errors import InputError
from autosolver.game.words.sources import WordSource
from autosolver.trace import history
from autosolver.trace.recording import load_recording
from autosolver.trace.report import Entry, write_report
from autosolver.trace.timeline import Timeline

MOST_GAMES, MOST_FAILURES = 100, 30


def write_history_report(path: Path, site: str | None, read: Reader) -> None:
    """Every site's standing, and the latest games. Those that were recorded get a timeline."""
    games = history.latest(site, won=False, count=MOST_FAILURES)
    games += history.latest(site, won=True, count=MOST_GAMES - len(games))
    entries = [_entry(name, line, read) for name, line in games]
    write_report(
        path, "History", entries, {each.site: str(each) for each in history.standings(site)}
    )


def _entry(site: str, line: history.Line, read: Reader) -> Entry:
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
    return Entry.of_game(site, history.local_time(line["started"]), line, timeline.moments)
