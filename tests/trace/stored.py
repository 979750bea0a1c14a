"""The recordings in fixtures/games, and copies of them to tamper with."""

import json
import shutil
from pathlib import Path

from autosolver.trace.recording import load_recording, recorded_games

GAMES = Path(__file__).parents[2] / "fixtures" / "games"


def load_recordings(folder):
    return [load_recording(game) for game in recorded_games(folder)]


def copy_of(name, folder):
    return Path(shutil.copytree(GAMES / name, folder / name, dirs_exist_ok=True))


def events_of(folder):
    return [json.loads(line) for line in (folder / "events.jsonl").read_bytes().splitlines()]


def rewrite(folder, events):
    (folder / "events.jsonl").write_text("".join(json.dumps(event) + "\n" for event in events))
