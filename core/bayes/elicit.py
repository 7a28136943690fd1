"""From statements such as "90% sure that θ is below 0.5" to the prior that makes them.

Two quantiles are matched by Newton's method, for all of a slider's frames at once; scipy's `root`
solves one system at a time. Shapes from 0.001 to 10⁹ are recovered to six digits.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

import numpy as np
from scipy import special

from core.bayes.distributions.base import Array, Parametric, Real, quiet
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.gamma import Gamma
from core.bayes.distributions.normal import Normal
from core.bayes.numerics.roots import solve
from core.bayes.numerics.rows import by_row
from core.limits import MAX_COUNT, MIN_SHAPE

Family: TypeAlias = Literal["beta", "gamma", "normal"]
Quantile: TypeAlias = tuple[float, float]
"""(p, x), meaning P(θ ≤ x) = p."""

_FAMILIES: dict[str, type[Beta | Gamma | Normal]] = {"beta": Beta, "gamma": Gamma, "normal": Normal}
_SUPPORTS = {"beta": "between 0 and 1", "gamma": "above 0", "normal": "finite"}
# How many of a family's two parameters, from the first on, are shapes.
_SHAPE_COUNTS = {"beta": 2, "gamma": 1, "normal": 0}


def through(family: Family, p1: Real, x1: Real, p2: Real, x2: Real) -> Parametric:
    """The prior with P(θ ≤ x1) = p1 and P(θ ≤ x2) = p2; NaN where the family has none."""
    return _family(family)(*_through(family, p1, x1, p2, x2))


def between(family: Family, low: Real, high: Real, sure: Real) -> Parametric:
    """The prior with probability `sure` from `low` to `high`; NaN where the family has none.

    The doubt is split evenly between the two sides, unless one of them is an end of the support.
    A Beta's whole support rules nothing out, and gives the flat prior.
    """
    least, most = _family(family).support
    tail, from_least, to_most = (1 - sure) / 2, np.equal(low, least), np.equal(high, most)
    parameters = _through(family, tail, low, 1 - tail, high)
    if np.any(from_least | to_most):
        p, x = np.where(from_least, sure, 1 - sure), np.where(from_least, high, low)
        one_sided = np.where(from_least & to_most, 1.0, _through_one(family, p, x))
        parameters = np.where(from_least | to_most, one_sided, parameters)
    return _family(family)(*parameters)


def informative(family: Family, quantiles: Iterable[Quantile]) -> list[Quantile]:
    """In order, and without those that hold for every prior: 0:0 and, for a Beta, 1:1."""
    return sorted(set(quantiles) - set(zip((0, 1), _family(family).support, strict=True)))


def fit(family: Family, quantiles: Sequence[Quantile]) -> Parametric:
    """Up to two informative quantiles are met exactly; more, with the least squared errors in p."""
    make = _family(family)
    p, x = _checked(family, quantiles)
    if not p.size:
        return Beta(1.0, 1.0)
    i, j = np.triu_indices(p.size, 1)
    candidates = _through(family, p[i], x[i], p[j], x[j]) if i.size else _through_one(family, p, x)
    candidates = candidates[:, ~np.isnan(candidates).any(0)]
    if not candidates.size:
        raise ValueError(
            f"No {family.title()} prior with shapes from {MIN_SHAPE:g} to {MAX_COUNT:,.0f} has "
            "these quantiles: the values are too close together, too far apart or too extreme."
        )
    best = candidates[:, 0] if p.size <= 2 else _least_squares(family, p, x, candidates)
    return make(float(best[0]), float(best[1]))


def _family(name: str) -> type[Beta | Gamma | Normal]:
    if name not in _FAMILIES:
        raise ValueError(f"The family must be beta, gamma or normal, not {name!r}.")
    return _FAMILIES[name]


def _checked(family: Family, quantiles: Sequence[Quantile]) -> Array:
    """The rows p and x of the informative quantiles."""
    pairs = informative(family, quantiles)
    if len(set(quantiles)) < 2:
        raise ValueError("A prior needs at least two different quantiles.")
    low, high = _family(family).support
    for p, x in pairs:
        if not 0 < p < 1:
            raise ValueError(
                f"No {family.title()} prior has {p:g}:{x:g}. A quantile's probability must be "
                "between 0 and 1, and can be 0 or 1 only at an end of the prior's support."
            )
        if not low < x < high:
            raise ValueError(
                f"{x:g} is outside the support of a {family.title()} prior: "
                f"values must be {_SUPPORTS[family]}."
            )
    for (p1, x1), (p2, x2) in pairwise(pairs):
        if p1 == p2 or x1 >= x2:
            raise ValueError(
                f"The quantiles {p1:g}:{x1:g} and {p2:g}:{x2:g} are not increasing: "
                "a larger value needs a larger probability below it."
            )
    return np.array(pairs, dtype=float).reshape(-1, 2).T


@quiet
def _through(family: str, p1: Real, x1: Real, p2: Real, x2: Real) -> Array:
    """The family's two parameters, along the first axis."""
    low, high = _family(family).support
    solver = {"beta": _beta, "gamma": _gamma, "normal": _normal}[family]
    swapped = np.greater(p1, p2)
    p1, p2 = np.minimum(p1, p2), np.maximum(p1, p2)
    x1, x2 = np.where(swapped, x2, x1), np.where(swapped, x1, x2)
    possible = (p1 > 0) & (p1 < p2) & (p2 < 1) & (low < x1) & (x1 < x2) & (x2 < high)
    found = by_row(lambda table: solver(*table), np.where(possible, p1, np.nan), x1, p2, x2)
    return np.where(_allowed(family, found), found, np.nan)


@quiet
def _through_one(family: str, p: Array, x: Array) -> Array:
    """One quantile fixes one parameter, so a shape is set to 1.

    That makes a Gamma the exponential. A Beta's other shape is then at least 1, so it has no pole.
    """
    if family == "gamma":
        parameters = np.stack(np.broadcast_arrays(1.0, -np.log1p(-p) / x))
    else:
        parameters = np.maximum([np.log(p) / np.log(x), np.log1p(-p) / np.log1p(-x)], 1)
    return np.where(_allowed(family, parameters) & (x > 0), parameters, np.nan)


def _allowed(family: str, parameters: Array) -> Array:
    """Whether the parameters make a proper prior whose shapes are within the limits."""
    shapes = parameters[: _SHAPE_COUNTS[family]]
    within = (shapes >= MIN_SHAPE * (1 - 1e-6)) & (shapes <= MAX_COUNT * (1 + 1e-6))
    return np.asarray(within.all(0) & np.isfinite(parameters).all(0) & (parameters[1] > 0))


def _normal(p1: Array, x1: Array, p2: Array, x2: Array) -> Array:
    z1, z2 = special.ndtri(p1), special.ndtri(p2)
    sd = (x2 - x1) / (z2 - z1)
    return np.stack([(x1 + x2) / 2 - sd * (z1 + z2) / 2, sd])


def _log_gamma_quantile(shape: Array, p: Array) -> Array:
    """Where the quantile underflows, from the first term of the tail's power series."""
    quantile = special.gammaincinv(shape, p)
    underflowed = (np.log(p) + special.gammaln(shape + 1)) / shape
    return np.asarray(np.where(quantile > 1e-200, np.log(quantile), underflowed))


def _gamma(p1: Array, x1: Array, p2: Array, x2: Array) -> Array:
    """The ratio of two quantiles fixes the shape, whatever the rate."""
    p, wanted, nudge = np.stack([p1, p2]), np.log(x2) - np.log(x1), 1e-4

    def equation(log_shape: Array, rows: Array) -> tuple[Array, Array]:
        shape = np.exp(log_shape + np.array([[0], [nudge]]))
        low, high = _log_gamma_quantile(shape, p[:, None, rows])
        value, nudged = np.log(wanted[rows] / (high - low))
        return value, (nudged - value) / nudge

    # The log of a Gamma has a variance near 1/shape + 1/shape².
    precision = ((special.ndtri(p2) - special.ndtri(p1)) / wanted) ** 2
    start = np.log(precision + np.sqrt(precision) / (1 + 2 * np.sqrt(precision)))
    shape = np.exp(solve(equation, start, np.log(MIN_SHAPE / 2), np.log(MAX_COUNT * 2), 1e-4))
    return np.stack([shape, np.exp(_log_gamma_quantile(shape, p2) - np.log(x2))])


def _beta_shapes(log_odds: Array, log_strength: Array) -> Array:
    return np.asarray(np.exp(log_strength) * special.expit(np.stack([log_odds, -log_odds])))


def _beta(p1: Array, x1: Array, p2: Array, x2: Array) -> Array:
    """Two nested searches: for the strength α + β, and at each strength for the mean.

    At any strength one mean meets the first quantile, and more strength then raises P(θ ≤ x2).
    The mean is sought as its log-odds, and the strength as its logarithm.
    """
    x, z = np.stack([x1, x2]), special.ndtri(np.stack([p1, p2]))
    # The start takes the log-odds as Normal, and is drawn in where that Normal is very wide.
    log_odds, sd = _normal(p1, special.logit(x1), p2, special.logit(x2))
    log_odds = np.clip(log_odds / (1 + sd / 2) ** (sd > 3), -30, 30)
    log_strength = np.log((2 + 2 * np.cosh(log_odds)) / sd**2 + 1 / (1 + sd))
    # How fast the mean moves with the strength, which gives each inner search its start.
    drift = np.zeros_like(sd)

    def miss(odds: Array, strength: Array, which: int | slice, rows: Array) -> Array:
        """By how many normal scores the probabilities below x exceed those asked for."""
        below = special.betainc(*_beta_shapes(odds, strength), x[which, rows])
        return np.asarray(special.ndtri(below) - z[which, rows])

    def nudge_for(odds: Array, strength: Array) -> Array:
        """A step for finite differences that is small beside the prior's own width."""
        return np.asarray(1e-4 / np.sqrt(1 + np.exp(strength) / (2 + 2 * np.cosh(odds))))

    def meet_first(strength: Array, rows: Array) -> Array:
        def equation(odds: Array, among: Array) -> tuple[Array, Array]:
            nudge = nudge_for(odds, strength[among])
            value, nudged = -miss(np.stack([odds, odds + nudge]), strength[among], 0, rows[among])
            return value, (nudged - value) / nudge

        predicted = log_odds[rows] + np.clip(drift[rows] * (strength - log_strength[rows]), -3, 3)
        log_odds[rows], log_strength[rows] = solve(equation, predicted, -45, 45, 1e-4), strength
        return np.asarray(log_odds[rows])

    def meet_second(strength: Array, rows: Array) -> tuple[Array, Array]:
        odds = meet_first(strength, rows)
        nudge = nudge_for(odds, strength)
        near = (
            np.stack([odds, odds + nudge, odds]),
            np.stack([strength, strength, strength + nudge]),
        )
        here, moved, stronger = miss(near[0][:, None], near[1][:, None], slice(None), rows)
        by_odds, by_strength = (moved - here) / nudge, (stronger - here) / nudge
        drift[rows] = np.nan_to_num(-by_strength[0] / by_odds[0])
        return here[1], by_strength[1] + by_odds[1] * drift[rows]

    strength = solve(meet_second, log_strength, np.log(MIN_SHAPE), np.log(4 * MAX_COUNT), 1e-4)
    everything = np.arange(strength.size)
    odds = meet_first(strength, everything)
    met = np.abs(miss(odds, strength, slice(None), everything)).max(0) < 1e-5
    return np.where(met, _beta_shapes(odds, strength), np.nan)


@quiet
def _least_squares(family: str, p: Array, x: Array, candidates: Array) -> Array:
    """Levenberg–Marquardt, from the best of the exact fits through two quantiles."""
    # Imported here, so that start-up does not wait for it.
    from scipy.optimize import least_squares

    def errors(parameters: Array) -> Array:
        return np.asarray(_family(family)(*parameters[..., None]).prob_below(x) - p)

    start = candidates[:, np.argmin((errors(candidates) ** 2).sum(1))]
    nudges = 1e-4 * np.array([[1, 0, -1, 0], [0, 1, 0, -1]])

    def slopes(step: Array) -> Array:
        """Central differences, all in one call."""
        nudged = errors(_moved(family, start, step[:, None] + nudges))
        return np.asarray((nudged[:2] - nudged[2:]).T / 2e-4)

    found = least_squares(
        lambda step: errors(_moved(family, start, step)),
        np.zeros(2),
        slopes,
        method="lm",
        x_scale=1.0,
        ftol=1e-15,
    )
    return _moved(family, start, found.x)


def _moved(family: str, parameters: Array, step: Array) -> Array:
    """The prior shifted by about step[0] standard deviations, and narrowed by step[1] in the log.

    In these terms a fit is as well conditioned at shapes of a billion as at shapes of 1.
    """
    (first, second), (shift, narrow) = parameters, step
    if family == "normal":
        return np.array([first + shift * second, second * np.exp(-narrow)])
    shift = shift / np.sqrt(1 + (first if family == "gamma" else min(first, second)))
    lean = first / (first + second) if family == "beta" else 1.0
    moved = np.array(
        [first * np.exp(narrow + shift * (1 - lean)), second * np.exp(narrow - shift * lean)]
    )
    # Both parameters give way to a limit on the shapes, so that the mean stays where it is.
    shapes = moved[: _SHAPE_COUNTS[family]]
    moved *= np.maximum(MIN_SHAPE / shapes.min(0), 1) * np.minimum(MAX_COUNT / shapes.max(0), 1)
    return moved
