"""Modes and highest-density regions of any density that can be evaluated on a grid.

The grid must be sorted, span the mass, and have a few points on every hump. Modes are refined by
zooming and parabolic interpolation, and regions by Hyndman's density-quantile method. scipy's
optimisers find one peak, a point at a time, and it has nothing for a region in several pieces.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from core.bayes.distributions.base import Array, Piece

Curve: TypeAlias = Callable[[Array], Array]

# Log densities closer than this are level: the rest is rounding.
_LEVEL = 1e-7
# Stands in for the log of an infinite or a zero density.
_EXTREME = 1e4
_MAX_ROUNDS = 40
_CLOSING_IN = np.array([-0.1, -0.01, -0.001, 0.001, 0.01, 0.1])


def find_modes(log_density: Curve, grid: Array) -> list[float]:
    """Every local maximum, ends included. A plateau gives its middle, a flat density nothing."""
    heights = np.clip(log_density(grid), -_EXTREME, _EXTREME)
    rise = np.diff(heights)
    slopes = np.flatnonzero(np.abs(rise) > _LEVEL)
    if not slopes.size:
        return []
    rising = np.concatenate([[True], rise[slopes] > 0, [False]])
    bounds = np.concatenate([[-1], slopes, [grid.size - 1]])
    modes = []
    for turn in np.flatnonzero(rising[:-1] & ~rising[1:]):
        first, last = bounds[turn] + 1, bounds[turn + 1]
        top = grid[first : last + 1]
        # Among level points, rounding must not move a mode off an end or off a corner at 0.
        exact = top[np.isin(top, [grid[0], 0.0, grid[-1]])]
        best = exact[0] if exact.size else top[top.size // 2]
        if heights[first] == _EXTREME or (top.size > 1 and best in (grid[0], grid[-1])):
            modes.append(float(best))
        else:
            left, right = grid[max(first - 1, 0)], grid[min(last + 1, grid.size - 1)]
            modes.append(_climb(log_density, left, best, right))
    return modes


def _climb(log_density: Curve, left: float, best: float, right: float) -> float:
    """The peak between two points: zoom in until a parabola fits it."""
    for _ in range(_MAX_ROUNDS):
        x = np.unique([np.linspace(left, best, 13), np.linspace(best, right, 13)])
        heights = log_density(x)
        top = int(np.argmax(heights))
        level = np.flatnonzero(heights >= heights[top] - _LEVEL / 10)
        if level.size > 6:
            at_end = level[0] == 0 or level[-1] == x.size - 1
            return float(best if at_end else (x[level[0]] + x[level[-1]]) / 2)
        around = [max(top - 1, 0), top, min(top + 1, x.size - 1)]
        left, best, right = x[around]
        if heights[top] - heights[around].min() < 1e-5:
            break
    if not left < best < right:
        return float(best)
    fall_left, fall_right = heights[top] - heights[around[::2]]
    pull_right, pull_left = fall_left * (right - best), fall_right * (best - left)
    if not 0 < pull_left + pull_right < np.inf:
        return float(best)
    shift = (pull_right * (right - best) - pull_left * (best - left)) / (pull_left + pull_right) / 2
    # At a corner the parabola's vertex is lower than the corner itself.
    return float(best + shift if log_density(np.array([best + shift]))[0] > heights[top] else best)


def shortest_region(
    log_density: Curve, prob_below: Curve, grid: Array, level: float
) -> list[Piece]:
    """Lower a waterline until `level` of the mass is above it, refining the grid at the shores."""
    table = np.empty((3, 0))
    fresh = grid
    for _ in range(_MAX_ROUNDS):
        below = prob_below(fresh)
        # The slight tilt settles ties, so a flat density gets its central interval.
        heights = np.clip(log_density(fresh), -_EXTREME, _EXTREME).round(12)
        heights -= 1e-9 * np.abs(below - 0.5)
        table = np.concatenate([table, [fresh, heights, below]], axis=1)
        x, heights, below = table = table[:, np.argsort(table[0])]
        masses = np.maximum(np.diff(below), 0)
        waterline = _waterline(heights, masses, level)
        dry = heights >= waterline
        cells = np.flatnonzero(dry[1:] != dry[:-1])
        rise, width = np.diff(heights)[cells], np.diff(x)[cells]
        shores = x[cells] + width * (waterline - heights[cells]) / rise
        # Interpolating within a cell errs by about its mass times its rise.
        rough = masses[cells] * np.minimum(np.abs(rise), 1) > 1e-8 * min(level, 1 - level)
        rough |= np.abs(rise) > 1e-3
        near = shores[rough, None] + width[rough, None] * _CLOSING_IN
        middles = (x[cells] + width / 2)[rough]
        fresh = np.setdiff1d(np.clip(np.append(near, middles), x[0], x[-1]), x)
        if not fresh.size:
            break
    ends = np.concatenate([x[:1][dry[:1]], shores, x[-1:][dry[-1:]]])
    return [(np.asarray(low), np.asarray(high)) for low, high in ends.reshape(-1, 2)]


def _waterline(heights: Array, masses: Array, level: float) -> float:
    """The height with `level` of the mass above it, taking heights as linear within each cell."""
    top = np.maximum(heights[1:], heights[:-1])
    rise = np.maximum(np.abs(np.diff(heights)), 1e-200)
    lines = np.unique(heights)[::-1]
    held = np.clip((top - lines[:, None]) / rise, 0, 1) @ masses
    return float(np.interp(level, held, lines))
