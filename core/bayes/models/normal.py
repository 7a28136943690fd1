"""A mean μ when σ is unknown too: Normal readings, and a Normal–inverse-χ² prior.

A sample's spread tells nothing of μ, but it does tell how far the average is to be trusted. So the
likelihood and the evidence here are those of the average given the spread, with σ averaged out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from core.bayes.distributions.base import Array, Piece, Real, floats, quiet, require_between
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.inverse_chi import ScaledInverseChi
from core.bayes.distributions.normal_inverse_chi import NormalInverseChiSquared
from core.bayes.distributions.student_t import StudentT
from core.bayes.models.base import Model
from core.bayes.models.normal_mean import Readings, pooled_mean
from core.bayes.numerics.tails import t_below, t_quantile

_AS_GOOD_AS_KNOWN = 1e12
"""Degrees of freedom that leave no doubt about σ."""


@dataclass(frozen=True, eq=False)
class ReadingsWithSd(Readings):
    sd: Real = np.nan
    """With the divisor n − 1. A single reading has none."""

    def __post_init__(self) -> None:
        require_between(0, np.inf, n=self.n, sd=self.sd)

    @classmethod
    @quiet
    def from_squares(cls, mean: Real, n: Real, squares: Real) -> Self:
        return cls(mean, n, np.sqrt(squares / np.where(floats(n) > 1, n - 1, np.nan)))

    @property
    def df(self) -> Array:
        return floats(np.maximum(self.size - 1, 0))

    @property
    def squares(self) -> Array:
        """The sum of squared deviations from the mean."""
        return np.where(self.df > 0, self.df * floats(self.sd) ** 2, 0.0)

    @property
    def totals(self) -> tuple[Array, ...]:
        return self.sum, self.size, floats(self.sd)


@quiet
def squares_between(mean: Real, weight: Real, data: Readings) -> Array:
    """What the gap between `mean` and the readings' own adds to a sum of squares."""
    harmonic = weight * data.size / (weight + data.size)
    return np.where(harmonic > 0, harmonic * (floats(data.mean) - mean) ** 2, 0.0)


@quiet
def _sigma_from_spread(prior: NormalInverseChiSquared, data: ReadingsWithSd) -> ScaledInverseChi:
    """The belief about σ after the readings' spread, and before their average."""
    df = prior.df + data.df
    return ScaledInverseChi(df, np.sqrt((prior.squares + data.squares) / df))


@quiet
def _average_given_spread(prior: NormalInverseChiSquared, data: ReadingsWithSd) -> StudentT:
    sigma = _sigma_from_spread(prior, data)
    scale = sigma.scale * np.sqrt(1 / floats(prior.strength) + 1 / data.size)
    return StudentT(prior.location, scale, sigma.df)


@dataclass(frozen=True, eq=False)
class NormalUnknownSigma(Model[NormalInverseChiSquared, ReadingsWithSd]):
    """Its fields are the prior on σ, which all the priors that it makes for μ share."""

    prior_sigma: Real = np.nan
    prior_sigma_strength: Real = 0.0
    """The degrees of freedom that `prior_sigma` is worth. 0 is no prior on σ."""

    def prior(self, *, mean: Real, strength: Real) -> NormalInverseChiSquared:
        return NormalInverseChiSquared(
            location=mean,
            strength=strength,
            sigma_scale=self.prior_sigma,
            df=self.prior_sigma_strength,
        )

    def strength(self, belief: NormalInverseChiSquared) -> Array:
        return floats(belief.strength + np.zeros_like(belief.location))

    @quiet
    def from_totals(self, sum: Real, size: Real, sd: Real = np.nan) -> ReadingsWithSd:
        return ReadingsWithSd(floats(sum) / size, size, sd)

    @quiet
    def update(
        self, prior: NormalInverseChiSquared, data: ReadingsWithSd
    ) -> NormalInverseChiSquared:
        # Under a flat prior one reading is spent on finding μ, and tells nothing of σ.
        # Where no prior is flat, one df serves them all, and each t quantile is found only once.
        flat = floats(prior.strength) == 0
        df = prior.df + (np.where(flat, data.df, data.size) if flat.any() else data.size)
        gap = squares_between(prior.location, prior.strength, data)
        return NormalInverseChiSquared(
            location=pooled_mean(prior.location, prior.strength, data)[()],
            strength=prior.strength + data.size,
            sigma_scale=np.sqrt((prior.squares + data.squares + gap) / df),
            df=df,
        )

    def sigma_from_spread(self, data: ReadingsWithSd) -> ScaledInverseChi:
        """What the prior on σ and the readings' spread say of σ, whatever is believed of μ."""
        return _sigma_from_spread(self.prior(mean=0.0, strength=0.0), data)

    def log_likelihood(self, data: ReadingsWithSd, theta: Real) -> Array:
        return np.where(data.size == 0, 0.0, self.likelihood(data).log_density(theta))

    @quiet
    def likelihood(self, data: ReadingsWithSd) -> StudentT:
        sigma = self.sigma_from_spread(data)
        return StudentT(data.mean, sigma.scale / np.sqrt(data.size), sigma.df)

    @quiet
    def predictive(self, belief: NormalInverseChiSquared, size: Real) -> StudentT:
        """Of the average."""
        widening = np.sqrt(1 / floats(belief.strength) + 1 / floats(size))
        return StudentT(belief.location, belief.sigma_scale * widening, belief.df)

    @quiet
    def prior_predictive_tail(self, prior: NormalInverseChiSquared, data: ReadingsWithSd) -> Array:
        """Of the average given the spread; or of the spread itself, where that is less likely."""
        of_average = _average_given_spread(prior, data).smaller_tail(data.mean)
        # The readings' share of all the squares is Beta. Identical ones were only rounded alike.
        share = np.where(data.squares > 0, data.squares / (data.squares + prior.squares), np.nan)
        of_spread = Beta(data.df / 2, prior.df / 2).smaller_tail(share)
        return np.where((data.size == 0) & prior.proper, 1.0, np.fmin(of_average, of_spread))

    def log_evidence(self, prior: NormalInverseChiSquared, data: ReadingsWithSd) -> Array:
        """It exists without a prior on σ, and so does a Bayes factor whose two sides share that."""
        evidence = _average_given_spread(prior, data).log_density(data.mean)
        return np.where((data.size == 0) & prior.proper, 0.0, evidence)

    @quiet
    def standard_error(self, data: ReadingsWithSd) -> Array:
        return floats(np.sqrt(data.squares / data.df / data.size))

    def confidence_interval(self, data: ReadingsWithSd, level: float = 0.95) -> Piece:
        """The t interval, which is exact."""
        df = np.where(data.df > 0, data.df, np.nan)
        margin = t_quantile(df, floats((1 + level) / 2)) * self.standard_error(data)
        return floats(data.estimate - margin), floats(data.estimate + margin)

    @quiet
    def p_value(self, data: ReadingsWithSd, null: Real) -> Array:
        """Of the one-sample t test."""
        score = floats((null - data.estimate) / self.standard_error(data))
        return np.where(data.size == 0, 1.0, t_below(data.df, score))

    def with_nuisance_drawn(
        self, rng: np.random.Generator, belief: NormalInverseChiSquared, theta: Real
    ) -> Self:
        [sigma] = belief.sigma_given(theta).draw(rng, 1)
        return replace(self, prior_sigma=sigma, prior_sigma_strength=_AS_GOOD_AS_KNOWN)

    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> ReadingsWithSd:
        """With σ at `prior_sigma`."""
        mean = rng.normal(theta, self.prior_sigma / np.sqrt(floats(size)))
        chi_squared = 2 * rng.gamma((floats(size) - 1) / 2, size=np.shape(mean))
        return ReadingsWithSd.from_squares(mean, size, self.prior_sigma**2 * chi_squared)

    def summarise(self, observations: Sequence[float] | Array) -> ReadingsWithSd:
        readings = floats(observations)
        if not readings.size:
            return self.no_data
        # Measured from one of them, identical readings have no spread even after rounding.
        offsets = readings - readings[0]
        squares = np.square(offsets - offsets.mean()).sum()
        return ReadingsWithSd.from_squares(readings[0] + offsets.mean(), readings.size, squares)

    def combine(self, first: ReadingsWithSd, second: ReadingsWithSd) -> ReadingsWithSd:
        squares = first.squares + second.squares + squares_between(first.mean, first.size, second)
        mean = pooled_mean(first.mean, first.size, second)
        return ReadingsWithSd.from_squares(mean, first.size + second.size, squares)

    def split(
        self, rng: np.random.Generator, data: ReadingsWithSd, sizes: Array
    ) -> list[ReadingsWithSd]:
        # Any Normal sample, shifted and stretched to this mean and sd, is a fair one given them.
        drawn = NormalUnknownSigma(1.0).simulate(rng, 0.0, sizes)
        errors = drawn.mean - drawn.estimate @ sizes / data.size
        stretch = np.sqrt(data.squares / (drawn.squares.sum() + errors**2 @ sizes))
        return list(map(ReadingsWithSd, data.mean + stretch * errors, sizes, stretch * drawn.sd))

    def resized(self, data: ReadingsWithSd, size: Real) -> ReadingsWithSd:
        """With the same sd; or, from a single reading, with the one that the prior expects."""
        return ReadingsWithSd(data.mean, size, np.where(data.df > 0, data.sd, self.prior_sigma))
