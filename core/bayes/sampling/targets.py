"""The posteriors to approximate, each known only as prior × likelihood.

A set of points is an array with one row per parameter and one column per point. Metropolis calls
the log densities thousands of times on a few points, so they skip the guards of `Distribution`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.special import betaln

from core.bayes.distributions.base import Array, Distribution
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.normal import Normal
from core.bayes.models.binomial import BINOMIAL, Trials
from core.bayes.models.normal_mean import NormalMean, Readings


class Target(ABC):
    """A proper prior and a likelihood, for one or two parameters."""

    names: ClassVar[tuple[str, ...]]
    support: ClassVar[tuple[float, float]] = (-np.inf, np.inf)

    @abstractmethod
    def draw_prior(self, rng: np.random.Generator, count: int) -> Array: ...

    @abstractmethod
    def prior_box(self, sds: float) -> Array:
        """(low, high) for each parameter: the support if bounded, or `sds` around the mean."""

    def search_box(self, sds: float) -> Array:
        """Where to look for the posterior. No hump outside is cut off from it by a valley."""
        return self.prior_box(sds)

    @property
    def closed_form(self) -> Distribution | None:
        """The posterior, where it has a formula."""
        return None

    @abstractmethod
    def log_prior(self, points: Array) -> Array:
        """Of a density with area 1. NaN outside the support."""

    @abstractmethod
    def log_likelihood(self, points: Array) -> Array:
        """Up to a constant. NaN outside the support."""

    def log_posterior(self, points: Array) -> Array:
        """Up to a constant."""
        total: Array = self.log_prior(points) + self.log_likelihood(points)
        return total


@dataclass(frozen=True)
class Coin(Target):
    """The conjugate check: a Beta(alpha, beta) prior and `heads` in `tosses`."""

    alpha: float
    beta: float
    heads: int
    tosses: int

    names = ("θ",)
    support = (0.0, 1.0)

    def __post_init__(self) -> None:
        # Below 1 the density has a pole, which evenly spaced nodes cannot integrate.
        if not (1 <= self.alpha < np.inf and 1 <= self.beta < np.inf):
            raise ValueError("α and β must be at least 1")
        if not 0 <= self.heads <= self.tosses:
            raise ValueError("heads must be between 0 and the number of tosses")

    @property
    def closed_form(self) -> Beta:
        return BINOMIAL.update(Beta(self.alpha, self.beta), Trials(self.heads, self.tosses))

    @cached_property
    def _log_area(self) -> float:
        return float(betaln(self.alpha, self.beta))

    def draw_prior(self, rng: np.random.Generator, count: int) -> Array:
        return rng.beta(self.alpha, self.beta, (1, count))

    def prior_box(self, sds: float) -> Array:
        return np.array([self.support])

    def log_prior(self, points: Array) -> Array:
        return _log_kernel(points[0], self.alpha - 1, self.beta - 1) - self._log_area

    def log_likelihood(self, points: Array) -> Array:
        return _log_kernel(points[0], self.heads, self.tosses - self.heads)

    def log_posterior(self, points: Array) -> Array:
        tails = self.tosses - self.heads
        return _log_kernel(points[0], self.alpha - 1 + self.heads, self.beta - 1 + tails)


def _log_kernel(theta: Array, heads: float, tails: float) -> Array:
    total: Array = heads * np.log(theta) + tails * np.log(1.0 - theta)
    return total


@dataclass(frozen=True, kw_only=True)
class _NormalPriors(Target):
    """A target whose parameters have independent Normal priors."""

    prior_means: tuple[float, ...]
    prior_sds: tuple[float, ...]

    def __post_init__(self) -> None:
        if not len(self.prior_means) == len(self.prior_sds) == len(self.names):
            raise ValueError("each parameter needs one prior mean and one prior sd")
        if not (np.isfinite(self.prior_means + self.prior_sds).all() and min(self.prior_sds) > 0):
            raise ValueError("prior means must be finite, and prior sds finite and above 0")

    @cached_property
    def _prior(self) -> tuple[Array, Array, float]:
        """The means as a column, the factors of the squared deviations, and the log area."""
        sds = np.array(self.prior_sds, dtype=float)
        log_area = float(np.log(sds * np.sqrt(2 * np.pi)).sum())
        return _column(self.prior_means), -0.5 / sds**2, log_area

    def draw_prior(self, rng: np.random.Generator, count: int) -> Array:
        noise = rng.standard_normal((len(self.names), count))
        points: Array = _column(self.prior_means) + _column(self.prior_sds) * noise
        return points

    def prior_box(self, sds: float) -> Array:
        box: Array = _column(self.prior_means) + _column(self.prior_sds) * [-sds, sds]
        return box

    def log_prior(self, points: Array) -> Array:
        means, factors, log_area = self._prior
        total: Array = factors.dot(np.square(points - means)) - log_area
        return total


@dataclass(frozen=True, kw_only=True)
class StudentErrors(_NormalPriors):
    """Readings of one quantity whose errors follow a t distribution, which forgives outliers."""

    readings: tuple[float, ...]
    scale: float
    df: float = 4.0

    names = ("θ",)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.readings and np.isfinite(self.readings).all()):
            raise ValueError("there must be at least one reading, and all must be finite")
        if not (0 < self.scale < np.inf and 0 < self.df < np.inf):
            raise ValueError("the scale and the degrees of freedom must be above 0")

    @property
    def normal_posterior(self) -> Normal:
        """What the same prior and readings give if the errors are Normal with sd `scale`."""
        data = Readings(float(np.mean(self.readings)), len(self.readings))
        return NormalMean(self.scale).update(Normal(self.prior_means[0], self.prior_sds[0]), data)

    def search_box(self, sds: float) -> Array:
        # Readings that agree raise a hump of their own, unless the prior all but rules them out.
        reached = np.append(self.prior_box(sds), self.readings)
        ends = np.array([[reached.min(), reached.max()]])
        return np.asarray(ends.clip(*self.prior_box(10 * sds)[0]))

    @cached_property
    def _terms(self) -> tuple[Array, Array]:
        return _column(self.readings), np.full(len(self.readings), -(self.df + 1) / 2)

    def log_likelihood(self, points: Array) -> Array:
        readings, powers = self._terms
        terms = points - readings
        terms *= terms
        terms += self.df * self.scale**2
        total: Array = powers.dot(np.log(terms, out=terms))
        return total


@dataclass(frozen=True, kw_only=True)
class Logistic(_NormalPriors):
    """`deaths` among `animals` at each dose, with log-odds intercept + slope × dose."""

    doses: tuple[float, ...]
    deaths: tuple[int, ...]
    animals: tuple[int, ...]

    names = ("intercept", "slope")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < len(self.doses) == len(self.deaths) == len(self.animals):
            raise ValueError("each dose needs a number of deaths and a number of animals")
        if not np.isfinite(self.doses).all():
            raise ValueError("doses must be finite")
        if not all(0 <= dead <= n for dead, n in zip(self.deaths, self.animals, strict=True)):
            raise ValueError("deaths must be between 0 and the number of animals")

    @cached_property
    def _terms(self) -> tuple[Array, Array, Array]:
        design = np.column_stack([np.ones(len(self.doses)), self.doses])
        return design, np.dot(self.deaths, design), np.array(self.animals, dtype=float)

    def log_likelihood(self, points: Array) -> Array:
        design, sufficient, animals = self._terms
        log_odds = design.dot(points)
        # log(1 + eˣ), which beyond 40 is x to the last digit. `logaddexp` is several times slower.
        terms = np.maximum(log_odds, np.log1p(np.exp(np.minimum(log_odds, 40.0))))
        total: Array = sufficient.dot(points) - animals.dot(terms)
        return total


def _column(values: tuple[float, ...]) -> Array:
    return np.array(values, dtype=float)[:, None]
