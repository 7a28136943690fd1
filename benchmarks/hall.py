"""A lecture hall on loopback: the largest class that a server keeps up with."""

import asyncio
import random
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import median, quantiles

import psutil
from aiohttp import ClientError

from benchmarks.contenders import PLAIN, PRIORLAB, Contender, cpu_seconds, table
from benchmarks.student import seated

_JOINING = 30
_LESSON = 30
_PAUSE = 5
_WANDERING = 0.1
_LIMIT = 0.3
# Who serves, with how many processes, and the classes to try until one is too large.
_CLASSES = (
    (PLAIN, 1, (3, 6, 10, 15, 20, 30)),
    (PLAIN, 2, (6, 12, 20, 30, 40, 60)),
    (PRIORLAB, 1, range(400, 1201, 100)),
    (PRIORLAB, 2, range(800, 1601, 200)),
)
_USUAL = 150
_HEAVIEST = "view=compare&target=bioassay&dimensions=20&budget=40000"

Servers = list[tuple[str, psutil.Process]]


@dataclass
class Lesson:
    delays: list[float] = field(default_factory=list)
    errors: int = 0
    memory: list[float] = field(default_factory=list)
    """In MB: before anyone joins, then each second once all have."""
    load: float = 0.0

    @property
    def p95(self) -> float:
        return quantiles(self.delays, n=20)[-1]

    @property
    def kept_up(self) -> bool:
        return self.p95 < _LIMIT and not self.errors


async def _attend(address: str, page: str, seed: int, end: float, lesson: Lesson) -> None:
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, _JOINING))
    try:
        async with seated(address, rng) as student:
            lesson.delays.append(await student.open(page))
            while (pause := rng.uniform(0.5, 1.5) * _PAUSE) < end - time.monotonic():
                await asyncio.sleep(pause)
                act = student.wander if rng.random() < _WANDERING else student.slide
                lesson.delays.append(await act())
            await asyncio.sleep(end - time.monotonic())
    except (OSError, RuntimeError, ClientError):
        lesson.errors += 1


async def _sample(address: str, end: float) -> None:
    """One student who runs the samplers at their limits, every pause."""
    async with seated(address, random.Random(0)) as student:
        await student.open("sampling", _HEAVIEST)
        while time.monotonic() < end - _PAUSE:
            await asyncio.sleep(_PAUSE)
            await student.slide()


async def _lesson(servers: Servers, page: str, size: int, seconds: int, sampler: bool) -> Lesson:
    addresses, processes = zip(*servers, strict=True)
    for address in addresses:  # the lecturer has been there first
        async with seated(address, random.Random(0)) as lecturer:
            await lecturer.open(page)
            for _ in range(20):
                await lecturer.wander()

    def memory() -> float:
        return sum(process.memory_info().rss for process in processes) / 1e6

    lesson, end = Lesson(memory=[memory()]), time.monotonic() + _JOINING + seconds
    async with asyncio.TaskGroup() as hall:
        for seed in range(size):
            hall.create_task(_attend(addresses[seed % len(addresses)], page, seed, end, lesson))
        if sampler:
            hall.create_task(_sample(addresses[0], end))
        await asyncio.sleep(_JOINING)
        cpu = sum(map(cpu_seconds, processes))
        while time.monotonic() < end - 1:
            await asyncio.sleep(1)
            lesson.memory.append(memory())
        lesson.load = (sum(map(cpu_seconds, processes)) - cpu) / seconds
    return lesson


def teach(
    contender: Contender,
    size: int,
    seconds: int = _LESSON,
    sampler: bool = False,
    replicas: int = 1,
) -> Lesson:
    with ExitStack() as stack:
        servers = [stack.enter_context(contender.serving()) for _ in range(replicas)]
        return asyncio.run(_lesson(servers, contender.path, size, seconds, sampler))


def _row(name: str, size: int, lesson: Lesson) -> list[object]:
    times = (f"{1000 * t:.0f} ms" for t in (median(lesson.delays), lesson.p95))
    each = (lesson.memory[-1] - lesson.memory[0]) / size
    return [name, size, *times, lesson.errors, f"{lesson.load:.0%}", f"{each:.2f} MB"]


def run() -> None:
    rows, largest = [], {}
    for contender, replicas, sizes in _CLASSES:
        name = f"{contender.name} × {replicas}"
        largest[name] = 0
        for size in sizes:
            rows.append(_row(name, size, lesson := teach(contender, size, replicas=replicas)))
            if not lesson.kept_up:
                break
            largest[name] = size
    rows.append(_row("with one student sampling", _USUAL, teach(PRIORLAB, _USUAL, sampler=True)))
    long = teach(PRIORLAB, _USUAL, 10 * (_JOINING + _LESSON) - _JOINING)
    rows.append(_row("ten times as long", _USUAL, long))
    head = ["Processes", "Students", "Median", "p95", "Errors", "Of one core", "Memory a student"]
    table("A hall", head, rows)
    print(f"\nThe largest class: {largest}")
    print("MB each minute of the long run:", *(f"{mb:.0f}" for mb in long.memory[30::60]))
