"""CPU time of loading the model, of a check and of a turn, and memory over many games.

Run: python tests/benchmarks/model_speed.py [--lengths 5 8 11] [--games 200]
"""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil

from autosolver.game.marks import Row
from autosolver.game.rules import Rule, score
from autosolver.game.words.sources import WordSource
from autosolver.model.constraints.solver import Scope, WordModel
from autosolver.model.evidence import PLAIN_COSTS, sighting_of
from autosolver.strategy.player import Player
from autosolver.strategy.registry import DEFAULT, load_strategy


def timed(times, function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    times.append(1000 * (time.process_time() - start))
    return result


def play(player, secret, turns):
    """A turn is all that the play loop asks of the player for one row."""

    def turn(rows):
        assessment = player.assess([tuple(map(sighting_of, rows))], PLAIN_COSTS)
        guess = player.choose(assessment, 6 - len(rows)).guess
        player.accepted(guess)
        return Row(guess, score(guess, secret))

    player.new_game()
    rows = ()
    while len(rows) < 6 and secret not in (row.guess for row in rows):
        rows += (timed(turns[bool(rows)], turn, rows),)
    last = player.assess([tuple(map(sighting_of, rows))], PLAIN_COSTS)
    player.finish(last, last.solved)
    return rows


def time_model(lexicon, boards):
    loads, checks = [], []
    model = timed(loads, WordModel, lexicon)
    for board in boards:
        model.new_game()
        for count in range(1, len(board)):
            timed(checks, model.conflict, board[:count], Rule.STANDARD, Scope.ALLOWED)
    return loads[0], statistics.median(checks)


def measure(length, games):
    lexicon = WordSource().lexicon(length)
    chances = lexicon.weights / lexicon.weights.sum()
    secrets = np.random.default_rng(0).choice(lexicon.words, games, p=chances).tolist()
    player = Player(lexicon, load_strategy(DEFAULT))
    turns, boards, sizes = ([], []), [], []
    for secret in secrets:
        boards.append(play(player, secret, turns))
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    load, check = time_model(lexicon, boards[:100])
    peaks = [max(part) for part in np.array_split(sizes, 4)]
    return (
        f"{length} letters, {len(lexicon.words):,} words: load {load:.0f} ms, "
        f"new row and check {check:.1f} ms, first guess {turns[0][0]:.0f} ms, "
        f"later turns {statistics.median(turns[1]):.0f} ms "
        f"(99th percentile {np.percentile(turns[1], 99):.0f}), "
        f"peak MB by quarter {' '.join(f'{peak:.0f}' for peak in peaks)}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lengths", type=int, nargs="+", default=[4, 5, 8, 11])
    parser.add_argument("--games", type=int, default=200)
    given = parser.parse_args()
    for length in given.lengths:
        with ProcessPoolExecutor(1) as process:
            print(process.submit(measure, length, given.games).result(), flush=True)
