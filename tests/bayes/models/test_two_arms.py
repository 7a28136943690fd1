"""The A/B test, against the lectures' figures, exact sums and mpmath."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import Trials
from core.bayes.models.two_arms import TwoArms


def arms(a, b, c, d):
    return TwoArms(Beta(a, b), Beta(c, d))


def after(control, treatment, shape=1.0):
    return TwoArms.after(Beta(shape, shape), Trials(*control), Trials(*treatment))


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
    test = after((10, 100), (15, 100))
    assert test.p_treatment_better == approx(0.853, abs=5e-4)
    assert test.difference.mean == approx(0.049, abs=5e-4)
    assert test.lift == close(16 / 11 - 1)
    assert np.ravel(test.difference.interval()) == approx([-0.043, 0.142], abs=5e-4)
    draws, wins = test.draw_contests(np.random.default_rng(1), 10**5)
    assert wins.mean() == approx(0.853, abs=0.004)
    assert np.array_equal(wins, draws > 0)
    assert (draws.mean(), draws.std()) == close(
        np.array([test.difference.mean, test.difference.sd]), 0.01
    )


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
    test = after(control, treatment)
    assert test.p_treatment_better == close(expected, 1e-8)
    assert test.difference.prob_below(0.0) == close(1 - expected, 1e-7)


def test_losses_published_by_cprior():
    test = after((39, 98), (69, 158))
    assert test.loss_control == close(0.04811198434116908)
    assert test.loss_treatment == close(0.010611984341169086)


def test_tiny_shapes_give_even_odds_by_integration_and_by_draws():
    test = after((0, 10), (0, 10), shape=0.001)
    assert test.p_treatment_better == close(0.5)
    assert test.draw_contests(np.random.default_rng(2), 10**5)[1].mean() == approx(0.5, abs=0.006)


def test_probabilities_and_losses_match_exact_sums_however_small():
    shapes = np.hstack([random_shapes(3, 1e-3, 2e9, 60), random_shapes(4, 0.1, 300, 60)])
    shapes[2] = np.random.default_rng(5).integers(1, 40, 120)
    large = [[5000, 1e9, 5400, 1e9], [4000, 9000, 3100, 12000], [2e9, 3, 3000, 0.001]]
    shapes = np.hstack([shapes, np.transpose(large)])
    test = arms(*shapes)
    with mp.workdps(60):
        for i, (a, b, c, d) in enumerate(shapes.T):
            a, b, c, d = map(mp.mpf, (a, b, c, d))
            loss = c / (c + d) * exact_win(a, b, c + 1, d) - a / (a + b) * exact_win(a + 1, b, c, d)
            win = exact_win(a, b, c, d)
            assert test.p_treatment_better[i] == approx(float(win), rel=1e-6, abs=1e-280)
            assert test.loss_control[i] == approx(float(loss), rel=1e-6, abs=1e-280)


def test_billions_of_trials_reach_the_normal_limit():
    test = arms(1e9, 1e9, 1e9 + 2e5, 1e9 - 2e5)
    z = float(test.difference.mean / test.difference.sd)
    assert test.difference.prob_below(0.0) == close(float(mp.ncdf(-z)))
    loss = test.difference.sd * float(mp.npdf(z) - z * mp.ncdf(-z))
    assert test.loss_treatment == close(loss)


def test_the_probability_alone_does_not_compute_the_losses(monkeypatch):
    monkeypatch.delattr("core.bayes.numerics.beta_convolution.losses")
    assert after((0, 10), (1, 10)).p_treatment_better == close(16 / 21)


def test_swapping_the_arms_swaps_the_answers():
    a, b, c, d = random_shapes(6, 1e-3, 2e9, 300)
    one, other = arms(a, b, c, d), arms(c, d, a, b)
    assert one.p_treatment_better == approx(other.difference.prob_below(0.0), rel=1e-6, abs=1e-280)
    assert one.loss_control == approx(other.loss_treatment, rel=1e-6, abs=1e-280)
    assert one.loss_control - one.loss_treatment == close(one.difference.mean)


def test_frames_broadcast_and_improper_ones_are_nan():
    test = arms(np.array([[0.0], [2.0]]), 5, np.array([1.0, 2.0, 3.0]), 5)
    for answer in test.lift, test.p_treatment_better, test.loss_control:
        assert answer.shape == (2, 3)
        assert np.isnan(answer[0]).all() and np.isfinite(answer[1]).all()
    improper = arms(0, 5, 2, 5)
    assert np.isnan([improper.p_treatment_better, improper.loss_treatment]).all()
    assert np.isnan(improper.draw_contests(np.random.default_rng(0), 3)[0]).all()
