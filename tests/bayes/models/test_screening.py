import numpy as np
import pytest
from pytest import approx

from core.bayes.models.screening import Screening

TEST = Screening(prevalence=0.01, sensitivity=0.95, specificity=0.95)


def test_the_medical_test():
    assert TEST.p_positive == approx(0.059)
    assert TEST.ppv == approx(95 / 590)
    assert TEST.npv == approx(0.9995, abs=5e-5)
    assert TEST.p_disease(np.array([0, 2]), 0) == approx([0.01, 0.785], abs=5e-4)


def test_sensitivity_and_specificity_are_not_swapped():
    test = Screening(0.01, 0.9, 0.91)
    assert test.ppv == approx(0.091743119266055, rel=1e-12)
    assert np.ravel(test.likelihoods(2, 1)) == approx([0.9**2 * 0.1, 0.09**2 * 0.91])


def test_results_that_cancel_leave_the_prior_even_when_both_likelihoods_underflow():
    assert Screening(0.01, 1 - 1e-15, 1 - 1e-15).p_disease(25, 25) == approx(0.01)


def test_certainty_and_impossibility():
    perfect = Screening(np.array([0, 0.5, 1]), 1, 1)
    assert perfect.ppv == approx([np.nan, 1, 1], nan_ok=True)
    assert perfect.npv == approx([1, 1, np.nan], nan_ok=True)
    assert np.isnan(perfect.p_disease(1, 1)).all()


def test_a_percentage_is_refused():
    with pytest.raises(ValueError, match="sensitivity"):
        Screening(0.01, 90, 0.91)
