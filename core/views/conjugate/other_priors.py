"""The same data under several priors."""

from functools import reduce
from typing import Any

import numpy as np

from core.bayes.distributions.base import Parametric
from core.charts.densities import NEEDLE, Curve, densities, reach
from core.charts.inks import Ink, Stage
from core.charts.marks import Style
from core.scenarios.fields import ListOf
from core.screens.blocks import inked, table
from core.screens.page import Code
from core.screens.screen import Layout, Screen
from core.text import at_rest, chance, fixed, places_of, region
from core.views.common.reproduce import SharedView, headline_code, script, section
from core.views.common.settings import PRIOR_SLIDERS, THRESHOLD, interval_name, interval_of
from core.views.common.summaries import named, summary
from core.views.conjugate.analysis import Analysis, analysing
from core.views.conjugate.rivals import PRIORS, Rivals

_OTHERS: dict[str, tuple[Ink, tuple[int, ...]]] = {
    "A": (Ink.RIVAL, (4, 3)),
    "B": (Ink.THIRD, (12, 4, 2, 4)),
    "C": (Ink.LIKELIHOOD, (2, 3)),
    "D": (Ink.GREY, (16, 5)),
}


def _priors(analysis: Analysis) -> dict[str, Parametric]:
    """The user's and the others, by name."""
    scenario, model = analysis.scenario, analysis.model
    others = (model.prior(mean=mean, strength=strength) for mean, strength in scenario[PRIORS])
    return {"yours": analysis.prior, **dict(zip(_OTHERS, others, strict=False))}


def draw_other_priors(analysis: Analysis) -> Screen:
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    data = analysis.data
    before, after, rows, means = [], [], [], []
    for name, start in _priors(analysis).items():
        inks: tuple[Ink, Ink] = Ink.PRIOR, Ink.POSTERIOR
        early, late = Style(), Style()
        if name in _OTHERS:
            ink, dash = _OTHERS[name]
            inks = ink, ink
            early = Style(dash=dash, width=2.5, stage=Stage.PRIOR)
            late = Style(dash=dash, width=2.5, stage=Stage.POSTERIOR)
        (drawn, proviso), end = example.drawn_prior(start, data), model.update(start, data)
        # No prior leads, since a vague one would stretch the axis until the others vanish.
        before.append(Curve(inks[0], drawn, name, leads=False, style=early))
        after.append(Curve(inks[1], end, name, style=late))
        places = places_of(end)
        prior_name, mean = named(start), fixed(end.mean, places)
        means.append(f"{name}: {prior_name}, {mean}")
        rows.append(
            [
                f"{inked(inks[0], name)} {prior_name}",
                fixed(drawn.sd, np.maximum(places_of(drawn), 2)),
                named(end),
                mean,
                region(interval_of(end, scenario), places),
                chance(end.prob_above(scenario[THRESHOLD])),
            ]
        )
    head = ["Prior", f"Its sd{proviso}", "Posterior", "Mean", interval_name(scenario)]
    lines = [analysis.threshold_line]
    low, high = analysis.window
    tallest = reduce(np.fmax, (c.peak[1] for c in before))
    headroom = np.minimum(1.18 * tallest, 0.5 / NEEDLE / (high - low))
    about = "Several priors, which the table lists."
    title = f"{example.symbol} before the data{proviso}"
    figures = analysis.figures(about, before[::-1], lines, title=title, headroom=headroom)
    about, title = "The posterior of each, as in the table.", f"{example.symbol} after the data"
    window = reach(analysis.likelihood) if data.size else (low, high)
    ends = float(window[0]), float(window[1])
    figures.append(densities(about, after[::-1], lines, window=ends, title=title)[-1])
    told = example.describe_data(data)
    caption = f"Each prior, and its posterior mean after {told}. {'; '.join(means)}."
    return Screen(
        [],
        figures,
        [table([*head, f"P({analysis.claim})"], rows)],
        layout=Layout.TABLE,
        caption=at_rest(caption),
    )


def _numbers(analysis: Analysis) -> dict[str, Any]:
    scenario, model = analysis.scenario, analysis.model
    data = analysis.data
    return {
        name: {
            "prior": summary(prior, scenario),
            "posterior": summary(model.update(prior, data), scenario),
        }
        for name, prior in _priors(analysis).items()
    }


def _code(analysis: Analysis) -> Code:
    example, scenario, model = analysis.example, analysis.scenario, analysis.model
    data, posterior = analysis.data, analysis.posterior
    cases = (
        section(name, headline_code(example.code(prior, data), posterior, scenario))
        for name, prior in _priors(analysis).items()
        if (posterior := model.update(prior, data)).proper
    )
    return script(scenario, *cases)


def other_priors_view(rivals: Rivals) -> SharedView:
    help = "Up to four priors, each as MEAN:STRENGTH."
    priors = ListOf(PRIORS.name, "Others, as mean:strength", None, help, rivals.belief, most=4)
    return SharedView(
        "priors",
        "Other priors",
        analysing(rivals.example, draw_other_priors),
        live=PRIOR_SLIDERS,
        rows=[rivals.on_scale(priors)],
        starts_group=True,
        numbers=analysing(rivals.example, _numbers),
        code=analysing(rivals.example, _code),
    )
