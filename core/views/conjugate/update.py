"""The first screen: prior, likelihood and posterior."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.bayes.distributions.base import Real
from core.bayes.models.base import D, Model, P
from core.charts.densities import Curve, VerticalLine
from core.charts.inks import Ink
from core.scenarios.values import Key
from core.screens.blocks import caution, inked, note, weight_bar
from core.screens.page import View
from core.screens.screen import Screen, Stat
from core.text import chance, choose, fixed, places_for
from core.views.common.settings import PRIOR_SLIDERS, THRESHOLD, interval_of, level_name
from core.views.common.summaries import interval_stat, mean_stat, named
from core.views.conjugate.analysis import Analysis, AnyExample, analysing
from core.views.conjugate.example import CONFLICT

SHADE = Key[str]("shade")


def three_curves(
    model: Model[P, D], prior: P, data: D, shaded: Sequence[tuple[Real, Real]], means: bool = False
) -> tuple[list[Curve], float]:
    """Likelihood, posterior and prior; and a height for the axis that the data alone fix."""
    side, posterior = np.where(prior.centre > data.estimate, 1.0, -1.0), model.update(prior, data)
    curves = [
        Curve(Ink.POSTERIOR, posterior, "posterior", shaded=shaded, mean_line=means),
        Curve(Ink.PRIOR, prior, "prior", side, mean_line=means, leads=False),
    ]
    if not data.size:
        return curves, 0.0
    band = Curve(Ink.BAND, model.likelihood(data), "likelihood", -side, leads=False)
    return [band, *curves], 1.6 * band.peak[1].item()


def draw_update(analysis: Analysis) -> Screen:
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    prior, data, posterior = analysis.prior, analysis.data, analysis.posterior
    threshold, pieces = scenario[THRESHOLD], interval_of(posterior, scenario)
    shaded = [(threshold, np.inf)] if scenario[SHADE] == "tail" else pieces
    curves, headroom = three_curves(model, prior, data, shaded, example.marks_means)
    curves[-1] = analysis.as_drawn(curves[-1])
    lines = [analysis.threshold_line]
    if data.size:
        estimate = fixed(data.estimate, places_for(data.estimate, analysis.likelihood.spread))
        lines.append(VerticalLine(Ink.ESTIMATE, data.estimate, f"{example.estimate} {estimate}"))
    its_name = named(prior)
    about = f"Prior {its_name}, rescaled likelihood and posterior for the {example.unknown}."

    interval = interval_stat(posterior, pieces, scenario)
    tail = Stat(
        f"P({analysis.claim})",
        chance(posterior.prob_above(threshold)),
        "The probability that the unknown exceeds the threshold, now and before the data.",
        aside=choose(prior.proper, f"was {chance(prior.prob_above(threshold))}"),
    )
    worth = f"worth {example.worth(prior)}{analysis.drawn_as}"
    worth = choose(curves[-1].of.proper, worth, "improper")
    start = f"The prior {inked(Ink.PRIOR, its_name)} ({worth})"
    moved = f"and {example.describe_data(data)} give {inked(Ink.POSTERIOR, named(posterior))}"
    likely = f"the {example.unknown} is {level_name(scenario)} likely to be {interval.value}"
    conflict = "Prior and data conflict: this prior would hardly ever produce such data."
    at_odds = model.prior_predictive_tail(prior, data) < CONFLICT
    screen = Screen(
        [mean_stat(posterior), interval, tail],
        analysis.figures(about, curves, lines, headroom=headroom),
        [
            weight_bar(model.prior_weight(prior, data), example.weighed_by),
            note(f"{start} {moved if data.size else 'has met no data yet'}: {likely}."),
            caution(conflict, at_odds),
        ],
    )
    caption = f"{analysis.premises(drawn=True)} {screen.headline}."
    return replace(screen, caption=caption + choose(np.ravel(at_odds)[0], f" {conflict}"))


def update_view(example: AnyExample) -> View:
    return View("update", "Update", analysing(example, draw_update), live=PRIOR_SLIDERS)
