"""The scaled inverse χ: what is believed of the readings' standard deviation σ."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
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
from core.bayes.numerics import log_gamma
from core.bayes.numerics.hdi import log_gamma_cuts


@dataclass(frozen=True, eq=False)
class ScaledInverseChi(Parametric):
    """Of σ, when σ² is scaled inverse χ²(df, scale²): ∝ σ^(−df−1) · e^(−df·scale² / 2σ²).

    Then G = df·scale² / 2σ² is Gamma(df/2, 1), and every answer is worked out from log G.
    It is improper at df = 0, and where the scale is 0 or infinite.
    """

    df: Real
    scale: Real

    family: ClassVar[str] = "Scaled inverse χ"
    support: ClassVar[tuple[float, float]] = (0.0, np.inf)

    def __post_init__(self) -> None:
        require_between(0, np.inf, df=self.df, scale=self.scale)

    @cached_property
    def _shape(self) -> Array:
        """Of G. NaN where improper, so that every summary is too."""
        return np.where(self.proper, self.df / 2, np.nan)

    @property
    def parameters(self) -> dict[str, Real]:
        return {"df": self.df, "scale": self.scale}

    @property
    def proper(self) -> Array:
        finite = np.isfinite(floats(self.df) + self.scale)
        return np.asarray(finite & (floats(self.df) > 0) & (floats(self.scale) > 0))

    @property
    @quiet
    def mean(self) -> Array:
        ratio = np.exp(log_gamma.log_mean_inverse_root(self._shape))
        return np.where(self._shape > 0.5, self.scale * ratio, np.nan)

    @property
    @quiet
    def sd(self) -> Array:
        # E(σ²) / E(σ)² is close to 1 at a large df, so it is formed from logarithms.
        excess = -np.log1p(-1 / self._shape) - 2 * log_gamma.log_mean_inverse_root(self._shape)
        return np.where(self._shape > 1, self.mean * np.sqrt(np.expm1(excess)), np.nan)

    @cached_property
    def _body(self) -> list[Array]:
        """The 16%, 50% and 84% points. Below df = 1 they would be lost in the tail."""
        body = ScaledInverseChi(np.maximum(2 * self._shape, 1), self.scale)
        return [body.quantile(ndtr(z)) for z in (-1, 0, 1)]

    @property
    def centre(self) -> Array:
        """The median, since the mean runs off to infinity at df = 1."""
        return self._body[1]

    @property
    def spread(self) -> Array:
        """Half the width of the central 68%, since the sd does likewise at df = 2."""
        return floats((self._body[2] - self._body[0]) / 2)

    @quiet
    def _log_ratio(self, sigma: Real) -> Array:
        """log(G / its mean), which falls as σ grows."""
        return floats(2 * (np.log(self.scale) - np.log(np.maximum(sigma, 0))))

    @quiet
    def _sigma(self, log_ratio: Array) -> Array:
        return floats(np.exp(np.log(self.scale) - log_ratio / 2))

    @quiet
    def log_density(self, x: Real) -> Array:
        inside = log_gamma.log_density(self._shape, self._log_ratio(x)) + np.log(2) - np.log(x)
        return np.where((floats(x) <= 0) & self.proper, -np.inf, inside)

    def prob_below(self, x: Real) -> Array:
        return log_gamma.above(self._shape, self._log_ratio(x))

    def prob_above(self, x: Real) -> Array:
        return log_gamma.below(self._shape, self._log_ratio(x))

    def quantile(self, p: Real) -> Array:
        return self._sigma(log_gamma.upper_quantile(self._shape, floats(p)))

    def modes(self) -> list[float]:
        if not self.proper:
            return []
        return [floats(self.scale * np.sqrt(self.df / (self.df + 1))).item()]

    def highest_density(self, level: float) -> list[Piece]:
        # In terms of G, the density of σ is ∝ G^(shape + ½) · e^(−G).
        low, high = log_gamma_cuts(self._shape, self._shape + 0.5, level)
        return [(self._sigma(high), self._sigma(low))]

    @quiet
    def draw(self, rng: np.random.Generator, count: int) -> Array:
        gammas = rng.gamma(self._shape, size=(count, *self._shape.shape))
        return floats(self.scale * np.sqrt(self._shape / gammas))
