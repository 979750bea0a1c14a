"""`autosolver.replay`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autosolver.bot.events import GameOver, Note, Step, Subscriber, Visit, log
from autosolver.bot.result import GameResult
from autosolver.errors import InputError
from autosolver.game.words.lists.reader import Words
from autosolver.game.words.sources import WordSource
from autosolver.model.constraints.disputes import scoring_notes
from autosolver.trace.events import LOG
from autosolver.trace.recording import load_recording, recorded_games
from autosolver.trace.replay import Replay, first_difference
from autosolver.trace.report import Entry, write_report
from autosolver.trace.screenshots import replay_screenshots
from autosolver.trace.timeline import Timeline
from autosolver.vision.colours.profile import load_profile

PathGiven = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class ReplayResult(GameResult):
    """A replayed game. The attributes are the fields of `replay --json`."""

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
    read: Subscriber,
) -> tuple[list[ReplayResult], list[InputError]]:
    """Replay every game that can be, and say why each other cannot. The report lists both."""
    results, errors, entries = [], [], []
    names: dict[str, str] = {}
    for game in list(_games(folders)):
        read(Visit(str(game)))
        timeline = Timeline() if report else None
        try:
            result = replay_game(game, timeline, read, source, profile)
        except InputError as error:
            errors.append(error)
            entries.append(Entry(str(game.parent), game.name, "damaged", True, str(error)))
            continue
        result = replace(result, notes=(*result.notes, *scoring_notes(result.boards)))
        read(GameOver(result))
        results.append(result)
        if timeline:
            address = result.url or str(game.parent)
            name = " · ".join(dict.fromkeys(filter(None, [timeline.title, address])))
            site = names.setdefault(address, name)
            entries.append(Entry.of_game(site, game.name, result.to_json(), timeline.moments))
    if report and entries:
        write_report(Path(report), "Replay", entries)
    return results, errors


def _games(places: Sequence[PathGiven]) -> Iterator[Path]:
    for path in map(Path, places):
        yield from [path] if path.is_file() else recorded_games(path) or [path]


def replay_game(
    game: Path,
    timeline: Timeline | None,
    read: Subscriber,
    source: WordSource,
    profile: str | None = None,
) -> ReplayResult:
    """Replay one recording, or else screenshots, and add what happens to a timeline."""
    if not (game / LOG).exists():
        colours = load_profile(profile) if profile else None
        result, difference = replay_screenshots(game, source, colours, timeline)
        return ReplayResult(**vars(result), folder=game, difference=difference)

    def on_step(step: Step) -> None:
        read(step)
        if timeline:
            timeline.step(step)

    recording = load_recording(game)
    player = Replay(recording)
    result = player.run(on_step)
    if timeline:
        timeline.end(result, player.state.page.frame)
    if recording.end.is_over_cap:
        read(Note(f"{game} reached its size limit, so some of its steps were not checked", True))
    return ReplayResult(**vars(result), folder=game, difference=first_difference(recording, result))
