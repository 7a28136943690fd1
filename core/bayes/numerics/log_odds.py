"""A Beta's density and tail on the log-odds scale, exact at both ends of (0, 1).

Beta(0.001, 0.001) has half its mass nearer to an end than a float can say, so a point carries
its complement and both logarithms, where scipy's `betainc` takes only x. The tail is `betainc` or
the saddlepoint formula of `tails`, for shapes from 0.001 to 2·10⁹. Callers silence floating-point
warnings.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import special

from core.bayes.distributions.base import Array
from core.bayes.numerics.tails import asymptotic_beta_below

# From here on the asymptotic tail is good to eight digits, and `betainc` slows as √shape.
_LARGE_SHAPE = 3000.0


class Point(NamedTuple):
    """x in (0, 1), and y = 1 − x."""

    x: Array
    y: Array
    log_x: Array
    log_y: Array

    @classmethod
    def from_log_odds(cls, z: Array) -> Point:
        excess = np.log1p(np.exp(-np.abs(z)))
        log_x, log_y = np.minimum(z, 0) - excess, np.minimum(-z, 0) - excess
        return cls(np.exp(log_x), np.exp(log_y), log_x, log_y)


def log_drop(a: Array, b: Array, at: Point) -> Array:
    """How far below `log_peak` the log-odds' log density lies; large shapes do not cancel."""
    mean, rest = a / (a + b), b / (a + b)
    gap = at.x * rest - at.y * mean
    up, down = gap / mean, -gap / rest
    log_up = np.where(up > -0.5, np.log1p(np.maximum(up, -0.5)), at.log_x - np.log(mean))
    log_down = np.where(down > -0.5, np.log1p(np.maximum(down, -0.5)), at.log_y - np.log(rest))
    return np.asarray(-a * log_up - b * log_down)


def tail(a: Array, b: Array, at: Point, upper: Array, drop: Array, peak: Array) -> Array:
    """P(θ > x) in the rows marked `upper`, else P(θ ≤ x).

    `drop` is the `log_drop` at x and `peak` the `log_peak`, which callers have already. `at` and
    `drop` hold several points in each row, and the other arguments one value.
    """
    a, b = np.where(upper, b, a), np.where(upper, a, b)
    x, y = np.where(upper, at.y, at.x), np.where(upper, at.x, at.y)
    height = np.exp(peak - drop)
    large = np.minimum(a, b) > _LARGE_SHAPE
    if large.any():
        result = asymptotic_beta_below(a, b, x * b - y * a, drop)
        # The expansion loses digits far out, where `betainc` is quick again.
        exact = ~large | ((drop > 12) & (drop < 750) & (x * b < y * a))
        parts = (np.broadcast_to(each, x.shape)[exact] for each in (a, b, x, y, height))
        result[exact] = _exact_tail(*parts)
        return result
    return _exact_tail(a, b, x, y, height)


def _exact_tail(a: Array, b: Array, x: Array, y: Array, height: Array) -> Array:
    """`betainc`, or where x or y underflows, the first term of its series: height / shape."""
    mirrored = y < 1e-11
    first, second = np.where(mirrored, b, a), np.where(mirrored, a, b)
    near = np.where(mirrored, y, x)
    mass = np.where(near > 1e-290, special.betainc(first, second, near), height / first)
    # Close to 1, x has rounded away digits that y still has.
    rounding = np.where(y < 0.01, height * ((1 - x) - y) / (x * y), 0.0)
    return np.where(mirrored, 1 - mass, mass + rounding)
