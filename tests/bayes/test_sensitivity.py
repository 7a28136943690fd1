import numpy as np
import pytest
from scipy.special import ndtr

from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL, Trials
from core.bayes.sensitivity import size_to_agree, tipping_point


@pytest.mark.parametrize("seed", range(20))
def test_size_to_agree_matches_counting_up(seed):
    rng = np.random.default_rng(seed)
    a, b, c, d = rng.uniform(0.2, 30, 4)
    data, n = Trials(rng.integers(11), 10), np.arange(20_000)
    k = n * data.estimate
    apart = np.abs((a + k) / (a + b + n) - (c + k) / (c + d + n)) > 0.01
    counted = n[apart].max() + 1 if apart.any() else 0
    assert size_to_agree(BINOMIAL, Beta(a, b), Beta(c, d), data, 0.01) == counted


def test_the_nearest_of_several_tipping_points_is_rounded_away_from_the_start():
    def probability(x, height):
        return ndtr(height * np.sin(x))

    bar, scan = ndtr(1.0), np.linspace(0, 6, 13)
    at, height = np.array([1.0, 2.0, 3.0, 3.3, 1.0, np.nan]), np.array([2, 2, 2, 2, 0.5, 2])
    tips = tipping_point(probability, bar, scan, at, height).value
    # The edges are at π/6 = 0.5236, 5π/6 = 2.6180 and, for the opposite claim, 7π/6 = 3.6652.
    np.testing.assert_array_equal(tips, [0.523, 2.62, 2.617, 3.67, np.nan, np.nan])


def test_a_verdict_that_holds_only_between_two_steps_of_the_scan_is_seen():
    def probability(x, _):
        return ndtr(3 - 100 * np.abs(x - 0.5))

    [tip], _ = tipping_point(probability, ndtr(2.0), np.array([0.0, 1.0]), 0.503, 1.0)
    assert tip == pytest.approx(0.51, abs=1.1e-4)
