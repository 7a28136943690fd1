"""A medical test: Bayes' rule with two hypotheses, ill and healthy."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, xlog1py, xlogy

from .distribution import Array, Real, floats, quiet, require_between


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
