import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.gamma import Gamma
from core.bayes.models.poisson import POISSON, Events

COUNTS = Events(count=44, exposure=10)


def test_the_counts():
    prior = POISSON.prior(mean=2, strength=1)
    posterior = POISSON.update(prior, COUNTS)
    assert posterior.parameters == {"shape": 46, "rate": 11}
    assert np.ravel([posterior.mean, posterior.sd]) == approx([4.18, 0.62], abs=5e-3)
    assert np.ravel(posterior.interval()) == approx([3.06, 5.47], abs=5e-3)
    assert posterior.modes() == approx([45 / 11])
    assert POISSON.prior_weight(prior, COUNTS) == approx(1 / 11)


def test_four_priors():
    priors = Gamma(np.array([2, 8, 4, 40]), np.array([1, 4, 1, 10]))
    assert priors.sd == approx([1.41, 0.71, 2.00, 0.63], abs=5e-3)


def test_the_next_count():
    predictive = POISSON.predictive(Gamma(21, 6), 1)
    assert predictive.mean == approx(3.5)
    assert predictive.density(np.array([0, -1, 0.5])) == approx(
        [0.039275110695488, 0, 0], rel=1e-10
    )


def test_rate_zero_is_improper_until_there_is_exposure():
    jeffreys = Gamma(0.5, 0)
    assert not jeffreys.proper
    assert POISSON.update(jeffreys, Events(0, 0.25)).mean == approx(2)


def test_a_falling_density_peaks_at_zero():
    assert Gamma(0.5, 2).modes() == [0]
    assert np.ravel(Gamma(1, 2).highest_density(0.95)) == approx([0, np.log(20) / 2])
    assert Gamma(1, 2).density(np.array([-1, 0, np.inf])) == approx([0, 2, 0])


def test_the_likelihood_is_poisson():
    data = Events(2, 0.5)
    assert np.exp(POISSON.log_likelihood(data, np.array([0, 6]))) == approx([0, 4.5 * np.exp(-3)])
    assert POISSON.p_value(data, 6) == approx(1 - 4 * np.exp(-3))
    assert POISSON.standard_error(data) == approx(np.sqrt(2) / 0.5)


def test_the_widest_priors_can_be_simulated():
    counts = POISSON.simulate(np.random.default_rng(0), np.array([0, 1e12]), 1e9).sum
    assert counts == approx([0, 1e21])


def test_negative_exposure_is_refused():
    with pytest.raises(ValueError, match="exposure"):
        Events(1, -1)
