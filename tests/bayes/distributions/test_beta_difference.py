"""The difference of two Betas, against closed forms and mpmath."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.beta import Beta
from core.bayes.distributions.beta_difference import BetaDifference


def arms(a, b, c, d):
    return BetaDifference(Beta(a, b), Beta(c, d))


def close(expected, rel=1e-6):
    return approx(expected, rel=rel, abs=0)


def random_shapes(seed, low, high, count):
    return np.exp(np.random.default_rng(seed).uniform(np.log(low), np.log(high), (4, count)))


@pytest.mark.parametrize("shapes", [(11, 91, 16, 86), (0.5, 10.5, 1.5, 9.5), (1, 1, 30, 2)])
def test_an_interval_holds_its_mass_by_mpmath(shapes):
    a, b, c, d = shapes

    def above(x):
        def integrand(t):
            below = mp.betainc(a, b, 0, max(0, min(t - x, 1)), regularized=True)
            return t ** (c - 1) * (1 - t) ** (d - 1) / mp.beta(c, d) * below

        return float(mp.quad(integrand, np.unique(np.clip([0, x, 0.2, 1 + x, 1], 0, 1)).tolist()))

    difference = arms(*shapes)
    low, high = np.ravel(difference.interval(0.9))
    assert (above(low), above(high)) == close((0.95, 0.05))
    low, high = np.ravel(difference.interval(0.9, "hdi"))
    assert above(low) - above(high) == close(0.9)
    assert difference.density(low) == close(difference.density(high), 1e-5)


def test_quantiles_invert_the_tails_for_any_shapes():
    difference = arms(*np.hstack([random_shapes(7, 1e-3, 2e9, 60), random_shapes(8, 1e-3, 30, 60)]))
    for p, x in zip((0.025, 0.975), difference.interval()[0], strict=True):
        slack = 1e-6 * np.abs(x) + 1e-280
        assert np.all(difference.prob_below(x - slack) <= p + 1e-7)
        assert np.all(difference.prob_below(x + slack) >= p - 1e-7)


def test_two_flat_arms_give_a_triangle():
    difference = arms(1, 1, 1, 1)
    x = np.array([-2, -1, -0.3, 0, 0.6, 1])
    assert difference.density(x) == close(np.maximum(1 - np.abs(x), 0))
    assert difference.prob_above(x) == close([1, 1, 1 - 0.7**2 / 2, 0.5, 0.08, 0])
    assert difference.quantile(np.array([0, 0.125, 1])) == close([-1, -0.5, 1])
    assert difference.modes() == [0]


def test_modes():
    assert arms(0.2, 0.2, 0.2, 0.2).modes() == [-1, 0, 1]
    assert arms(1, 11, 1, 31).modes() == approx([0], abs=1e-7)
    assert arms(1, 1, 50, 50).modes() == approx([0], abs=1e-7)
    assert arms(2, 2, 2, 2).modes() == approx([0], abs=1e-7)
    # Against an arm that is all but a point, the mode is the other arm's own.
    assert arms(2e8, 8e8, 3, 9).modes() == approx([0], abs=1e-6)
    assert arms(1e8, 9e8, 8, 4).modes() == close([0.6])


def test_u_shaped_arms_give_a_region_in_three_pieces():
    difference = arms(0.2, 0.2, 0.2, 0.2)
    low, high = np.transpose(difference.highest_density(0.8))
    assert low == approx(-high[::-1], abs=1e-6) and low.size == 3
    assert (difference.prob_below(high) - difference.prob_below(low)).sum() == close(0.8)


def test_the_outline_follows_the_density():
    shapes = np.hstack([random_shapes(9, 3, 2e9, 20), random_shapes(10, 3, 300, 20)])
    difference = arms(*shapes)
    low, high, heights = difference.outline(48)
    exact = difference.density(np.linspace(low, high, 48)).T
    assert np.all(np.abs(heights - exact).max(1) < 0.02 * exact.max(1))
    assert np.all(difference.prob_below(low) + difference.prob_above(high) < 0.002)
    assert np.isfinite(arms(*random_shapes(11, 1e-3, 2e9, 200)).outline(48)[2]).all()


def test_frames_broadcast_and_improper_ones_are_nan():
    difference = arms(np.array([[0.0], [2.0]]), 5, np.array([1.0, 2.0, 3.0]), 5)
    low, high, heights = difference.outline(8)
    names = ("mean", "sd", "median")
    answers = [getattr(difference, name) for name in names]
    for answer in (*answers, *difference.interval()[0], low, high, heights[..., 3]):
        assert answer.shape == (2, 3)
        assert np.isnan(answer[0]).all() and np.isfinite(answer[1]).all()
    improper = arms(0, 5, 2, 5)
    assert improper.modes() == []
    assert np.isnan(improper.highest_density(0.9)).all()
    assert np.isnan([improper.median, improper.density(0), *improper.outline(8)[2]]).all()
