"""Priors that try to say nothing, set side by side: for a coin, and for a Normal mean."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from core.bayes.distributions.base import Parametric, Real
from core.bayes.distributions.beta import Beta
from core.bayes.models.base import D, Model
from core.bayes.models.binomial import BINOMIAL
from core.bayes.models.normal_mean import NormalMean, Readings
from core.bayes.scales import SCALES, PriorRule, objective_prior
from core.charts.densities import Curve, VerticalLine, densities
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, items, label, line
from core.scenarios.form import Scenario
from core.scenarios.values import Key
from core.screens.blocks import caution, inked, note, table
from core.screens.screen import Layout, Screen
from core.text import choose, counted, fixed, places_of, region
from core.views.common.reweighing import describe_flips, flips_of
from core.views.common.settings import (
    PRIOR_MEAN,
    interval_of,
    level_name,
)
from core.views.common.stated import stated
from core.views.common.summaries import named, summary
from core.views.models.normal_mean import KNOWN_SIGMA_EXAMPLE

SAMPLE_MEAN, SAMPLE_SIZE, SIGMA = Key[float]("mean"), Key[float]("n"), Key[float]("sigma")

CHANCE = "chance of heads, θ"
THETAS = items(np.sin(np.linspace(0.02, np.pi / 2 - 0.02, 81)) ** 2)
"""Closer together at the ends, where these priors are steep."""


class Candidate(NamedTuple):
    name: str
    ink: Ink
    prior: Parametric
    side: Real
    """Which flank of its posterior carries its name."""


RULES: dict[PriorRule, Candidate] = {
    "flat": Candidate("flat", Ink.RIVAL, objective_prior("flat"), -1),
    "jeffreys": Candidate("Jeffreys", Ink.POSTERIOR, objective_prior("jeffreys"), 0),
    "haldane": Candidate("improper", Ink.THIRD, objective_prior("haldane"), 1),
}


def posterior_curves(model: Model[Any, D], candidates: Sequence[Candidate], data: D) -> list[Curve]:
    return [Curve(c.ink, model.update(c.prior, data), c.name, c.side) for c in candidates]


def coin_figure(about: str, curves: Sequence[Curve], title: str) -> Figure:
    """The close-up alone, where the curves are needles."""
    return densities(about, curves, window=(0.0, 1.0), title=title)[-1]


def _answers(
    model: Model[Any, D], candidates: Sequence[Candidate], data: D, scenario: Scenario
) -> Markup:
    rows = []
    for c in candidates:
        posterior = model.update(c.prior, data)
        places = places_of(posterior)
        cells = [
            choose(posterior.proper, named(posterior), "improper"),
            fixed(posterior.mean, places),
            region(interval_of(posterior, scenario), places),
        ]
        rows.append([inked(c.ink, c.name), *cells])
    return table(["Prior", "Posterior", "Mean", f"{level_name(scenario)} interval"], rows)


def _priors_figure() -> Figure:
    marks = []
    for c in RULES.values():
        assert isinstance(c.prior, Beta)
        # An improper prior has no height of its own: this one keeps it clear of the others.
        height = 1.0 if c.prior.proper else 0.06
        at_thetas, at_middle = (height * SCALES["theta"].density(c.prior, x) for x in (THETAS, 0.5))
        marks.append(line(c.ink, THETAS, at_thetas, name=f"{c.name} prior", stage=Stage.PRIOR))
        marks.append(label(c.ink, 0.5, at_middle, c.name, lift=1.2, stage=Stage.PRIOR))
    about = "The flat prior is level. Jeffreys' and the improper one rise towards 0 and 1."
    return Figure(about, Axis(0.0, 1.0, f"Prior: {CHANCE}"), Axis(0.0, 2.0, "density"), marks)


def draw_coin(scenario: Scenario) -> Screen:
    data, candidates = flips_of(scenario.values), list(RULES.values())
    curves = posterior_curves(BINOMIAL, candidates, data)
    after = coin_figure("The three posteriors, as in the table.", curves, f"Posterior: {CHANCE}")
    proper = curves[-1].of.proper
    flat, jeffreys, improper = (inked(c.ink, named(c.prior)) for c in candidates)
    story = (
        f"{flat} treats every θ alike. Jeffreys' {jeffreys} follows the root of the Fisher "
        f"information. {improper} is improper: its area is infinite."
    )
    stuck = "The improper prior gives no answer until it has seen a head and a tail."
    blocks = [
        _answers(BINOMIAL, candidates, data, scenario),
        note(story),
        caution(stuck, when=~proper),
    ]
    caption = (
        f"Three priors that try to say nothing, and their posteriors after {describe_flips(data)}."
    )
    return Screen([], [_priors_figure(), after], blocks, Layout.TABLE, caption=caption)


def _normal_case(scenario: Scenario) -> tuple[NormalMean, Readings, list[Candidate]]:
    model, data = (
        NormalMean(scenario[SIGMA]),
        Readings(scenario[SAMPLE_MEAN], scenario[SAMPLE_SIZE]),
    )
    guess = scenario[PRIOR_MEAN]
    flat, one = (model.prior(mean=guess, strength=n) for n in (0, 1))
    side = np.where(guess <= data.mean, -1.0, 1.0)
    return (
        model,
        data,
        [
            Candidate("flat", Ink.RIVAL, flat, -side),
            Candidate("one reading", Ink.POSTERIOR, one, side),
        ],
    )


def draw_normal(scenario: Scenario) -> Screen:
    model, data, candidates = _normal_case(scenario)
    _, _, one, side = candidates[1]
    curves = [
        Curve(Ink.PRIOR, one, "prior", side, leads=False),
        *posterior_curves(model, candidates, data),
    ]
    about = "The posterior under a flat prior, and under a prior worth one reading."
    lines = [VerticalLine(Ink.ESTIMATE, data.estimate, KNOWN_SIGMA_EXAMPLE.estimate)]
    story = (
        f"{inked(Ink.RIVAL, 'Flat')} on the whole line is improper, and is Jeffreys' prior here: "
        f"it gives N(x̄, σ²/n). The prior {inked(Ink.PRIOR, named(one))}, as wide as the noise σ, "
        f"counts as {inked(Ink.POSTERIOR, 'one extra reading')}."
    )
    blocks = [_answers(model, candidates, data, scenario), note(story)]
    caption = (
        f"{counted(data.size, 'reading')} with mean {stated(data.mean)} and σ = "
        f"{stated(model.sigma)}, under a flat prior and under {named(one)}, worth one reading."
    )
    return Screen(
        [],
        densities(
            about,
            curves,
            lines,
            window=KNOWN_SIGMA_EXAMPLE.window(scenario.at_rest),
            title=KNOWN_SIGMA_EXAMPLE.axis_title,
        ),
        blocks,
        Layout.TABLE,
        caption=caption,
    )


def answer(model: Model[Any, D], prior: Parametric, data: D, scenario: Scenario) -> dict[str, Any]:
    return {"prior": prior.parameters, "posterior": summary(model.update(prior, data), scenario)}


def report_priors(scenario: Scenario) -> dict[str, Any]:
    model, readings, (flat, one) = _normal_case(scenario)
    return {
        **{
            rule: answer(BINOMIAL, c.prior, flips_of(scenario.values), scenario)
            for rule, c in RULES.items()
        },
        "normal": {
            "flat": answer(model, flat.prior, readings, scenario),
            "one_reading": answer(model, one.prior, readings, scenario),
        },
    }
