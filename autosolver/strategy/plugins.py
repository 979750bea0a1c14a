"""A user's own strategies: found in a file or by an entry point, and checked as they play."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType
from typing import Any

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.rules import broken_hint
from autosolver.game.words.text import as_word
from autosolver.storage import read_limited
from autosolver.strategy.view import GameView, Strategy

MAX_SOURCE_BYTES = 10_000_000


class StrategyError(InputError):
    """A user's strategy raised, or returned something that cannot be played."""


def from_entry_point(entry: EntryPoint) -> tuple[Strategy, list[Path]]:
    """An installed package's strategy, and its source files."""
    with _user_code(f"cannot load the strategy {entry.name}"):
        strategy = checked(entry.load(), entry.name)
    file = sys.modules[entry.module].__file__
    return strategy, _sources(Path(file)) if file else []


def from_file(path: Path, function: str) -> tuple[Strategy, list[Path]]:
    """A file's strategy, and its source files. It runs as a module, and may import its siblings."""
    source = read_limited(path, "strategy file", MAX_SOURCE_BYTES)
    name = f"autosolver_plugin_{path.stem}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    with _user_code(f"cannot load {path}"):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    if not callable(getattr(module, function, None)):
        own = [key for key, each in vars(module).items() if getattr(each, "__module__", "") == name]
        raise InputError(
            f"{path} has no function {function!r}; it has {', '.join(own) or 'none'}. "
            f"Name one as {path}:FUNCTION"
        )
    return checked(getattr(module, function), f"{path}:{function}"), _sources(path)


def _sources(path: Path) -> list[Path]:
    """A file, and those of the imported modules and packages that are in the same folder."""
    folder, files = path.resolve().parent, set()
    for name, module in list(sys.modules.items()):
        top, file = name.partition(".")[0], Path(getattr(module, "__file__", None) or "")
        if top != "autosolver" and (file == folder / f"{top}.py" or folder / top in file.parents):
            files.add(file)
    return [path, *sorted(files)]


def checked(strategy: Callable[[Any], object], name: str) -> Strategy:
    """A user's function as a strategy. An exception or an illegal word is a StrategyError."""
    from autosolver.strategy.user_view import View  # Z3 takes a moment to import

    def choose(view: GameView) -> Word:
        lexicon = view.lexicon
        for shared in (view.legal, lexicon.weights, lexicon.commonness, lexicon.codes):
            shared.setflags(write=False)  # other games use them too
        when = f"after {' '.join(map(str, view.rows))}" if view.rows else "on the first guess"
        with _user_code(f"the strategy {name} failed {when}"):
            returned = strategy(View.around(view))
        if fault := _fault(returned, view):
            raise StrategyError(f"the strategy {name} returned {returned!r:.60} {when}: {fault}")
        return as_word(str(returned))

    return choose


def _fault(returned: object, view: GameView) -> str | None:
    """Why what a strategy returned cannot be played, or None if it can."""
    if not isinstance(returned, str):
        return "that is not a word"
    word = as_word(returned)
    if word not in view.lexicon:
        return "that is not an allowed word"
    if view.allows(word):
        return None
    hint = broken_hint(word, view.rows, view.mode, view.rule)
    return f"in {view.mode} mode {hint}" if hint else "that word is not in view.guesses"


@contextmanager
def _user_code(what: str) -> Iterator[None]:
    """Runs a user's code. Its errors are named, and its prints kept out of the JSON output."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[2:]
        place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise StrategyError(f"{what}: {type(error).__name__}: {error}{place}") from error
