"""The one shape in which every method reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np

from core.bayes.distributions.base import Array
from core.bayes.sampling.quadrature import Exact, exact_answer
from core.bayes.sampling.targets import Target

Method: TypeAlias = Literal["grid", "accept-reject", "importance", "metropolis"]
Work_co = TypeVar("Work_co", covariant=True)

# At 400 effective draws the standard error of the mean is a twentieth of the posterior sd.
MIN_EFFECTIVE_DRAWS = 400
_MAX_STANDARD_ERRORS = 6
_HARMLESS_SDS = 0.1
_BINS = 40


@dataclass(frozen=True)
class Estimate:
    """One entry per parameter. Errors are Monte Carlo standard errors; NaN for the grid."""

    mean: Array
    sd: Array
    mean_error: Array
    sd_error: Array

    def misses(self, exact: Exact) -> bool:
        """Whether the mean or the sd is off by enough to matter, and by more than chance explains.

        No check within a run can tell: a hump that it never saw leaves no trace in it.
        """
        off = np.abs([self.mean - exact.mean, self.sd - exact.sd])
        by_chance = _MAX_STANDARD_ERRORS * np.array([self.mean_error, self.sd_error])
        return bool((off > np.fmax(by_chance, _HARMLESS_SDS * exact.sd)).any())


class Histogram(NamedTuple):
    """A method's picture of one marginal density."""

    edges: Array
    density: Array


@dataclass(frozen=True)
class Run(Generic[Work_co]):
    """What a method found for the first copy of the target, and how."""

    method: Method
    evaluations: int
    efficiency: float
    """Points per axis for the grid, the share accepted for accept-reject, otherwise the ESS."""
    effective_draws: float
    """How many independent draws from the posterior the run is worth; NaN for the grid."""
    verdict: Estimate | str
    """The answer, or a sentence that says why there is none."""
    marginals: tuple[Histogram, ...]
    work: Work_co
    """The method at work, small enough to draw. A failed run has it too."""


def histograms(
    target: Target, points: Array, weights: Array | None = None
) -> tuple[Histogram, ...]:
    """Of draws, equal or with weights that add up to 1, on bins that all samplers share."""
    total = max(points.shape[1], 1) if weights is None else 1
    binned = (
        np.histogram(values, _BINS, (low, high), weights=weights)
        for values, (low, high) in zip(points, exact_answer(target).span, strict=True)
    )
    return tuple(Histogram(edges, mass / total / np.diff(edges)) for mass, edges in binned)
