"""The built-in strategies by name."""

from autosolver.game.marks import Word
from autosolver.strategy.buckets import Buckets
from autosolver.strategy.builtin import classic, optimal, weighted
from autosolver.strategy.view import GameView, Strategy

DEFAULT = "weighted-entropy"


def _from_model(view: GameView) -> Word:
    from autosolver.strategy.builtin.from_model import from_model  # Z3 takes a moment to import

    return from_model(view)


BUILT_IN: dict[str, Strategy] = {
    "random": classic.random_candidate,
    "z3": _from_model,
    "letter-frequency": classic.letter_frequency,
    "minimax": classic.by_measure(Buckets.largest),
    "expected-size": classic.by_measure(classic.expected_size),
    "most-buckets": classic.by_measure(classic.minus_bucket_count),
    "entropy": classic.by_measure(classic.bits_left),
    DEFAULT: weighted.weighted_entropy,
    "lookahead": weighted.lookahead,
    "optimal": optimal.optimal,
}
ALIASES = {"random-consistent": "random", "frequency": "letter-frequency", "default": DEFAULT}


def built_in_strategy(name: str) -> Strategy | None:
    """The strategy of this name, however it is capitalised and joined, if there is one."""
    plain = name.lower().replace("_", "-").replace(" ", "-")
    return BUILT_IN.get(ALIASES.get(plain, plain))
