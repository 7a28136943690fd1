"""The distribution of σ, against mpmath."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import stats

from core.bayes.distributions.inverse_chi import ScaledInverseChi

# Either side of each change of method.
DFS = [0.001, 0.03, 0.5, 1, 1.01, 2, 2.01, 3, 29.7, 600, 601, 39_999, 40_000, 5e6, 1e9]
SCALE = 7

pytestmark = pytest.mark.usefixtures("forty_digits")


def close(expected):
    return approx(float(expected), rel=5e-7, abs=1e-305)


def as_gamma(df, sigma):
    shape = mp.mpf(df) / 2
    return shape, shape * (SCALE / mp.mpf(sigma)) ** 2


def density(df, sigma):
    shape, g = as_gamma(df, sigma)
    return 2 * g**shape * mp.exp(-g) / mp.gamma(shape) / sigma


def tails(df, sigma):
    """Below σ, and above it."""
    shape, g = as_gamma(df, sigma)
    if shape < 1000:
        return [mp.gammainc(shape, *ends, regularized=True) for ends in ((g, mp.inf), (0, g))]
    step = mp.sign(sigma - SCALE) * sigma / max(mp.sqrt(shape), abs(g - shape))
    top, stops = density(df, sigma), [sigma + step * k for k in (0, 1, 4, 16, 32)]
    tail = top * abs(mp.quad(lambda s: density(df, s) / top, stops, method="gauss-legendre"))
    return (tail, 1 - tail) if sigma < SCALE else (1 - tail, tail)


@pytest.mark.parametrize("df", DFS)
def test_density_tails_and_quantiles(df):
    curve = ScaledInverseChi(df, SCALE)
    for p in 1e-300, 1e-12, 0.025, 0.3, 0.5, 0.975, 1 - 1e-12:
        sigma = curve.quantile(p).item()
        if np.isinf(sigma):
            assert tails(df, np.finfo(float).max)[0] < p
            continue
        below, above = tails(df, sigma)
        assert curve.density(sigma) == close(density(df, sigma))
        assert (curve.prob_below(sigma), curve.prob_above(sigma)) == (close(below), close(above))
        assert abs(below - p) / density(df, sigma) < 5e-7 * sigma


@pytest.mark.parametrize(("df", "sigma"), [(0.001, 1e300), (1, 1e200), (40_000, 8), (1e9, 7.005)])
def test_the_far_upper_tail(df, sigma):
    assert ScaledInverseChi(df, SCALE).prob_above(sigma) == close(tails(df, sigma)[1])


@pytest.mark.parametrize("df", DFS)
def test_summaries(df):
    curve, shape = ScaledInverseChi(df, SCALE), mp.mpf(df) / 2
    [mode] = curve.modes()
    assert density(df, mode) > max(density(df, mode * (1 + side * 5e-7)) for side in (-1, 1))
    assert (np.isnan(curve.mean), np.isnan(curve.sd)) == (df <= 1, df <= 2)
    if df > 1:
        mean = SCALE * mp.sqrt(shape) * mp.gamma(shape - 0.5) / mp.gamma(shape)
        assert curve.mean == close(mean)
    if df > 2:
        assert curve.sd == close(mp.sqrt(SCALE**2 * shape / (shape - 1) - mean**2))


@pytest.mark.parametrize("level", [0.01, 0.5, 0.95, 0.9999])
def test_highest_density_holds_its_mass_between_equal_heights(level):
    [(lows, highs)] = ScaledInverseChi(np.array(DFS), SCALE).highest_density(level)
    for df, low, high in zip(DFS, lows, highs, strict=True):
        if np.isinf(high):
            # No float is so large, but the height at the lower end says where it lies.
            far = mp.mpf(1e300)
            high = far * (density(df, far) / density(df, low)) ** (1 / (1 + mp.mpf(df)))
            assert high > np.finfo(float).max
        assert close(tails(df, low)[0] + tails(df, high)[1]) == 1 - level
        assert close(density(df, low) / density(df, high)) == 1


def test_the_ends_of_the_axis():
    curve, ends = ScaledInverseChi(np.array([[3], [1e9]]), SCALE), np.array([-1, 0, np.inf])
    assert curve.density(ends).tolist() == [[0, 0, 0]] * 2
    assert curve.prob_below(ends).tolist() == [[0, 0, 1]] * 2
    assert curve.prob_above(ends).tolist() == [[1, 1, 0]] * 2
    assert curve.quantile(np.array([0, 1])).tolist() == [[0, np.inf]] * 2


@pytest.mark.parametrize(("df", "scale"), [(0, 1), (3, 0), (3, np.inf), (3, np.nan)])
def test_an_improper_curve_has_no_answers(df, scale):
    curve = ScaledInverseChi(df, scale)
    answers = curve.mean, curve.sd, curve.median, curve.density(0), curve.prob_above(6)
    draws = curve.draw(np.random.default_rng(0), 1)
    assert np.isnan([*answers, *curve.highest_density(0.9)[0], *draws]).all()
    assert curve.modes() == []


def test_draws_follow_each_row():
    draws = ScaledInverseChi(5, np.array([1, 30])).draw(np.random.default_rng(1), 4000)
    for column, scale in zip(draws.T, (1, 30), strict=True):
        assert stats.kstest(column**2, stats.invgamma(2.5, scale=2.5 * scale**2).cdf).pvalue > 0.01
