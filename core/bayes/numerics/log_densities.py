"""Beta, Gamma and t log densities that keep their digits when the shapes are in the billions.

The textbook forms subtract numbers near 10¹⁰ to leave one near 1. Here the large parts cancel on
paper, and what remains is Stirling's error and a deviance: Loader's saddlepoint form. At shapes of
10⁹ it errs by about 10⁻¹², and scipy's `beta.logpdf` by several times 10⁻⁶.
"""

from __future__ import annotations

import numpy as np
from scipy.special import gammaln, xlogy

from core.bayes.distributions.base import Array, floats, quiet

LOG_ROOT_2PI = float(np.log(2 * np.pi) / 2)


@quiet
def stirling_error(x: Array) -> Array:
    """log Γ(x) − ((x − ½)·log x − x + log √2π)."""
    r = 1 / (x * x)
    series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x
    direct = gammaln(x) - (x - 0.5) * np.log(x) + x - LOG_ROOT_2PI
    return floats(np.where(x > 20, series, direct))


@quiet
def deviance(count: Array, expected: Array) -> Array:
    """count·log(count / expected) + expected − count."""
    excess = np.minimum((expected - count) / count, np.finfo(float).max)
    log_ratio = np.where(excess > -0.5, np.log1p(excess), np.log(expected) - np.log(count))
    return floats(count * (excess - log_ratio))


def log_peak(a: Array, b: Array) -> Array:
    """The log of the highest value of xᵃ(1−x)ᵇ / B(a, b), which is the log-odds' density."""
    of_a, of_b, of_sum = stirling_error(np.array(np.broadcast_arrays(a, b, a + b)))
    return floats(np.log(a / (a + b) * b) / 2 - LOG_ROOT_2PI + (of_sum - of_a - of_b))


@quiet
def log_beta(a: Array, b: Array) -> Array:
    """log B(a, b)."""
    return floats(-a * np.log1p(b / a) - b * np.log1p(a / b) - log_peak(a, b))


@quiet
def beta_log_density(a: Array, b: Array, x: Array) -> Array:
    of_log_odds = log_peak(a, b) - deviance(a, (a + b) * x) - deviance(b, (a + b) * (1 - x))
    inside = of_log_odds - np.log(x) - np.log1p(-x)
    if np.all((x > 0) & (x < 1)):
        return floats(inside)
    # At an end the density is 0 or infinite, unless that end's shape is exactly 1.
    at_ends = [xlogy(a - 1, 0) + np.log(b), xlogy(b - 1, 0) + np.log(a)]
    outside = np.where(np.isnan(a + b), np.nan, -np.inf)
    return floats(np.select([x == 0, x == 1, (x < 0) | (x > 1)], [*at_ends, outside], inside))


@quiet
def gamma_log_density(shape: Array, x: Array) -> Array:
    """At rate 1."""
    scale = np.log(shape) / 2 - LOG_ROOT_2PI - stirling_error(shape)
    inside = scale - deviance(shape, x) - np.log(x)
    outside = np.where(np.isnan(shape), np.nan, -np.inf)
    edge = np.where(x == 0, xlogy(shape - 1, 0), outside)
    return np.where((x <= 0) | (x == np.inf), edge, inside)


@quiet
def t_log_density(df: Array, t: Array) -> Array:
    """Of Student's t at location 0 and scale 1."""
    # log(1 + t²/df), without t², which overflows while a heavy tail still has mass.
    spread = np.logaddexp(0, 2 * np.log(np.abs(t)) - np.log(df))
    return floats(-(df + 1) / 2 * spread - np.log(df) / 2 - log_beta(df / 2, floats(0.5)))
