"""One worker process, as the server sees it: started, watched during each job, and ended."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from core.workers import child, limits
from core.workers.limits import MB, Refused

_START = f"import sys; sys.path[:] = sys.argv[1:]; import {child.__name__} as child; child.serve()"
_ONE_THREAD = dict.fromkeys(
    # Arrow follows OpenMP's setting.
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"],
    "1",
)
_WATCH_SECONDS = 0.005

_alive: set["Worker"] = set()


def _started() -> subprocess.Popen[bytes]:
    python, environment, flags = sys.executable, {**os.environ, **_ONE_THREAD}, 0
    if sys.platform == "win32":
        # A venv's python.exe only starts the real one, which is the process to watch.
        environment["__PYVENV_LAUNCHER__"] = python
        python = getattr(sys, "_base_executable", python)
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [python, "-B", "-c", _START, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        creationflags=flags,
    )


class Worker:
    """Use it from one thread: on Linux, the process ends with the thread that started it."""

    def __init__(self) -> None:
        self._process = _started()
        self._gauge = psutil.Process(self._process.pid)
        self._busy = False
        _alive.add(self)

    def memory(self) -> int:
        try:
            return int(self._gauge.memory_info().rss)
        except psutil.Error:
            return 0

    def is_fit(self) -> bool:
        """Whether it should take another job. One that is dying has no memory."""
        return self._process.poll() is None and 0 < self.memory() <= limits.KEPT_MEMORY

    def do(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], wanted: Callable[[], bool]
    ) -> child.Outcome:
        """The job's outcome. If that is a refusal, the worker has been ended."""
        outcomes: list[child.Outcome] = []

        def exchange() -> None:
            jobs, answers = self._process.stdin, self._process.stdout
            assert jobs and answers
            with suppress(OSError, EOFError, pickle.UnpicklingError):  # the worker has ended
                pickle.dump((limits.SECONDS, function, arguments), jobs)
                jobs.flush()
                outcomes.append(pickle.load(answers))

        # The pipes block, so another thread waits on them while this one watches the limits.
        courier = threading.Thread(target=exchange, daemon=True)
        deadline, refusal = time.monotonic() + limits.SECONDS, None
        self._busy = True
        courier.start()
        while courier.is_alive() and not refusal:
            refusal = self._past_limit(deadline) if wanted() else "The job was called off."
            courier.join(0 if refusal else _WATCH_SECONDS)
        if outcomes and not refusal:
            # A refused worker stays busy, or the next largest would be stopped for its memory.
            self._busy = False
            return outcomes[0]
        self._process.kill()
        courier.join()
        self.end()
        died = "The process that worked on this stopped unexpectedly. Try again."
        return child.Outcome(error=Refused(refusal or died))

    def _past_limit(self, deadline: float) -> str | None:
        if time.monotonic() > deadline:
            return f"This takes longer than {limits.SECONDS:g} seconds, which is the limit."
        sizes = {worker: worker.memory() for worker in _alive.copy()}
        if sizes[self] > limits.JOB_MEMORY:
            return (
                f"This needs more than {limits.JOB_MEMORY // MB} MB of memory, which is the limit."
            )
        is_largest = all(size <= sizes[self] for worker, size in sizes.items() if worker._busy)
        if is_largest and sum(sizes.values()) > limits.POOL_MEMORY:
            return (
                f"This and other visitors' jobs need more than {limits.POOL_MEMORY // MB} MB of "
                "memory together, which is the limit. Try again in a moment."
            )
        return None

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        _alive.discard(self)
        for pipe in filter(None, [self._process.stdin, self._process.stdout]):
            with suppress(OSError):  # a job may be half written
                pipe.close()
