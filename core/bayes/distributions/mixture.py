"""A prior made of several Betas and, perhaps, a point mass."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy import special

from core.bayes.distributions.base import Array, Distribution, Piece, Real, quiet, require_between
from core.bayes.distributions.beta import Beta
from core.bayes.numerics.grid_regions import find_modes, shortest_region
from core.bayes.numerics.log_densities import log_peak
from core.bayes.numerics.log_odds import Point, log_drop, tail
from core.bayes.numerics.roots import solve

# Beyond these log-odds a float cannot tell θ from 0 or 1.
_LOG_ODDS_RANGE = (-750.0, 40.0)


def _column(values: Real) -> Array:
    return np.asarray(values, dtype=float)[..., None]


def _log_sum(logs: Array) -> Array:
    return np.asarray(np.logaddexp.reduce(logs, axis=-1))


@dataclass(frozen=True, eq=False)
class Mixture(Distribution):
    """Probability `spike_weight` on θ = `spike`; the Betas share the rest by `weights`.

    Components run along the last axis, and `weights` are normalised to add up to 1 along it.
    Any axes before it are frames, which broadcast with `spike`, `spike_weight` and the data.
    `modes` and `highest_density` are for a single frame.
    """

    components: Beta
    weights: Array
    spike: Real = 0.5
    spike_weight: Real = 0.0
    # An update hands on logarithms, so a weight that rounds to 0 or 1 can still recover.
    log_weights: Array = field(init=False, repr=False, compare=False)
    log_odds: Array = field(init=False, repr=False, compare=False)

    support: ClassVar[tuple[float, float]] = (0.0, 1.0)

    def __post_init__(self) -> None:
        weights = np.atleast_1d(np.asarray(self.weights, dtype=float))
        if np.any((weights < 0) | (weights == np.inf)) or np.any((weights == 0).all(-1)):
            raise ValueError("weights must be finite, at least 0, and not all 0")
        if weights.shape[-1] != self._shapes[0].shape[-1]:
            raise ValueError("there must be one weight for each Beta")
        if not all(np.all(shape > 0) for shape in self._shapes):
            raise ValueError("every Beta in a mixture needs shapes above 0")
        require_between(0, 1, spike=self.spike, spike_weight=self.spike_weight)
        weights = weights / weights.max(-1, keepdims=True)
        object.__setattr__(self, "weights", weights / weights.sum(-1, keepdims=True))
        with np.errstate(divide="ignore"):
            self._keep_logs(np.log(self.weights), special.logit(self.spike_weight))

    @classmethod
    def from_logs(
        cls, components: Beta, log_weights: Array, spike: Real, log_odds: Array
    ) -> Mixture:
        """From the logs of the Betas' weights, and the log-odds on the spike."""
        mixture = cls(components, np.exp(log_weights), spike, special.expit(log_odds))
        mixture._keep_logs(log_weights, log_odds)
        return mixture

    def _keep_logs(self, log_weights: Array, log_odds: Array) -> None:
        object.__setattr__(self, "log_weights", log_weights)
        object.__setattr__(self, "log_odds", log_odds)

    @cached_property
    def _shapes(self) -> tuple[Array, Array]:
        alpha, beta = np.broadcast_arrays(self.components.alpha, self.components.beta)
        return np.atleast_1d(alpha).astype(float), np.atleast_1d(beta).astype(float)

    @property
    def _rest(self) -> Array:
        """1 − spike_weight."""
        return np.asarray(special.expit(-self.log_odds))

    @property
    def masses(self) -> Array:
        """Each Beta's probability: with `spike_weight` they add up to 1."""
        return np.asarray(self.weights * _column(self._rest))

    @property
    def parameters(self) -> dict[str, Real]:
        return {
            "alphas": self._shapes[0],
            "betas": self._shapes[1],
            "weights": self.weights,
            "spike": self.spike,
            "spike_weight": self.spike_weight,
        }

    @property
    def mean(self) -> Array:
        betas = (self.masses * self.components.mean).sum(-1)
        return np.asarray(betas + self.spike_weight * self.spike)

    @property
    def sd(self) -> Array:
        mean = self.mean
        spread = self.components.sd**2 + (self.components.mean - _column(mean)) ** 2
        spike = self.spike_weight * (self.spike - mean) ** 2
        return np.asarray(np.sqrt((self.masses * spread).sum(-1) + spike))

    @quiet
    def log_density(self, x: Real) -> Array:
        """Of the continuous part, whose area is 1 − spike_weight."""
        log_masses = self.log_weights + _column(special.log_expit(-self.log_odds))
        logs = self.components.log_density(_column(x))
        return _log_sum(np.where(np.isneginf(log_masses), 0.0, logs) + log_masses)

    def _betas_below(self, x: Real) -> Array:
        return np.asarray((self.weights * self.components.prob_below(_column(x))).sum(-1))

    def prob_below(self, x: Real) -> Array:
        """P(θ ≤ x), which includes a point mass at x."""
        spike = self.spike_weight * np.less_equal(self.spike, x)
        return np.asarray(np.minimum(self._rest * self._betas_below(x) + spike, 1))

    def prob_above(self, x: Real) -> Array:
        betas = (self.masses * self.components.prob_above(_column(x))).sum(-1)
        return np.asarray(np.minimum(betas + self.spike_weight * np.greater(self.spike, x), 1))

    @quiet
    def quantile(self, p: Real) -> Array:
        before = self._rest * self._betas_below(self.spike)
        past = p > before + self.spike_weight
        share = np.clip((p - past * self.spike_weight) / self._rest, 0, 1)
        on_spike = (p >= before) & ~past & np.greater(self.spike_weight, 0)
        return np.where(on_spike, self.spike, self._betas_quantile(np.where(on_spike, 0.0, share)))

    def _betas_quantile(self, p: Array) -> Array:
        spread = np.broadcast_arrays(*self._shapes, self.weights, _column(p))
        a, b, weights, target = (each.reshape(-1, each.shape[-1]) for each in spread)
        target, peak = target[:, 0], log_peak(a, b)

        def equation(z: Array, rows: Array) -> tuple[Array, Array]:
            """Too much against too little, in small tails only: a deep valley keeps its digits."""
            at, w = Point.from_log_odds(z[:, None]), weights[rows]
            passed = at.x * b[rows] > at.y * a[rows]
            drop = log_drop(a[rows], b[rows], at)
            small = w * tail(a[rows], b[rows], at, passed, drop, peak[rows])
            height = w * np.exp(peak[rows] - drop)
            surplus = (w * passed).sum(1) - target[rows]
            over = (small * ~passed).sum(1) + np.maximum(surplus, 0) + 1e-300
            under = (small * passed).sum(1) + np.maximum(-surplus, 0) + 1e-300
            slope = (height / np.where(passed, under[:, None], over[:, None])).sum(1)
            return np.log(over / under), slope

        start = np.where((target > 0) & (target < 1), (weights * np.log(a / b)).sum(1), np.nan)
        inside = Point.from_log_odds(solve(equation, start, *_LOG_ODDS_RANGE, 1e-6)).x
        return np.where(np.isnan(start), target, inside).reshape(spread[0].shape[:-1])

    def _grid(self) -> Array:
        """Points through every Beta, and ever closer to an end where one piles up."""
        a, b = (_column(shape) for shape in self._shapes)
        width = np.sqrt(1 / (a + 1) + 1 / (b + 1))
        z = np.log((a + 0.5) / (b + 0.5)) + width * np.sinh(np.linspace(-3, 3, 49))
        ends = [-700, -300, -100, -50, -35, -25, -15, 15, 25, 35]
        return np.unique(np.append(special.expit(np.append(z, ends)), [0.0, 1.0]))

    def modes(self) -> list[float]:
        """The point mass, if it has any weight, and the peaks of the continuous part."""
        peaks = find_modes(self.log_density, self._grid()) if self._rest > 0 else []
        return sorted({*peaks, float(self.spike)}) if self.spike_weight > 0 else peaks

    def highest_density(self, level: float) -> list[Piece]:
        """The point mass comes first, as a piece [x, x] unless another piece contains it."""
        pieces = []
        if level > self.spike_weight:
            share = float((level - self.spike_weight) / self._rest)
            pieces = shortest_region(self.log_density, self._betas_below, self._grid(), share)
        if self.spike_weight > 0 and not any(low <= self.spike <= high for low, high in pieces):
            pieces.append((np.asarray(self.spike, float), np.asarray(self.spike, float)))
        return sorted(pieces, key=lambda piece: float(piece[0]))
