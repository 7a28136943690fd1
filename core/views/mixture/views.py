"""A prior in several parts: what the data do to its shape, and to each part's weight."""

from typing import Any

import numpy as np

from core.bayes.distributions.base import Piece
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.mixture import Mixture
from core.bayes.models import beta_mixture
from core.bayes.models.binomial import BINOMIAL
from core.charts.densities import VerticalLine
from core.charts.inks import Ink
from core.charts.marks import items
from core.scenarios.form import Scenario
from core.scenarios.values import Values
from core.screens.blocks import caution, inked, note
from core.screens.screen import Layout, Screen, Stat, Unanswerable
from core.text import (
    chance,
    choose,
    places_for,
    places_of,
    region,
    rounded,
)
from core.views.common.reweighing import Reweighing, describe_flips, flips_of
from core.views.common.settings import (
    INTERVAL,
    THRESHOLD,
    interval_name,
    interval_of,
    level_name,
)
from core.views.common.stated import stated
from core.views.common.summaries import mean_stat, named, summary
from core.views.mixture.fields import ALPHAS, BETAS, SPIKE, SPIKE_WEIGHT, WEIGHTS
from core.views.mixture.figures import mixture_figures

_IMPOSSIBLE = "These data are impossible: the whole prior is on a θ that cannot give them."
_MAX_NAMED = 3


def _updating(values: Values) -> tuple[Mixture, Mixture]:
    humps = Beta(np.array(values[ALPHAS]), np.array(values[BETAS]))
    weights = np.array(values[WEIGHTS] or [1.0] * len(values[ALPHAS]))
    prior = Mixture(humps, weights, values[SPIKE], values[SPIKE_WEIGHT])
    data = flips_of(values)
    if np.isneginf(np.ravel(beta_mixture.log_evidence(prior, data))[0]):
        raise Unanswerable(f"{_IMPOSSIBLE} Lower spike_weight, or move spike.")
    return prior, beta_mixture.update(prior, data)


def mixture_report(scenario: Scenario) -> dict[str, Any]:
    _, posterior = _updating(scenario.values)
    return {
        "weights": posterior.weights,
        "spike_weight": posterior.spike_weight,
        "posterior": summary(posterior, scenario),
    }


def _parts(prior: Mixture, posterior: Mixture, scenario: Scenario) -> Reweighing:
    """The point mass, then each Beta."""
    data = flips_of(scenario.values)
    before, after = (
        np.vstack([m.spike_weight, np.atleast_2d(m.masses).T]) for m in (prior, posterior)
    )
    at_spike = np.atleast_1d(BINOMIAL.log_likelihood(data, prior.spike))
    of_humps = items(BINOMIAL.log_evidence(prior.components, data)) + np.zeros(at_spike.size)
    names = [f"θ = {stated(prior.spike)}", *map(named, prior.components.one_by_one())]
    return Reweighing(names, before, np.vstack([at_spike, of_humps]), after)


def _spike_stat(parts: Reweighing) -> Stat:
    before, after = parts.chances()
    help = "The probability that θ is exactly this value, now and before the data."
    return Stat(f"P({parts.names[0]})", after[0], help, aside=f"was {before[0]}")


def _region_stat(posterior: Mixture, pieces: list[Piece], scenario: Scenario) -> Stat:
    # Humps far apart make the sd large, yet each piece needs the digits for its own width.
    places = places_of(posterior)
    for low, high in pieces:
        places = np.maximum(places, np.where(low < high, places_for(high, high - low), 0))
    hdi = scenario[INTERVAL] == "hdi"
    help = f"θ lies here with probability {level_name(scenario)}, or more if a point mass tips it."
    name = f"{level_name(scenario)} highest-density region" if hdi else interval_name(scenario)
    return Stat(name, region(pieces, places), help, waits=hdi)


def _region(posterior: Mixture, scenario: Scenario) -> tuple[Stat, list[Piece]]:
    """To state, and to shade. A highest-density region is known for the scenario itself only."""
    if scenario[INTERVAL] != "hdi":
        pieces = interval_of(posterior, scenario)
        return _region_stat(posterior, pieces, scenario), pieces
    _, at_rest = _updating(scenario.at_rest)
    pieces = interval_of(at_rest, scenario)
    holds = posterior.spike_weight == np.ravel(posterior.spike_weight)[0]
    shaded = [(np.where(holds, low, np.nan), high) for low, high in pieces if low < high]
    return _region_stat(at_rest, pieces, scenario), shaded


def setting(scenario: Scenario) -> str:
    prior, _ = _updating(scenario.values)
    parts = [f"θ = {stated(prior.spike)}", *map(named, prior.components.one_by_one())]
    weights = [prior.spike_weight, *prior.masses]
    held = [f"{rounded(w)} on {part}" for part, w in zip(parts, weights, strict=True) if w]
    said = ", ".join(held) if len(held) <= _MAX_NAMED + 1 else f"{len(held)} parts"
    return f"{describe_flips(flips_of(scenario.values))}, from a prior with {said}."


def _moral(parts: Reweighing, scenario: Scenario) -> str:
    data, weight = flips_of(scenario.values), scenario[SPIKE_WEIGHT]
    if not data.size:
        return "There are no data yet, so the posterior is the prior."
    _, *changes = (
        f"{name} goes from {inked(Ink.PRIOR, before)} to {inked(Ink.POSTERIOR, after)}"
        for name, before, after in zip(parts.names, *parts.chances(), strict=True)
    )
    moved = f"the weight of {'; '.join(changes)}"
    if len(changes) > _MAX_NAMED:
        moved = "each part gains or loses weight by how well it predicted them"
    stuck = "nothing has changed: a prior that is certain ignores any data"
    pins = choose(np.greater(weight, 0), " A pin is a point mass: read it on the right-hand scale.")
    return f"After {describe_flips(data)}, {choose(np.equal(weight, 1), stuck, moved)}.{pins}"


def draw_mixture(scenario: Scenario) -> Screen:
    (prior, posterior), data = _updating(scenario.values), flips_of(scenario.values)
    parts, (interval, shaded) = _parts(prior, posterior, scenario), _region(posterior, scenario)
    lines = [VerticalLine(Ink.ESTIMATE, data.estimate, "observed share")] if data.size else []
    above = Stat(
        f"P(θ > {scenario.text(THRESHOLD)})",
        chance(posterior.prob_above(scenario[THRESHOLD]), exact=np.equal(prior.spike_weight, 1)),
        "The probability that θ exceeds the threshold. A point mass on it does not count.",
    )
    return Screen(
        [_spike_stat(parts), mean_stat(posterior), interval, above],
        mixture_figures(prior, posterior, shaded, lines),
        [note(_moral(parts, scenario)), caution(_IMPOSSIBLE, np.isnan(posterior.spike_weight))],
    )


def draw_weights(scenario: Scenario) -> Screen:
    prior, posterior = _updating(scenario.values)
    parts = _parts(prior, posterior, scenario)
    _, *humps = parts.names
    ticks = humps if len(humps) < _MAX_NAMED else [str(i + 1) for i in range(len(humps))]
    words = (
        "A mixture is a Bayes table whose rows are priors. The likelihood of a Beta is the chance "
        f"of {describe_flips(flips_of(scenario.values))}, averaged over its values of θ."
    )
    return Screen(
        [_spike_stat(parts), parts.evidence()],
        [parts.bars(["point", *ticks], "part of the prior")],
        [parts.table("Part"), note(words), caution(_IMPOSSIBLE, np.isnan(posterior.spike_weight))],
        layout=Layout.BESIDE,
    )
