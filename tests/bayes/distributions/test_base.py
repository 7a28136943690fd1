"""What a distribution gets without writing it, against scipy.stats."""

from dataclasses import dataclass

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from core.bayes.distributions.base import Distribution, Parametric
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.beta_binomial import BetaBinomial
from core.bayes.distributions.discrete import Discrete
from core.bayes.distributions.gamma import Gamma
from core.bayes.distributions.negative_binomial import NegativeBinomial


@dataclass(frozen=True)
class Lomax(Parametric):
    """Only what must be written."""

    shape: float
    support, family = (0.0, np.inf), "Lomax"
    parameters = property(lambda self: {"shape": self.shape})
    mean = property(lambda self: stats.lomax.mean(self.shape))
    sd = property(lambda self: stats.lomax.std(self.shape))

    def log_density(self, x):
        return stats.lomax.logpdf(x, self.shape)

    def prob_below(self, x):
        return stats.lomax.cdf(x, self.shape)

    def prob_above(self, x):
        return stats.lomax.sf(x, self.shape)

    def quantile(self, p):
        return stats.lomax.ppf(p, self.shape)


def test_heavy_tails_still_have_a_centre_a_spread_and_a_span():
    both = Lomax(np.array([1.0, 3.0]))
    assert both.centre == approx([1, 0.5])
    assert np.isfinite([both.spread, *both.span()]).all()
    assert both.spread[1] == approx(0.75**0.5)
    assert stats.kstest(Lomax(3).draw(np.random.default_rng(0), 999), "lomax", [3]).pvalue > 0.01


def test_the_mode_and_the_shortest_interval_of_one_peak():
    assert Lomax(1).modes() == [0]
    assert np.ravel(Lomax(1).interval(0.9, "hdi")) == approx([0, 9])
    assert Distribution.modes(Gamma(5, 2)) == approx([2])
    ends = np.ravel(Distribution.highest_density(Gamma(5, 1), 0.9))
    assert np.diff(stats.gamma.cdf(ends, 5)) == approx(0.9)
    assert stats.gamma.pdf(ends[0], 5) == approx(stats.gamma.pdf(ends[1], 5))


@pytest.mark.parametrize(
    ("counts", "truth"),
    [
        (BetaBinomial(Beta(3, 5), 30), stats.betabinom(30, 3, 5)),
        (NegativeBinomial(Gamma(4.5, 2), 3), stats.nbinom(4.5, 0.4)),
        (NegativeBinomial(Gamma(0.3, 1), 99), stats.nbinom(0.3, 0.01)),
    ],
)
def test_a_count(counts, truth):
    x, p = np.array([-3, -0.5, 0, 2.5, 7, 30, 31]), np.array([0.01, 0.5, 0.999])
    assert counts.prob_below(x) == approx(truth.cdf(x))
    assert counts.prob_above(x) == approx(truth.sf(x))
    assert counts.quantile(p).tolist() == truth.ppf(p).tolist()
    chances = truth.pmf(np.arange(3000))
    assert counts.modes() == [chances.argmax()]
    [(low, high)] = counts.highest_density(0.8)
    taken = np.sort(chances)[::-1][: int(high - low) + 1]
    assert taken[:-1].sum() < 0.8 <= taken.sum() == approx(truth.cdf(high) - truth.cdf(low - 1))
    low, high = Discrete.span(counts)
    assert truth.cdf(high) - truth.cdf(low - 1) > 0.95


def test_quantiles_of_a_billion_trials():
    assert np.ravel(BetaBinomial(Beta(1, 1), 1e9).interval()) == approx([2.5e7, 9.75e8])
