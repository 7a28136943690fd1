"""Tail areas and quantiles of the Beta, of the Gamma at rate 1, and of Student's t.

scipy does the work at ordinary shapes. At huge ones the curves are nearly Normal, so tails come
from the Lugannani–Rice saddlepoint formula and quantiles from the Cornish–Fisher expansion. They
hold six digits for shapes from 0.001 to 2·10⁹, which scipy alone does not: at shapes of 10⁹
`betainc` takes 30 times as long and `gammainc` is 70% short five sds below the mean, and
`betaincinv(1000, 1e9, 0.025)` is twice what it should be.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import special

from core.bayes.distributions.base import Array, floats, quiet
from core.bayes.numerics.log_densities import LOG_ROOT_2PI, log_beta

# The expansions' errors fall as shape^(−3/2), and from here on are below 1 part in 10⁶.
_HUGE = 2e4

# A Beta whose shapes differ by this factor is a Gamma in −log(1 − θ), to the factor squared.
_LOPSIDED = 1e4

# Beyond this many √df, a t's tail is a power of t to the last digit.
_POWER_LAW = 1e10

Formula = Callable[..., Array]


def _either(chosen: Array, formula: Formula, otherwise: Formula, *arguments: Array) -> Array:
    """Like `np.where`, but each formula sees only its own elements."""
    if not chosen.any():
        return floats(otherwise(*arguments))
    if chosen.all():
        return floats(formula(*arguments))
    chosen, *columns = np.broadcast_arrays(chosen, *arguments)
    result = np.empty(chosen.shape)
    result[chosen] = formula(*(column[chosen] for column in columns))
    result[~chosen] = otherwise(*(column[~chosen] for column in columns))
    return result


def _deviance(shape: Array, excess: Array) -> Array:
    """`log_densities.deviance` of shape + excess, cut off where the tail is 0 in floats anyway."""
    ratio = np.minimum(np.maximum(excess / shape, -0.99), 99)
    return floats(shape * (ratio - np.log1p(ratio)))


def _saddlepoint_tail(score: Array, deviance: Array, variance: Array, lean: Array) -> Array:
    """Lugannani and Rice's lower tail, which is also the start of Temme's uniform expansion.

    `score` is the distance from the mean in standard deviations, and `lean` half the skewness.
    """
    root = np.copysign(np.sqrt(2 * np.abs(deviance)), score)
    # 1/root − 1/score is 0/0 at the mean, so its Taylor series stands in there.
    series = lean / 3 - (3 / variance + lean**2) / 48 * score
    correction = np.where(np.abs(score) < 0.02, series, 1 / root - 1 / score)
    return floats(np.maximum(special.ndtr(root) + np.exp(-deviance - LOG_ROOT_2PI) * correction, 0))


def asymptotic_beta_below(a: Array, b: Array, excess: Array, deviance: Array) -> Array:
    """P(θ ≤ x) for large shapes, from the excess b·x − a·(1 − x) and `log_odds.log_drop` at x."""
    variance = a * b / (a + b)
    spread = np.sqrt(variance)
    return _saddlepoint_tail(excess / spread, deviance, variance, (b - a) / ((a + b) * spread))


def _huge_beta_below(a: Array, b: Array, excess: Array) -> Array:
    return asymptotic_beta_below(a, b, excess, _deviance(a, excess) + _deviance(b, -excess))


def _huge_gamma_tail(shape: Array, x: Array, side: float) -> Array:
    """Below x if `side` is 1, and above it if −1."""
    excess, per_sd = x - shape, side / np.sqrt(shape)
    return _saddlepoint_tail(excess * per_sd, _deviance(shape, excess), shape, per_sd)


def cornish_fisher(p: Array, skewness: Array, kurtosis: Array) -> Array:
    """The Cornish–Fisher quantile of a nearly Normal curve, in sds from its mean."""
    z = special.ndtri(p)
    shift = (
        skewness * ((z * z - 1) / 6)
        + kurtosis * (z * (z * z - 3) / 24)
        - skewness**2 * (z * (2 * z * z - 5) / 36)
    )
    return floats(z + np.where(np.isinf(z), 0, shift))


@quiet
def gamma_below(shape: Array, x: Array) -> Array:
    def expansion(shape: Array, x: Array) -> Array:
        return _huge_gamma_tail(shape, x, 1)

    return floats(np.minimum(_either(shape >= _HUGE, expansion, special.gammainc, shape, x), 1))


@quiet
def gamma_above(shape: Array, x: Array) -> Array:
    def expansion(shape: Array, x: Array) -> Array:
        return _huge_gamma_tail(shape, x, -1)

    return _either(shape >= _HUGE, expansion, special.gammaincc, shape, x)


@quiet
def gamma_quantile(shape: Array, p: Array) -> Array:
    def expansion(shape: Array, p: Array) -> Array:
        sd = np.sqrt(shape)
        return floats(np.maximum(shape + sd * cornish_fisher(p, 2 / sd, 6 / shape), 0))

    return _either(shape >= _HUGE, expansion, special.gammaincinv, shape, p)


@quiet
def gamma_upper_quantile(shape: Array, p: Array) -> Array:
    """The x that is exceeded with probability p, however small p is."""

    def expansion(shape: Array, p: Array) -> Array:
        sd = np.sqrt(shape)
        x = np.maximum(shape - sd * cornish_fisher(p, -2 / sd, 6 / shape), 0)
        # Cornish–Fisher drifts in the far tail, and one Newton step on the z-score mends that.
        step = (special.ndtri(p) - special.ndtri(_huge_gamma_tail(shape, x, -1))) * np.sqrt(x)
        return floats(x - np.where(np.isfinite(step) & (p < 0.5), step, 0))

    return _either(shape >= _HUGE, expansion, special.gammainccinv, shape, p)


@quiet
def beta_below(a: Array, b: Array, x: Array) -> Array:
    def expansion(a: Array, b: Array, x: Array) -> Array:
        return _huge_beta_below(a, b, b * x - a * (1 - x))

    return _either(np.minimum(a, b) >= _HUGE, expansion, special.betainc, a, b, x)


@quiet
def beta_above(a: Array, b: Array, x: Array) -> Array:
    def expansion(a: Array, b: Array, x: Array) -> Array:
        return _huge_beta_below(b, a, a * (1 - x) - b * x)

    def mirrored(a: Array, b: Array, x: Array) -> Array:
        return floats(special.betainc(b, a, 1 - x))

    def direct(a: Array, b: Array, x: Array) -> Array:
        # betaincc takes ten times as long, so it is kept for where 1 − x would round x away.
        return _either(x < 1e-5, special.betaincc, mirrored, a, b, x)

    return _either(np.minimum(a, b) >= _HUGE, expansion, direct, a, b, x)


def _huge_beta_quantile(a: Array, b: Array, p: Array) -> Array:
    n = a + b
    spread = np.sqrt(a * b / (n + 1))
    skewness = 2 * (b - a) / ((n + 2) * spread)
    kurtosis = (1.5 * (n + 2) * skewness**2 - 6) / (n + 3)
    x = (a + spread * cornish_fisher(p, skewness, kurtosis)) / n
    return floats(np.minimum(np.maximum(x, 0), 1))


def _lopsided_beta_quantile(a: Array, b: Array, p: Array) -> Array:
    def near_zero(a: Array, b: Array, p: Array) -> Array:
        return floats(-np.expm1(-special.gammaincinv(a, p) / (b + (a - 1) / 2)))

    def near_one(a: Array, b: Array, p: Array) -> Array:
        return floats(np.exp(-special.gammainccinv(b, p) / (a + (b - 1) / 2)))

    return _either(a < b, near_zero, near_one, a, b, p)


def _ordinary_beta_quantile(a: Array, b: Array, p: Array) -> Array:
    # betaincinv goes astray when a shape is exactly 1000 and the other is in the millions.
    a, b = (np.where(np.abs(shape - 1000) < 1e-8, 1000 + 1e-8, shape) for shape in (a, b))
    x = special.betaincinv(a, b, p)
    # Where the quantile is too small for a float, betaincinv stops at the least normal one.
    return np.where(x <= np.finfo(float).tiny, 0.0, x)


@quiet
def beta_quantile(a: Array, b: Array, p: Array) -> Array:
    def direct(a: Array, b: Array, p: Array) -> Array:
        lopsided = np.maximum(a, b) > _LOPSIDED * (np.minimum(a, b) + 10)
        return _either(lopsided, _lopsided_beta_quantile, _ordinary_beta_quantile, a, b, p)

    return _either(np.minimum(a, b) >= _HUGE, _huge_beta_quantile, direct, a, b, p)


def _log_power_law_factor(df: Array) -> Array:
    """log c, where far out P(T > t) = c · (t / √df)^(−df)."""
    return floats(-np.log(df) - log_beta(df / 2, floats(0.5)))


@quiet
def t_below(df: Array, t: Array) -> Array:
    """`stdtr` squares t, and so loses a heavy tail beyond 10¹⁵⁴; there the power law is used."""

    def power_law(df: Array, t: Array) -> Array:
        tail = np.exp(_log_power_law_factor(df) - df * (np.log(np.abs(t)) - np.log(df) / 2))
        return np.where(t < 0, tail, 1 - tail)

    return _either(np.abs(t) > _POWER_LAW * np.sqrt(df), power_law, special.stdtr, df, t)


@quiet
def t_quantile(df: Array, p: Array) -> Array:
    """`stdtrit`, but for the far tails and the very middle, where it loses digits.

    The quantile is infinite where no float is large enough.
    """
    log_factor = _log_power_law_factor(df)
    log_reach = (log_factor - np.log(np.minimum(p, 1 - p))) / df
    far = log_reach > np.log(_POWER_LAW)
    power_law = np.copysign(np.exp(log_reach + np.log(df) / 2), p - 0.5)
    # Close to the median the density is level, at c·√df.
    linear = (p - 0.5) / (np.exp(log_factor) * np.sqrt(df))
    middle = linear**2 < 1e-8 * np.minimum(df, 1)
    ordinary = special.stdtrit(df, np.where(far, 0.5, p))
    return floats(np.select([far, middle], [power_law, linear], ordinary))
