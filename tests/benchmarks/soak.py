"""Many games in a row on the practice clone, with dropped keys, dialogs and a killed browser.

python tests/benchmarks/soak.py [GAMES]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from statistics import median

import psutil

from autosolver.practice.server import PracticeServer

KILLS = 5
SAMPLES = 50
"""Memory is given as the median over so many games, the life of one browser."""


def kill_browser(bot, seen):
    seen.update(bot.children(recursive=True))
    time.sleep(random.random())
    for child in bot.children():  # the browser is the child of Playwright's driver
        for browser in child.children():
            browser.kill()


def main(count):
    random.seed(1)
    kills = {count * (n + 1) // (KILLS + 1) for n in range(KILLS)}
    games, sizes, memory, seen, start = [], [], [], set(), time.monotonic()
    with PracticeServer() as server, tempfile.TemporaryDirectory() as home:
        url = server.url(seed=1, reveal=0, drop=0.02, dialog_rate=0.05)
        command = [sys.executable, "-m", "autosolver", "play", url, "--json", "--games", str(count)]
        environment = os.environ | {"AUTOSOLVER_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
            bot = psutil.Process(process.pid)
            for line in process.stdout:
                games.append(json.loads(line))
                sizes.append(bot.memory_info().rss / 1e6)
                if games[-1]["outcome"] != "won":
                    print(len(games), line.decode().strip(), flush=True)
                if len(games) % max(count // 10, 1) == 0:
                    memory.append(round(median(sizes[-SAMPLES:])))
                    seen.update(bot.children(recursive=True))
                    print(len(games), f"games, {memory[-1]} MB", flush=True)
                if len(games) in kills:
                    kill_browser(bot, seen)
        time.sleep(1)
        won = Counter(game.guesses for game in server.games if game.outcome == "won")
    claimed = Counter(tuple(game["guesses"]) for game in games if game["outcome"] == "won")
    left = [
        child for child in seen if child.is_running() and child.status() != psutil.STATUS_ZOMBIE
    ]
    print(dict(Counter(game["outcome"] for game in games)), f"; the page says {won.total()} won")
    print(f"false claims: {(claimed - won).total()}; processes left: {len(left)}")
    print(f"memory: {memory} MB; longest game: {max(game['seconds'] for game in games):.1f} s")
    print(f"{(time.monotonic() - start) / 60:.1f} minutes")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
