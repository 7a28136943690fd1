"""Priors fitted to quantiles."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.beta import Beta
from core.bayes.distributions.gamma import Gamma
from core.bayes.distributions.normal import Normal
from core.bayes.elicit import fit, through


def parameters(prior):
    return np.array(list(prior.parameters.values()))


def test_the_lecture_example():
    prior = fit("beta", [(0.05, 0.4), (0.95, 0.6)])
    assert parameters(prior) == approx([33.39, 33.39], abs=0.005)
    assert prior.prob_below(0.8) - prior.prob_below(0.3) == approx(0.9997, abs=5e-5)


def test_examples_from_alberts_bayesian_computation():
    beta = fit("beta", [(0.9, 0.5), (0.5, 0.3)])
    assert parameters(beta) == approx([3.2637446805118135, 7.185125237062778], rel=1e-7)
    assert parameters(fit("normal", [(0.5, 100), (0.95, 120)])) == approx([100, 12.15913663823538])


def test_a_gamma_meets_its_quantiles_by_mpmath():
    prior = fit("gamma", [(0.1, 2), (0.8, 7)])
    below = [float(mp.gammainc(prior.shape, 0, prior.rate * x, regularized=True)) for x in (2, 7)]
    assert below == approx([0.1, 0.8], rel=1e-7)


@pytest.mark.parametrize(("family", "make"), [("beta", Beta), ("gamma", Gamma), ("normal", Normal)])
def test_any_prior_is_recovered_from_two_of_its_quantiles(family, make):
    rng = np.random.default_rng(1)
    truth = np.exp(rng.uniform(np.log(1e-3), np.log(1e9 if family != "normal" else 1e3), (2, 300)))
    p1, p2 = rng.uniform(0.001, 0.45, 300), rng.uniform(0.55, 0.999, 300)
    x1, x2 = make(*truth).quantile(p1), make(*truth).quantile(p2)
    # Some quantiles lie nearer to an end than a float can say.
    sayable = (np.abs(x1) > 1e-300) & (np.abs(1 - x2) > 1e-8)
    found = parameters(through(family, p1, x1, p2, x2))
    assert found[:, sayable] == approx(truth[:, sayable], rel=1e-6)


@pytest.mark.parametrize(("family", "make"), [("beta", Beta), ("gamma", Gamma), ("normal", Normal)])
def test_more_quantiles_are_fitted_by_least_squares(family, make):
    p, x = np.array([0.025, 0.3, 0.6, 0.975]), np.array([0.2, 0.45, 0.5, 0.8])
    best = parameters(fit(family, list(zip(p, x, strict=True))))

    def cost(values):
        return ((make(*values).prob_below(x) - p) ** 2).sum()

    for step in ([1, 0], [0, 1], [1, 1], [-1, 0], [0, -1], [-1, -1]):
        assert cost(best) < cost(best * (1 + 1e-5 * np.array(step)))
    consistent = list(zip(p, make(3, 7).quantile(p), strict=True))
    assert parameters(fit(family, consistent)) == approx([3, 7])


@pytest.mark.parametrize("family", ["beta", "gamma"])
def test_a_fit_that_wants_more_than_the_largest_shape_stops_there(family):
    quantiles = [(0.05, 0.299995), (0.5, 0.3), (0.95, 0.300005), (0.99, 0.3001)]
    prior = fit(family, quantiles)
    assert parameters(prior)[1 if family == "beta" else 0] == approx(1e9)
    assert prior.mean == approx(0.3, abs=1e-5)


@pytest.mark.parametrize("family", ["beta", "gamma", "normal"])
def test_impossible_frames_are_nan(family):
    found = parameters(through(family, 0.05, np.array([0.4, 0.6, 0.7, np.nan]), 0.95, 0.6))
    assert np.isfinite(found[:, 0]).all() and np.isnan(found[:, 1:]).all()
    assert np.isnan(through(family, 0.0, 0.4, 0.95, 0.6).mean)


@pytest.mark.parametrize(
    ("family", "quantiles", "message"),
    [
        ("beta", [(0.5, 0.3)], "at least two"),
        ("beta", [(0.1, 0.6), (0.9, 0.4)], "not increasing"),
        ("normal", [(0.5, 1), (0.5, 2)], "not increasing"),
        ("beta", [(0.1, 0.5), (0.9, 1.0)], "outside the support"),
        ("gamma", [(0.1, -1), (0.9, 2)], "outside the support"),
        ("normal", [(0.1, 1), (90, 2)], "probability must be between"),
        ("beta", [(0.05, 0.5), (0.95, 0.5000001)], "shapes from 0.001"),
        ("beta", [(0.4999, 0.001), (0.5001, 0.999)], "shapes from 0.001"),
        ("gamma", [(0.05, 1), (0.95, 1.0000001)], "shapes from 0.001"),
        ("gamma", [(0.5, 1e-9), (0.501, 1)], "shapes from 0.001"),
        ("cauchy", [(0.1, 1), (0.9, 2)], "family"),
    ],
)
def test_a_refusal_names_its_cause(family, quantiles, message):
    with pytest.raises(ValueError, match=message):
        fit(family, quantiles)
