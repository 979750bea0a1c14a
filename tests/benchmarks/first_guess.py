"""The time from `play URL` to the first guess that the practice clone gets, for commands in turn.

python -m tests.benchmarks.first_guess RUNS "autosolver" "other/release/bin/autosolver"
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from statistics import median

from autosolver.practice.server import PracticeServer


def first_guess_s(command):
    with PracticeServer() as server, tempfile.TemporaryDirectory() as home:
        start = time.monotonic()
        with subprocess.Popen(
            [*shlex.split(command), "play", server.url(seed=1, reveal=0)],
            env=os.environ | {"AUTOSOLVER_HOME": home},
            stdout=subprocess.DEVNULL,
        ) as bot:
            while not server.games:
                assert bot.poll() is None, f"{command} made no guess"
                time.sleep(0.005)
            return time.monotonic() - start


def main(runs, *commands):
    rounds = [[first_guess_s(command) for command in commands] for _ in range(int(runs))]
    for command, times in zip(commands, zip(*rounds, strict=True), strict=True):
        print(f"{command}: median {median(times):.2f} s, {min(times):.2f} to {max(times):.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
