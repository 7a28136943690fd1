"""A short seeded run of the fuzzer."""

import re

import pytest

from tests.readers import fuzz


@pytest.mark.parametrize("trial", fuzz.TRIALS, ids=lambda trial: trial.__name__)
def test_random_input_gets_a_reading_or_a_message(trial):
    for seed in range(20):
        fuzz.run(trial, seed)


def test_the_measure_of_growth_sees_a_pattern_that_backtracks():
    assert fuzz.growth(re.compile(r"\s*:").search, lambda n: " " * n, 3000) > fuzz.LINEAR
