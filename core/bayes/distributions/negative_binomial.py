"""The negative binomial distribution: a Poisson count whose rate is itself uncertain."""

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import Array, Piece, Real, floats, quiet
from core.bayes.distributions.beta_prime import BetaPrime
from core.bayes.distributions.discrete import Discrete
from core.bayes.distributions.gamma import Gamma, rate_span
from core.bayes.numerics.log_densities import gamma_log_density


@dataclass(frozen=True, eq=False)
class NegativeBinomial(Discrete):
    """The events in so much `exposure`, at one rate λ drawn from `intensity`."""

    intensity: Gamma
    exposure: Real

    @property
    def parameters(self) -> dict[str, Real]:
        return {"exposure": self.exposure, **self.intensity.parameters}

    @property
    def proper(self) -> Array:
        return self.intensity.proper

    @property
    def mean(self) -> Array:
        return floats(self.exposure * self.intensity.mean)

    @property
    def sd(self) -> Array:
        return floats(np.sqrt(self.mean + (self.exposure * self.intensity.sd) ** 2))

    @quiet
    def log_probability(self, count: Array) -> Array:
        # P(count | λ) · p(λ) / p(λ | count), at the λ where least cancels: see `BetaBinomial`.
        given = Gamma(self.intensity.shape + count, self.intensity.rate + self.exposure)
        poisson = gamma_log_density(count + 1, self.exposure * given.mean)
        learned = given.log_density(given.mean) - self.intensity.log_density(given.mean)
        return floats(poisson - learned)

    def tails(self, count: Array) -> Piece:
        # There are fewer than `count` events if the wait for so many outlasts the exposure.
        sooner, later = BetaPrime(self.intensity, count).tails(self.exposure)
        return later, sooner

    @quiet
    def span(self) -> Piece:
        n = floats(self.exposure)
        low, high = rate_span(self.mean, np.sign(n) + n / self.intensity.rate)
        return floats(np.floor(low)), floats(np.ceil(high))
