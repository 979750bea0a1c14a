"""Strategies by name."""

import hashlib
from importlib.metadata import entry_points
from pathlib import Path

from autosolver.errors import InputError
from autosolver.storage import read_limited
from autosolver.strategy import plugins
from autosolver.strategy.builtin.names import BUILT_IN, built_in_strategy
from autosolver.strategy.builtin.names import DEFAULT as DEFAULT
from autosolver.strategy.trees.following import tree_strategy
from autosolver.strategy.trees.paths import MAX_PATHS_BYTES, read_paths
from autosolver.strategy.view import Strategy

TREE_PREFIX = "tree:"
ENTRY_POINT_GROUP = "autosolver.strategies"


def load_strategy(name: str) -> Strategy:
    """A built-in strategy, `tree:FILE`, `file.py:function`, or an installed entry point."""
    return _load(name)[0]


def fingerprint(name: str) -> str:
    """A strategy's name, with a hash that changes when the files that it came from do."""
    files = _load(name)[1]
    content = b"".join(read_limited(file, "strategy file", MAX_PATHS_BYTES) for file in files)
    return f"{name}@{hashlib.sha256(content).hexdigest()[:16]}" if files else name


def _load(name: str) -> tuple[Strategy, list[Path]]:
    """A strategy, and those of the user's files that it came from."""
    if strategy := built_in_strategy(name):
        return strategy, []
    if name.startswith(TREE_PREFIX) and name != TREE_PREFIX:
        path = Path(name.removeprefix(TREE_PREFIX)).expanduser()
        return tree_strategy(read_paths(path), fallback=load_strategy(DEFAULT)), [path]
    file, _, function = (name + ":" if name.endswith(".py") else name).rpartition(":")
    if file.endswith(".py"):
        return plugins.from_file(Path(file).expanduser(), function)
    installed = entry_points(group=ENTRY_POINT_GROUP)
    if name in installed.names:
        return plugins.from_entry_point(installed[name])
    names = ", ".join([*BUILT_IN, *sorted(installed.names - BUILT_IN.keys())])
    raise InputError(
        f"unknown strategy {name!r}. The strategies are {names}, tree:FILE and file.py:function"
    )
