"""Jobs for the tests of the worker pool. Workers import this file, so it stays light."""

import os
import re
import sys
import time
from pathlib import Path


def call(function, *arguments):
    return function(*arguments)


def call_too(function, *arguments):
    """The same job in another queue."""
    return function(*arguments)


def wait_for(gate, _payload=None):
    while not Path(gate).exists():
        time.sleep(0.01)


def hold_the_gil():
    print(os.getpid(), flush=True)
    re.match(r"(a+)+b", "a" * 100)


_kept = []


def keep(megabytes, gate=None):
    _kept.extend(b"x" * 2**20 for _ in range(megabytes))
    if gate:
        wait_for(gate)
    return os.getpid()


def surroundings():
    import pyarrow

    import pages

    pages.load("coin")
    print("Printing does not disturb the answer.")
    return {
        "streamlit": "streamlit" in sys.modules,
        "main": getattr(sys.modules["__main__"], "__file__", None),
        "threads": (pyarrow.cpu_count(), os.environ["OPENBLAS_NUM_THREADS"]),
        "writes bytecode": not sys.dont_write_bytecode,
    }
