"""Freed memory goes back to the system."""

import psutil

from core.ui import memory


def test_holes_in_the_heap_are_handed_back():
    # Every fiftieth block stays, so that the heap cannot shrink from its end.
    kept = [b"x" * (50_000 + i) for i in range(2000)][::50]
    before = psutil.Process().memory_info().rss
    memory.hand_back()
    assert before - psutil.Process().memory_info().rss > 50e6 > sum(map(len, kept))
