"""Waiting times against mpmath, across the limits of the page."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.gamma import Gamma
from core.bayes.models.exponential import EXPONENTIAL, Waits

pytestmark = pytest.mark.usefixtures("forty_digits")
SHAPES = [0.001, 0.3, 1, 6, 1000, 3e4, 1e7, 2e9]


def log_density(events, shape, rate, time):
    n, a, b, t = map(mp.mpf, (events, shape, rate, time))
    return (n - 1) * mp.log(t / b) - (n + a) * mp.log1p(t / b) - mp.log(b * mp.beta(n, a))


def tail(events, shape, rate, time, side):
    """By quadrature over log t, in steps that double from the width of the peak."""
    start, step = mp.log(time), side * mp.sqrt(mp.mpf(1) / events + 1 / max(mp.mpf(shape), 1))
    points = [start + step * reach for reach in (0, *4.0 ** np.arange(0, 10))]
    return abs(mp.quad(lambda u: mp.exp(u + log_density(events, shape, rate, mp.exp(u))), points))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("events", "rate"), [(1, 1e-9), (12, 93.5), (5e4, 1), (1e9, 1e18)])
def test_the_predictive_holds_six_digits(events, shape, rate):
    predictive = EXPONENTIAL.predictive(Gamma(shape, rate), events)
    for p, side in ((0.025, -1), (0.975, 1)):
        time = float(predictive.quantile(p))
        if np.isinf(time):  # with so heavy a tail, no float is large enough
            assert tail(events, shape, rate, rate * 1e280, 1) > 1 - p
            continue
        area, density = (
            tail(events, shape, rate, time, side),
            log_density(events, shape, rate, time),
        )
        assert abs(area - 0.025) / mp.exp(density) < 5e-7 * time
        assert predictive.smaller_tail(time) == approx(float(area), rel=5e-7)
        assert predictive.log_density(time) == approx(float(density), abs=5e-7)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("count", "time"), [(1, 1e-9), (5, 73.5), (1e5, 3), (1e9, 1e18)])
def test_the_bayes_factor_holds_six_digits(shape, count, time):
    rate, point = shape * time / count * 1.0001, count / time * (1 + count**-0.5)
    n, t, at = map(mp.mpf, (count, time, point))
    at_point = n * mp.log(at) + (n - 1) * mp.log(t) - at * t - mp.loggamma(n)
    truth = (log_density(count, shape, rate, time) - at_point) / mp.log(10)
    found = EXPONENTIAL.log10_bayes_factor(Gamma(shape, rate), Waits(time, count), point)
    assert found == approx(float(truth), rel=5e-7, abs=2e-7)


def test_a_vague_prior_predicts_a_wait_without_a_mean():
    lomax = EXPONENTIAL.predictive(Gamma(np.array([1, 2, 6]), 20), 1)
    assert lomax.mean == approx([np.nan, 20, 4], nan_ok=True)
    assert lomax.sd == approx([np.nan, np.nan, 24**0.5], nan_ok=True)
    assert lomax.prob_above(20) == approx([1 / 2, 1 / 4, 1 / 64])
    assert lomax.density(0) == approx([1 / 20, 2 / 20, 6 / 20])


def test_the_p_value_is_that_of_so_many_events_so_soon():
    assert EXPONENTIAL.p_value(Waits(0.5, 2), 6) == approx(1 - 4 * np.exp(-3))
