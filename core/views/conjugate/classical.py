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
from core.views.common.reproduce import SharedView, code, headline_code, joined, printing, script
from core.views.common.settings import PRIOR_SLIDERS, generator, interval_of, level_name
from core.views.common.summaries import summary
from core.views.conjugate.pair import Pair

_DRAWS = 1000
_PRINTS = joined(
    printing("MLE", "estimate"),
    code("margin = stats.norm.ppf((1 + level) / 2) * se", "margin <- qnorm((1 + level) / 2) * se"),
    printing("Wald interval", "estimate - margin, estimate + margin"),
    printing("p-value", "p_value"),
)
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


def draw_classical(pair: Pair, scenario: Scenario) -> Screen:
    model = pair.model(scenario.at_rest)
    prior, data, posterior = pair.needing_data(scenario)
    threshold, level = scenario["threshold"], level_name(scenario)
    (low, high), pieces = (
        model.confidence_interval(data, scenario["level"]),
        interval_of(posterior, scenario),
    )

    margin = 0.3 * (high - low)
    ranges = [(low - margin, high + margin), reach(posterior, 4), reach(model.likelihood(data), 4)]
    x = covering_axis([*ranges, (pieces[0][0], pieces[0][1])], pair.axis_title)
    marks = [
        *vertical_lines([pair.threshold_line(scenario)], x, 1.0),
        rules(Ink.LIKELIHOOD, low, 0.68, high, 0.68, width=6, name="confidence interval"),
        dots(Ink.LIKELIHOOD, data.estimate, 0.68, 190, name="estimate"),
        label(Ink.LIKELIHOOD, data.estimate, 0.68, f"{level} confidence", lift=2),
        *(
            rules(Ink.POSTERIOR, a, 0.24, b, 0.24, width=6, name="credible interval")
            for a, b in pieces
        ),
        dots(Ink.POSTERIOR, posterior.mean, 0.24, 190, name="posterior mean"),
        label(Ink.POSTERIOR, posterior.mean, 0.24, f"{level} credible", lift=2),
    ]
    about = "The confidence interval above the credible interval, as in the table."
    figure = Figure(about, x, Axis(0.0, 1.0, ticks={}), marks)

    def cell(ink: Ink, value: str, meaning: str) -> str:
        return f"{inked(ink, value)} {lesser(meaning)}"

    classical, bayesian = partial(cell, Ink.LIKELIHOOD), partial(cell, Ink.POSTERIOR)
    places, own = places_of(posterior), places_of(model.likelihood(data))
    null = f"{pair.symbol} = {scenario.text('threshold')}"
    factor = model.log10_bayes_factor(prior, data, threshold)
    favoured = choose(factor >= 0, f"your prior over {null}", f"{null} over your prior")
    mle, mean = f"MLE {fixed(data.estimate, own)}", f"mean {fixed(posterior.mean, places)}"
    wald, credible = region([(low, high)], own), region(pieces, places)
    p_value, tail = chance(model.p_value(data, threshold)), chance(posterior.prob_above(threshold))
    rows = [
        [
            "Best guess",
            classical(mle, "makes these data likeliest"),
            bayesian(mean, _other_guesses(posterior, scenario)),
        ],
        [
            "Interval",
            classical(wald, f"Wald's rule aims to hit in {level} of repeats"),
            bayesian(credible, f"{pair.symbol} is in here with probability {level}"),
        ],
        [
            f"Is {pair.beyond(scenario)}?",
            classical(
                f"p-value {p_value}",
                f"how often {null} gives data this high, not how likely it is",
            ),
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
        caution("The Wald interval degenerates: it has no width at all.", when=low == high),
        caution("The Wald interval takes in impossible values.", when=low < least or high > most),
    ]
    caption = (
        f"{pair.premises(scenario)} Classical: {mle}; Wald interval {wald}; p-value {p_value}. "
        f"Bayesian: {mean}; credible interval {credible}; P({pair.beyond(scenario)}): {tail}."
    )
    return Screen([], [figure], blocks, Layout.TALL_TABLE, caption=unmarked(at_rest(caption)))


def _numbers(pair: Pair, scenario: Scenario) -> dict[str, Any]:
    model = pair.model(scenario.at_rest)
    prior, data, posterior = pair.needing_data(scenario)
    return {
        "estimate": data.estimate,
        "wald_interval": model.confidence_interval(data, scenario["level"]),
        "p_value": model.p_value(data, scenario["threshold"]),
        "log10_bayes_factor": model.log10_bayes_factor(prior, data, scenario["threshold"]),
        "posterior": summary(posterior, scenario),
    }


def _code(pair: Pair, scenario: Scenario) -> Code:
    model = pair.model(scenario.at_rest)
    (prior, data, posterior), formulas = pair.needing_data(scenario), pair.formulas
    bayesian = headline_code(pair.code(model, prior, data), posterior, scenario)
    factor = [formulas.evidence, _FACTOR] if prior.proper else []
    return script(scenario, bayesian, formulas.likelihood, formulas.classical, _PRINTS, *factor)


def classical_view(pair: Pair) -> SharedView:
    return SharedView(
        "classical",
        "Classical",
        partial(draw_classical, pair),
        live=PRIOR_SLIDERS,
        starts_group=True,
        numbers=partial(_numbers, pair),
        code=partial(_code, pair),
    )
