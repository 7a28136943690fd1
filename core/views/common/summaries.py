"""A distribution in words, as headline numbers, and as `priorlab export` prints it."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Distribution, Parametric, Piece, Real
from core.bayes.distributions.gamma import Gamma
from core.bayes.distributions.normal import Normal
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
from core.views.common.settings import THRESHOLD, interval_name, interval_of, level_name


@singledispatch
def named(distribution: Parametric) -> str:
    """Such as Beta(5, 5). A family that is written another way registers its own."""
    return f"{distribution.family}({', '.join(map(rounded, distribution.parameters.values()))})"


@named.register
def _(gamma: Gamma) -> str:
    # The sd is the mean over √shape, so a large shape needs more digits of the rate.
    digits = 2 + np.ceil(np.log10(np.fmax(gamma.shape, 1e4)) / 2).astype(int)
    return f"Gamma({rounded(gamma.shape)}, {rounded(gamma.rate, digits)})"


@named.register
def _(normal: Normal) -> str:
    name = f"N({location_of(normal.mu, places_of(normal))}, {rounded(normal.tau, 3)}²)"
    return choose(normal.proper, name, "flat")


def location_of(location: Real, places: Any) -> str:
    """As a parameter: a round one is written as it would be typed."""
    is_round = np.round(location, 1) == location
    return choose(is_round, rounded(location, 12), fixed(location, places))


def estimate_of(model: Model[Any, D], data: D) -> str:
    """The data's estimate, one digit finer than their spread asks for."""
    return trimmed(data.estimate, places_of(model.likelihood(data)) + 1)


def lacks_mean(distribution: Distribution) -> Array:
    """Where it is proper, but its tails are too heavy for a mean."""
    missing = ~np.isfinite(distribution.mean)
    return np.asarray(missing & distribution.proper if missing.any() else missing)


def centre_name(distribution: Distribution) -> str:
    """What its `centre` is."""
    return choose(lacks_mean(distribution), "median", "mean")


def sd_of(distribution: Distribution, places: Any) -> str:
    """Such as “sd 0.11”."""
    sd = distribution.sd
    infinite = ~np.isfinite(sd)
    infinite = infinite & distribution.proper if infinite.any() else infinite
    return choose(infinite, "no finite sd", f"sd {fixed(sd, places)}")


def mean_stat(posterior: Distribution, label: str = "") -> Stat:
    places = places_of(posterior)
    help = "The best single guess after the data; the sd says how far off it may well be."
    aside = sd_of(posterior, places + (posterior.sd >= 1) * (places == 1))
    label = label or f"Posterior {centre_name(posterior)}"
    return Stat(label, fixed(posterior.centre, places), help, aside=aside)


def interval_stat(posterior: Distribution, pieces: Sequence[Piece], scenario: Scenario) -> Stat:
    help = f"Given prior and data, the unknown lies here with probability {level_name(scenario)}."
    return Stat(interval_name(scenario), region(pieces, places_of(posterior)), help)


def summary(distribution: Distribution, scenario: Scenario) -> dict[str, Any]:
    """NaN stands for what does not exist."""
    median = distribution.median
    exists = not np.isnan(median)
    pieces = [piece for piece in interval_of(distribution, scenario) if not np.isnan(piece[0])]
    threshold = scenario.values.by_name.get(THRESHOLD.name)  # not every page has one
    return {
        "parameters": distribution.parameters or None,
        "mean": distribution.mean,
        "sd": distribution.sd,
        "median": median,
        "modes": distribution.modes() if exists else None,
        "interval": pieces if exists else None,
        "p_above": None if threshold is None else distribution.prob_above(threshold),
    }
