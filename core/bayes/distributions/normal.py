"""A mean μ: the Normal prior, readings with a known σ, and the predictive of their average."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy.special import ndtr, ndtri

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
from core.bayes.numerics.log_densities import LOG_ROOT_2PI


def _require_positive(name: str, value: Real) -> None:
    if (floats(value) <= 0).any():
        raise ValueError(f"{name} must be above 0")


@dataclass(frozen=True, eq=False)
class Normal(Conjugate):
    """Mean `mu` and standard deviation `tau`. An infinite `tau` is the flat, improper prior."""

    mu: Real
    tau: Real

    family: ClassVar[str] = "Normal"
    support: ClassVar[tuple[float, float]] = (-np.inf, np.inf)

    def __post_init__(self) -> None:
        _require_positive("tau", self.tau)

    @classmethod
    @quiet
    def from_belief(cls, *, mean: Real, strength: Real, sigma: Real) -> Self:
        """The prior with this mean that is worth `strength` readings whose noise is `sigma`."""
        require_between(0, np.inf, strength=strength)
        return cls(mean, sigma / np.sqrt(np.abs(floats(strength))))

    @property
    def parameters(self) -> dict[str, Real]:
        return {"mean": self.mu, "sd": self.tau}

    @property
    def proper(self) -> Array:
        return np.asarray(np.isfinite(floats(self.mu)) & np.isfinite(floats(self.tau)))

    @property
    def mean(self) -> Array:
        return np.where(self.proper, self.mu, np.nan)

    @property
    def sd(self) -> Array:
        return np.where(self.proper, self.tau, np.nan)

    @quiet
    def _score(self, x: Real) -> Array:
        return floats((x - self.mean) / self.sd)

    @quiet
    def log_density(self, x: Real) -> Array:
        return floats(-(self._score(x) ** 2) / 2 - np.log(self.sd) - LOG_ROOT_2PI)

    def prob_below(self, x: Real) -> Array:
        return floats(ndtr(self._score(x)))

    def prob_above(self, x: Real) -> Array:
        return floats(ndtr(-self._score(x)))

    def quantile(self, p: Real) -> Array:
        return floats(self.mean + self.sd * ndtri(p))

    def modes(self) -> list[float]:
        return [self.mean.item()] if self.proper else []

    def highest_density(self, level: float) -> list[Piece]:
        return self.interval(level, "central")

    @quiet
    def update(self, data: Readings) -> Self:
        strength, n = self.strength_for(data), data.size
        # Stepping from the heavier of the two means keeps the other's rounding error small, and
        # a mean with no weight, which may be NaN, is left out.
        gap = np.where((n > 0) & (strength > 0), floats(data.mean) - self.mu, 0) / (strength + n)
        mu = np.where(strength >= n, self.mu + n * gap, data.mean - strength * gap)
        tau = data.sigma / np.sqrt(strength + n)
        return type(self)(np.where(n == 0, self.mu, mu)[()], np.where(n == 0, self.tau, tau)[()])

    @quiet
    def strength_for(self, data: Readings) -> Array:
        return floats((floats(data.sigma) / self.tau) ** 2 + np.zeros_like(self.mu))

    @quiet
    def predictive(self, data: Readings, size: Real) -> NextAverage:
        noise = data.sigma / np.sqrt(floats(size))
        return NextAverage(Normal(self.mu, np.hypot(self.tau, noise)))

    def prior_predictive_tail(self, data: Readings) -> Array:
        curve = self.predictive(data, data.n).curve
        tail = np.minimum(curve.prob_below(data.mean), curve.prob_above(data.mean))
        return np.where((data.size == 0) & self.proper, 1.0, tail)

    def log_evidence(self, data: Sample) -> Array:
        # In closed form, since a posterior can be narrower than the spacing of floats at its mean.
        if not isinstance(data, Readings):
            raise TypeError("a Normal prior needs Readings")
        average = self.predictive(data, data.n).curve.log_density(data.mean)
        return np.where((data.size == 0) & self.proper, 0.0, average)

    def log_density_terms(self) -> LogDensity:
        constant = -np.log(self.sd) - LOG_ROOT_2PI
        return LogDensity(constant=constant, centre=self.mean, slope=1 / self.sd)

    def span(self) -> Piece:
        return floats(self.mean - SPAN_SDS * self.sd), floats(self.mean + SPAN_SDS * self.sd)

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """The draws run along a new first axis."""
        return floats(self.mean + self.sd * rng.standard_normal((count, *self.proper.shape)))


@dataclass(frozen=True, eq=False)
class Readings(Sample):
    """`n` readings that average `mean`, each with Normal noise of known sd `sigma`."""

    mean: Real
    n: Real
    sigma: Real

    def __post_init__(self) -> None:
        require_between(0, np.inf, n=self.n)
        _require_positive("sigma", self.sigma)

    @property
    def size(self) -> Array:
        return floats(self.n)

    @property
    def sum(self) -> Array:
        return floats(np.where(self.size == 0, 0.0, self.mean) * self.size)

    @property
    def estimate(self) -> Array:
        return np.where(self.size > 0, self.mean, np.nan)

    @quiet
    def like(self, *, sum: Real, size: Real) -> Self:
        mean = np.where(floats(size) == 0, np.nan, floats(sum) / size)
        return type(self)(mean[()], size, self.sigma)

    def prior(self, *, mean: Real, strength: Real) -> Normal:
        return Normal.from_belief(mean=mean, strength=strength, sigma=self.sigma)

    def likelihood(self) -> Normal:
        return self.prior(mean=self.mean, strength=self.n)

    def log_likelihood(self, theta: Real) -> Array:
        return np.where(self.size == 0, 0.0, self.likelihood().log_density(theta))

    def log_likelihood_area(self) -> Array:
        return np.where(self.likelihood().proper, 0.0, np.inf)

    def standard_error(self) -> Array:
        return self.likelihood().sd

    def p_value(self, null: Real) -> Array:
        return np.where(self.size == 0, 1.0, self.likelihood().prob_below(null))

    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> Array:
        return floats(rng.normal(floats(theta) * size, self.sigma * np.sqrt(floats(size))))

    def split(self, rng: np.random.Generator, sizes: Array) -> Array:
        sizes = floats(sizes)
        if not sizes.any():
            return np.zeros_like(sizes)
        # Independent batch errors, each shifted by its share of their total, are the errors
        # given that they add up to 0.
        errors = self.simulate(rng, 0.0, sizes)
        return floats(errors + (self.sum - errors.sum()) * (sizes / sizes.sum()))


@dataclass(frozen=True, eq=False)
class NextAverage(Predictive):
    """The average of more readings: doubt about μ and their own noise, added as variances."""

    curve: Normal

    discrete: ClassVar[bool] = False

    @property
    def mean(self) -> Array:
        return self.curve.mean

    @property
    def sd(self) -> Array:
        return self.curve.sd

    def density(self, outcome: Real) -> Array:
        return self.curve.density(outcome)

    def span(self) -> Piece:
        return self.curve.span()
