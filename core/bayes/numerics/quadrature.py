"""Integrals over the real line, one for each row, with nodes crowded around a known peak.

The trapezoid rule after a sinh substitution holds six digits for a smooth integrand with one peak,
and composite Gauss–Legendre takes the rest. scipy's `tanhsinh` has to find the peak for itself, and
takes four times as long for a slider's 140 rows.

An integrand takes nodes (rows × nodes) and the rows' indices, and returns several functions'
values (functions × rows × nodes). Accuracy is judged on the first function.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from core.bayes.distributions.base import Array

Integrand: TypeAlias = Callable[[Array, Array], Array]

_FIRST_STEPS = 32
_HALVINGS = 3
# Halving the step roughly squares the trapezoid rule's error on an analytic function.
_AGREEMENT = 5e-6
# The map is near to linear within this many widths of the centre, and exponential beyond.
_LINEAR_WIDTHS = 3.0

_OFFSETS = np.array([1.2, 2.5, 4, 6, 9, 14, 24, 50, 120, 300, 800, 2e3, 5e3, 12e3, 3e4])
_EDGES = np.concatenate([-_OFFSETS, [0.0], _OFFSETS])
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(7)


def around_peak(
    integrand: Integrand, centre: Array, width: Array, left: Array, right: Array
) -> tuple[Array, Array]:
    """The trapezoid rule on sinh-spaced nodes from centre − left to centre + right.

    Returns the integrals, and the rows in which they are not to be trusted.
    """
    scale = _LINEAR_WIDTHS * width
    start = -np.arcsinh(left / scale)
    length = np.arcsinh(right / scale) - start

    def sample(fractions: Array, rows: Array) -> Array:
        t = start[rows, None] + length[rows, None] * fractions
        z = centre[rows, None] + scale[rows, None] * np.sinh(t)
        return np.asarray(integrand(z, rows) * ((scale * length)[rows, None] * np.cosh(t)))

    steps, rows = _FIRST_STEPS, np.arange(centre.size)
    values = sample(np.arange(steps + 1) / steps, rows)
    total, coarse = values.mean(-1) * (1 + 1 / steps), values[0, :, ::2].sum(-1) * 2 / steps
    # An integrand that has not died away at the ends reaches beyond them.
    cut_short = values[0, :, 0] + values[0, :, -1] > 1e-6 * total[0] + 1e-300
    for halvings in range(_HALVINGS + 1):
        agreed = np.abs(total[0, rows] - coarse) <= _AGREEMENT * coarse + 1e-300
        rows = rows[~agreed & ~cut_short[rows]]
        if not rows.size or halvings == _HALVINGS:
            break
        coarse = total[0, rows]
        total[:, rows] = (
            total[:, rows] + sample((np.arange(steps) + 0.5) / steps, rows).mean(-1)
        ) / 2
        steps *= 2
    cut_short[rows] = True
    return total, np.flatnonzero(cut_short)


def over_panels(integrand: Integrand, rows: Array, centres: Array, widths: Array) -> Array:
    """Gauss–Legendre panels that widen away from each of several features (rows × features)."""
    edges = np.sort((centres[..., None] + widths[..., None] * _EDGES).reshape(rows.size, -1))
    half = np.diff(edges)[..., None] / 2
    z = (edges[:, :-1, None] + half * (1 + _NODES)).reshape(rows.size, -1)
    return np.asarray((integrand(z, rows) * (half * _WEIGHTS).reshape(z.shape)).sum(-1))
