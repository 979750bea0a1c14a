"""The built-in lexicons. English is shipped; the others are made on first use, and cached."""

from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

from autosolver.errors import InputError, MachineError, import_extra
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.foreign import grade_language
from autosolver.game.words.builtin.graded import english_file, pack_grades, unpack_grades
from autosolver.game.words.builtin.languages import ENGLISH, Language
from autosolver.game.words.lexicon import Lexicon
from autosolver.storage import cache_folder, write_atomically

SOURCES = ("wordfreq", "simplemma")
RECIPE = 2
"""Raise this when `foreign.py` changes, so that cached lexicons are made again."""


def require(language: Language | Arithmetic) -> None:
    """Raise MachineError now if the language's words cannot be had."""
    if isinstance(language, Language) and language != ENGLISH:
        _source_versions()


def has_other_languages() -> bool:
    return all(map(find_spec, SOURCES))


@cache
def english_lexicon(length: int) -> Lexicon:
    try:
        return unpack_grades(english_file(length).read_bytes())
    except (OSError, ValueError) as error:
        raise MachineError(f"{english_file(length)} is damaged: install again") from error


def built_in_lexicon(language: Language | Arithmetic, length: int) -> Lexicon:
    if isinstance(language, Arithmetic):
        return language.lexicon(length)
    if language == ENGLISH:
        return english_lexicon(length)
    path = cache_file(language, length)
    with suppress(OSError, ValueError):
        return unpack_grades(path.read_bytes())
    packed = pack_grades(grade_language(language, length))
    with suppress(InputError):  # a cache that cannot be written only costs time
        write_atomically(path, packed)
    return unpack_grades(packed)


def cache_file(language: Language, length: int) -> Path:
    name = "-".join([language.code, str(length), f"v{RECIPE}", *_source_versions()])
    return cache_folder() / "lexicons" / f"{name}.txt.xz"


def _source_versions() -> list[str]:
    try:
        return [version(source) for source in SOURCES]
    except PackageNotFoundError:
        return [getattr(import_extra(name, "languages"), "__version__", "0") for name in SOURCES]
