"""Time and peak memory of the lab's commands, on a pair of lists and on lists ten times as long.

Run: python tests/benchmarks/strategy_lab.py ALLOWED ANSWERS [--selby PROGRAM]

PROGRAM is Alex Selby's solver, built with -O3. It makes the same proofs, turn about with ours.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

REPEATS = 7
PROOF = "optimize --opener salet"
BEST_OPENERS = (
    "salet reast crate trace slate crane carle slane carte torse "
    "slant trice least trine prate slart caret roast stale rance"
)
USUAL = [
    f"{PROOF} --objective worst",
    "optimize --width 10",
    "bench --strategy entropy --opener salet",
    "bench",
]
TENFOLD = [
    "bench --strategy entropy --opener salet",
    "bench --games 2315",
    f"{PROOF} --width 3 --rows 8",
]


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    megabytes: float
    output: str


def measure(command, **environment):
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        quiet, settings = subprocess.DEVNULL, os.environ | environment
        process = subprocess.Popen(command, stdout=output, stderr=quiet, env=settings)
        _, _, used = os.wait4(process.pid, 0)
        output.seek(0)
        cpu, wall = used.ru_utime + used.ru_stime, time.perf_counter() - started
        return Cost(cpu, wall, used.ru_maxrss / 1000, output.read())


def ours(arguments, allowed, answers):
    lists = ["--allowed", allowed, "--answers", answers]
    return [sys.executable, "-m", "autosolver", *arguments.split(), *lists, "--json"]


def show(name, cost):
    line = json.loads(cost.output.splitlines()[0]) if cost.output.startswith("{") else {}
    found = {key: line[key] for key in ("total", "worst", "failed", "proven") if key in line}
    times = f"{cost.cpu_seconds:7.2f} CPU s {cost.wall_seconds:7.2f} s {cost.megabytes:6.0f} MB"
    print(f"{name:<52}{times}  {found or ''}", flush=True)


def tenfold(path, folder):
    """The list, and made-up words in which letters follow each other as they do in it."""
    words, rng = path.read_text().split(), random.Random(0)
    pairs = [{} for _ in words[0]]
    for word in words:
        for at, letter in enumerate(word):
            pairs[at].setdefault(word[at - 1 : at], []).append(letter)
    made = set(words)
    while len(made) < 10 * len(words):
        word = ""
        for following in pairs:
            word += rng.choice(following[word[-1:]])
        made.add(word)
    (folder / path.name).write_text("\n".join(sorted(made)))
    return folder / path.name


def race(name, repeats, command, rival):
    commands = {name: command} | ({"Selby's": rival} if rival else {})
    rounds = [[measure(each) for each in commands.values()] for _ in range(repeats)]
    for label, costs in zip(commands, zip(*rounds, strict=True), strict=True):
        show(f"{label} (median of {repeats})", sorted(costs)[repeats // 2])
    if rival:
        ratio = statistics.median(own.cpu_seconds / other.cpu_seconds for own, other in rounds)
        print(f"ratio of CPU seconds: {ratio:.2f}")


def races(selby, allowed, answers, folder):
    openers = folder / "openers.txt"
    openers.write_text("\n".join(BEST_OPENERS.split()))
    for name, repeats, own, his in [
        (PROOF, REPEATS, PROOF, "-w salet"),
        (f"{PROOF} --hard", REPEATS, f"{PROOF} --hard", "-H -w salet"),
        ("optimize, 20 openers", 1, f"optimize --jobs 1 --openers {openers}", f"-s -t {openers}"),
    ]:
        rival = selby and [selby, "-a", allowed, "-h", answers, *his.split()]
        race(name, repeats, ours(own, allowed, answers), rival)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, nargs=2, metavar="LIST")
    parser.add_argument("--selby", metavar="PROGRAM")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        proof = ours(PROOF, *given.lists)
        show(f"{PROOF} (first run)", measure(proof, NUMBA_CACHE_DIR=folder, AUTOSOLVER_HOME=folder))
        measure(proof)
        races(given.selby, *given.lists, Path(folder))
        for arguments in USUAL:
            show(arguments, measure(ours(arguments, *given.lists)))
        longer = [tenfold(path, Path(folder)) for path in given.lists]
        for arguments in TENFOLD:
            show(f"x10 {arguments}", measure(ours(arguments, *longer)))


if __name__ == "__main__":
    main()
