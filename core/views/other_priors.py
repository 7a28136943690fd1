"""The same data under several priors."""

from functools import partial, reduce

import numpy as np

from ..charts.densities import NEEDLE, Curve, densities, reach
from ..charts.inks import Stage
from ..charts.marks import Style
from ..scenarios.fields import ListOf, Number, pair_of
from ..scenarios.form import Scenario
from ..screens.page import View
from ..screens.screen import Screen, inked, table
from ..text import chance, fixed, places_of, region
from .pair import Pair
from .settings import PRIOR_SLIDERS, interval_name, interval_of
from .summaries import named

_OTHERS: dict[str, tuple[str, tuple[int, ...]]] = {
    "A": ("rival", (4, 3)),
    "B": ("third", (12, 4, 2, 4)),
    "C": ("likelihood", (2, 3)),
    "D": ("grey", (16, 5)),
}


def draw_other_priors(pair: Pair, scenario: Scenario) -> Screen:
    yours, data, posterior = pair.updating(scenario)
    before, after = [Curve("prior", yours, "yours")], [Curve("posterior", posterior, "yours")]
    for (name, (ink, dash)), (mean, strength) in zip(
        _OTHERS.items(), scenario["priors"], strict=False
    ):
        prior = data.prior(mean=mean, strength=strength)
        style: Style = {"dash": dash, "width": 2.5, "stage": Stage.PRIOR}
        before.append(Curve(ink, prior, name, style=style))
        after.append(
            Curve(ink, prior.update(data), name, style={**style, "stage": Stage.POSTERIOR})
        )

    rows = []
    for start, end in zip(before, after, strict=True):
        places = places_of(end.of)
        rows.append(
            [
                f"{inked(start.ink, start.name)} {named(start.of)}",
                fixed(start.of.sd, np.maximum(places_of(start.of), 2)),
                named(end.of),
                fixed(end.of.mean, places),
                region(interval_of(end.of, scenario), places),
                chance(end.of.prob_above(scenario["threshold"])),
            ]
        )
    head = ["Prior", "Its sd", "Posterior", "Mean", interval_name(scenario)]
    # A vague prior must not stretch the axis until the others vanish.
    before = [Curve(c.ink, c.of, c.name, leads=False, style=c.style) for c in before]
    lines = [pair.threshold_post(scenario)]
    low, high = pair.window(scenario.at_rest)
    tallest = reduce(np.fmax, (c.peak[1] for c in before))
    headroom = np.minimum(1.18 * tallest, 0.5 / NEEDLE / (high - low))
    about, title = "Several priors, which the table lists.", f"{pair.symbol} before the data"
    figures = pair.figures(about, before[::-1], lines, scenario, title=title, headroom=headroom)
    about, title = "The posterior of each, as in the table.", f"{pair.symbol} after the data"
    window = reach(data.likelihood()) if data.size else (low, high)
    ends = float(window[0]), float(window[1])
    figures.append(densities(about, after[::-1], lines, window=ends, title=title)[-1])
    caption = "; ".join(f"{c.name}: {named(c.of)}" for c in before)
    return Screen(
        [], figures, [table([*head, f"P({pair.beyond(scenario)})"], rows)], caption=caption
    )


def other_priors_view(pair: Pair, mean: Number, strength: Number) -> View:
    help = "Up to four priors, each as MEAN:STRENGTH."
    item = pair_of(mean.read, strength.read)
    priors = ListOf("priors", "Others, as mean:strength", None, help, item, most=4)
    draw = partial(draw_other_priors, pair)
    return View(
        "priors",
        "Other priors",
        draw,
        live=PRIOR_SLIDERS,
        rows=[pair.on_scale(priors)],
        starts_group=True,
    )
