"""Strategies by name."""

import hashlib
import importlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.storage import read_limited
from autosolver.strategy import plugins
from autosolver.strategy.memory import remembering
from autosolver.strategy.trees.following import follow
from autosolver.strategy.trees.paths import MAX_PATHS_BYTES, read_paths
from autosolver.strategy.view import Strategy

DEFAULT = "weighted-entropy"
TREE = "tree:"


class BuiltIn(NamedTuple):
    """Where a strategy is. Its module is imported only when it is wanted."""

    module: str
    function: str
    repeatable: bool = True
    """It draws no random numbers, so its choices can be remembered."""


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


def load_strategy(name: str) -> Strategy:
    """A built-in strategy, `tree:FILE`, `file.py:function`, or an installed entry point."""
    plain = name.lower().replace("_", "-").replace(" ", "-")
    if built_in := BUILT_IN.get(OTHER_NAMES.get(plain, plain)):
        module = importlib.import_module(f"autosolver.strategy.builtin.{built_in.module}")
        strategy: Strategy = getattr(module, built_in.function)
        return remembering(strategy) if built_in.repeatable else strategy
    if located := _located(name):
        path, function = located
        if name.startswith(TREE):
            return follow(read_paths(path), fallback=load_strategy(DEFAULT))
        return plugins.from_file(path, function)
    if name in plugins.installed_names():
        return plugins.from_entry_point(name)
    raise InputError(
        f"unknown strategy {name!r}. The strategies are {', '.join(strategy_names())}, "
        "tree:FILE and file.py:function"
    )


load_once = lru_cache(maxsize=16)(load_strategy)
"""For a strategy that is asked turn after turn, so that it remembers its choices."""


def strategy_names() -> list[str]:
    """The built-in strategies, then those that installed packages add."""
    return list(dict.fromkeys([*BUILT_IN, *plugins.installed_names()]))


def fingerprint(name: str) -> str:
    """The name, with a hash of the file that it refers to: it changes when the strategy does."""
    if located := _located(name):
        content = read_limited(located[0], "strategy file", MAX_PATHS_BYTES)
        return f"{name}@{hashlib.sha256(content).hexdigest()[:16]}"
    return name


def _located(name: str) -> tuple[Path, str] | None:
    """The file that a name refers to, and the function in it if one is named."""
    if name.startswith(TREE) and name != TREE:
        return Path(name.removeprefix(TREE)).expanduser(), ""
    file, _, function = (name + ":" if name.endswith(".py") else name).rpartition(":")
    return (Path(file).expanduser(), function) if file.endswith(".py") else None
