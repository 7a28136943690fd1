"""The four ways to approximate a posterior, as its dimensions rise."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.bayes.sampling import (
    MAX_DIMENSIONS,
    MIN_EFFECTIVE_DRAWS,
    Efficiency,
    Estimate,
    Method,
    Run,
    efficiency_by_dimension,
)
from core.charts.inks import Ink, Stage
from core.charts.line_key import line_key
from core.charts.marks import Axis, Figure, dots, items, label, line, log_axis, rules
from core.scenarios.form import Scenario
from core.screens.blocks import inked, note, table
from core.screens.screen import Layout, Screen
from core.text import bold, counted
from core.views.sampling.fields import POINTS
from core.views.sampling.methods import NO_ANSWER, WAYS, effective, exact_stats, fault, found, r_hat
from core.views.sampling.targets import Task

_INKS: dict[Method, Ink] = {
    "grid": Ink.LIKELIHOOD,
    "accept-reject": Ink.RIVAL,
    "importance": Ink.THIRD,
    "metropolis": Ink.POSTERIOR,
}


def _yields(task: Task, theory: Efficiency, most_per_axis: float) -> Figure:
    budget = task.problem.budget
    per_axis = np.minimum(theory.points_per_axis, most_per_axis)
    bought = per_axis, theory.accept_reject, theory.importance, theory.metropolis
    ticks = {float(d): str(d) for d in (1, *range(5, MAX_DIMENSIONS + 1, 5))}
    x, y = Axis(1.0, MAX_DIMENSIONS, "dimensions", ticks), log_axis(0.8, 4 * budget, "")
    enough, now = np.log10(MIN_EFFECTIVE_DRAWS), float(task.problem.dimensions)
    clear = -1.0 if theory.metropolis[-1] > MIN_EFFECTIVE_DRAWS else 1.0
    marks = [
        rules(Ink.GREY, x.low, enough, x.high, enough),
        label(Ink.GREY, x.high, enough, "ESS needed", side=-1, lift=clear, bold=False),
        rules(Ink.TEXT, now, y.low, now, y.high, opacity=0.15),
        label(Ink.TEXT, x.low, y.high, "expected ESS, or points per axis", side=1, bold=False),
    ]
    for (method, ink), amounts in zip(_INKS.items(), bought, strict=True):
        logs, name = np.log10(np.maximum(amounts, 1e-3)), WAYS[method].label
        here = logs[task.problem.copies - 1]
        marks.append(line(ink, items(theory.dimensions), items(logs), width=2.5, name=name))
        marks.append(dots(ink, now, here if here >= y.low else np.nan))
    marks += line_key({WAYS[method].label: ink for method, ink in _INKS.items()}, x, y, 0.52, 0.94)
    return Figure("What the same budget buys each method as the dimensions rise.", x, y, marks)


def _row(task: Task, run: Run[Any]) -> list[str]:
    """The mean, its distance from the exact one, and what it rests on."""
    basis = f"{run.efficiency:,} per axis" if run.method == "grid" else f"ESS {effective(run)}"
    if isinstance(run.verdict, Estimate):
        mean, distance, _ = found(task, run.verdict)
        if run.verdict.misses(task.exact):
            return [f"{bold('failed:')} {mean}", distance, f"{basis}, but {fault(run)}"]
        return [mean, distance, basis]
    if run.effective_draws >= MIN_EFFECTIVE_DRAWS:
        basis += f", but R-hat {r_hat(run)}" if run.method == "metropolis" else ", but erratic"
    return [NO_ANSWER, "", basis]


def _moral(theory: Efficiency) -> str:
    if theory.importance[-1] >= MIN_EFFECTIVE_DRAWS:
        return (
            "This posterior is so like its prior that weighted draws from the prior serve in all "
            "these dimensions. The grid still runs out of points."
        )
    return (
        "Raise the dimensions: the cost of the first three multiplies with each one. Metropolis "
        "walks inside the posterior, so its cost only adds up."
    )


def draw_dimensions(scenario: Scenario) -> Screen:
    task = Task(scenario)
    # In theory, so that the lines do not change from run to run.
    theory = efficiency_by_dimension(task.target, task.problem.budget)
    rows = [[inked(ink, WAYS[m].label), *_row(task, task.run(m))] for m, ink in _INKS.items()]
    head = [counted(task.problem.dimensions, "dimension"), "Mean", "Off by", "Rests on"]
    needed = (
        "ESS is how many independent draws a run is worth. "
        f"An answer needs {MIN_EFFECTIVE_DRAWS}; a larger budget buys more."
    )
    return Screen(
        exact_stats(task),
        [replace(_yields(task, theory, scenario[POINTS]), stage=Stage.DATA)],
        [table(head, rows), note(_moral(theory)), note(needed)],
        layout=Layout.BESIDE,
        hides=task.unused_controls,
    )
