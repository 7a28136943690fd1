"""Student's t, against mpmath."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import stats

from core.bayes.distributions.student_t import StudentT

DFS = [0.001, 0.03, 0.5, 1, 2, 2.5, 3, 4, 6, 29.7, 1000, 4e4, 5e6, 1e9]

pytestmark = pytest.mark.usefixtures("forty_digits")


def close(expected):
    return approx(float(expected), rel=5e-7, abs=1e-305)


def density(df, t):
    df, t = mp.mpf(df), mp.mpf(t)
    return (1 + t**2 / df) ** (-(df + 1) / 2) / (mp.sqrt(df) * mp.beta(df / 2, 0.5))


def beyond(df, t):
    """P(T > |t|)."""
    df, t = mp.mpf(df), abs(mp.mpf(t))
    if df <= 1000:
        return mp.betainc(df / 2, 0.5, 0, df / (df + t**2), regularized=True) / 2
    top, stops = density(df, t), [t + step / max(t, 1) for step in (0, 1, 4, 16, 64)]
    return top * mp.quad(lambda u: density(df, u) / top, stops, method="gauss-legendre")


@pytest.mark.parametrize("df", DFS)
def test_density_and_tails(df):
    curve = StudentT(0, 2, df)
    for t in 0, 1e-9, 0.3, 2, 30, 1e6, 1e12, 1e200:
        tail = beyond(df, t) if df < 100 or t < 100 else 0
        assert curve.density(2 * t) == close(density(df, t) / 2)
        assert curve.prob_above(2 * t) == curve.prob_below(-2 * t) == close(tail)
        assert curve.prob_below(2 * t) == curve.prob_above(-2 * t) == close(1 - tail)


@pytest.mark.parametrize("df", DFS)
def test_quantiles(df):
    for p in 1e-300, 1e-100, 1e-12, 0.025, 0.3, 0.4999, 0.5 + 1e-7, 0.975, 1 - 1e-9:
        t, tail = StudentT(0, 1, df).quantile(p).item(), min(p, 1 - p)
        assert np.sign(t) == np.sign(p - 0.5)
        if np.isinf(t):
            assert beyond(df, np.finfo(float).max) > tail
        else:
            assert abs(beyond(df, t) - tail) / density(df, t) < 5e-7 * abs(t)


def test_summaries():
    curve, truth = StudentT(110, 3, 4.5), stats.t(4.5, 110, 3)
    assert (curve.mean, curve.median, curve.modes()) == (110, 110, [110])
    assert curve.sd == approx(truth.std())
    assert curve.interval(0.9, "hdi") == [approx(truth.interval(0.9))]
    assert curve.quantile(np.array([0, 1])).tolist() == [-np.inf, np.inf]
    assert curve.prob_below(np.array([-np.inf, np.inf])).tolist() == [0, 1]


def test_heavy_tails_leave_no_moments():
    curve = StudentT(5, 1, np.array([1, 2, 3]))
    assert curve.mean == approx([np.nan, 5, 5], nan_ok=True)
    assert curve.sd == approx([np.nan, np.nan, 3**0.5], nan_ok=True)


@pytest.mark.parametrize(("scale", "df"), [(1, 0), (0, 3), (np.inf, 3), (np.nan, 3)])
def test_an_improper_curve_has_no_answers(scale, df):
    curve = StudentT(5, scale, df)
    answers = curve.mean, curve.sd, curve.median, curve.density(5), curve.prob_above(6)
    assert np.isnan([*answers, *curve.draw(np.random.default_rng(0), 1)]).all()
    assert curve.modes() == []


def test_a_negative_parameter_is_refused():
    with pytest.raises(ValueError, match="df must be at least 0"):
        StudentT(0, 1, -1)


def test_draws_follow_each_row():
    draws = StudentT(np.array([0, 50]), 2, 3).draw(np.random.default_rng(1), 4000)
    for column, location in zip(draws.T, (0, 50), strict=True):
        assert stats.kstest(column, stats.t(3, location, 2).cdf).pvalue > 0.01
