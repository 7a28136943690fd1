"""Opening and changing every view, and small data against huge, as round trips in the browser."""

from collections.abc import Callable
from statistics import median
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page

import pages
from benchmarks.contenders import PRIORLAB, table
from tests.harness import LAPTOP, SETTLED, settle

_REPEATS = 5
_SIZES = {
    "coin": ("heads=7&flips=10", "heads=612345678&flips=1e9"),
    "die": ("sixes=2&rolls=10", "sixes=1234&rolls=1e9"),
    "counts": ("total=44&n=10", "total=987654321&n=1e9"),
    "waiting": ("total=73.5&n=10", "total=9876543210&n=1e9"),
    "measurement": ("mean=110&n=10", "mean=103.7&n=1e9"),
    "ab": (
        "control=2&control_n=10&treatment=3&treatment_n=10",
        "control=2e8&control_n=1e9&treatment=200020000&treatment_n=1e9",
    ),
}
_CLICK = "(target) => target.click()"
_NUDGE = """(slider) => {
  slider.value = Number(slider.value) + (Number(slider.value) * 2 > slider.max ? -1 : 1);
  for (const kind of ['pointerdown', 'input', 'change'])
    slider.dispatchEvent(new Event(kind, {bubbles: true}));
}"""


def _timed(page: Page, selector: str, act: str, heading: str = "") -> float:
    """The ms from an act on an element until the server's answer is drawn."""
    elapsed: float = page.locator(selector).first.evaluate(
        f"""async (target, heading) => {{
          const start = performance.now();
          ({act})(target);
          const arrived = () => !heading || document.querySelector('h1')?.innerText === heading;
          do await new Promise((next) => setTimeout(next, 2)); while (!arrived() || !({SETTLED})());
          return performance.now() - start;
        }}""",
        heading,
    )
    page.wait_for_timeout(150)
    return elapsed


def _typical(measure: Callable[[], float]) -> float:
    return median(measure() for _ in range(_REPEATS))


def _change(page: Page) -> float:
    return _typical(lambda: _timed(page, "#page [type=range]", _NUDGE))


def _go(page: Page, name: str) -> float:
    return _timed(page, f"#menu [data-page='{name}']", _CLICK, pages.load(name).title)


def _open(page: Page, name: str, view: str) -> float:
    """A page's first view by the navigation; any other from the first, by its tab."""
    first = pages.load(name).views[0].name
    if view == first:
        # A page that has been seen is shown without the server, so each try starts afresh.
        page.evaluate("sessionStorage.clear()")
        page.goto(urljoin(page.url, "coin" if name != "coin" else "die"))
        settle(page)
        return _go(page, name)
    _timed(page, f"[data-press='view:{first}']", _CLICK)
    return _timed(page, f"[data-press='view:{view}']", _CLICK)


def run(browser: Browser, plain: float) -> None:
    """`plain` is the ms of one change in plain Streamlit."""
    rows, sizes = [], []
    with PRIORLAB.serving() as (address, _):
        page = browser.new_page(viewport=LAPTOP)
        page.goto(address)
        settle(page)
        for name in pages.NAMES:
            for view in pages.load(name).views:
                opening = _typical(lambda name=name, view=view: _open(page, name, view.name))
                change = _change(page) if page.locator("#page [type=range]").count() else None
                cells = [f"{t:.0f} ms ({t / plain:.2f})" if t else "" for t in (opening, change)]
                rows.append([name or "start", view.name, *cells])
        for name, links in _SIZES.items():
            times = []
            for link in links:
                page.goto(f"{address}/{name}?{link}")
                settle(page)
                times.append(median(_change(page) for _ in range(3)))
            sizes.append([name, *(f"{t:.0f} ms" for t in times), f"{times[1] / times[0]:.2f}"])
        page.close()
    title = f"Every view (in brackets: against one change of plain Streamlit, {plain:.0f} ms)"
    table(title, ["Page", "View", "Opening", "One change"], rows)
    table("One change, by the size of the data", ["Page", "n = 10", "n = 10⁹", "Ratio"], sizes)
