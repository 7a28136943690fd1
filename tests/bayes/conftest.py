"""What the tests of the mathematics share."""

import mpmath as mp
import pytest


@pytest.fixture
def forty_digits():
    with mp.workdps(40):
        yield
