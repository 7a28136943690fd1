"""Today's posterior is tomorrow's prior, in any order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Parametric
from core.bayes.models.base import Data
from core.bayes.numerics.rounding import places_showing, to_places
from core.charts.densities import Curve, VerticalLine
from core.charts.inks import Ink
from core.charts.marks import Axis, Figure, area, dots, items, label, line, rules
from core.limits import MAX_COUNT
from core.scenarios.fields import Choice, ListOf, Number, Observations
from core.scenarios.form import Scenario
from core.scenarios.numbers import write_number
from core.scenarios.values import Key
from core.screens.blocks import inked, note
from core.screens.page import Action, Changes, Code
from core.screens.screen import Screen, Stat, Unanswerable
from core.text import fixed, places_of
from core.views.common.reproduce import SharedView, headline_code, script
from core.views.common.settings import (
    LEVEL,
    PRIOR_SLIDERS,
    generator,
    interval_of,
    level_name,
    next_seed,
)
from core.views.common.summaries import interval_stat, mean_stat, named, summary
from core.views.conjugate.analysis import Analysis, AnyExample, analyse
from core.views.conjugate.hidden_value import HIDDEN, Sealed, hidden_value

_ADDED = Key[tuple[tuple[float, ...], ...]]("added")
_ORDER: Number = Number("order", "Order", "0", "", whole=True)
_TRUTH = Choice("truth", "Hidden value", "hidden", "", {"hidden": "", "shown": ""})

_MOST_BATCHES = 200
_PIECES = 10
"""The page's own data come in at most so many batches."""
_TRACED = 20
_FADING = 5
_HIDING, _SPLITTING, _SIMULATING, _NUISANCE = range(4)
"""Each has its own stream of random numbers."""


def _hidden(analysis: Analysis) -> float:
    return hidden_value(analysis, generator(analysis.scenario, _HIDING))


def _revealed(analysis: Analysis) -> float:
    return _hidden(analysis) if analysis.scenario[_TRUTH] == "shown" else np.nan


def _batches(observations: Observations | None, analysis: Analysis) -> list[Data]:
    """In the order they came: the page's own data, in pieces, and then what was added."""
    model, scenario, size = analysis.model, analysis.scenario, float(analysis.data.size)
    if observations and (listed := scenario[observations]):
        own = list(map(model.summarise, np.array_split(listed, min(len(listed), _PIECES))))
    elif size >= 2 and size.is_integer():
        sizes = np.diff(np.linspace(0, size, min(int(size), _PIECES) + 1).round())
        own = model.split(generator(scenario, _SPLITTING), analysis.data, sizes)
    else:
        own = [analysis.data] if size else []
    return [*own, *map(analysis.example.batch, scenario[_ADDED])]


def _running(analysis: Analysis, batches: Sequence[Data]) -> list[Data]:
    """No data, and then all the data so far after each batch."""
    so_far = list(accumulate(batches, analysis.model.combine, initial=analysis.model.no_data))
    if so_far[-1].size > MAX_COUNT:
        units = f"{MAX_COUNT:,.0f} {analysis.example.unit}s"
        raise Unanswerable(f"With what was added there are more than {units}.")
    return so_far


def _evenly(analysis: Analysis, so_far: Sequence[Data], most: int) -> list[int]:
    """Steps to draw: the first, the last, and any between that have a likelihood to show."""
    last = len(so_far) - 1
    between = sorted({*np.linspace(0, last, most).round().astype(int).tolist()} - {0, last})
    telling = [step for step in between if analysis.model.likelihood(so_far[step]).proper]
    return [0, *telling, last] if last else [0]


def _along(analysis: Analysis, so_far: Sequence[Data]) -> tuple[Array, Parametric]:
    """The size of the data and the posterior at some of the steps, as items."""
    steps = _evenly(analysis, so_far, _TRACED)
    data = analysis.model.from_totals(*map(items, np.transpose([so_far[i].totals for i in steps])))
    return data.size, analysis.model.update(analysis.prior, data)


def _trace(
    analysis: Analysis, so_far: Sequence[Data], unshuffled: Sequence[Data], truth: float
) -> Figure:
    example, scenario = analysis.example, analysis.scenario
    n, along = _along(analysis, so_far)
    [(low, high)], means = along.interval(scenario[LEVEL]), along.centre
    ends = [*analysis.window, truth]
    bottom, top = np.fmin(np.nanmin(ends), low[-1]), np.fmax(np.nanmax(ends), high[-1])
    # An early interval far off the chart would take all the digits that points are sent with.
    low, high = np.clip([low, high], bottom - 20 * (top - bottom), top + 20 * (top - bottom))
    end = float(n[-1, 0]) or 1.0
    marks = [
        area(Ink.POSTERIOR, n, high, low, name=f"{level_name(scenario)} central interval"),
        line(Ink.POSTERIOR, n, means, name="posterior mean"),
        dots(Ink.POSTERIOR, n[-1, 0], means[-1]),
        rules(Ink.THIRD, 0.0, truth, end, truth, width=2),
        label(Ink.THIRD, end, truth, f"hidden {example.symbol}", side=-1),
    ]
    if scenario[_ORDER]:
        n, first = _along(analysis, unshuffled)
        marks.insert(1, line(Ink.GREY, n, first.centre, width=2, name="first order"))
    about = "The posterior mean and its interval, which narrows as the data come in."
    x = Axis(0.0, end, f"{example.unit}s so far")
    return Figure(about, x, Axis(bottom, top, example.symbol), marks)


def draw_steps(observations: Observations | None, analysis: Analysis) -> Screen:
    example, scenario, prior = analysis.example, analysis.scenario, analysis.prior
    batches = _batches(observations, analysis)
    so_far = unshuffled = _running(analysis, batches)
    last, everything = len(batches), unshuffled[-1]
    if order := int(scenario[_ORDER]):
        shuffled = [batches[i] for i in generator(scenario, _SPLITTING, order).permutation(last)]
        so_far = [*_running(analysis, shuffled)[:-1], everything]  # the same but for rounding

    def at(step: int) -> Parametric:
        return analysis.model.update(prior, so_far[step])

    posterior, truth = at(last), _revealed(analysis)
    pieces = interval_of(posterior, scenario)
    curves = [analysis.as_drawn(Curve(Ink.PRIOR, prior, "prior", -1.0, leads=False))]
    for step in _evenly(analysis, so_far, _FADING + 1)[1:-1]:
        fading = 0.15 + 0.35 * step / last
        curves.append(
            Curve(Ink.POSTERIOR, at(step), "", leads=False, style={"opacity": fading, "width": 1.5})
        )
    curves.append(Curve(Ink.POSTERIOR, posterior, "now", shaded=pieces))
    about = "The latest posterior, with earlier ones fading behind it."
    lines = [VerticalLine(Ink.THIRD, truth, f"hidden {example.symbol}")]
    figure = analysis.figures(about, curves, lines)[-1]

    # In their own order, the page's data count as one link of the chain.
    links = range(1 if order else max(last - len(scenario[_ADDED]), 1), last + 1)
    chain = [inked(Ink.PRIOR, named(prior)), *["…"] * (len(links) > 3)]
    chain += [named(at(step)) for step in links[-3:-1]]
    chain += [inked(Ink.POSTERIOR, named(posterior))] * bool(last)
    moral = "Another order, the same end:" if order else "The same as"
    stats = [mean_stat(posterior), interval_stat(posterior, pieces, scenario)]
    if not np.isnan(truth):
        help = "The value that simulated observations come from."
        stats.append(
            Stat(f"Hidden {example.symbol}", fixed(truth, places_of(posterior)), help, Ink.THIRD)
        )
    story = f"{' → '.join(chain)}. {moral} {example.describe_data(everything)} at once."
    story += f" The dashed curve is the prior{analysis.drawn_as}." * bool(analysis.drawn_as)
    figures = [figure, _trace(analysis, so_far, unshuffled, truth)]
    screen = Screen(stats, figures, [note(story if last else "Add an observation.")])
    return replace(
        screen, caption=f"{analysis.premises(everything, drawn=True)} {screen.headline}."
    )


def _at_the_end(observations: Observations | None, analysis: Analysis) -> Analysis:
    return replace(analysis, data=_running(analysis, _batches(observations, analysis))[-1])


def _enough(example: AnyExample, observations: Observations | None, scenario: Scenario) -> Analysis:
    """What the page's own data lack for an answer, the added batches may supply."""
    analysis = analyse(example, scenario, in_part=True)
    lacking = analysis.example.lacking(scenario.at_rest)
    if lacking and not _at_the_end(observations, analysis).likelihood.proper:
        raise Unanswerable(lacking)
    return analysis


def _numbers(observations: Observations | None, analysis: Analysis) -> dict[str, Any]:
    end = _at_the_end(observations, analysis)
    posterior = summary(end.posterior, end.scenario)
    return {"n": end.data.size, "posterior": posterior, "hidden": _revealed(analysis)}


def _code(observations: Observations | None, analysis: Analysis) -> Code:
    end = _at_the_end(observations, analysis)
    start = end.example.code(end.prior, end.data)
    return script(end.scenario, headline_code(start, end.posterior, end.scenario))


def _simulated_batch(analysis: Analysis, theta: float, size: int) -> str:
    """As it would be typed, with two digits more than matter."""
    scenario, model, belief = analysis.scenario, analysis.model, analysis.prior
    if analysis.data.size:  # like the hidden value, any other unknown follows the data alone
        belief = model.update(model.prior(mean=theta, strength=0.0), analysis.data)
    model = model.with_nuisance_drawn(generator(scenario, _NUISANCE), belief, theta)
    data = model.simulate(generator(scenario, _SIMULATING, len(scenario[_ADDED])), theta, size)
    totals = np.array([total for total in data.totals if not np.isnan(total)])
    places = np.maximum(places_of(model.likelihood(data)) + 2, places_showing(totals, 4))
    return ":".join(map(write_number, to_places(totals, places).tolist()))


def _actions(example: AnyExample, field: Sealed, scenario: Scenario) -> list[Action]:
    try:
        analysis = analyse(example, scenario)
    except Unanswerable:
        return []
    added = [item for item in scenario.text(_ADDED).split(",") if item]
    # Once the hidden value has been used or seen, the link holds it, whatever else changes.
    kept = field.sealed(_hidden(analysis))

    def listing(batches: Sequence[str]) -> Changes:
        return {_ADDED.name: ",".join(batches), _ORDER.name: None}

    def simulated(size: int) -> Changes:
        batch = _simulated_batch(analysis, field.read(kept), size)
        return {**listing([*added, batch]), HIDDEN.name: kept}

    symbol, hidden = example.symbol, scenario[_TRUTH] == "hidden"
    one_more = f"One more {example.unit}, from a hidden {symbol}."
    truth = {_TRUTH.name: "shown" if hidden else None, HIDDEN.name: kept}
    afresh = dict.fromkeys(key.name for key in (_ADDED, _ORDER, _TRUTH, HIDDEN))
    shuffle = {_ORDER.name: str(int(scenario[_ORDER]) + 1)}
    return [
        *(Action(f"+ {name}", listing([*added, item])) for name, item in example.buttons.items()),
        Action("Simulate 1", partial(simulated, 1), one_more, primary=True),
        *(Action(f"Simulate {size}", partial(simulated, size)) for size in (10, 100)),
        Action(f"{'Reveal' if hidden else 'Hide'} {symbol}", truth),
        Action("Shuffle", shuffle, "The same data, reordered."),
        Action("Undo", listing(added[:-1])),
        Action(
            "Start over",
            {**afresh, **next_seed(scenario)},
            f"Drop what was added, and hide a new {symbol}.",
        ),
    ]


def steps_view(
    example: AnyExample, threshold: Number, observations: Observations | None
) -> SharedView:
    """The hidden value has the limits of `threshold`. `observations` lists the page's data."""
    help = (
        f"After the page's data: single {example.unit}s, or batches as SUM:SIZE such as 21:30. "
        "Where only a total is known, the order within the page's data is drawn at random. "
        f"{example.batch_help}"
    ).strip()
    label = f"More batches, as {example.batch_sum}:{example.unit}s"
    added = ListOf(_ADDED.name, label, "", help, example.read_batch, least=0, most=_MOST_BATCHES)
    hidden = Sealed(HIDDEN.name, "Hidden value", None, "", threshold)
    enough = partial(_enough, example, observations)
    return SharedView(
        "steps",
        "Step by step",
        lambda scenario: draw_steps(observations, enough(scenario)),
        live=PRIOR_SLIDERS,
        data_rows=[added],
        actions=partial(_actions, example, hidden),
        unseen=[_ORDER, _TRUTH, hidden],
        numbers=lambda scenario: _numbers(observations, enough(scenario)),
        code=lambda scenario: _code(observations, enough(scenario)),
    )
