"""`autosolver.replay`: stored games run through vision and the model again."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autosolver.bot.events import GameOver, Note, Subscriber, Visit, log, stream
from autosolver.bot.result import GameResult
from autosolver.errors import InputError
from autosolver.game.words.lists.reader import Words
from autosolver.game.words.sources import WordSource
from autosolver.model.constraints.disputes import scoring_notes
from autosolver.storage import write_atomically
from autosolver.trace.events import LOG
from autosolver.trace.recording import load_recording, recorded_games
from autosolver.trace.replay import first_difference, replay_recording
from autosolver.trace.report import Entry, report_page, site_totals
from autosolver.trace.screenshots import replay_screenshots
from autosolver.trace.timeline import Timeline
from autosolver.vision.colours.profile import load_profile

PathGiven = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class ReplayResult(GameResult):
    """A replayed game. Its attributes are the fields of `replay --json`."""

    folder: Path = Path()
    difference: str | None = None

    @property
    def matches(self) -> bool:
        return self.difference is None

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}; {self.difference or 'matches'}>"

    def to_json(self) -> dict[str, Any]:
        own = {"folder": str(self.folder), "matches": self.matches, "difference": self.difference}
        return super().to_json() | own


def replay(
    folder: PathGiven | Sequence[PathGiven],
    *,
    report: PathGiven | None = None,
    profile: str | None = None,
    lang: str = "en",
    allowed: Words | None = None,
    answers: Words | None = None,
) -> list[ReplayResult]:
    """Replay recordings, a folder of one game's screenshots, or a video. One result a game.

    A recording brings its own options. Those here are for screenshots and videos.
    """
    folders = [folder] if isinstance(folder, str | os.PathLike) else folder
    results, errors = replay_all(folders, report, WordSource(lang, allowed, answers), profile, log)
    if errors:
        raise errors[0]
    return results


def replay_all(
    folders: Sequence[PathGiven],
    report: PathGiven | None,
    source: WordSource,
    profile: str | None,
    subscriber: Subscriber,
) -> tuple[list[ReplayResult], list[InputError]]:
    """Replay every game that can be, and say why each other cannot. The report lists both."""
    paths = [Path(folder) for folder in folders]
    games = [game for p in paths for game in ([p] if p.is_file() else recorded_games(p) or [p])]
    results, errors, entries = [], [], []
    names: dict[str, str] = {}
    for game in games:
        timeline = Timeline() if report else None
        emit = stream(timeline, subscriber) if timeline else subscriber
        emit(Visit(str(game)))
        try:
            if (game / LOG).exists():
                recording = load_recording(game)
                found = replay_recording(recording, emit)
                difference = first_difference(recording, found)
                if recording.end.is_over_cap:
                    emit(Note(f"{game} reached its size limit, so it lacks some steps", True))
            else:
                colours = load_profile(profile) if profile else None
                found, difference = replay_screenshots(game, source, colours, timeline)
        except InputError as error:
            errors.append(error)
            entries.append(Entry(str(game.parent), game.name, "damaged", True, str(error)))
            continue
        found = replace(found, notes=(*found.notes, *scoring_notes(found.boards)))
        results.append(result := ReplayResult(**vars(found), folder=game, difference=difference))
        emit(GameOver(result))
        if timeline:
            address = result.url or str(game.parent)
            name = " · ".join(dict.fromkeys(filter(None, [timeline.title, address])))
            site = names.setdefault(address, name)
            entries.append(Entry.of_game(site, game.name, result.to_json(), timeline.moments))
    if report and entries:
        write_atomically(Path(report), report_page("Replay", entries, site_totals(entries)))
    return results, errors
