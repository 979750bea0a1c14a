"""Where a sweep's tasks run: in this process, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Mapping
from concurrent import futures
from multiprocessing.connection import Connection, wait

from autosolver.errors import InputError, MachineError, import_extra
from autosolver.lab.sweeps.journal import JsonFields

Tasks = Mapping[str, Callable[[], JsonFields]]
"""Work to do, each piece under a key that stands for all that its result depends on."""
Outcomes = Generator[tuple[str, JsonFields], None, None]
"""Each task's key and result, as soon as it is done."""

CONNECT_TIMEOUT_S, WORKER_TIMEOUT_S = 10, 60
MOST_ON_WINDOWS = 61
"""The largest pool of processes that Python makes there."""


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_locally(tasks: Tasks, processes: int) -> Outcomes:
    """Runs tasks here, or in workers that end when this process gives up or is killed."""
    if processes <= 1:
        yield from ((key, task()) for key, task in tasks.items())
        return
    processes = min(processes, MOST_ON_WINDOWS) if sys.platform == "win32" else processes
    context = multiprocessing.get_context("spawn")
    workers_end, our_end = context.Pipe(duplex=False)
    with futures.ProcessPoolExecutor(processes, context, _start_worker, (workers_end,)) as pool:
        try:
            yield from _run_on(pool, processes, tasks)
        except BaseException:
            our_end.close()
            raise


def _start_worker(pipe: Connection) -> None:
    def leave_with_parent() -> None:
        wait([pipe])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def run_on_cluster(tasks: Tasks, address: str) -> Outcomes:
    """Runs tasks through a Dask scheduler, which hands a lost worker's tasks to another."""
    distributed = import_extra("distributed", "cluster")
    try:
        client = distributed.Client(address, timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise InputError(f"{address!r} is not a scheduler's address: {error}") from error
    except OSError as error:
        raise MachineError(f"no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_TIMEOUT_S)
        except TimeoutError as error:
            raise MachineError(f"the scheduler at {address} has no workers") from error
        try:
            threads = sum(client.nthreads().values())
            yield from _run_on(client.get_executor(pure=False), threads, tasks)
        except (distributed.KilledWorker, ImportError, OSError) as error:
            raise MachineError(f"the cluster at {address} failed: {error}") from error


def _run_on(executor: futures.Executor, workers: int, tasks: Tasks) -> Outcomes:
    """Sends out two tasks a worker at a time, so that later ones can use earlier results."""
    left = deque(tasks)
    running: dict[futures.Future[JsonFields], str] = {}
    try:
        while left or running:
            while left and len(running) < 2 * workers:
                key = left.popleft()
                running[executor.submit(tasks[key])] = key
            futures.wait(running, timeout=1, return_when=futures.FIRST_COMPLETED)
            for future in [future for future in running if future.done()]:
                yield running.pop(future), future.result()
    except (futures.BrokenExecutor, futures.CancelledError) as error:
        raise MachineError(
            "a worker or its scheduler was ended, perhaps for lack of memory. "
            "The results so far are saved: run the same command to go on"
        ) from error
