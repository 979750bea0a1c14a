"""Records the games in fixtures/games from the practice clone. Run it to add one.

Those that are there are never recorded again: they stand for what users have stored.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from autosolver.game.words.sources import WordSource
from autosolver.practice.server import PracticeServer

GAMES = Path(__file__).parents[2] / "fixtures" / "games"
SETTINGS = {
    "won": {"answers": "plumb", "refuse": 0.4},
    "lost": {"answers": "fuzzy", "rows": 3, "theme": "light", "palette": "colour-blind"},
    "hidden-ending": {"answers": "delta", "ending": "hidden", "marking": "circle"},
    "text-box": {"answers": "delta", "input": "box", "echo": False, "rows": 0, "messages": "alert"},
    "two-boards": {"answers": "delta,wrote", "boards": 2, "rule": "naive"},
    "traced-won": {"answers": "plumb", "refuse": 0.4, "dialog": "help"},
    "traced-shut-out": {"login": True},
    "elements-won": {"answers": "plumb", "dialog": "help"},
}

if __name__ == "__main__":
    few_words = WordSource(allowed=[*WordSource().lexicon(5).words[::30], "plumb"])
    for name, settings in SETTINGS.items():
        if (GAMES / name).exists():
            continue
        with PracticeServer(few_words) as server, tempfile.TemporaryDirectory() as scratch:
            url = server.url(seed=1, reveal=0, keyboard="none", size=44, **settings)
            play = ["play", url, "--no-learn", "--record", scratch]
            subprocess.run([sys.executable, "-m", "autosolver", *play], check=False)
            shutil.move(Path(scratch) / "game-0001", GAMES / name)
