"""What holds for every conjugate pair."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import xlog1py, xlogy

from core.bayes.distributions.beta import Beta, Trials
from core.bayes.distributions.gamma import Events, Gamma
from core.bayes.distributions.normal import Readings

every_pair = pytest.mark.parametrize(
    "data", [Trials(7, 10), Events(7, 10), Readings(0.7, 10, 2)], ids=lambda d: type(d).__name__
)


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def random_priors(data, rng):
    return data.prior(mean=rng.uniform(0.01, 0.99, 200), strength=10 ** rng.uniform(-1, 9, 200))


def random_data(data, rng):
    size = np.rint(10 ** rng.uniform(0, 9, 200))
    return data.like(sum=np.rint(size * rng.random(200)), size=size)


def summaries(curve, data):
    predictive = curve.predictive(data, 5)
    return np.array(
        [
            *(curve.mean, curve.sd, curve.median, curve.prob_above(0.5), curve.prob_below(2)),
            *(curve.density(0.5), curve.density(-1), curve.log_density_terms().constant),
            *(*curve.interval()[0], *curve.highest_density(0.9)[0], *curve.span()),
            *(curve.prior_predictive_tail(data), curve.log10_bayes_factor(data, 0.5)),
            *(predictive.mean, predictive.sd, predictive.density(2), *predictive.span()),
        ]
    )


@every_pair
def test_the_order_of_the_data_is_irrelevant(data, rng):
    prior, one, two = random_priors(data, rng), random_data(data, rng), random_data(data, rng)
    at_once = prior.update(data.like(sum=one.sum + two.sum, size=one.size + two.size))
    for posterior in prior.update(one).update(two), prior.update(two).update(one):
        for name, value in posterior.parameters.items():
            assert value == approx(at_once.parameters[name], rel=1e-12)


@every_pair
def test_the_posterior_mean_is_a_weighted_average(data, rng):
    prior, data = random_priors(data, rng), random_data(data, rng)
    weight = prior.weight(data)
    assert prior.update(data).mean == approx(weight * prior.mean + (1 - weight) * data.estimate)


@every_pair
def test_an_array_is_its_elements_and_improper_ones_are_nan(data):
    strengths = [0, 4, 50, 1e6, 1e9]
    together = summaries(data.prior(mean=0.5, strength=np.array(strengths)), data)
    apart = [summaries(data.prior(mean=0.5, strength=strength), data) for strength in strengths]
    assert together == approx(np.transpose(apart), nan_ok=True)
    assert np.isnan(together[:, 0]).all()
    assert np.isfinite(together[:, 1:]).all()


@every_pair
def test_a_map_broadcasts(data):
    priors = data.prior(mean=np.array([[0.3], [0.6]]), strength=np.array([0, 5, 1e7]))
    assert summaries(priors.update(data), data).shape[1:] == (2, 3)
    assert priors.weight(data).shape == (2, 3)


@every_pair
def test_no_data_leave_the_prior(data):
    nothing, prior = data.like(sum=0, size=0), data.prior(mean=0.3, strength=4)
    assert prior.update(nothing).parameters == prior.parameters
    assert prior.weight(nothing) == 1
    assert prior.prior_predictive_tail(nothing) == approx(1)
    assert prior.log10_bayes_factor(nothing, 0.5) == approx(0)
    assert nothing.p_value(0.5) == 1
    assert np.isnan([nothing.estimate, *nothing.confidence_interval(0.95)]).all()
    assert not data.prior(mean=0.3, strength=0).update(nothing).proper


@every_pair
def test_the_rescaled_likelihood_is_the_likelihood_over_its_area(data):
    theta = np.array([0.1, 0.5, 0.9])
    rescaled = data.log_likelihood(theta) - data.log_likelihood_area()
    assert data.likelihood().log_density(theta) == approx(rescaled)


@every_pair
def test_the_chart_terms_give_the_density(data, rng):
    curve = random_priors(data, rng).update(random_data(data, rng))
    terms, x = curve.log_density_terms(), curve.quantile(0.4)
    drawn = terms.constant + xlogy(terms.log_x, x) + xlog1py(terms.log_1mx, -x) + terms.linear * x
    assert drawn - ((x - terms.centre) * terms.slope) ** 2 / 2 == approx(
        curve.log_density(x), abs=1e-4
    )


@every_pair
def test_the_span_holds_the_curve_without_dwarfing_it(data, rng):
    curve = random_priors(data, rng).update(random_data(data, rng))
    low, high = curve.span()
    assert (curve.prob_below(low) + curve.prob_above(high) < 1e-3).all()
    assert (high - low < 30 * curve.sd).all()


@every_pair
def test_simulated_data_follow_the_predictive(data, rng):
    prior = data.prior(mean=0.3, strength=6)
    predictive = prior.predictive(data, 20)
    outcomes = data.simulate(rng, prior.draw(rng, 40_000), 20) / (1 if predictive.discrete else 20)
    assert outcomes.mean() == approx(predictive.mean, abs=0.02 * predictive.sd)
    assert outcomes.std() == approx(predictive.sd, rel=0.02)


@every_pair
def test_a_split_keeps_the_sum_and_is_fair(data, rng):
    splits = np.array([data.split(rng, np.array([2, 0, 8])) for _ in range(2000)])
    assert splits.sum(axis=1) == approx(np.full(2000, 7))
    assert splits.mean(axis=0) == approx([1.4, 0, 5.6], abs=0.2)


@pytest.mark.parametrize("family", ["Beta", "Gamma"])
def test_surprise_and_span_agree_with_the_summed_predictive(family, rng):
    for _ in range(60):
        shape, other = 10 ** rng.uniform(-3, rng.choice([1, 3, 9]), 2)
        n = int(10 ** rng.uniform(0, 2.5))
        if family == "Beta":
            prior, kind, counts = Beta(shape, other), Trials, np.arange(n + 1)
        else:
            prior, kind, counts = Gamma(shape, max(shape, 1) * n / 20), Events, np.arange(3000)
        predictive = prior.predictive(kind(0, n), n)
        pmf = predictive.density(counts)
        tails = np.minimum(pmf.cumsum(), pmf[::-1].cumsum()[::-1])[: n + 1]
        low, high = predictive.span()
        assert pmf.sum() == approx(1, rel=1e-9)
        assert pmf[int(low) : int(high) + 1].sum() > 0.999
        assert prior.prior_predictive_tail(kind(counts[: n + 1], n)) == approx(
            tails, rel=1e-6, abs=1e-250
        )
