"""Games won and guesses taken on simulated sites, through the inference that plays live.

Run: python tests/benchmarks/simulations.py --allowed FILE --answers FILE [--games N] [NAME...]

The player forgets the site before every game, except where a name ends in "-learning".
With --untold the lists are the site's alone, and with no --allowed it then takes any letters.
"""

import argparse
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from autosolver.game.rules import Mode, Rule, score_naive, score_one_pass, score_one_yellow
from autosolver.game.words.sources import WordSource
from autosolver.lab.simulator import Host, Perception, simulate
from autosolver.strategy.player import Player
from autosolver.strategy.registry import DEFAULT, load_strategy


@dataclass(frozen=True)
class Situation:
    host: dict = field(default_factory=dict)
    perception: Perception = field(default_factory=Perception)
    rule: Rule = Rule.AUTO
    boards: int = 1


SITUATIONS = {
    "rule-given": Situation(rule=Rule.STANDARD),
    "standard": Situation(),
    "standard-learning": Situation(),
    "naive": Situation({"scorer": score_naive}),
    "one-pass": Situation({"scorer": score_one_pass}),
    "one-yellow": Situation({"scorer": score_one_yellow}),
    "misread": Situation(perception=Perception(one_misread_within=3)),
    "misread-learning": Situation(perception=Perception(one_misread_within=3)),
    "unknown-colours": Situation(perception=Perception(unknown_colours=True)),
    "hard-learning": Situation({"mode": Mode.HARD}),
    "ultra-hard-learning": Situation({"mode": Mode.ULTRA_HARD}),
    "dordle": Situation(boards=2),
    "quordle": Situation(boards=4),
    "octordle": Situation(boards=8),
}


def games_of(name, lexicon, count, is_told, accepts):
    """The secrets are the answers in a seeded order, with seeded others for further boards."""
    situation, rng = SITUATIONS[name], np.random.default_rng(0)
    answers = rng.permutation([lexicon.words[index] for index in lexicon.answers]).tolist()
    known = lexicon if is_told else WordSource().lexicon(lexicon.length)
    player = Player(known, load_strategy(DEFAULT), rule=situation.rule, trust_list=is_told)
    for first in answers[:count]:
        others = rng.choice(answers, situation.boards, replace=False).tolist()
        secrets = tuple(dict.fromkeys([first, *others]))[: situation.boards]
        host = Host(secrets, rows=5 + situation.boards, accepts=accepts, **situation.host)
        if not name.endswith("-learning"):
            player.forget()
        yield simulate(player, host, situation.perception, rng)


def summary(games):
    guesses = np.array([len(game.guesses) for game in games if game.won])
    return (
        f"won {len(guesses)} of {len(games)}, {guesses.mean():.3f} guesses "
        f"(± {1.96 * guesses.std() / np.sqrt(len(guesses)):.3f}), "
        f"{np.mean([len(game.rejected) for game in games]):.2f} refusals a game, "
        f"{sum(game.claimed and not game.won for game in games)} false claims"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(SITUATIONS), metavar="NAME")
    parser.add_argument("--allowed", type=Path)
    parser.add_argument("--answers", type=Path, required=True)
    parser.add_argument("--games", type=int, help="default: one for each answer")
    parser.add_argument("--untold", action="store_true")
    given = parser.parse_args()
    lexicon = WordSource(allowed=given.allowed, answers=given.answers).lexicon()
    accepts = None if given.untold and not given.allowed else lexicon
    for name in given.names:
        games = list(games_of(name, lexicon, given.games, not given.untold, accepts))
        print(f"{name}: {summary(games)}", flush=True)
