"""The difference of two independent Betas: how far one rate lies above another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy import special

from core.bayes.distributions.base import Array, Distribution, IntervalKind, Piece, Real
from core.bayes.distributions.beta import Beta
from core.bayes.numerics import beta_convolution
from core.bayes.numerics.beta_difference_outline import cumulants, difference_outline
from core.bayes.numerics.grid_regions import find_modes, shortest_region
from core.bayes.numerics.roots import solve
from core.bayes.numerics.rows import by_row
from core.bayes.numerics.tails import cornish_fisher


@dataclass(frozen=True, eq=False)
class BetaDifference(Distribution):
    """Of treatment − control, for independent arms. An improper arm makes every answer NaN.

    `modes` and `highest_density` are for a single pair of arms; the rest broadcast.
    """

    control: Beta
    treatment: Beta

    support: ClassVar[tuple[float, float]] = (-1.0, 1.0)

    @cached_property
    def shapes(self) -> Array:
        """The control's α and β, then the treatment's, along the first axis."""
        shapes = np.array(np.broadcast_arrays(*self.parameters.values()), dtype=float)
        return np.where(((shapes > 0) & (shapes < np.inf)).all(0), shapes, np.nan)

    def _each(self, compute: Callable[[Array, Array], Array], x: Real) -> Array:
        """`compute(shapes, x)`, for the cases in which both arms are proper."""
        return by_row(lambda table: compute(table[:4], table[4]), *self.shapes, x)

    @property
    def parameters(self) -> dict[str, Real]:
        return {
            "control_alpha": self.control.alpha,
            "control_beta": self.control.beta,
            "treatment_alpha": self.treatment.alpha,
            "treatment_beta": self.treatment.beta,
        }

    @property
    def mean(self) -> Array:
        return beta_convolution.mean_of(self.shapes)

    @property
    def sd(self) -> Array:
        a, b, c, d = self.shapes
        return np.asarray(np.sqrt(cumulants(a, b)[0] + cumulants(c, d)[0]))

    def log_density(self, x: Real) -> Array:
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(self._each(beta_convolution.density, x)))

    def prob_below(self, x: Real) -> Array:
        return self._each(beta_convolution.tails, x)[0, ...]

    def prob_above(self, x: Real) -> Array:
        return self._each(beta_convolution.tails, x)[1, ...]

    def quantile(self, p: Real) -> Array:
        return self._each(_quantile, p)

    def interval(self, level: float = 0.95, kind: IntervalKind = "central") -> list[Piece]:
        if kind == "hdi":
            return self.highest_density(level)
        p = np.array([1 - level, 1 + level]) / 2
        ends = self.quantile(p.reshape(2, *[1] * self.mean.ndim))
        return [(ends[0, ...], ends[1, ...])]

    def modes(self) -> list[float]:
        return [] if np.isnan(self.mean) else find_modes(self.log_density, self._grid())

    def highest_density(self, level: float) -> list[Piece]:
        if np.isnan(self.mean):
            return [(np.asarray(np.nan), np.asarray(np.nan))]
        return shortest_region(self.log_density, self.prob_below, self._grid(), level)

    def _grid(self) -> Array:
        """Points on every hump: the bulk, and each arm against an end where the other piles up."""
        a, b, c, d = self.shapes
        steps = np.linspace(-4, 4, 17)
        parts = [self.mean + self.sd * np.append(steps, [-20, -10, -6, 6, 10, 20])]
        control = a / (a + b) + np.sqrt(cumulants(a, b)[0]) * steps
        treatment = c / (c + d) + np.sqrt(cumulants(c, d)[0]) * steps
        piles = ((a, treatment), (b, treatment - 1), (c, -control), (d, 1 - control))
        parts += [hump for shape, hump in piles if shape <= 1]
        if self.shapes.min() <= 1:
            near = 10.0 ** -np.array([1, 2, 4, 8, 14])
            parts += [self.sd * near, -self.sd * near, 1 - near, near - 1]
        return np.unique(np.clip(np.concatenate([*parts, [-1, 0, 1]]), -1, 1))

    def outline(self, points: int) -> tuple[Array, Array, Array]:
        """(low, high, heights): the density at evenly spaced points, to drawing accuracy."""

        def compute(shapes: Array) -> Array:
            low, high, heights = difference_outline(shapes, points)
            return np.vstack([low, high, heights.T])

        rows = by_row(compute, *self.shapes)
        return rows[0, ...], rows[1, ...], np.moveaxis(rows[2:], 0, -1)


def _quantile(shapes: Array, p: Array) -> Array:
    """Newton's method on the tail's normal score, from a Cornish–Fisher start."""
    a, b, c, d = shapes
    control, treatment = cumulants(a, b), cumulants(c, d)
    sd = np.sqrt(control[0] + treatment[0])
    skew = np.clip((treatment[1] - control[1]) / sd**3, -2, 2)
    kurtosis = np.clip((treatment[2] + control[2]) / sd**4, -2, 6)
    inside = np.where((p > 0) & (p < 1), p, np.nan)
    z, sds = special.ndtri(inside), cornish_fisher(inside, skew, kurtosis)
    start = np.clip(beta_convolution.mean_of(shapes) + sd * sds, -0.999999, 0.999999)
    # The unknown is s in x = tanh(unit · sinh s): logarithmic near ±1, and near 0 as well
    # when both arms pile up at the same end.
    unit = np.where(np.minimum(a + c, b + d) < 0.5, 1e-290, sd)

    def equation(s: Array, rows: Array) -> tuple[Array, Array]:
        x = np.tanh(unit[rows] * np.sinh(s))
        below, above, density = beta_convolution.tails(shapes[:, rows], x)
        score = np.copysign(special.ndtri(np.minimum(below, above)), below - above)
        stretch = (1 - x * x) * unit[rows] * np.cosh(s)
        return score - z[rows], density * stretch * np.sqrt(2 * np.pi) * np.exp(score**2 / 2)

    limit = np.arcsinh(20 / unit)
    s = solve(equation, np.arcsinh(np.arctanh(start) / unit), -limit, limit, 3e-4)
    return np.select([p == 0, p == 1], [-1.0, 1.0], np.tanh(unit * np.sinh(s)))
