"""How far a conclusion rests on the prior."""

from collections.abc import Callable

import numpy as np

from .distribution import Array, Conjugate, Real, Sample, quiet

_HALVINGS = 14


def nearest_flip(
    holds: Callable[[Array, Array], Array], scan: Array, at: Real, other: Real
) -> Array:
    """The x nearest to `at` where `holds(x, other)` changes, or NaN if it never does along `scan`.

    `at` and `other` may hold many frames; those that share `other` share one search.
    """
    at, other = np.broadcast_arrays(np.atleast_1d(at), other)
    lines, line_of = np.unique(other, return_inverse=True)
    verdicts = holds(scan[None, :], lines[:, None])
    line, step = np.nonzero(verdicts[:, 1:] != verdicts[:, :-1])
    if not line.size:
        return np.full(at.shape, np.nan)
    low, high = scan[step], scan[step + 1]
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        same = holds(middle, lines[line]) == verdicts[line, step]
        low, high = np.where(same, middle, low), np.where(same, high, middle)
    flips = (low + high) / 2
    distance = np.where(line == line_of[:, None], np.abs(flips - at[:, None]), np.inf)
    return np.where(np.isfinite(distance.min(axis=1)), flips[distance.argmin(axis=1)], np.nan)


def grown(data: Sample, size: Real) -> Sample:
    """`size` observations with the same estimate."""
    return data.like(sum=data.estimate * size, size=size)


@quiet
def size_to_agree(first: Conjugate, second: Conjugate, data: Sample, gap: float) -> Array:
    """The n beyond which two posterior means stay within `gap`, the estimate staying as it is."""
    s, t = first.strength_for(data), second.strength_for(data)
    # After n observations a posterior mean is off the estimate by pull / (strength + n).
    a, b = (
        (prior.update(grown(data, 1.0)).mean - data.estimate) * (strength + 1)
        for prior, strength in ((first, s), (second, t))
    )
    largest = np.zeros_like(a + b)
    for sign in (1, -1):  # a / (s + n) − b / (t + n) = ±gap is a quadratic in n
        linear, constant = s + t - sign * (a - b) / gap, s * t - sign * (a * t - b * s) / gap
        largest = np.fmax(largest, (np.sqrt(linear**2 - 4 * constant) - linear) / 2)
    return np.where(np.isnan(a + b), np.nan, np.ceil(largest - 1e-9) + 0.0)
