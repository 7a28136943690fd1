"""A map of the conclusion over all priors, and the nearest prior that overturns it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from core.bayes.distributions.base import Array, Real
from core.bayes.sensitivity import TippingPoint, probit, tipping_point, verdict
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, Mark, dots, items, label, line, log_axis, polygon
from core.scenarios.fields import Number
from core.scenarios.form import Scenario
from core.screens.blocks import note
from core.screens.page import Code
from core.screens.screen import Screen, Stat
from core.text import (
    at_rest,
    chance,
    choose,
    fixed,
    rounded,
    unmarked,
)
from core.views.common.reproduce import TAIL, SharedView, script, section
from core.views.common.settings import PRIOR_SLIDERS
from core.views.conjugate.pair import Pair

_WEAKEST = 0.1
_OFF_THE_MAP = np.array([0.3, 1, 3, 10, 30, 100])
"""In widths of the map."""


@dataclass(frozen=True, kw_only=True)
class Conclusion:
    claim: str
    opposite: str
    probability: Callable[[Real, Real], Array]
    """Of the claim after the data, from the prior's mean and strength."""
    now: Real
    """The same for the user's own prior, which has no mean if one of its parameters is 0."""
    premises: str = ""
    """The prior and the data, for a saved figure."""
    means: tuple[float, float]
    """Those on the map."""
    possible_means: tuple[float, float] = (0.005, 0.995)
    """A tipping point is sought among these too, some way off the map."""
    size: float
    """Of the data, in `units`."""
    units: str
    detail: int = 80
    """Points along each side of the map."""


class _Survey(NamedTuple):
    """The map's grid, and how the user's prior stands on it."""

    means: Array
    strengths: Axis
    logs: Array
    now: Real
    by_mean: TippingPoint
    by_strength: TippingPoint


def _survey(conclusion: Conclusion, scenario: Scenario) -> _Survey:
    mean, strength, bar = scenario["prior_mean"], scenario["prior_strength"], scenario["bar"]
    rest, probability, now = scenario.at_rest, conclusion.probability, conclusion.now
    strongest = max(1000.0, 100 * conclusion.size, 2 * rest["prior_strength"])
    y = log_axis(_WEAKEST, min(strongest, 2e9), f"prior strength, in {conclusion.units}")
    low = np.fmin(conclusion.means[0], rest["prior_mean"])
    high = np.fmax(conclusion.means[1], rest["prior_mean"])
    steps = conclusion.detail // 3 + 1

    beyond = np.append(low - (high - low) * _OFF_THE_MAP, high + (high - low) * _OFF_THE_MAP)
    tried = np.union1d(np.linspace(low, high, steps), beyond.clip(*conclusion.possible_means))
    by_mean = tipping_point(probability, bar, tried, mean, strength)
    on_map, scan = np.maximum(strength, _WEAKEST), np.logspace(y.low, y.high, steps)
    by_strength = tipping_point(lambda s, m: probability(m, s), bar, scan, on_map, mean, np.log)
    if (below := np.atleast_1d((strength < _WEAKEST) & ~np.isnan(mean))).any():
        # A prior from below the map may tip on its way there.
        tipped = below & (verdict(probability(mean, _WEAKEST), bar) != verdict(now, bar))
        by_strength.value[tipped], by_strength.places[tipped] = _WEAKEST, 1
    means = np.linspace(low, high, conclusion.detail)
    logs = np.linspace(y.low, y.high, conclusion.detail)
    return _Survey(means, y, logs, now, by_mean, by_strength)


def _regions(
    conclusion: Conclusion, bar: float, means: Array, logs: Array, marker: tuple[Real, Real]
) -> list[Mark]:
    import contourpy

    # Contours are nearly straight on the probit scale, so a coarse grid places them well.
    scores = probit(conclusion.probability(means[None, :], 10 ** logs[:, None]))
    contours = contourpy.contour_generator(means, logs, scores, fill_type="OuterOffset")
    edge, marks = float(probit(bar)), []
    for ink, name, low, high in (
        (Ink.POSTERIOR, f"sure: {conclusion.claim}", edge, 50),
        (Ink.RIVAL, f"sure: {conclusion.opposite}", -50, -edge),
        (Ink.GREY, "undecided", -edge, edge),
    ):
        if ink is not Ink.GREY:
            for ring in map(np.asarray, contours.filled(low, high)[0]):
                marks.append(polygon(ink, items(ring[:, 0]), items(ring[:, 1])))
            for path in map(np.asarray, contours.lines(low if low > 0 else high)):
                marks.append(line(ink, items(path[:, 0]), items(path[:, 1]), name=name))
        # The name goes in the middle of the region's widest row, off the map's edges.
        inside = (low <= scores) & (scores <= high)
        margin = len(logs) // 10
        widths = inside[margin:-margin].sum(axis=1)
        if widths.max() > len(means) / 12:
            wide = np.flatnonzero(widths >= 0.9 * widths.max())
            rows = margin + wide[[len(wide) // 2, 0, -1]]
            (at, *ats), (height, lowest, highest) = (
                [np.quantile(means[inside[r]], 0.5, method="nearest") for r in rows],
                logs[rows],
            )
            # It steps aside for the marker.
            near = np.abs(marker[0] - at) < 0.25 * np.ptp(means)
            near &= np.abs(marker[1] - height) < 0.1 * np.ptp(logs)
            down = marker[1] - lowest > highest - marker[1]
            at = np.where(near, np.where(down, *ats), at)
            height = np.where(near, np.where(down, lowest, highest), height)
            marks.append(label(ink, at, height, name, lift=0, stage=Stage.POSTERIOR))
    return marks


def _sentence(
    conclusion: Conclusion, scenario: Scenario, survey: _Survey, mean: str, strength: str
) -> str:
    """The verdict, and what changes it. `mean` and `strength` are the tipping points in words."""
    side, sure = verdict(survey.now, scenario["bar"]), f"{rounded(100 * scenario['bar'], 10)}% sure"
    settled = f"at least {sure} that {choose(side > 0, conclusion.claim, conclusion.opposite)}"
    stand = f"You are {choose(side, settled, f'less than {sure} either way')}. "
    by_mean, by_strength = ~np.isnan(survey.by_mean.value), ~np.isnan(survey.by_strength.value)
    ways = choose(by_mean, f"a prior mean of {mean}") + choose(by_mean & by_strength, ", or at ")
    ways += choose(by_strength, f"a strength of {strength} {conclusion.units}")
    stuck = choose(
        np.isnan(scenario["prior_mean"]),
        "Your improper prior has no mean, so it is not on this map.",
        "Neither slider alone changes that, anywhere on this map.",
    )
    change = choose(by_mean | by_strength, f"That changes at {ways}.", stuck)
    return choose(~np.isnan(survey.now), stand) + change


def draw_tipping(about: Callable[[Scenario], Conclusion], scenario: Scenario) -> Screen:
    conclusion, bar, mean = about(scenario), scenario["bar"], scenario["prior_mean"]
    survey = means, y, logs, now, by_mean, by_strength = _survey(conclusion, scenario)
    here = np.log10(np.maximum(scenario["prior_strength"], _WEAKEST))
    on_map, tips_on_map = (
        np.where((means[0] <= x) & (x <= means[-1]), x, np.nan) for x in (mean, by_mean.value)
    )
    marks = [
        *_regions(conclusion, bar, means, logs, (mean, here)),
        dots(Ink.TEXT, tips_on_map, here, 50, hollow=True, stage=Stage.POSTERIOR),
        dots(Ink.TEXT, on_map, np.log10(by_strength.value), 50, hollow=True, stage=Stage.POSTERIOR),
        dots(Ink.PRIOR, on_map, here, 170, name="your prior"),
        label(Ink.PRIOR, on_map, here, "your prior", side=1.1, lift=-1.2),
    ]
    about_map = f"The conclusion for every prior mean and strength: is {conclusion.claim}?"
    figure = Figure(about_map, Axis(means[0], means[-1], "prior mean"), y, marks)

    # Just short of the bar, three places would round up to it and belie the verdict.
    short = (verdict(now, bar) == 0) & (np.abs(np.subtract(now, 0.5)) > bar - 0.5005)
    probability = choose(short, chance(now, 6), chance(now))
    mean_text, strength_text = fixed(*by_mean), fixed(*by_strength)
    stats = [
        Stat(f"P({conclusion.claim})", probability, "After the data, with your prior."),
        Stat("Tips at prior mean", mean_text, "With the strength as it is."),
        Stat("Tips at strength", strength_text, "With the prior mean as it is."),
    ]
    sentence = _sentence(conclusion, scenario, survey, mean_text, strength_text)
    caption = at_rest(f"{conclusion.premises} {stats[0].label}: {probability}. {sentence}")
    return Screen(stats, [figure], [note(sentence)], caption=unmarked(caption).strip())


def _numbers(about: Callable[[Scenario], Conclusion], scenario: Scenario) -> dict[str, Any]:
    survey = _survey(about(scenario), scenario)
    return {
        "probability": survey.now,
        "tipping_mean": survey.by_mean.value.item(),
        "tipping_strength": survey.by_strength.value.item(),
    }


def tipping_code(pair: Pair, about: Callable[[Scenario], Conclusion], scenario: Scenario) -> Code:
    """The claim's probability under the user's prior, and under each prior that tips it."""
    model = pair.model(scenario.at_rest)
    (prior, data, _), found = pair.updating(scenario), _numbers(about, scenario)
    cases = [section("Your prior", pair.code(model, prior, data), TAIL)]
    for name, mean, strength in (
        ("mean", found["tipping_mean"], scenario["prior_strength"]),
        ("strength", scenario["prior_mean"], found["tipping_strength"]),
    ):
        if not np.isnan(mean + strength):
            start = pair.code(model, model.prior(mean=mean, strength=strength), data)
            cases.append(section(f"At the {name} that tips it", start, TAIL))
    return script(scenario, *cases)


def tipping_view(about: Callable[[Scenario], Conclusion], bar: str) -> SharedView:
    help = "The posterior probability at which you would call the matter settled, either way."
    field = Number("bar", "Sure means", bar, help, low=0.5, high=1, strictly=True, percent=True)
    return SharedView(
        "tipping",
        "Tipping point",
        partial(draw_tipping, about),
        live=PRIOR_SLIDERS,
        rows=[field],
        numbers=partial(_numbers, about),
    )
