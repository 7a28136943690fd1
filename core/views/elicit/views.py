"""An elicited prior: what was asked beside what it achieves, and the data that it expects."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from core.bayes.distributions.base import Parametric, Real
from core.bayes.elicit import informative
from core.bayes.models.base import Model
from core.bayes.models.binomial import BINOMIAL
from core.bayes.models.normal_mean import NormalMean
from core.bayes.models.poisson import POISSON
from core.charts.densities import Curve, VerticalLine, densities
from core.charts.inks import Ink, Stage
from core.charts.marks import Figure, label, rules
from core.scenarios.form import Scenario
from core.scenarios.numbers import write_number
from core.screens.blocks import caution, inked, note, table
from core.screens.page import Action
from core.screens.screen import Layout, Screen, Stat, Unanswerable
from core.text import chance, choose, counted
from core.views.common.stated import stated, stated_percent
from core.views.common.summaries import mean_stat, named, summary
from core.views.conjugate.analysis import Analysis, AnyExample
from core.views.conjugate.predict import draw_predict
from core.views.elicit.keys import ALSO, ALSO_SURE, FAMILY, HIGH, LOW, QUANTILES, SIGMA, SURE
from core.views.elicit.statements import FAMILIES, fitted, window

_MAX_NAMED = 4
_TOLERANCE = 0.05
"""A statement is missed if its smaller side is out by more than this part of itself."""


class _Claim(NamedTuple):
    words: str
    asked: Real
    achieved: Real
    certain: Any
    """Whether the family's support alone decides it."""

    @property
    def missed(self) -> Any:
        smaller = np.minimum(self.asked, 1 - self.asked)
        return np.abs(self.achieved - self.asked) > _TOLERANCE * smaller


def _between(prior: Parametric, low: Real, high: Real, sure: Real) -> _Claim:
    words = f"Between {stated(low)} and {stated(high)}"
    whole = np.equal(low, prior.support[0]) & np.equal(high, prior.support[1])
    return _Claim(words, sure, prior.prob_below(high) - prior.prob_below(low), whole)


def _claims(prior: Parametric, scenario: Scenario) -> list[_Claim]:
    claims = [
        _Claim(f"Below {stated(x)}", p, prior.prob_below(x), x in prior.support)
        for p, x in sorted(set(scenario[QUANTILES]))
    ] or [_between(prior, scenario[LOW], scenario[HIGH], scenario[SURE])]
    if scenario[ALSO]:
        low, high = scenario[ALSO]
        claims.append(_between(prior, low, high, scenario[ALSO_SURE]))
    return claims


def _hidden(scenario: Scenario) -> list[str]:
    sliders = ["low", "high", "sure"] if scenario[QUANTILES] else []
    return sliders + ["also_sure"] * (not scenario[ALSO])


def belief_report(scenario: Scenario) -> dict[str, Any]:
    prior = fitted(scenario)
    claims = [
        {"words": claim.words, "asked": claim.asked, "achieved": claim.achieved}
        for claim in _claims(prior, scenario)
    ]
    return {"prior": summary(prior, scenario), "statements": claims}


def _annotated(figure: Figure, prior: Parametric, inside: _Claim, scenario: Scenario) -> Figure:
    """With the probability inside the range, and a bracket over the second range."""
    x, top, marks = figure.x, figure.y.high, list(figure.marks)
    if not scenario[QUANTILES]:
        middle = (scenario[LOW] + scenario[HIGH]) / 2
        height = np.clip(prior.density(middle), 0.2 * top, top) / 2
        said = choose(inside.certain, "100%", stated_percent(scenario[SURE]))
        marks.append(label(Ink.PRIOR, middle, height, said, lift=0))
    if scenario[ALSO]:
        low, high = (np.clip(end, x.low, x.high) for end in scenario[ALSO])
        ends, level = np.vstack([low, high]), 0.16 * top
        marks += [
            rules(Ink.TEXT, low, level, high, level),
            rules(Ink.TEXT, ends, 0.8 * level, ends, 1.2 * level),
            label(Ink.TEXT, high, 1.2 * level, "second range", side=-0.6, bold=False),
        ]
    return replace(figure, marks=marks)


def _figures(prior: Parametric, first: _Claim, scenario: Scenario) -> list[Figure]:
    shaded: list[tuple[Real, Real]]
    if scenario[QUANTILES]:
        quantiles = informative(scenario[FAMILY], scenario[QUANTILES])
        few = len(quantiles) <= _MAX_NAMED
        lines = [VerticalLine(Ink.GREY, x, stated_percent(p) * few) for p, x in quantiles]
        shaded = [(-np.inf, x) for _, x in quantiles if few]
    else:
        shaded = [(scenario[LOW], scenario[HIGH])]
        lines = [VerticalLine(Ink.GREY, end, stated(end)) for end in shaded[0]]
    start, end = window(scenario.at_rest)
    low, high = scenario[ALSO] or (start, end)
    figures = densities(
        f"The prior {named(prior)}, with the stated values marked.",
        [Curve(Ink.PRIOR, prior, "", shaded=shaded, style={"name": "prior"})],
        lines,
        window=(min(start, low), max(end, high)),
        title=FAMILIES[scenario[FAMILY]].title,
    )
    return [*figures[:-1], _annotated(figures[-1], prior, first, scenario)]


def _remarks(prior: Parametric, claims: list[_Claim], scenario: Scenario) -> list[Markup]:
    """Where the statements say too little to fix the prior, or too much."""
    if scenario[QUANTILES]:
        fixed = len(informative(scenario[FAMILY], scenario[QUANTILES]))
    else:
        fixed = 2 - np.equal(scenario[LOW], prior.support[0]).astype(int)
        fixed = fixed - np.equal(scenario[HIGH], prior.support[1])
    one = "An end of the scale says nothing, so only one parameter is fitted. The other is 1."
    none = "Every Beta lies between 0 and 1, so this says nothing. Here is the flat one."
    too_little = choose(np.equal(fixed, 0), none, one)

    first = claims[:-1] if scenario[ALSO] else claims
    unmet = np.any([claim.missed for claim in first], axis=0) & np.greater(fixed, 2)
    too_much = f"That asks too much of one {prior.family}: " + choose(
        unmet,
        "its two parameters cannot meet all of it.",
        "fitted to the first statement, it misses the second range.",
    )
    missed = unmet | (claims[-1].missed if scenario[ALSO] else False)
    return [caution(too_little, np.less(fixed, 2)), caution(too_much, missed)]


def setting(scenario: Scenario) -> str:
    if scenario[QUANTILES]:
        said = ", ".join(
            f"{stated_percent(p)} below {stated(x)}" for p, x in sorted(set(scenario[QUANTILES]))
        )
    else:
        low, high = stated(scenario[LOW]), stated(scenario[HIGH])
        said = f"{stated_percent(scenario[SURE])} between {low} and {high}"
    return f"A {FAMILIES[scenario[FAMILY]].distribution.family} prior fitted to {said}."


def draw_belief(scenario: Scenario) -> Screen:
    prior = fitted(scenario)
    claims = _claims(prior, scenario)
    help = "The member of the family that comes closest to what you said."
    stats = [
        Stat("Your prior", named(prior), help, Ink.PRIOR, stage=Stage.PRIOR),
        replace(
            mean_stat(prior, "Mean"),
            ink=Ink.PRIOR,
            help="The prior's best guess, and its sd.",
            stage=Stage.PRIOR,
        ),
    ]
    if unit := FAMILIES[scenario[FAMILY]].unit:
        worth = counted(_model(scenario).strength(prior), unit)
        help = "How much data would make you this sure."
        stats.append(Stat("Worth", worth, help, Ink.PRIOR, stage=Stage.PRIOR))
    rows = [
        [
            claim.words,
            chance(claim.asked, 4, exact=True),
            choose(
                claim.missed,
                inked(Ink.POSTERIOR, got := chance(claim.achieved, 4, claim.certain)),
                got,
            ),
        ]
        for claim in claims
    ]
    blocks = [table(["Statement", "Asked", "Achieved"], rows), *_remarks(prior, claims, scenario)]
    return Screen(
        stats, _figures(prior, claims[0], scenario), blocks, Layout.TABLE, hides=_hidden(scenario)
    )


def carry(scenario: Scenario) -> list[Action]:
    """Buttons that open each example that takes this prior."""
    try:
        parameters = fitted(scenario).parameters.values()
    except Unanswerable:
        return []
    family = FAMILIES[scenario[FAMILY]]
    link = {n: write_number(float(v)) for n, v in zip(family.names, parameters, strict=True)}
    return [
        Action(f"Use for {words}", link, "Opens it with this prior.", page, primary=not index)
        for index, (page, words) in enumerate(family.examples.items())
    ]


def _model(scenario: Scenario) -> Model[Any, Any]:
    if scenario[FAMILY] == "normal":
        return NormalMean(scenario[SIGMA])
    return BINOMIAL if scenario[FAMILY] == "beta" else POISSON


def draw_generated(examples: Mapping[str, AnyExample], scenario: Scenario) -> Screen:
    """An example's prediction when it has no data, where before and after are one."""
    example = examples[scenario[FAMILY]].given(scenario.at_rest)
    prior, data = fitted(scenario), example.model.no_data
    both = draw_predict(Analysis(example, scenario, prior, data, window(scenario.at_rest)))
    figure = both.figures[0]
    filled = [
        replace(mark, style={**mark.style, "ink": Ink.PRIOR.value}, stage=Stage.PRIOR)
        for mark in figure.marks
        if mark.stage is Stage.POSTERIOR and mark.kind != "labels"
    ]
    question = "Would such data surprise you? Then this prior is not what you believe."
    return Screen(
        [replace(both.stats[0], label=f"Expected {example.outcome}")],
        [replace(figure, about="The data that this prior would generate.", marks=filled)],
        [both.blocks[0], note(question)],
        hides=_hidden(scenario) + ["sigma"] * (scenario[FAMILY] != "normal"),
    )
