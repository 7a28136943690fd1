import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.beta import Beta
from core.bayes.models.binomial import BINOMIAL, Trials

FLAT = Beta(1, 1)
COIN = Trials(successes=7, total=10)
DIE = Trials(successes=8, total=20)


def test_the_coin():
    posterior = BINOMIAL.update(Beta.from_belief(mean=0.5, strength=10), COIN)
    assert posterior.parameters == {"alpha": 12, "beta": 8}
    assert posterior.mean == approx(0.6)
    assert posterior.median == approx(0.6034, abs=5e-5)
    assert np.ravel(posterior.interval()) == approx([0.384, 0.797], abs=5e-4)
    assert posterior.prob_above(0.5) == approx(0.820, abs=5e-4)
    assert Beta(np.array([5, 20]), np.array([5, 20])).sd == approx([0.15, 0.08], abs=5e-3)


def test_under_a_flat_prior_the_posterior_is_the_likelihood():
    posterior = BINOMIAL.update(FLAT, COIN)
    assert posterior.parameters == BINOMIAL.likelihood(COIN).parameters == {"alpha": 8, "beta": 4}
    assert posterior.modes() == approx([0.7])
    assert posterior.prob_above(0.5) == approx(0.887, abs=5e-4)


def test_the_die_under_three_priors():
    prior = Beta.from_belief(mean=1 / 6, strength=12)
    assert prior.prob_above(1 / 6) == approx(0.43, abs=5e-3)
    assert np.ravel(BINOMIAL.update(prior, DIE).interval()) == approx([0.167, 0.480], abs=5e-4)
    priors = Beta.from_belief(mean=np.array([1 / 2, 1 / 6, 1 / 6]), strength=np.array([2, 12, 60]))
    assert BINOMIAL.update(priors, DIE).prob_above(1 / 6) == approx([0.996, 0.975, 0.901], abs=5e-4)


def test_the_likelihood_is_no_density():
    assert np.exp(BINOMIAL.log_likelihood(COIN, np.array([0.7, 0.5]))) == approx(
        [0.267, 0.117], abs=5e-4
    )
    assert np.exp(BINOMIAL.log_likelihood_area(COIN)) == approx(1 / 11)


def test_data_swamp_the_prior():
    data = Trials(np.array([7, 448]), np.array([10, 640]))
    assert BINOMIAL.update(Beta(5, 5), data).mean == approx([0.600, 0.697], abs=5e-4)
    assert BINOMIAL.prior_weight(Beta(5, 5), data) == approx([0.5, 0.015], abs=5e-4)


def test_the_classical_answers():
    assert np.ravel(BINOMIAL.confidence_interval(COIN, 0.95)) == approx([0.42, 0.98], abs=5e-3)
    assert BINOMIAL.p_value(DIE, 1 / 6) == approx(0.011, abs=5e-4)
    assert BINOMIAL.p_value(Trials(0, 10), 0.0) == 1


@pytest.mark.parametrize(
    ("alpha", "beta", "modes"),
    [(0.5, 0.5, [0, 1]), (0.5, 10.5, [0]), (1, 3, [0]), (1, 0.5, [1]), (1, 1, []), (0, 0, [])],
)
def test_modes_at_the_ends(alpha, beta, modes):
    assert Beta(alpha, beta).modes() == modes


def test_highest_density_of_every_shape_in_one_array():
    shapes = Beta(np.array([0.5, 1, 11, 1, 0, 12]), np.array([0.5, 11, 1, 1, 0, 8]))
    first, second = (np.transpose(piece) for piece in shapes.interval(0.95, "hdi"))
    assert first[0] == approx([0, 0.46077045213608], rel=1e-9)
    assert second[0] == approx([0.53922954786392, 1], rel=1e-9)
    assert first[1] == approx([0, 0.23840419038085], rel=1e-9)
    assert first[2] == approx([1 - 0.23840419038085, 1], rel=1e-9)
    assert first[3] == approx([0.025, 0.975])
    assert first[5] == approx(np.ravel(Beta(12, 8).highest_density(0.95)))
    assert np.isnan(first[4]).all()
    assert np.isnan(second[1:]).all()


def test_central_interval_with_no_successes():
    assert np.ravel(Beta(1, 11).interval()) == approx([0.0022989722138, 0.28491415291815])


def test_large_samples():
    assert BINOMIAL.update(FLAT, Trials(199, 4198)).density(0.05) == approx(
        89.832330554096, rel=1e-10
    )
    assert BINOMIAL.update(FLAT, Trials(312_500, 10**7)).density(0.03125) == approx(
        7250.686, abs=5e-4
    )
    assert Beta(300_001, 9_700_001).sd == approx(5.39444896444e-5, rel=1e-10, abs=0)


def test_a_far_tail_keeps_its_digits():
    assert Beta(11, 91).prob_above(0.5) == approx(8.4887376834584e-18, rel=1e-10, abs=0)


def test_density_at_and_beyond_the_ends():
    x = np.array([-1, 0, 1, 2])
    assert Beta(0.5, 0.5).density(x).tolist() == [0, np.inf, np.inf, 0]
    assert Beta(1, 3).density(x) == approx([0, 3, 0, 0])
    assert Beta(2, 5).prob_above(x).tolist() == [1, 1, 0, 0]
    assert np.isfinite(Beta(0.001, 10.001).density(1e-308))


def test_bayes_factors():
    assert BINOMIAL.log10_bayes_factor(FLAT, Trials(7000, 10_000), 0.5) == approx(
        355.41017066765, rel=1e-11
    )
    assert BINOMIAL.log10_bayes_factor(FLAT, Trials(12, 12), 1.0) == approx(-np.log10(13))
    assert BINOMIAL.log10_bayes_factor(FLAT, Trials(12, 13), 1.0) == np.inf


def test_a_flat_prior_predicts_every_count_equally():
    density = BINOMIAL.predictive(FLAT, 4).density(np.array([-1, 0, 1, 1.5, 4, 5]))
    assert density == approx([0, 0.2, 0.2, 0, 0.2, 0])
    n = 10**9
    assert BINOMIAL.prior_predictive_tail(FLAT, Trials(np.array([0, 99, n // 4, n]), n)) == approx(
        np.array([1, 100, n // 4 + 1, 1]) / (n + 1), rel=1e-6, abs=0
    )


def test_strength_zero_stays_improper_until_both_outcomes_are_seen():
    posterior = BINOMIAL.update(
        Beta.from_belief(mean=0.5, strength=0), Trials(np.array([0, 7, 10]), 10)
    )
    assert posterior.proper.tolist() == [False, True, False]
    assert posterior.mean == approx([np.nan, 0.7, np.nan], nan_ok=True)


@pytest.mark.parametrize("successes", [0, 3, 7 * 10**8, 10**9])
def test_a_billion_trials_can_be_split(successes):
    sizes = np.array([1, 10**8, 9 * 10**8 - 1])
    dealt = np.array(
        [
            batch.sum
            for batch in BINOMIAL.split(np.random.default_rng(0), Trials(successes, 10**9), sizes)
        ]
    )
    assert dealt.sum() == successes
    assert dealt / sizes[1] == approx(sizes * successes / 10**9 / sizes[1], abs=1e-3)


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: Beta(-1, 1), "alpha"),
        (lambda: Beta.from_belief(mean=50, strength=2), "mean"),
        (lambda: Trials(12, 10), "successes"),
    ],
)
def test_impossible_values_are_refused_by_name(make, name):
    with pytest.raises(ValueError, match=name):
        make()
