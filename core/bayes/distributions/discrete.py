"""What every distribution of a count derives from its probabilities and its tails."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from core.bayes.distributions.base import Array, Distribution, Piece, Real, floats, quiet

_TIE = 1e-9
"""Probabilities this close, in proportion, are equal but for rounding."""
_SHARES = np.arange(1, 12) / 12
_FAR_AND_WIDE = np.unique(np.floor(np.geomspace(0.9, 1e15, 200)))


class Discrete(Distribution):
    """A distribution on 0, 1, 2, …, whose `density` is the probability of a count."""

    support: ClassVar[tuple[float, float]] = (0.0, np.inf)

    @abstractmethod
    def log_probability(self, count: Array) -> Array:
        """Of a whole number from 0 to `largest`."""

    @abstractmethod
    def tails(self, count: Array) -> Piece:
        """P(X < count) and P(X ≥ count), for a whole number from 1 to `largest`."""

    @property
    def largest(self) -> Real:
        """The greatest count that is possible."""
        return np.inf

    def log_density(self, x: Real) -> Array:
        count = np.clip(np.rint(floats(x)), 0, self.largest)
        return floats(np.minimum(self.log_probability(count), 0) - np.where(count == x, 0, np.inf))

    def _tails_anywhere(self, count: Array) -> Piece:
        possible = (count >= 1) & (count <= self.largest) & np.isfinite(count)
        below, at_least = self.tails(np.where(possible, count, np.nan))
        past = np.where(self.proper & ~np.isnan(count), count >= 1, np.nan)
        return np.where(possible, below, past), np.where(possible, at_least, 1 - past)

    def prob_below(self, x: Real) -> Array:
        return self._tails_anywhere(floats(np.floor(x) + 1))[0]

    def prob_above(self, x: Real) -> Array:
        return self._tails_anywhere(floats(np.floor(x) + 1))[1]

    def smaller_tail(self, x: Real) -> Array:
        below, at_least = self._tails_anywhere(floats(x))
        return floats(np.minimum(below + self.density(x), at_least))

    @quiet
    def quantile(self, p: Real) -> Array:
        """The least count with P(X ≤ count) ≥ p. Each step tries many, for the price of one."""
        wanted = np.where(self.proper, p, np.nan) * (1 - _TIE)
        guess = np.nan_to_num(np.ceil(self.mean + 4 * self.sd), posinf=0)
        low, high = 0 * wanted - 1, np.minimum(guess, self.largest) + 0 * wanted
        while (short := self.prob_below(high) < wanted).any():
            low, high = np.where(short, high, low), np.where(short, 4 * high + 3, high)
        steps = _SHARES.reshape(-1, *[1] * high.ndim)
        while ((low < (middle := np.floor((low + high) / 2))) & (middle < high)).any():
            tried = np.floor(low + steps * (high - low))
            short = self.prob_below(tried) < wanted
            low = np.where(short, tried, low).max(axis=0)
            high = np.where(short | (tried < 0), high, tried).min(axis=0)
        return floats(high)

    @quiet
    def span(self) -> Piece:
        mean, sd = self.mean, self.sd
        # Quantiles are slow here. A long tail is followed until it is a thousandth of the peak.
        counts = _FAR_AND_WIDE.reshape(-1, *[1] * mean.ndim)
        logs = self.log_density(counts)
        seen = np.where(logs > logs.max(axis=0) - np.log(1000), counts, np.nan)
        low = np.where(sd < mean, np.maximum(mean - 5 * sd, 0), 0.0)
        high = np.where(sd < mean, mean + 8 * sd, np.fmax.reduce(seen))
        return floats(np.floor(low)), floats(np.ceil(high))

    def _listed(self) -> tuple[Array, Array]:
        """The counts in a single distribution's span, and their probabilities."""
        low, high = self.span()
        counts = np.arange(np.floor(low.item()), high.item() + 1) if self.proper else floats([])
        return counts, self.density(counts)

    def modes(self) -> list[float]:
        counts, chances = self._listed()
        peaks = counts[chances >= chances.max(initial=0) * (1 - _TIE)]
        return [] if 1 < peaks.size == counts.size else list(peaks.tolist())

    def highest_density(self, level: float) -> list[Piece]:
        """A single distribution's likeliest counts, in runs of neighbours."""
        counts, chances = self._listed()
        order = np.argsort(-chances, kind="stable")
        taken = np.sort(counts[order[: np.searchsorted(chances[order].cumsum(), level) + 1]])
        runs = np.split(taken, np.flatnonzero(np.diff(taken) > 1) + 1)
        return [(run[0], run[-1]) for run in runs if run.size]
