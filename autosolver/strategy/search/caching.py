"""Compiles a function with Numba, which takes seconds, and keeps the code in Numba's cache."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import numba

T = TypeVar("T")

OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
"""Numba's options: other threads run meanwhile, and no division is checked for zero."""


def compiled(function: Callable[..., T]) -> Callable[..., T]:
    """The function, compiled at its first call for the types of that call's arguments."""
    code: list[Callable[..., T]] = []

    def call(*arguments: object) -> T:
        if not code:
            typeof: Any = numba.typeof
            code.append(_compiled(function, tuple(map(typeof, arguments))))
        return code[0](*arguments)

    return call


@cache
def _compiled(function: Callable[..., object], types: tuple[Any, ...]) -> Any:
    """The function for these types. A cache that is damaged or read-only costs only time."""
    jit: Any = numba.njit
    with suppress(Exception):  # damage raises whatever it leads to
        return jit(types, cache=True, **OPTIONS)(function)
    with suppress(OSError, RuntimeError):
        jit(cache=True)(function).recompile()  # empties the cache
        return jit(types, cache=True, **OPTIONS)(function)
    return jit(types, **OPTIONS)(function)
