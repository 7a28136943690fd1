"""Grid approximation: prior × likelihood at evenly spaced points across the prior."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import Array
from core.bayes.sampling.problem import Problem
from core.bayes.sampling.quadrature import lattice, margins, moments, normalised
from core.bayes.sampling.run import Estimate, Histogram, Run

_PRIOR_SDS = 5.0
# Mass split evenly over two cells has an sd of half a cell, however narrow the posterior is.
_MIN_SD_IN_CELLS = 0.65
_MAX_EDGE_MASS = 1e-3
_MAX_SHOWN_PER_AXIS = {1: 200, 2: 30}


@dataclass(frozen=True)
class GridNodes:
    """The nodes in the first copy's parameters: every `stride`-th one along each axis."""

    points: Array
    weights: Array
    """Rescaled to add up to 1 over the nodes shown."""
    stride: int


def points_per_axis(budget: int, dimensions: int) -> int:
    """The largest m with m to the power `dimensions` within the budget."""
    nearest: int = round(budget ** (1 / dimensions))
    return nearest if nearest**dimensions <= budget else nearest - 1


def grid(problem: Problem, most_per_axis: int | None = None) -> Run[GridNodes]:
    """The budget is charged for a grid in all dimensions, but only the first copy's is computed.

    The copies are independent, so summing over the others would only rescale its weights.
    """
    target, parameters = problem.target, len(problem.target.names)
    affordable = points_per_axis(problem.budget, problem.dimensions)
    per_axis = min(affordable, most_per_axis or affordable)
    box = target.prior_box(_PRIOR_SDS)
    _, points = lattice(box, per_axis)
    log_heights = target.log_posterior(points)
    weights = normalised(log_heights)
    masses = margins(weights, parameters, per_axis)
    mean, sd = moments(points, weights)
    widths = np.diff(box)[:, 0] / per_axis
    cut_off = (box != target.support) * masses[:, [0, -1]]

    verdict: Estimate | str
    if (sd < _MIN_SD_IN_CELLS * widths).any():
        cause = "The budget allows" if per_axis == affordable else "The grid has"
        verdict = (
            f"{cause} only {per_axis:,} point{'s' * (per_axis > 1)} along each axis: "
            "too few to show the posterior's shape."
        )
    elif (cut_off / widths[:, None] * sd[:, None] > _MAX_EDGE_MASS).any():
        verdict = "The posterior runs off the edge of the grid, which covers only the prior."
    else:
        verdict = Estimate(mean, sd, np.full(parameters, np.nan), np.full(parameters, np.nan))

    stride = -(-per_axis // _MAX_SHOWN_PER_AXIS[parameters])
    index = np.arange(weights.size).reshape((per_axis,) * parameters)
    shown = index[(slice(stride // 2, None, stride),) * parameters].ravel()
    return Run(
        method="grid",
        evaluations=per_axis**problem.dimensions,
        efficiency=per_axis,
        effective_draws=np.nan,
        verdict=verdict,
        marginals=tuple(_merged(ends, row) for ends, row in zip(box, masses, strict=True)),
        work=GridNodes(points[:, shown], normalised(log_heights[shown]), stride),
    )


def _merged(ends: Array, masses: Array) -> Histogram:
    """One bar for each cell, or for each group of cells where there are too many to draw."""
    firsts = np.arange(0, masses.size, -(-masses.size // _MAX_SHOWN_PER_AXIS[1]))
    edges = ends[0] + (ends[1] - ends[0]) * np.append(firsts, masses.size) / masses.size
    return Histogram(edges, np.add.reduceat(masses, firsts) / np.diff(edges))
