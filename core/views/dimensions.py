"""The four ways to approximate a posterior, as its dimensions rise."""

import numpy as np

from ..bayes.sampling import (
    LEAST_EFFECTIVE_DRAWS,
    MAX_DIMENSIONS,
    Estimate,
    Method,
    efficiency_by_dimension,
)
from ..charts.line_key import line_key
from ..charts.marks import Axis, Figure, dots, items, label, line, log_axis, rules
from ..scenarios.form import Scenario
from ..screens.screen import Screen, inked, note, table
from ..text import counted
from .methods import NO_ANSWER, WAYS, effective, exact_stats, found
from .targets import Task

_INKS: dict[Method, str] = {
    "grid": "likelihood",
    "accept-reject": "rival",
    "importance": "third",
    "metropolis": "posterior",
}


def _yields(task: Task, most_per_axis: float) -> Figure:
    """In theory, so that the lines do not change from run to run."""
    budget = task.problem.budget
    theory = efficiency_by_dimension(task.target, budget)
    per_axis = np.minimum(theory.points_per_axis, most_per_axis)
    bought = per_axis, theory.accept_reject, theory.importance, theory.metropolis
    ticks = {float(d): str(d) for d in (1, *range(5, MAX_DIMENSIONS + 1, 5))}
    x, y = Axis(1.0, MAX_DIMENSIONS, "dimensions", ticks), log_axis(0.8, 4 * budget, "")
    enough, now = np.log10(LEAST_EFFECTIVE_DRAWS), float(task.problem.dimensions)
    marks = [
        rules("grey", x.low, enough, x.high, enough),
        label("grey", x.high, enough, "ESS needed", side=-1, lift=-1, bold=False),
        rules("text", now, y.low, now, y.high, opacity=0.15),
        label("text", x.low, y.high, "expected ESS, or points per axis", side=1, bold=False),
    ]
    for (method, ink), amounts in zip(_INKS.items(), bought, strict=True):
        logs, name = np.log10(np.maximum(amounts, 1e-3)), WAYS[method].label
        here = logs[task.problem.copies - 1]
        marks.append(line(ink, items(theory.dimensions), items(logs), width=2.5, name=name))
        marks.append(dots(ink, now, here if here >= y.low else np.nan))
    marks += line_key({WAYS[method].label: ink for method, ink in _INKS.items()}, x, y, 0.52, 0.94)
    return Figure("What the same budget buys each method as the dimensions rise.", x, y, marks)


def draw_dimensions(scenario: Scenario) -> Screen:
    task, rows = Task(scenario), []
    for method, ink in _INKS.items():
        run, cells = task.run(method), [NO_ANSWER, ""]
        if isinstance(run.verdict, Estimate):
            cells = list(found(task, run.verdict)[:2])
        worth = f"{run.efficiency:,} per axis" if method == "grid" else f"ESS {effective(run)}"
        if isinstance(run.verdict, str) and run.effective_draws >= LEAST_EFFECTIVE_DRAWS:
            worth += ", but erratic"
        rows.append([inked(ink, WAYS[method].label), *cells, worth])
    head = [counted(task.problem.dimensions, "dimension"), "Mean", "Off by", "Rests on"]
    story = (
        "Raise the dimensions: the posterior fills ever less of the prior, so the first three "
        "miss it. Metropolis walks inside it, and only slows down."
    )
    blocks = [
        table(head, rows),
        note(story),
        note("ESS is how many independent draws a run is worth."),
    ]
    return Screen(
        exact_stats(task),
        [_yields(task, scenario["points"])],
        blocks,
        True,
        hides=task.unused_controls,
    )
