import subprocess
import sys
from collections import namedtuple
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from scipy import integrate, special, stats

from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL, Trials
from core.bayes.sampling import (
    BUDGET_LIMITS,
    MAX_DIMENSIONS,
    Coin,
    Estimate,
    Logistic,
    Method,
    Problem,
    StudentErrors,
    efficiency_by_dimension,
    exact_answer,
    run_method,
)
from core.bayes.sampling.diagnostics import most_pareto_k, pareto_k, rounded_up
from core.bayes.sampling.grid import grid, points_per_axis

COIN = Coin(alpha=5, beta=5, heads=7, tosses=10)
READINGS = StudentErrors(prior_means=(100,), prior_sds=(5,), readings=(104, 118, 97, 121), scale=10)
MISTYPED = replace(READINGS, readings=(104, 118, 97, 221))
BIOASSAY = Logistic(
    prior_means=(0, 0),
    prior_sds=(2, 10),
    doses=(-0.86, -0.30, -0.05, 0.73),
    deaths=(0, 1, 3, 5),
    animals=(5, 5, 5, 5),
)
every_target = pytest.mark.parametrize(
    "target", [COIN, MISTYPED, BIOASSAY], ids=["coin", "t", "logistic"]
)
Runs = namedtuple("Runs", "grid accept_reject importance metropolis")


def runs(target, dimensions=1, budget=20_000, seed=0):
    problem = Problem.in_dimensions(target, dimensions, budget)
    return Runs(*(run_method(m, problem, np.random.default_rng(seed)) for m in get_args(Method)))


def errors_in_standard_errors(run, target):
    found, exact = run.verdict, exact_answer(target)
    assert isinstance(found, Estimate), found
    return np.array(
        [(found.mean - exact.mean) / found.mean_error, (found.sd - exact.sd) / found.sd_error]
    )


def test_lecture_figures():
    clean = exact_answer(READINGS)
    assert [*clean.mean, *clean.sd] == pytest.approx([104.00, 3.94], abs=5e-3)
    assert exact_answer(MISTYPED).mean == pytest.approx([102.76], abs=5e-3)
    assert MISTYPED.normal_posterior.mean == pytest.approx(117.5)
    intercept, slope = exact_answer(BIOASSAY).mean
    assert (round(intercept, 3), round(slope, 2)) == (0.775, 8.40)


@pytest.mark.parametrize("coin", [COIN, Coin(1, 1, 0, 10), Coin(2, 2, 3 * 10**8, 10**9)])
def test_the_coins_exact_answer_is_the_conjugate_posterior(coin):
    exact = exact_answer(coin)
    posterior = BINOMIAL.update(Beta(coin.alpha, coin.beta), Trials(coin.heads, coin.tosses))
    assert exact.mean[0] == pytest.approx(posterior.mean, rel=1e-12)
    assert exact.sd[0] == pytest.approx(posterior.sd, rel=1e-12)
    assert exact.density[0] == pytest.approx(posterior.density(exact.nodes[0]), rel=1e-4)


def test_quadrature_follows_a_posterior_far_outside_the_prior():
    nearly_normal = replace(READINGS, readings=(400, 410, 420, 430), df=1e8)
    assert exact_answer(nearly_normal).mean[0] == pytest.approx(
        nearly_normal.normal_posterior.mean, rel=1e-5
    )


def test_quadrature_finds_a_hump_beyond_a_valley():
    far = replace(READINGS, prior_sds=(50,), readings=(1100,) * 20, scale=1)
    assert exact_answer(far).mean[0] == pytest.approx(1100, abs=0.1)


def test_quadrature_agrees_with_adaptive_cubature_on_the_bioassay():
    def integrands(points):
        a, b = points[:, :1], points[:, 1:]
        chance = special.expit(a + b * np.array(BIOASSAY.doses))
        height = stats.binom.pmf(BIOASSAY.deaths, 5, chance).prod(axis=1, keepdims=True)
        height *= stats.norm.pdf(a, 0, 2) * stats.norm.pdf(b, 0, 10)
        return height * np.hstack([a**0, a, b, a**2, b**2])

    totals = integrate.cubature(integrands, [-15, -20], [15, 80], rtol=1e-8).estimate
    mean, square = totals[1:].reshape(2, 2) / totals[0]
    exact = exact_answer(BIOASSAY)
    assert exact.mean == pytest.approx(mean, rel=1e-6)
    assert exact.sd == pytest.approx(np.sqrt(square - mean**2), rel=1e-6)
    assert np.trapezoid(exact.density * exact.nodes, exact.nodes) == pytest.approx(mean, rel=1e-6)


@every_target
def test_no_draw_rises_above_the_likelihoods_peak(target):
    heights = target.log_likelihood(target.draw_prior(np.random.default_rng(0), 100_000))
    assert -1e-9 < exact_answer(target).log_likelihood_peak - heights.max() < 0.01


@every_target
@pytest.mark.parametrize("dimensions", [1, 4])
def test_every_method_finds_the_exact_answer_in_few_dimensions(target, dimensions):
    on_grid, *samplers = runs(target, dimensions, 20_000 * dimensions)
    exact = exact_answer(target)
    if dimensions == 1:
        assert on_grid.verdict.mean == pytest.approx(exact.mean, rel=1e-4)
        assert on_grid.verdict.sd == pytest.approx(exact.sd, rel=1e-3)
    for run in samplers:
        assert abs(errors_in_standard_errors(run, target)).max() < 4


def test_standard_errors_are_as_large_as_the_scatter_between_seeds():
    errors = [
        [errors_in_standard_errors(run, MISTYPED) for run in runs(MISTYPED, 1, 10_000, seed)[1:]]
        for seed in range(40)
    ]
    scatter = np.sqrt(np.square(errors).mean(axis=0))
    assert ((scatter > 0.65) & (scatter < 1.35)).all()


@every_target
def test_in_the_most_dimensions_only_metropolis_holds(target):
    budget = BUDGET_LIMITS[1]
    *broken, chains = runs(target, MAX_DIMENSIONS, budget)
    for run in broken:
        assert isinstance(run.verdict, str), run.method
    assert abs(errors_in_standard_errors(chains, target)).max() < 4
    assert 0.15 < chains.work.acceptance < 0.35
    assert all(run.evaluations <= budget for run in (*broken, chains))


@every_target
def test_short_chains_say_that_they_have_not_converged(target):
    assert "not converged" in runs(target, MAX_DIMENSIONS, BUDGET_LIMITS[0]).metropolis.verdict


def test_chains_trapped_on_different_humps_disagree():
    two_humps = replace(READINGS, prior_sds=(50,), readings=(50,) * 8 + (150,) * 8, scale=1)
    assert "R-hat" in runs(two_humps).metropolis.verdict


def test_data_far_from_the_prior_defeat_all_but_metropolis():
    far = replace(READINGS, readings=(160,) * 20, scale=5)
    *broken, chains = runs(far)
    assert "edge" in broken[0].verdict
    assert all(isinstance(run.verdict, str) for run in broken)
    assert abs(errors_in_standard_errors(chains, far)).max() < 4


def test_without_data_every_prior_draw_counts():
    found = runs(Coin(1, 1, 0, 0), budget=8000)
    assert found.accept_reject.efficiency == 1
    assert found.importance.efficiency == pytest.approx(8000)
    assert all(isinstance(run.verdict, Estimate) for run in found)


@every_target
def test_a_grid_that_answers_is_close_to_the_truth(target):
    exact = exact_answer(target)
    for dimensions in range(1, MAX_DIMENSIONS + 1):
        found = grid(Problem.in_dimensions(target, dimensions)).verdict
        if isinstance(found, Estimate):
            assert (abs(found.mean - exact.mean) < 0.05 * exact.sd).all()
            assert found.sd == pytest.approx(exact.sd, rel=0.05)


@pytest.mark.parametrize("k", [0.2, 0.9])
def test_pareto_k_recovers_a_known_tail(k):
    weights = np.random.default_rng(0).pareto(1 / k, 200_000)
    assert pareto_k(weights / weights.sum()) == pytest.approx(k, abs=0.15)


def test_the_limit_for_pareto_k_is_stricter_for_few_draws():
    assert [most_pareto_k(n) for n in (100, 1000, 10_000)] == pytest.approx([1 / 2, 2 / 3, 0.7])


@pytest.mark.parametrize("scale", [1, 1.5, 2, 3])
def test_bounded_weights_are_not_refused_for_the_humps_of_the_likelihood(scale):
    target = replace(READINGS, scale=scale)
    found = [run_method("importance", Problem(target), np.random.default_rng(s)) for s in range(5)]
    assert max(run.work.pareto_k for run in found) > 0.6
    assert max(abs(errors_in_standard_errors(run, target)).max() for run in found) < 4


def test_erratic_weights_are_refused_whatever_their_ess():
    problem = Problem(READINGS, copies=10, budget=80_000)
    found = [run_method("importance", problem, np.random.default_rng(s)) for s in range(8)]
    erratic = [run for run in found if run.effective_draws >= 400 and run.work.pareto_k > 0.7]
    assert erratic
    assert all("Pareto k" in run.verdict for run in erratic)


def test_metropolis_answers_just_when_r_hat_and_ess_allow():
    problem = Problem(COIN, copies=5, budget=10_000)
    found = [run_method("metropolis", problem, np.random.default_rng(s)) for s in range(24)]
    checks = [(run.work.r_hat <= 1.01, run.effective_draws >= 400) for run in found]
    assert {(True, True), (True, False), (False, True)} <= set(checks)
    assert [isinstance(run.verdict, Estimate) for run in found] == list(map(all, checks))


def test_a_diagnostic_past_its_limit_is_never_rounded_to_it():
    assert rounded_up(1.01004, 3) == "1.011"


def test_points_per_axis_at_exact_powers():
    assert [points_per_axis(budget, 3) for budget in (999, 1000, 1001)] == [9, 10, 10]


@every_target
def test_theory_predicts_each_methods_efficiency(target):
    theory, found = efficiency_by_dimension(target), runs(target, 4)
    at = list(theory.dimensions).index(4)
    assert found.grid.efficiency == theory.points_per_axis[at]
    assert found.accept_reject.effective_draws == pytest.approx(
        theory.accept_reject[at], abs=4 * np.sqrt(theory.accept_reject[at])
    )
    assert found.importance.effective_draws == pytest.approx(theory.importance[at], rel=0.15)
    assert found.metropolis.effective_draws == pytest.approx(theory.metropolis[at], rel=0.5)


@every_target
def test_the_work_shown_is_small_and_consistent(target):
    found = runs(target)
    assert all(run.work.points.size <= 5000 for run in found)
    proposals = found.accept_reject.work
    assert np.array_equal(proposals.accepted, proposals.uniforms < proposals.heights)
    assert found.metropolis.work.points.shape[:2] == (len(target.names), 4)
    for run in found:
        areas = [np.diff(edges) @ density for edges, density in run.marginals]
        assert areas == pytest.approx([1] * len(target.names), abs=0.01)


def test_a_seed_fixes_every_run():
    first, again, other = (runs(COIN, budget=8000, seed=seed)[1:] for seed in (1, 1, 2))
    for a, b, c in zip(first, again, other, strict=True):
        assert a.verdict.mean == b.verdict.mean != c.verdict.mean


@pytest.mark.parametrize(
    ("build", "named"),
    [
        (lambda: Problem(BIOASSAY, copies=16), "dimension"),
        (lambda: Problem(COIN, budget=10**7), "budget"),
        (lambda: Coin(0.5, 1, 1, 2), "α"),
        (lambda: Coin(1, 1, 3, 2), "heads"),
        (lambda: replace(READINGS, readings=(np.nan,)), "reading"),
        (lambda: replace(READINGS, prior_sds=(0,)), "prior sd"),
        (lambda: replace(BIOASSAY, deaths=(0, 1, 3, 6)), "deaths"),
    ],
)
def test_impossible_settings_are_named(build, named):
    with pytest.raises(ValueError, match=named):
        build()


def test_importing_loads_nothing_slow():
    code = "import sys, core.bayes.sampling; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert not {"arviz_stats", "scipy.stats", "scipy.optimize"} & set(loaded.decode().split())
