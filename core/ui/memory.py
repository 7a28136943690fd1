"""Keeps a long-running server's memory flat, for less than it costs to collect every time."""

import ctypes
import gc
import sys
from itertools import count

_ANSWERS = count()
_BETWEEN = 300
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def hand_back() -> None:
    """Returns to the system the holes that freed memory leaves in glibc's heap."""
    if _LIBC and hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)


def tidy() -> None:
    """To be called for every page that is answered."""
    answered = next(_ANSWERS)
    if answered == 1:
        gc.freeze()  # the libraries are loaded, and no later collection need walk through them
    elif answered and answered % _BETWEEN == 0:
        gc.collect()
        hand_back()
