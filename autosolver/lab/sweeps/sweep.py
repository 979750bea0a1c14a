"""Runs many tasks side by side, saves each result as it comes, and resumes after a kill."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from autosolver.errors import InputError
from autosolver.lab.sweeps.journal import JsonFields, add_result, digest, open_journal
from autosolver.lab.sweeps.workers import Tasks, core_count, run_locally, run_on_cluster
from autosolver.storage import cache_folder


@dataclass(frozen=True)
class Sweep:
    """Where tasks run, where their results are kept, and who is told of their progress."""

    jobs: int | None = 1
    """How many processes to use. None: one for each core."""
    scheduler: str | None = None
    """The address of a Dask cluster to use instead."""
    journal: Path | None = None
    """A file that keeps the results. Without one, a sweep has one in the cache until it ends."""
    on_progress: Callable[[int, int], object] = lambda done, total: None
    on_note: Callable[[str], object] = lambda message: None

    def processes(self, most: int) -> int:
        return min(self.jobs or core_count(), most)

    @contextmanager
    def resumable(self, name: str) -> Iterator[Self]:
        """This sweep with a journal: its own, or one in the cache until the block ends well."""
        if self.journal:
            yield self
            return
        path = _cached_journal(name)
        yield replace(self, journal=path)
        if path:
            path.unlink(missing_ok=True)

    def run(
        self, tasks: Tasks, on_result: Callable[[JsonFields], object] = lambda result: None
    ) -> Iterator[JsonFields]:
        """The results, in the order of the tasks. `on_result` hears of each as soon as it is in."""
        waiting, early, name = deque(tasks), {}, digest([*tasks])
        with self.resumable(name) if len(tasks) > 1 else nullcontext(self) as sweep:
            for done, (key, result) in enumerate(sweep._results(tasks), 1):
                on_result(result)
                self.on_progress(done, len(tasks))
                early[key] = result
                while waiting and waiting[0] in early:
                    yield early.pop(waiting.popleft())

    def _results(self, tasks: Tasks) -> Iterator[tuple[str, JsonFields]]:
        """The results that the journal holds, and then the others as they come."""
        saved = open_journal(self.journal) if self.journal else {}
        left = {key: task for key, task in tasks.items() if key not in saved}
        if done := len(tasks) - len(left):
            self.on_note(f"resuming: {done} of {len(tasks)} are in {self.journal}")
        yield from ((key, saved[key]) for key in tasks if key in saved)
        if self.scheduler and left:
            results = run_on_cluster(left, self.scheduler)
        else:
            results = run_locally(left, self.processes(len(left)))
        with closing(results):
            for key, result in results:
                if self.journal:
                    add_result(self.journal, key, result)
                yield key, result


def _cached_journal(name: str) -> Path | None:
    """A journal in the cache. A damaged one is started again; with no cache there is none."""
    path = cache_folder() / "sweeps" / f"{name}.jsonl"
    with suppress(InputError, OSError):
        try:
            open_journal(path)
        except InputError:
            path.unlink()
            open_journal(path)
        return path
    return None
