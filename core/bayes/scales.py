"""Priors for a coin that try to say nothing, and what a change of scale does to them.

A scale is a rising function φ(θ). For each one here dφ/dθ is a constant times powers of θ and
1 − θ, so changing scale only shifts the exponents of a Beta kernel.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
from scipy.special import betaln, log_expit, logit

from core.bayes.distributions.base import Array, Real
from core.bayes.distributions.beta import Beta

PriorRule: TypeAlias = Literal["flat", "haldane", "jeffreys"]
ScaleName: TypeAlias = Literal["theta", "square", "log-odds"]

# One toss carries the Fisher information θ⁻¹(1 − θ)⁻¹ about θ.
_INFORMATION_POWERS = np.array([-1.0, -1.0])


@dataclass(frozen=True)
class Scale:
    """φ(θ), with dφ/dθ = factor · θ^powers[0] · (1 − θ)^powers[1]."""

    symbol: str
    support: tuple[float, float]
    factor: float
    powers: tuple[float, float]
    from_theta: Callable[[Real], Array] = field(repr=False)
    logs: Callable[[Array], tuple[Array, Array]] = field(repr=False)
    """log θ and log(1 − θ) from φ, accurate also where θ itself would round to 0 or 1."""

    def flat_prior(self) -> Beta:
        """What a constant density for φ says about θ."""
        return self._implied(np.zeros(2))

    def jeffreys_prior(self) -> Beta:
        """What the root of the information about φ, I(θ) / (dφ/dθ)², says about θ."""
        return self._implied((_INFORMATION_POWERS - 2 * np.array(self.powers)) / 2)

    def density(self, belief: Beta, phi: Real) -> Array:
        """The density of φ when θ follows `belief`; 0 outside the support, ∞ at a pole.

        An improper belief has no area to divide by: its kernel θ^(α−1) (1 − θ)^(β−1) is
        transformed as it stands. Parameters and φ broadcast together.
        """
        inside = np.clip(phi, *self.support)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            log_area = np.where(belief.proper, betaln(belief.alpha, belief.beta), 0.0)
            log_height = -log_area - np.log(self.factor)
            for shape, power, log in zip(
                (belief.alpha, belief.beta), self.powers, self.logs(inside), strict=True
            ):
                exponent = shape - 1 - power
                log_height = log_height + np.where(exponent == 0, 0.0, exponent * log)
            return np.where(inside == phi, np.exp(log_height), 0.0)

    def _implied(self, powers: Array) -> Beta:
        """A density for φ with these powers of θ and 1 − θ, times dφ/dθ."""
        alpha, beta = (1 + powers + self.powers).tolist()
        return Beta(alpha, beta)


def _logs(theta: Array) -> tuple[Array, Array]:
    return np.log(theta), np.log1p(-theta)


SCALES: dict[ScaleName, Scale] = {
    "theta": Scale(
        symbol="θ",
        support=(0.0, 1.0),
        factor=1.0,
        powers=(0.0, 0.0),
        from_theta=np.asarray,
        logs=_logs,
    ),
    "square": Scale(
        symbol="θ²",
        support=(0.0, 1.0),
        factor=2.0,
        powers=(1.0, 0.0),
        from_theta=np.square,
        logs=lambda phi: _logs(np.sqrt(phi)),
    ),
    "log-odds": Scale(
        symbol="log(θ / (1 − θ))",
        support=(-np.inf, np.inf),
        factor=1.0,
        powers=(-1.0, -1.0),
        from_theta=logit,
        logs=lambda phi: (log_expit(phi), log_expit(-phi)),
    ),
}


def objective_prior(rule: PriorRule, scale: ScaleName = "theta") -> Beta:
    """The prior for θ that follows from applying a rule on a scale.

    Haldane's is one fixed prior, the one that is flat in the log-odds, so it ignores `scale`.
    """
    if rule == "jeffreys":
        return SCALES[scale].jeffreys_prior()
    return SCALES["log-odds" if rule == "haldane" else scale].flat_prior()
