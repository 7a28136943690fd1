"""Keeps a long-running server's memory flat, at a small part of Streamlit's collection per run."""

import ctypes
import gc
import sys
from itertools import count

_RUNS = count()
_BETWEEN = 300


def tidy() -> None:
    """To be called on every run."""
    run = next(_RUNS)
    if run == 1:
        gc.freeze()  # the libraries are loaded, and no later collection need walk through them
    elif run and run % _BETWEEN == 0:
        gc.collect()
        # With a new thread for each run, glibc's heap fragments; this hands its holes back.
        if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)
