import numpy as np
import pytest
from scipy import stats

from core.bayes.coverage import (
    average_confidence_coverage,
    average_credible_coverage,
    confidence_coverage,
    confidence_intervals,
    credible_coverage,
    repeat_experiment,
)
from core.bayes.distributions.beta import Beta

THETAS = np.concatenate([[0, 1], np.random.default_rng(0).random(60)])


def by_enumeration(low, high, n):
    at = THETAS[:, None]
    return (stats.binom.pmf(np.arange(n + 1), n, at) * ((low <= at) & (at <= high))).sum(axis=1)


def repeat(count, prior, **settings):
    return repeat_experiment(np.random.default_rng(1), count, prior, **settings)


@pytest.mark.parametrize(
    ("theta", "figures"), [(0.7, [0.840, 0.924, 0.953]), (0.05, [0.400, 0.914, 0])]
)
def test_lecture_figures(theta, figures):
    credible = [credible_coverage(theta, prior, n=10) for prior in (Beta(1, 1), Beta(5, 5))]
    assert [confidence_coverage(theta, n=10), *credible] == pytest.approx(figures, abs=5e-4)


@pytest.mark.parametrize("n", [1, 10, 37, 1000])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
def test_confidence_coverage_matches_enumeration(n, level):
    share = np.arange(n + 1) / n
    reach = stats.norm.ppf((1 + level) / 2) * np.sqrt(share * (1 - share) / n)
    expected = by_enumeration(share - reach, share + reach, n)
    assert confidence_coverage(THETAS, n=n, level=level) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("n", [1, 10, 37])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
def test_wilsons_intervals_and_their_coverage_match_scipy(n, level):
    expected = np.transpose(
        [stats.binomtest(k, n).proportion_ci(level, "wilson") for k in range(n + 1)]
    )
    assert np.array(confidence_intervals(n, level, "wilson")) == pytest.approx(expected)
    found = confidence_coverage(THETAS, n=n, level=level, method="wilson")
    assert found == pytest.approx(by_enumeration(*expected, n), abs=1e-9)


@pytest.mark.parametrize("method", ["wald", "wilson"])
@pytest.mark.parametrize("shapes", [(0.09, 0.01), (0.001, 0.001), (0.002, 30), (1e6, 0.01)])
def test_coins_closer_to_an_end_than_a_float_can_say_are_judged_rightly(shapes, method):
    prior, count = Beta(*shapes), 4000
    found = repeat(count, prior, n=10, method=method)
    exact = average_confidence_coverage(prior, n=10, method=method), 0.95
    for intervals, p in zip((found.confidence, found.credible), exact, strict=True):
        assert abs(intervals.hit.mean() - p) <= 4 * np.sqrt(p * (1 - p) / count) + 1e-9


def test_a_tiny_coverage_is_not_lost_to_cancellation():
    low, high = stats.beta.interval(0.95, 0.01 + np.arange(101), 10_100 - np.arange(101))
    expected = stats.binom.pmf(np.arange(101), 100, 0.005) @ ((low <= 0.005) & (high >= 0.005))
    assert 0 < expected < 1e-20
    assert credible_coverage(0.005, Beta(0.01, 1e4), n=100) == pytest.approx(
        expected, rel=1e-9, abs=0
    )


@pytest.mark.parametrize("n", [0, 1, 10, 1000])
@pytest.mark.parametrize("level", [0.5, 0.95])
@pytest.mark.parametrize(("alpha", "beta"), [(1, 1), (0.5, 0.5), (300, 20), (0, 0), (0, 2), (2, 0)])
def test_credible_coverage_matches_enumeration(n, level, alpha, beta):
    heads = np.arange(n + 1)
    expected = by_enumeration(*stats.beta.interval(level, alpha + heads, beta + n - heads), n)
    found = credible_coverage(THETAS, Beta(alpha, beta), n=n, level=level)
    assert found == pytest.approx(expected, abs=1e-9)


def test_an_array_of_priors_gives_each_priors_coverage():
    alphas = np.geomspace(0.1, 100, 12)
    together = credible_coverage(THETAS, Beta(alphas[:, None], 3.0), n=10)
    assert np.array_equal(together, [credible_coverage(THETAS, Beta(a, 3.0), n=10) for a in alphas])


@pytest.mark.parametrize("n", [1, 10, 1000])
def test_credible_intervals_keep_their_level_when_theta_comes_from_the_prior(n):
    prior = Beta(np.array([0.5, 1, 5, 40]), np.array([0.5, 1, 5, 2]))
    assert average_credible_coverage(prior, n=n, level=0.9, truth=prior) == pytest.approx(0.9)
    assert average_credible_coverage(prior, n=n, level=0.9) == pytest.approx(0.9)


def test_average_coverage_is_the_coverage_curve_averaged_over_the_truth():
    thetas = stats.beta.ppf((np.arange(20_000) + 0.5) / 20_000, 2, 6)
    truth, prior = Beta(2, 6), Beta(5, 5)
    assert average_confidence_coverage(truth, n=10) == pytest.approx(
        confidence_coverage(thetas, n=10).mean(), abs=1e-4
    )
    assert average_credible_coverage(prior, n=10, truth=truth) == pytest.approx(
        credible_coverage(thetas, prior, n=10).mean(), abs=1e-4
    )


def test_theta_cannot_come_from_an_improper_prior():
    assert np.isnan(average_confidence_coverage(Beta(0, 0), n=10))
    assert np.isnan(average_credible_coverage(Beta(0, 0), n=10))
    with pytest.raises(ValueError, match="improper"):
        repeat(5, Beta(0, 0), n=10)


@pytest.mark.parametrize("theta", [0.0, 0.05, 0.7, 1.0, None])
def test_experiments_hit_as_often_as_the_exact_coverage_says(theta):
    prior, count = Beta(2, 3), 20_000
    found = repeat(count, prior, n=10, theta=theta)
    if theta is None:
        exact = average_confidence_coverage(prior, n=10), average_credible_coverage(prior, n=10)
    else:
        exact = confidence_coverage(theta, n=10), credible_coverage(theta, prior, n=10)
    for intervals, p in zip((found.confidence, found.credible), exact, strict=True):
        assert abs(intervals.hit.mean() - p) <= 4 * np.sqrt(p * (1 - p) / count)


def test_each_experiment_has_the_interval_for_its_own_heads():
    found = repeat(50, Beta(2, 3), n=1000, level=0.8)
    expected = stats.beta.interval(0.8, 2 + found.heads, 1003 - found.heads)
    assert np.allclose((found.credible.low, found.credible.high), expected)


def test_one_seed_gives_the_same_experiments_as_settings_change():
    short, long = (repeat(count, Beta(1, 1), n=10, theta=0.6) for count in (20, 100))
    assert np.array_equal(short.heads, long.heads[:20])
    assert (repeat(100, Beta(1, 1), n=10, theta=0.62).heads >= long.heads).all()


@pytest.mark.parametrize("theta", [0.3, None])
def test_experiments_for_an_array_of_priors(theta):
    alphas = np.array([1.0, 4.0, 20.0])
    together = repeat(30, Beta(alphas, 2.0), n=10, theta=theta).credible
    apart = [repeat(30, Beta(alpha, 2.0), n=10, theta=theta).credible for alpha in alphas]
    assert np.allclose(together.low, [each.low for each in apart])
    assert np.array_equal(together.hit, [each.hit for each in apart])
