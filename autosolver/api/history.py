"""The history's report."""

from collections.abc import Callable
from pathlib import Path

from autosolver.bot.events import GameOver
from autosolver.errors import InputError
from autosolver.storage import write_atomically
from autosolver.trace import history
from autosolver.trace.recording import load_recording
from autosolver.trace.replay import replay_recording
from autosolver.trace.report import Entry, report_page
from autosolver.trace.timeline import Timeline

MOST_WINS, MOST_FAILURES = 100, 1000
MOST_TIMELINES = 30
"""The most games that get a timeline. Each takes a replay, and about a megabyte of the page."""


def write_history_report(path: Path, site: str | None, warn: Callable[[str], object]) -> None:
    """Write the latest games and every site's standing. The first recorded ones get a timeline."""
    games = history.past_games(site)[::-1]
    listed = [game for game in games if game.outcome != "won"][:MOST_FAILURES]
    listed += [game for game in games if game.outcome == "won"][:MOST_WINS]
    entries, timelines = [], 0
    for game in listed:
        fields, timeline = game.fields(), Timeline()
        folder = fields["recording"]
        try:
            if timelines < MOST_TIMELINES and folder and Path(folder).is_dir():
                recording = load_recording(Path(folder))
                if recording.end.started == game.started:  # or else the folder has been used again
                    timeline(GameOver(replay_recording(recording, timeline)))
        except InputError as error:
            warn(str(error))
        timelines += bool(timeline.moments)
        name = history.local_time(game.started)
        entries.append(Entry.of_game(game.site, name, fields, timeline.moments))
    older = len(games) - len(listed)
    notice = f"{older:,} older games are not listed. `autosolver history --json` has them all."
    totals = [(name, str(standing)) for name, standing in history.standings(site).items()]
    write_atomically(path, report_page("History", entries, totals, notice if older else ""))
