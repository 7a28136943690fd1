"""The classical answer beside the Bayesian one, each with what it means."""

from functools import partial

import numpy as np

from ..bayes.distribution import Conjugate
from ..charts.densities import covering_axis, posts, reach
from ..charts.marks import Axis, Figure, dots, label, rules
from ..scenarios.form import Scenario
from ..screens.page import View
from ..screens.screen import Screen, caution, inked, table
from ..text import chance, choose, fixed, literal, places_of, power_of_ten, region
from .pair import Pair
from .settings import PRIOR_SLIDERS, generator, interval_of, level_name
from .summaries import one_by_one

_DRAWS = 1000


def _other_guesses(posterior: Conjugate, scenario: Scenario) -> str:
    modes, averages = [], []
    for frame in one_by_one(posterior):
        peaks = frame.modes()
        modes.append(peaks[0] if len(peaks) == 1 else np.nan)
        averages.append(frame.draw(generator(scenario), _DRAWS).mean() if frame.proper else np.nan)
    places = places_of(posterior)
    return (
        f"median {fixed(posterior.median, places)}, mode {fixed(np.array(modes), places)}, "
        f"mean of {_DRAWS:,} draws {fixed(np.array(averages), places)}"
    )


def draw_classical(pair: Pair, scenario: Scenario) -> Screen:
    prior, data, posterior = pair.needing_data(scenario)
    threshold, level = scenario["threshold"], level_name(scenario)
    (low, high), pieces = (
        data.confidence_interval(scenario["level"]),
        interval_of(posterior, scenario),
    )

    margin = 0.3 * (high - low)
    ranges = [(low - margin, high + margin), reach(posterior, 4), reach(data.likelihood(), 4)]
    x = covering_axis([*ranges, (pieces[0][0], pieces[0][1])], pair.axis_title)
    marks = [
        *posts([pair.threshold_post(scenario)], x, 1.0),
        rules("likelihood", low, 0.68, high, 0.68, width=6, name="confidence interval"),
        dots("likelihood", data.estimate, 0.68, 190, name="estimate"),
        label("likelihood", data.estimate, 0.68, f"{level} confidence", lift=2),
        *(
            rules("posterior", a, 0.24, b, 0.24, width=6, name="credible interval")
            for a, b in pieces
        ),
        dots("posterior", posterior.mean, 0.24, 190, name="posterior mean"),
        label("posterior", posterior.mean, 0.24, f"{level} credible", lift=2),
    ]
    about = "The confidence interval above the credible interval, as in the table."
    figure = Figure(about, x, Axis(0.0, 1.0, ticks={}), marks)

    def cell(ink: str, value: str, meaning: str) -> str:
        return f"{inked(ink, value)} <i>{meaning}</i>"

    classical, bayesian = partial(cell, "likelihood"), partial(cell, "posterior")
    places, own = places_of(posterior), places_of(data.likelihood())
    null = f"{pair.symbol} = {literal(scenario.text('threshold'))}"
    factor = prior.log10_bayes_factor(data, threshold)
    favoured = choose(factor >= 0, f"your prior over {null}", f"{null} over your prior")
    rows = [
        [
            "Best guess",
            classical(f"MLE {fixed(data.estimate, own)}", "makes these data likeliest"),
            bayesian(f"mean {fixed(posterior.mean, places)}", _other_guesses(posterior, scenario)),
        ],
        [
            "Interval",
            classical(region([(low, high)], own), f"Wald's rule aims to hit in {level} of repeats"),
            bayesian(region(pieces, places), f"{pair.symbol} is in here with probability {level}"),
        ],
        [
            f"Is {pair.beyond(scenario)}?",
            classical(
                f"p-value {chance(data.p_value(threshold))}",
                f"how often {null} gives data this high, not how likely it is",
            ),
            bayesian(chance(posterior.prob_above(threshold)), "the probability that it is"),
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
    return Screen([], [figure], blocks)


def classical_view(pair: Pair) -> View:
    draw = partial(draw_classical, pair)
    return View("classical", "Classical", draw, live=PRIOR_SLIDERS, starts_group=True)
