"""Where a sweep's tasks run: in this process, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, TypeVar

from autosolver.errors import InputError, MachineError, import_extra

T = TypeVar("T")

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
MOST_ON_WINDOWS = 61
"""Python refuses a larger pool there."""


class Workers(NamedTuple):
    executor: Executor
    room: int
    """How many tasks to have under way at a time."""


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _Here(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    """Workers that end when this block does, or when this process is killed."""
    if count <= 1:
        yield Workers(_Here(), 1)
        return
    count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with ProcessPoolExecutor(count, context, _start_worker, (lifeline,)) as pool:
        try:
            yield Workers(pool, 2 * count)
        except BaseException:
            held.close()
            raise


def _start_worker(lifeline: Connection) -> None:
    def leave_with_parent() -> None:
        wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """The workers of a Dask scheduler, which hands a lost worker's tasks to another."""
    distributed = import_extra("distributed", "cluster")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise InputError(f"{address!r} is not a scheduler's address: {error}") from error
    except OSError as error:
        raise MachineError(f"no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise MachineError(f"the scheduler at {address} has no workers") from error
        try:
            yield Workers(client.get_executor(pure=False), 2 * sum(client.nthreads().values()))
        except (distributed.KilledWorker, ImportError, OSError) as error:
            raise MachineError(f"the cluster at {address} failed: {error}") from error
