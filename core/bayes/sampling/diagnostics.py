"""Convergence diagnostics, from ArviZ. Chains are indexed by parameter, chain and step."""

from __future__ import annotations

from typing import Any

import numpy as np

from core.bayes.distributions.base import Array

MAX_R_HAT = 1.01


def _arviz() -> Any:
    # It imports scipy.stats, which takes about a second that no other page should pay.
    from arviz_stats.base import array_stats  # type: ignore[attr-defined]

    return array_stats


def r_hat(chains: Array) -> Array:
    """Rank-normalised and split: near 1 when the chains agree, not finite when none moves."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(_arviz().rhat(chains))


def effective_draws(chains: Array) -> Array:
    """The effective sample size for the mean."""
    return np.asarray(_arviz().ess(chains, method="mean"))


def sd_error(chains: Array) -> Array:
    """The Monte Carlo standard error of the sd."""
    return np.asarray(_arviz().mcse(chains, method="sd"))


def most_pareto_k(draws: int) -> float:
    """ArviZ's limit, which is stricter for a small sample."""
    return float(min(1 - 1 / np.log10(draws), 0.7))


def rounded_up(diagnostic: float, places: int) -> str:
    """For a message, in which a value past its limit must not be rounded down to it."""
    return f"{np.ceil(diagnostic * 10**places) / 10**places:.{places}f}"


def pareto_k(weights: Array) -> float:
    """How heavy the tail of importance weights is; NaN where no tail can be fitted."""
    # Given log weights, ArviZ 0.8 fits the tail of the logs themselves, which is always light.
    try:
        with np.errstate(all="ignore"):
            return float(_arviz().pareto_khat(weights[None], r_eff=1, tail="right"))
    except ValueError:  # The largest weights are all equal.
        return np.nan
