"""What a change of scale does to a coin's prior, and to the rule that chose it."""

from itertools import pairwise
from typing import Any

import numpy as np

from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL
from core.bayes.scales import SCALES, PriorRule, Scale, ScaleName, objective_prior
from core.charts.inks import Ink, Stage
from core.charts.marks import Axis, Figure, area, items, label, line
from core.scenarios.fields import Choice
from core.scenarios.form import Scenario
from core.scenarios.values import Key
from core.screens.blocks import inked, note, table
from core.screens.screen import Layout, Screen
from core.text import choose, fixed, places_of
from core.views.common.reweighing import describe_flips, flips_of
from core.views.common.summaries import named
from core.views.objective.priors import (
    CHANCE,
    RULES,
    Candidate,
    answer,
    coin_figure,
    posterior_curves,
)

_NAMES: dict[ScaleName, str] = {"theta": "θ", "square": "θ²", "log-odds": "log-odds"}
_AXES: dict[ScaleName, Axis] = {
    "theta": Axis(0.0, 1.0, CHANCE),
    "square": Axis(0.0, 1.0, "chance of two heads, θ²"),
    "log-odds": Axis(-5.0, 5.0, f"log-odds, {SCALES['log-odds'].symbol}"),
}
_COMPARED: tuple[PriorRule, ...] = ("flat", "jeffreys")
_STRIPS = "ABCDE"

RULE = Choice(
    "prior",
    "Prior for θ",
    "flat",
    "The belief that both charts show.",
    {rule: candidate.name for rule, candidate in RULES.items()},
)
SCALE = Choice(
    "scale",
    "Seen on the scale",
    "square",
    "Another way to measure the same coin, for the second chart.",
    {name: _NAMES[name] for name in ("square", "log-odds")},
)
# Those choices, as the types that the mathematics takes.
_CHOSEN_RULE, _CHOSEN_SCALE = Key[PriorRule](RULE.name), Key[ScaleName](SCALE.name)


def _in_strips(prior: Beta, scale: Scale, x: Axis, name: str) -> Figure:
    """The prior on a scale, cut where θ passes equal steps."""
    inset = (x.high - x.low) / 2000
    cuts = scale.from_theta(np.linspace(0, 1, len(_STRIPS) + 1))
    cuts = np.clip(cuts, x.low + inset, x.high - inset)
    strips = [items(np.linspace(start, end, 30)) for start, end in pairwise(cuts)]
    phi = np.concatenate(strips)
    top = 2.5 * float(scale.density(prior, scale.from_theta(0.5)))
    marks = []
    for number, (letter, strip) in enumerate(zip(_STRIPS, strips, strict=True)):
        height = np.minimum(scale.density(prior, strip), 2 * top)
        marks.append(area(Ink.PRIOR, strip, height, opacity=0.12 if number % 2 else 0.36))
        marks.append(label(Ink.TEXT, strip.mean(), 0.0, letter, lift=1.3, stage=Stage.PRIOR))
    height = np.minimum(scale.density(prior, phi), 2 * top)
    marks.append(line(Ink.PRIOR, phi, height, name=f"prior for {name}"))
    about = f"The prior for {name} in strips, each with the same area on both scales."
    return Figure(about, x, Axis(0.0, top, "density" if prior.proper else "height"), marks)


def draw_scale(scenario: Scenario) -> Screen:
    rule, other = scenario[_CHOSEN_RULE], scenario[_CHOSEN_SCALE]
    prior, name = objective_prior(rule), _NAMES[other]
    figures = [_in_strips(prior, SCALES[s], _AXES[s], _NAMES[s]) for s in ("theta", other)]
    if prior.parameters == SCALES[other].flat_prior().parameters:
        moral = f"The {RULES[rule].name} prior is the one that is flat in the {name}."
    elif rule == "jeffreys":
        moral = f"Jeffreys' prior changes shape, to just what his rule gives for {name}."
    else:
        moral = f"The {RULES[rule].name} prior for θ is not flat in {name}."
    story = (
        "One belief on two scales. Each strip holds the same coins in both charts, so it keeps "
        "its area: squeezed, it grows taller."
    )
    return Screen([], figures, [note(story)], lead=moral, caption=moral)


def _on_each_scale(rule: PriorRule) -> list[Candidate]:
    looks = ((Ink.RIVAL, -1), (Ink.POSTERIOR, 0), (Ink.THIRD, 1))
    return [
        Candidate(name, ink, objective_prior(rule, scale), side)
        for (scale, name), (ink, side) in zip(_NAMES.items(), looks, strict=True)
    ]


def draw_rules(scenario: Scenario) -> Screen:
    data, figures, columns = flips_of(scenario.values), [], []
    for rule in _COMPARED:
        candidates, name = _on_each_scale(rule), RULES[rule].name
        curves = posterior_curves(BINOMIAL, candidates, data)
        about = f"The posteriors for θ when the {name} rule is applied on each scale."
        figures.append(coin_figure(about, curves, f"{name.capitalize()} rule: posterior for θ"))
        columns.append([named(c.prior) for c in candidates])
        columns.append(
            [choose(c.of.proper, fixed(c.of.mean, places_of(c.of)), "none") for c in curves]
        )
    scales = [inked(c.ink, c.name) for c in _on_each_scale("flat")]
    head = ["Applied to", "Flat: prior for θ", "Posterior mean", "Jeffreys: prior for θ"]
    answers = table([*head, "Posterior mean"], list(zip(scales, *columns, strict=True)))
    moral = "“Flat” is a different prior on each scale. Jeffreys' rule gives the same one on all."
    return Screen(
        [], figures, [answers], Layout.TABLE, lead=moral, caption=f"{describe_flips(data)}. {moral}"
    )


def report_scales(scenario: Scenario) -> dict[str, Any]:
    data = flips_of(scenario.values)
    return {
        scale: {
            rule: answer(BINOMIAL, objective_prior(rule, scale), data, scenario)
            for rule in _COMPARED
        }
        for scale in SCALES
    }
