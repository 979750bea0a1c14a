"""Autosolver plays any web clone of Wordle from pixels and key presses.

The names in `__all__` are the public API. Each is imported on first use, so that the command line
starts without NumPy.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autosolver.api.audit import audit
    from autosolver.api.lab import View, bench, optimize, review, score, suggest
    from autosolver.api.play import play, play_async
    from autosolver.api.read import read
    from autosolver.api.replay import replay
    from autosolver.errors import AutosolverError, InputError, MachineError
    from autosolver.game.words.given import load_lexicon
    from autosolver.game.words.lexicon import Lexicon
    from autosolver.lab.export import plot
    from autosolver.lab.results import compare

__all__ = [
    "AutosolverError",
    "InputError",
    "Lexicon",
    "MachineError",
    "View",
    "audit",
    "bench",
    "compare",
    "load_lexicon",
    "optimize",
    "play",
    "play_async",
    "plot",
    "read",
    "replay",
    "review",
    "score",
    "suggest",
]

_HOMES = {
    **dict.fromkeys(__all__, "api.lab"),
    **dict.fromkeys(["AutosolverError", "InputError", "MachineError"], "errors"),
    "Lexicon": "game.words.lexicon",
    "audit": "api.audit",
    "load_lexicon": "game.words.given",
    "compare": "lab.results",
    "play": "api.play",
    "play_async": "api.play",
    "read": "api.read",
    "replay": "api.replay",
    "plot": "lab.export",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'autosolver' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"autosolver.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
