"""Numbers in words."""

import numpy as np
import pytest

from core.text import counted, fixed, frames_of, power_of_ten, rounded, trimmed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (fixed(1.23456e-7, 3), "1.2e−7"),
        (fixed(1.2345678e-7, 14), "1.2345678e−7"),
        (fixed(0.0, 14), "0"),
        (fixed(1.23456789e15, 2), "1.23457e15"),
        (trimmed(100.035, 4), "100.035"),
        (trimmed(-1e-17, 2), "0"),
        (power_of_ten(np.log10(13114.3)), "13114"),
        (counted(0.9999, "period"), "1 period"),
        (counted(0.9999, "period", exact=True), "0.9999 periods"),
    ],
)
def test_wording(text, expected):
    assert text == expected


def test_either_the_value_or_its_digits_may_follow_a_slider():
    assert frames_of(rounded(2 / 3, np.array([1, 3]))) == ["0.7", "0.667"]
    assert frames_of(rounded(np.array([1 / 3, np.nan]), 2)) == ["0.33", "–"]
