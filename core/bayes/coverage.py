"""How often an interval for a coin's θ holds the true θ: exactly, and in repeated experiments.

The confidence interval is Wald's, and the credible interval is central. Data that leave the
posterior improper give no credible interval, which counts as a miss.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import bdtr

from .beta import Beta, Trials
from .distribution import Array, Piece, Real


@dataclass(frozen=True)
class Intervals:
    """One for each experiment, and whether it holds that experiment's θ."""

    low: Array
    high: Array
    hit: Array


@dataclass(frozen=True)
class Experiments:
    theta: Array
    heads: Array
    confidence: Intervals
    credible: Intervals


def wald_coverage(theta: Real, *, n: int, level: float = 0.95) -> Array:
    """P(the confidence interval from n tosses holds θ | θ)."""
    return _coverage(_wald_intervals(n, level), theta, n)


def credible_coverage(theta: Real, prior: Beta, *, n: int, level: float = 0.95) -> Array:
    """P(the credible interval from n tosses holds θ | θ). θ and the prior broadcast together.

    The interval holds θ when neither tail beyond θ is too small. More heads move the posterior up,
    so the hits are consecutive, and bisection finds their ends without computing any quantile.
    """
    tail = (1 - level) / 2
    shape = np.broadcast(theta, prior.alpha, prior.beta).shape

    def reaches_up_to_theta(heads: Array) -> Array:
        above = prior.update(Trials(heads, n)).prob_above(theta)
        return np.where(np.isnan(above), heads > 0, above >= tail)

    def lies_above_theta(heads: Array) -> Array:
        below = prior.update(Trials(heads, n)).prob_below(theta)
        return np.where(np.isnan(below), heads > 0, below < tail)

    first = _fewest_heads(reaches_up_to_theta, n, shape)
    return _prob_heads_in(first, _fewest_heads(lies_above_theta, n, shape), n, theta)


def credible_coverage_curve(thetas: Array, prior: Beta, *, n: int, level: float = 0.95) -> Array:
    """The same, but faster where there are many θ to a prior: they share its n + 1 intervals."""
    return _coverage(_credible_intervals(prior, np.arange(n + 1), n, level), thetas, n)


def average_wald_coverage(truth: Beta, *, n: int, level: float = 0.95) -> Array:
    """With θ drawn afresh from `truth` for each experiment; NaN if that is improper."""
    return _average_coverage(_wald_intervals(n, level), truth, n)


def average_credible_coverage(
    prior: Beta, *, n: int, level: float = 0.95, truth: Beta | None = None
) -> Array:
    """With θ drawn afresh from the prior, or from another `truth`; NaN if that is improper."""
    if truth is None:
        # Whatever the data, θ given them follows the very posterior that made the interval.
        return np.where(prior.proper, level, np.nan)
    return _average_coverage(_credible_intervals(prior, np.arange(n + 1), n, level), truth, n)


def repeat_experiment(
    rng: np.random.Generator,
    count: int,
    prior: Beta,
    *,
    n: int,
    level: float = 0.95,
    theta: Real | None = None,
) -> Experiments:
    """Toss n times, `count` times over, with θ fixed or, if None, drawn from the prior.

    Each experiment inverts two uniforms of its own. So under one seed a longer series begins with
    the shorter one, and a small change to θ or the prior changes the results only a little.
    An array of θ or of priors adds leading axes to whatever depends on it.
    """
    for_theta, for_heads = rng.random((count, 2)).T
    if theta is not None:
        thetas = np.asarray(theta)[..., None] + np.zeros(count)
    elif np.all(prior.proper):
        thetas = _with_last_axis(prior).quantile(for_theta)
    else:
        raise ValueError("θ cannot be drawn from an improper prior")
    heads = _fewest_heads(lambda k: bdtr(k, n, thetas) > for_heads, n, thetas.shape)

    def judged(low: Array, high: Array) -> Intervals:
        return Intervals(low, high, (low <= thetas) & (thetas <= high))

    return Experiments(
        theta=thetas,
        heads=heads,
        confidence=judged(*Trials(heads, n).confidence_interval(level)),
        credible=judged(*_credible_intervals(prior, heads, n, level)),
    )


def _wald_intervals(n: int, level: float) -> Piece:
    """For 0 to n heads."""
    return Trials(np.arange(n + 1), n).confidence_interval(level)


def _credible_intervals(prior: Beta, heads: Array, n: int, level: float) -> Piece:
    """Quantiles are slow, so a posterior that comes up again is not computed again."""
    posterior = _with_last_axis(prior).update(Trials(heads, n))
    pairs = np.asarray(posterior.alpha + 1j * posterior.beta)
    distinct, position = np.unique(pairs.ravel(), return_inverse=True)
    low, high = Beta(distinct.real, distinct.imag).interval(level)[0]
    return low[position].reshape(pairs.shape), high[position].reshape(pairs.shape)


def _coverage(intervals: Piece, theta: Real, n: int) -> Array:
    """Σ P(k heads | θ), over the k whose interval holds θ."""
    (low, high), at = intervals, np.asarray(theta)[..., None]
    chance = np.exp(Trials(np.arange(n + 1), n).log_likelihood(at))
    return np.asarray(np.einsum("...k,...k->...", (low <= at) & (at <= high), chance))


def _average_coverage(intervals: Piece, truth: Beta, n: int) -> Array:
    """Σ P(k heads) × P(θ in the interval for k | k heads)."""
    truth, data = _with_last_axis(truth), Trials(np.arange(n + 1), n)
    chance = truth.predictive(data, n).density(data.sum)
    posterior, (low, high) = truth.update(data), intervals
    held = np.nan_to_num(posterior.prob_below(high) - posterior.prob_below(low))
    return np.asarray(np.where(truth.proper, chance * held, np.nan).sum(axis=-1))


def _prob_heads_in(first: Array, stop: Array, n: int, theta: Real) -> Array:
    """P(first ≤ heads < stop | θ)."""

    def fewer_than(heads: Array) -> Array:
        return np.where(heads > 0, bdtr(np.maximum(heads - 1, 0), n, theta), 0.0)

    return np.asarray(np.maximum(fewer_than(stop) - fewer_than(first), 0.0))


def _fewest_heads(holds: Callable[[Array], Array], n: int, shape: tuple[int, ...]) -> Array:
    """From how many heads on a condition holds, for each element; n + 1 if it never does."""
    low, high = np.zeros(shape, dtype=int), np.full(shape, n + 1)
    while (low < high).any():
        middle = np.minimum((low + high) // 2, n)
        found = holds(middle)
        low, high = np.where(found, low, middle + 1), np.where(found, middle, high)
    return low


def _with_last_axis(prior: Beta) -> Beta:
    return Beta(np.asarray(prior.alpha)[..., None], np.asarray(prior.beta)[..., None])
