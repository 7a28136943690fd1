"""A proportion θ: the Beta prior, binomial trials, and the beta-binomial predictive."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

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
from core.bayes.numerics import beta_convolution as convolution
from core.bayes.numerics.hdi import beta_hdi
from core.bayes.numerics.log_densities import beta_log_density, log_beta
from core.bayes.numerics.tails import beta_above, beta_below, beta_quantile


def _span(mean: Array, inverse_strength: Array) -> Piece:
    """On the scale arcsin √θ a proportion's spread is 1 / (2√n), wherever its mean lies."""
    angle, reach = np.arcsin(np.sqrt(mean)), SPAN_SDS / 2 * np.sqrt(inverse_strength)
    low, high = np.maximum(angle - reach, 0), np.minimum(angle + reach, np.pi / 2)
    return floats(np.sin(low) ** 2), floats(np.sin(high) ** 2)


@dataclass(frozen=True, eq=False)
class Beta(Conjugate):
    """The density ∝ θ^(α−1) · (1−θ)^(β−1). It is improper if either shape is 0."""

    alpha: Real
    beta: Real

    family: ClassVar[str] = "Beta"
    support: ClassVar[tuple[float, float]] = (0.0, 1.0)

    def __post_init__(self) -> None:
        require_between(0, np.inf, alpha=self.alpha, beta=self.beta)

    @classmethod
    def from_belief(cls, *, mean: Real, strength: Real) -> Self:
        """The prior with this mean that is worth `strength` trials."""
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

    def update(self, data: Trials) -> Self:
        return type(self)(self.alpha + data.sum, self.beta + data.failures)

    def strength_for(self, data: Trials) -> Array:
        return floats(self.alpha + self.beta)

    def predictive(self, data: Trials, size: Real) -> BetaBinomial:
        return BetaBinomial(self, size)

    @quiet
    def prior_predictive_tail(self, data: Trials) -> Array:
        a, b, k, rest = np.broadcast_arrays(*self._shapes, data.sum, data.failures)
        # Count whichever outcome came up more often than expected. At least k of n trials succeed
        # when θ exceeds the k-th smallest of n uniform draws, which is a Beta(k, n − k + 1).
        many = k * b >= rest * a
        a, b, k, rest = (np.where(many, x, y) for x, y in ((a, b), (b, a), (k, rest), (rest, k)))
        outward, asked = np.ones(k.shape), (k > 0) & ~np.isnan(a)
        if asked.any():
            shapes = np.stack([k[asked], rest[asked] + 1, a[asked], b[asked]])
            outward[asked] = convolution.tails(shapes, np.zeros(asked.sum()))[1]
        inward = 1 - outward + np.exp(self.log_evidence(data))
        return floats(np.minimum(outward, inward))

    def log_density_terms(self) -> LogDensity:
        a, b = self._shapes
        return LogDensity(constant=-log_beta(a, b), log_x=a - 1, log_1mx=b - 1)

    def span(self) -> Piece:
        a, b = self._shapes
        return _span(self.mean, 1 / (a + b))

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """The draws run along a new first axis."""
        return rng.beta(*self._shapes, size=(count, *self.proper.shape))


@dataclass(frozen=True, eq=False)
class Trials(Sample):
    """`successes` in `total` independent trials."""

    successes: Real
    total: Real

    def __post_init__(self) -> None:
        require_between(0, np.inf, successes=self.successes, total=self.total)
        # Rescaled data may overshoot by a rounding error.
        if (self.sum > self.size * (1 + 1e-14)).any():
            raise ValueError("successes cannot exceed total")

    @property
    def size(self) -> Array:
        return floats(self.total)

    @property
    def sum(self) -> Array:
        return floats(self.successes)

    @property
    def failures(self) -> Array:
        return floats(np.maximum(self.size - self.sum, 0))

    @property
    @quiet
    def estimate(self) -> Array:
        return floats(np.minimum(self.sum / self.size, 1))

    def like(self, *, sum: Real, size: Real) -> Self:
        return type(self)(sum, size)

    def prior(self, *, mean: Real, strength: Real) -> Beta:
        return Beta.from_belief(mean=mean, strength=strength)

    def likelihood(self) -> Beta:
        return Beta(self.sum + 1, self.failures + 1)

    def log_likelihood(self, theta: Real) -> Array:
        return floats(self.likelihood().log_density(theta) + self.log_likelihood_area())

    def log_likelihood_area(self) -> Array:
        return floats(-np.log1p(self.sum + self.failures))

    @quiet
    def standard_error(self) -> Array:
        return floats(np.sqrt(self.sum * self.failures / self.size) / self.size)

    def p_value(self, null: Real) -> Array:
        return np.where(self.sum == 0, 1.0, Beta(self.sum, self.failures + 1).prob_below(null))

    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> Array:
        return floats(rng.binomial(np.rint(size).astype(np.int64), theta))

    def split(self, rng: np.random.Generator, sizes: Array) -> Array:
        successes, left = round(self.sum.item()), round(self.size.item())
        dealt = []
        for size in np.rint(sizes).astype(np.int64).tolist():
            dealt.append(_deal(rng, successes, left - successes, size))
            successes, left = successes - dealt[-1], left - size
        return floats(dealt)


def _deal(rng: np.random.Generator, successes: int, failures: int, size: int) -> int:
    """The successes among `size` trials taken without replacement."""
    if max(successes, failures) < 10**9:
        return int(rng.hypergeometric(successes, failures, size))
    # numpy stops at 10⁹. A fair coin sends each trial to one of two piles; the batch is either
    # part of the first pile, or all of it and part of the second.
    good, bad = int(rng.binomial(successes, 0.5)), int(rng.binomial(failures, 0.5))
    if size <= good + bad:
        return _deal(rng, good, bad, size)
    return good + _deal(rng, successes - good, failures - bad, size - good - bad)


@dataclass(frozen=True, eq=False)
class BetaBinomial(Predictive):
    """The successes in `size` more trials."""

    belief: Beta
    size: Real

    discrete: ClassVar[bool] = True

    @property
    def mean(self) -> Array:
        return floats(self.size * self.belief.mean)

    @property
    def sd(self) -> Array:
        n = floats(self.size)
        return floats(self.belief.sd * np.sqrt(n * (n + self.belief.alpha + self.belief.beta)))

    def density(self, outcome: Real) -> Array:
        count = np.clip(np.rint(floats(outcome)), 0, self.size)
        chance = np.exp(self.belief.log_evidence(Trials(count, self.size)))
        return floats(np.minimum(chance, 1) * (count == outcome))

    @quiet
    def span(self) -> Piece:
        n = floats(self.size)
        low, high = _span(
            self.belief.mean, 1 / n + 1 / floats(self.belief.alpha + self.belief.beta)
        )
        return floats(np.floor(n * low)), floats(np.ceil(n * high))
