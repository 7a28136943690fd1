"""The Normal distribution."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import ndtr, ndtri

from core.bayes.distributions.base import (
    SPAN_SDS,
    Array,
    LogDensity,
    Parametric,
    Piece,
    Real,
    floats,
    quiet,
    require_positive,
)
from core.bayes.numerics.log_densities import LOG_ROOT_2PI


@dataclass(frozen=True, eq=False)
class Normal(Parametric):
    """Mean `mu` and standard deviation `tau`. An infinite `tau` is the flat, improper prior."""

    mu: Real
    tau: Real

    family: ClassVar[str] = "Normal"
    support: ClassVar[tuple[float, float]] = (-np.inf, np.inf)

    def __post_init__(self) -> None:
        require_positive(tau=self.tau)

    @property
    def parameters(self) -> dict[str, Real]:
        return {"mean": self.mu, "sd": self.tau}

    @property
    def proper(self) -> Array:
        return np.asarray(np.isfinite(floats(self.mu)) & np.isfinite(floats(self.tau)))

    @property
    def mean(self) -> Array:
        return np.where(self.proper, self.mu, np.nan)

    @property
    def sd(self) -> Array:
        return np.where(self.proper, self.tau, np.nan)

    @quiet
    def _score(self, x: Real) -> Array:
        return floats((x - self.mean) / self.sd)

    @quiet
    def log_density(self, x: Real) -> Array:
        return floats(-(self._score(x) ** 2) / 2 - np.log(self.sd) - LOG_ROOT_2PI)

    def prob_below(self, x: Real) -> Array:
        return floats(ndtr(self._score(x)))

    def prob_above(self, x: Real) -> Array:
        return floats(ndtr(-self._score(x)))

    def quantile(self, p: Real) -> Array:
        return floats(self.mean + self.sd * ndtri(p))

    def modes(self) -> list[float]:
        return [self.mean.item()] if self.proper else []

    def highest_density(self, level: float) -> list[Piece]:
        return self.interval(level, "central")

    def log_density_terms(self) -> LogDensity:
        constant = -np.log(self.sd) - LOG_ROOT_2PI
        return LogDensity(constant=constant, centre=self.mean, slope=1 / self.sd)

    def span(self) -> Piece:
        return floats(self.mean - SPAN_SDS * self.sd), floats(self.mean + SPAN_SDS * self.sd)

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        return floats(self.mean + self.sd * rng.standard_normal((count, *self.proper.shape)))
