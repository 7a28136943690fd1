"""Many one-dimensional equations, solved at once by safeguarded Newton iteration.

It holds for any function that increases between its bounds. scipy's `find_root` cannot use a slope
or a good start, and takes five times as long for a slider's 140 rows; its `newton` has no bracket.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from core.bayes.distributions.base import Array, Real

_MAX_STEPS = 120


def solve(
    equation: Callable[[Array, Array], tuple[Array, Array]],
    start: Array,
    low: Real,
    high: Real,
    tolerance: float,
) -> Array:
    """Where each increasing function crosses zero: Newton's method, kept safe by bisection.

    `equation(x, rows)` gives the values and slopes of the equations still unsolved. A row is
    done once its value and its step are both within `tolerance`. That last step is taken, so
    the error is about the square of the tolerance. A root beyond a bound gives that bound, and
    a start of NaN gives NaN.
    """
    roots = np.clip(start, low, high).astype(float)
    rows = np.flatnonzero(~np.isnan(roots))
    x = roots[rows]
    left, right = (np.broadcast_to(bound, roots.shape)[rows] for bound in (low, high))
    last = before_last = 2 * (right - left)
    with np.errstate(all="ignore"):
        for _ in range(_MAX_STEPS):
            if not rows.size:
                break
            value, slope = equation(x, rows)
            left, right = np.where(value < 0, x, left), np.where(value < 0, right, x)
            step = np.where(value == 0, 0.0, value / slope)
            newton, size = x - step, np.abs(step)
            close = np.maximum(np.abs(value), size) <= tolerance
            useful = (newton > left) & (newton < right) & (size < before_last / 2)
            following = np.where(close | useful, newton, (left + right) / 2)
            roots[rows] = following
            before_last, last, x = last, np.abs(following - x), following
            going = ~close & (right - left > 1e-14 * (1 + np.abs(x)))
            if not going.all():
                rows, x, left, right, last, before_last = (
                    each[going] for each in (rows, x, left, right, last, before_last)
                )
    return roots
