"""Highest-density regions of the Beta and the Gamma.

Such a region ends where a horizontal line cuts the density. The line's *depth* is its distance, in
log density, from the peak (for a U shape, from the trough). In log-odds, or the log for a Gamma,
depth is convex, so Newton's method finds both cuts from any start; an outer search moves the line
until the mass between the cuts is right. That holds six digits for shapes from 0.001 to 2·10⁹.
scipy has no highest-density interval.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import erfcinv, expit

from core.bayes.distributions.base import Array, Piece, Real, floats, quiet
from core.bayes.numerics import log_gamma
from core.bayes.numerics.log_densities import log_peak
from core.bayes.numerics.log_odds import Point, log_drop, tail
from core.bayes.numerics.roots import solve
from core.bayes.numerics.rows import by_row
from core.bayes.numerics.tails import beta_quantile, gamma_quantile

# Takes offsets from the peak, the left cuts in row 0 and the right cuts in row 1.
Curve = Callable[[Array], tuple[Array, Array]]

_MAX_STEPS = 60
_LOG_DEPTH_RANGE = (-100.0, 30.0)


class _Humps(NamedTuple):
    """Densities, each as a function of the offset from its peak."""

    left: Array
    """The steepness that the depth tends to, far to the left."""
    right: Real
    depth_and_slope: Curve
    tails_and_density: Curve


def _cuts(humps: _Humps, depth: Array) -> Piece:
    """The offsets at which each curve reaches this depth, and its slopes there."""
    left, right = humps.left, humps.right
    # Near the peak the depth is a parabola, and far from it a straight line.
    bell = np.sqrt(2 * depth * (1 / left + 1 / right))
    offsets = np.array([-bell - depth / left, np.log1p(bell + depth / left) + depth / right])
    for _ in range(_MAX_STEPS):
        reached, slope = humps.depth_and_slope(offsets)
        step = (reached - depth) / slope
        offsets = offsets - step
        if not (np.abs(step) > 1e-6 * np.abs(offsets)).any():
            break
    return offsets, slope


def _search(humps_in: Callable[[Array], _Humps], outside: Array, guess: Array) -> Array:
    """The offsets of the cuts that leave the mass `outside`, from a guess at their depth."""
    # For a bell, erfcinv(mass outside)² is the depth itself, so on this scale one step is enough.
    target = np.log(erfcinv(outside))
    tried = np.log(guess)
    offsets, drift = np.full((2, 2, guess.size), np.nan)

    def equation(log_depth: Array, rows: Array) -> Piece:
        humps, depth = humps_in(rows), np.exp(log_depth)
        cuts, slope = _cuts(humps, depth)
        moves = depth / slope
        tried[rows], offsets[:, rows], drift[:, rows] = log_depth, cuts, moves
        tails, density = humps.tails_and_density(cuts)
        score = erfcinv(np.minimum(tails[0] + tails[1], 1))
        gained = (density * np.abs(moves)).sum(axis=0)
        return np.log(score) - target[rows], gained * np.exp(score**2) / score * np.sqrt(np.pi) / 2

    log_depth = solve(equation, tried, *_LOG_DEPTH_RANGE, 1e-5)
    # The solver's last step is so short that the cuts follow it in a straight line.
    return floats(offsets + (log_depth - tried) * drift)


def _beta_cuts(a: Array, b: Array, level: float) -> Array:
    """The two cuts of a hump or of a U."""
    # With the peak below ½ nothing in the depth cancels.
    mirrored = np.abs(a - 1) > np.abs(b - 1)
    a, b = np.where(mirrored, b, a), np.where(mirrored, a, b)
    left, right = np.abs(a - 1), np.abs(b - 1)
    centre, upper = np.log(left / right), np.array([[False], [True]])
    table = np.array([a, b, left, right, centre, log_peak(a, b)])

    def humps_in(rows: Array) -> _Humps:
        a, b, left, right, centre, top = table[:, rows]
        both = left + right
        peak = left / both

        def depth_and_slope(offset: Array) -> Piece:
            capped = np.minimum(offset, 600)
            growth = peak * np.expm1(capped)
            depth = both * (np.log1p(growth) + (offset - capped)) - left * offset
            return depth, right * growth / (1 + growth)

        def tails_and_density(offset: Array) -> Piece:
            at = Point.from_log_odds(centre + offset)
            drop = log_drop(a, b, at)
            return tail(a, b, at, upper, drop, top), np.exp(top - drop)

        return _Humps(left, right, depth_and_slope, tails_and_density)

    outside = np.where(a > 1, 1 - level, level)
    t = centre + _search(humps_in, outside, erfcinv(outside) ** 2 * (left + right) / (a + b))
    return floats(expit(np.where(mirrored, -t[::-1], t)))


@quiet
def beta_hdi(a: Array, b: Array, level: float) -> list[Piece]:
    """One piece, or two if any element is a U. A flat density gets its central interval."""
    a, b = np.broadcast_arrays(a, b)
    low, high = np.full(a.shape, np.nan), np.full(a.shape, np.nan)
    flat, u_shaped = (a == 1) & (b == 1), (a < 1) & (b < 1)
    turning = u_shaped | ((a > 1) & (b > 1))
    falling, rising = ~turning & (a < b), ~turning & (a > b)
    low[flat], high[flat] = (1 - level) / 2, (1 + level) / 2
    if falling.any():
        low[falling], high[falling] = 0, beta_quantile(a[falling], b[falling], floats(level))
    if rising.any():
        low[rising], high[rising] = beta_quantile(a[rising], b[rising], floats(1 - level)), 1
    if turning.any():
        low[turning], high[turning] = _beta_cuts(a[turning], b[turning], level)
    if not u_shaped.any():
        return [(low, high)]
    return [
        (np.where(u_shaped, 0.0, low), np.where(u_shaped, low, high)),
        (np.where(u_shaped, high, np.nan), np.where(u_shaped, 1.0, np.nan)),
    ]


@quiet
def log_gamma_cuts(shape: Array, power: Array, level: float) -> Array:
    """Two values of log(G / shape) at which G^power · e^(−G) is equally high.

    Between them lies the mass `level` of G ~ Gamma(shape, 1). They are NaN where the shape is.
    """
    return by_row(lambda table: _log_gamma_cuts(table[0], table[1], level), shape, power)


def _log_gamma_cuts(shapes: Array, powers: Array, level: float) -> Array:
    centres = np.log(powers / shapes)

    def humps_in(rows: Array) -> _Humps:
        shape, power, centre = shapes[rows], powers[rows], centres[rows]

        def depth_and_slope(offset: Array) -> Piece:
            growth = np.expm1(offset)
            return power * (growth - offset), power * growth

        def tails_and_density(offset: Array) -> Piece:
            u = centre + offset
            tails = np.array([log_gamma.below(shape, u[0]), log_gamma.above(shape, u[1])])
            return tails, np.exp(log_gamma.log_density(shape, u))

        return _Humps(power, np.inf, depth_and_slope, tails_and_density)

    outside = np.full_like(powers, 1 - level)
    return floats(centres + _search(humps_in, outside, erfcinv(outside) ** 2 * powers / shapes))


@quiet
def gamma_hdi(shape: Array, level: float) -> Piece:
    """At rate 1."""
    low, high = np.full(shape.shape, np.nan), np.full(shape.shape, np.nan)
    falling, humped = shape <= 1, shape > 1
    if falling.any():
        low[falling], high[falling] = 0, gamma_quantile(shape[falling], floats(level))
    if humped.any():
        hump = shape[humped]
        low[humped], high[humped] = hump * np.exp(log_gamma_cuts(hump, hump - 1, level))
    return low, high
