"""Runs many tasks side by side, saves each result as it comes, and resumes after a kill."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from autosolver.errors import MachineError
from autosolver.lab.sweeps.journal import Journal, JsonFields, digest
from autosolver.lab.sweeps.workers import Workers, cluster, core_count, processes


class Task(NamedTuple):
    key: str
    """A text that stands for all that the result depends on."""
    prepare: Callable[[], Callable[[], JsonFields]]
    """Gives the work. It is called at the last moment, so it may use the results so far."""


@dataclass(frozen=True)
class Sweep:
    """How to run tasks."""

    jobs: int | None = 1
    """Processes. None: one for each core."""
    scheduler: str | None = None
    journal: Path | None = None
    """A file that keeps the results. Without one, a sweep has one in the cache until it ends."""
    on_progress: Callable[[int, int], object] = lambda done, total: None
    on_note: Callable[[str], object] = lambda message: None

    def processes(self, tasks: int) -> int:
        return max(1, min(self.jobs or core_count(), tasks))

    def is_here(self, tasks: int) -> bool:
        """Whether so many tasks would all run in this process."""
        return self.scheduler is None and self.processes(tasks) == 1

    @contextmanager
    def in_stages(self, name: str) -> Iterator[Self]:
        """This sweep, with one journal for all its runs until the block has ended well."""
        journal = Journal(self.journal) if self.journal else Journal.automatic(name)
        yield replace(self, journal=journal.path)
        journal.finish()

    def run(
        self, tasks: Sequence[Task], on_result: Callable[[JsonFields], object] = lambda result: None
    ) -> Iterator[JsonFields]:
        """The results, in the order of the tasks. `on_result` hears of each as soon as it is in."""
        journal = self._open(tasks)
        waiting = deque(range(len(tasks)))
        early: dict[int, JsonFields] = {}
        for done, (number, result) in enumerate(self._results(tasks, journal), 1):
            on_result(result)
            self.on_progress(done, len(tasks))
            early[number] = result
            while waiting and waiting[0] in early:
                yield early.pop(waiting.popleft())
        journal.finish()

    def _open(self, tasks: Sequence[Task]) -> Journal:
        if self.journal or len(tasks) == 1:
            return Journal(self.journal)
        return Journal.automatic(digest([task.key for task in tasks]))

    def _results(self, tasks: Sequence[Task], journal: Journal) -> Iterator[tuple[int, JsonFields]]:
        saved = journal.results
        left = deque((n, task) for n, task in enumerate(tasks) if task.key not in saved)
        if len(left) < len(tasks):
            self.on_note(
                f"resuming: {len(tasks) - len(left)} of {len(tasks)} are in {journal.path}"
            )
        yield from ((n, saved[task.key]) for n, task in enumerate(tasks) if task.key in saved)
        if not left:
            return
        pool = cluster(self.scheduler) if self.scheduler else processes(self.processes(len(left)))
        try:
            with pool as workers:
                for number, result in _work_through(left, workers):
                    journal.add(tasks[number].key, result)
                    yield number, result
        except (BrokenExecutor, CancelledError) as error:
            raise MachineError(
                "a worker or its scheduler was ended, perhaps for lack of memory. "
                "The results so far are saved: run the same command to go on"
            ) from error


def _work_through(
    left: deque[tuple[int, Task]], workers: Workers
) -> Iterator[tuple[int, JsonFields]]:
    running: dict[Future[JsonFields], int] = {}
    while left or running:
        while left and len(running) < workers.room:
            number, task = left.popleft()
            running[workers.executor.submit(task.prepare())] = number
        wait(running, timeout=1, return_when=FIRST_COMPLETED)
        for future in [future for future in running if future.done()]:
            yield running.pop(future), future.result()
