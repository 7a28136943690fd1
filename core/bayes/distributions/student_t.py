"""Student's t: what is believed of a mean μ when the readings' σ is unknown too."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np
from scipy.special import ndtr

from core.bayes.distributions.base import (
    Array,
    Parametric,
    Piece,
    Real,
    floats,
    quiet,
    require_between,
)
from core.bayes.numerics.log_densities import t_log_density
from core.bayes.numerics.tails import t_below, t_quantile


@lru_cache(maxsize=256)
def _one_quantile(df: float, p: float) -> float:
    return float(t_quantile(floats(df), floats(p)))


def _standard_quantile(df: Real, p: Real) -> Real:
    """A chart asks for the same few again and again, so single ones are kept."""
    if np.ndim(df) or np.ndim(p):
        return t_quantile(floats(df), floats(p))
    return _one_quantile(float(df), float(p))


@dataclass(frozen=True, eq=False)
class StudentT(Parametric):
    """The density ∝ (1 + t²/df)^(−(df+1)/2), where t = (x − location) / scale.

    It is improper at df = 0, and where the scale is 0 or infinite.
    """

    location: Real
    scale: Real
    df: Real

    family: ClassVar[str] = "Student's t"
    support: ClassVar[tuple[float, float]] = (-np.inf, np.inf)

    def __post_init__(self) -> None:
        require_between(0, np.inf, scale=self.scale, df=self.df)

    @cached_property
    def _df(self) -> Array:
        """NaN where improper, so that every summary is too."""
        return floats(self.df) if self.proper.all() else np.where(self.proper, self.df, np.nan)

    @property
    def parameters(self) -> dict[str, Real]:
        return {"location": self.location, "scale": self.scale, "df": self.df}

    @cached_property
    def proper(self) -> Array:
        finite = np.isfinite(floats(self.location) + self.scale + self.df)
        return np.asarray(finite & (floats(self.scale) > 0) & (floats(self.df) > 0))

    @property
    def mean(self) -> Array:
        return np.where(self._df > 1, self.location, np.nan)

    @property
    @quiet
    def sd(self) -> Array:
        return np.where(self._df > 2, self.scale * np.sqrt(self._df / (self._df - 2)), np.nan)

    @property
    def centre(self) -> Array:
        return np.where(self.proper, self.location, np.nan)

    @cached_property
    def spread(self) -> Array:
        """A quarter of the central 95%: near the sd, which however is infinite at df = 2."""
        return floats(self.scale * _standard_quantile(np.maximum(self._df, 1), ndtr(2)) / 2)

    @quiet
    def _score(self, x: Real) -> Array:
        return floats((floats(x) - self.location) / self.scale)

    @quiet
    def log_density(self, x: Real) -> Array:
        return floats(t_log_density(self._df, self._score(x)) - np.log(self.scale))

    def prob_below(self, x: Real) -> Array:
        return t_below(self._df, self._score(x))

    def prob_above(self, x: Real) -> Array:
        return t_below(self._df, -self._score(x))

    @quiet
    def quantile(self, p: Real) -> Array:
        return floats(self.location + self.scale * _standard_quantile(self._df, p))

    def modes(self) -> list[float]:
        return [floats(self.location).item()] if self.proper else []

    def highest_density(self, level: float) -> list[Piece]:
        return self.interval(level, "central")

    @quiet
    def draw(self, rng: np.random.Generator, count: int) -> Array:
        scores = rng.standard_t(self._df, size=(count, *self.proper.shape))
        return floats(self.location + self.scale * scores)
