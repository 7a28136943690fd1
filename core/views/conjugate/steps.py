"""Today's posterior is tomorrow's prior, in any order."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Parametric, Real
from core.bayes.models.base import Data, Model
from core.bayes.numerics.rounding import to_places
from core.charts.densities import Curve, VerticalLine
from core.charts.inks import Ink
from core.charts.marks import Axis, Figure, area, dots, items, label, line, rules
from core.scenarios.fields import MAX_COUNT, Choice, ListOf, Number
from core.scenarios.form import Scenario
from core.scenarios.numbers import write_number
from core.screens.blocks import inked, note
from core.screens.page import Action, Changes, Code
from core.screens.screen import Screen, Stat, Unanswerable
from core.text import fixed, places_of
from core.views.common.reproduce import SharedView, headline_code, script
from core.views.common.settings import PRIOR_SLIDERS, generator, interval_of, level_name, next_seed
from core.views.common.summaries import interval_stat, mean_stat, named, summary
from core.views.conjugate.hidden_value import Sealed, hidden_value
from core.views.conjugate.pair import Pair, Updating

_MOST_BATCHES = 200
_PIECES = 10
_TRACED = 20
_FADING = 5
_HIDDEN, _SPLIT, _SIMULATED = range(3)


def _hidden(pair: Pair, scenario: Scenario) -> float:
    return hidden_value(pair, scenario, generator(scenario, _HIDDEN))


def _revealed(pair: Pair, scenario: Scenario) -> float:
    return _hidden(pair, scenario) if scenario["truth"] == "shown" else np.nan


def _batches(pair: Pair, scenario: Scenario, data: Data) -> tuple[Array, int]:
    """Rows of (sum, size) in the order they came, and how many make up the page's own data."""
    model = pair.model(scenario.at_rest)
    size = float(data.size)
    own: list[tuple[Real, Real]]
    if listed := scenario.values.get("data"):
        own = [
            (part.sum(), part.size) for part in np.array_split(listed, min(len(listed), _PIECES))
        ]
    elif size >= 2 and size.is_integer():
        sizes = np.diff(np.linspace(0, size, min(int(size), _PIECES) + 1).round())
        own = list(
            zip(
                (b.sum for b in model.split(generator(scenario, _SPLIT), data, sizes)),
                sizes,
                strict=True,
            )
        )
    else:
        own = [(data.sum, size)] if size else []
    return np.array([*own, *scenario["added"]], dtype=float).reshape(-1, 2), len(own)


def _after(model: Model[Parametric, Data], prior: Any, totals: Array) -> Parametric:
    """The posterior after each running total, as items."""
    return model.update(prior, model.from_totals(sum=totals[:, :1], size=totals[:, 1:]))


def _running(batches: Array) -> Array:
    return np.vstack([[0.0, 0.0], batches.cumsum(axis=0)])


def _everything(pair: Pair, model: Model[Parametric, Data], batches: Array) -> Data:
    """All batches as one sample."""
    total, size = _running(batches)[-1]
    if size > MAX_COUNT:
        raise Unanswerable(
            f"With what was added there are more than {MAX_COUNT:,.0f} {pair.unit}s."
        )
    return model.from_totals(sum=total, size=size)


def _thinned(totals: Array, most: int) -> Array:
    return totals.take(np.unique(np.linspace(0, len(totals) - 1, most).round().astype(int)), axis=0)


def _trace(
    pair: Pair, scenario: Scenario, totals: Array, unshuffled: Array, truth: float
) -> Figure:
    model = pair.model(scenario.at_rest)
    prior, _, _ = pair.updating(scenario)
    totals = _thinned(totals, _TRACED)
    along, n = _after(model, prior, totals), items(totals[:, 1])
    [(low, high)] = along.interval(scenario["level"])
    ends = [*pair.window(scenario.at_rest), truth]
    bottom, top = np.nanmin(ends), np.nanmax(ends)
    y = Axis(np.fmin(bottom, low[-1]), np.fmax(top, high[-1]), pair.symbol)
    end = float(n[-1, 0]) or 1.0
    marks = [
        area(Ink.POSTERIOR, n, high, low, name=f"{level_name(scenario)} central interval"),
        line(Ink.POSTERIOR, n, along.mean, name="posterior mean"),
        dots(Ink.POSTERIOR, n[-1, 0], along.mean[-1]),
        rules(Ink.THIRD, 0.0, truth, end, truth, width=2),
        label(Ink.THIRD, end, truth, f"hidden {pair.symbol}", side=-1),
    ]
    if scenario["order"]:
        first = _thinned(unshuffled, _TRACED)
        path = _after(model, prior, first).mean
        marks.insert(1, line(Ink.GREY, items(first[:, 1]), path, width=2, name="first order"))
    about = "The posterior mean and its interval, which narrows as the data come in."
    return Figure(about, Axis(0.0, end, f"{pair.unit}s so far"), y, marks)


def draw_steps(pair: Pair, scenario: Scenario) -> Screen:
    model = pair.model(scenario.at_rest)
    prior, data, _ = pair.updating(scenario)
    batches, own = _batches(pair, scenario, data)
    everything = _everything(pair, model, batches)
    totals = unshuffled = _running(batches)
    if order := int(scenario["order"]):
        totals = _running(generator(scenario, _SPLIT, order).permutation(batches))
        totals[-1] = unshuffled[-1]  # the same but for rounding

    def at(step: int) -> Any:
        return model.update(prior, model.from_totals(sum=totals[step, 0], size=totals[step, 1]))

    last = len(totals) - 1
    posterior, truth = at(last), _revealed(pair, scenario)
    pieces = interval_of(posterior, scenario)
    earlier = sorted({*np.linspace(0, last, _FADING + 1).round().astype(int)} - {0, last})
    curves = [Curve(Ink.PRIOR, prior, "prior", -1.0, leads=False)]
    for step in earlier:
        fading = 0.15 + 0.35 * step / last
        curves.append(
            Curve(Ink.POSTERIOR, at(step), "", leads=False, style={"opacity": fading, "width": 1.5})
        )
    curves.append(Curve(Ink.POSTERIOR, posterior, "now", shaded=pieces))
    about = "The latest posterior, with earlier ones fading behind it."
    lines = [VerticalLine(Ink.THIRD, truth, f"hidden {pair.symbol}")]
    figure = pair.figures(about, curves, lines, scenario)[-1]

    links = range(max(own, 1), last + 1) if not order else range(1, last + 1)
    chain = [inked(Ink.PRIOR, named(prior)), *["…"] * (len(links) > 3)]
    chain += [named(at(step)) for step in links[-3:-1]]
    chain += [inked(Ink.POSTERIOR, named(posterior))] * bool(last)
    moral = "Another order, the same end:" if order else "The same as"
    stats = [mean_stat(posterior), interval_stat(posterior, pieces, scenario)]
    if not np.isnan(truth):
        help = "The value that simulated observations come from."
        stats.append(
            Stat(f"Hidden {pair.symbol}", fixed(truth, places_of(posterior)), help, Ink.THIRD)
        )
    story = f"{' → '.join(chain)}. {moral} {pair.told(model, everything)} at once."
    figures = [figure, _trace(pair, scenario, totals, unshuffled, truth)]
    screen = Screen(stats, figures, [note(story if last else "Add an observation.")])
    return replace(screen, caption=f"{pair.premises(scenario, everything)} {screen.headline}.")


def _at_the_end(pair: Pair, scenario: Scenario) -> Updating:
    model = pair.model(scenario.at_rest)
    prior, data, _ = pair.updating(scenario)
    everything = _everything(pair, model, _batches(pair, scenario, data)[0])
    return Updating(prior, everything, model.update(prior, everything))


def _numbers(pair: Pair, scenario: Scenario) -> dict[str, Any]:
    _, data, posterior = _at_the_end(pair, scenario)
    after = summary(posterior, scenario)
    return {"n": data.size, "posterior": after, "hidden": _revealed(pair, scenario)}


def _code(pair: Pair, scenario: Scenario) -> Code:
    model = pair.model(scenario.at_rest)
    prior, data, posterior = _at_the_end(pair, scenario)
    return script(scenario, headline_code(pair.code(model, prior, data), posterior, scenario))


def _actions(pair: Pair, field: Sealed, scenario: Scenario) -> list[Action]:
    model = pair.model(scenario.at_rest)
    added = [item for item in scenario.text("added").split(",") if item]
    # Once the hidden value has been used or seen, the link holds it, whatever else changes.
    kept = field.sealed(_hidden(pair, scenario))

    def adding(item: str) -> Changes:
        return {"added": ",".join([*added, item]), "order": None}

    def simulated(size: int) -> Changes:
        rng = generator(scenario, _SIMULATED, len(added))
        total = model.simulate(rng, field.read(kept), size).sum
        places = places_of(model.likelihood(model.from_totals(sum=total, size=size))) + 2
        return {**adding(f"{write_number(float(to_places(total, places)))}:{size}"), "hidden": kept}

    source = f"from a hidden {pair.symbol}."
    hidden = scenario["truth"] == "hidden"
    truth = {"truth": "shown" if hidden else None, "hidden": kept}
    return [
        *(Action(f"+ {name}", adding(item)) for name, item in pair.outcomes.items()),
        Action(
            "Simulate 1", partial(simulated, 1), f"One more {pair.unit}, {source}", primary=True
        ),
        *(Action(f"Simulate {size}", partial(simulated, size)) for size in (10, 100)),
        Action(f"{'Reveal' if hidden else 'Hide'} {pair.symbol}", truth),
        Action("Shuffle", {"order": str(int(scenario["order"]) + 1)}, "The same data, reordered."),
        Action("Undo", {"added": ",".join(added[:-1]), "order": None}),
        Action(
            "Start over",
            {**dict.fromkeys(("added", "order", "truth", "hidden")), **next_seed(scenario)},
            f"Drop what was added, and hide a new {pair.symbol}.",
        ),
    ]


def steps_view(pair: Pair, threshold: Number) -> SharedView:
    """The hidden value has the limits of `threshold`."""
    help = (
        f"After the page's data: single {pair.unit}s, or batches as SUM:SIZE such as 21:30. "
        "Where only a total is known, the order within the page's data is drawn at random."
    )
    added = ListOf(
        "added",
        f"More batches, as {pair.outcome if pair.outcomes else 'sum'}:{pair.unit}s",
        "",
        help,
        pair.batch,
        least=0,
        most=_MOST_BATCHES,
    )
    hidden = Sealed("hidden", "Hidden value", None, "", threshold)
    return SharedView(
        "steps",
        "Step by step",
        partial(draw_steps, pair),
        live=PRIOR_SLIDERS,
        data_rows=[added],
        actions=partial(_actions, pair, hidden),
        unseen=[
            Number("order", "Order", "0", "", whole=True),
            Choice("truth", "Hidden value", "hidden", "", {"hidden": "", "shown": ""}),
            hidden,
        ],
        numbers=partial(_numbers, pair),
        code=partial(_code, pair),
    )
