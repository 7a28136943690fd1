import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.normal import Normal
from core.bayes.models.normal_mean import NormalMean, Readings

PRIOR = Normal(100, 5)
READINGS = Readings(mean=110, n=4)
MODEL = NormalMean(sigma=10)


def test_the_measurement():
    posterior = MODEL.update(PRIOR, READINGS)
    assert MODEL.strength(PRIOR) == approx(4)
    assert posterior.parameters == approx({"mean": 105, "sd": np.sqrt(12.5)})
    assert np.ravel(posterior.interval()) == approx([98.1, 111.9], abs=0.05)
    assert posterior.modes() == [105]


@pytest.mark.parametrize("mean", [0, 1e300, np.nan])
def test_strength_zero_returns_the_classical_interval(mean):
    posterior = MODEL.update(MODEL.prior(mean=mean, strength=0), READINGS)
    assert np.ravel(posterior.interval()) == approx([100.2, 119.8], abs=5e-3)
    assert np.ravel(posterior.interval()) == approx(
        np.ravel(MODEL.confidence_interval(READINGS, 0.95))
    )


def test_the_predictive_is_of_an_average():
    curve = MODEL.predictive(MODEL.update(PRIOR, READINGS), np.array([1, 4]))
    assert curve.mean == approx([105, 105])
    assert curve.sd**2 == approx([112.5, 37.5])


def test_evidence_surprise_and_p_value():
    # The mean is 2 standard errors from 100, and √2 prior predictive sds.
    assert MODEL.log10_bayes_factor(PRIOR, READINGS, 100) == approx(np.log10(np.e / np.sqrt(2)))
    assert MODEL.prior_predictive_tail(PRIOR, READINGS) == approx(0.0786496035)
    assert MODEL.p_value(READINGS, 100) == approx(0.0227501319)


def test_a_far_tail_keeps_its_digits():
    assert PRIOR.prob_above(150) == approx(7.6198530242e-24, rel=1e-9, abs=0)


def test_noise_must_be_positive():
    with pytest.raises(ValueError, match="sigma"):
        NormalMean(0)
