"""The beta-binomial distribution: a binomial count whose chance is itself uncertain."""

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import Array, Piece, Real, floats, quiet
from core.bayes.distributions.beta import Beta, proportion_span
from core.bayes.distributions.discrete import Discrete
from core.bayes.numerics import beta_convolution as convolution


@dataclass(frozen=True, eq=False)
class BetaBinomial(Discrete):
    """The successes in `trials` trials that share one θ, drawn from `chance`."""

    chance: Beta
    trials: Real

    @property
    def parameters(self) -> dict[str, Real]:
        return {"trials": self.trials, **self.chance.parameters}

    @property
    def proper(self) -> Array:
        return self.chance.proper

    @property
    def largest(self) -> Real:
        return self.trials

    @property
    def mean(self) -> Array:
        return floats(self.trials * self.chance.mean)

    @property
    def sd(self) -> Array:
        n = floats(self.trials)
        return floats(self.chance.sd * np.sqrt(n * (n + self.chance.alpha + self.chance.beta)))

    @quiet
    def log_probability(self, count: Array) -> Array:
        # P(count) = P(count | θ) · p(θ) / p(θ | count) holds at any θ. At the mean of θ given the
        # count the terms are smallest, so least is lost when they cancel.
        rest = self.trials - count
        given = Beta(self.chance.alpha + count, self.chance.beta + rest)
        theta = np.clip(given.mean, np.nextafter(0, 1), np.nextafter(1, 0))
        binomial = Beta(count + 1, rest + 1).log_density(theta) - np.log1p(self.trials)
        return floats(binomial - (given.log_density(theta) - self.chance.log_density(theta)))

    @quiet
    def tails(self, count: Array) -> Piece:
        # At least k of n trials succeed when θ exceeds the k-th smallest of n uniform draws,
        # which is a Beta(k, n − k + 1).
        k = np.where(self.proper, count, np.nan)
        shapes = floats(
            np.broadcast_arrays(k, self.trials - k + 1, *self.chance.parameters.values())
        )
        both, known = np.full((2, *shapes.shape[1:]), np.nan), ~np.isnan(shapes).any(axis=0)
        if known.any():
            both[:, known] = convolution.tails(shapes[:, known], np.zeros(known.sum()))[:2]
        return both[0], both[1]

    @quiet
    def span(self) -> Piece:
        n, strength = floats(self.trials), floats(self.chance.alpha + self.chance.beta)
        low, high = proportion_span(self.chance.mean, 1 / n + 1 / strength)
        return floats(np.floor(n * low)), floats(np.ceil(n * high))
