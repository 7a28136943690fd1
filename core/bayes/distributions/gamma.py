"""A rate λ: the Gamma prior, Poisson counts, and the negative-binomial predictive."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from scipy.special import gammaln

from core.bayes.distributions.base import (
    SPAN_SDS,
    Array,
    Conjugate,
    LogDensity,
    Piece,
    Predictive,
    Real,
    Sample,
    floats,
    quiet,
    require_between,
)
from core.bayes.numerics.hdi import gamma_hdi
from core.bayes.numerics.log_densities import gamma_log_density
from core.bayes.numerics.tails import (
    beta_above,
    beta_below,
    gamma_above,
    gamma_below,
    gamma_quantile,
)


def _span(mean: Array, inverse_exposure: Array) -> Piece:
    """On the scale √λ a rate's spread is 1 / (2√exposure), wherever its mean lies."""
    root, reach = np.sqrt(mean), SPAN_SDS / 2 * np.sqrt(inverse_exposure)
    return floats(np.maximum(root - reach, 0) ** 2), floats((root + reach) ** 2)


@dataclass(frozen=True, eq=False)
class Gamma(Conjugate):
    """The density ∝ λ^(shape−1) · e^(−rate·λ). It is improper if either parameter is 0."""

    shape: Real
    rate: Real

    family: ClassVar[str] = "Gamma"
    support: ClassVar[tuple[float, float]] = (0.0, np.inf)

    def __post_init__(self) -> None:
        require_between(0, np.inf, shape=self.shape, rate=self.rate)

    @classmethod
    def from_belief(cls, *, mean: Real, strength: Real) -> Self:
        """The prior with this mean that is worth `strength` units of exposure."""
        return cls(mean * strength, strength)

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

    def update(self, data: Events) -> Self:
        return type(self)(self.shape + data.sum, self.rate + data.size)

    def strength_for(self, data: Events) -> Array:
        return floats(self.rate + np.zeros_like(self.shape))

    def predictive(self, data: Events, size: Real) -> NegativeBinomial:
        return NegativeBinomial(self, size)

    @quiet
    def prior_predictive_tail(self, data: Events) -> Array:
        # The negative binomial's tails are Beta tails at the data's share of all the exposure.
        # Of that share and the prior's, the smaller one keeps its digits.
        k, shape, mirrored = data.sum, self._shape, data.size > self._rate
        share = np.minimum(data.size, self._rate) / (data.size + self._rate)
        below = beta_below(np.where(mirrored, shape, k), np.where(mirrored, k + 1, shape), share)
        above = beta_above(np.where(mirrored, shape, k + 1), np.where(mirrored, k, shape), share)
        at_least, at_most = np.where(mirrored, above, below), np.where(mirrored, below, above)
        return floats(np.minimum(np.where(k == 0, 1.0, at_least), at_most))

    def log_density_terms(self) -> LogDensity:
        constant = self._shape * np.log(self._rate) - gammaln(self._shape)
        return LogDensity(constant=constant, log_x=self._shape - 1, linear=-self._rate)

    def span(self) -> Piece:
        return _span(self.mean, 1 / self._rate)

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """The draws run along a new first axis."""
        return rng.gamma(self._shape, 1 / self._rate, size=(count, *self.proper.shape))


@dataclass(frozen=True, eq=False)
class Events(Sample):
    """`count` events in `exposure` units of time or space, which may be fractional."""

    count: Real
    exposure: Real

    def __post_init__(self) -> None:
        require_between(0, np.inf, count=self.count, exposure=self.exposure)

    @property
    def size(self) -> Array:
        return floats(self.exposure)

    @property
    def sum(self) -> Array:
        return floats(self.count)

    @property
    def _exposure(self) -> Array:
        """NaN without data."""
        return np.where(self.size > 0, self.size, np.nan)

    @property
    def estimate(self) -> Array:
        return floats(self.sum / self._exposure)

    def like(self, *, sum: Real, size: Real) -> Self:
        return type(self)(sum, size)

    def prior(self, *, mean: Real, strength: Real) -> Gamma:
        return Gamma.from_belief(mean=mean, strength=strength)

    def likelihood(self) -> Gamma:
        return Gamma(self.sum + 1, self.exposure)

    @quiet
    def log_likelihood(self, theta: Real) -> Array:
        return gamma_log_density(self.sum + 1, self.size * theta)

    @quiet
    def log_likelihood_area(self) -> Array:
        return floats(np.zeros_like(self.sum) - np.log(self.size))

    def standard_error(self) -> Array:
        return floats(np.sqrt(self.sum) / self._exposure)

    def p_value(self, null: Real) -> Array:
        return np.where(self.sum == 0, 1.0, gamma_below(self.sum, self.size * null))

    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> Array:
        expected = floats(theta) * size
        # numpy's Poisson loses accuracy, then refuses, at means where it is a Normal anyway.
        vast = expected > 1e12
        counts = floats(rng.poisson(np.where(vast, 0, expected)))
        if vast.any():
            return np.where(vast, np.rint(rng.normal(expected, np.sqrt(expected))), counts)
        return counts

    def split(self, rng: np.random.Generator, sizes: Array) -> Array:
        sizes = floats(sizes)
        if not sizes.any():
            return np.zeros_like(sizes)
        return floats(rng.multinomial(round(self.sum.item()), sizes / sizes.sum()))


@dataclass(frozen=True, eq=False)
class NegativeBinomial(Predictive):
    """The events in `size` more units of exposure."""

    belief: Gamma
    size: Real

    discrete: ClassVar[bool] = True

    @property
    def mean(self) -> Array:
        return floats(self.size * self.belief.mean)

    @property
    def sd(self) -> Array:
        return floats(np.sqrt(self.mean + (self.size * self.belief.sd) ** 2))

    def density(self, outcome: Real) -> Array:
        count = np.maximum(np.rint(floats(outcome)), 0)
        chance = np.exp(self.belief.log_evidence(Events(count, self.size)))
        return floats(np.minimum(chance, 1) * (count == outcome))

    @quiet
    def span(self) -> Piece:
        n = floats(self.size)
        low, high = _span(self.mean, np.sign(n) + n / self.belief.rate)
        return floats(np.floor(low)), floats(np.ceil(high))
