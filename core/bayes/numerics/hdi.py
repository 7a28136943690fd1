"""Highest-density regions of the Beta and the Gamma.

Such a region ends where a horizontal line cuts the density. The line's *depth* is its distance, in
log density, from the peak (for a U shape, from the trough). In log-odds, or the log for a Gamma,
depth is convex, so Newton's method finds both cuts from any start; an outer search moves the line
until the mass between the cuts is right.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy.special import erfcinv, expit

from core.bayes.distributions.base import Array, Piece, floats, quiet
from core.bayes.numerics import log_gamma
from core.bayes.numerics.log_densities import log_peak
from core.bayes.numerics.log_odds import Point, log_drop, tail
from core.bayes.numerics.tails import beta_quantile, gamma_quantile

# Takes offsets from the peak, the left cuts in row 0 and the right cuts in row 1.
Curve = Callable[[Array], tuple[Array, Array]]

_MAX_STEPS = 60


def _cuts(depth_and_slope: Curve, depth: Array, start: Array) -> Piece:
    """The offsets at which the curve reaches this depth, and its slopes there."""
    offsets = start
    for _ in range(_MAX_STEPS):
        reached, slope = depth_and_slope(offsets)
        step = (reached - depth) / slope
        offsets = offsets - step
        if not (np.abs(step) > 1e-6 * np.abs(offsets)).any():
            break
    return offsets, slope


def _search(
    powers: Piece, depth_and_slope: Curve, tails_and_density: Curve, outside: Array, depth: Array
) -> Array:
    """The offsets of the cuts that leave the mass `outside`, from a first guess at their depth.

    `powers` are the slopes that the depth tends to, far to the left and far to the right.
    """
    left, right = powers
    # For a bell, erfcinv(mass outside)² is the depth itself, so on this scale one step is enough.
    target = np.log(erfcinv(outside))
    guess = np.log(depth)
    low, high = np.full_like(guess, -np.inf), np.full_like(guess, np.inf)
    for _ in range(_MAX_STEPS):
        depth = np.exp(guess)
        bell = np.sqrt(2 * depth * (1 / left + 1 / right))
        start = np.stack([-bell - depth / left, np.log1p(bell + depth / left) + depth / right])
        offsets, slope = _cuts(depth_and_slope, depth, start)
        tails, density = tails_and_density(offsets)
        score = erfcinv(np.minimum(tails.sum(axis=0), 1))
        miss = np.log(score) - target
        mass_per_depth = (density / np.abs(slope)).sum(axis=0)
        step = miss * score * np.exp(-(score**2)) * 2 / (np.sqrt(np.pi) * mass_per_depth * depth)
        settled = np.abs(step) < 1e-5
        if settled.all():
            return floats(offsets - step * depth / slope)
        low, high = np.where(miss < 0, guess, low), np.where(miss > 0, guess, high)
        newton = guess - np.clip(np.where(np.isfinite(step), step, miss), -3, 3)
        guess = np.where(settled | ((low < newton) & (newton < high)), newton, (low + high) / 2)
    return offsets


def _beta_cuts(a: Array, b: Array, level: float) -> Array:
    """The two cuts of a hump or of a U."""
    # With the peak below ½ nothing in the depth cancels.
    mirrored = np.abs(a - 1) > np.abs(b - 1)
    a, b = np.where(mirrored, b, a), np.where(mirrored, a, b)
    left, right = np.abs(a - 1), np.abs(b - 1)
    peak, centre = left / (left + right), np.log(left / right)
    top, upper = log_peak(a, b), np.array([[False], [True]])

    def depth_and_slope(offset: Array) -> Piece:
        capped = np.minimum(offset, 600)
        growth = np.expm1(capped)
        depth = (left + right) * (np.log1p(peak * growth) + (offset - capped)) - left * offset
        return depth, right * peak * growth / (1 + peak * growth)

    def tails_and_density(offset: Array) -> Piece:
        at = Point.from_log_odds(centre + offset)
        drop = log_drop(a, b, at)
        return tail(a, b, at, upper, drop, top), np.exp(top - drop)

    outside = np.where(a > 1, 1 - level, level)
    depth = erfcinv(outside) ** 2 * (left + right) / (a + b)
    t = centre + _search((left, right), depth_and_slope, tails_and_density, outside, depth)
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
    cuts, known = np.full((2, *shape.shape), np.nan), ~np.isnan(shape)
    shape, power = shape[known], power[known]
    centre = np.log(power / shape)

    def depth_and_slope(offset: Array) -> Piece:
        growth = np.expm1(offset)
        return power * (growth - offset), power * growth

    def tails_and_density(offset: Array) -> Piece:
        u = centre + offset
        tails = np.stack([log_gamma.below(shape, u[0]), log_gamma.above(shape, u[1])])
        return tails, np.exp(log_gamma.log_density(shape, u))

    outside = np.full_like(power, 1 - level)
    powers = power, np.full_like(power, np.inf)
    depth = erfcinv(outside) ** 2 * np.maximum(power / shape, 1)
    cuts[:, known] = centre + _search(powers, depth_and_slope, tails_and_density, outside, depth)
    return cuts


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
