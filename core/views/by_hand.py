"""The derivation with the current numbers, beside the likelihood as it really is."""

from fractions import Fraction
from functools import partial

import numpy as np

from ..bayes.distribution import Real, Sample
from ..charts.densities import Curve, covering_axis, reach
from ..charts.inks import Stage
from ..charts.marks import Axis, Figure, curve, dots, label, rules, scaled, shade
from ..scenarios.form import Scenario
from ..screens.page import View
from ..screens.screen import Screen, Stat, fraction, inked, note, working
from ..text import choose, fixed, literal, places_of, power_of_ten, rounded
from .pair import Pair
from .settings import PRIOR_SLIDERS
from .summaries import named


def power(base: str, exponent: Real) -> str:
    return f"{base}<sup>{rounded(exponent)}</sup>"


def weighted_average(pair: Pair, scenario: Scenario) -> str:
    prior, data, posterior = pair.updating(scenario)
    mean = inked("posterior", fixed(posterior.mean, places_of(posterior)))
    if not data.size:
        return f"{mean}, the prior's own"
    strength = prior.strength_for(data)
    whole = rounded(strength + data.size)
    terms = (
        f"{fraction(rounded(strength), whole)} × {inked('prior', rounded(prior.mean))} + "
        f"{fraction(rounded(data.size), whole)} × {inked('likelihood', rounded(data.estimate))}"
    )
    return choose(prior.proper, f"{terms} = ") + mean


def _area(data: Sample) -> str:
    area = float(np.exp(data.log_likelihood_area()))
    ratio = Fraction(1 / area).limit_denominator(1)
    return f"1/{ratio}" if ratio > 1 and np.isclose(area * int(ratio), 1) else rounded(area, 3)


def _likelihood(pair: Pair, scenario: Scenario, data: Sample) -> tuple[list[Stat], Figure]:
    likelihood, log_area = data.likelihood(), data.log_likelihood_area()
    points = np.array([data.estimate, scenario["threshold"]])
    logs = data.log_likelihood(points)
    names = f"L({rounded(points[0])})", f"L({literal(scenario.text('threshold'))})"
    values = [power_of_ten(log / np.log(10)) for log in logs]
    help = "How well this value accounts for the data: their probability, or density, if it holds."
    stats = [
        Stat(name, value, help, "likelihood") for name, value in zip(names, values, strict=True)
    ]
    ratio = power_of_ten((logs[0] - logs[1]) / np.log(10), 2)
    stats += [
        Stat("Ratio", ratio, "How many times better the first value fits.", "likelihood"),
        Stat("Area", _area(data), "Under the likelihood. It need not be 1.", "likelihood"),
    ]

    x = covering_axis([reach(likelihood, 4.5)], pair.axis_title)
    heights = np.exp(logs)
    top = 1.2 * max(heights[0], Curve("band", likelihood, "").peak[1].item() * np.exp(log_area))
    marks = [
        scaled(shade("band", likelihood, x.low, x.high), log_area),
        scaled(curve("band", likelihood, x, name="likelihood"), log_area),
    ]
    for ink, at, height, name in zip(("estimate", "grey"), points, heights, names, strict=True):
        if x.low <= at <= x.high:
            side = 0 if ink == "estimate" else np.sign(at - points[0])
            marks += [rules(ink, at, 0.0, at, height, stage=Stage.DATA)]
            marks.append(dots(ink, at, height, stage=Stage.DATA))
            lift = 0.3 if side else 1.4
            marks.append(label(ink, at, height, name, side=side, lift=lift, stage=Stage.DATA))
    about = "The likelihood before it is rescaled."
    return stats, Figure(about, x, Axis(0.0, top, "likelihood, unscaled"), marks)


def draw_by_hand(pair: Pair, scenario: Scenario) -> Screen:
    prior, data, posterior = pair.needing_data(scenario)
    steps = [
        *pair.derivation(prior, data),
        ("Its name", inked("posterior", named(posterior))),
        ("Its mean", weighted_average(pair, scenario)),
    ]
    stats, figure = _likelihood(pair, scenario, data)
    moral = f"A likelihood is no density for {pair.symbol}: only its ratios matter."
    moral += " That its area is 1 here is luck." * (stats[-1].value == "1")
    return Screen(stats, [figure], [working(steps), note(moral)], beside=True)


def by_hand_view(pair: Pair) -> View:
    return View("hand", "By hand", partial(draw_by_hand, pair), live=PRIOR_SLIDERS)
