"""The classical answer beside the Bayesian one, each with what it means."""

from functools import partial
from typing import Any

import numpy as np

from core.bayes.distributions.base import Parametric
from core.charts.densities import covering_axis, reach, vertical_lines
from core.charts.inks import Ink
from core.charts.marks import Axis, Figure, dots, label, rules
from core.scenarios.form import Scenario
from core.screens.blocks import caution, inked, table
from core.screens.page import Code
from core.screens.screen import Layout, Screen
from core.text import (
    at_rest,
    chance,
    choose,
    fixed,
    lesser,
    places_of,
    power_of_ten,
    region,
    unmarked,
)
from core.views.common.reproduce import SharedView, headline_code, joined, printing, script
from core.views.common.settings import (
    LEVEL,
    PRIOR_SLIDERS,
    THRESHOLD,
    generator,
    interval_of,
    level_name,
)
from core.views.common.summaries import centre_name, summary
from core.views.conjugate.analysis import Analysis, AnyExample, analysing

_DRAWS = 1000
_FACTOR = printing(
    "log10 Bayes factor",
    "(log_evidence - log_likelihood(threshold)) / np.log(10)",
    "(log_evidence - log_likelihood(threshold)) / log(10)",
)


def _other_guesses(posterior: Parametric, scenario: Scenario) -> str:
    modes, averages = [], []
    for frame in posterior.one_by_one():
        peaks = frame.modes()
        modes.append(peaks[0] if len(peaks) == 1 else np.nan)
        averages.append(frame.draw(generator(scenario), _DRAWS).mean() if frame.proper else np.nan)
    places = places_of(posterior)
    return (
        f"median {fixed(posterior.median, places)}, mode {fixed(np.array(modes), places)}, "
        f"mean of {_DRAWS:,} draws {fixed(np.array(averages), places)}"
    )


def draw_classical(analysis: Analysis) -> Screen:
    analysis.require_data()
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    prior, data, posterior = analysis.prior, analysis.data, analysis.posterior
    threshold, level = scenario[THRESHOLD], level_name(scenario)
    (low, high), pieces = (
        model.confidence_interval(data, scenario[LEVEL]),
        interval_of(posterior, scenario),
    )

    margin = 0.3 * (high - low)
    ranges = [(low - margin, high + margin), reach(posterior, 4), reach(analysis.likelihood, 4)]
    x = covering_axis([*ranges, (pieces[0][0], pieces[0][1])], example.axis_title)
    marks = [
        *vertical_lines([analysis.threshold_line], x, 1.0),
        rules(Ink.LIKELIHOOD, low, 0.68, high, 0.68, width=6, name="confidence interval"),
        dots(Ink.LIKELIHOOD, data.estimate, 0.68, 190, name="estimate"),
        label(Ink.LIKELIHOOD, data.estimate, 0.68, f"{level} confidence", lift=2),
        *(
            rules(Ink.POSTERIOR, a, 0.24, b, 0.24, width=6, name="credible interval")
            for a, b in pieces
        ),
        dots(Ink.POSTERIOR, posterior.centre, 0.24, 190, name="posterior mean"),
        label(Ink.POSTERIOR, posterior.centre, 0.24, f"{level} credible", lift=2),
    ]
    about = "The confidence interval above the credible interval, as in the table."
    figure = Figure(about, x, Axis(0.0, 1.0, ticks={}), marks)

    def cell(ink: Ink, value: str, meaning: str) -> str:
        return f"{inked(ink, value)} {lesser(meaning)}"

    classical, bayesian = partial(cell, Ink.LIKELIHOOD), partial(cell, Ink.POSTERIOR)
    places, own = places_of(posterior), places_of(analysis.likelihood)
    null = f"{example.symbol} = {scenario.text(THRESHOLD)}"
    factor = model.log10_bayes_factor(prior, data, threshold)
    favoured = choose(factor >= 0, f"your prior over {null}", f"{null} over your prior")
    mle, mean = (
        f"MLE {fixed(data.estimate, own)}",
        f"{centre_name(posterior)} {fixed(posterior.centre, places)}",
    )
    confidence, credible = region([(low, high)], own), region(pieces, places)
    p_value, tail = chance(model.p_value(data, threshold)), chance(posterior.prob_above(threshold))
    promise = f"{example.classical_promise} in {level} of repeats"
    meaning = f"how often {null} gives an estimate this high, not how likely it is"
    rule, too_few = example.classical_interval, f"none: it needs more {example.unit}s"
    rows = [
        [
            "Best guess",
            classical(mle, "makes these data likeliest"),
            bayesian(mean, _other_guesses(posterior, scenario)),
        ],
        [
            "Interval",
            choose(np.isnan(low), too_few, classical(confidence, promise)),
            bayesian(credible, f"{example.symbol} is in here with probability {level}"),
        ],
        [
            f"Is {analysis.claim}?",
            choose(np.isnan(low), too_few, classical(f"p-value {p_value}", meaning)),
            bayesian(tail, "the probability that it is"),
        ],
        [
            "Bayes factor",
            "",
            choose(
                np.isnan(factor),
                "none: it needs a proper prior",
                bayesian(power_of_ten(np.abs(factor)), f"to 1 for {favoured}"),
            ),
        ],
    ]
    least, most = posterior.support
    blocks = [
        table(["", "Classical", "Bayesian"], rows),
        caution(f"The {rule} degenerates: it has no width at all.", when=low == high),
        caution(f"The {rule} takes in impossible values.", when=low < least or high > most),
    ]
    caption = (
        f"{analysis.premises()} Classical: {mle}; {rule} {confidence}; p-value {p_value}. "
        f"Bayesian: {mean}; credible interval {credible}; P({analysis.claim}): {tail}."
    )
    return Screen([], [figure], blocks, Layout.TALL_TABLE, caption=unmarked(at_rest(caption)))


def _numbers(analysis: Analysis) -> dict[str, Any]:
    analysis.require_data()
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    prior, data, posterior = analysis.prior, analysis.data, analysis.posterior
    interval = example.classical_interval.lower().replace(" ", "_")
    return {
        "estimate": data.estimate,
        interval: model.confidence_interval(data, scenario[LEVEL]),
        "p_value": model.p_value(data, scenario[THRESHOLD]),
        "log10_bayes_factor": model.log10_bayes_factor(prior, data, scenario[THRESHOLD]),
        "posterior": summary(posterior, scenario),
    }


def _code(analysis: Analysis) -> Code:
    analysis.require_data()
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    prior, data, posterior = analysis.prior, analysis.data, analysis.posterior
    formulas = analysis.formulas
    bayesian = headline_code(example.code(prior, data), posterior, scenario)
    classical = joined(
        formulas.classical,
        printing("MLE", "estimate"),
        formulas.margin,
        printing(example.classical_interval, "estimate - margin, estimate + margin"),
        printing("p-value", "p_value"),
    )
    factor = [] if np.isnan(model.log_evidence(prior, data)) else [formulas.evidence, _FACTOR]
    return script(scenario, bayesian, formulas.likelihood, classical, *factor)


def classical_view(example: AnyExample) -> SharedView:
    return SharedView(
        "classical",
        "Classical",
        analysing(example, draw_classical),
        live=PRIOR_SLIDERS,
        starts_group=True,
        numbers=analysing(example, _numbers),
        code=analysing(example, _code),
    )
