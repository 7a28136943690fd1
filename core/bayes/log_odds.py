"""The Beta on the log-odds scale, where θ can come as close to 1 as it can to 0."""

from __future__ import annotations

import numpy as np
from scipy.special import expit

from core.bayes.densities import log_beta, log_odds_log_density
from core.bayes.distribution import Array, floats, quiet
from core.bayes.tails import beta_above, beta_below

# Further out than this, θ or 1 − θ underflows.
_LAST_LOG_ODDS = 700.0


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
