import numpy as np
import pytest
from pytest import approx

from core.bayes.models.bayes_table import BayesTable, ImpossibleData
from core.bayes.models.binomial import Trials

COIN = Trials(7, 10)


def test_the_bag_of_two_coins():
    tables = BayesTable([0.5, 0.8], np.array([[1, 1], [9, 1]]))
    assert np.exp(tables.log_evidence(COIN))[0] == approx(0.159, abs=5e-4)
    assert tables.update(COIN).probabilities[:, 1] == approx([0.63, 0.16], abs=5e-3)


def test_many_rows_approach_the_continuous_posterior():
    table = BayesTable(np.linspace(0, 1, 201), np.ones(201)).update(COIN)
    assert table.probabilities @ table.thetas == approx(8 / 12)


def test_likelihoods_that_underflow():
    posterior = BayesTable([0.5, 0.6], [1, 1]).update(Trials(1100, 2000))
    assert posterior.probabilities == approx([0.56843864914214, 0.43156135085786], rel=1e-10)


def test_later_data_revive_a_row_that_underflowed():
    table = BayesTable([0.2, 0.8], [1, 1]).update(Trials(5000, 5000))
    assert table.probabilities.tolist() == [0, 1]
    assert table.update(Trials(0, 5000)).probabilities == approx([0.5, 0.5])


def test_impossible_data():
    table = BayesTable([0, 1], [1, 1])
    with pytest.raises(ImpossibleData, match="No hypothesis"):
        table.update(Trials(1, 2))
    assert table.log_evidence(Trials(1, 2)) == -np.inf
    sweep = table.update(Trials(np.arange(3), 2))
    assert sweep.probabilities[:, 1] == approx([0, np.nan, 1], nan_ok=True)


@pytest.mark.parametrize("weights", [[0, 0], [1, -1], [1, 1, 1]])
def test_unusable_weights_are_refused(weights):
    with pytest.raises(ValueError, match="weights"):
        BayesTable([0.5, 0.8], weights)
