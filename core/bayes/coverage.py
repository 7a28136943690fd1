"""How often an interval for a coin's θ holds the true θ: exactly, and in repeated experiments.

The confidence interval is Wald's or Wilson's, and the credible interval is central. Data that leave
the posterior improper give no credible interval, which counts as a miss.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from scipy.special import bdtr, bdtrc, ndtri

from core.bayes.distributions.base import Array, Piece, Real, quiet
from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL, Trials

Method: TypeAlias = Literal["wald", "wilson"]

_NEAR_AN_END = 1e-13
"""A drawn θ closer than this to 0 or 1 may be rounded to the same float as an interval's end."""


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


def confidence_intervals(n: int, level: float, method: Method) -> Piece:
    """For 0 to n heads."""
    heads = np.arange(n + 1)
    if method == "wald":
        return BINOMIAL.confidence_interval(Trials(heads, n), level)
    # Wilson's score interval: every θ whose own standard error puts the share within z of it.
    z = ndtri((1 + level) / 2)
    reach = z * np.sqrt(heads * (n - heads) / n + z**2 / 4)
    low = np.where(heads > 0, (heads + z**2 / 2 - reach) / (n + z**2), 0.0)
    return low, 1 - low[::-1]


def confidence_coverage(
    theta: Real, *, n: int, level: float = 0.95, method: Method = "wald"
) -> Array:
    """P(the confidence interval from n tosses holds θ | θ)."""
    return _coverage(confidence_intervals(n, level, method), theta, n)


def credible_coverage(theta: Real, prior: Beta, *, n: int, level: float = 0.95) -> Array:
    """P(the credible interval from n tosses holds θ | θ). θ and the prior broadcast together.

    The interval holds θ when neither tail beyond θ is too small. More heads move the posterior up,
    so the hits are consecutive, and bisection finds their ends without computing any quantile.
    """
    tail = (1 - level) / 2
    shape = np.broadcast(theta, prior.alpha, prior.beta).shape

    def reaches_up_to_theta(heads: Array) -> Array:
        above = BINOMIAL.update(prior, Trials(heads, n)).prob_above(theta)
        return np.where(np.isnan(above), heads > 0, above >= tail)

    def lies_above_theta(heads: Array) -> Array:
        below = BINOMIAL.update(prior, Trials(heads, n)).prob_below(theta)
        return np.where(np.isnan(below), heads > 0, below < tail)

    first = _fewest_heads(reaches_up_to_theta, n, shape)
    return _prob_heads_in(first, _fewest_heads(lies_above_theta, n, shape), n, theta)


def credible_coverage_curve(thetas: Array, prior: Beta, *, n: int, level: float = 0.95) -> Array:
    """The same, but faster where there are many θ to a prior: they share its n + 1 intervals."""
    return _coverage(_credible_intervals(prior, np.arange(n + 1), n, level), thetas, n)


def average_confidence_coverage(
    truth: Beta, *, n: int, level: float = 0.95, method: Method = "wald"
) -> Array:
    """With θ drawn afresh from `truth` for each experiment; NaN if that is improper."""
    return _average_coverage(confidence_intervals(n, level, method), truth, n)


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
    method: Method = "wald",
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
        # No Beta puts any probability on 0 or 1 itself, though a float may round to them.
        thetas = _with_last_axis(prior).quantile(for_theta).clip(1e-300, np.nextafter(1, 0))
    else:
        raise ValueError("θ cannot be drawn from an improper prior")
    heads = _fewest_heads(lambda k: bdtr(k, n, thetas) > for_heads, n, thetas.shape)

    def judged(low: Array, high: Array) -> Intervals:
        return Intervals(low, high, (low <= thetas) & (thetas <= high))

    confidence = judged(*(ends[heads] for ends in confidence_intervals(n, level, method)))
    credible = judged(*_credible_intervals(prior, heads, n, level))
    if theta is None:
        beyond = _posterior_tail_near_an_end(prior, for_theta, heads > 0, n)
        near = np.minimum(thetas, 1 - thetas) < _NEAR_AN_END
        hit = np.where(near, np.abs(beyond - 0.5) <= level / 2, credible.hit)
        credible = Intervals(credible.low, credible.high, hit)
    return Experiments(thetas, heads, confidence, credible)


@quiet
def _posterior_tail_near_an_end(prior: Beta, below: Array, at_one: Array, n: int) -> Array:
    """The posterior probability between θ and the nearer end, from the prior's `below` θ.

    A coin out there always falls the same way, so by Bayes' rule the posterior's tail is the
    prior's, divided by the prior probability of such a run. θ's own digits are not needed.
    """
    tails, heads = (
        np.exp(BINOMIAL.log_evidence(_with_last_axis(prior), Trials(k, n))) for k in (0, n)
    )
    return np.where(at_one, (1 - below) / heads, below / tails)


def _credible_intervals(prior: Beta, heads: Array, n: int, level: float) -> Piece:
    """Quantiles are slow, so a posterior that comes up again is not computed again."""
    posterior = BINOMIAL.update(_with_last_axis(prior), Trials(heads, n))
    pairs = np.asarray(posterior.alpha + 1j * posterior.beta)
    distinct, position = np.unique(pairs.ravel(), return_inverse=True)
    low, high = Beta(distinct.real, distinct.imag).interval(level)[0]
    return low[position].reshape(pairs.shape), high[position].reshape(pairs.shape)


def _coverage(intervals: Piece, theta: Real, n: int) -> Array:
    """Σ P(k heads | θ), over the k whose interval holds θ."""
    (low, high), at = intervals, np.asarray(theta)[..., None]
    chance = np.exp(BINOMIAL.log_likelihood(Trials(np.arange(n + 1), n), at))
    return np.asarray(np.einsum("...k,...k->...", (low <= at) & (at <= high), chance))


def _average_coverage(intervals: Piece, truth: Beta, n: int) -> Array:
    """Σ P(k heads) × P(θ in the interval for k | k heads)."""
    truth, data = _with_last_axis(truth), Trials(np.arange(n + 1), n)
    chance = BINOMIAL.predictive(truth, n).density(data.sum)
    posterior, (low, high) = BINOMIAL.update(truth, data), intervals
    held = np.nan_to_num(posterior.prob_below(high) - posterior.prob_below(low))
    return np.asarray(np.where(truth.proper, chance * held, np.nan).sum(axis=-1))


def _prob_heads_in(first: Array, stop: Array, n: int, theta: Real) -> Array:
    """P(first ≤ heads < stop | θ), from whichever tail keeps the digits of a small answer."""
    ends = np.stack([first, stop])
    counts = np.maximum(ends - 1, 0)
    fewer = np.where(ends > 0, bdtr(counts, n, theta), 0.0)
    at_least = np.where(ends > 0, bdtrc(counts, n, theta), 1.0)
    between = np.where(fewer[0] < 0.5, fewer[1] - fewer[0], at_least[0] - at_least[1])
    return np.asarray(np.maximum(between, 0.0))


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
