"""The worker pool: its answers, its queue, its limits and its end."""

import asyncio
import gc
import os
import resource
import subprocess
import sys
import time
import weakref
from contextlib import suppress

import psutil
import pytest

from core import readers, workers
from core.views.common.intakes import COUNTS
from core.workers import limits
from tests import jobs
from tests.harness import ROOT


@pytest.fixture(autouse=True)
def pool(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 120)  # a busy machine must not fail a test
    yield
    workers.close()


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


def job(*arguments, queue=jobs.call, waiting=lambda ahead: None):
    return workers.run(queue, *arguments, waiting=waiting)


def done(*arguments):
    return asyncio.run(job(*arguments))


async def queued(*arguments, **options):
    task = asyncio.create_task(job(*arguments, **options))
    await asyncio.sleep(0)
    return task


def ends(pid):
    for _ in range(6000):
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)
                continue
        return True
    return False


class Upload(bytearray):
    """Bytes that a weak reference can follow."""


def test_a_worker_is_reused_and_is_light_on_the_server():
    pid = done(os.getpid)
    assert os.getpid() != pid == done(os.getpid)
    assert psutil.Process(pid).nice() > psutil.Process().nice()
    assert done(resource.getrlimit, resource.RLIMIT_CORE) == (0, 0)
    assert done(jobs.surroundings) == {
        "streamlit": False,
        "main": None,
        "threads": (1, "1"),
        "writes bytecode": False,
    }


def test_a_worker_imports_from_the_servers_path(tmp_path, monkeypatch):
    (tmp_path / "elsewhere.py").write_text("def answer(): return 42")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path.parent)
    assert done(__import__("elsewhere").answer) == 42


def test_exceptions_arrive_unchanged():
    source = b"a,b\n1,2\n3,4\n5,7\n"
    with pytest.raises(readers.Question) as here:
        readers.read(source, COUNTS.wanted)
    with pytest.raises(readers.Question) as there:
        done(readers.read, source, COUNTS.wanted)
    assert (there.value.args, vars(there.value)) == (here.value.args, vars(here.value))
    with pytest.raises(FileNotFoundError) as missing:
        done(os.stat, "no such file")
    assert missing.value.filename == "no such file"


def test_sixty_jobs_count_down_in_order(gate):
    async def scene():
        heard = [[] for _ in range(60)]
        first = await queued(jobs.wait_for, gate)
        tasks = [await queued(abs, -i, waiting=heard[i].append) for i in range(60)]
        gate.touch()
        await first
        assert await asyncio.gather(*tasks) == list(range(60))
        assert heard == [list(range(i + 1, -1, -1)) for i in range(60)]

    asyncio.run(scene())


def test_a_full_queue_refuses_and_holds_up_no_other_function(gate, monkeypatch):
    monkeypatch.setattr(limits, "QUEUE_JOBS", 3)
    monkeypatch.setattr(limits, "QUEUE_BYTES", 3 * limits.MB)

    async def scene():
        tasks = [await queued(jobs.wait_for, gate, bytes(limits.MB)) for _ in range(2)]
        with pytest.raises(workers.Refused, match="queue is full: it holds 3 MB"):
            await job(len, bytes(limits.MB))
        tasks.append(await queued(abs, 1))
        with pytest.raises(workers.Refused, match="queue is full: it holds 3 jobs"):
            await job(abs, 1)
        assert await job(abs, -5, queue=jobs.call_too) == 5
        assert not any(task.done() for task in tasks)

    asyncio.run(scene())


def test_cancelling_drops_a_job_and_its_arguments(gate):
    async def scene():
        pid, upload, heard = await job(os.getpid), Upload(100), []
        reference = weakref.ref(upload)
        running = await queued(jobs.wait_for, gate)
        dropped = await queued(len, upload)
        last = await queued(os.getpid, waiting=heard.append)
        del upload
        dropped.cancel()
        await asyncio.wait([dropped])
        del dropped
        gc.collect()
        assert reference() is None
        running.cancel()
        assert await last  # although the gate never opened
        assert heard == [2, 1, 0]
        workers.close()
        assert ends(pid)

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("limit", "arguments", "message"),
    [
        ({"SECONDS": 0.5}, [jobs.hold_the_gil], r"longer than 0\.5 seconds"),
        ({"JOB_MEMORY": 60 * limits.MB}, [jobs.keep, 300], "more than 60 MB of memory"),
        ({}, [os.abort], "stopped unexpectedly"),
    ],
)
def test_a_job_past_a_limit_is_refused_and_the_next_one_runs(limit, arguments, message):
    pid = done(os.getpid)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(workers.Refused, match=message):
        for name, value in limit.items():
            patch.setattr(limits, name, value)
        done(*arguments)
    assert not psutil.pid_exists(pid)
    assert done(abs, -1) == 1


def test_the_largest_job_gives_way_when_together_they_are_too_large(gate, monkeypatch):
    monkeypatch.setattr(limits, "POOL_MEMORY", 150 * limits.MB)

    async def scene():
        small = await queued(jobs.keep, 30, gate)
        with pytest.raises(workers.Refused, match="150 MB of memory together"):
            await job(jobs.keep, 110, gate, queue=jobs.call_too)
        gate.touch()
        assert await small

    asyncio.run(scene())


def test_a_worker_that_has_grown_exits(monkeypatch):
    monkeypatch.setattr(limits, "KEPT_MEMORY", 60 * limits.MB)
    assert not psutil.pid_exists(done(jobs.keep, 70))


def test_an_idle_worker_exits(monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.05)
    assert ends(done(os.getpid))
    assert done(abs, -1) == 1


def test_a_worker_killed_between_jobs_is_replaced():
    pid = done(os.getpid)
    psutil.Process(pid).kill()
    assert ends(pid)
    assert done(os.getpid) != pid


def test_closing_refuses_the_jobs_in_hand(gate):
    async def scene():
        pid = await job(os.getpid)
        tasks = [await queued(jobs.wait_for, gate) for _ in range(2)]
        workers.close()
        assert not psutil.pid_exists(pid)
        for task in tasks:
            with pytest.raises(workers.Refused, match="shutting down"):
                await task

    asyncio.run(scene())


def test_a_busy_worker_dies_with_a_killed_server():
    program = (
        "import asyncio; from core import workers; from tests import jobs\n"
        "asyncio.run(workers.run(jobs.hold_the_gil, waiting=abs))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=ROOT, stderr=subprocess.PIPE
    ) as server:
        pid = int(server.stderr.readline())
        server.kill()
        assert ends(pid)
