"""Mixtures of Betas with a point mass."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.beta import Beta
from core.bayes.distributions.mixture import Mixture
from core.bayes.models.bayes_table import ImpossibleData
from core.bayes.models.beta_mixture import log_evidence, update
from core.bayes.models.binomial import Trials


def mixture(alphas, betas, weights=None, spike=0.5, spike_weight=0.0):
    weights = np.ones(len(alphas)) if weights is None else np.array(weights)
    return Mixture(Beta(np.array(alphas), np.array(betas)), weights, spike, spike_weight)


def close(expected, rel=1e-6):
    return approx(expected, rel=rel, abs=0)


def test_half_on_a_fair_coin():
    prior = mixture([1], [1], spike_weight=0.5)
    posterior = update(prior, Trials(7, 10))
    assert posterior.spike_weight == approx(0.563, abs=5e-4)
    assert posterior.weights == close([1])
    assert posterior.masses == close([1 - posterior.spike_weight])
    assert np.exp(log_evidence(prior, Trials(7, 10))) == close((120 / 1024 + 1 / 11) / 2)
    assert posterior.modes() == close([0.5, 0.7])


@pytest.mark.parametrize(
    ("data", "first"), [((7, 10), 0.09269662921348315), ((1400, 2000), 0.0012210079089738)]
)
def test_two_humps_are_reweighted(data, first):
    assert update(mixture([6, 14], [14, 6]), Trials(*data)).weights == close(
        [first, 1 - first], 1e-9
    )


def test_weights_match_mpmath_after_a_billion_trials():
    alphas, betas, k, n = [0.001, 3e8, 7], [0.001, 7e8, 2], 300_010_000, 10**9
    with mp.workdps(40):
        pairs = zip(map(mp.mpf, alphas), map(mp.mpf, betas), strict=True)
        parts = [mp.beta(a + k, b + n - k) / mp.beta(a, b) for a, b in pairs]
        expected = [float(part / sum(parts)) for part in parts]
    assert update(mixture(alphas, betas), Trials(k, n)).weights == close(expected)


def test_a_point_mass_at_an_end():
    prior = mixture([1], [1], spike=1.0, spike_weight=0.5)
    assert update(prior, Trials(12, 12)).spike_weight == close(13 / 14)
    assert update(prior, Trials(12, 13)).spike_weight == 0


def test_certainty_ignores_data_unless_they_are_impossible():
    posterior = update(mixture([1], [1], spike=0.3, spike_weight=1.0), Trials(900, 1000))
    assert (posterior.mean, posterior.sd, posterior.median) == (0.3, 0, 0.3)
    assert posterior.modes() == [0.3]
    assert posterior.interval() == posterior.interval(kind="hdi") == [(0.3, 0.3)]
    certain = mixture([1], [1], spike=1.0, spike_weight=1.0)
    assert log_evidence(certain, Trials(1, 2)) == -np.inf
    with pytest.raises(ImpossibleData):
        update(certain, Trials(1, 2))


def test_a_weight_that_underflows_recovers():
    prior = mixture([1e4, 9e4], [9e4, 1e4], spike_weight=0.5)
    stepwise = update(update(prior, Trials(500, 5000)), Trials(4500, 5000))
    at_once = update(prior, Trials(5000, 10000))
    assert stepwise.weights == close(at_once.weights)
    assert stepwise.spike_weight == close(at_once.spike_weight)


def test_a_sweep_is_one_call():
    spikes, weights = np.array([0.2, 0.5, 1.0, 1.0]), np.array([0.0, 0.4, 0.5, 1.0])
    sweep = update(mixture([6, 14], [14, 6], [1, 3], spikes, weights), Trials(7, 10))
    for i in range(3):
        one = update(mixture([6, 14], [14, 6], [1, 3], spikes[i], weights[i]), Trials(7, 10))
        assert sweep.weights[i] == close(one.weights)
        assert (sweep.mean[i], sweep.sd[i], sweep.median[i]) == close(
            np.array([one.mean, one.sd, one.median])
        )
    assert np.isnan([sweep.mean[3], sweep.median[3], *sweep.weights[3]]).all()
    over_data = update(mixture([6, 14], [14, 6]), Trials(np.array([3, 5, 7]), 10))
    assert over_data.mean[1] == close(0.5) and over_data.median == close(1 - over_data.median[::-1])


def test_summaries_include_the_point_mass():
    prior = mixture([1], [1], spike=0.2, spike_weight=0.5)
    assert (prior.mean, prior.sd**2) == close((0.35, (0.04 + 1 / 3) / 2 - 0.35**2))
    assert (prior.prob_below(0.2), prior.prob_above(0.2)) == close((0.6, 0.4))
    assert prior.quantile(np.array([0, 0.05, 0.11, 0.59, 0.8, 1])) == close(
        [0, 0.1, 0.2, 0.2, 0.6, 1]
    )
    assert prior.density(0.7) == close(0.5)
    assert prior.modes() == [0.2]


@pytest.mark.parametrize(
    ("prior", "ends"),
    [
        (mixture([20, 80], [80, 20]), [0.12439946367, 0.27897993315, 0.72102006685, 0.87560053633]),
        (mixture([0.5], [0.5]), [0, 0.46077045213608, 0.53922954786392, 1]),
        (mixture([1], [11]), [0, 0.23840419038085]),
        (mixture([1], [1]), [0.025, 0.975]),
        (mixture([1], [11], spike=0.9, spike_weight=0.5), [0, 1 - 0.1 ** (1 / 11), 0.9, 0.9]),
        (mixture([1], [11], spike=0.1, spike_weight=0.5), [0, 1 - 0.1 ** (1 / 11)]),
        (mixture([1], [11], spike=0.9, spike_weight=0.96), [0.9, 0.9]),
    ],
)
def test_highest_density_regions(prior, ends):
    assert np.ravel(prior.highest_density(0.95)) == close(ends)


def test_modes_and_the_median_of_a_deep_valley():
    humps = mixture([200, 800], [800, 200])
    assert humps.modes() == close([199 / 998, 799 / 998])
    assert humps.median == close(0.5)
    assert mixture([0.5], [0.5]).modes() == [0, 1]
    assert mixture([1], [11]).modes() == [0]
    assert mixture([11], [1]).modes() == [1]
    assert mixture([1], [1]).modes() == []


@pytest.mark.parametrize("largest", [30, 2e9])
def test_regions_hold_their_mass(largest):
    rng = np.random.default_rng(1)
    for _ in range(25):
        alphas, betas = np.exp(rng.uniform(np.log([[0.05], [1]]), np.log(largest), (2, 3)))
        prior, level = mixture(alphas, betas, rng.random(3)), rng.uniform(0.5, 0.999)
        for kind in ("central", "hdi"):
            low, high = np.transpose(prior.interval(level, kind))
            assert (prior.prob_below(high) - prior.prob_below(low)).sum() == close(level)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2], [1, 2], [0, 0]), "not all 0"),
        (([1, 2], [1, 2], [2, -1]), "at least 0"),
        (([1, 2], [1, 2], [1]), "one weight for each"),
        (([0], [1]), "shapes above 0"),
        (([1], [1], [1], 0.5, 1.5), "spike_weight"),
    ],
)
def test_invalid_mixtures_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        mixture(*arguments)
