"""What holds for every conjugate model."""

from functools import reduce

import numpy as np
import pytest
from pytest import approx
from scipy.special import xlog1py, xlogy

from core.bayes.distributions.beta import Beta
from core.bayes.distributions.gamma import Gamma
from core.bayes.models.binomial import BINOMIAL, Trials
from core.bayes.models.exponential import EXPONENTIAL
from core.bayes.models.normal_mean import NormalMean
from core.bayes.models.poisson import POISSON, Events

every_model = pytest.mark.parametrize(
    "model", [BINOMIAL, POISSON, EXPONENTIAL, NormalMean(2)], ids=lambda model: type(model).__name__
)


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def data(model):
    return model.from_totals(7, 10)


def random_priors(model, rng):
    return model.prior(mean=rng.uniform(0.01, 0.99, 200), strength=10 ** rng.uniform(-1, 9, 200))


def random_data(model, rng):
    size = np.rint(10 ** rng.uniform(0, 9, 200))
    return model.from_totals(sum=np.ceil(size * rng.random(200)), size=size)


def summaries(model, curve, data):
    predictive = model.predictive(curve, 5)
    return np.array(
        [
            *(curve.mean, curve.sd, curve.median, curve.prob_above(0.5), curve.prob_below(2)),
            *(curve.density(0.5), curve.density(-1), curve.log_density_terms().constant),
            *(*curve.interval()[0], *curve.highest_density(0.9)[0], *curve.span()),
            *(model.prior_predictive_tail(curve, data), model.log10_bayes_factor(curve, data, 0.5)),
            *(predictive.mean, predictive.sd, predictive.density(2), *predictive.span()),
        ]
    )


@every_model
def test_the_order_of_the_data_is_irrelevant(model, data, rng):
    prior, one, two = random_priors(model, rng), random_data(model, rng), random_data(model, rng)
    at_once = model.update(prior, model.combine(one, two))
    for posterior in (reduce(model.update, order, prior) for order in ((one, two), (two, one))):
        for name, value in posterior.parameters.items():
            assert value == approx(at_once.parameters[name], rel=1e-12)


@every_model
def test_the_posterior_mean_is_a_weighted_average(model, data, rng):
    prior, data = random_priors(model, rng), random_data(model, rng)
    weight = model.prior_weight(prior, data)
    assert model.update(prior, data).mean == approx(
        weight * prior.mean + (1 - weight) * data.estimate
    )


@every_model
def test_an_array_is_its_elements_and_improper_ones_are_nan(model, data):
    strengths = [0, 4, 50, 1e6, 1e9]
    together = summaries(model, model.prior(mean=0.5, strength=np.array(strengths)), data)
    apart = [
        summaries(model, model.prior(mean=0.5, strength=strength), data) for strength in strengths
    ]
    assert together == approx(np.transpose(apart), nan_ok=True)
    assert np.isnan(together[:, 0]).all()
    assert np.isfinite(together[:, 1:]).all()


@every_model
def test_a_map_broadcasts(model, data):
    priors = model.prior(mean=np.array([[0.3], [0.6]]), strength=np.array([0, 5, 1e7]))
    assert summaries(model, model.update(priors, data), data).shape[1:] == (2, 3)
    assert model.prior_weight(priors, data).shape == (2, 3)


@every_model
def test_no_data_leave_the_prior(model, data):
    nothing, prior = model.from_totals(sum=0, size=0), model.prior(mean=0.3, strength=4)
    assert model.update(prior, nothing).parameters == prior.parameters
    assert model.prior_weight(prior, nothing) == 1
    assert model.prior_predictive_tail(prior, nothing) == approx(1)
    assert model.log10_bayes_factor(prior, nothing, 0.5) == approx(0)
    assert model.p_value(nothing, 0.5) == 1
    assert np.isnan([nothing.estimate, *model.confidence_interval(nothing, 0.95)]).all()
    assert not model.update(model.prior(mean=0.3, strength=0), nothing).proper


@every_model
def test_the_rescaled_likelihood_is_the_likelihood_over_its_area(model, data):
    theta = np.array([0.1, 0.5, 0.9])
    rescaled = model.log_likelihood(data, theta) - model.log_likelihood_area(data)
    assert model.likelihood(data).log_density(theta) == approx(rescaled)


@every_model
def test_the_chart_terms_give_the_density(model, data, rng):
    curve = model.update(random_priors(model, rng), random_data(model, rng))
    terms, x = curve.log_density_terms(), curve.quantile(0.4)
    drawn = terms.constant + xlogy(terms.log_x, x) + xlog1py(terms.log_1mx, -x) + terms.linear * x
    assert drawn - ((x - terms.centre) * terms.slope) ** 2 / 2 == approx(
        curve.log_density(x), abs=1e-4
    )


@every_model
def test_the_span_holds_the_curve_without_dwarfing_it(model, data, rng):
    curve = model.update(random_priors(model, rng), random_data(model, rng))
    low, high = curve.span()
    assert (curve.prob_below(low) + curve.prob_above(high) < 1e-3).all()
    assert (high - low < 30 * curve.sd).all()


@every_model
def test_simulated_data_follow_the_predictive(model, data, rng):
    prior = model.prior(mean=0.3, strength=6)
    predictive = model.predictive(prior, 20)
    outcomes = model.simulate(rng, prior.draw(rng, 40_000), 20).outcome
    assert outcomes.mean() == approx(predictive.mean, abs=0.02 * predictive.sd)
    assert outcomes.std() == approx(predictive.sd, rel=0.02)


@every_model
def test_a_split_keeps_the_sum_and_is_fair(model, data, rng):
    splits = np.array(
        [[b.sum for b in model.split(rng, data, np.array([2, 1, 7]))] for _ in range(2000)]
    )
    assert splits.sum(axis=1) == approx(np.full(2000, 7))
    assert splits.mean(axis=0) == approx([1.4, 0.7, 4.9], abs=0.2)


@pytest.mark.parametrize("family", ["Beta", "Gamma"])
def test_tails_quantiles_and_span_agree_with_the_summed_predictive(family, rng):
    for _ in range(60):
        shape, other = 10 ** rng.uniform(-3, rng.choice([1, 3, 9]), 2)
        n = int(10 ** rng.uniform(0, 2.5))
        if family == "Beta":
            model, prior, kind, counts = BINOMIAL, Beta(shape, other), Trials, np.arange(n + 1)
        else:
            model, prior, kind, counts = (
                POISSON,
                Gamma(shape, max(shape, 1) * n / 20),
                Events,
                np.arange(3000),
            )
        predictive = model.predictive(prior, n)
        pmf = predictive.density(counts)
        tails = np.minimum(pmf.cumsum(), pmf[::-1].cumsum()[::-1])[: n + 1]
        low, high = predictive.span()
        ends = np.searchsorted(pmf.cumsum(), [0.025, 0.975])
        assert np.ravel(predictive.interval()).tolist() == ends.tolist()
        assert pmf.sum() == approx(1, rel=1e-9)
        assert pmf[int(low) : int(high) + 1].sum() > 0.999
        assert model.prior_predictive_tail(prior, kind(counts[: n + 1], n)) == approx(
            tails, rel=1e-6, abs=1e-250
        )
