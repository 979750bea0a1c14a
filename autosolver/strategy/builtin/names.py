"""The built-in strategies by name."""

import importlib
from functools import cache
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.strategy.memory import remembering
from autosolver.strategy.view import Strategy

DEFAULT = "weighted-entropy"


class BuiltIn(NamedTuple):
    """Where a strategy is. Its module is imported only when it is wanted."""

    module: str
    function: str
    repeatable: bool = True
    """Whether it draws no random numbers, so that its choices can be remembered."""


BUILT_IN = {
    "random": BuiltIn("classic", "random_consistent", repeatable=False),
    "z3": BuiltIn("from_model", "from_model", repeatable=False),
    "letter-frequency": BuiltIn("classic", "letter_frequency"),
    "minimax": BuiltIn("classic", "minimax"),
    "expected-size": BuiltIn("classic", "expected_size"),
    "most-buckets": BuiltIn("classic", "most_buckets"),
    "entropy": BuiltIn("classic", "entropy"),
    DEFAULT: BuiltIn("weighted", "weighted_entropy"),
    "lookahead": BuiltIn("weighted", "lookahead"),
    "optimal": BuiltIn("optimal", "optimal"),
}
OTHER_NAMES = {"random-consistent": "random", "frequency": "letter-frequency", "default": DEFAULT}


def built_in_strategy(name: str) -> Strategy | None:
    """The strategy of this name, however it is capitalised and joined, if there is one."""
    plain = name.lower().replace("_", "-").replace(" ", "-")
    if not (found := BUILT_IN.get(OTHER_NAMES.get(plain, plain))):
        return None
    module = importlib.import_module(f"autosolver.strategy.builtin.{found.module}")
    strategy: Strategy = getattr(module, found.function)
    return remembering(strategy) if found.repeatable else strategy


@cache
def shared_strategy(name: str) -> Strategy:
    """One copy of a strategy for all who ask, so that it remembers its choices between turns."""
    if strategy := built_in_strategy(name):
        return strategy
    raise InputError(f"unknown strategy {name!r}. The built-in ones are {', '.join(BUILT_IN)}")
