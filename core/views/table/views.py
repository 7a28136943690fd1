"""A few hypotheses about a coin as a Bayes table, and many of them as a curve."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array
from core.bayes.distributions.beta import Beta
from core.bayes.models.bayes_table import BayesTable
from core.bayes.models.binomial import BINOMIAL
from core.charts.densities import Curve, densities
from core.charts.inks import Ink
from core.charts.marks import Figure, items, rects
from core.scenarios.form import Scenario
from core.scenarios.values import Changed, Values
from core.screens.blocks import inked, note
from core.screens.screen import Layout, Screen, Stat, Unanswerable
from core.text import counted, fixed, places_for, places_of
from core.views.common.reweighing import Reweighing, describe_flips, flips_of
from core.views.common.summaries import mean_stat, named
from core.views.table.fields import FIRST, ROWS, THETAS, WEIGHTS

_MAX_HEADLINES = 3


def _weights(values: Values) -> Array:
    return np.array(values[WEIGHTS] or [1.0] * len(values[THETAS]))


def first_share(values: Values) -> Changed:
    weights = _weights(values)
    return {FIRST: float(weights[0] / weights.sum()) if weights.any() else np.nan}


def _slides(scenario: Scenario) -> bool:
    """Whether the first row's probability says all that the weights do."""
    return len(set(_weights(scenario.at_rest)[1:])) == 1


def _prior(scenario: Scenario) -> BayesTable:
    """Frames by hypotheses."""
    rest, thetas = scenario.at_rest, scenario[THETAS]
    if not _slides(scenario):
        return BayesTable(thetas, _weights(rest)[None])
    first = items(scenario[FIRST])
    weights = np.where(np.arange(len(thetas)) == 0, first, (1 - first) / (len(thetas) - 1))
    if FIRST.name not in scenario.link:  # 1 − first would round a tiny weight to 0
        weights = np.where(first == rest[FIRST], _weights(rest), weights)
    return BayesTable(thetas, weights)


def _updating(scenario: Scenario) -> tuple[BayesTable, BayesTable]:
    prior, data = _prior(scenario), flips_of(scenario.values)
    if np.isneginf(prior.log_evidence(data)[0]):
        raise Unanswerable(
            f"These data are impossible: no hypothesis in thetas with a prior above 0 can give "
            f"{describe_flips(data)}. Add one that can."
        )
    return prior, prior.update(data)


def table_report(scenario: Scenario) -> dict[str, Any]:
    prior, posterior = _updating(scenario)
    log_evidence = prior.log_evidence(flips_of(scenario.values))[0]
    return {
        "probabilities": posterior.probabilities[0],
        "evidence": np.exp(log_evidence),
        "log10_evidence": log_evidence / np.log(10),
    }


def _mean_stat(posterior: BayesTable) -> Stat:
    """With the digits that tell the closest hypotheses apart."""
    mean = posterior.probabilities @ posterior.thetas
    places = places_for(mean, np.diff(np.unique(posterior.thetas)).min(initial=1.0))
    help = "Each θ times its posterior, added up."
    return Stat("Posterior mean", fixed(mean, np.maximum(places, 3)), help)


def draw_table(scenario: Scenario) -> Screen:
    (prior, posterior), data = _updating(scenario), flips_of(scenario.values)
    thetas = [part.strip() for part in scenario.text(THETAS).split(",")]
    rows = Reweighing(
        [f"θ = {theta}" for theta in thetas],
        prior.probabilities.T,
        items(prior.log_likelihoods(data)),
        posterior.probabilities.T,
    )
    if len(thetas) <= _MAX_HEADLINES:
        help = "The probability of this hypothesis, now and before the data."
        stats = [
            Stat(f"P({name} | data)", after, help, aside=f"was {before}")
            for name, before, after in zip(rows.names, *rows.chances(), strict=True)
        ]
    else:
        stats = [_mean_stat(posterior)]
    recipe = (
        f"The {inked(Ink.LIKELIHOOD, 'likelihood')} is the chance of {describe_flips(data)} if "
        "that row is true. Multiply it by the prior. Then divide each product by their total."
    )
    return Screen(
        [*stats, rows.evidence()],
        [rows.bars(thetas, "chance of heads, θ")],
        [rows.table("Hypothesis"), note(recipe)],
        layout=Layout.BESIDE,
        hides=[] if _slides(scenario) else [FIRST.name],
    )


def draw_curve(scenario: Scenario) -> Screen:
    """Equal slices of 0 to 1, each a row with its middle as θ."""
    data, count = flips_of(scenario.values), np.atleast_1d(scenario[ROWS])
    row = items(np.arange(count.max()))
    used = row < count
    thetas = np.where(used, (row + 0.5) / count, 0.5)
    chances = BayesTable(thetas.T, used.T).update(data).probabilities.T
    heights = np.where(used, chances * count, np.nan)

    def with_bars(figure: Figure) -> Figure:
        left, right = (
            np.clip(thetas + side * 0.47 / count, figure.x.low, figure.x.high) for side in (-1, 1)
        )
        cut = np.where(left < right, np.minimum(heights, figure.y.high), np.nan)
        bars = rects(Ink.POSTERIOR, left, right, cut, opacity=0.35, name="table")
        return replace(figure, marks=[bars, *figure.marks])

    flat = Beta(1.0, 1.0)
    exact = BINOMIAL.update(flat, data)
    side = 1.0 if exact.mean < 0.5 else -1.0
    figures = densities(
        "The table's posterior as bars, under the continuous posterior.",
        [Curve(Ink.PRIOR, flat, "prior", side, leads=False), Curve(Ink.POSTERIOR, exact, "curve")],
        window=(0.0, 1.0),
        title="chance of heads, θ",
    )
    mean, places = (chances * thetas).sum(axis=0), places_of(exact)
    sd = np.sqrt((chances * (thetas - mean) ** 2).sum(axis=0))
    help = "The posterior mean and sd from the table. More rows bring them to the curve's."
    rows = counted(count, "row")
    stats = [
        Stat(f"Mean from {rows}", fixed(mean, places), help, aside=f"sd {fixed(sd, places)}"),
        mean_stat(exact, "Mean of the curve"),
    ]
    words = (
        "Each bar is a row of a table with equal priors, and its area shows that row's posterior. "
        f"Add rows, and the bars become the curve {inked(Ink.POSTERIOR, named(exact))}."
    )
    return Screen(stats, list(map(with_bars, figures)), [note(words)])
