"""A medical test: Bayes' rule with two hypotheses, ill and healthy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, xlog1py, xlogy

from core.bayes.distributions.base import Array, Real, floats, quiet, require_between

_CROWD_SIZES = 10.0 ** np.arange(4, 13)
_MOST_ROUNDING = 5e-4
"""The part of a group that may be gained or lost in making it a whole number of people."""


class NaturalFrequencies(NamedTuple):
    """A crowd in whole people. Those who are "alike" get the same results as the patient."""

    everyone: Array
    ill: Array
    ill_alike: Array
    healthy_alike: Array
    faithful: Array
    """Whether the counts agree with the rates. If not, even the largest crowd is too small."""

    @property
    def healthy(self) -> Array:
        return self.everyone - self.ill

    @property
    def alike(self) -> Array:
        return self.ill_alike + self.healthy_alike


@dataclass(frozen=True, eq=False)
class Screening:
    """All three are proportions. Repeated tests are independent given the patient's state."""

    prevalence: Real
    sensitivity: Real
    specificity: Real

    def __post_init__(self) -> None:
        require_between(0, 1, **vars(self))

    @property
    def p_positive(self) -> Array:
        true_positives = self.prevalence * self.sensitivity
        return floats(true_positives + (1 - self.prevalence) * (1 - self.specificity))

    @property
    def ppv(self) -> Array:
        """P(ill | one positive)."""
        return self.p_disease(1, 0)

    @property
    def npv(self) -> Array:
        """P(healthy | one negative)."""
        return floats(expit(-self._log_odds(0, 1)))

    def p_disease(self, positives: Real, negatives: Real) -> Array:
        """P(ill | these results); NaN if nobody could get them."""
        return floats(expit(self._log_odds(positives, negatives)))

    def rules_out(self, positives: Real, negatives: Real) -> Array:
        """Whether these results leave one state impossible, and not just very unlikely."""
        return np.asarray(np.isinf(self._log_odds(positives, negatives)))

    def natural_frequencies(self, positives: int, negatives: int) -> NaturalFrequencies:
        """In the smallest crowd, from 10,000 up by tens, where rounding distorts no group."""
        if_ill, if_healthy = self.likelihoods(positives, negatives)
        ill, healthy = self.prevalence, 1 - self.prevalence
        alike = ill * if_ill, healthy * if_healthy
        shares = np.array(np.broadcast_arrays(*alike, ill - alike[0], healthy - alike[1]))
        groups = shares[..., None] * _CROWD_SIZES
        fits = (np.abs(np.rint(groups) - groups) <= _MOST_ROUNDING * groups).all(axis=0)
        faithful = np.asarray(fits.any(axis=-1))
        everyone = _CROWD_SIZES[np.where(faithful, fits.argmax(axis=-1), -1)]
        sick = np.rint(everyone * ill)
        counts = np.rint(sick * if_ill), np.rint((everyone - sick) * if_healthy)
        return NaturalFrequencies(everyone, sick, *counts, faithful)

    @quiet
    def likelihoods(self, positives: Real, negatives: Real) -> tuple[Array, Array]:
        """The probability of these results, in one given order: if ill, and if healthy."""
        ill, healthy = self._log_likelihoods(positives, negatives)
        return floats(np.exp(ill)), floats(np.exp(healthy))

    def _log_likelihoods(self, positives: Real, negatives: Real) -> tuple[Array, Array]:
        require_between(0, np.inf, positives=positives, negatives=negatives)
        ill = xlogy(positives, self.sensitivity) + xlog1py(negatives, -self.sensitivity)
        healthy = xlog1py(positives, -self.specificity) + xlogy(negatives, self.specificity)
        return ill, healthy

    @quiet
    def _log_odds(self, positives: Real, negatives: Real) -> Array:
        ill, healthy = self._log_likelihoods(positives, negatives)
        return floats(logit(floats(self.prevalence)) + (ill - healthy))
