"""The CPU time that it takes to hold a sample of openers against one bound, and Selby's.

Run: python tests/benchmarks/opener_sample.py ALLOWED ANSWERS BOUND [--hard] [--selby PROGRAM]

The openers are evenly spaced in the order of their buckets. Each is shown to need more than BOUND
guesses in all, or is solved. PROGRAM is Alex Selby's solver, built with -O3. Both times include
reading the lists and making the table.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import autosolver
from autosolver.game.rules import USUAL_ROWS, mode_of
from autosolver.lab.sweeps.openers import ranked_openers
from autosolver.lab.trees import Problem


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, nargs=2, metavar="LIST")
    parser.add_argument("bound", type=int)
    parser.add_argument("--hard", action="store_true")
    parser.add_argument("--openers", type=int, default=40)
    parser.add_argument("--selby", metavar="PROGRAM")
    given = parser.parse_args()
    allowed, answers = given.lists
    lexicon = autosolver.load_lexicon(allowed=allowed, answers=answers)
    problem = Problem(lexicon, mode=mode_of(given.hard, False))
    step = len(lexicon.words) // given.openers
    openers = ranked_openers(problem.view)[step // 2 :: step][: given.openers]
    trees = [problem.solve((word,), (USUAL_ROWS, given.bound)) for word in openers]
    within = sum(tree.total is not None for tree in trees)
    print(f"Autosolver: {time.process_time():.1f} CPU s; {within} of {len(trees)} within the bound")
    if given.selby:
        with tempfile.TemporaryDirectory() as folder:
            (sample := Path(folder, "openers.txt")).write_text("\n".join(openers) + "\n")
            options = ["-a", allowed, "-h", answers, "-s", f"-b{given.bound + 1}", "-t", sample]
            command = [given.selby, *options, *["-H"] * given.hard]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(f"Selby's: {used.ru_utime + used.ru_stime:.1f} CPU s")


if __name__ == "__main__":
    main()
