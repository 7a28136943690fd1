"""Six significant digits over the whole range of shapes, against mpmath."""

import mpmath as mp
import numpy as np
import pytest
from pytest import approx

from core.bayes.distributions.beta import Beta
from core.bayes.distributions.gamma import Gamma
from core.bayes.models.binomial import BINOMIAL, Trials
from core.bayes.models.poisson import POISSON, Events

# Either side of each change of method, and 1000, where scipy's Beta quantile fails.
SHAPES = [0.001, 0.5, 1, 8, 1000, 19_999, 20_000, 5e6, 2e9]
PAIRS = [(a, b) for a in SHAPES for b in SHAPES if a <= b]

pytestmark = pytest.mark.usefixtures("forty_digits")


def close(expected):
    return approx(float(expected), rel=5e-7, abs=1e-300)


def beta_density(a, b, x):
    a, b, x = mp.mpf(a), mp.mpf(b), mp.mpf(x)
    return x ** (a - 1) * (1 - x) ** (b - 1) / mp.beta(a, b)


def gamma_density(shape, x):
    return mp.mpf(x) ** (mp.mpf(shape) - 1) * mp.exp(-x) / mp.gamma(shape)


def area(log_kernel, start, step):
    """Under exp(log_kernel), from `start` over 256 steps: far enough to stand for a whole tail."""
    top = log_kernel(start)
    stops = [0, 1, 4, 16, 64, 256]
    relative = mp.quad(
        lambda u: mp.exp(log_kernel(start + u * step) - top),
        stops,
        method="gauss-legendre",
        maxdegree=3,
    )
    return relative * abs(step) * mp.exp(top)


def beta_below(a, b, x):
    a, b, x = mp.mpf(a), mp.mpf(b), mp.mpf(x)
    if b < 100 and a < 100:
        return mp.betainc(a, b, 0, x, regularized=True)
    if x > (a + 1) / (a + b + 2):
        return 1 - beta_below(b, a, 1 - x)
    if min(a, b) < 100:
        return beta_density(a, b, x) * x * (1 - x) / a * continued_fraction(a, b, x)
    step = -mp.sqrt(1 / a + 1 / b)
    start = mp.log(x / (1 - x))
    return area(lambda t: a * t - (a + b) * mp.log1p(mp.exp(t)), start, step) / mp.beta(a, b)


def continued_fraction(a, b, x):
    """The incomplete Beta's, cut off at a depth that is ample when one shape is small."""
    value = mp.mpf(1)
    for m in range(150, -1, -1):
        value = 1 + (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)) / value
        value = 1 - (a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)) / value
    return 1 / value


def gamma_tail(shape, x, side):
    shape, x = mp.mpf(shape), mp.mpf(x)
    if shape < 100:
        return mp.gammainc(shape, *((0, x) if side < 0 else (x, mp.inf)), regularized=True)
    step = side / mp.sqrt(shape)
    return area(lambda t: shape * t - mp.exp(t), mp.log(x), step) / mp.gamma(shape)


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_beta(a, b):
    curve = Beta(a, b)
    for p in 1e-12, 0.025, 0.5, 0.975, 1 - 1e-9:
        x = curve.quantile(p).item()
        if not 1e-300 < x < 1 - 1e-9:
            continue
        below, density = beta_below(a, b, x), beta_density(a, b, x)
        assert curve.density(x) == close(density)
        assert curve.prob_below(x) == close(below)
        assert curve.prob_above(x) == close(1 - below)
        assert abs(below - p) / density < 5e-7 * x
        if p > 0.01:
            assert Beta(b, a).quantile(1 - p) == approx(1 - x, rel=5e-7)


@pytest.mark.parametrize("shape", SHAPES)
def test_gamma(shape):
    curve = Gamma(shape, 4)
    for p in 1e-12, 0.025, 0.5, 0.975, 1 - 1e-9:
        x = curve.quantile(p).item()
        if x < 1e-300:
            continue
        tail = gamma_tail(shape, 4 * x, -1 if p <= 0.5 else 1)
        below, density = (tail if p <= 0.5 else 1 - tail), 4 * gamma_density(shape, 4 * x)
        assert curve.density(x) == close(density)
        assert curve.prob_below(x) == close(below)
        assert curve.prob_above(x) == close(1 - below)
        assert abs(below - p) / density < 5e-7 * x


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_evidence_of_a_billion_observations(a, b):
    n, k = 10**9, round(10**9 * a / (a + b))
    alpha, beta = mp.mpf(a), mp.mpf(b)
    trials = mp.binomial(n, k) * mp.beta(alpha + k, beta + n - k) / mp.beta(alpha, beta)
    events = mp.binomial(alpha + k - 1, k) * (beta / (beta + n)) ** alpha * (n / (beta + n)) ** k
    assert BINOMIAL.log_evidence(Beta(a, b), Trials(k, n)) == approx(
        float(mp.log(trials)), abs=5e-7
    )
    assert POISSON.log_evidence(Gamma(a, b), Events(k, n)) == approx(
        float(mp.log(events)), rel=1e-12, abs=5e-7
    )


@pytest.mark.parametrize("level", [0.01, 0.5, 0.95, 0.9999])
@pytest.mark.parametrize("family", [Beta, Gamma])
def test_highest_density_holds_its_mass_between_equal_heights(family, level):
    rng = np.random.default_rng(2)
    first, second = np.sort(1 + 10 ** rng.uniform(-1, 9.3, (2, 500)), axis=0)
    curve = family(first, second)
    [(low, high)] = curve.highest_density(level)
    assert curve.prob_below(low) + curve.prob_above(high) == approx(1 - level, rel=1e-6)
    clear = high < 1 - 1e-9
    assert curve.log_density(low)[clear] == approx(curve.log_density(high)[clear], abs=1e-5)


@pytest.mark.parametrize(("a", "b"), [(0.2, 0.3), (0.9, 0.5), (0.999, 0.99), (0.01, 0.5)])
def test_a_u_shape_leaves_out_its_trough(a, b):
    (_, left), (right, _) = Beta(a, b).highest_density(0.99)
    left, right = left.item(), right.item()
    assert close(beta_below(a, b, right) - beta_below(a, b, left)) == 0.01
    assert close(beta_density(a, b, left) / beta_density(a, b, right)) == 1
