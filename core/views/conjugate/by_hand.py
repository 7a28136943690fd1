"""The derivation with the current numbers, beside the likelihood as it really is."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Real, quiet
from core.bayes.models.base import Data, Model
from core.bayes.numerics.rounding import places_showing, to_places
from core.charts.densities import Curve, covering_axis, reach
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, curve, dots, label, rules, scaled, shade
from core.scenarios.form import Scenario
from core.screens.blocks import inked, note, working
from core.screens.page import Code
from core.screens.screen import Layout, Screen, Stat
from core.text import (
    choose,
    fixed,
    fraction,
    in_full,
    places_of,
    power_of_ten,
    raised,
    rounded,
)
from core.views.common.reproduce import MEAN, SharedView, code, script
from core.views.common.settings import PRIOR_SLIDERS
from core.views.common.summaries import estimate_of, named, summary
from core.views.conjugate.pair import Pair, Updating

_GUARD_DIGITS = np.arange(1, 5).reshape(-1, 1)
_PRINTS = code(
    """
    logs = log_likelihood(estimate), log_likelihood(threshold)
    print("L at the estimate and the threshold", *np.exp(logs))
    print("ratio", np.exp(logs[0] - logs[1]))
    print("area", area)
    """,
    """
    logs <- log_likelihood(c(estimate, threshold))
    cat("L at the estimate and the threshold", exp(logs), "\\n")
    cat("ratio", exp(logs[1] - logs[2]), "\\n")
    cat("area", area, "\\n")
    """,
)


def power(base: str, exponent: Real) -> str:
    # Taking 1 from a shape of nearly 1 leaves floating-point noise, which nine places drop.
    return base + raised(rounded(to_places(exponent, 9)))


@quiet
def _terms(model: Model[Any, Any], updating: Updating, places: Array) -> Array:
    """The prior's strength and mean, the data's size and estimate, and the two weights' sum.

    They are rounded as coarsely as still gives the posterior mean to `places`.
    """
    prior, data, posterior = updating
    strength, finer = model.strength(prior), places + _GUARD_DIGITS
    # An error in a weight moves the result in proportion to the gap between the two means.
    leverage = np.ceil(np.log10(np.abs(prior.mean - data.estimate) / (strength + data.size)))
    s, n = (
        to_places(weight, np.fmax(finer + leverage, places_showing(weight, 4)))
        for weight in (strength, data.size)
    )
    m, x = to_places(prior.mean, finer), to_places(data.estimate, finer)
    result = to_places((s * m + n * x) / (s + n), places)
    enough = (result == to_places(posterior.mean, places)) | (finer == finer[-1])
    terms = np.array(np.broadcast_arrays(s, m, n, x, s + n))
    return terms[:, enough.argmax(axis=0), np.arange(enough.shape[1])]


def weighted_average(pair: Pair, scenario: Scenario) -> str:
    model = pair.model(scenario.at_rest)
    updating = prior, data, posterior = pair.updating(scenario)
    places = places_of(posterior)
    mean = inked(Ink.POSTERIOR, fixed(posterior.mean, places))
    if not data.size:
        return f"{mean}, the prior's own"
    strength, start, size, estimate, whole = map(in_full, _terms(model, updating, places))
    terms = (
        f"{fraction(strength, whole)} × {inked(Ink.PRIOR, start)} + "
        f"{fraction(size, whole)} × {inked(Ink.LIKELIHOOD, estimate)}"
    )
    return choose(prior.proper, f"{terms} = ") + mean


def _area(model: Model[Any, Any], data: Data) -> str:
    area = float(np.exp(model.log_likelihood_area(data)))
    ratio = Fraction(1 / area).limit_denominator(1)
    return f"1/{ratio}" if ratio > 1 and np.isclose(area * int(ratio), 1) else rounded(area, 3)


def _likelihood(pair: Pair, scenario: Scenario, data: Data) -> tuple[list[Stat], Figure]:
    model = pair.model(scenario.at_rest)
    likelihood, log_area = model.likelihood(data), model.log_likelihood_area(data)
    points = np.array([data.estimate, scenario["threshold"]])
    logs = model.log_likelihood(data, points)
    estimate = estimate_of(model, data)
    if estimate == in_full(points[1]):  # two points need two names
        estimate = in_full(points[0])
    names = f"L({estimate})", f"L({scenario.text('threshold')})"
    values = [power_of_ten(log / np.log(10)) for log in logs]
    help = f"How well this value accounts for the data: if it holds, the {pair.likelihood}."
    of_data = partial(Stat, ink=Ink.LIKELIHOOD, stage=Stage.DATA, label_stage=Stage.DATA)
    stats = [of_data(name, value, help) for name, value in zip(names, values, strict=True)]
    ratio = power_of_ten((logs[0] - logs[1]) / np.log(10), 2)
    stats += [
        of_data("Ratio", ratio, "How many times better the first value fits."),
        of_data("Area", _area(model, data), "Under the likelihood. It need not be 1."),
    ]

    x = covering_axis([reach(likelihood, 4.5)], pair.axis_title)
    heights = np.exp(logs)
    top = 1.2 * max(heights[0], Curve(Ink.BAND, likelihood, "").peak[1].item() * np.exp(log_area))
    marks = [
        scaled(shade(Ink.BAND, likelihood, x.low, x.high), log_area),
        scaled(curve(Ink.BAND, likelihood, x, name="likelihood"), log_area),
    ]
    for ink, at, height, name in zip((Ink.ESTIMATE, Ink.GREY), points, heights, names, strict=True):
        if x.low <= at <= x.high:
            side = 0 if ink == "estimate" else np.sign(at - points[0])
            marks += [rules(ink, at, 0.0, at, height, stage=Stage.DATA)]
            marks.append(dots(ink, at, height, stage=Stage.DATA))
            lift = 0.3 if side and height > top / 10 else 1.4
            marks.append(label(ink, at, height, name, side=side, lift=lift, stage=Stage.DATA))
    about = "The likelihood before it is rescaled."
    return stats, Figure(about, x, Axis(0.0, top, "likelihood, unscaled"), marks)


def draw_by_hand(pair: Pair, scenario: Scenario) -> Screen:
    model = pair.model(scenario.at_rest)
    prior, data, posterior = pair.needing_data(scenario)
    steps = [
        *pair.derivation(model, prior, data),
        ("Its name", inked(Ink.POSTERIOR, named(posterior))),
        ("Its mean", weighted_average(pair, scenario)),
    ]
    stats, figure = _likelihood(pair, scenario, data)
    meaning = f"L({pair.symbol}) is the {pair.likelihood}."
    moral = f"{meaning} It is no density for {pair.symbol}: only its ratios matter."
    if abs(model.log_likelihood_area(data)) < 1e-12:
        moral += f" Its area is 1 only because {pair.unit_area}."
    screen = Screen(stats, [figure], [working(steps), note(moral)], layout=Layout.BESIDE)
    return replace(screen, caption=f"{pair.premises(scenario)} {meaning} {screen.headline}.")


def _numbers(pair: Pair, scenario: Scenario) -> dict[str, Any]:
    model = pair.model(scenario.at_rest)
    _, data, posterior = pair.needing_data(scenario)
    logs = model.log_likelihood(data, np.array([data.estimate, scenario["threshold"]]))
    with np.errstate(over="ignore"):
        return {
            "estimate": data.estimate,
            "likelihood": np.exp(logs),
            "ratio": np.exp(logs[0] - logs[1]),
            "area": np.exp(model.log_likelihood_area(data)),
            "posterior": summary(posterior, scenario),
        }


def _code(pair: Pair, scenario: Scenario) -> Code:
    model = pair.model(scenario.at_rest)
    prior, data, _ = pair.needing_data(scenario)
    return script(scenario, pair.code(model, prior, data), pair.formulas.likelihood, _PRINTS, MEAN)


def by_hand_view(pair: Pair) -> SharedView:
    return SharedView(
        "hand",
        "By hand",
        partial(draw_by_hand, pair),
        live=PRIOR_SLIDERS,
        numbers=partial(_numbers, pair),
        code=partial(_code, pair),
    )
