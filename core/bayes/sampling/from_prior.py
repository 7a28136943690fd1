"""Two ways to turn draws from the prior into a posterior: keep some, or weight all."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import Array
from core.bayes.sampling import diagnostics
from core.bayes.sampling.problem import Problem
from core.bayes.sampling.quadrature import exact_answer, moments, normalised
from core.bayes.sampling.run import MIN_EFFECTIVE_DRAWS, Estimate, Run, histograms

_HARMLESS_WEIGHT = 0.01
"""A share of the whole weight that is too small for one draw to sway the answer."""
_SHOWN = 400
_HEAVIEST_SHOWN = 20
# Small enough for the likelihood's temporary arrays to stay in the processor's cache.
_BATCH = 4096


@dataclass(frozen=True)
class PriorDraws:
    """The first copy's parameters at each draw, and the likelihood of all copies there."""

    problem: Problem
    points: Array
    log_heights: Array
    """The log of the likelihood as a share of its peak."""


@dataclass(frozen=True)
class Proposals:
    """The first few hundred. One is accepted when its uniform falls below its height."""

    points: Array
    heights: Array
    uniforms: Array
    accepted: Array


@dataclass(frozen=True)
class WeightedDraws:
    """The first few hundred draws and the heaviest few, with their shares of the whole weight."""

    points: Array
    weights: Array
    pareto_k: float


def draw_from_prior(problem: Problem, rng: np.random.Generator) -> PriorDraws:
    target, budget = problem.target, problem.budget
    points = np.empty((len(target.names), budget))
    log_heights = np.full(budget, -problem.copies * exact_answer(target).log_likelihood_peak)
    for start in range(0, budget, _BATCH):
        batch = slice(start, start + _BATCH)
        for copy in range(problem.copies):
            drawn = target.draw_prior(rng, min(_BATCH, budget - start))
            log_heights[batch] += target.log_likelihood(drawn)
            if copy == 0:
                points[:, batch] = drawn
    return PriorDraws(problem, points, log_heights)


def accept_reject(draws: PriorDraws, rng: np.random.Generator) -> Run[Proposals]:
    budget = draws.problem.budget
    heights = np.exp(np.minimum(draws.log_heights, 0.0))
    uniforms = rng.random(budget)
    accepted = uniforms < heights
    kept = draws.points[:, accepted]
    count = kept.shape[1]

    verdict: Estimate | str
    if count < MIN_EFFECTIVE_DRAWS:
        verdict = (
            f"{f'Only {count}' if count else 'None'} of the {budget:,} proposals "
            f"{'was' if count < 2 else 'were'} accepted: "
            f"an answer needs {MIN_EFFECTIVE_DRAWS}."
        )
    else:
        verdict = _weighted_estimate(kept, np.full(count, 1 / count))

    shown = np.arange(min(_SHOWN, budget))
    return Run(
        method="accept-reject",
        evaluations=budget,
        efficiency=count / budget,
        effective_draws=count,
        verdict=verdict,
        marginals=histograms(draws.problem.target, kept),
        work=Proposals(draws.points[:, shown], heights[shown], uniforms[shown], accepted[shown]),
    )


def importance(draws: PriorDraws) -> Run[WeightedDraws]:
    budget = draws.problem.budget
    weights = normalised(draws.log_heights)
    effective = float(1 / np.square(weights).sum())
    pareto_k, most_k = diagnostics.pareto_k(weights), diagnostics.most_pareto_k(budget)
    # Pareto k warns of far heavier draws yet to come. But no weight can pass the likelihood's peak,
    # and where even that one would be harmless, a high k only reflects the likelihood's humps.
    bounded = np.exp(draws.log_heights).sum() >= 1 / _HARMLESS_WEIGHT

    verdict: Estimate | str
    if effective < MIN_EFFECTIVE_DRAWS:
        verdict = (
            f"The {budget:,} weighted draws are worth only {int(effective + 1e-9)} from the "
            f"posterior: an answer needs {MIN_EFFECTIVE_DRAWS}."
        )
    elif pareto_k > most_k and not bounded:
        verdict = (
            "The largest weights are too erratic to trust: their Pareto k is "
            f"{diagnostics.rounded_up(pareto_k, 3)}, and should be at most {most_k:.3g}."
        )
    else:
        verdict = _weighted_estimate(draws.points, weights)

    heaviest = np.argpartition(weights, -_HEAVIEST_SHOWN)[-_HEAVIEST_SHOWN:]
    shown = np.union1d(np.arange(min(_SHOWN, budget)), heaviest)
    return Run(
        method="importance",
        evaluations=budget,
        efficiency=effective,
        effective_draws=effective,
        verdict=verdict,
        marginals=histograms(draws.problem.target, draws.points, weights),
        work=WeightedDraws(draws.points[:, shown], weights[shown], pareto_k),
    )


def _weighted_estimate(points: Array, weights: Array) -> Estimate:
    """From independent draws, with standard errors by the delta method."""
    mean, sd = moments(points, weights)
    deviations = points - mean[:, None]
    mean_error = np.linalg.norm(weights * deviations, axis=1)
    variance_error = np.linalg.norm(weights * (deviations**2 - sd[:, None] ** 2), axis=1)
    return Estimate(mean, sd, mean_error, variance_error / (2 * sd))
