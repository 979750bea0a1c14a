"""Failures that are told to the user in one message, each with its exit code."""

import contextlib
import importlib
import shutil
import sys
from collections.abc import Iterator
from enum import StrEnum
from types import ModuleType
from typing import Literal, TypeVar

Named = TypeVar("Named", bound=StrEnum)

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
"""The signals that ask a command to stop. No platform has them all."""

_CHROME_INSTALLS = {
    "darwin": "brew install --cask google-chrome",
    "win32": "winget install Google.Chrome",
}
_PACKAGE_MANAGERS = {
    "dnf": ("install", "xorg-x11-server-Xvfb"),
    "zypper": ("install", "xorg-x11-server-Xvfb"),
    "pacman": ("-S", "xorg-server-xvfb"),
    "apt-get": ("install", "xvfb"),
}
"""For each package manager, its command that installs and its name for Xvfb."""


class AutosolverError(Exception):
    """The base of all failures. By itself, a negative result, such as rows that no word fits."""

    exit_code = 1


class InputError(AutosolverError, ValueError):
    """Something that the user gave cannot be used. The message names the cause."""

    exit_code = 2


class NewerVersionError(InputError):
    """A stored file was written by a later release. It is not damaged, and is left as it is."""


class MachineError(AutosolverError):
    """The machine lacks something. The message says how to get it."""

    exit_code = 3


@contextlib.contextmanager
def trying_to(action: str) -> Iterator[None]:
    """Turn an OSError into the message "cannot ACTION: its cause"."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {action}: {error.strerror}") from error


def choice_of(kind: type[Named], name: str) -> Named:
    """The member of an enumeration that a user has named, or an InputError that lists them all."""
    if name not in list(kind):
        raise InputError(f"unknown {kind.__name__.lower()} {name!r}: use {', '.join(kind)}")
    return kind(name)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an optional extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MachineError(f"this needs the '{extra}' extra ({error}). {remedy(extra)}") from error


def install_command(program: Literal["chromium", "xvfb"]) -> str:
    """The command that installs a program on this system."""
    if sys.platform in _CHROME_INSTALLS:
        return _CHROME_INSTALLS[sys.platform]
    manager = next(filter(shutil.which, _PACKAGE_MANAGERS), "apt-get")
    install, xvfb = _PACKAGE_MANAGERS[manager]
    return f"sudo {manager} {install} {xvfb if program == 'xvfb' else program}"


def remedy(extra: str) -> str:
    """A sentence on how to install an extra. It names the packages, for users of a wheel."""
    from importlib.metadata import PackageNotFoundError, requires

    in_folder = f'pip install ".[{extra}]"'
    try:
        listed = [line.partition(";") for line in requires("autosolver") or ()]
    except PackageNotFoundError:
        return f"In the project's folder, run: {in_folder}"
    packages = " ".join(f'"{name.strip()}"' for name, _, marker in listed if f'"{extra}"' in marker)
    return f"Run: pip install {packages} (or, in the project's folder: {in_folder})"
