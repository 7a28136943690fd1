"""What someone says about an unknown, and the prior that says the same."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.bayes import elicit
from core.bayes.distributions.base import Parametric
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.gamma import Gamma
from core.bayes.distributions.normal import Normal
from core.limits import MAX_COUNT, MIN_SHAPE
from core.scenarios.fields import Link
from core.scenarios.form import Scenario
from core.scenarios.numbers import spelt
from core.scenarios.stops import round_step
from core.scenarios.values import Values
from core.screens.screen import Unanswerable
from core.views.elicit.keys import ALSO, FAMILY, HIGH, LOW, QUANTILES, SURE

_MIN_SD, _MAX_SD = 1e-12, 1e15


@dataclass(frozen=True)
class Family:
    distribution: type[Parametric]
    title: str
    """Of the axis."""
    allows: str
    """Its support, in words."""
    window: tuple[float, float]
    default_values: Mapping[str, str]
    """Of the page's fields, as a link spells them."""
    examples: Mapping[str, str]
    """The pages that take such a prior, each in words."""
    names: tuple[str, str]
    """Of its parameters, in those pages' links."""
    unit: str = ""
    """What its strength is counted in, where that needs no σ."""


def _defaults(low: str, high: str, also: str, quantiles: str, future: str) -> dict[str, str]:
    ends = {"low": low, "high": high, "range": f"{low},{high}"}
    return {**ends, "also": also, "quantiles": quantiles, "future": future}


FAMILIES = {
    "beta": Family(
        Beta,
        "chance, θ",
        "between 0 and 1",
        (0.0, 1.0),
        _defaults("0.4", "0.6", "0.3,0.8", "0.5:0.3,0.9:0.5", "10"),
        {"coin": "the coin", "die": "the die", "ab": "the A/B test"},
        ("alpha", "beta"),
        "trial",
    ),
    "gamma": Family(
        Gamma,
        "rate per period, λ",
        "at or above 0",
        (0.0, 10.0),
        _defaults("2", "6", "1,10", "0.5:3,0.9:6", "1"),
        {"counts": "the counts"},
        ("shape", "rate"),
        "period",
    ),
    "normal": Family(
        Normal,
        "true value, μ",
        "among the finite numbers",
        (60.0, 140.0),
        _defaults("90", "110", "80,130", "0.5:100,0.95:120", "1"),
        {"measurement": "the measurement"},
        ("prior_mean", "prior_sd"),
    ),
}


def default_value(name: str, link: Link) -> str:
    """The default that suits the link's family."""
    family = FAMILIES.get(link.get("family", "").strip().lower(), FAMILIES["beta"])
    return family.default_values[name]


def default_in_example(example: str, name: str, link: Link) -> str:
    """`default_value` where the link names this example, and otherwise blank."""
    return default_value(name, link) if link.get("example", "").strip().lower() == example else ""


def window(values: Values) -> tuple[float, float]:
    """The family's usual axis if the statement can be seen there, or else a round one about it."""
    family = FAMILIES[values[FAMILY]]
    said = [x for _, x in values[QUANTILES]] or [float(values[LOW]), float(values[HIGH])]
    (start, end), low, high = family.window, min(said), max(said)
    if low == high or (start <= low < high <= end and high - low > (end - start) / 150):
        return start, end
    step, (least, most) = round_step(max(high - low, _MIN_SD)), family.distribution.support
    start, end = (math.floor(low / step) - 1) * step, (math.ceil(high / step) + 1) * step
    return max(start, least), min(end, most)


def range_complaint(values: Values) -> str | None:
    family, low, high = FAMILIES[values[FAMILY]], float(values[LOW]), float(values[HIGH])
    if values[QUANTILES]:
        return None
    said = f"The range from low = {low:.12g} to high = {high:.12g}"
    if low >= high:
        return f"{said} is empty: low must be below high."
    least, most = family.distribution.support
    if low < least or high > most:
        return f"{said} must lie {family.allows} for a {family.distribution.family} prior."
    return None


def also_complaint(values: Values) -> str | None:
    if not values[ALSO]:
        return None
    family, (low, high) = FAMILIES[values[FAMILY]], values[ALSO]
    if low >= high:
        return f"also runs from {low:.12g} to {high:.12g}: the lower end must come first."
    least, most = family.distribution.support
    outside = f"also must lie {family.allows} for a {family.distribution.family} prior."
    return outside if low < least or high > most else None


_fit = lru_cache(maxsize=64)(elicit.fit)


def fitted(scenario: Scenario) -> Parametric:
    """To the quantiles, where there are any, and otherwise to the range."""
    family, source = scenario[FAMILY], "quantiles" if scenario[QUANTILES] else "range"
    if scenario[QUANTILES]:
        try:
            prior = _fit(family, scenario[QUANTILES])
        except ValueError as error:
            raise Unanswerable(f"quantiles cannot be met. {error}") from None
    else:
        prior = elicit.between(family, scenario[LOW], scenario[HIGH], scenario[SURE])
    mean, sd = np.ravel(prior.mean)[0], np.ravel(prior.sd)[0]
    if np.isnan(sd):
        limits = f" with shapes from {MIN_SHAPE} to {spelt(MAX_COUNT)}" * (family != "normal")
        raise Unanswerable(
            f"No {prior.family} prior{limits} has this range and certainty (sure): "
            "the range is too narrow or too wide for it."
        )
    if sd < _MIN_SD * max(1, abs(mean)):
        raise Unanswerable(f"The values in {source} are too close together to tell apart.")
    if sd > _MAX_SD:
        raise Unanswerable(f"{source} would need a prior with an sd above {_MAX_SD:g}.")
    # A frame of a drag that would be refused on release is left blank.
    return type(prior)(
        *(np.where(prior.sd > _MAX_SD, np.nan, p) for p in prior.parameters.values())
    )
