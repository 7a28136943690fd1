import numpy as np
import pytest

from core.bayes.beta import Beta, Trials
from core.bayes.sensitivity import nearest_flip, size_to_agree


@pytest.mark.parametrize("seed", range(20))
def test_size_to_agree_matches_counting_up(seed):
    rng = np.random.default_rng(seed)
    a, b, c, d = rng.uniform(0.2, 30, 4)
    data, n = Trials(rng.integers(11), 10), np.arange(20_000)
    k = n * data.estimate
    apart = np.abs((a + k) / (a + b + n) - (c + k) / (c + d + n)) > 0.01
    counted = n[apart].max() + 1 if apart.any() else 0
    assert size_to_agree(Beta(a, b), Beta(c, d), data, 0.01) == counted


def test_the_nearest_of_several_flips_is_found():
    def holds(x, level):
        return np.sin(x) > level

    at, level = np.array([1.0, 2.0, 1.0]), np.array([0.5, 0.5, 2.0])
    flips = nearest_flip(holds, np.linspace(0, 6, 13), at, level)
    np.testing.assert_allclose(flips, [np.pi / 6, 5 * np.pi / 6, np.nan], atol=1e-4)
