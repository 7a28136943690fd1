"""The Beta on the log-odds scale, where θ can come as close to 1 as it can to 0."""

from __future__ import annotations

import numpy as np
from scipy.special import expit, zeta

from core.bayes.densities import log_beta, log_odds_log_density
from core.bayes.distribution import Array, floats, quiet
from core.bayes.tails import beta_above, beta_below

# Further out than this, θ or 1 − θ underflows.
_LAST_LOG_ODDS = 700.0

# The trapezoid rule on a sinh-spaced grid, in standard deviations: fine at the peak, and long
# enough for a tail that falls only exponentially.
_STEPS, _STEP = np.linspace(-4.0, 4.0, 57, retstep=True)
_NODES, _WEIGHTS = np.sinh(_STEPS), np.cosh(_STEPS) * _STEP


@quiet
def log_odds_density(a: Array, b: Array, t: Array) -> Array:
    near = np.clip(t, -_LAST_LOG_ODDS, _LAST_LOG_ODDS)
    beyond = np.where(t < 0, a, b) * np.abs(t - near)
    return floats(np.exp(log_odds_log_density(a, b, expit(near), expit(-near)) - beyond))


@quiet
def log_odds_below(a: Array, b: Array, t: Array) -> Array:
    """P(log-odds < t). The upper tail is `log_odds_below(b, a, −t)`."""
    a, b, t = np.broadcast_arrays(a, b, t)
    left, right = t <= 0, ~(t <= 0)
    area = np.empty(t.shape)
    area[left] = beta_below(a[left], b[left], expit(t[left]))
    area[right] = beta_above(b[right], a[right], expit(-t[right]))
    far = np.abs(t) > _LAST_LOG_ODDS
    if far.any():
        shape = np.where(left, a, b)
        log_tail = -shape * np.abs(t) - np.log(shape) - log_beta(a, b)
        return np.where(far, np.where(left, np.exp(log_tail), -np.expm1(log_tail)), area)
    return area


def _variance(a: Array, b: Array) -> Array:
    return floats(zeta(2, a) + zeta(2, b))


@quiet
def prob_exceeds(a: Array, b: Array, c: Array, d: Array) -> Array:
    """P(Beta(a, b) > Beta(c, d)), where at least one of the two has both shapes ≥ 1."""
    # Only the less likely order is integrated, so that it keeps its digits however small it is.
    likely = a * d > b * c
    a, b, c, d = (np.where(likely, x, y) for x, y in ((c, a), (d, b), (a, c), (b, d)))
    # The narrower density is integrated against the wider one's tail, which is smooth on that
    # scale. Mirroring both and swapping them leaves the probability as it is.
    first = _variance(a, b) <= _variance(c, d)
    a, b, c, d = (np.where(first, x, y)[..., None] for x, y in ((a, d), (b, c), (c, b), (d, a)))
    # However far apart the two are, the integrand peaks near their pooled mean.
    scale = np.sqrt(_variance(a + c, b + d))
    t = np.log((a + c) / (b + d)) + scale * _NODES
    area = (scale * log_odds_density(a, b, t) * log_odds_below(c, d, t)) @ _WEIGHTS
    return floats(np.clip(np.where(likely, 1 - area, area), 0, 1))
