"""A distribution in words, as headline numbers, and as `priorlab export` prints it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.bayes.distributions.base import Distribution, Piece
from core.bayes.models.base import D, Model
from core.scenarios.form import Scenario
from core.screens.screen import Stat
from core.text import (
    choose,
    fixed,
    places_of,
    region,
    rounded,
    trimmed,
)
from core.views.common.settings import interval_name, interval_of, level_name


def named(distribution: Any) -> str:
    """Such as Beta(5, 5) or N(100, 5²)."""
    first, second = distribution.parameters.values()
    if distribution.family == "Beta":
        return f"Beta({rounded(first)}, {rounded(second)})"
    if distribution.family == "Gamma":
        # The sd is the mean over √shape, so a large shape needs more digits of the rate.
        digits = 2 + np.ceil(np.log10(np.fmax(first, 1e4)) / 2).astype(int)
        return f"Gamma({rounded(first)}, {rounded(second, digits)})"
    centre = fixed(first, places_of(distribution))
    centre = choose(np.round(first, 1) == first, rounded(first, 12), centre)
    return choose(distribution.proper, f"N({centre}, {rounded(second, 3)}²)", "flat")


def estimate_of(model: Model[Any, D], data: D) -> str:
    """The data's estimate, one digit finer than their spread asks for."""
    return trimmed(data.estimate, places_of(model.likelihood(data)) + 1)


def mean_stat(posterior: Distribution, label: str = "Posterior mean") -> Stat:
    places = places_of(posterior)
    help = "The best single guess after the data; the sd says how far off it may well be."
    sd = fixed(posterior.sd, places + (posterior.sd >= 1) * (places == 1))
    return Stat(label, fixed(posterior.mean, places), help, aside=f"sd {sd}")


def interval_stat(posterior: Distribution, pieces: Sequence[Piece], scenario: Scenario) -> Stat:
    help = f"Given prior and data, the unknown lies here with probability {level_name(scenario)}."
    return Stat(interval_name(scenario), region(pieces, places_of(posterior)), help)


def summary(distribution: Distribution, scenario: Scenario) -> dict[str, Any]:
    """NaN stands for what does not exist."""
    exists = not np.isnan(distribution.mean)
    pieces = [piece for piece in interval_of(distribution, scenario) if not np.isnan(piece[0])]
    threshold = scenario.values.get("threshold")
    return {
        "parameters": distribution.parameters or None,
        "mean": distribution.mean,
        "sd": distribution.sd,
        "median": distribution.median,
        "modes": distribution.modes() if exists else None,
        "interval": pieces if exists else None,
        "p_above": None if threshold is None else distribution.prob_above(threshold),
    }
