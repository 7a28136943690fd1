"""Time and memory of reading a million-row CSV, against `pandas.read_csv` on the same bytes.

Run `python benchmarks/reading.py` on Linux. Each reader gets a fresh process, warmed up on the
first rows. Time is the best of several reads; memory is the rise in peak resident size during
the first, which unlike tracemalloc sees what pandas and Arrow allocate.
"""

import io
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1]))

import pages
from core import readers

REPEATS = 7
# Name: the page, and the separator and decimal mark of its file.
CASES: dict[str, tuple[str, dict[str, Any]]] = {
    "coin": ("coin", {}),
    "die": ("die", {}),
    "counts": ("counts", {}),
    "measurement": ("measurement", {}),
    "measurement, decimal commas": ("measurement", {"sep": ";", "decimal": ","}),
    "ab": ("ab", {}),
}


def make_file(case: str) -> bytes:
    kind, dialect = CASES[case]
    random, n = np.random.default_rng(0), readers.MAX_ROWS
    columns = {
        "coin": {"flip": random.choice(["H", "T"], n)},
        "die": {"roll": random.integers(1, 7, n)},
        "counts": {"day": np.arange(1, n + 1), "calls": random.poisson(4, n)},
        "measurement": {
            "sample": random.choice(list("ABCD"), n),
            "weight": random.normal(110, 15, n).round(4),
        },
        "ab": {
            "variant": random.choice(["control", "treatment"], n),
            "converted": random.integers(0, 2, n),
        },
    }
    return str(pd.DataFrame(columns[kind]).to_csv(index=False, **dialect)).encode()


def resident_megabytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


def measure(reader: str, case: str, data: bytes) -> tuple[float, float]:
    kind, dialect = CASES[case]

    def seconds(data: bytes) -> float:
        start = time.perf_counter()
        if reader == "pandas":
            pd.read_csv(io.BytesIO(data), **dialect)
        else:
            pages.load(kind).reads.read(data)
        return time.perf_counter() - start

    seconds(data[: data.index(b"\n", 10_000)])
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = resident_megabytes("VmRSS")
    seconds(data)
    memory = resident_megabytes("VmHWM") - before
    return min(seconds(data) for _ in range(REPEATS)), memory


def measure_apart(reader: str, case: str, data: bytes) -> list[float]:
    command = [sys.executable, __file__, reader, case]
    return list(json.loads(subprocess.check_output(command, input=data)))


def main() -> None:
    print("| Data | File | Time | pandas | Ratio | Memory | pandas | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for case in CASES:
        data = make_file(case)
        seconds, memory = measure_apart("priorlab", case, data)
        base_seconds, base_memory = measure_apart("pandas", case, data)
        print(
            f"| {case} | {len(data) / 2**20:.1f} MB "
            f"| {seconds * 1000:.0f} ms | {base_seconds * 1000:.0f} ms "
            f"| {seconds / base_seconds:.2f} "
            f"| {memory:.0f} MB | {base_memory:.0f} MB | {memory / base_memory:.2f} |"
        )


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps(measure(sys.argv[1], sys.argv[2], sys.stdin.buffer.read())))
    else:
        main()
