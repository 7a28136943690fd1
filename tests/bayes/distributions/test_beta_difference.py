"""The A/B difference, against the lectures' figures, exact sums and mpmath."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.beta import Beta
from core.bayes.distributions.beta_difference import Difference
from core.bayes.models.binomial import BINOMIAL, Trials


def arms(a, b, c, d):
    return Difference(Beta(a, b), Beta(c, d))


def after(control, treatment, shape=1.0):
    prior = Beta(shape, shape)
    return Difference(
        BINOMIAL.update(prior, Trials(*control)), BINOMIAL.update(prior, Trials(*treatment))
    )


def close(expected, rel=1e-6):
    return approx(expected, rel=rel, abs=0)


def random_shapes(seed, low, high, count):
    return np.exp(np.random.default_rng(seed).uniform(np.log(low), np.log(high), (4, count)))


def exact_win(a, b, c, d):
    """P(Beta(c, d) > Beta(a, b)) as a finite sum, for a whole number c."""
    a, b, d = mp.mpf(a), mp.mpf(b), mp.mpf(d)
    term, total = mp.beta(a, b + d) / mp.beta(a, b), 0
    for i in range(int(c)):
        total += term
        term *= (a + i) * (d + i) / ((a + b + d + i) * (i + 1))
    return total


def test_the_lecture_example():
    difference = after((10, 100), (15, 100))
    assert difference.p_treatment_better == approx(0.853, abs=5e-4)
    assert difference.mean == approx(0.049, abs=5e-4)
    assert difference.lift == close(16 / 11 - 1)
    assert np.ravel(difference.interval()) == approx([-0.043, 0.142], abs=5e-4)
    draws, wins = difference.draw(np.random.default_rng(1), 10**5)
    assert wins.mean() == approx(0.853, abs=0.004)
    assert np.array_equal(wins, draws > 0)
    assert (draws.mean(), draws.std()) == close(np.array([difference.mean, difference.sd]), 0.01)


@pytest.mark.parametrize(
    ("control", "treatment", "expected"),
    [
        ((2, 10), (7, 10), 0.98501343857381),
        ((0, 10), (0, 10), 0.5),
        ((0, 10), (1, 10), 16 / 21),
        ((3000, 10**5), (3100, 10**5), 0.90324420729995),
        ((599, 1148), (51, 110), 0.12231442584606389),
    ],
)
def test_known_probabilities(control, treatment, expected):
    difference = after(control, treatment)
    assert difference.p_treatment_better == close(expected, 1e-8)
    assert difference.prob_below(0.0) == close(1 - expected, 1e-7)


def test_losses_published_by_cprior():
    difference = after((39, 98), (69, 158))
    assert difference.loss_control == close(0.04811198434116908)
    assert difference.loss_treatment == close(0.010611984341169086)


def test_tiny_shapes_give_even_odds_by_integration_and_by_draws():
    difference = after((0, 10), (0, 10), shape=0.001)
    assert difference.p_treatment_better == close(0.5)
    assert difference.draw(np.random.default_rng(2), 10**5)[1].mean() == approx(0.5, abs=0.006)


def test_probabilities_and_losses_match_exact_sums_however_small():
    shapes = np.hstack([random_shapes(3, 1e-3, 2e9, 60), random_shapes(4, 0.1, 300, 60)])
    shapes[2] = np.random.default_rng(5).integers(1, 40, 120)
    large = [[5000, 1e9, 5400, 1e9], [4000, 9000, 3100, 12000], [2e9, 3, 3000, 0.001]]
    shapes = np.hstack([shapes, np.transpose(large)])
    difference = arms(*shapes)
    with mp.workdps(60):
        for i, (a, b, c, d) in enumerate(shapes.T):
            a, b, c, d = map(mp.mpf, (a, b, c, d))
            loss = c / (c + d) * exact_win(a, b, c + 1, d) - a / (a + b) * exact_win(a + 1, b, c, d)
            win = exact_win(a, b, c, d)
            assert difference.p_treatment_better[i] == approx(float(win), rel=1e-6, abs=1e-280)
            assert difference.loss_control[i] == approx(float(loss), rel=1e-6, abs=1e-280)


def test_billions_of_trials_reach_the_normal_limit():
    difference = arms(1e9, 1e9, 1e9 + 2e5, 1e9 - 2e5)
    z = float(difference.mean / difference.sd)
    assert difference.prob_below(0.0) == close(float(mp.ncdf(-z)))
    loss = difference.sd * float(mp.npdf(z) - z * mp.ncdf(-z))
    assert difference.loss_treatment == close(loss)


def test_the_probability_alone_does_not_compute_the_losses(monkeypatch):
    monkeypatch.delattr("core.bayes.numerics.beta_convolution.losses")
    assert after((0, 10), (1, 10)).p_treatment_better == close(16 / 21)


def test_swapping_the_arms_swaps_the_answers():
    a, b, c, d = random_shapes(6, 1e-3, 2e9, 300)
    one, other = arms(a, b, c, d), arms(c, d, a, b)
    assert one.p_treatment_better == approx(other.prob_below(0.0), rel=1e-6, abs=1e-280)
    assert one.loss_control == approx(other.loss_treatment, rel=1e-6, abs=1e-280)
    assert one.loss_control - one.loss_treatment == close(one.mean)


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
    names = ("mean", "sd", "lift", "median", "p_treatment_better", "loss_control")
    answers = [getattr(difference, name) for name in names]
    for answer in (*answers, *difference.interval()[0], low, high, heights[..., 3]):
        assert answer.shape == (2, 3)
        assert np.isnan(answer[0]).all() and np.isfinite(answer[1]).all()
    improper = arms(0, 5, 2, 5)
    assert improper.modes() == []
    assert np.isnan(improper.highest_density(0.9)).all()
    assert np.isnan(improper.draw(np.random.default_rng(0), 3)[0]).all()
