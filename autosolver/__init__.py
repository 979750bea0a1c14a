"""Autosolver plays any web clone of Wordle unattended.

The names in `__all__` are the public API. Each is imported on first use, so that the command line
starts without NumPy.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autosolver.api.audit import audit
    from autosolver.api.lab import bench, optimize, review, score, suggest
    from autosolver.api.play import play, play_async
    from autosolver.api.read import read
    from autosolver.api.replay import replay
    from autosolver.errors import AutosolverError, InputError, MachineError
    from autosolver.game.words.given import load_lexicon
    from autosolver.game.words.lexicon import Lexicon
    from autosolver.lab.export import plot
    from autosolver.lab.results import compare
    from autosolver.strategy.user_view import View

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

_MODULES = {
    "api.audit": ["audit"],
    "api.lab": ["bench", "optimize", "review", "score", "suggest"],
    "api.play": ["play", "play_async"],
    "api.read": ["read"],
    "api.replay": ["replay"],
    "errors": ["AutosolverError", "InputError", "MachineError"],
    "game.words.given": ["load_lexicon"],
    "game.words.lexicon": ["Lexicon"],
    "lab.export": ["plot"],
    "lab.results": ["compare"],
    "strategy.user_view": ["View"],
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(importlib.import_module(f"autosolver.{module}"), name)
    raise AttributeError(f"module 'autosolver' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
