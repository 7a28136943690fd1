"""`priorlab export`, as whole processes."""

import random
import subprocess
import sys
import tempfile
import time
from statistics import median

from benchmarks.contenders import table
from tests.harness import ROOT

_REPEATS = 5


def _seconds(*arguments: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True)
        return time.perf_counter() - start

    return median(once() for _ in range(_REPEATS))


def _link(name: str, rng: random.Random) -> str:
    n = round(10 ** rng.uniform(1, 9))
    k, other = (round(n * rng.uniform(0.1, 0.9)) for _ in range(2))
    prior = f"prior_mean={rng.uniform(0.1, 0.9):.3f}&prior_strength={rng.randint(1, 99)}"
    return {
        "coin": f"coin?heads={k}&flips={n}&{prior}",
        "die": f"die?sixes={k}&rolls={n}&{prior}",
        "counts": f"counts?total={k}&n={n}&{prior}",
        "measurement": f"measurement?mean={k / n}&n={n}&{prior}",
        "medical": f"medical?prevalence={1 / n}",
        "ab": f"ab?control={k}&control_n={n}&treatment={other}&treatment_n={n}&{prior}",
    }[name]


def run() -> None:
    rng, names = random.Random(1), ["coin", "die", "counts", "measurement", "medical", "ab"]
    export = ("launcher.py", "export")
    imports, one = _seconds("-c", "import streamlit, scipy.stats"), _seconds(*export, "coin")
    rows = [
        ["`import streamlit, scipy.stats`", f"{imports:.2f} s", ""],
        ["One link", f"{one:.2f} s", f"{one / imports:.2f} of the imports"],
    ]
    for title, among in (("coin", ["coin"]), ("mixed", names), ("A/B", ["ab"])):
        many = _seconds(*export, *(_link(rng.choice(among), rng) for _ in range(1000)))
        rows.append([f"1,000 {title} links", f"{many:.2f} s", f"{many / one:.1f}× one link"])
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("svg", "png", "pdf"):
            figure = _seconds(*export, "die", "-o", f"{folder}/die.{kind}")
            rows.append([f"One {kind.upper()}", f"{figure:.2f} s", f"{figure / one:.1f}× one link"])
    table("The command line", ["Command", "Time", "Ratio"], rows)
