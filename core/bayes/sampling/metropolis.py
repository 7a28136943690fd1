"""Random-walk Metropolis: propose a step in every dimension, and take it or stay."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from core.bayes.distributions.base import Array
from core.bayes.sampling import diagnostics
from core.bayes.sampling.problem import Problem
from core.bayes.sampling.run import MIN_EFFECTIVE_DRAWS, Estimate, Run, histograms

CHAINS = 4
WARM_UP_SHARE = 0.25
_TUNINGS = 25
_BATCH_STEPS = 250
_SHOWN_STEPS = 200


@dataclass(frozen=True)
class Traces:
    """The chains, thinned, from their starting points on."""

    steps: Array
    points: Array
    """Indexed by parameter, chain and position in `steps`."""
    warm_up: int
    """Steps before this one tuned the proposal and are left out of the answer."""
    acceptance: float
    r_hat: float
    """The worst among the first copy's parameters."""


class _Walkers:
    """All chains' current points, indexed by parameter, copy and chain."""

    def __init__(self, problem: Problem, chains: int, rng: np.random.Generator) -> None:
        self._target, self._rng = problem.target, rng
        self._ones = np.ones(problem.copies)
        starts = self._target.draw_prior(rng, problem.copies * chains)
        self.points = starts.reshape(-1, problem.copies, chains)
        self._log_heights = self._ones.dot(self._target.log_posterior(starts).reshape(-1, chains))

    def walk(self, steps: int, spread: Array) -> tuple[Array, Array]:
        """Take Normal steps of covariance `spread` × its transpose: the path, and the moves."""
        here, log_heights, ones = self.points, self._log_heights, self._ones
        log_posterior = self._target.log_posterior
        parameters, copies, chains = here.shape
        noise = self._rng.standard_normal((steps, parameters, copies * chains))
        # Each jump is overwritten by its proposal, and then by the point where the chain ends up.
        flat = spread @ noise if parameters > 1 else spread * noise
        path = flat.reshape(steps, *here.shape)
        log_uniforms = -self._rng.standard_exponential((steps, chains))
        moves = np.empty((steps, chains), dtype=bool)
        # Outside the support the height is NaN, which compares as false: the chain stays.
        with np.errstate(divide="ignore", invalid="ignore"):
            for point, columns, log_uniform, move in zip(
                path, flat, log_uniforms, moves, strict=True
            ):
                point += here
                proposed = log_posterior(columns)
                if copies > 1:
                    proposed = ones.dot(proposed.reshape(copies, chains))
                np.less(log_uniform, proposed - log_heights, move)
                np.copyto(log_heights, proposed, where=move)
                np.copyto(here, point, where=move)
                point[...] = here
        return path, moves


def metropolis(problem: Problem, rng: np.random.Generator) -> Run[Traces]:
    length = problem.budget // CHAINS
    warm_up = int(length * WARM_UP_SHARE)
    walkers = _Walkers(problem, CHAINS, rng)
    trace = np.empty((length, len(problem.target.names), CHAINS))
    trace[0] = walkers.points[:, 0]
    spread = _warm_up(problem, walkers, trace[1:warm_up], rng)
    moved = 0
    for start in range(warm_up, length, _BATCH_STEPS):
        path, moves = walkers.walk(min(_BATCH_STEPS, length - start), spread)
        trace[start : start + _BATCH_STEPS] = path[:, :, 0]
        moved += int(moves.sum())

    paths = np.ascontiguousarray(trace.transpose(1, 2, 0))
    kept = paths[..., warm_up:]
    draws = kept.reshape(len(kept), -1)
    r_hat = float(diagnostics.r_hat(kept).max())
    effective = diagnostics.effective_draws(kept)
    least_effective = float(effective.min())

    verdict: Estimate | str
    if not np.isfinite(r_hat):
        verdict = "The chains have not converged: they are stuck where the warm-up left them."
    elif r_hat > diagnostics.MAX_R_HAT:
        verdict = (
            "The chains have not converged: they still disagree, with R-hat "
            f"{diagnostics.rounded_up(r_hat, 3)} where it should be at most "
            f"{diagnostics.MAX_R_HAT}."
        )
    elif least_effective < MIN_EFFECTIVE_DRAWS:
        verdict = (
            f"The chains are too short. Their {draws.shape[1]:,} steps are worth only "
            f"{int(least_effective)} independent draws: an answer needs {MIN_EFFECTIVE_DRAWS}."
        )
    else:
        sd = draws.std(axis=1, ddof=1)
        mean_error = sd / np.sqrt(effective)
        verdict = Estimate(draws.mean(axis=1), sd, mean_error, diagnostics.sd_error(kept))

    steps = np.arange(0, length, -(-length // _SHOWN_STEPS))
    acceptance = moved / draws.shape[1]
    return Run(
        method="metropolis",
        evaluations=CHAINS * length,
        efficiency=least_effective,
        effective_draws=least_effective,
        verdict=verdict,
        marginals=histograms(problem.target, draws),
        work=Traces(steps, paths[..., steps], warm_up, acceptance, r_hat),
    )


def _warm_up(problem: Problem, walkers: _Walkers, trace: Array, rng: np.random.Generator) -> Array:
    """Fill `trace` while fitting the step's shape to the walk, and its size to the acceptance.

    The copies share one shape, which a short warm-up can learn where it could not learn a full
    covariance matrix. The starting size and the best acceptance are those for a Normal posterior.
    """
    size = 2.38 / np.sqrt(problem.dimensions)
    best_acceptance = 0.234 + 0.206 / problem.dimensions
    covariance = np.atleast_2d(np.cov(problem.target.draw_prior(rng, 100)))
    windows = np.array_split(trace, min(_TUNINGS, len(trace) // 5))
    for number, window in enumerate(windows):
        path, moves = walkers.walk(len(window), size * np.linalg.cholesky(covariance))
        window[...] = path[:, :, 0]
        # Early windows count for much, to forget the prior; later ones average out the noise.
        gain = min(0.7, 3 / (number + 1))
        visited = np.moveaxis(path, 1, 0).reshape(len(covariance), -1)
        covariance += gain * (np.cov(visited) - covariance)
        size *= np.exp(3 * gain * (moves.mean() - best_acceptance))
    return np.asarray(size * np.linalg.cholesky(covariance))
