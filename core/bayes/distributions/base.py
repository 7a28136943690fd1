"""What every distribution here can do, and what a conjugate pair adds to that.

Parameters and arguments are floats or arrays, and broadcast together: one answer, a slider's
sweep and a map over priors are the same code. What does not exist, such as the mean of an
improper prior, is NaN.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, xlog1py, xlogy

Array: TypeAlias = NDArray[Any]
Real: TypeAlias = float | Array
IntervalKind: TypeAlias = Literal["central", "hdi"]
Piece: TypeAlias = tuple[Array, Array]

# A span reaches this many standard deviations each way, on a scale where the curve is a bell.
SPAN_SDS = 4.0

# For functions whose NaN and infinite results are answers, not accidents.
quiet = np.errstate(all="ignore")


def floats(value: Any) -> Array:
    """As a float array: products of integer counts would overflow."""
    return np.asarray(value, dtype=float)


def require_between(low: float, high: float, **values: Real) -> None:
    """Refuse a value outside [low, high]. NaN passes: it stands for what does not exist."""
    for name, value in values.items():
        if ((floats(value) < low) | (floats(value) > high)).any():
            limits = f"at least {low:g}" if high == np.inf else f"between {low:g} and {high:g}"
            raise ValueError(f"{name} must be {limits}")


class Distribution(ABC):
    """A distribution on the real line, or on part of it."""

    support: ClassVar[tuple[float, float]]

    @property
    @abstractmethod
    def parameters(self) -> dict[str, Real]:
        """The textbook parameters by name."""

    @property
    @abstractmethod
    def mean(self) -> Array: ...

    @property
    @abstractmethod
    def sd(self) -> Array: ...

    @abstractmethod
    def log_density(self, x: Real) -> Array: ...

    @abstractmethod
    def prob_below(self, x: Real) -> Array: ...

    @abstractmethod
    def prob_above(self, x: Real) -> Array:
        """P(θ > x), computed as a tail and never as 1 − P(θ ≤ x)."""

    @abstractmethod
    def quantile(self, p: Real) -> Array: ...

    @abstractmethod
    def modes(self) -> list[float]:
        """Where a single distribution's density peaks. A flat density has no mode."""

    @abstractmethod
    def highest_density(self, level: float) -> list[Piece]:
        """The shortest region of this mass, left to right; NaN where a piece is not needed."""

    @property
    def median(self) -> Array:
        return self.quantile(0.5)

    def density(self, x: Real) -> Array:
        with np.errstate(over="ignore"):
            return np.asarray(np.exp(self.log_density(x)))

    def interval(self, level: float = 0.95, kind: IntervalKind = "central") -> list[Piece]:
        """A credible region as its pieces. A central one is always a single piece."""
        if kind == "hdi":
            return self.highest_density(level)
        return [(self.quantile((1 - level) / 2), self.quantile((1 + level) / 2))]


class LogDensity(NamedTuple):
    """log f(x) = constant + log_x·log x + log_1mx·log(1−x) + linear·x − ((x−centre)·slope)²/2."""

    constant: Real
    log_x: Real = 0.0
    log_1mx: Real = 0.0
    linear: Real = 0.0
    centre: Real = 0.0
    slope: Real = 0.0

    def at(self, x: Array) -> Array:
        logs = xlogy(self.log_x, x) + xlog1py(self.log_1mx, -x)
        bell = ((x - self.centre) * self.slope) ** 2 / 2
        return floats(self.constant + logs + self.linear * x - bell)


class Sample(ABC):
    """Data as their sufficient statistics: `n` observations whose values add up to `sum`."""

    @property
    @abstractmethod
    def size(self) -> Array:
        """n: trials, exposure or readings."""

    @property
    @abstractmethod
    def sum(self) -> Array: ...

    @property
    @abstractmethod
    def estimate(self) -> Array:
        """The maximum-likelihood estimate, sum / n; NaN without data."""

    @abstractmethod
    def like(self, *, sum: Real, size: Real) -> Self:
        """Other data from the same kind of experiment. Fractions are allowed."""

    @abstractmethod
    def prior(self, *, mean: Real, strength: Real) -> Conjugate:
        """The conjugate prior for such data that is worth `strength` observations."""

    @abstractmethod
    def likelihood(self) -> Conjugate:
        """The likelihood rescaled to area 1: the posterior under a flat prior."""

    @abstractmethod
    def log_likelihood(self, theta: Real) -> Array:
        """Of the sufficient statistic: binomial, Poisson total, or Normal density of the mean."""

    @abstractmethod
    def log_likelihood_area(self) -> Array:
        """The log of the area under the unscaled likelihood."""

    @abstractmethod
    def standard_error(self) -> Array:
        """Of the estimate, as the Wald interval takes it."""

    @abstractmethod
    def p_value(self, null: Real) -> Array:
        """Exact and one-sided: P(a sum at least this large | θ = null)."""

    @abstractmethod
    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> Array:
        """The sums of fresh batches of `size` observations, one for each broadcast element."""

    @abstractmethod
    def split(self, rng: np.random.Generator, sizes: Array) -> Array:
        """A single sample's sum dealt out at random over batches whose sizes add up to n."""

    def confidence_interval(self, level: float = 0.95) -> Piece:
        """Wald's: the estimate ± z standard errors, even where that leaves the possible values."""
        margin = ndtri((1 + level) / 2) * self.standard_error()
        return floats(self.estimate - margin), floats(self.estimate + margin)


@dataclass(frozen=True, eq=False)
class Predictive(ABC):
    """What the next `size` observations add up to (for readings: average to), θ unknown."""

    discrete: ClassVar[bool]

    @property
    @abstractmethod
    def mean(self) -> Array: ...

    @property
    @abstractmethod
    def sd(self) -> Array: ...

    @abstractmethod
    def density(self, outcome: Real) -> Array:
        """The probability of a count, or the density of an average."""

    @abstractmethod
    def span(self) -> Piece:
        """Outcomes, in closed form, between which lies at least 99.9% of the mass."""


class Conjugate(Distribution):
    """A prior whose posterior is of the same family."""

    family: ClassVar[str]

    @property
    @abstractmethod
    def proper(self) -> Array:
        """Whether the density has area 1."""

    @abstractmethod
    def update(self, data: Any) -> Self:
        """The posterior after this family's kind of `Sample`."""

    @abstractmethod
    def strength_for(self, data: Any) -> Array:
        """How many observations of this kind the distribution is worth."""

    @abstractmethod
    def predictive(self, data: Any, size: Real) -> Predictive:
        """Of `size` more observations of the same kind as `data`."""

    @abstractmethod
    def prior_predictive_tail(self, data: Any) -> Array:
        """The prior predictive probability of the smaller tail at or beyond the data."""

    @abstractmethod
    def log_density_terms(self) -> LogDensity:
        """The density in the one form that charts draw."""

    @abstractmethod
    def span(self) -> Piece:
        """Bounds, in closed form, outside which the curve is too low to see."""

    @abstractmethod
    def draw(self, rng: np.random.Generator, count: int) -> Array: ...

    @quiet
    def weight(self, data: Sample) -> Array:
        """The prior's share of the posterior mean, n₀ / (n₀ + n)."""
        strength = self.strength_for(data)
        return floats(strength / (strength + data.size))

    @quiet
    def log_evidence(self, data: Sample) -> Array:
        """log P(data), θ averaged over this prior; NaN if it is improper."""
        # Bayes' rule solved for its denominator holds at any θ. At the posterior mean the terms
        # are smallest, so least is lost when they cancel.
        posterior = self.update(data)
        theta = np.clip(posterior.mean, *np.nextafter(self.support, self.support[::-1]))
        learned = posterior.log_density(theta) - self.log_density(theta)
        return floats(data.log_likelihood(theta) - learned)

    @quiet
    def log10_bayes_factor(self, data: Sample, point: Real) -> Array:
        """This prior against θ = point; NaN if the prior is improper."""
        return floats((self.log_evidence(data) - data.log_likelihood(point)) / np.log(10))
