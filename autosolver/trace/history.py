"""The history: every game that was played, in one SQLite file that several runs may share."""

import contextlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from autosolver import schemas, storage
from autosolver.bot.events import Event, GameOver, Note, PlayedOut, Subscriber, Visit
from autosolver.bot.result import GameResult, Outcome, now
from autosolver.errors import InputError

VERSION = 1
PRACTICE, WINDOW = "practice", "window"
"""The names of the sites that have no lasting address."""
LOCK_S = 5.0
"""How long another run's lock is waited for."""

_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS games (
        id INTEGER PRIMARY KEY, site TEXT NOT NULL, started TEXT NOT NULL, outcome TEXT NOT NULL,
        guesses INTEGER NOT NULL, seconds REAL NOT NULL, line TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS played_out (site TEXT PRIMARY KEY, at TEXT NOT NULL);
    PRAGMA user_version = {VERSION};
"""
_OF_SITE = "WHERE :site IS NULL OR site = :site"


class PastGame(NamedTuple):
    """A row of the history. `line` is the game as `play --json` printed it."""

    site: str
    started: str
    outcome: str
    guesses: int
    seconds: float
    line: str

    def fields(self) -> dict[str, Any]:
        with schemas.reading(f"a game in the history {history_path()}"):
            return schemas.convert(json.loads(self.line), dict[str, Any])


@dataclass
class Standing:
    """How the bot has done on one site."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    guesses_in_wins: int = 0
    seconds_in_wins: float = 0.0
    latest: str = ""
    """When the latest game began."""
    played_out: str = ""
    """When a run last found that the site's game was done already, if none was played since."""
    failures: list[PastGame] = field(default_factory=list)
    """The games that were not won, oldest first."""

    def count(self, outcome: str, guesses: int, seconds: float) -> None:
        """Add a game to the totals."""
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


class HistoryWriter:
    """A subscriber that puts each game in the history. Any that it cannot, it tries again later."""

    def __init__(self, subscriber: Subscriber) -> None:
        self._subscriber, self._site = subscriber, ""
        self._unsaved: list[tuple[str, GameResult]] = []

    def __call__(self, event: Event) -> None:
        match event:
            case Visit(site):
                self._site = site
            case GameOver(game) if self._unsaved:  # the user has been warned, and has waited once
                self._unsaved.append((self._site, game))
                with contextlib.suppress(InputError):
                    self._save(lock_s=0)
            case GameOver(game):
                self._unsaved.append((self._site, game))
                with self._warning("Play goes on, and the file is left as it is"):
                    self._save(LOCK_S)
            case PlayedOut():
                with self._warning("The file is left as it is"), _opened(LOCK_S) as database:
                    database.execute("REPLACE INTO played_out VALUES (?, ?)", (self._site, now()))

    def close(self) -> None:
        """Try once more to save what is left."""
        if self._unsaved:
            with self._warning(f"It lacks {len(self._unsaved)} of this run's games"):
                self._save(LOCK_S)

    def _save(self, lock_s: float) -> None:
        add_games(self._unsaved, lock_s)
        self._unsaved.clear()

    @contextlib.contextmanager
    def _warning(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._subscriber(Note(f"{error}. {consequence}", is_warning=True))


def history_path() -> Path:
    return storage.data_folder() / "history.sqlite"


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M:%S}"


def add_games(games: list[tuple[str, GameResult]], lock_s: float = LOCK_S) -> None:
    """Add games, each with its site: all of them, or none."""
    with _opened(lock_s) as database:
        for site, game in games:
            stored = replace(
                game.as_stored(), recording=game.recording and game.recording.resolve()
            )
            line = json.dumps(stored.to_json())
            row = PastGame(site, game.started, game.outcome, len(game.guesses), game.seconds, line)
            database.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)


def past_games(site: str | None = None) -> list[PastGame]:
    """The games of one site or of all, oldest first."""
    query = f"SELECT {', '.join(PastGame._fields)} FROM games {_OF_SITE} ORDER BY started, id"
    return [PastGame(*row) for row in _select(query, site)]


def standings(site: str | None = None) -> dict[str, Standing]:
    """The standing of one site or of each, from the site that was played last."""
    sites: dict[str, Standing] = defaultdict(Standing)
    for game in past_games(site):
        standing = sites[game.site]
        standing.count(game.outcome, game.guesses, game.seconds)
        standing.latest = game.started
        if game.outcome != Outcome.WON:
            standing.failures.append(game)
    for name, at in _select(f"SELECT site, at FROM played_out {_OF_SITE}", site):
        sites[name].played_out = at if at > sites[name].latest else ""
    order = sorted(sites, key=lambda name: sites[name].played_out or sites[name].latest)
    return {name: sites[name] for name in reversed(order)}


def _select(query: str, site: str | None) -> list[Any]:
    if not history_path().exists():
        return []
    with _opened(LOCK_S) as database:
        return database.execute(query, {"site": site}).fetchall()


@contextlib.contextmanager
def _opened(lock_s: float) -> Iterator[sqlite3.Connection]:
    """The history, in one transaction. A file that cannot be used is left as it is."""
    path = history_path()
    try:
        storage.private_folder(path.parent)
        with contextlib.suppress(OSError):  # one that is read-only can still be read
            path.open("ab").close()
            path.chmod(0o600)
        with contextlib.closing(sqlite3.connect(path, lock_s)) as database, database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if not version:
                database.executescript(_SCHEMA)
            elif version != VERSION:
                raise InputError(
                    f"the history {path} has version {version}, and this release reads {VERSION}"
                )
            yield database
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"cannot use the history {path}: {error}") from error
