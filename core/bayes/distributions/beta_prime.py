"""The beta prime distribution: the time until some events, whose rate is itself uncertain."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from core.bayes.distributions.base import Array, Distribution, Piece, Real, floats, quiet
from core.bayes.distributions.gamma import Gamma
from core.bayes.numerics.log_densities import beta_log_density
from core.bayes.numerics.tails import beta_above, beta_below, beta_quantile


@dataclass(frozen=True, eq=False)
class BetaPrime(Distribution):
    """The time t until `events` events, at one rate from `intensity`. For one event, the Lomax.

    The share t / (t + rate) is Beta(events, shape).
    """

    intensity: Gamma
    events: Real

    support: ClassVar[tuple[float, float]] = (0.0, np.inf)

    @property
    def parameters(self) -> dict[str, Real]:
        return {"events": self.events, **self.intensity.parameters}

    @property
    def proper(self) -> Array:
        return self.intensity.proper

    def _shape_above(self, least: float) -> Array:
        return np.where(self.proper & (self.intensity.shape > least), self.intensity.shape, np.nan)

    @property
    def mean(self) -> Array:
        return floats(self.events * self.intensity.rate / (self._shape_above(1) - 1))

    @property
    @quiet
    def sd(self) -> Array:
        shape = self._shape_above(2)
        return floats(self.mean * np.sqrt((self.events + shape - 1) / (self.events * (shape - 2))))

    @cached_property
    @quiet
    def spread(self) -> Array:
        """At most three medians, where a heavy tail would swamp the rest; NaN past any axis."""
        spread = np.fmin(self.sd, 3 * self.median)
        return np.where(spread < 1e150, spread, np.nan)

    def _as_beta(self, x: Real) -> tuple[Array, Array, Array, Array]:
        """Of the share and its complement, the smaller keeps its digits: its shapes and value."""
        x, shape, rate = np.maximum(x, 0), self._shape_above(0), self.intensity.rate
        mirrored = x > rate
        a, b = np.where(mirrored, shape, self.events), np.where(mirrored, self.events, shape)
        return a, b, floats(np.minimum(x, rate) / (x + rate)), mirrored

    @quiet
    def log_density(self, x: Real) -> Array:
        rate = floats(self.intensity.rate)
        stretch = np.log(rate) - 2 * np.log(np.abs(x) + rate)
        return floats(beta_log_density(*self._as_beta(x)[:3]) + np.where(x < 0, -np.inf, stretch))

    @quiet
    def tails(self, x: Real) -> Piece:
        a, b, share, mirrored = self._as_beta(x)
        below, above = beta_below(a, b, share), beta_above(a, b, share)
        return np.where(mirrored, above, below), np.where(mirrored, below, above)

    def prob_below(self, x: Real) -> Array:
        return self.tails(x)[0]

    def prob_above(self, x: Real) -> Array:
        return self.tails(x)[1]

    @quiet
    def quantile(self, p: Real) -> Array:
        events, shape, p = floats(self.events), self._shape_above(0), floats(p)
        share, rest = beta_quantile(events, shape, p), beta_quantile(shape, events, 1 - p)
        odds = np.where(share < 0.5, share / (1 - share), (1 - rest) / rest)
        return floats(self.intensity.rate * odds)
