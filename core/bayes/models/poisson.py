"""A rate λ: events counted over some exposure, and a Gamma prior."""

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import Array, Real, floats, quiet, require_between
from core.bayes.distributions.gamma import Gamma
from core.bayes.distributions.negative_binomial import NegativeBinomial
from core.bayes.models.base import Data, Model
from core.bayes.numerics.log_densities import gamma_log_density
from core.bayes.numerics.tails import gamma_below


@dataclass(frozen=True, eq=False)
class Events(Data):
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


class Poisson(Model[Gamma, Events]):
    def prior(self, *, mean: Real, strength: Real) -> Gamma:
        return Gamma(mean * strength, strength)

    def strength(self, belief: Gamma) -> Array:
        return floats(belief.rate + np.zeros_like(belief.shape))

    def from_totals(self, sum: Real, size: Real) -> Events:
        return Events(sum, size)

    def update(self, prior: Gamma, data: Events) -> Gamma:
        return Gamma(prior.shape + data.sum, prior.rate + data.size)

    @quiet
    def log_likelihood(self, data: Events, theta: Real) -> Array:
        return gamma_log_density(data.sum + 1, data.size * theta)

    def likelihood(self, data: Events) -> Gamma:
        return Gamma(data.sum + 1, data.exposure)

    def predictive(self, belief: Gamma, size: Real) -> NegativeBinomial:
        return NegativeBinomial(belief, size)

    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> Events:
        expected = floats(theta) * size
        # numpy's Poisson loses accuracy, then refuses, at means where it is a Normal anyway.
        vast = expected > 1e12
        counts = floats(rng.poisson(np.where(vast, 0, expected)))
        if vast.any():
            counts = np.where(vast, np.rint(rng.normal(expected, np.sqrt(expected))), counts)
        return Events(counts, size)

    @quiet
    def standard_error(self, data: Events) -> Array:
        return floats(np.sqrt(data.sum) / data.size)

    def p_value(self, data: Events, null: Real) -> Array:
        return np.where(data.sum == 0, 1.0, gamma_below(data.sum, data.size * null))

    def split(self, rng: np.random.Generator, data: Events, sizes: Array) -> list[Events]:
        counts = rng.multinomial(round(data.sum.item()), sizes / data.size)
        return list(map(Events, counts, sizes))


POISSON = Poisson()
