"""The same data under several priors."""

from functools import partial, reduce
from typing import Any

import numpy as np

from core.bayes.distributions.base import Parametric
from core.charts.densities import NEEDLE, Curve, densities, reach
from core.charts.inks import Ink, Stage
from core.charts.marks import Style
from core.scenarios.fields import ListOf
from core.scenarios.form import Scenario
from core.screens.blocks import inked, table
from core.screens.page import Code
from core.screens.screen import Layout, Screen
from core.text import at_rest, chance, fixed, places_of, region
from core.views.common.reproduce import SharedView, headline_code, script, section
from core.views.common.settings import PRIOR_SLIDERS, interval_name, interval_of
from core.views.common.summaries import named, summary
from core.views.conjugate.pair import Pair
from core.views.conjugate.rivals import Rivals

_OTHERS: dict[str, tuple[Ink, tuple[int, ...]]] = {
    "A": (Ink.RIVAL, (4, 3)),
    "B": (Ink.THIRD, (12, 4, 2, 4)),
    "C": (Ink.LIKELIHOOD, (2, 3)),
    "D": (Ink.GREY, (16, 5)),
}


def _priors(pair: Pair, scenario: Scenario) -> dict[str, Parametric]:
    """The user's and the others, by name."""
    model = pair.model(scenario.at_rest)
    yours, _, _ = pair.updating(scenario)
    others = (model.prior(mean=mean, strength=strength) for mean, strength in scenario["priors"])
    return {"yours": yours, **dict(zip(_OTHERS, others, strict=False))}


def draw_other_priors(pair: Pair, scenario: Scenario) -> Screen:
    model = pair.model(scenario.at_rest)
    yours, data, posterior = pair.updating(scenario)
    before, after = [Curve(Ink.PRIOR, yours, "yours")], [Curve(Ink.POSTERIOR, posterior, "yours")]
    for name, prior in list(_priors(pair, scenario).items())[1:]:
        ink, dash = _OTHERS[name]
        style: Style = {"dash": dash, "width": 2.5, "stage": Stage.PRIOR}
        before.append(Curve(ink, prior, name, style=style))
        after.append(
            Curve(ink, model.update(prior, data), name, style={**style, "stage": Stage.POSTERIOR})
        )

    rows, means = [], []
    for start, end in zip(before, after, strict=True):
        places = places_of(end.of)
        prior_name, mean = named(start.of), fixed(end.of.mean, places)
        means.append(f"{start.name}: {prior_name}, {mean}")
        rows.append(
            [
                f"{inked(start.ink, start.name)} {prior_name}",
                fixed(start.of.sd, np.maximum(places_of(start.of), 2)),
                named(end.of),
                mean,
                region(interval_of(end.of, scenario), places),
                chance(end.of.prob_above(scenario["threshold"])),
            ]
        )
    head = ["Prior", "Its sd", "Posterior", "Mean", interval_name(scenario)]
    # A vague prior must not stretch the axis until the others vanish.
    before = [Curve(c.ink, c.of, c.name, leads=False, style=c.style) for c in before]
    lines = [pair.threshold_line(scenario)]
    low, high = pair.window(scenario.at_rest)
    tallest = reduce(np.fmax, (c.peak[1] for c in before))
    headroom = np.minimum(1.18 * tallest, 0.5 / NEEDLE / (high - low))
    about, title = "Several priors, which the table lists.", f"{pair.symbol} before the data"
    figures = pair.figures(about, before[::-1], lines, scenario, title=title, headroom=headroom)
    about, title = "The posterior of each, as in the table.", f"{pair.symbol} after the data"
    window = reach(model.likelihood(data)) if data.size else (low, high)
    ends = float(window[0]), float(window[1])
    figures.append(densities(about, after[::-1], lines, window=ends, title=title)[-1])
    caption = (
        f"Each prior, and its posterior mean after {pair.told(model, data)}. {'; '.join(means)}."
    )
    return Screen(
        [],
        figures,
        [table([*head, f"P({pair.beyond(scenario)})"], rows)],
        layout=Layout.TABLE,
        caption=at_rest(caption),
    )


def _numbers(pair: Pair, scenario: Scenario) -> dict[str, Any]:
    model = pair.model(scenario.at_rest)
    data = pair.data(scenario.values)
    return {
        name: {
            "prior": summary(prior, scenario),
            "posterior": summary(model.update(prior, data), scenario),
        }
        for name, prior in _priors(pair, scenario).items()
    }


def _code(pair: Pair, scenario: Scenario) -> Code:
    model = pair.model(scenario.at_rest)
    data = pair.data(scenario.values)
    cases = (
        section(name, headline_code(pair.code(model, prior, data), posterior, scenario))
        for name, prior in _priors(pair, scenario).items()
        if (posterior := model.update(prior, data)).proper
    )
    return script(scenario, *cases)


def other_priors_view(rivals: Rivals) -> SharedView:
    help = "Up to four priors, each as MEAN:STRENGTH."
    priors = ListOf("priors", "Others, as mean:strength", None, help, rivals.belief, most=4)
    return SharedView(
        "priors",
        "Other priors",
        partial(draw_other_priors, rivals.pair),
        live=PRIOR_SLIDERS,
        rows=[rivals.on_scale(priors)],
        starts_group=True,
        numbers=partial(_numbers, rivals.pair),
        code=partial(_code, rivals.pair),
    )
