"""One way to approximate a posterior: at work, and held against the exact answer."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np

from core.bayes.distributions.base import Array
from core.bayes.sampling import MAX_R_HAT, MIN_EFFECTIVE_DRAWS, Estimate, Method, Run, rounded_up
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, curve, items, label, line, rects
from core.scenarios.form import Scenario
from core.screens.blocks import caution, note
from core.screens.page import VIEW
from core.screens.screen import Screen, Stat
from core.text import MISSING, fixed, percent, rounded
from core.views.sampling.sampler_figures import (
    grid_figure,
    importance_figure,
    proposals_figure,
    traces_figure,
)
from core.views.sampling.targets import Task

NO_ANSWER = "no answer"
_OUTLINE = 200
_ESS = (
    "ESS, the effective sample size, is how many independent draws the run is worth. "
    f"An answer needs {MIN_EFFECTIVE_DRAWS}."
)


def effective(run: Run[Any]) -> str:
    return f"{int(run.effective_draws + 1e-9):,}"


def r_hat(run: Run[Any]) -> str:
    return rounded_up(run.work.r_hat, 3) if np.isfinite(run.work.r_hat) else MISSING


def _points(run: Run[Any]) -> Stat:
    help = "The number of points in all is this, to the power of the dimensions."
    in_all = f"{run.evaluations:,} in all" * (run.evaluations > run.efficiency)
    return Stat("Points per axis", rounded(run.efficiency), help, Ink.TEXT, in_all)


def _accepted(run: Run[Any]) -> Stat:
    help = f"The draws that were kept. An answer needs {MIN_EFFECTIVE_DRAWS}."
    return Stat("Accepted", effective(run), help, Ink.TEXT, percent(run.efficiency))


def _worth(run: Run[Any]) -> Stat:
    return Stat("ESS", effective(run), _ESS, Ink.TEXT, f"of {run.evaluations:,}")


def _convergence(run: Run[Any]) -> Stat:
    help = f"R-hat is near 1 when the chains agree, and may be at most {MAX_R_HAT}. {_ESS}"
    return Stat("R-hat", r_hat(run), help, Ink.TEXT, f"ESS {effective(run)}")


class Way(NamedTuple):
    label: str
    story: str
    figure: Callable[[Task, Any], Figure]
    diagnosis: Callable[[Run[Any]], Stat]


WAYS: dict[Method, Way] = {
    "grid": Way(
        "Grid",
        "Work out prior × likelihood at evenly spaced points, and rescale to a sum of 1.",
        grid_figure,
        _points,
    ),
    "accept-reject": Way(
        "Accept-reject",
        "Draw from the prior, and keep a draw if a random height falls under its likelihood.",
        proposals_figure,
        _accepted,
    ),
    "importance": Way(
        "Importance",
        "Draw from the prior, and keep every draw, weighted by its likelihood.",
        importance_figure,
        _worth,
    ),
    "metropolis": Way(
        "Metropolis",
        "Propose a step. Uphill, take it; downhill, take it with the ratio of the two heights as "
        "the chance. The unknown constant cancels.",
        traces_figure,
        _convergence,
    ),
}


def _exact_outline(task: Task) -> tuple[Array, Array]:
    """Points evenly spaced along the curve itself, so that a narrow hump gets its share."""
    nodes, density = task.exact.nodes[task.shown], task.exact.density[task.shown]
    low, high = task.exact.span[task.shown]
    visible = (low <= nodes) & (nodes <= high)
    nodes, density = nodes[visible], density[visible]
    length = np.cumsum(np.hypot(np.diff(nodes) / (high - low), np.diff(density) / density.max()))
    chosen = np.searchsorted(np.append(0, length), np.linspace(0, length[-1], _OUTLINE))
    return nodes[np.unique(chosen)], density[np.unique(chosen)]


def _against_exact(task: Task, run: Run[Any]) -> Figure:
    exact, normal, shown = task.exact, task.normal_model, task.shown
    low, high = exact.span[shown]
    nodes, density = _exact_outline(task)
    top = float(density.max())
    # A Normal model farther off than this would squeeze the exact curve into a needle.
    if normal and abs(normal.mean - exact.mean[shown]) < 2 * (high - low):
        start, end = normal.span()
        low, high = min(low, start), max(high, end)
        top = max(top, min(float(normal.density(normal.mean)), 2 * top))
    else:
        normal = None
    x, y = Axis(low, high, task.name), Axis(0.0, 1.25 * top, "density")

    edges, heights = run.marginals[shown]
    edges, heights = np.clip(edges, low, high), np.minimum(heights, y.high)
    gaps = 0.06 * np.diff(edges)
    left, right, name = items(edges[:-1] + gaps), items(edges[1:] - gaps), WAYS[run.method].label
    sound = isinstance(run.verdict, Estimate) and not run.verdict.misses(exact)
    ink, key = (Ink.POSTERIOR, f"■ {name}") if sound else (Ink.GREY, f"■ {name}: failed")
    last = Stage.POSTERIOR
    marks = [
        rects(ink, left, right, items(heights), opacity=0.4, name=name, stage=last),
        line(Ink.TEXT, items(nodes), items(density), width=2.5, name="exact", stage=last),
        label(ink, x.low, y.high, key, side=1, stage=last),
        label(Ink.TEXT, nodes[density.argmax()], density.max(), "exact", side=-1, stage=last),
    ]
    if normal:
        marks.append(curve(Ink.RIVAL, normal, x, width=2, name="Normal model"))
        marks.append(label(Ink.RIVAL, x.high, y.high, "- - Normal model", side=-1))
    return Figure(f"The posterior by {name} as bars, under the exact curve.", x, y, marks)


def exact_stats(task: Task) -> list[Stat]:
    exact, stats = task.exact, []
    how = "its formula" if task.target.closed_form else "numerical integration"
    help = f"The posterior mean by {how}, which the methods are held against."
    for i, name in enumerate(task.target.names):
        mean, sd = (fixed(value[i], task.places[i]) for value in (exact.mean, exact.sd))
        what = name if len(task.target.names) > 1 else "mean"
        stats.append(Stat(f"Exact {what}", mean, help, Ink.TEXT, f"sd {sd}"))
    if normal := task.normal_model:
        help = "The posterior mean if the errors were Normal. One wild reading drags it along."
        stats.append(Stat("Normal model", fixed(normal.mean, task.places[0]), help, Ink.RIVAL))
    return stats


def found(task: Task, estimate: Estimate) -> tuple[str, str, str]:
    """The mean, its distance from the exact one, and its standard error if it has one."""
    mean, places = estimate.mean[task.shown], task.places[task.shown]
    # Between the means as printed, so that the subtraction can be checked by eye.
    off = abs(round(mean, places) - round(task.exact.mean[task.shown], places))
    distance = fixed(off, places) if off else f"< {fixed(10.0**-places, places)}"
    error = estimate.mean_error[task.shown]
    return fixed(mean, places), distance, "" if np.isnan(error) else f"± {rounded(error, 2)}"


def _model(task: Task) -> str:
    problem = task.problem
    copies = (
        f"{problem.dimensions} dimensions: {problem.copies} copies of the model, solved as one."
    )
    return f"{copies} The answer is the first copy's." if problem.copies > 1 else task.story


def fault(run: Run[Any]) -> str:
    """Why a run that passed its own checks is wrong."""
    return "too coarse" if run.method == "grid" else "blind to a hump or tail"


def draw_method(method: Method, scenario: Scenario) -> Screen:
    task, way = Task(scenario), WAYS[method]
    run = task.run(method)
    title = f"{task.name.capitalize() if len(task.target.names) > 1 else 'Mean'} found"
    help = "The method's posterior mean; ± is its standard error, where chance plays a part."
    if isinstance(run.verdict, Estimate):
        mean, distance, error = found(task, run.verdict)
        missed = run.verdict.misses(task.exact)
        stats = [
            Stat(title, mean, help, Ink.GREY, "failed")
            if missed
            else Stat(title, mean, help, aside=error),
            Stat("Off by", distance, "How far the mean found is from the exact one."),
        ]
        sd, exact = (
            fixed(a.sd[task.shown], task.places[task.shown]) for a in (run.verdict, task.exact)
        )
        wrong = (
            f"This run passed its own checks, but is {fault(run)}. "
            f"Its sd is {sd}, against the exact {exact}."
        )
        verdict = caution(wrong) if missed else note(way.story)
    else:
        stats, verdict = [Stat(title, NO_ANSWER, help)], caution(run.verdict)
    return Screen(
        [*stats, *exact_stats(task), way.diagnosis(run)],
        [
            replace(way.figure(task, run.work), stage=Stage.DATA),
            replace(_against_exact(task, run), stage=Stage.POSTERIOR),
        ],
        [verdict, note(_model(task))],
        hides=task.unused_controls,
    )


def _report_run(task: Task, run: Run[Any]) -> dict[str, Any]:
    estimate = run.verdict if isinstance(run.verdict, Estimate) else None
    return {
        "estimate": estimate and {**asdict(estimate), "off_by": estimate.mean - task.exact.mean},
        "failure": None if estimate else run.verdict,
        "missed": estimate and estimate.misses(task.exact),
        "evaluations": run.evaluations,
        "ess": run.effective_draws,
        "r_hat": run.work.r_hat if run.method == "metropolis" else None,
    }


def report(scenario: Scenario) -> dict[str, Any]:
    """Of the open view's method, or of all four where they are compared."""
    task, view = Task(scenario), scenario[VIEW]
    methods = [method for method in WAYS if method == view] or list(WAYS)
    return {
        "parameters": task.target.names,
        "dimensions": task.problem.dimensions,
        "exact": {"mean": task.exact.mean, "sd": task.exact.sd},
        "normal_mean": task.normal_model and task.normal_model.mean,
        "methods": {method: _report_run(task, task.run(method)) for method in methods},
    }
