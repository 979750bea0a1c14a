"""Keeps the machine code that Numba makes for the search, and runs it without importing Numba.

Numba's own cache needs all of Numba loaded, which takes several times as long as a whole proof.
The search allocates nothing and calls nothing outside itself, so LLVM alone can load it.
"""

import ctypes
import hashlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from autosolver.errors import InputError
from autosolver.storage import cache_folder, write_atomically
from autosolver.strategy.search_space import Space

Kernel = Callable[[int, int, int, int], tuple[int, int]]

SOURCES = ("native.py", "search_space.py", "search_steps.py", "search_core.py")
ENTRY = "autosolver_search"
TRIED_ON = ("linux",)
"""Elsewhere, Numba runs and caches the search in its usual way."""

_binders: dict[str, Callable[[Space], Kernel]] = {}
_lock = threading.Lock()


def kernel_for(space: Space) -> Kernel:
    """`search_core.search`, compiled for this space's type of patterns and bound to it."""
    kind = space.patterns.dtype.name
    with _lock:
        if kind not in _binders:
            code = machine_code(space) if sys.platform in TRIED_ON else None
            _binders[kind] = _Loaded(code).bind if code else _through_numba(space)
        return _binders[kind](space)


def machine_code(space: Space) -> bytes | None:
    """From the cache if it is whole there. None if this Numba's code cannot stand alone."""
    paths = cache_files(space)
    for path in paths:
        with suppress(OSError):
            data = path.read_bytes()
            if data[:32] == hashlib.sha256(data[32:]).digest():
                return data[32:]
    if code := _compile(space):
        for path in paths:
            with suppress(InputError):  # a cache that cannot be written only costs time
                write_atomically(path, hashlib.sha256(code).digest() + code)
                break
    return code


def cache_files(space: Space) -> list[Path]:
    """The places to try, in Numba's order. The name changes with the source and the processor."""
    here = Path(__file__).parent
    key = hashlib.sha256(repr(_processor()).encode())
    for name in SOURCES:
        key.update((here / name).read_bytes())
    folders = Path(os.environ.get("NUMBA_CACHE_DIR") or here / "__pycache__"), cache_folder()
    name = f"search-{space.patterns.dtype.name}-{key.hexdigest()[:16]}.code"
    return [folder / name for folder in folders]


def _signature(space: Space) -> tuple[object, ...]:
    import numba

    typeof: Any = numba.typeof
    return typeof(space), *[numba.int64] * 4


def _compile(space: Space) -> bytes | None:
    from autosolver.strategy.search_core import search

    compiled: Any = search
    signature = _signature(space)
    compiled.compile(signature)
    module = llvm.parse_assembly(compiled.inspect_llvm(signature))
    entry = module.get_function(compiled.overloads[signature].fndesc.mangled_name)
    outside = [f for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if outside or len(list(entry.arguments)) != 2 + len(list(_flattened(space))) + 4:
        return None
    entry.name = ENTRY
    return bytes(_machine().emit_object(module))


def _through_numba(example: Space) -> Callable[[Space], Kernel]:
    import numba

    from autosolver.strategy.search_core import search

    compiled: Any = search
    dispatcher: Any = numba.njit(cache=True, nogil=True)(compiled.py_func)
    try:
        dispatcher.compile(_signature(example))
    except Exception:  # a damaged cache raises whatever its damage leads to
        dispatcher.recompile()
    return lambda space: partial(dispatcher, space)


class _Loaded:
    """Calls the code as Numba would: places for the result and an error, then the arguments."""

    def __init__(self, code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._function = ctypes.CFUNCTYPE(ctypes.c_int)(self._engine.get_function_address(ENTRY))

    def bind(self, space: Space) -> Kernel:
        """The kernel holds the space, so that its arrays outlive their addresses."""
        return partial(self._call, space, list(map(ctypes.c_int64, _flattened(space))))

    def _call(self, space: Space, arrays: list[ctypes.c_int64], *numbers: int) -> tuple[int, int]:
        result, error = (ctypes.c_int64 * 2)(), ctypes.c_void_p()
        if self._function(result, ctypes.byref(error), *arrays, *map(ctypes.c_int64, numbers)):
            raise RuntimeError("the compiled search raised an exception")
        return result[0], result[1]


def _flattened(space: Space) -> Iterator[int]:
    """Numba passes an array as its owner, its Python object, and then what NumPy knows of it."""
    for array in space:
        yield from (0, 0, array.size, array.itemsize, array.ctypes.data)
        yield from (*array.shape, *array.strides)


def _processor() -> tuple[str, str, str]:
    return (
        llvm.get_process_triple(),
        llvm.get_host_cpu_name(),
        llvm.get_host_cpu_features().flatten(),
    )


def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, cpu, features = _processor()
    return llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt=3, jit=True)
