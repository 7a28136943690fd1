"""The first screen: prior, likelihood and posterior."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from core.bayes.distributions.base import Parametric, Real
from core.bayes.models.base import Data, Model
from core.charts.densities import Curve, VerticalLine
from core.charts.inks import Ink
from core.scenarios.form import Scenario
from core.screens.blocks import caution, inked, note, weight_bar
from core.screens.page import View
from core.screens.screen import Screen, Stat
from core.text import chance, choose, fixed, places_for
from core.views.common.settings import PRIOR_SLIDERS, interval_of, level_name
from core.views.common.summaries import interval_stat, mean_stat, named
from core.views.conjugate.pair import Pair

CONFLICT = 0.005
"""Data this far into a tail of the prior predictive are at odds with the prior."""


def three_curves(
    model: Model[Any, Any],
    prior: Parametric,
    data: Data,
    shaded: Sequence[tuple[Real, Real]],
    means: bool = False,
) -> tuple[list[Curve], float]:
    """Likelihood, posterior and prior; and a height for the axis that the data alone fix."""
    side = np.where(prior.mean > data.estimate, 1.0, -1.0)
    curves = [
        Curve(
            Ink.POSTERIOR, model.update(prior, data), "posterior", shaded=shaded, mean_line=means
        ),
        Curve(Ink.PRIOR, prior, "prior", side, mean_line=means, leads=False),
    ]
    if not data.size:
        return curves, 0.0
    band = Curve(Ink.BAND, model.likelihood(data), "likelihood", -side, leads=False)
    return [band, *curves], 1.6 * band.peak[1].item()


def draw_update(pair: Pair, scenario: Scenario) -> Screen:
    model = pair.model(scenario.at_rest)
    prior, data, posterior = pair.updating(scenario)
    threshold, pieces = scenario["threshold"], interval_of(posterior, scenario)
    shaded = [(threshold, np.inf)] if scenario["shade"] == "tail" else pieces
    curves, headroom = three_curves(model, prior, data, shaded, pair.marks_means)
    lines = [pair.threshold_line(scenario)]
    if data.size:
        estimate = fixed(data.estimate, places_for(data.estimate, model.likelihood(data).sd))
        lines.append(VerticalLine(Ink.ESTIMATE, data.estimate, f"{pair.estimate} {estimate}"))
    its_name = named(prior)
    about = f"Prior {its_name}, rescaled likelihood and posterior for the {pair.unknown}."

    interval = interval_stat(posterior, pieces, scenario)
    tail = Stat(
        f"P({pair.beyond(scenario)})",
        chance(posterior.prob_above(threshold)),
        "The probability that the unknown exceeds the threshold, now and before the data.",
        aside=choose(prior.proper, f"was {chance(prior.prob_above(threshold))}"),
    )
    worth = f"worth {pair.units(model.strength(prior))}"
    start = f"The prior {inked(Ink.PRIOR, its_name)} ({choose(prior.proper, worth, 'improper')})"
    result = inked(Ink.POSTERIOR, named(posterior))
    moved = f"and {pair.told(model, data)} give {result}" if data.size else "has met no data yet"
    likely = f"the {pair.unknown} is {level_name(scenario)} likely to be {interval.value}"
    conflict = "Prior and data conflict: this prior would hardly ever produce such data."
    at_odds = model.prior_predictive_tail(prior, data) < CONFLICT
    screen = Screen(
        [mean_stat(posterior), interval, tail],
        pair.figures(about, curves, lines, scenario, headroom=headroom),
        [
            weight_bar(model.prior_weight(prior, data)),
            note(f"{start} {moved}: {likely}."),
            caution(conflict, at_odds),
        ],
    )
    caption = f"{pair.premises(scenario)} {screen.headline}."
    return replace(screen, caption=caption + choose(np.ravel(at_odds)[0], f" {conflict}"))


def update_view(pair: Pair) -> View:
    return View("update", "Update", partial(draw_update, pair), live=PRIOR_SLIDERS)
