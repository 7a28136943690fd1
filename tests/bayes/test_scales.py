import numpy as np
import pytest
from scipy import integrate, stats

from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL, Trials
from core.bayes.scales import SCALES, objective_prior

DATA = Trials(7, 10)
THETAS = np.linspace(0.05, 0.95, 19)
every_scale = pytest.mark.parametrize("name", SCALES)


def shapes(prior):
    return prior.alpha, prior.beta


def test_flat_priors_differ_by_scale_and_so_do_their_answers():
    priors = [objective_prior("flat", name) for name in SCALES]
    assert [shapes(prior) for prior in priors] == [(1, 1), (2, 1), (0, 0)]
    assert [BINOMIAL.update(prior, DATA).mean for prior in priors] == pytest.approx(
        [8 / 12, 9 / 13, 0.7]
    )


@every_scale
def test_a_flat_prior_is_flat_on_its_own_scale_only(name):
    for other, scale in SCALES.items():
        heights = scale.density(objective_prior("flat", name), scale.from_theta(THETAS))
        assert np.allclose(heights, 1) == (other == name)


@every_scale
def test_jeffreys_prior_is_the_root_of_the_information_on_every_scale(name):
    scale, step = SCALES[name], 1e-7
    phi = scale.from_theta(THETAS)
    toss = np.array([[0], [1]])
    thetas = (np.exp(scale.logs(phi + h)[0]) for h in (step, -step))
    up, down = (stats.bernoulli.logpmf(toss, theta) for theta in thetas)
    information = (stats.bernoulli.pmf(toss, THETAS) * ((up - down) / (2 * step)) ** 2).sum(axis=0)
    prior = objective_prior("jeffreys", name)
    assert shapes(prior) == (0.5, 0.5)
    assert scale.density(prior, phi) == pytest.approx(np.sqrt(information) / np.pi, rel=1e-6)


def test_jeffreys_answer_in_the_lecture():
    posterior = BINOMIAL.update(objective_prior("jeffreys"), DATA)
    assert [posterior.mean, *posterior.interval()[0]] == pytest.approx(
        [0.682, 0.394, 0.907], abs=5e-4
    )


@every_scale
def test_haldane_is_improper_and_returns_the_mle(name):
    prior = objective_prior("haldane", name)
    assert not prior.proper
    assert BINOMIAL.update(prior, DATA).mean == pytest.approx(DATA.estimate)


@every_scale
@pytest.mark.parametrize("belief", [(8, 4), (0.5, 0.5), (1, 1), (2, 30)])
def test_a_change_of_scale_keeps_probabilities(name, belief):
    scale = SCALES[name]
    ends = scale.from_theta(np.array([0.1, 0.8]))
    mass, _ = integrate.quad(lambda phi: scale.density(Beta(*belief), phi), *ends)
    assert mass == pytest.approx(np.diff(stats.beta.cdf([0.1, 0.8], *belief))[0])


def test_density_at_poles_outside_the_support_and_far_out():
    flat, haldane = Beta(1, 1), Beta(0, 0)
    assert SCALES["square"].density(flat, np.array([-1, 0, 1, 2])) == pytest.approx(
        [0, np.inf, 0.5, 0]
    )
    assert SCALES["theta"].density(haldane, np.array([0, 0.5, 1])) == pytest.approx(
        [np.inf, 4, np.inf]
    )
    assert SCALES["log-odds"].density(haldane, np.array([-800, 800])) == pytest.approx(1)
    assert SCALES["log-odds"].density(flat, 50.0) == pytest.approx(np.exp(-50), abs=0)


@every_scale
def test_density_broadcasts_over_beliefs(name):
    alphas = np.array([0.0, 0.5, 3.0])
    together = SCALES[name].density(Beta(alphas[:, None], 2.0), THETAS)
    assert np.allclose(together, [SCALES[name].density(Beta(a, 2.0), THETAS) for a in alphas])
