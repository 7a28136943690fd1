"""Arguments of any shape, computed as flat rows."""

import numpy as np
from numpy.testing import assert_array_equal

from core.bayes.numerics.rows import by_row


def sum_and_product(table):
    assert not np.isnan(table).any()
    return np.array([table.sum(axis=0), table.prod(axis=0)])


def test_answers_take_the_arguments_shape_and_skip_nan():
    found = by_row(sum_and_product, np.array([[2], [np.nan]]), np.array([3, 4]))
    assert_array_equal(found, [[[5, 6], [np.nan] * 2], [[6, 8], [np.nan] * 2]])


def test_single_numbers():
    assert_array_equal(by_row(sum_and_product, 2, 3), [5, 6])
    assert_array_equal(by_row(sum_and_product, 2, np.nan), [np.nan] * 2)
