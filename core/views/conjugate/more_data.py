"""Two analysts who disagree, as the data grow."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.bayes.distributions.base import Parametric, Real
from core.bayes.models.base import Data
from core.bayes.sensitivity import size_to_agree
from core.charts.densities import Curve, VerticalLine, vertical_lines
from core.charts.inks import Ink
from core.charts.marks import Axis, Figure, dots, items, label, line, log_axis
from core.limits import MAX_COUNT
from core.scenarios.fields import Number
from core.scenarios.stops import Stops, by_ratio
from core.scenarios.values import Key, Values
from core.screens.blocks import inked, note, weight_bar
from core.screens.page import Code, Row
from core.screens.screen import Screen, Stat
from core.text import (
    at_rest,
    choose,
    fixed,
    places_of,
    unmarked,
)
from core.views.common.reproduce import MEAN, SharedView, script, section
from core.views.common.settings import (
    PRIOR_SLIDERS,
)
from core.views.common.summaries import estimate_of, named, summary
from core.views.conjugate.analysis import Analysis, analysing
from core.views.conjugate.rivals import RIVAL_MEAN, RIVAL_STRENGTH, Rivals

_MORE, _GAP = Key[Real]("more"), Key[float]("gap")


def _sizes(data: Data) -> tuple[float, float]:
    """Powers of ten, from below the user's own amount of data to far beyond it."""
    size = float(data.size) or 1.0
    least, most = 10 ** np.floor(np.log10(size)), 10 ** np.ceil(np.log10(500 * size))
    return min(1.0, float(least)), float(np.clip(most, 10_000, MAX_COUNT))


def _rival(analysis: Analysis) -> Parametric:
    scenario, model = analysis.scenario, analysis.model
    return model.prior(mean=scenario[RIVAL_MEAN], strength=scenario[RIVAL_STRENGTH])


def draw_more_data(analysis: Analysis) -> Screen:
    analysis.require_data()
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    prior, data = analysis.prior, analysis.data
    rival, n = _rival(analysis), scenario[_MORE]
    imagined = model.resized(data, n)
    yours, theirs = (
        model.update(prior, imagined),
        model.update(rival, imagined),
    )
    side = np.where(yours.centre > theirs.centre, 1.0, -1.0)
    curves = [Curve(Ink.RIVAL, theirs, "rival", -side), Curve(Ink.POSTERIOR, yours, "you", side)]
    lines = [VerticalLine(Ink.ESTIMATE, data.estimate, example.estimate)]
    merging = analysis.figures("Your posterior and your rival's.", curves, lines, zoom=False)

    enough = size_to_agree(model, prior, rival, data, scenario[_GAP])
    sizes = [*_sizes(data), float(scenario.at_rest[_MORE])]
    x = log_axis(min(sizes), max(sizes), f"{example.unit}s")
    logs = items(np.linspace(x.low, x.high, 25))
    paths = [
        model.update(belief, model.resized(data, 10**logs)).centre for belief in (rival, prior)
    ]
    bottom, top = analysis.window
    starts = np.broadcast_arrays(*(path[0] for path in paths))
    y = Axis(np.fmin(bottom, np.fmin(*starts)), np.fmax(top, np.fmax(*starts)), "posterior mean")
    marks = vertical_lines(
        [VerticalLine(Ink.THIRD, np.log10(np.maximum(enough, min(sizes))), "agreed")],
        x,
        y.high,
        y.low,
    )
    # The names turn away from each other, unless the lower one would land on the axis.
    cramped = np.fmin(*starts) - y.low < 0.05 * (y.high - y.low)
    close = np.abs(starts[0] - starts[1]) < 0.08 * (y.high - y.low)
    upper = starts[0] > starts[1]
    for c, path, above in zip(curves, paths, (upper, ~upper), strict=True):
        lift = np.where(above, 1.6 + 1.1 * (cramped & close), np.where(cramped, 1.0, -1.6))
        marks += [line(c.ink, logs, path, name=c.name), dots(c.ink, np.log10(n), c.of.centre)]
        marks.append(label(c.ink, x.low, path[0], c.name, side=1, lift=lift))
    closing = Figure("The two posterior means close in as the data grow.", x, y, marks)

    places, gap = np.maximum(places_of(yours), places_of(theirs)), scenario.text(_GAP)
    agreement = f"From this many on, the two posterior means differ by less than {gap}."
    stats = [
        Stat("Your mean", fixed(yours.mean, places), "Your posterior mean after this much data."),
        Stat("Rival's mean", fixed(theirs.mean, places), "From the same data.", Ink.RIVAL),
        Stat(
            f"Within {gap} of each other",
            choose(enough == 0, "already", f"after {example.units(enough)}"),
            agreement,
            Ink.THIRD,
        ),
    ]
    story = (
        f"You start from {inked(Ink.PRIOR, named(prior))}, your rival from "
        f"{inked(Ink.RIVAL, named(rival))}. Both see {example.units(n)}, with the "
        f"{example.estimate} kept at {estimate_of(model, data)}."
    )
    blocks = [weight_bar(model.prior_weight(prior, imagined), example.weighed_by), note(story)]
    screen = Screen(stats, [*merging, closing], blocks)
    return replace(screen, caption=f"{unmarked(at_rest(story))} {screen.headline}.")


def _numbers(analysis: Analysis) -> dict[str, Any]:
    analysis.require_data()
    scenario, model = analysis.scenario, analysis.model
    prior, data = analysis.prior, analysis.data
    rival, imagined = _rival(analysis), model.resized(data, scenario[_MORE])
    return {
        "n": imagined.size,
        "posterior": summary(model.update(prior, imagined), scenario),
        "rival": summary(model.update(rival, imagined), scenario),
        "prior_weight": model.prior_weight(prior, imagined),
        "n_to_agree": size_to_agree(model, prior, rival, data, scenario[_GAP]),
    }


def _code(analysis: Analysis) -> Code:
    analysis.require_data()
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    prior, data = analysis.prior, analysis.data
    rival, imagined = _rival(analysis), model.resized(data, scenario[_MORE])
    cases = (
        section(name, example.code(belief, imagined), MEAN)
        for name, belief in (("You", prior), ("Your rival", rival))
        if model.update(belief, imagined).proper
    )
    return script(scenario, *cases)


def more_data_view(
    rivals: Rivals, mean: Number[Real], strength: Number[Real], least: float
) -> SharedView:
    """`least` is the smallest amount of data that there can be."""
    example = rivals.example

    def of_rival(field: Number[Real], key: Key[float], label: str) -> Number[Real]:
        help = f"The other analyst's prior {label}."
        return rivals.on_scale(replace(field, name=key.name, label=label, help=help, stops=()))

    def stops(values: Values) -> Stops:
        low, high = _sizes(example.given(values).data(values))
        return by_ratio(low, high, whole=low == 1)

    help = f"Imagine this many {example.unit}s in all, with the {example.estimate} unchanged."
    more = Number(_MORE.name, f"{example.unit.capitalize()}s", None, help, low=least, stops=stops)
    help = "The two agree once their posterior means are this close."
    gap = Number(_GAP.name, "Agree within", None, help, low=1e-12)
    rival = of_rival(mean, RIVAL_MEAN, "mean"), of_rival(strength, RIVAL_STRENGTH, "strength")
    rows: list[Row] = [rivals.on_scale(more), ("Rival", *rival), rivals.on_scale(gap)]
    return SharedView(
        "more",
        "More data",
        analysing(example, draw_more_data),
        live=[*PRIOR_SLIDERS, _MORE.name],
        rows=rows,
        numbers=analysing(example, _numbers),
        code=analysing(example, _code),
    )
