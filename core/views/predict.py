"""What the next observations will be, before and after the data."""

from functools import partial

import numpy as np

from ..bayes.distribution import Array, Conjugate, Predictive, Real, Sample
from ..bayes.normal import NextAverage
from ..charts.densities import Curve, covering_axis
from ..charts.marks import Axis, Figure, Mark, area, dots, items, label, line, rects
from ..scenarios.fields import Number
from ..scenarios.form import Scenario
from ..screens.page import View
from ..screens.screen import Screen, Stat, inked, note
from ..text import fixed, places_for, places_of
from .pair import Pair
from .settings import PRIOR_SLIDERS, generator, run_again
from .summaries import one_by_one

_MOST_BARS = 45
_POINTS = 40
_STORIES = 4


def _named_at_peak(
    ink: str, name: str, outcomes: Array, chances: Array, x: Axis, top: Array, side: Real
) -> Mark:
    outcomes, chances = np.broadcast_arrays(outcomes, np.nan_to_num(chances, nan=-1.0))
    best, frames = chances.argmax(axis=0), np.arange(chances.shape[1])
    at, height = outcomes[best, frames], chances[best, frames]
    at = np.where((height >= 0) & (x.low <= at) & (at <= x.high), at, np.nan)
    return label(ink, at, np.minimum(height, 0.95 * top), name, side=side, lift=1.3)


def _counts(before: Predictive, after: Predictive, most: float, title: str) -> Figure:
    """Bars for a few outcomes; for many, a line through some of them."""
    if most <= _MOST_BARS:
        early = late = items(np.arange(most + 1))
        step = 1 if most <= 15 else 5
        x = Axis(-0.6, most + 0.6, title, {k: str(k) for k in range(0, int(most) + 1, step)})
    else:
        along, (low, high) = items(np.linspace(0, 1, _POINTS)), after.span()
        x = covering_axis([(np.maximum(2 * low - high, 0), high), (low, high + 1)], title)
        start, end = before.span()
        start, end = np.fmax(start, np.ceil(x.low)), np.fmin(end, x.high)
        early, late = np.rint(start + along * (end - start)), np.rint(low + along * (high - low))
    prior, posterior = before.density(early), after.density(late)
    top = 1.2 * np.fmax(
        posterior.max(axis=0), np.minimum(prior.max(axis=0), 2 * posterior.max(axis=0))
    )
    marks = [line("prior", early, prior, name="before the data")]
    if most <= _MOST_BARS:
        marks.append(dots("prior", early, np.where(prior <= top, prior, np.nan), 35))
        marks.append(
            rects("posterior", late - 0.4, late + 0.4, posterior, opacity=0.5, name="after")
        )
    else:
        marks += [
            area("posterior", late, posterior),
            line("posterior", late, posterior, name="after"),
        ]
    side = np.where(before.mean > after.mean, 1.0, -1.0)
    marks.append(_named_at_peak("prior", "before", early, prior, x, top, side))
    marks.append(_named_at_peak("posterior", "after", late, posterior, x, top, -side / 2))
    about = "The probability of each outcome, before and after the data."
    return Figure(about, x, Axis(0.0, top, "probability"), marks)


def _stories(pair: Pair, scenario: Scenario, belief: Conjugate, data: Sample, average: bool) -> str:
    """A few runs of the two layers: draw the unknown, then data from it."""
    size, draws = scenario["future"], []
    for frame in one_by_one(belief):
        rng = generator(scenario)
        thetas = frame.draw(rng, _STORIES) if frame.proper else np.full(_STORIES, np.nan)
        possible = frame.proper and np.abs(thetas).max() * size < 1e15
        draws.append((thetas, data.simulate(rng, thetas, size) if possible else thetas * np.nan))
    places = np.maximum(places_of(belief) - 1, 1)
    per, decimals = (size, places) if average else (1, 0)
    return ";&emsp;".join(
        f"{fixed(theta, places)} → <b>{fixed(total / per, decimals)}</b>"
        for theta, total in np.array(draws).transpose(2, 1, 0)
    )


def draw_predict(pair: Pair, scenario: Scenario) -> Screen:
    prior, data, posterior = pair.updating(scenario)
    size = scenario["future"]
    before, after = prior.predictive(data, size), posterior.predictive(data, size)
    title = f"{pair.outcome} in the next {pair.units(size).removeprefix('1 ')}"
    if isinstance(before, NextAverage) and isinstance(after, NextAverage):
        side = np.where(before.mean > after.mean, 1.0, -1.0)
        curves = [Curve("prior", before.curve, "before the data", side, leads=False)]
        curves.append(Curve("posterior", after.curve, "after", shaded=[(-np.inf, np.inf)]))
        about = "The predictive density, before and after the data."
        figure = pair.figures(about, curves, [], scenario, title=title)[-1]
    else:
        likely = 2 * pair.window(scenario.at_rest)[1] * size + 1
        likely = max(likely, np.ravel(after.mean + 3 * after.sd)[0])
        figure = _counts(before, after, np.ceil(min(likely, posterior.support[1] * size)), title)

    def expected(when: str, predictive: Predictive, ink: str) -> Stat:
        places = places_for(predictive.mean, predictive.sd)
        help = (
            f"The mean prediction {when} the data. Its sd adds chance to doubt about the unknown."
        )
        aside = f"sd {fixed(predictive.sd, places)}"
        return Stat(
            f"Expected {pair.outcome}, {when}", fixed(predictive.mean, places), help, ink, aside
        )

    blocks = [
        note(
            f"Draw {pair.symbol} from the {inked(ink, ink)}, then {pair.outcome}: "
            + _stories(pair, scenario, belief, data, not after.discrete)
        )
        for ink, belief in (("prior", prior), ("posterior", posterior))
    ]
    stats = [expected("before", before, "prior"), expected("after", after, "posterior")]
    return Screen(stats, [figure], blocks)


def predict_view(pair: Pair, future: Number) -> View:
    draw = partial(draw_predict, pair)
    return View("predict", "Predict", draw, live=PRIOR_SLIDERS, rows=[future], actions=run_again)
