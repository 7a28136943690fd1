"""What the tests of the further topics' pictures share."""

import numpy as np
import pytest


def seeded_flips(seed):
    rng = np.random.default_rng(seed)
    flips = int(rng.integers(3, 60))
    return int(rng.integers(1, flips)), flips


FLIPS = [(7, 10), seeded_flips(0), seeded_flips(1)]
every_flips = pytest.mark.parametrize(("heads", "flips"), FLIPS)


def heights(bars):
    return np.array([bar.y.max() for bar in bars])


def middles(bars):
    return np.array([np.mean(bar.span) for bar in bars])
