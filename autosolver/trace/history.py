"""The history: every game that was played, in one SQLite file that several runs may share."""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from autosolver import storage
from autosolver.bot.events import Event, GameOver, PlayedOut, Visit
from autosolver.bot.result import GameResult, Outcome, now
from autosolver.errors import InputError

VERSION = 1
PRACTICE, WINDOW = "practice", "window"
"""The sites of games that have no lasting address."""
LOCK_S = 5.0
"""How long another run's lock is waited for."""
LATEST_FAILURES = 3

_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, site TEXT NOT NULL, started TEXT NOT NULL, outcome TEXT NOT NULL,
        guesses INTEGER NOT NULL, seconds REAL NOT NULL, line TEXT NOT NULL
    )""",
    "CREATE TABLE played_out (site TEXT PRIMARY KEY, at TEXT NOT NULL)",
    f"PRAGMA user_version = {VERSION}",
)
_OF_SITE = "WHERE :site IS NULL OR site = :site"

GameFields = dict[str, Any]
"""The fields of `play --json`."""


@dataclass
class Standing:
    """How the bot has done on one site."""

    site: str
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    guesses_in_wins: int = 0
    seconds_in_wins: float = 0.0
    latest: str = ""
    played_out: str = ""
    """When a run last found that the site's game was done already, if none was played since."""
    failures: list[GameFields] = field(default_factory=list)
    """The latest games that were not won, latest first."""

    def count(self, outcome: str, guesses: int, seconds: float) -> None:
        self.games += 1
        if outcome != Outcome.WON:
            self.streak = 0
            return
        self.wins += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        self.guesses_in_wins += guesses
        self.seconds_in_wins += seconds

    def __str__(self) -> str:
        line = f"{self.wins:,} of {self.games:,} won"
        if not self.wins:
            return line
        return (
            f"{line}. A win took {self.guesses_in_wins / self.wins:.2f} guesses and"
            f" {self.seconds_in_wins / self.wins:.1f} s."
            f" Streak: {self.streak}; best: {self.best_streak}"
        )


def history_path() -> Path:
    return storage.data_folder() / "history.sqlite"


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M:%S}"


def add_games(games: list[tuple[str, GameResult]], lock_s: float = LOCK_S) -> None:
    """Add games, each with its site: all of them, or none."""
    rows = [
        (site, g.started, g.outcome.value, len(g.guesses), g.seconds, _line(g)) for site, g in games
    ]
    with _opened(lock_s) as database:
        database.executemany("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows)


def _line(game: GameResult) -> str:
    """A game's JSON, with a recording that is to be found from any folder."""
    recording = game.recording and game.recording.resolve()
    return json.dumps(replace(game.as_stored(), recording=recording).to_json())


def note_played_out(site: str) -> None:
    with _opened() as database:
        database.execute("REPLACE INTO played_out VALUES (?, ?)", (site, now()))


class HistoryWriter:
    """Reads a run's events, and puts each game in the history. A failure to do so is warned of."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn, self._site = warn, ""
        self._unsaved: list[tuple[str, GameResult]] = []

    def __call__(self, event: Event) -> None:
        match event:
            case Visit(site):
                self._site = site
            case GameOver(game):  # games that could not be saved are tried again, without waiting
                has_failed = bool(self._unsaved)
                self._unsaved.append((self._site, game))
                self._save(
                    0 if has_failed else LOCK_S,
                    "" if has_failed else "Play goes on, and the file is left as it is",
                )
            case PlayedOut():
                try:
                    note_played_out(self._site)
                except InputError as error:
                    self._warn(str(error))

    def _save(self, lock_s: float, sequel: str) -> None:
        try:
            add_games(self._unsaved, lock_s)
            self._unsaved.clear()
        except InputError as error:
            if sequel:
                self._warn(f"{error}. {sequel}")

    def close(self) -> None:
        """Try once more to save what is left."""
        if self._unsaved:
            self._save(LOCK_S, f"It lacks {len(self._unsaved)} of this run's games")


def lines(site: str | None = None) -> list[str]:
    """The JSON line of each game, oldest first."""
    rows = _select(f"SELECT started, line FROM games {_OF_SITE}", site=site)
    return [line for _, line in sorted(rows, key=lambda row: row[0])]


def standings(site: str | None = None) -> list[Standing]:
    """The site that was played last comes first."""
    sites: dict[str, Standing] = {}
    missed: dict[str, list[int]] = {}
    query = (
        f"SELECT started, id, site, outcome, guesses, seconds FROM games {_OF_SITE} ORDER BY 1, 2"
    )
    for started, number, name, outcome, guesses, seconds in _select(query, site=site):
        standing = sites.get(name) or sites.setdefault(name, Standing(name))
        standing.count(outcome, guesses, seconds)
        standing.latest = started
        if outcome != Outcome.WON:
            missed.setdefault(name, []).append(number)
    shown = [number for numbers in missed.values() for number in numbers[-LATEST_FAILURES:]]
    query = "SELECT site, line FROM games WHERE id IN (SELECT value FROM json_each(:shown))"
    for name, line in _select(f"{query} ORDER BY started DESC", shown=json.dumps(shown)):
        sites[name].failures.append(parsed(line))
    for name, at in _select(f"SELECT site, at FROM played_out {_OF_SITE}", site=site):
        standing = sites.setdefault(name, Standing(name))
        standing.played_out = at if at > standing.latest else ""
    return sorted(sites.values(), key=lambda each: each.played_out or each.latest, reverse=True)


def latest(site: str | None, won: bool, count: int) -> list[tuple[str, GameFields]]:
    """The latest games that were won, or that were not, with their sites."""
    query = f"""SELECT site, line FROM (SELECT * FROM games {_OF_SITE})
        WHERE (outcome = 'won') = :won ORDER BY started DESC LIMIT :count"""
    return [(name, parsed(line)) for name, line in _select(query, site=site, won=won, count=count)]


def parsed(line: str) -> GameFields:
    try:
        return dict(json.loads(line))
    except ValueError as error:
        raise InputError(f"a game in the history {history_path()} is damaged: {error}") from error


def _select(query: str, **values: object) -> list[Any]:
    if not history_path().exists():
        return []
    with _opened() as database:
        return database.execute(query, values).fetchall()


@contextlib.contextmanager
def _opened(lock_s: float = LOCK_S) -> Iterator[sqlite3.Connection]:
    """The history, in one transaction. A file that cannot be used is left as it is."""
    path = history_path()
    try:
        storage.private_folder(path.parent)
        with contextlib.suppress(OSError):  # one that is read-only can still be read
            path.open("ab").close()
            path.chmod(0o600)
        with contextlib.closing(sqlite3.connect(path, lock_s)) as database, database:
            if not _version(database):
                _create(database)
            if (version := _version(database)) != VERSION:
                raise InputError(
                    f"the history {path} has version {version}, and this release reads {VERSION}"
                )
            yield database
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"cannot use the history {path}: {error}") from error


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _create(database: sqlite3.Connection) -> None:
    database.execute("BEGIN IMMEDIATE")
    if not _version(database):  # another run may have been quicker
        for statement in _SCHEMA:
            database.execute(statement)
