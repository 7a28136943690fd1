"""A rate λ: the waiting times between events, and a Gamma prior."""

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import Array, Real, floats, quiet, require_between
from core.bayes.distributions.beta_prime import BetaPrime
from core.bayes.distributions.gamma import Gamma
from core.bayes.models.base import Data, Model


@dataclass(frozen=True, eq=False)
class Waits(Data):
    """`count` waits, each ended by an event, that last `time` together."""

    time: Real
    count: Real

    def __post_init__(self) -> None:
        require_between(0, np.inf, time=self.time, count=self.count)

    @property
    def size(self) -> Array:
        return floats(self.count)

    @property
    def sum(self) -> Array:
        return floats(self.time)

    @property
    @quiet
    def estimate(self) -> Array:
        return floats(self.size / self.sum)


class Exponential(Model[Gamma, Waits]):
    def prior(self, *, mean: Real, strength: Real) -> Gamma:
        return Gamma(strength, strength / mean)

    def strength(self, belief: Gamma) -> Array:
        return floats(belief.shape + np.zeros_like(belief.rate))

    def weights(self, prior: Gamma, data: Waits) -> tuple[Array, Array]:
        """Rates are averaged by the time that they stand for."""
        return floats(prior.rate), data.sum

    def prior_weight(self, prior: Gamma, data: Waits) -> Array:
        """A prior of some waits in no time pulls the mean up, yet has no share that says so."""
        timeless = np.greater(prior.shape, 0) & np.equal(prior.rate, 0)
        return np.where(timeless, np.nan, super().prior_weight(prior, data))

    def from_totals(self, sum: Real, size: Real) -> Waits:
        return Waits(sum, size)

    def update(self, prior: Gamma, data: Waits) -> Gamma:
        return Gamma(prior.shape + data.size, prior.rate + data.sum)

    @quiet
    def log_likelihood(self, data: Waits, theta: Real) -> Array:
        density = np.where(theta == 0, -np.inf, Gamma(data.size, theta).log_density(data.sum))
        return np.where(data.size == 0, 0.0, density)

    def likelihood(self, data: Waits) -> Gamma:
        return Gamma(data.size + 1, data.sum)

    def predictive(self, belief: Gamma, size: Real) -> BetaPrime:
        return BetaPrime(belief, size)

    @quiet
    def simulate(self, rng: np.random.Generator, theta: Real, size: Real) -> Waits:
        return Waits(rng.gamma(size, 1 / floats(theta)), size)

    @quiet
    def standard_error(self, data: Waits) -> Array:
        return floats(data.estimate / np.sqrt(data.size))

    def p_value(self, data: Waits, null: Real) -> Array:
        """A high rate is a short total."""
        return np.where(data.size == 0, 1.0, Gamma(data.size, 1.0).prob_below(null * data.sum))

    def split(self, rng: np.random.Generator, data: Waits, sizes: Array) -> list[Waits]:
        return list(map(Waits, data.sum * rng.dirichlet(sizes), sizes))


EXPONENTIAL = Exponential()
