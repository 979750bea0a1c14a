"""The share of games that the bot wins on a catalogue of clones, by the pages' own word.

python -m tests.benchmarks.clones.run CATALOGUE FOLDER [NAME ...] [--games N]
"""

import argparse
import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from bisect import bisect_left
from dataclasses import dataclass, fields
from pathlib import Path
from statistics import NormalDist

from tests.benchmarks.clones.server import Clone, CloneServer

START_S = 30  # allowed for starting the browser
STOP_S = 10  # allowed for closing it, once the time is up
LATE_S = 3  # a page may show its win this long after the bot has seen it
NO_OTHER_HOSTS = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND,EXCLUDE 127.0.0.1"]


@dataclass
class Game:
    """One line of the bot, and whether the page bears it out."""

    outcome: str
    ended: float
    page_won: bool = False


def read_catalogue(path):
    """The clones by name."""
    known = {field.name for field in fields(Clone)}
    return {
        name: Clone(**{key: entry[key] for key in known & entry.keys()})
        for name, entry in json.loads(path.read_bytes()).items()
    }


def play(command, url, count, limit_s):
    """The games that a bot which has never seen the site reports within the limit."""
    flags = [f"--browser-arg={flag}" for flag in NO_OTHER_HOSTS]
    words = [*command, "play", url, "--games", str(count), "--json", *flags]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"AUTOSOLVER_HOME": home}
        with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE) as bot:
            alarms = [
                threading.Timer(limit_s, bot.terminate),
                threading.Timer(limit_s + STOP_S, bot.kill),
            ]
            for alarm in alarms:
                alarm.start()
            try:
                return [Game(json.loads(line)["outcome"], time.monotonic()) for line in bot.stdout]
            finally:
                for alarm in alarms:
                    alarm.cancel()


def credit(games, wins):
    """Marks the game under way at each win, unless a claim just before it is still unconfirmed."""
    for moment in wins:
        index = bisect_left(games, moment, key=lambda game: game.ended)
        last = games[index - 1] if index else None
        if last and last.outcome == "won" and not last.page_won and moment < last.ended + LATE_S:
            last.page_won = True
        elif index < len(games):
            games[index].page_won = True


def score(clone, games):
    """The games won, and those that the bot claimed and the page did not."""
    claims = {"won", "unconfirmed"} if clone.hides_win else {"won"}
    won = sum(game.page_won and game.outcome in claims for game in games)
    return won, sum(game.outcome == "won" and not game.page_won for game in games)


def interval(share, clones):
    """Wilson's 95% interval. A clone counts as one trial, as its games stand or fall together."""
    weight = NormalDist().inv_cdf(0.975) ** 2 / clones
    middle = share + weight / 2
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    return max(0, middle - reach) / (1 + weight), (middle + reach) / (1 + weight)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("catalogue", type=Path)
    parser.add_argument("folder", type=Path, help="holds each clone's files under its name")
    parser.add_argument("names", nargs="*", default=[], help="play only these clones")
    parser.add_argument("--games", type=int, default=3, help="on each clone")
    parser.add_argument("--game-seconds", type=float, default=60, help="the time allowed a game")
    parser.add_argument(
        "--command",
        type=shlex.split,
        default=[sys.executable, "-m", "autosolver"],
        help="the bot, if not this checkout's",
    )
    options = parser.parse_args(arguments)
    try:
        clones = read_catalogue(options.catalogue)
    except (OSError, ValueError, TypeError, AttributeError) as error:
        parser.error(f"cannot read {options.catalogue} as a catalogue: {error}")
    names = options.names or list(clones)
    if options.games < 1 or not names:
        parser.error("there must be at least one clone and one game")
    if unknown := [name for name in names if name not in clones]:
        parser.error(f"not in the catalogue: {', '.join(unknown)}")
    if absent := [name for name in names if not (options.folder / name).is_dir()]:
        parser.error(f"not unpacked in {options.folder}: {', '.join(absent)}")

    limit_s = START_S + options.games * options.game_seconds
    all_won = all_false = 0
    for name in names:
        with CloneServer(clones[name], options.folder / name) as server:
            games = play(options.command, server.url, options.games, limit_s)
        credit(games, server.wins)
        won, false = score(clones[name], games[: options.games])
        outcomes = ", ".join(game.outcome for game in games) or "nothing"
        print(f"{name}: won {won}, false claims {false}; the bot said {outcomes}", flush=True)
        all_won, all_false = all_won + won, all_false + false

    total = options.games * len(names)
    low, high = interval(all_won / total, len(names))
    print(f"Won {all_won} of {total} games, {all_won / total:.1%}. False claims: {all_false}.")
    print(f"95% interval over clones ({len(names)}): {low:.1%} to {high:.1%}.")


if __name__ == "__main__":
    main()
