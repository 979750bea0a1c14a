"""Two games on each of many simulated sites. A false claim makes the exit code 1.

python -m tests.benchmarks.simulated_sites FIRST_SEED COUNT [JOBS [1 for --pixels-only]]
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial

from tests.bot.simulated.design import Design, drawn
from tests.bot.simulated.screen import play


def try_site(seed, pixels_only):
    design = drawn(seed)
    match = play(design, pixels_only=pixels_only)
    if match.outcomes != ["won", "won"] or match.false_claims:
        plain = asdict(Design())
        traits = {name: value for name, value in asdict(design).items() if value != plain[name]}
        endings = [f"{result.outcome} {result.reason}" for result in match.results]
        print("FALSE CLAIM " * match.false_claims, traits, endings, match.messages, flush=True)
    assert "harm" not in match.screen.clicked, design
    return match.outcomes.count("won"), match.false_claims


def main(first, count, jobs=2, pixels_only=False):
    start = time.monotonic()
    with ProcessPoolExecutor(jobs) as pool:
        wins, false_claims = zip(
            *pool.map(
                partial(try_site, pixels_only=bool(pixels_only)), range(first, first + count)
            ),
            strict=True,
        )
    print(f"{sum(wins)} of {2 * count} games won; both on {wins.count(2)} of {count} sites;")
    print(f"{sum(false_claims)} false claims; {time.monotonic() - start:.0f} s")
    return any(false_claims)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
