"""The derivation with the current numbers, beside the likelihood as it really is."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Real, quiet
from core.bayes.numerics.rounding import places_showing, to_places
from core.charts.densities import Curve, covering_axis, reach
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, curve, dots, label, rules, scaled, shade
from core.limits import MAX_COUNT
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
from core.views.common.settings import (
    PRIOR_SLIDERS,
    THRESHOLD,
)
from core.views.common.summaries import centre_name, estimate_of, named, summary
from core.views.conjugate.analysis import Analysis, AnyExample, analysing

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
def _terms(analysis: Analysis, places: Array) -> Array:
    """The prior's weight and mean, the data's weight and estimate, and the two weights' sum.

    They are rounded as coarsely as still gives the posterior mean to `places`.
    """
    model = analysis.model
    prior, data, posterior = analysis.prior, analysis.data, analysis.posterior
    weights, finer = model.weights(prior, data), places + _GUARD_DIGITS
    # An error in a weight moves the result in proportion to the gap between the two means.
    leverage = np.ceil(np.log10(np.abs(prior.centre - data.estimate) / sum(weights)))
    s, n = (
        to_places(weight, np.fmax(finer + leverage, places_showing(weight, 4)))
        for weight in weights
    )
    m, x = to_places(prior.centre, finer), to_places(data.estimate, finer)
    result = to_places((s * m + n * x) / (s + n), places)
    enough = (result == to_places(posterior.centre, places)) | (finer == finer[-1])
    terms = np.array(np.broadcast_arrays(s, m, n, x, s + n))
    return terms[:, enough.argmax(axis=0), np.arange(enough.shape[1])]


def weighted_average(analysis: Analysis) -> str:
    prior, data, posterior = analysis.prior, analysis.data, analysis.posterior
    places = places_of(posterior)
    mean = inked(Ink.POSTERIOR, fixed(posterior.centre, places))
    if not data.size:
        return f"{mean}, the prior's own"
    of_prior, start, of_data, estimate, whole = map(in_full, _terms(analysis, places))
    terms = (
        f"{fraction(of_prior, whole)} × {inked(Ink.PRIOR, start)} + "
        f"{fraction(of_data, whole)} × {inked(Ink.LIKELIHOOD, estimate)}"
    )
    return choose(np.isfinite(prior.centre), f"{terms} = ") + mean


def _area(log_area: Array) -> str:
    area = float(np.exp(log_area))
    ratio = Fraction(1 / area).limit_denominator(1)
    exact = 1 < ratio <= 2 * MAX_COUNT and abs(area * int(ratio) - 1) < 1e-9
    return f"1/{ratio}" if exact else rounded(area, 3)


def _likelihood(analysis: Analysis) -> tuple[list[Stat], Figure]:
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    data = analysis.data
    likelihood, log_area = analysis.likelihood, model.log_likelihood_area(data)
    points = np.array([data.estimate, scenario[THRESHOLD]])
    logs = model.log_likelihood(data, points)
    estimate = estimate_of(model, data)
    if estimate == in_full(points[1]):  # two points need two names
        estimate = in_full(points[0])
    names = f"L({estimate})", f"L({scenario.text(THRESHOLD)})"
    values = [power_of_ten(log / np.log(10)) for log in logs]
    help = f"How well this value accounts for the data: if it holds, the {example.likelihood}."
    of_data = partial(Stat, ink=Ink.LIKELIHOOD, stage=Stage.DATA, label_stage=Stage.DATA)
    stats = [of_data(name, value, help) for name, value in zip(names, values, strict=True)]
    ratio = power_of_ten((logs[0] - logs[1]) / np.log(10), 2)
    stats += [
        of_data("Ratio", ratio, "How many times better the first value fits."),
        of_data("Area", _area(log_area), "Under the likelihood. It need not be 1."),
    ]

    x = covering_axis([reach(likelihood, 4.5)], example.axis_title)
    heights = np.exp(logs)
    top = 1.2 * max(heights[0], Curve(Ink.BAND, likelihood, "").peak[1].item() * np.exp(log_area))
    marks = [
        scaled(shade(Ink.BAND, likelihood, x.low, x.high), log_area),
        scaled(curve(Ink.BAND, likelihood, x, name="likelihood"), log_area),
    ]
    for ink, at, height, name in zip((Ink.ESTIMATE, Ink.GREY), points, heights, names, strict=True):
        if x.low <= at <= x.high:
            side = 0 if ink is Ink.ESTIMATE else np.sign(at - points[0])
            marks += [rules(ink, at, 0.0, at, height, stage=Stage.DATA)]
            marks.append(dots(ink, at, height, stage=Stage.DATA))
            lift = 0.3 if side and height > top / 10 else 1.4
            marks.append(label(ink, at, height, name, side=side, lift=lift, stage=Stage.DATA))
    about = "The likelihood before it is rescaled."
    return stats, Figure(about, x, Axis(0.0, top, "likelihood, unscaled"), marks)


def draw_by_hand(analysis: Analysis) -> Screen:
    analysis.require_data()
    example, model = analysis.example, analysis.model
    prior, data, posterior = analysis.prior, analysis.data, analysis.posterior
    steps = [
        *example.derivation(prior, data),
        ("Its name", inked(Ink.POSTERIOR, named(posterior))),
        (f"Its {centre_name(posterior)}", weighted_average(analysis)),
    ]
    stats, figure = _likelihood(analysis)
    meaning = f"L({example.symbol}) is the {example.likelihood}."
    moral = f"{meaning} It is no density for {example.symbol}: only its ratios matter."
    if abs(model.log_likelihood_area(data)) < 1e-12:
        moral += f" Its area is 1 only because {example.why_area_is_one}."
    screen = Screen(stats, [figure], [working(steps), note(moral)], layout=Layout.BESIDE)
    return replace(screen, caption=f"{analysis.premises()} {meaning} {screen.headline}.")


def _numbers(analysis: Analysis) -> dict[str, Any]:
    analysis.require_data()
    scenario, model = analysis.scenario, analysis.model
    data, posterior = analysis.data, analysis.posterior
    logs = model.log_likelihood(data, np.array([data.estimate, scenario[THRESHOLD]]))
    with np.errstate(over="ignore"):
        return {
            "estimate": data.estimate,
            "likelihood": np.exp(logs),
            "ratio": np.exp(logs[0] - logs[1]),
            "area": np.exp(model.log_likelihood_area(data)),
            "posterior": summary(posterior, scenario),
        }


def _code(analysis: Analysis) -> Code:
    analysis.require_data()
    example, scenario = analysis.example, analysis.scenario
    prior, data = analysis.prior, analysis.data
    return script(scenario, example.code(prior, data), analysis.formulas.likelihood, _PRINTS, MEAN)


def by_hand_view(example: AnyExample) -> SharedView:
    return SharedView(
        "hand",
        "By hand",
        analysing(example, draw_by_hand),
        live=PRIOR_SLIDERS,
        numbers=analysing(example, _numbers),
        code=analysing(example, _code),
    )
