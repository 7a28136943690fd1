"""Key presses, drags and start-up in a real browser: the six examples against the baselines."""

import asyncio
import time
from dataclasses import dataclass
from statistics import median, quantiles

import psutil
from playwright.async_api import Browser, Page, Request, async_playwright

from benchmarks.contenders import GC_OFF, PLAIN, PRIORLAB, SHINY, Contender, cpu_seconds, table
from tests.browser.gestures import EXAMPLES
from tests.harness import OFFLINE, browser_path

_PAGES = [*EXAMPLES, "waiting", "measurement?sigma=unknown"]
_PRESSES = 20
_STEPS = 40
_STEP_SECONDS = 0.04
_STARTS = 5
_VIEWPORT = {"width": 1366, "height": 1000}

# Notes, for each chart, when its marks change in the DOM.
_WATCH = """() => {
  window.redraws = [];
  const last = [];
  addEventListener('keydown', (event) => (window.pressed = event.timeStamp), true);
  const look = () => document.querySelectorAll('svg.marks, #chart img').forEach((chart, i) => {
    const marks = [...chart.querySelectorAll('.role-mark :is(path, text)')];
    const now = chart.src ?? marks.map((m) => m.getAttribute('d') ?? m.textContent).join('');
    if (now && last[i] && now !== last[i]) redraws.push([i, performance.now()]);
    last[i] = now || last[i];
  });
  const anything = {subtree: true, childList: true, attributes: true};
  new MutationObserver(look).observe(document.body, anything);
  look();
}"""
# A lighter watch for drags, which takes next to nothing from the time that it measures.
_COUNT = """() => {
  window.drawn = 0;
  const changes = {subtree: true, attributeFilter: ['d', 'src']};
  new MutationObserver(() => drawn++).observe(document.querySelector('svg.marks, #chart'), changes);
}"""
_LATENCY = """() => {
  const first = new Map(redraws.toReversed());
  return first.size ? Math.max(...first.values()) - pressed : null;
}"""


@dataclass
class Changes:
    redraw: float
    p95: float
    cpu: float
    sent: float


async def _opened(browser: Browser, url: str, contender: Contender) -> tuple[Page, list[int]]:
    page, received = await browser.new_page(viewport=_VIEWPORT), []
    page.on("websocket", lambda s: s.on("framereceived", lambda f: received.append(len(f))))

    async def count(request: Request) -> None:
        received.append((await request.sizes())["responseBodySize"])

    page.on("requestfinished", count)
    await page.goto(url)
    await page.wait_for_selector(contender.chart, state="attached", timeout=60_000)
    return page, received


async def key_presses(
    browser: Browser, url: str, contender: Contender, server: psutil.Process
) -> Changes:
    """Times in ms, sizes in kB. Each press is left to reach the server and be answered."""
    page, received = await _opened(browser, url, contender)
    await page.wait_for_timeout(1500)
    await page.evaluate(_WATCH)
    await page.locator(contender.slider).first.focus()
    delays = []
    for press in range(-2, _PRESSES):
        if press == 0:
            received.clear()
            delays.clear()
            cpu = cpu_seconds(server)
        await page.evaluate("redraws.length = 0")
        await page.keyboard.press("ArrowRight" if press < _PRESSES / 2 else "ArrowLeft")
        await page.wait_for_timeout(900 if contender is SHINY else 600)
        await page.wait_for_function("redraws.length")
        delays.append(await page.evaluate(_LATENCY))
    cpu = cpu_seconds(server) - cpu
    await page.close()
    p95 = quantiles(delays, n=20, method="inclusive")[-1]
    return Changes(median(delays), p95, 1000 * cpu / _PRESSES, sum(received) / _PRESSES / 1000)


async def _drag(browser: Browser, url: str, contender: Contender, slowdown: int) -> float:
    """The share of steps that are drawn. The pointer keeps to the clock, and waits for nothing."""
    page, _ = await _opened(browser, url, contender)
    await page.wait_for_timeout(1500)
    box = await page.locator(contender.track).first.bounding_box()
    devtools = await page.context.new_cdp_session(page)
    assert box

    async def mouse(kind: str, step: int) -> None:
        await asyncio.sleep(step * _STEP_SECONDS)
        x, y = box["x"] + box["width"] * (0.05 + 0.9 * step / _STEPS), box["y"] + box["height"] / 2
        event = {"type": kind, "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1}
        await devtools.send("Input.dispatchMouseEvent", event)

    await mouse("mousePressed", 0)
    await page.wait_for_timeout(900)
    await page.evaluate(_COUNT)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    await asyncio.gather(*(mouse("mouseMoved", step + 1) for step in range(_STEPS)))
    await page.wait_for_timeout(100)
    drawn = await page.evaluate("drawn")
    await page.close()
    return min(drawn / _STEPS, 1)


async def _first_chart(browser: Browser, contender: Contender) -> float:
    start = time.perf_counter()
    with contender.serving() as (address, _):
        page, _ = await _opened(browser, f"{address}/{contender.path}", contender)
        elapsed = time.perf_counter() - start
        await page.close()
    return elapsed


async def _compare(browser: Browser) -> float:
    results = {}
    for contender in (PLAIN, GC_OFF, SHINY, PRIORLAB):
        with contender.serving() as (address, server):
            for path in _PAGES if contender is PRIORLAB else [""]:
                url = f"{address}/{path}"
                drags = [await _drag(browser, url, contender, slowdown) for slowdown in (1, 4)]
                results[path or contender.name] = (
                    await key_presses(browser, url, contender, server),
                    drags,
                )
    plain, gc_off, shiny = (results[c.name][0] for c in (PLAIN, GC_OFF, SHINY))
    table(
        "Key press to redraw, and drags",
        [
            "Page",
            "Median",
            "p95",
            "Sooner than plain",
            "Than GC off",
            "Steps drawn",
            "CPU slowed 4×",
        ],
        [
            [name, f"{c.redraw:.1f} ms", f"{c.p95:.0f} ms"]
            + [f"{base.redraw / c.redraw:.1f}×" for base in (plain, gc_off)]
            + [f"{share:.0%}" for share in drags]
            for name, (c, drags) in results.items()
        ],
    )
    table(
        "The server's cost of one change",
        ["Page", "CPU", "Of plain", "Of GC off", "Of Shiny", "Sent"],
        [
            [name, f"{c.cpu:.1f} ms"]
            + [f"1/{base.cpu / c.cpu:.1f}" for base in (plain, gc_off, shiny)]
            + [f"{c.sent:.0f} kB"]
            for name, (c, _) in results.items()
        ],
    )
    starts = [[await _first_chart(browser, c) for c in (PLAIN, PRIORLAB)] for _ in range(_STARTS)]
    theirs, ours = map(median, zip(*starts, strict=True))
    row = [f"{theirs:.2f} s", f"{ours:.2f} s", f"{ours / theirs:.2f}"]
    table("Server start to first chart", [PLAIN.name, PRIORLAB.name, "Ratio"], [row])
    return plain.redraw


async def run() -> float:
    """Returns the ms that one change of plain Streamlit takes."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=browser_path(), args=OFFLINE)
        return await _compare(browser)
