"""What runs inside a worker: pickled jobs come in on standard input, and outcomes go out."""

import ctypes
import faulthandler
import inspect
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO, NamedTuple

_NICENESS = 10
_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 5


class Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None
    trace: str = ""


def _rebuilt(kind: type[Exception], arguments: tuple[Any, ...]) -> Exception:
    return kind.__new__(kind, *arguments)


class _Pickler(pickle.Pickler):
    """Pickle alone calls an exception's `__init__` with its `args`, which few of them take."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Exception) and inspect.isfunction(type(value).__init__):
            return _rebuilt, (type(value), value.args), vars(value)
        return NotImplemented


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the upload
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _answer(
    answers: BinaryIO, seconds: float, function: Callable[..., Any], arguments: tuple[Any, ...]
) -> None:
    # The server keeps the time. Should it be killed, this timer ends even a job that holds the GIL.
    faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
    try:
        outcome = Outcome(function(*arguments))
    except Exception as error:
        outcome = Outcome(error=error, trace=traceback.format_exc())
    _Pickler(answers).dump(outcome)
    answers.flush()
    faulthandler.cancel_dump_traceback_later()


def serve() -> None:
    """Answers jobs until the server's end of the pipe closes."""
    _settle_in()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a job prints goes to the server's log
    jobs = open(0, "rb")  # noqa: SIM115 - for the life of the process
    while jobs.peek(1):
        _answer(answers, *pickle.load(jobs))
