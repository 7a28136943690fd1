"""Sliders in a hall, while thirty students save PNGs and another uploads the worst files."""

import asyncio
import json
import random
import time
from contextlib import suppress
from statistics import median, quantiles

import psutil

from benchmarks.contenders import PRIORLAB, table
from benchmarks.student import seated
from tests.browser.gestures import EXAMPLES
from tests.readers.test_heavy import PAST_A_LIMIT

_SLIDING, _SAVING = 150, 30
_PAUSE = 5
_QUIET_SECONDS, _BUSY_SECONDS, _AFTER_SECONDS = 20, 40, 20


def _memory(server: psutil.Process) -> float:
    """In MB, with its workers."""
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def _outcome(events: bytes) -> dict[str, object]:
    return json.loads(events.rstrip().rpartition(b"\n\n")[2].removeprefix(b"data: "))


async def _slide(address: str, seed: int, delays: list[float]) -> None:
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, _PAUSE))
    async with seated(address, rng) as student:
        await student.open(rng.choice(EXAMPLES))
        while True:
            await asyncio.sleep(rng.uniform(0.5, 1.5) * _PAUSE)
            delays.append(await student.slide())


async def _save(address: str, seed: int, end: float, waits: list[float]) -> None:
    async with seated(address, random.Random(seed)) as student:
        await student.open(EXAMPLES[seed % len(EXAMPLES)])
        while (start := time.monotonic()) < end:
            await student.slide()
            if "file" not in (outcome := _outcome(await student.post("file", kind="png"))):
                raise RuntimeError(outcome)
            waits.append(time.monotonic() - start)


async def _upload(address: str, files: list[bytes], end: float, waits: list[float]) -> None:
    async with seated(address, random.Random(0)) as student:
        await student.open("counts")
        while (start := time.monotonic()) < end:
            _outcome(await student.post("data", files[len(waits) % len(files)], answers={}))
            waits.append(time.monotonic() - start)


async def _lesson(address: str, server: psutil.Process, files: list[bytes]) -> None:
    delays, saves, uploads, rows = [], [], [], []

    async def watch(name: str, work: asyncio.Future[object]) -> None:
        delays.clear()
        peak = 0.0
        while not work.done():
            peak = max(peak, _memory(server))
            await asyncio.sleep(0.05)
        work.result()
        times = (f"{1000 * t:.0f} ms" for t in (median(delays), quantiles(delays, n=20)[-1]))
        rows.append([name, *times, f"{peak:.0f} MB", f"{_memory(server):.0f} MB"])

    hall = asyncio.gather(*(_slide(address, seed, delays) for seed in range(_SLIDING)))
    await asyncio.sleep(2 * _PAUSE)
    await watch("Before", asyncio.ensure_future(asyncio.sleep(_QUIET_SECONDS)))
    end = time.monotonic() + _BUSY_SECONDS
    saving = (_save(address, seed, end, saves) for seed in range(_SAVING))
    await watch("During", asyncio.gather(*saving, _upload(address, files, end, uploads)))
    await watch("After", asyncio.ensure_future(asyncio.sleep(_AFTER_SECONDS)))
    hall.cancel()
    with suppress(asyncio.CancelledError):
        await hall  # raises if a student met an error
    title = f"{_SLIDING} students on sliders, beside PNGs and heavy uploads"
    table(title, ["", "Median", "p95", "Most memory", "At the end"], rows)
    for name, waits in (("PNGs", saves), ("uploads", uploads)):
        print(f"\n{len(waits)} {name}: median {median(waits):.1f} s, longest {max(waits):.1f} s")


def run() -> None:
    sources = [make() for make, _ in PAST_A_LIMIT.values()]
    sources.append("calls,note\n" + "3,a million rows\n" * 1_000_000)
    files = [source.encode() if isinstance(source, str) else source for source in sources]
    with PRIORLAB.serving() as (address, server):
        asyncio.run(_lesson(address, server, files))
