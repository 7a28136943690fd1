"""A Gamma variable G on the scale u = log(G / its mean).

Gamma(0.0005) has most of its mass below the least float, where scipy's functions of G see only 0.
There e^(−G) is 1, and the lower tail is the first term of its power series, Gᵃ / Γ(a + 1).
Everything here holds six digits for shapes a from 0.0005 to 10⁹.
"""

from __future__ import annotations

import numpy as np
from scipy.special import gammaln

from core.bayes.distributions.base import Array, floats, quiet
from core.bayes.numerics.log_densities import LOG_ROOT_2PI, stirling_error
from core.bayes.numerics.tails import gamma_above, gamma_below, gamma_upper_quantile

# Below this log G, the series' second term is lost in rounding.
_LOG_TINY = -40.0


@quiet
def log_density(shape: Array, u: Array) -> Array:
    peak = np.log(shape) / 2 - LOG_ROOT_2PI - stirling_error(shape)
    return floats(peak - shape * (np.expm1(u) - u))


@quiet
def below(shape: Array, u: Array) -> Array:
    log_g = np.log(shape) + u
    series = np.exp(shape * log_g - gammaln(shape + 1))
    return np.where(log_g < _LOG_TINY, series, gamma_below(shape, shape * np.exp(u)))


@quiet
def above(shape: Array, u: Array) -> Array:
    log_g = np.log(shape) + u
    series = -np.expm1(shape * log_g - gammaln(shape + 1))
    return np.where(log_g < _LOG_TINY, series, gamma_above(shape, shape * np.exp(u)))


@quiet
def upper_quantile(shape: Array, p: Array) -> Array:
    """The u that is exceeded with probability p."""
    series = (np.log1p(-p) + gammaln(shape + 1)) / shape
    log_g = np.where(series < _LOG_TINY, series, np.log(gamma_upper_quantile(shape, p)))
    return floats(log_g - np.log(shape))


@quiet
def log_mean_inverse_root(shape: Array) -> Array:
    """log E(e^(−u/2)) = log(√a · Γ(a − ½) / Γ(a)), for a > ½.

    Stirling's series takes over where the difference of `gammaln`s would cancel.
    """
    series = (3 / 8 + (1 / 8 + 3 / 64 / shape) / shape) / shape
    return np.where(shape > 300, series, np.log(shape) / 2 + gammaln(shape - 0.5) - gammaln(shape))
