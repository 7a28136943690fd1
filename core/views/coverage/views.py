"""How often confidence and credible intervals hold the true θ: in a series, and exactly."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

import numpy as np
from markupsafe import Markup

from core.bayes import coverage
from core.bayes.coverage import Experiments, Intervals, Method
from core.bayes.distributions.base import Array, Real
from core.bayes.distributions.beta import Beta
from core.charts.densities import VerticalLine, vertical_lines
from core.charts.inks import Ink
from core.charts.line_key import line_key
from core.charts.marks import Axis, Figure, Mark, dots, items, label, line, rules
from core.scenarios.form import Scenario
from core.screens.blocks import caution, inked, note
from core.screens.page import VIEW
from core.screens.screen import Screen, Stat, Unanswerable
from core.text import chance, counted, each_frame
from core.views.common.proportion import beta_prior
from core.views.common.settings import LEVEL, generator, level_name
from core.views.common.stated import stated
from core.views.common.summaries import named
from core.views.coverage.fields import FLIPS, METHOD, THETA

EXPERIMENTS = 30
_ROWS = items(range(EXPERIMENTS, 0, -1))
_THETAS = items(np.arange(1, 200) / 200)


class _Recipe(NamedTuple):
    """A way to make an interval, as the page shows it."""

    name: str
    ink: Ink
    help: str


_CONFIDENCE: dict[Method, _Recipe] = {
    "wald": _Recipe("Wald confidence", Ink.RIVAL, "The share of heads ± so many standard errors."),
    "wilson": _Recipe(
        "Wilson confidence", Ink.RIVAL, "Every θ that a score test would not reject."
    ),
}
_CREDIBLE = _Recipe("credible", Ink.POSTERIOR, "The central interval of the posterior.")


def _recipes(scenario: Scenario) -> tuple[_Recipe, _Recipe]:
    return _CONFIDENCE[scenario[METHOD]], _CREDIBLE


class _Design(TypedDict):
    n: int
    level: float


def _design(scenario: Scenario) -> _Design:
    return {"n": int(scenario[FLIPS]), "level": scenario[LEVEL]}


def _series(scenario: Scenario, theta: Real | None) -> Experiments:
    prior, rng = beta_prior(scenario.values), generator(scenario)
    return coverage.repeat_experiment(
        rng, EXPERIMENTS, prior, theta=theta, method=scenario[METHOD], **_design(scenario)
    )


def _at_theta(scenario: Scenario) -> tuple[Array, Array]:
    theta, prior, design = scenario[THETA], beta_prior(scenario.values), _design(scenario)
    confidence = coverage.confidence_coverage(theta, method=scenario[METHOD], **design)
    return confidence, coverage.credible_coverage(theta, prior, **design)


def _over_prior(scenario: Scenario) -> tuple[Array, Array]:
    prior, design = beta_prior(scenario.values), _design(scenario)
    confidence = coverage.average_confidence_coverage(prior, method=scenario[METHOD], **design)
    return confidence, coverage.average_credible_coverage(prior, **design)


def setting(scenario: Scenario) -> str:
    truth = "drawn from the prior" if scenario[VIEW] == "drawn" else stated(scenario[THETA])
    return (
        f"{level_name(scenario)} intervals from {counted(scenario[FLIPS], 'flip')}, with the "
        f"prior {named(beta_prior(scenario.values))}. The true θ is {truth}."
    )


def _stat(recipe: _Recipe, exact: Array, aside: str = "") -> Stat:
    help = f"{recipe.help} This is exactly how often it holds θ in the long run."
    # Coverage is 0 when no outcome's interval holds θ.
    value = chance(exact, exact=exact == 0)
    return Stat(f"{recipe.name.capitalize()} interval covers", value, help, recipe.ink, aside)


def _stack(
    recipe: _Recipe, intervals: Intervals, truth: Sequence[Mark], x: Axis, level: str
) -> Figure:
    """A miss is thick and carries a cross. So does the empty row of an improper posterior."""
    low, high, hit = (np.atleast_2d(a).T for a in (intervals.low, intervals.high, intervals.hit))
    # With no heads or no tails Wald's interval is a single point, which would not show.
    high = np.maximum(high, low + 0.01 * np.subtract(x.high, x.low))
    missed = np.where(hit, np.nan, np.where(np.isnan(low), x.low, low))
    marks = [
        rules(
            recipe.ink,
            np.where(hit, low, np.nan),
            _ROWS,
            high,
            _ROWS,
            dash=(),
            width=1.5,
            name="hit",
        ),
        rules(recipe.ink, missed, _ROWS, high, _ROWS, dash=(), width=4, name="miss"),
        label(recipe.ink, missed, _ROWS, "×", side=-1, lift=0),
        *truth,
    ]
    x = Axis(x.low, x.high, f"{level} {recipe.name} intervals")
    about = f"One {recipe.name} interval for each experiment. Those that miss θ are marked."
    return Figure(about, x, Axis(0.0, EXPERIMENTS + 1.0, "experiments", {}), marks)


def _shared_axis(series: Experiments, low: Real, high: Real) -> Axis:
    """At least from `low` to `high`, with room for a cross before every interval."""
    for intervals in (series.confidence, series.credible):
        low = np.fmin(low, np.fmin.reduce(intervals.low, axis=-1))
        high = np.fmax(high, np.fmax.reduce(intervals.high, axis=-1))
    return Axis(low - 0.08 * (high - low), high)


def _stacks(
    scenario: Scenario,
    series: Experiments,
    exact: tuple[Array, Array],
    truth: Sequence[Mark],
    x: Axis,
    blocks: Sequence[Markup],
) -> Screen:
    stats, figures = [], []
    both = series.confidence, series.credible
    for recipe, intervals, share in zip(_recipes(scenario), both, exact, strict=True):
        hits = each_frame(str, intervals.hit.sum(axis=-1))
        stats.append(_stat(recipe, share, f"here {hits} of {EXPERIMENTS}"))
        figures.append(_stack(recipe, intervals, truth, x, level_name(scenario)))
    return Screen(stats, figures, blocks)


def _improper(scenario: Scenario) -> Markup:
    text = "Where this improper prior leaves the posterior improper, that counts as a miss."
    return caution(text, when=~beta_prior(scenario.values).proper)


def draw_fixed(scenario: Scenario) -> Screen:
    theta = scenario[THETA]
    series, reach = _series(scenario, theta), 3.2 / np.sqrt(scenario[FLIPS])
    x = _shared_axis(series, np.maximum(theta - reach, 0), np.minimum(theta + reach, 1))
    truth = vertical_lines([VerticalLine(Ink.TEXT, theta, "true θ")], x, EXPERIMENTS + 1.0)
    level = level_name(scenario)
    wald = scenario[METHOD] == "wald"
    advice = ", and Wald's recipe can fall far short: try Wilson's" if wald else ""
    story = (
        f"Each line is {counted(scenario[FLIPS], 'flip')} of the same coin; × marks a miss. "
        f"{inked(Ink.RIVAL, 'Confidence')} aims at {level} over repeated data{advice}. "
        f"{inked(Ink.POSTERIOR, 'Credibility')} is {level} belief, given the data at hand."
    )
    blocks = [note(story), _improper(scenario)]
    return _stacks(scenario, series, _at_theta(scenario), truth, x, blocks)


def draw_drawn(scenario: Scenario) -> Screen:
    if not beta_prior(scenario.at_rest).proper:
        raise Unanswerable(
            "θ cannot be drawn from an improper prior: make prior_strength, α and β above 0."
        )
    series = _series(scenario, None)
    truth = [dots(Ink.TEXT, np.atleast_2d(series.theta).T, _ROWS, 14.0, name="true θ")]
    story = (
        f"Each line is a new coin, its true θ (●) drawn from "
        f"{inked(Ink.PRIOR, named(beta_prior(scenario.values)))}; × marks a miss. When the prior "
        f"is right, the credible interval covers exactly {level_name(scenario)}."
    )
    x = _shared_axis(series, 0.0, 1.0)
    return _stacks(scenario, series, _over_prior(scenario), truth, x, [note(story)])


def draw_curve(scenario: Scenario) -> Screen:
    theta, level, design = scenario[THETA], scenario[LEVEL], _design(scenario)
    prior, exact, recipes = (
        beta_prior(scenario.values),
        _at_theta(scenario),
        _recipes(scenario),
    )
    curves = (
        coverage.confidence_coverage(_THETAS, method=scenario[METHOD], **design),
        coverage.credible_coverage_curve(_THETAS, prior, **design),
    )
    x, y = Axis(0.0, 1.0, "true chance of heads, θ"), Axis(0.0, 1.0, "coverage")
    marks = [
        rules(Ink.GREY, 0.0, level, 1.0, level),
        *vertical_lines([VerticalLine(Ink.TEXT, theta, "true θ")], x, y.high),
    ]
    # The key stands under the prior mean, where both curves are high.
    middle = np.clip(np.nan_to_num(prior.mean, nan=0.5), 0.3, 0.7)
    inks = {
        **{recipe.name: recipe.ink for recipe in recipes},
        level_name(scenario): Ink.GREY,
    }
    marks += line_key(inks, x, y, middle - 0.2, 0.24)
    for recipe, curve, share in zip(recipes, curves, exact, strict=True):
        marks.append(line(recipe.ink, _THETAS, curve, width=2, name=recipe.name))
        marks.append(dots(recipe.ink, theta, share))
    about = "The exact coverage of both intervals at every true θ."
    wald, wilson = (
        chance(coverage.average_confidence_coverage(Beta(1.0, 1.0), method=method, **design))
        for method in _CONFIDENCE
    )
    story = (
        f"A strong prior makes the {inked(Ink.POSTERIOR, 'credible')} interval cover well near its "
        f"mean, and badly far from it. Averaged over all θ, Wald's "
        f"{inked(Ink.RIVAL, 'confidence')} "
        f"interval covers {wald} and Wilson's {wilson}. Curves jump, as heads are whole numbers."
    )
    stats = [_stat(recipe, share) for recipe, share in zip(recipes, exact, strict=True)]
    return Screen(stats, [Figure(about, x, y, marks)], [note(story), _improper(scenario)])


def report(scenario: Scenario) -> dict[str, Any]:
    def outcome(exact: tuple[Array, Array], series: Experiments) -> dict[str, Any]:
        both = series.confidence, series.credible
        return {
            key: {"coverage": share, "hits": intervals.hit.sum()}
            for key, share, intervals in zip(("confidence", "credible"), exact, both, strict=True)
        }

    proper = beta_prior(scenario.values).proper
    return {
        "experiments": EXPERIMENTS,
        "confidence_method": scenario[METHOD],
        "fixed": outcome(_at_theta(scenario), _series(scenario, scenario[THETA])),
        "drawn": outcome(_over_prior(scenario), _series(scenario, None)) if proper else None,
    }
