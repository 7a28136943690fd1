"""The Normal model with σ unknown, against mpmath."""

from functools import reduce
from itertools import product

import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import integrate, stats

from core.bayes.models.normal import NormalUnknownSigma, ReadingsWithSd

READINGS = np.array([104.0, 118, 97, 121])
DATA = ReadingsWithSd(110, 4, 130**0.5)


def t_above(df, t):
    """By integrating the density, which holds at a billion degrees of freedom too."""
    constant = mp.loggamma((df + 1) / 2) - mp.loggamma(df / 2) - mp.log(df * mp.pi) / 2
    if df < 1000:
        tail = mp.betainc(df / 2, 0.5, 0, df / (df + t * t), regularized=True) / 2
        return tail if t > 0 else 1 - tail
    ends = [t + step for step in (0, 1, 3, 8, 20, 60)]
    return mp.quad(lambda x: mp.exp(constant - (df + 1) / 2 * mp.log1p(x * x / df)), ends)


@pytest.mark.parametrize(
    ("strength", "sigma_strength", "n", "centre", "sd"),
    [
        (*sizes, *scales)
        for sizes in product([0, 1e-3, 4, 1e18], [0, 1e-3, 1e9], [2, 1e9])
        for scales in ((0, 1e-12), (110, 11), (-1e12, 1e12))
    ],
)
@mp.workdps(60)
def test_six_digits_across_the_limits(strength, sigma_strength, n, centre, sd):
    model, data = NormalUnknownSigma(2 * sd, sigma_strength), ReadingsWithSd(centre, n, sd)
    posterior = model.update(model.prior(mean=centre + 3 * sd, strength=strength), data)
    k, nu, n, m, x, s = map(mp.mpf, (strength, sigma_strength, n, centre + 3 * sd, centre, sd))
    df, location = nu + n - (k == 0), (k * m + n * x) / (k + n)
    squares = nu * 4 * s**2 + (n - 1) * s**2 + k * n / (k + n) * (x - m) ** 2
    scale = mp.sqrt(squares / df / (k + n))
    exact = {"location": location, "scale": scale, "df": df}
    assert posterior.parameters == approx({k: float(v) for k, v in exact.items()}, rel=1e-12, abs=0)
    assert posterior.sigma.scale == approx(float(mp.sqrt(squares / df)), rel=1e-12, abs=0)
    # A float places a threshold only so finely: the tail is exact for the location as rounded.
    threshold = float(location + 4 * scale)
    score = (threshold - mp.mpf(float(posterior.location))) / scale
    assert posterior.prob_above(threshold) == approx(float(t_above(df, score)), rel=5e-7, abs=0)
    [(_, high)] = model.predictive(posterior, 1).interval()
    width = mp.sqrt(squares / df * (1 + 1 / (k + n)))
    assert float(t_above(df, (float(high) - location) / width)) == approx(0.025, rel=5e-7)


def joint(mu, sigma, strength, sigma_strength):
    """Of the readings and σ, given μ; or, for None, with μ ~ N(100, σ²/strength) averaged out."""
    covariance = sigma**2 * (np.eye(4) + (mu is None) / strength)
    readings = stats.multivariate_normal.pdf(READINGS, np.full(4, mu or 100), covariance)
    return readings * sigma ** (-sigma_strength - 1) * np.exp(-sigma_strength * 8**2 / 2 / sigma**2)


@pytest.mark.parametrize("sigma_strength", [0, 3])
def test_the_likelihood_and_the_bayes_factor_average_over_sigma(sigma_strength):
    def averaged(mu):
        return integrate.quad(lambda s: joint(mu, s, 2, sigma_strength), 1, 3000, epsabs=0)[0]

    model = NormalUnknownSigma(8, sigma_strength)
    ratio = np.exp(model.log_likelihood(DATA, 110) - model.log_likelihood(DATA, 95))
    assert ratio == approx(averaged(110) / averaged(95), rel=1e-6)
    factor = model.log10_bayes_factor(model.prior(mean=100, strength=2), DATA, 95)
    assert 10**factor == approx(averaged(None) / averaged(95), rel=1e-6)


def test_no_prior_at_all_gives_the_t_test():
    model, test = NormalUnknownSigma(), stats.ttest_1samp(READINGS, 100)
    posterior = model.update(model.prior(mean=np.nan, strength=0), DATA)
    assert np.ravel(posterior.interval()) == approx(test.confidence_interval())
    assert np.ravel(model.confidence_interval(DATA)) == approx(test.confidence_interval())
    assert model.p_value(DATA, 100) == approx(test.pvalue / 2)


@pytest.mark.parametrize(("strength", "sigma_strength"), [(0, 0), (0, 3), (4, 0), (4, 3)])
def test_one_reading_at_a_time_comes_to_the_same(strength, sigma_strength):
    model = NormalUnknownSigma(8, sigma_strength)
    prior, singles = (
        model.prior(mean=100, strength=strength),
        map(model.summarise, READINGS[:, None]),
    )
    singles, at_once = list(singles), model.update(prior, DATA).parameters
    assert reduce(model.update, singles, prior).parameters == approx(at_once)
    assert reduce(model.combine, singles, model.no_data).totals == approx((440, 4, 130**0.5))


def test_identical_readings_have_no_spread_at_all():
    assert NormalUnknownSigma().summarise([0.1] * 7).sd == 0


def test_a_split_keeps_the_mean_and_the_sd():
    model = NormalUnknownSigma()
    batches = model.split(np.random.default_rng(0), ReadingsWithSd(5, 12, 3), np.array([1, 4, 7]))
    assert reduce(model.combine, batches).totals == approx((60, 12, 3))


def test_simulated_readings_follow_the_predictive():
    model, rng = NormalUnknownSigma(8, 6), np.random.default_rng(0)
    prior = model.prior(mean=100, strength=2)
    mu = prior.draw(rng, 20_000)
    data = model.with_nuisance_drawn(rng, prior, mu).simulate(rng, mu, 3)
    assert stats.kstest(data.mean, stats.t(6, 100, 8 * (1 / 2 + 1 / 3) ** 0.5).cdf).pvalue > 0.01
    assert stats.kstest(data.sd**2 / 8**2, stats.f(2, 6).cdf).pvalue > 0.01


def test_a_spread_that_the_prior_rules_out_is_a_conflict():
    model = NormalUnknownSigma(1, 20)
    tail = model.prior_predictive_tail(model.prior(mean=110, strength=1), DATA)
    assert tail == approx(stats.f.sf(130, 3, 20))
