"""What the next observations will be, before and after the data."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Distribution, Parametric, Real, floats
from core.bayes.distributions.discrete import Discrete
from core.charts.densities import Curve, covering_axis, densities
from core.charts.inks import PENS, Ink
from core.charts.marks import Axis, Figure, Mark, area, dots, items, label, line, rects
from core.scenarios.fields import Number
from core.screens.blocks import inked, note
from core.screens.page import Code
from core.screens.screen import Screen, Stat
from core.text import bold, choose, fixed, places_of
from core.views.common.reproduce import SharedView, given, printing, script, section
from core.views.common.settings import (
    FUTURE,
    PRIOR_SLIDERS,
    generator,
    run_again,
)
from core.views.common.summaries import lacks_mean, sd_of
from core.views.conjugate.analysis import Analysis, AnyExample, analysing

_MOST_BARS = 45
_EVENLY = items(np.linspace(0, 1, 40))
_CLOSER_AT_THE_ENDS = np.sin(_EVENLY * np.pi / 2) ** 2
"""For a vague prior's predictive, which may be steep there."""
_STORIES = 4
_LARGEST_SIMULATED = 1e15
"""Beyond this total, floats no longer hold every whole number."""
_DWARFED = 10
"""A curve that is this many times narrower or lower than its chart gets a close-up."""
_FAR_TICKS = (50, 100, 200, 500, 1000, 2000, 5000)
"""For a chart of bars whose axis gives way during a drag."""
_PRINTS = printing("predictive mean and sd", "*predicted", "predicted")


def _named_at_peak(
    ink: Ink, name: str, outcomes: Array, chances: Array, x: Axis, top: Array, side: Real
) -> Mark:
    outcomes, chances = np.broadcast_arrays(outcomes, np.nan_to_num(chances, nan=-1.0))
    # The slight tilt puts the name of a flat line in its middle.
    tilt = 1 - 1e-6 * np.abs(items(np.linspace(-1, 1, len(chances))))
    best, frames = (chances * tilt).argmax(axis=0), np.arange(chances.shape[1])
    at, height = outcomes[best, frames], chances[best, frames]
    at = np.where((height >= 0) & (x.low <= at) & (at <= x.high), at, np.nan)
    return label(ink, at, np.minimum(height, 0.95 * top), name, side=side, lift=1.3)


def _outcomes(of: Distribution, along: Array, low: Real = 0.0, high: Real = np.inf) -> Array:
    """Counts, as items, at the shares `along` of the part of its span from `low` to `high`."""
    start, end = of.span()
    start, end = np.maximum(start, np.ceil(low)), np.minimum(end, np.floor(high))
    width = np.where(end < start, np.nan, end - start)
    return floats(np.rint(start + along * width))


def _chart(
    before: Distribution,
    after: Distribution,
    early: Array,
    late: Array,
    x: Axis,
    *,
    bars: bool = False,
    tallest: float = np.inf,
) -> Figure:
    """The predictives at the outcomes `early` and `late`.

    The prior's runs off the top where it is over `tallest` times as high as the posterior's.
    """
    prior, posterior = before.density(early), after.density(late)
    peak = posterior.max(axis=0)
    top = 1.2 * np.fmax(peak, np.minimum(prior.max(axis=0), tallest * np.fmax(peak, 1e-300)))
    marks = [line(Ink.PRIOR, early, prior, name="before the data")]
    if bars:
        marks.append(dots(Ink.PRIOR, early, prior, 35))
        marks.append(
            rects(Ink.POSTERIOR, late - 0.4, late + 0.4, posterior, opacity=0.5, name="after")
        )
    else:
        marks += [
            area(Ink.POSTERIOR, late, posterior),
            line(Ink.POSTERIOR, late, posterior, name="after"),
        ]
    side = np.where(before.centre > after.centre, 1.0, -1.0)
    marks.append(_named_at_peak(Ink.PRIOR, "before", early, prior, x, top, side))
    marks.append(_named_at_peak(Ink.POSTERIOR, "after", late, posterior, x, top, -side / 2))
    about = "The probability of each outcome, before and after the data."
    return Figure(about, x, Axis(0.0, top, "probability"), marks)


def _counts(before: Distribution, after: Discrete, likely: float, title: str) -> list[Figure]:
    """Both predictives whole: bars for a few outcomes; for many, a line through some of them.

    A chart of bars holds still up to the count `likely`.
    """
    whole = covering_axis([before.span(), after.span()], title)
    most = int(np.ceil(np.minimum(np.fmax(likely, np.ravel(whole.high)[0]), after.largest)))
    if most <= _MOST_BARS:
        late, end = items(np.arange(most + 1)), np.fmax(most, whole.high)
        ticks = [*range(0, most + 1, 1 if most <= 15 else 5), *_FAR_TICKS]
        x = Axis(-0.6, end + 0.6, title, {k: str(k) for k in ticks})
        return [_chart(before, after, np.rint(late * end / most), late, x, bars=True)]
    late = _outcomes(after, _EVENLY)
    figure = _chart(before, after, _outcomes(before, _CLOSER_AT_THE_ENDS), late, whole)
    low, high = after.span()
    narrow = np.subtract(whole.high, whole.low) > _DWARFED * (high - low)
    flat = figure.y.high > _DWARFED * after.density(late).max(axis=0)
    if not np.ravel(narrow | flat)[0]:
        return [figure]
    x = covering_axis([(low, high)], f"Close-up: {title}")
    near = _chart(before, after, _outcomes(before, _EVENLY, low, high), late, x, tallest=2)
    return [figure, replace(near, about="A close-up of the same.")]


def _stories(analysis: Analysis, belief: Parametric, predictive: Distribution) -> str:
    """A few runs of the two layers: draw the unknown, then data from it."""
    scenario, model = analysis.scenario, analysis.model
    size, draws = scenario[FUTURE], []
    rng = generator(scenario)
    start = rng.bit_generator.state
    for frame in belief.one_by_one():
        rng.bit_generator.state = start  # each frame draws what its own link would
        thetas = frame.draw(rng, _STORIES) if frame.proper else np.full(_STORIES, np.nan)
        outcomes = thetas * np.nan
        if np.abs(thetas).max() * size < _LARGEST_SIMULATED:
            ready = model.with_nuisance_drawn(rng, frame, thetas)
            outcomes = ready.simulate(rng, thetas, size).outcome
        draws.append((thetas, outcomes))
    places, decimals = (np.maximum(places_of(of) - 1, 1) for of in (belief, predictive))
    decimals *= not isinstance(predictive, Discrete)
    return ";\N{EM SPACE}".join(
        f"{fixed(theta, places)}\u00a0→\u00a0{bold(fixed(outcome, decimals))}"
        for theta, outcome in np.array(draws).transpose(2, 1, 0)
    )


def _expected(outcome: str, when: str, predictive: Distribution, ink: Ink) -> Stat:
    places = places_of(predictive)
    help = f"The mean prediction {when} the data. Its sd adds chance to doubt about the unknown."
    mean, aside = fixed(predictive.mean, places), sd_of(predictive, places)
    if (meanless := lacks_mean(predictive)).any():
        mean = choose(meanless, "no mean", mean)
        aside = choose(meanless, f"median {fixed(predictive.centre, places)}", aside)
    return Stat(f"Expected {outcome}, {when}", mean, help, ink, aside, stage=PENS[ink].stage)


def draw_predict(analysis: Analysis) -> Screen:
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    prior, posterior = analysis.prior, analysis.posterior
    size = scenario[FUTURE]
    before, after = model.predictive(prior, size), model.predictive(posterior, size)
    title, window = example.outcome_title(size), example.outcome_window(analysis.window, size)
    if isinstance(after, Discrete):
        figures = _counts(before, after, window[1], title)
    else:
        side = np.where(before.centre > after.centre, 1.0, -1.0)
        curves = [Curve(Ink.PRIOR, before, "before the data", side, leads=False, whole=True)]
        curves.append(Curve(Ink.POSTERIOR, after, "after", shaded=[(-np.inf, np.inf)]))
        about = "The predictive density, before and after the data."
        figures = densities(about, curves, window=window, title=title)

    stats, blocks = [], []
    for when, ink, belief, predictive in (
        ("before", Ink.PRIOR, prior, before),
        ("after", Ink.POSTERIOR, posterior, after),
    ):
        stats.append(_expected(example.outcome, when, predictive, ink))
        layers = f"Draw {example.symbol} from the {inked(ink, ink)}, then {example.outcome}"
        stories = f"{layers}: {_stories(analysis, belief, predictive)}"
        nothing = f"The {inked(ink, ink)} is improper, so it predicts nothing."
        blocks.append(note(choose(belief.proper, stories, nothing)))
    screen = Screen(stats, figures, blocks)
    return replace(screen, caption=f"{analysis.premises()} {screen.headline}.")


def _numbers(analysis: Analysis) -> dict[str, Any]:
    scenario, model = analysis.scenario, analysis.model
    prior, posterior = analysis.prior, analysis.posterior
    before, after = (model.predictive(belief, scenario[FUTURE]) for belief in (prior, posterior))
    return {
        "before": {"mean": before.mean, "sd": before.sd},
        "after": {"mean": after.mean, "sd": after.sd},
    }


def _code(analysis: Analysis) -> Code:
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    prior, data = analysis.prior, analysis.data
    cases = (
        section(
            f"{when} the data", example.code(prior, seen), analysis.formulas.predictive, _PRINTS
        )
        for when, seen in (("Before", model.no_data), ("After", data))
        if model.update(prior, seen).proper
    )
    return script(scenario, given(future=scenario[FUTURE]), *cases)


def predict_view(example: AnyExample, future: Number) -> SharedView:
    return SharedView(
        "predict",
        "Predict",
        analysing(example, draw_predict),
        live=PRIOR_SLIDERS,
        rows=[future],
        actions=run_again,
        numbers=analysing(example, _numbers),
        code=analysing(example, _code),
    )
