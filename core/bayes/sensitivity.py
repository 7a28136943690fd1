"""How far a conclusion rests on the prior."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.special import ndtri

from core.bayes.distributions.base import Array, Real, floats, quiet
from core.bayes.models.base import D, Model, P
from core.bayes.numerics.roots import solve
from core.bayes.numerics.rounding import places_showing, to_places

Probability: TypeAlias = Callable[[Array, Array], Array]
"""Of a claim, from the setting that is varied and the one that is held still."""

_NUDGE = 1e-6
"""The part of a bracket over which a slope is taken."""
_JUST_PAST = 0.01
"""How far, in probits, rounding may carry a tipping point past the bar."""
_MOST_DIGITS = 15


class TippingPoint(NamedTuple):
    value: Array
    """NaN where there is none."""
    places: Array
    """The decimal places that it is rounded to."""


def probit(probability: Real) -> Array:
    """The scale on which a tail area is nearly straight in the prior's mean. It stays finite."""
    return floats(np.clip(ndtri(probability), -40, 40))


def verdict(probability: Real, bar: float) -> Array:
    """1 where a claim is at least `bar` likely, −1 where its opposite is, and 0 between."""
    return floats(probability >= bar) - floats(probability <= 1 - bar)


def _crossings(
    probability: Probability, bar: float, x: Array, other: Array
) -> tuple[Array, Array, Array]:
    """Each x between neighbours where the probit passes an edge of the undecided band.

    The points come sorted by `other`, then by `x`. Each crossing comes with its `other` and edge.
    """
    scores, edges = probit(probability(x, other)), probit(bar) * np.array([[1.0], [-1.0]])
    above = scores > edges
    which, before = np.nonzero((above[:, 1:] != above[:, :-1]) & (other[1:] == other[:-1]))
    edge, held, low, width = edges[which, 0], other[before], x[before], np.diff(x)[before]
    rise = np.diff(scores)[before]

    def equation(share: Array, rows: Array) -> tuple[Array, Array]:
        step = np.where(share < 0.5, _NUDGE, -_NUDGE)
        at = low[rows] + np.stack([share, share + step]) * width[rows]
        here, nudged = np.sign(rise[rows]) * (probit(probability(at, held[rows])) - edge[rows])
        return here, (nudged - here) / step

    return low + width * solve(equation, (edge - scores[before]) / rise, 0, 1, 1e-4), held, edge


def _rounded_past(
    probability: Probability, x: Array, other: Array, edge: Array, way: Array, ends: Array
) -> TippingPoint:
    """Crossings, rounded up (`way` 1) or down (−1) to the fewest digits that stay by the edge."""
    value, places, rows = x.copy(), places_showing(x, 3), np.arange(x.size)
    most = places_showing(x, _MOST_DIGITS)
    while rows.size:
        value[rows] = way[rows] * to_places(way[rows] * x[rows], places[rows], np.ceil)
        within = np.clip(value[rows], *ends)
        miss = np.abs(probit(probability(within, other[rows])) - edge[rows])
        rough = (miss > _JUST_PAST) | (within != value[rows])
        rows = rows[rough & (places[rows] < most[rows])]
        places[rows] += 1
    return TippingPoint(value, places)


@quiet
def tipping_point(
    probability: Probability,
    bar: float,
    scan: Array,
    at: Real,
    other: Real,
    scale: Callable[[Array], Array] = floats,
) -> TippingPoint:
    """The value nearest to `at` that gives another `verdict`, rounded so that it still does.

    The search runs along `scan`, and measures nearness on `scale`. `at` and `other` may hold many
    frames; those that share `other` share one search.
    """
    at, other = np.broadcast_arrays(np.atleast_1d(at), other)
    found = TippingPoint(np.full(at.shape, np.nan), np.zeros(at.shape, dtype=int))
    known = ~np.isnan(at + other)
    # The frames are among the points, so a verdict that holds only between two steps is seen.
    # Complex numbers sort by their real part first.
    lines = np.unique(other[known])[:, None]
    points = np.union1d(lines + 1j * scan, other[known] + 1j * at[known])
    if not points.size:
        return found
    x, held, edge = _crossings(probability, bar, points.imag, points.real)
    distance = np.where(held == other[:, None], np.abs(scale(x) - scale(at)[:, None]), np.inf)
    tips = np.isfinite(distance.min(axis=1, initial=np.inf))
    if tips.any():
        nearest = distance[tips].argmin(axis=1)
        cases, case_of = np.unique(2 * nearest + (x[nearest] > at[tips]), return_inverse=True)
        i, way = cases // 2, 2.0 * (cases % 2) - 1
        ends = np.array([points.imag.min(), points.imag.max()])
        value, places = _rounded_past(probability, x[i], held[i], edge[i], way, ends)
        found.value[tips], found.places[tips] = value[case_of], places[case_of]
    return found


@quiet
def size_to_agree(model: Model[P, D], first: P, second: P, data: D, gap: float) -> Array:
    """The n beyond which two posterior means stay within `gap`, the estimate staying as it is."""
    # After n observations a posterior mean is off the estimate by pull / (worth + n), where
    # `worth` is the n whose weight equals the prior's. One posterior gives the pull.
    two = model.resized(data, 2.0)
    s, t = (2 * np.divide(*model.weights(prior, two)) for prior in (first, second))
    a, b = (
        (model.update(prior, two).centre - data.estimate) * (worth + 2)
        for prior, worth in ((first, s), (second, t))
    )
    largest = np.zeros_like(a + b)
    for sign in (1, -1):  # a / (s + n) − b / (t + n) = ±gap is a quadratic in n
        linear, constant = s + t - sign * (a - b) / gap, s * t - sign * (a * t - b * s) / gap
        largest = np.fmax(largest, (np.sqrt(linear**2 - 4 * constant) - linear) / 2)
    return np.where(np.isnan(a + b), np.nan, np.ceil(largest - 1e-9) + 0.0)
