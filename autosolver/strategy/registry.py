"""Strategies by name."""

import hashlib
from pathlib import Path

from autosolver.errors import InputError
from autosolver.storage import read_limited
from autosolver.strategy import plugins
from autosolver.strategy.builtin import names
from autosolver.strategy.trees.following import follow
from autosolver.strategy.trees.paths import MAX_PATHS_BYTES, read_paths
from autosolver.strategy.view import Strategy

DEFAULT = names.DEFAULT
TREE = "tree:"


def load_strategy(name: str) -> Strategy:
    """A built-in strategy, `tree:FILE`, `file.py:function`, or an installed entry point."""
    if strategy := names.built_in_strategy(name):
        return strategy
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


def strategy_names() -> list[str]:
    """The built-in strategies, then those that installed packages add."""
    return list(dict.fromkeys([*names.BUILT_IN, *plugins.installed_names()]))


def fingerprint(name: str) -> str:
    """A loaded strategy's name, with a hash that changes when its files do.

    Those are the file that it is in, and the modules beside that which have been imported.
    """
    if not (path := located[0] if (located := _located(name)) else plugins.installed_file(name)):
        return name
    files = [path] if name.startswith(TREE) else [path, *plugins.imported_beside(path)]
    content = b"".join(read_limited(file, "strategy file", MAX_PATHS_BYTES) for file in files)
    return f"{name}@{hashlib.sha256(content).hexdigest()[:16]}"


def _located(name: str) -> tuple[Path, str] | None:
    """The file that a name refers to, and the function in it if one is named."""
    if name.startswith(TREE) and name != TREE:
        return Path(name.removeprefix(TREE)).expanduser(), ""
    file, _, function = (name + ":" if name.endswith(".py") else name).rpartition(":")
    return (Path(file).expanduser(), function) if file.endswith(".py") else None
