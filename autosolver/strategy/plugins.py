"""A user's own strategies: found in a file or by an entry point, and checked as they play."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.metadata import entry_points
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.rules import broken_hint
from autosolver.game.words.text import as_word
from autosolver.storage import read_limited
from autosolver.strategy.view import Strategy, View

GROUP = "autosolver.strategies"
MAX_SOURCE_BYTES = 10_000_000


class StrategyError(InputError):
    """A user's strategy raised, or returned something that cannot be played."""


def installed_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def installed_file(name: str) -> Path | None:
    """The file of an installed strategy that has been loaded, if the name is one's."""
    modules = (sys.modules.get(each.module) for each in entry_points(group=GROUP, name=name))
    return next((Path(m.__file__) for m in modules if m and m.__file__), None)


def imported_beside(path: Path) -> list[Path]:
    """The files of the imported modules and packages that are in the same folder as a file."""
    folder, files = path.resolve().parent, set()
    for name, module in list(sys.modules.items()):
        top, file = name.partition(".")[0], Path(getattr(module, "__file__", None) or "")
        if top != "autosolver" and (file == folder / f"{top}.py" or folder / top in file.parents):
            files.add(file)
    return sorted(files)


def from_entry_point(name: str) -> Strategy:
    with _blaming(f"cannot load the strategy {name}"):
        return checked(entry_points(group=GROUP)[name].load(), name)


def from_file(path: Path, function: str) -> Strategy:
    """A file's strategy. The file runs as a module, and may import those beside it."""
    source = read_limited(path, "strategy file", MAX_SOURCE_BYTES)
    name = f"autosolver_plugin_{path.stem}"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    with _blaming(f"cannot load {path}"):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    if not callable(getattr(module, function, None)):
        own = [
            k for k, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__
        ]
        raise InputError(
            f"{path} has no function {function!r}; it has {', '.join(own) or 'none'}. "
            f"Name one as {path}:FUNCTION"
        )
    return checked(getattr(module, function), f"{path}:{function}")


def checked(strategy: Callable[[Any], object], name: str) -> Strategy:
    """The same strategy, but its failures and illegal words are told with the rows before them."""
    from autosolver.strategy.user_view import UserView  # Z3 takes a moment to import

    def choose(view: View) -> Word:
        _protect(view)
        when = f"after {' '.join(map(str, view.rows))}" if view.rows else "on the first guess"
        with _blaming(f"the strategy {name} failed {when}"):
            returned = strategy(UserView.around(view))
        if fault := _fault(returned, view):
            raise StrategyError(f"the strategy {name} returned {returned!r:.60} {when}: {fault}")
        return as_word(str(returned))

    return choose


def _protect(view: View) -> None:
    """Other games share these arrays, so a strategy must not be able to change them."""
    lexicon = view.lexicon
    for array in (view.legal, lexicon.weights, lexicon.commonness, lexicon.codes):
        array.setflags(write=False)


def _fault(returned: object, view: View) -> str | None:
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
def _blaming(what: str) -> Iterator[None]:
    """Runs a user's code. What it prints goes to standard error, to keep JSON output clean."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[2:]
        place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        raise StrategyError(f"{what}: {type(error).__name__}: {error}{place}") from error
