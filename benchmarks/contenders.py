"""priorlab and its baselines, each started as its users would start it, on loopback."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from tests.harness import ROOT, free_port, running

_STREAMLIT = (
    *("-m", "streamlit", "run", "streamlit_coin.py", "--server.address", "127.0.0.1"),
    *("--browser.gatherUsageStats", "false"),
)


@dataclass(frozen=True)
class Contender:
    name: str
    arguments: Sequence[str]
    """To Python; the port comes last."""
    slider: str = "input[type=range]"
    track: str = "input[type=range]"
    chart: str = "svg.marks .mark-line path, svg.marks .mark-rule line"
    path: str = ""

    @contextmanager
    def serving(self) -> Iterator[tuple[str, psutil.Process]]:
        port = free_port()
        # The baselines run away from the project's own Streamlit settings.
        home = ROOT / "benchmarks" / "baselines"
        with running([sys.executable, *self.arguments, str(port)], port, home) as process:
            yield f"http://127.0.0.1:{port}", psutil.Process(process.pid)


_TRACK = "[data-testid=stSlider] [role=group]"
PLAIN = Contender("plain Streamlit", (*_STREAMLIT, "--server.port"), track=_TRACK)
GC_OFF = Contender(
    "plain, GC off", (*_STREAMLIT, "--runner.postScriptGC", "false", "--server.port"), track=_TRACK
)
SHINY = Contender(
    "Shiny",
    ("-m", "shiny", "run", "shiny_coin.py", "--port"),
    slider=".irs-line",
    track=".irs-line",
    chart="#chart img",
)
PRIORLAB = Contender("priorlab", (str(ROOT / "launcher.py"), "--port"), path="coin")


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def table(title: str, head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints Markdown."""
    print(f"\n### {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
