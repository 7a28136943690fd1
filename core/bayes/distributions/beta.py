"""The Beta distribution, of a proportion θ."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from core.bayes.distributions.base import (
    SPAN_SDS,
    Array,
    LogDensity,
    Parametric,
    Piece,
    Real,
    floats,
    require_between,
)
from core.bayes.numerics.hdi import beta_hdi
from core.bayes.numerics.log_densities import beta_log_density, log_beta
from core.bayes.numerics.tails import beta_above, beta_below, beta_quantile


def proportion_span(mean: Array, inverse_strength: Array) -> Piece:
    """On the scale arcsin √θ a proportion's spread is 1 / (2√n), wherever its mean lies."""
    angle, reach = np.arcsin(np.sqrt(mean)), SPAN_SDS / 2 * np.sqrt(inverse_strength)
    low, high = np.maximum(angle - reach, 0), np.minimum(angle + reach, np.pi / 2)
    return floats(np.sin(low) ** 2), floats(np.sin(high) ** 2)


@dataclass(frozen=True, eq=False)
class Beta(Parametric):
    """The density ∝ θ^(α−1) · (1−θ)^(β−1). It is improper if either shape is 0."""

    alpha: Real
    beta: Real

    family: ClassVar[str] = "Beta"
    support: ClassVar[tuple[float, float]] = (0.0, 1.0)

    def __post_init__(self) -> None:
        require_between(0, np.inf, alpha=self.alpha, beta=self.beta)

    @classmethod
    def from_belief(cls, *, mean: Real, strength: Real) -> Self:
        """The Beta with this mean whose shapes add up to `strength`."""
        require_between(0, 1, mean=mean)
        return cls(mean * strength, (1 - mean) * strength)

    @cached_property
    def _shapes(self) -> tuple[Array, Array]:
        """NaN where improper, so that every summary is too."""
        return np.where(self.proper, self.alpha, np.nan), np.where(self.proper, self.beta, np.nan)

    @property
    def parameters(self) -> dict[str, Real]:
        return {"alpha": self.alpha, "beta": self.beta}

    @property
    def proper(self) -> Array:
        return np.asarray((floats(self.alpha) > 0) & (floats(self.beta) > 0))

    @property
    def mean(self) -> Array:
        a, b = self._shapes
        return floats(a / (a + b))

    @property
    def sd(self) -> Array:
        a, b = self._shapes
        return floats(np.sqrt(a * b / (a + b + 1)) / (a + b))

    def log_density(self, x: Real) -> Array:
        return beta_log_density(*self._shapes, floats(x))

    def prob_below(self, x: Real) -> Array:
        return beta_below(*self._shapes, np.clip(floats(x), 0, 1))

    def prob_above(self, x: Real) -> Array:
        return beta_above(*self._shapes, np.clip(floats(x), 0, 1))

    def quantile(self, p: Real) -> Array:
        return beta_quantile(*self._shapes, floats(p))

    def modes(self) -> list[float]:
        a, b = (shape.item() for shape in self._shapes)
        if not self.proper or a == b == 1:
            return []
        if a > 1 and b > 1:
            return [(a - 1) / ((a - 1) + (b - 1))]
        if a < 1 and b < 1:
            return [0.0, 1.0]
        return [0.0] if a < b else [1.0]

    def highest_density(self, level: float) -> list[Piece]:
        return beta_hdi(*self._shapes, level)

    def log_density_terms(self) -> LogDensity:
        a, b = self._shapes
        return LogDensity(constant=-log_beta(a, b), log_x=a - 1, log_1mx=b - 1)

    def span(self) -> Piece:
        a, b = self._shapes
        return proportion_span(self.mean, 1 / (a + b))

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        return rng.beta(*self._shapes, size=(count, *self.proper.shape))
