"""The exact answer for a target: its formula, or the midpoint rule on a box fitted to it.

That suits smooth posteriors in one or two parameters. scipy's adaptive rules return only the
integral, where the same nodes must also give the marginal densities that are drawn.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import logsumexp

from core.bayes.distributions.base import Array
from core.bayes.sampling.targets import Target

_NODES_PER_AXIS = {1: 20_000, 2: 200}
_SEARCH_SDS = 10.0
_NEGLIGIBLE_LOG_HEIGHT = 25.0
_VISIBLE_HEIGHT = 1e-3
_MAX_REFITS = 40


@dataclass(frozen=True)
class Exact:
    """Each array has one row, or one entry, per parameter."""

    mean: Array
    sd: Array
    nodes: Array
    density: Array
    """The marginal density at `nodes`."""
    span: Array
    """(low, high), outside which the marginal density is too low to see."""
    log_likelihood_peak: float
    acceptance: float
    """The share of prior draws that accept-reject keeps in the long run: E[L] / max L."""
    weight_efficiency: float
    """What one weighted prior draw is worth in the long run: E[L]² / E[L²]."""


def lattice(box: Array, per_axis: int) -> tuple[Array, Array]:
    """The midpoints of equal cells: along each axis, and as all their combinations."""
    axes = box[:, :1] + np.diff(box) * (np.arange(per_axis) + 0.5) / per_axis
    return axes, np.stack(np.meshgrid(*axes, indexing="ij")).reshape(len(box), -1)


def normalised(log_weights: Array) -> Array:
    weights = np.exp(log_weights - log_weights.max())
    return np.asarray(weights / weights.sum())


def moments(points: Array, weights: Array) -> tuple[Array, Array]:
    """The mean and sd of each parameter, for weights that add up to 1."""
    mean = (points * weights).sum(axis=1)
    return mean, np.sqrt((np.square(points - mean[:, None]) * weights).sum(axis=1))


def margins(weights: Array, parameters: int, per_axis: int) -> Array:
    """A lattice's weights summed onto each axis."""
    cube = weights.reshape((per_axis,) * parameters)
    return np.stack(
        [np.moveaxis(cube, axis, 0).reshape(per_axis, -1).sum(axis=1) for axis in range(parameters)]
    )


@lru_cache(maxsize=16)
def exact_answer(target: Target) -> Exact:
    parameters = len(target.names)
    per_axis = _NODES_PER_AXIS[parameters]
    box = _fitted_box(target, per_axis)
    axes, points = lattice(box, per_axis)
    widths = np.diff(box) / per_axis
    log_likelihood = target.log_likelihood(points)
    log_masses = target.log_prior(points) + log_likelihood + np.log(widths).sum()
    weights = normalised(log_masses)
    density = margins(weights, parameters, per_axis) / widths
    visible = density >= _VISIBLE_HEIGHT * density.max(axis=1, keepdims=True)
    span = np.array([axis[shown][[0, -1]] for axis, shown in zip(axes, visible, strict=True)])
    log_evidence = logsumexp(log_masses)
    peak = max(
        _peak(target.log_likelihood, start, per_axis // 4)
        for start in (box, target.prior_box(_SEARCH_SDS))
    )
    if known := target.closed_form:
        mean, sd = np.atleast_1d(known.mean, known.sd)
    else:
        mean, sd = moments(points, weights)
    arrays = (mean, sd, axes, density, span + widths * [-0.5, 0.5])
    for shared in arrays:
        shared.flags.writeable = False
    return Exact(
        *arrays,
        log_likelihood_peak=peak,
        acceptance=min(1.0, float(np.exp(log_evidence - peak))),
        weight_efficiency=min(
            1.0, float(np.exp(2 * log_evidence - logsumexp(log_masses + log_likelihood)))
        ),
    )


def _fitted_box(target: Target, per_axis: int) -> Array:
    """Widen the target's box where the posterior reaches its edge, and trim it elsewhere."""
    box = target.search_box(_SEARCH_SDS)
    for _ in range(_MAX_REFITS):
        axes, points = lattice(box, per_axis)
        heights = target.log_posterior(points)
        held = points[:, heights > heights.max() - _NEGLIGIBLE_LOG_HEIGHT]
        ends = np.column_stack([held.min(axis=1), held.max(axis=1)])
        at_edge = ends == axes[:, [0, -1]]
        margin = np.diff(box) * np.where(at_edge, 1.0, 3 / per_axis)
        fitted = np.clip(ends + margin * [-1, 1], *target.support)
        settled = (abs(fitted - box) < np.diff(box) / 4).all()
        box = fitted
        if settled:
            break
    return box


def _peak(log_height: Callable[[Array], Array], box: Array, per_axis: int) -> float:
    """The greatest height within a box, by closing in on the highest node."""
    limits = box[:, :1], box[:, 1:]
    for _ in range(5):
        _, points = lattice(box, per_axis)
        # Closing in on the end of the support, nodes round to the end itself.
        with np.errstate(divide="ignore", invalid="ignore"):
            heights = log_height(points)
        best = points[:, [np.nanargmax(heights)]]
        box = np.clip(best + np.diff(box) * [-0.05, 0.05], *limits)
    return float(np.nanmax(heights))
