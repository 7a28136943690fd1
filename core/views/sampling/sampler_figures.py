"""Each way to approximate a posterior, caught in the act."""

from core.bayes.distributions.base import Array
from core.bayes.sampling import GridNodes, Proposals, Traces, WeightedDraws
from core.charts.densities import covering_axis
from core.charts.inks import Ink
from core.charts.marks import Axis, Figure, Mark, dots, items, label, line, rects, rules
from core.views.sampling.targets import Task

_CHAIN_INKS = (Ink.POSTERIOR, Ink.RIVAL, Ink.THIRD, Ink.LIKELIHOOD)
_NEGLIGIBLE = 0.01
"""As a share of the largest weight."""


def _around(values: Array, title: str) -> Axis:
    low, high = values.min(), values.max()
    margin = 0.03 * (high - low) or 0.5
    return covering_axis([(low - margin, high + margin)], title)


def _key(x: Axis, y: Axis, left: str, right: str) -> list[Mark]:
    return [
        label(Ink.POSTERIOR, x.low, y.high, left, side=1),
        label(Ink.GREY, x.high, y.high, right, side=-1, bold=False),
    ]


def _weighted(task: Task, points: Array, weights: Array, what: str, measure: str) -> Figure:
    """Weights as stems along one parameter, or as bubbles in the plane of two."""
    shares = weights / weights.max()
    heavy, names = shares > _NEGLIGIBLE, task.target.names
    x, across = _around(points[0], names[0]), items(points[0, heavy])
    if len(names) == 1:
        y, up, stems = Axis(0.0, 1.05, measure, {}), shares, items(shares[heavy])
        thin = heavy.sum() > 60
        marks = [
            rules(Ink.POSTERIOR, across, 0.0, across, stems, width=1, opacity=0.3 if thin else 1.0),
            dots(Ink.POSTERIOR, across, stems, 6.0 if thin else 30.0, name=measure),
        ]
    else:
        y, up = _around(points[1], names[1]), points[1]
        sizes = items(130 * shares[heavy])
        marks = [dots(Ink.POSTERIOR, across, items(up[heavy]), sizes, opacity=0.6, name=measure)]
    light = dots(Ink.GREY, items(points[0, ~heavy]), items(up[~heavy]), 2.0, opacity=0.6)
    about = f"The {what}, each with its {measure}."
    return Figure(about, x, y, [light, *marks, *_key(x, y, "● matters", "· negligible")])


def grid_figure(task: Task, nodes: GridNodes) -> Figure:
    return _weighted(task, nodes.points, nodes.weights, "grid's points", "prior × likelihood")


def importance_figure(task: Task, draws: WeightedDraws) -> Figure:
    return _weighted(task, draws.points, draws.weights, "draws from the prior", "weight")


def proposals_figure(task: Task, proposals: Proposals) -> Figure:
    names, points, kept = task.target.names, proposals.points, proposals.accepted
    x, marks = _around(points[0], f"{names[0]}, drawn from the prior"), []
    if len(names) > 1:
        y, up = _around(points[1], names[1]), points[1]
    else:
        y, up = Axis(0.0, 1.02, "random height"), proposals.uniforms
        # With further copies, whether a draw is kept also depends on what no chart can show.
        if task.problem.copies == 1:
            order = points[0].argsort()
            along, heights = items(points[0, order]), items(proposals.heights[order])
            marks.append(line(Ink.BAND, along, heights, name="likelihood"))
            marks.append(label(Ink.LIKELIHOOD, (x.low + x.high) / 2, y.high, "likelihood"))
    across = points[0]
    marks += [
        dots(
            Ink.GREY,
            items(across[~kept]),
            items(up[~kept]),
            26.0,
            hollow=True,
            opacity=0.6,
            name="rejected",
        ),
        dots(Ink.POSTERIOR, items(across[kept]), items(up[kept]), 18.0, name="accepted"),
        *_key(x, y, "● accepted", "○ rejected"),
    ]
    return Figure("The first draws from the prior, accepted or rejected.", x, y, marks)


def traces_figure(task: Task, traces: Traces) -> Figure:
    paths, steps = traces.points[task.shown], items(traces.steps)
    x, y = Axis(0.0, float(traces.steps[-1]), "step"), _around(paths, task.name)
    marks = [
        rects(Ink.FAINT, 0.0, float(traces.warm_up), y.high, y.low),
        label(Ink.GREY, traces.warm_up / 2, y.high, "warm-up", bold=False),
        label(Ink.TEXT, x.high, y.high, f"{len(paths)} chains", side=-1, bold=False),
    ]
    for number, (ink, path) in enumerate(zip(_CHAIN_INKS, paths, strict=True), 1):
        name = f"chain {number}"
        marks.append(line(ink, steps, items(path), dash=(), width=1, opacity=0.8, name=name))
    return Figure("The chains' paths, which overlap once they have converged.", x, y, marks)
