"""The curve of a difference of two Betas, cheaply and to drawing accuracy.

Both arms are binned and then convolved by FFT. For shapes from 3 up that is within 2% of the peak's
height, and spares an integral at every point of every frame. scipy has no such distribution.
"""

from __future__ import annotations

import numpy as np
from scipy import special

from core.bayes.distributions.base import Array

_ARM_CELLS = 96
_CELLS = 128


def cumulants(a: Array, b: Array) -> tuple[Array, Array, Array]:
    """The second, third and fourth cumulants of Beta(a, b)."""
    n = a + b
    variance = a * b / (n * n * (n + 1))
    third = 2 * variance * (b - a) / (n * (n + 2))
    fourth = 6 * variance * (((b - a) / n) ** 2 - variance * (n + 2)) / ((n + 2) * (n + 3))
    return variance, third, fourth


def _reach(mean: Array, variance: Array, third: Array, sds: float) -> tuple[Array, Array]:
    """So many standard deviations either side, and more on the side of a long tail."""
    sd = np.sqrt(variance)
    lean = np.clip(third / variance, -3 * sd, 3 * sd) * sds / 3
    return mean - sds * sd + np.minimum(lean, 0), mean + sds * sd + np.maximum(lean, 0)


def _read(table: Array, position: Array) -> Array:
    """Each row of a table, interpolated at fractional column numbers."""
    rows, columns = table.shape
    position = np.clip(position, 0, columns - 1)
    whole = np.minimum(position.astype(np.intp), columns - 2)
    index = whole + columns * np.arange(rows)[:, None]
    left = table.take(index)
    return np.asarray(left + (table.take(index + 1) - left) * (position - whole))


def _cumulative(a: Array, b: Array, low: Array, high: Array) -> Array:
    """The distribution function at evenly spaced points from low to high. Arguments are columns."""
    step = (high - low) / _ARM_CELLS
    x = low + step * (np.arange(_ARM_CELLS) + 0.5)
    log_masses = (a - 1) * np.log(x) + (b - 1) * np.log1p(-x)
    masses = np.exp(log_masses - log_masses.max(1, keepdims=True))
    # A density may be infinite at 0 or 1, so the outermost cells are weighed exactly.
    first = special.betainc(a, b, low + step)
    last = special.betainc(b, a, 1 - high + step)
    masses[:, 1:-1] *= (1 - first - last) / masses[:, 1:-1].sum(1, keepdims=True)
    masses[:, :1], masses[:, -1:] = first, last
    return np.concatenate([np.zeros_like(first), masses.cumsum(1)], axis=1)


def difference_outline(shapes: Array, points: int) -> tuple[Array, Array, Array]:
    """Bin T and 1 − C on a common step, and convolve. `shapes` is the rows a, b, c, d."""
    count = shapes.shape[1]
    a, b = shapes[[1, 2]].reshape(-1, 1), shapes[[0, 3]].reshape(-1, 1)

    def both(values: Array) -> Array:
        return np.asarray(values[:count] + values[count:])

    variance, third, _ = cumulants(a, b)
    mean = a / (a + b)
    low, high = np.clip(_reach(mean, variance, third, 4.5), 0, 1)
    step = both(high - low) / (_CELLS - 2)
    stride = np.tile(step, (2, 1)) * _ARM_CELLS / (high - low)
    masses = np.diff(_read(_cumulative(a, b, low, high), stride * np.arange(_CELLS + 1)))
    spectra = np.fft.rfft(masses)
    total = np.maximum(np.fft.irfft(spectra[:count] * spectra[count:]), 0)
    # Binning moves an arm narrower than a cell; matching the mean moves it back.
    centre = both(mean) - 1
    origin = centre - step * (total @ np.arange(float(_CELLS)))[:, None]
    left, right = _reach(centre, both(variance), both(third), 4.0)
    left, right = np.maximum(left, both(low) - 1), np.minimum(right, both(high) - 1)
    x = left + (right - left) * np.linspace(0, 1, points)
    padded = np.pad(total / step, ((0, 0), (1, 1)))
    return left[:, 0], right[:, 0], _read(padded, (x - origin) / step + 1)
