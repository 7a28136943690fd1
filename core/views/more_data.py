"""Two analysts who disagree, as the data grow."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..bayes.sensitivity import grown, size_to_agree
from ..charts.densities import Curve, Post, posts
from ..charts.marks import Axis, Figure, dots, items, label, line, log_axis
from ..scenarios.fields import Number
from ..scenarios.form import Scenario
from ..scenarios.stops import by_ratio
from ..screens.page import Row, View
from ..screens.screen import Screen, Stat, inked, note, weight_bar
from ..text import choose, fixed, literal, places_of, rounded
from .pair import Pair
from .settings import PRIOR_SLIDERS
from .summaries import named

_FARTHEST = 10_000


def draw_more_data(pair: Pair, scenario: Scenario) -> Screen:
    prior, data, _ = pair.needing_data(scenario)
    rival = data.prior(mean=scenario["rival_mean"], strength=scenario["rival_strength"])
    n = scenario["more"]
    yours, theirs = prior.update(grown(data, n)), rival.update(grown(data, n))
    side = np.where(yours.mean > theirs.mean, 1.0, -1.0)
    curves = [Curve("rival", theirs, "rival", -side), Curve("posterior", yours, "you", side)]
    lines = [Post("estimate", data.estimate, pair.estimate)]
    merging = pair.figures("Your posterior and your rival's.", curves, lines, scenario, zoom=False)

    enough = size_to_agree(prior, rival, data, scenario["gap"])
    x = log_axis(1, max(_FARTHEST, scenario.at_rest["more"]), f"{pair.unit}s")
    logs = items(np.linspace(x.low, x.high, 25))
    paths = [belief.update(grown(data, 10**logs)).mean for belief in (rival, prior)]
    bottom, top = pair.window(scenario.at_rest)
    starts = np.broadcast_arrays(*(path[0] for path in paths))
    y = Axis(np.fmin(bottom, np.fmin(*starts)), np.fmax(top, np.fmax(*starts)), "posterior mean")
    marks = posts([Post("third", np.log10(np.maximum(enough, 1)), "agreed")], x, y.high, y.low)
    for c, path in zip(curves, paths, strict=True):
        marks += [line(c.ink, logs, path, name=c.name), dots(c.ink, np.log10(n), c.of.mean)]
        marks.append(label(c.ink, x.low, path[0], c.name, side=1, lift=1.6 * c.side))
    closing = Figure("The two posterior means close in as the data grow.", x, y, marks)

    places, gap = np.maximum(places_of(yours), places_of(theirs)), literal(scenario.text("gap"))
    places = np.minimum(places, max(3, 1 - int(np.floor(np.log10(scenario["gap"])))))
    agreement = f"From this many on, the two posterior means differ by less than {gap}."
    stats = [
        Stat("Your mean", fixed(yours.mean, places), "Your posterior mean after this much data."),
        Stat("Rival's mean", fixed(theirs.mean, places), "From the same data.", "rival"),
        Stat(
            f"Within {gap} of each other",
            choose(enough == 0, "already", f"after {pair.units(enough)}"),
            agreement,
            "third",
        ),
    ]
    story = (
        f"You start from {inked('prior', named(prior))}, your rival from "
        f"{inked('rival', named(rival))}. Both see {pair.units(n)} that keep the "
        f"{pair.estimate} at {rounded(data.estimate)}."
    )
    blocks = [weight_bar(prior.weight(grown(data, n))), note(story)]
    return Screen(stats, [*merging, closing], blocks)


def more_data_view(pair: Pair, mean: Number, strength: Number) -> View:
    def of_rival(field: Number, name: str, label: str) -> Number:
        help = f"The other analyst's prior {label}."
        return pair.on_scale(replace(field, name=name, label=label, help=help, stops=()))

    help = f"Imagine this many {pair.unit}s in all, with the {pair.estimate} unchanged."
    stops = by_ratio(1, _FARTHEST, whole=True)
    more = Number("more", f"{pair.unit.capitalize()}s", "10", help, low=1, stops=stops)
    help = "The two agree once their posterior means are this close."
    gap = pair.on_scale(Number("gap", "Agree within", None, help, low=1e-12))
    rival = of_rival(mean, "rival_mean", "mean"), of_rival(strength, "rival_strength", "strength")
    rows: list[Row] = [more, ("Rival", *rival), gap]
    draw = partial(draw_more_data, pair)
    return View("more", "More data", draw, live=[*PRIOR_SLIDERS, "more"], rows=rows)
