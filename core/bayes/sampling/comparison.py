"""The four methods side by side: on one problem, and as the dimension grows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array
from core.bayes.sampling.from_prior import accept_reject, draw_from_prior, importance
from core.bayes.sampling.grid import grid, points_per_axis
from core.bayes.sampling.metropolis import WARM_UP_SHARE, metropolis
from core.bayes.sampling.problem import DEFAULT_BUDGET, MAX_DIMENSIONS, Problem
from core.bayes.sampling.quadrature import exact_answer
from core.bayes.sampling.run import Method, Run
from core.bayes.sampling.targets import Target


@dataclass(frozen=True)
class Efficiency:
    """What a budget buys in each dimension: points per axis, or effective draws."""

    dimensions: Array
    points_per_axis: Array
    accept_reject: Array
    """The expected number accepted."""
    importance: Array
    """The long-run ESS. One run's own figure is never below 1, and flatters a failing run."""
    metropolis: Array
    """Approximate: the ESS of a well-tuned random walk on a Normal posterior."""


def run_method(
    method: Method, problem: Problem, rng: np.random.Generator, most_per_axis: int | None = None
) -> Run[Any]:
    """From equal seeds, accept-reject and importance sampling differ only in their use of draws."""
    if method == "grid":
        return grid(problem, most_per_axis)
    if method == "metropolis":
        return metropolis(problem, rng)
    draws = draw_from_prior(problem, rng)
    return importance(draws) if method == "importance" else accept_reject(draws, rng)


def efficiency_by_dimension(target: Target, budget: int = DEFAULT_BUDGET) -> Efficiency:
    """From theory, with no sampling: each copy multiplies the cost of drawing from the prior."""
    exact = exact_answer(target)
    copies = np.arange(1, MAX_DIMENSIONS // len(target.names) + 1)
    dimensions = copies * len(target.names)
    # A step is worth 0.23 independent draws in one dimension, and 0.33 / d in many.
    worth_of_a_step = 0.33 / (dimensions + 0.43)
    return Efficiency(
        dimensions=dimensions,
        points_per_axis=np.array([points_per_axis(budget, int(d)) for d in dimensions]),
        accept_reject=budget * exact.acceptance**copies,
        importance=budget * exact.weight_efficiency**copies,
        metropolis=budget * (1 - WARM_UP_SHARE) * worth_of_a_step,
    )
