"""A mean μ: readings with Normal noise of a known σ, and a Normal prior."""

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import (
    Array,
    Real,
    floats,
    quiet,
    require_between,
    require_positive,
)
from core.bayes.distributions.normal import Normal
from core.bayes.models.base import Data, Model


@dataclass(frozen=True, eq=False)
class Readings(Data):
    """`n` readings that average `mean`."""

    mean: Real
    n: Real

    def __post_init__(self) -> None:
        require_between(0, np.inf, n=self.n)

    @property
    def size(self) -> Array:
        return floats(self.n)

    @property
    def sum(self) -> Array:
        return floats(np.where(self.size == 0, 0.0, self.mean) * self.size)

    @property
    def estimate(self) -> Array:
        return np.where(self.size > 0, self.mean, np.nan)

    @property
    def outcome(self) -> Array:
        return self.estimate


@quiet
def pooled_mean(mean: Real, weight: Real, data: Readings) -> Array:
    """The weighted average of `mean` and the readings' own."""
    # Stepping from the heavier of the two means keeps the other's rounding error small, and
    # a mean with no weight, which may be NaN, is left out.
    n = data.size
    gap = np.where((n > 0) & (weight > 0), floats(data.mean) - mean, 0) / (weight + n)
    return np.where(n == 0, mean, np.where(weight >= n, mean + n * gap, data.mean - weight * gap))


@dataclass(frozen=True, eq=False)
class NormalMean(Model[Normal, Readings]):
    sigma: Real
    """The sd of a single reading."""

    def __post_init__(self) -> None:
        require_positive(sigma=self.sigma)

    @quiet
    def prior(self, *, mean: Real, strength: Real) -> Normal:
        require_between(0, np.inf, strength=strength)
        return Normal(mean, self.sigma / np.sqrt(np.abs(floats(strength))))

    @quiet
    def strength(self, belief: Normal) -> Array:
        return floats((floats(self.sigma) / belief.tau) ** 2 + np.zeros_like(belief.mu))

    @quiet
    def from_totals(self, sum: Real, size: Real) -> Readings:
        return Readings(floats(sum) / size, size)

    @quiet
    def update(self, prior: Normal, data: Readings) -> Normal:
        strength, n = self.strength(prior), data.size
        tau = np.where(n == 0, prior.tau, self.sigma / np.sqrt(strength + n))
        return Normal(pooled_mean(prior.mu, strength, data)[()], tau[()])

    def log_likelihood(self, data: Readings, theta: Real) -> Array:
        return np.where(data.size == 0, 0.0, self.likelihood(data).log_density(theta))

    def likelihood(self, data: Readings) -> Normal:
        return self.prior(mean=data.mean, strength=data.n)

    @quiet
    def predictive(self, belief: Normal, size: Real) -> Normal:
        """Of the average: doubt about μ and the readings' own noise, added as variances."""
        return Normal(belief.mu, np.hypot(belief.tau, self.sigma / np.sqrt(floats(size))))

    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> Readings:
        return Readings(rng.normal(theta, self.sigma / np.sqrt(floats(size))), size)

    def standard_error(self, data: Readings) -> Array:
        return self.likelihood(data).sd

    def p_value(self, data: Readings, null: Real) -> Array:
        return np.where(data.size == 0, 1.0, self.likelihood(data).prob_below(null))

    def split(self, rng: np.random.Generator, data: Readings, sizes: Array) -> list[Readings]:
        # Independent errors, less their overall average, are the errors given that it is 0.
        errors = floats(self.simulate(rng, 0.0, sizes).mean)
        return list(map(Readings, data.mean + (errors - errors @ sizes / data.size), sizes))
