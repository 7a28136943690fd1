"""A queue and one worker for each function, so that no file, however slow, holds up a figure."""

import asyncio
import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from core.workers import limits
from core.workers.child import Outcome
from core.workers.limits import MB, Refused
from core.workers.worker import Worker

Result = TypeVar("Result")


@dataclass(eq=False)
class _Job:
    arguments: tuple[Any, ...]
    size: int
    tell: Callable[[int | Outcome], None]  # how many jobs are ahead, and at last the outcome


class _Scales:
    """A file that only weighs what is written to it."""

    size = 0

    def write(self, data: Any) -> None:
        self.size += memoryview(data).nbytes


# Guards the queues. One is listed for as long as its thread takes jobs.
_changed = threading.Condition()
_queues: dict[Callable[..., Any], "_Queue"] = {}


class _Queue(threading.Thread):
    """The first of its jobs is the one that runs."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(name=f"queue of {function.__name__}", daemon=True)
        self.function = function
        self.jobs: list[_Job] = []
        self._worker: Worker | None = None

    def add(self, job: _Job) -> None:
        full = "The queue is full: it holds {}. Try again in a moment."
        if len(self.jobs) >= limits.QUEUE_JOBS:
            raise Refused(full.format(f"{limits.QUEUE_JOBS} jobs"))
        if job.size + sum(other.size for other in self.jobs) > limits.QUEUE_BYTES:
            raise Refused(full.format(f"{limits.QUEUE_BYTES // MB} MB of data"))
        job.tell(len(self.jobs))
        self.jobs.append(job)
        _changed.notify_all()

    def drop(self, job: _Job) -> None:
        with _changed:
            job.arguments = ()
            if job in self.jobs:
                place = self.jobs.index(job)
                del self.jobs[place]
                for ahead, behind in enumerate(self.jobs[place:], start=place):
                    behind.tell(ahead)

    def _is_listed(self) -> bool:
        return _queues.get(self.function) is self

    def _do_next(self) -> bool:
        """False once the queue is closed, or has been idle for long enough."""
        with _changed:
            _changed.wait_for(lambda: self.jobs or not self._is_listed(), limits.IDLE_SECONDS)
            if not self.jobs:
                if self._is_listed():
                    del _queues[self.function]
                return False
            job = self.jobs[0]
            arguments = job.arguments
        self._end_unfit_worker()
        try:
            self._worker = self._worker or Worker()
        except OSError:
            outcome = Outcome(error=Refused("The server could not start a process. Try again."))
        else:
            outcome = self._worker.do(self.function, arguments, lambda: job in self.jobs)
        self._end_unfit_worker()
        self.drop(job)
        job.tell(outcome)
        return True

    def _end_unfit_worker(self) -> None:
        if self._worker and not self._worker.is_fit():
            self._worker.end()
            self._worker = None

    def run(self) -> None:
        while self._do_next():
            pass
        if self._worker:
            self._worker.end()


async def run(
    function: Callable[..., Result], *arguments: Any, waiting: Callable[[int], None]
) -> Result:
    """`function(*arguments)` in a worker; it must be a function at the top level of a module.

    `waiting` is called on the caller's loop with the number of jobs ahead: at once, and on each
    change, down to 0 as this job starts. Cancelling drops the job, even if it has started.
    Raises what the function raises, or `Refused`.
    """
    loop = asyncio.get_running_loop()
    news: asyncio.Queue[int | Outcome] = asyncio.Queue()

    def tell(item: int | Outcome) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(news.put_nowait, item)

    scales = _Scales()
    pickle.dump((function, arguments), scales)
    job = _Job(arguments, scales.size, tell)
    del arguments  # an exception's traceback keeps this frame
    with _changed:
        if function not in _queues:
            _queues[function] = _Queue(function)
            _queues[function].start()
        queue = _queues[function]
        queue.add(job)
    try:
        while isinstance(item := await news.get(), int):
            waiting(item)
    finally:
        queue.drop(job)
    if item.error is None:
        return cast(Result, item.result)
    raise item.error from RuntimeError(f"In the worker:\n{item.trace}") if item.trace else None


def close() -> None:
    """Refuses the jobs in hand and ends every worker. A later job starts a new one."""
    with _changed:
        queues = list(_queues.values())
        _queues.clear()
        for queue in queues:
            for job in queue.jobs:
                job.tell(Outcome(error=Refused("The server is shutting down.")))
            queue.jobs.clear()
        _changed.notify_all()
    for queue in queues:
        queue.join()
