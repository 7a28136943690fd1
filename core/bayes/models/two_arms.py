"""An A/B test: two rates, each learned from its own trials, and what hangs on choosing one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import expit

from core.bayes.distributions.base import Array
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.beta_difference import BetaDifference
from core.bayes.models.binomial import BINOMIAL, Trials
from core.bayes.numerics import beta_convolution
from core.bayes.numerics.rows import by_row


@dataclass(frozen=True, eq=False)
class TwoArms:
    """Independent beliefs about the two rates. An improper one makes every answer NaN."""

    control: Beta
    treatment: Beta

    @classmethod
    def after(cls, prior: Beta, control: Trials, treatment: Trials) -> Self:
        """The posteriors, when both arms start from the same prior."""
        return cls(BINOMIAL.update(prior, control), BINOMIAL.update(prior, treatment))

    @cached_property
    def difference(self) -> BetaDifference:
        """Of treatment − control."""
        return BetaDifference(self.control, self.treatment)

    @property
    def lift(self) -> Array:
        """E[treatment] / E[control] − 1."""
        a, b, _, _ = self.difference.shapes
        return np.asarray(self.difference.mean * (a + b) / a)

    @property
    def p_treatment_better(self) -> Array:
        return self._at_zero[1, ...]

    @property
    def loss_control(self) -> Array:
        """The expected loss of choosing the control: E[max(treatment − control, 0)]."""
        return self._losses[0, ...]

    @property
    def loss_treatment(self) -> Array:
        """The expected loss of choosing the treatment: E[max(control − treatment, 0)]."""
        return self._losses[1, ...]

    @cached_property
    def _at_zero(self) -> Array:
        return by_row(beta_convolution.at_zero, *self.difference.shapes)

    @cached_property
    def _losses(self) -> Array:
        """Apart from the probability, since lopsided arms make the losses a slow integral."""
        known = *self.difference.shapes, *self._at_zero
        return by_row(lambda table: beta_convolution.losses(table[:4], *table[4:]), *known)

    def draw_contests(self, rng: np.random.Generator, count: int) -> tuple[Array, Array]:
        """For a single pair of arms: drawn differences, and whether the treatment won each.

        The winner is right even where the difference rounds to 0.
        """
        if np.isnan(self.difference.mean):
            return np.full(count, np.nan), np.zeros(count, dtype=bool)
        a, b, c, d = (_log_gamma_draws(rng, shape, count) for shape in self.difference.shapes)
        # A Beta's odds are the ratio of two Gammas.
        control, treatment = a - b, c - d
        # Near 1 it is the complements that keep their digits.
        side = np.where(control + treatment > 0, -1.0, 1.0)
        return side * (expit(side * treatment) - expit(side * control)), treatment > control


def _log_gamma_draws(rng: np.random.Generator, shape: float, count: int) -> Array:
    if shape > 1:
        return np.log(rng.standard_gamma(shape, count))
    # Gamma(a) is Gamma(a + 1) · U^(1/a), whose logarithm cannot underflow.
    return np.log(rng.standard_gamma(shape + 1, count)) - rng.standard_exponential(count) / shape
