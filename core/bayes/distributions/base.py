"""What every distribution here can do. None of them knows anything of data.

Parameters and arguments are floats or arrays, and broadcast together: one answer, a slider's
sweep and a map over priors are the same code. What does not exist, such as the mean of an
improper prior, is NaN.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import fields
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, xlog1py, xlogy

Array: TypeAlias = NDArray[Any]
Real: TypeAlias = float | Array
IntervalKind: TypeAlias = Literal["central", "hdi"]
Piece: TypeAlias = tuple[Array, Array]

# A span reaches this many standard deviations each way, on a scale where the curve is a bell.
SPAN_SDS = 4.0
# However heavy its tails, it reaches no more than this many spreads from the centre.
_LONGEST_SPAN = 12.0

# For functions whose NaN and infinite results are answers, not accidents.
quiet = np.errstate(all="ignore")


def floats(value: Any) -> Array:
    """As a float array: products of integer counts would overflow."""
    return np.asarray(value, dtype=float)


def require_positive(**values: Real) -> None:
    for name, value in values.items():
        if (floats(value) <= 0).any():
            raise ValueError(f"{name} must be above 0")


def require_between(low: float, high: float, **values: Real) -> None:
    """Refuse a value outside [low, high]. NaN passes: it stands for what does not exist."""
    for name, value in values.items():
        outside = (value < low) | (value > high)
        if outside.any() if isinstance(outside, np.ndarray) else outside:
            limits = f"at least {low:g}" if high == np.inf else f"between {low:g} and {high:g}"
            raise ValueError(f"{name} must be {limits}")


@quiet
def _lowest_at(function: Callable[[Array], Array], end: float) -> Array:
    """Where from 0 to `end` a function with one dip is lowest, by ternary search."""
    low, high = floats(0.0), floats(end)
    for _ in range(55):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        rises = function(left) <= function(right)
        low, high = np.where(rises, low, left), np.where(rises, right, high)
    return np.where(low == 0, 0.0, np.where(high == end, end, (low + high) / 2))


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

    @property
    def median(self) -> Array:
        return self.quantile(0.5)

    @property
    def proper(self) -> Array:
        """Whether the density has area 1."""
        return np.asarray(~np.isnan(self.median))

    @property
    def centre(self) -> Array:
        """The mean; or the median, where the tails are too heavy for a mean."""
        mean = self.mean
        if np.isfinite(mean).all() or not (missing := self.proper & ~np.isfinite(mean)).any():
            return mean
        return np.where(missing, self.median, mean)

    @property
    @quiet
    def spread(self) -> Array:
        """A width to scale axes and round numbers by: the sd, where there is one."""
        sd = self.sd
        if np.isfinite(sd).all() or not (missing := self.proper & ~np.isfinite(sd)).any():
            return sd
        # The sd of the Normal whose central 95% interval is as wide.
        width = (self.quantile(ndtr(2)) - self.quantile(ndtr(-2))) / 4
        return np.where(missing, np.where(np.isfinite(width), width, np.nan), sd)

    def density(self, x: Real) -> Array:
        with np.errstate(over="ignore"):
            return np.asarray(np.exp(self.log_density(x)))

    def interval(self, level: float = 0.95, kind: IntervalKind = "central") -> list[Piece]:
        """A credible region as its pieces. A central one is always a single piece."""
        if kind == "hdi":
            return self.highest_density(level)
        return [(self.quantile((1 - level) / 2), self.quantile((1 + level) / 2))]

    def highest_density(self, level: float) -> list[Piece]:
        """The shortest region of this mass, left to right; NaN where a piece is not needed.

        A distribution that can have several peaks needs its own, and its own `modes`.
        """
        below = _lowest_at(lambda p: self.quantile(p + level) - self.quantile(p), 1 - level)
        return [(self.quantile(below), self.quantile(below + level))]

    def modes(self) -> list[float]:
        """Where a single distribution's density peaks. A flat density has no mode."""
        below = _lowest_at(lambda p: -self.log_density(self.quantile(p)), 1.0)
        return [self.quantile(below).item()] if self.proper else []

    def smaller_tail(self, x: Real) -> Array:
        """The lesser of P(θ ≤ x) and P(θ ≥ x)."""
        return floats(np.minimum(self.prob_below(x), self.prob_above(x)))

    def span(self) -> Piece:
        """Bounds outside which the curve is too low to see."""
        low, high = self.quantile(ndtr(-SPAN_SDS)), self.quantile(ndtr(SPAN_SDS))
        centre, reach = self.centre, _LONGEST_SPAN * self.spread
        return np.maximum(low, centre - reach), np.minimum(high, centre + reach)

    def log_density_terms(self) -> LogDensity | None:
        """The density as a few coefficients, if it has that form. Charts draw others by points."""
        return None


class Parametric(Distribution):
    """A member of a textbook family: a frozen dataclass that is made from its parameters."""

    family: ClassVar[str]

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """The draws run along a new first axis."""
        return self.quantile(rng.random((count, *self.proper.shape)))

    def one_by_one(self) -> Iterator[Self]:
        """Each element's distribution, for what has no vectorised form."""
        names = [field.name for field in fields(self) if field.init]  # type: ignore[arg-type]
        columns = np.broadcast_arrays(*(np.atleast_1d(getattr(self, name)) for name in names))
        for values in zip(*(column.tolist() for column in columns), strict=True):
            yield type(self)(**dict(zip(names, values, strict=True)))
