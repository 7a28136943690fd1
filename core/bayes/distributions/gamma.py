"""The Gamma distribution, of a rate λ."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.special import gammaln

from core.bayes.distributions.base import (
    SPAN_SDS,
    Array,
    LogDensity,
    Parametric,
    Piece,
    Real,
    floats,
    quiet,
    require_between,
)
from core.bayes.numerics.hdi import gamma_hdi
from core.bayes.numerics.log_densities import gamma_log_density
from core.bayes.numerics.tails import (
    gamma_above,
    gamma_below,
    gamma_quantile,
)


def rate_span(mean: Array, inverse_exposure: Array) -> Piece:
    """On the scale √λ a rate's spread is 1 / (2√exposure), wherever its mean lies."""
    root, reach = np.sqrt(mean), SPAN_SDS / 2 * np.sqrt(inverse_exposure)
    return floats(np.maximum(root - reach, 0) ** 2), floats((root + reach) ** 2)


@dataclass(frozen=True, eq=False)
class Gamma(Parametric):
    """The density ∝ λ^(shape−1) · e^(−rate·λ). It is improper if either parameter is 0."""

    shape: Real
    rate: Real

    family: ClassVar[str] = "Gamma"
    support: ClassVar[tuple[float, float]] = (0.0, np.inf)

    def __post_init__(self) -> None:
        require_between(0, np.inf, shape=self.shape, rate=self.rate)

    @cached_property
    def _shape(self) -> Array:
        """NaN where improper, so that every summary is too."""
        return np.where(self.proper, self.shape, np.nan)

    @cached_property
    def _rate(self) -> Array:
        return np.where(self.proper, self.rate, np.nan)

    @property
    def parameters(self) -> dict[str, Real]:
        return {"shape": self.shape, "rate": self.rate}

    @property
    def proper(self) -> Array:
        return np.asarray((floats(self.shape) > 0) & (floats(self.rate) > 0))

    @property
    def mean(self) -> Array:
        return floats(self._shape / self._rate)

    @property
    def sd(self) -> Array:
        return floats(np.sqrt(self._shape) / self._rate)

    @quiet
    def log_density(self, x: Real) -> Array:
        return floats(gamma_log_density(self._shape, self._rate * x) + np.log(self._rate))

    @quiet
    def prob_below(self, x: Real) -> Array:
        return gamma_below(self._shape, self._rate * np.maximum(x, 0))

    @quiet
    def prob_above(self, x: Real) -> Array:
        return gamma_above(self._shape, self._rate * np.maximum(x, 0))

    def quantile(self, p: Real) -> Array:
        return floats(gamma_quantile(self._shape, floats(p)) / self._rate)

    def modes(self) -> list[float]:
        return [max(self._shape.item() - 1, 0) / self._rate.item()] if self.proper else []

    def highest_density(self, level: float) -> list[Piece]:
        low, high = gamma_hdi(self._shape, level)
        return [(floats(low / self._rate), floats(high / self._rate))]

    def log_density_terms(self) -> LogDensity:
        constant = self._shape * np.log(self._rate) - gammaln(self._shape)
        return LogDensity(constant=constant, log_x=self._shape - 1, linear=-self._rate)

    def span(self) -> Piece:
        return rate_span(self.mean, 1 / self._rate)

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        return rng.gamma(self._shape, 1 / self._rate, size=(count, *self.proper.shape))
