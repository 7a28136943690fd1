"""A server on loopback and a real browser, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, port, cwd=ROOT, env=None, log=None):
    """The process of a server, once it listens on `port`."""
    environment = {**os.environ, "STREAMLIT_SERVER_HEADLESS": "true", **(env or {})}
    output = log or subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.02)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextmanager
def dashboard(*arguments, port=None, **options):
    """The address and the process of this checkout's dashboard."""
    port = port or free_port()
    command = [sys.executable, "launcher.py", "--port", str(port), *arguments]
    with running(command, port, **options) as process:
        yield f"http://127.0.0.1:{port}", process


def browser_path():
    """$CHROME, or an installed Chromium or Chrome; None leaves it to Playwright's own."""
    return os.environ.get("CHROME") or next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path(), args=OFFLINE)
        yield browser
        browser.close()


SETTLED = """() => {
  const pending = 'body[data-busy], body[data-stale]';
  if (!document.querySelector('#page h1') || document.querySelector(pending)) return false;
  const charts = [...document.querySelectorAll('svg.marks')].filter((c) => c.clientWidth);
  const figures = document.body.value;
  return charts.length === figures.length &&
    charts.every((chart, i) => chart.querySelector('[role=img]')?.ariaLabel === figures[i].about);
}"""


def settle(page):
    """Waits until the server has answered every edit and each chart is drawn."""
    page.wait_for_function(SETTLED, timeout=30_000)
