"""Failures that are told to the user in one message, each with its exit code."""

import importlib
from enum import StrEnum
from types import ModuleType
from typing import TypeVar

Choice = TypeVar("Choice", bound=StrEnum)

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
"""Those that ask a command to stop. No platform has them all."""


class AutosolverError(Exception):
    """The program ran, with a negative result."""

    exit_code = 1


class InputError(AutosolverError, ValueError):
    """Something that the user gave cannot be used. The message names the cause."""

    exit_code = 2


class MachineError(AutosolverError):
    """The machine lacks something. The message says how to get it."""

    exit_code = 3


def choice_of(kind: type[Choice], name: str) -> Choice:
    if name not in list(kind):
        raise InputError(f"unknown {kind.__name__.lower()} {name!r}: use {', '.join(kind)}")
    return kind(name)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an optional extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MachineError(f"this needs the '{extra}' extra ({error}). {remedy(extra)}") from error


def remedy(extra: str) -> str:
    """An install from a wheel or a git URL has no project folder, so the packages are named too."""
    from importlib.metadata import PackageNotFoundError, requires

    in_folder = f'pip install ".[{extra}]"'
    try:
        listed = [line.partition(";") for line in requires("autosolver") or ()]
    except PackageNotFoundError:
        return f"In the project's folder, run: {in_folder}"
    packages = " ".join(f'"{name.strip()}"' for name, _, marker in listed if f'"{extra}"' in marker)
    return f"Run: pip install {packages} (or, in the project's folder: {in_folder})"
