"""The integrals behind T − C, for independent C ~ Beta(a, b) and T ~ Beta(c, d).

For a gap g ≥ 0, C runs over (0, 1 − g) while T = C + g runs over (g, 1). Every integral is taken
over the log-odds z of the position in that range, where even the smallest shapes give a smooth
integrand. `shapes` is always the rows a, b, c, d, with a column for each case.

This numerical convolution holds six digits for shapes from 0.001 to 2·10⁹. scipy has neither the
distribution nor Appell's function F₁, which its closed form needs.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import special

from core.bayes.distributions.base import Array
from core.bayes.numerics.log_densities import log_peak
from core.bayes.numerics.log_odds import Point, log_drop, tail
from core.bayes.numerics.quadrature import Integrand, around_peak, over_panels
from core.bayes.numerics.roots import solve

_SWAPPED = [2, 3, 0, 1]


@dataclass(frozen=True, eq=False)
class _Overlap:
    """Pairs of arms, T shifted by a gap in [0, 1), and where their densities' product peaks."""

    shapes: Array
    gap: Array
    peaks: Array
    centre: Array
    width: Array

    @classmethod
    def of(cls, shapes: Array, gap: Array) -> _Overlap:
        """With C the sharper arm: (1 − T, 1 − C) has the same difference as (C, T)."""
        centre = _meeting_point(shapes, gap)
        a, b, c, d = shapes
        u, v = 1 / (1 + np.exp(-centre)), 1 / (1 + np.exp(centre))
        room = 1 - gap
        of_control = (a + 1) * v**2 + b * (room * u * v / (gap + room * v)) ** 2
        of_treatment = (d + 1) * u**2 + c * (room * u * v / (gap + room * u)) ** 2
        mirror = of_treatment > of_control
        shapes = np.where(mirror, shapes[::-1], shapes)
        width = np.minimum((of_control + of_treatment) ** -0.5, 1.0)
        peaks = log_peak(shapes[::2], shapes[1::2])
        return cls(shapes, gap, peaks, np.where(mirror, -centre, centre), width)

    def _points(self, z: Array, rows: Array) -> tuple[Point, Point]:
        """The values of C and of T."""
        u = Point.from_log_odds(z)
        gap = self.gap[rows, None]
        if not gap.any():
            return u, u
        log_room = np.log1p(-gap)
        low, high = (1 - gap) * u.x, (1 - gap) * u.y
        log_rest = np.where(gap > 0, np.log(gap + high), u.log_y)
        log_value = np.where(gap > 0, np.log(gap + low), u.log_x)
        return (
            Point(low, gap + high, log_room + u.log_x, log_rest),
            Point(gap + low, high, log_value, log_room + u.log_y),
        )

    def density(self) -> Array:
        def integrand(z: Array, rows: Array) -> Array:
            a, b, c, d = self.shapes[:, rows, None]
            control, treatment = self._points(z, rows)
            log_product = self.peaks[:, rows, None].sum(0) - control.log_y - treatment.log_x
            log_product -= log_drop(a, b, control) + log_drop(c, d, treatment)
            return np.asarray(np.exp(log_product)[None])

        return np.asarray(self._integrate(integrand)[0] / (1 - self.gap))

    def tail(self, upper: Array) -> Array:
        """Three rows: the tail at the gap, the density there, and at a gap of 0 the overlap h.

        h = B(a + c, b + d) / (B(a, b) B(c, d)). The density is only as exact as a slope needs.
        """
        room = 1 - self.gap

        def integrand(z: Array, rows: Array) -> Array:
            a, b, c, d = self.shapes[:, rows, None]
            control_peak, treatment_peak = self.peaks[:, rows, None]
            control, treatment = self._points(z, rows)
            log_control = control_peak - log_drop(a, b, control) - control.log_y
            drop = log_drop(c, d, treatment)
            weight = np.exp(log_control + treatment.log_y)
            beyond = tail(c, d, treatment, upper[rows, None], drop, treatment_peak)
            density = np.exp(log_control + treatment_peak - drop - treatment.log_x)
            return np.stack([weight * beyond, density, weight * np.exp(treatment_peak - drop)])

        result = self._integrate(integrand)
        result[:2] /= room
        # Where C > 1 − gap, the difference is below the gap whatever T is.
        if (rows := np.flatnonzero(~upper & (self.gap > 0))).size:
            a, b = self.shapes[:2, rows]
            gap = self.gap[rows]
            end = Point(1 - gap, gap, np.log1p(-gap), np.log(gap))
            result[0, rows] += tail(a, b, end, gap > 0, log_drop(a, b, end), self.peaks[0, rows])
        return result

    def loss(self) -> Array:
        """E[max(T − C, 0)] = ∫ P(C < x) P(T > x) dx, for a gap of 0."""

        def integrand(z: Array, rows: Array) -> Array:
            a, b, c, d = self.shapes[:, rows, None]
            control_peak, treatment_peak = self.peaks[:, rows, None]
            at = Point.from_log_odds(z)
            below = tail(a, b, at, np.array(False), log_drop(a, b, at), control_peak)
            above = tail(c, d, at, np.array(True), log_drop(c, d, at), treatment_peak)
            return np.asarray((below * above * at.x * at.y)[None])

        return np.asarray(self._integrate(integrand)[0])

    def _integrate(self, integrand: Integrand) -> Array:
        a, b, _, d = self.shapes
        bell = self.width * (8.5 + 6 * self.width)
        # Far out, the integrand falls off exponentially at the rate of a shape.
        right_rate = np.where(self.gap > 0, np.minimum(np.minimum(b, d), 1 / self.width**2), b)
        reach = bell + 18 / a, bell + 18 / right_rate
        result, rows = around_peak(integrand, self.centre, self.width, *reach)
        if rows.size:
            result[:, rows] = over_panels(integrand, rows, *self._features(rows))
        return result

    def _features(self, rows: Array) -> tuple[Array, Array]:
        """The places in z, and the widths, around which the integrand changes quickly.

        They are the product's peak, each arm's own peak, and the two places where the distance
        to an end of the range is as small as the gap.
        """
        a, b, c, d = self.shapes[:, rows] + 1
        gap = self.gap[rows]
        centres, widths = [self.centre[rows]], [self.width[rows]]
        for first, second, before, after in ((a, b, 0, gap), (c, d, gap, 0)):
            n = first + second
            sd = np.sqrt(first * second / n**3)
            low, high = np.maximum(first / n - before, sd), np.maximum(second / n - after, sd)
            centres.append(np.log(low / high))
            widths.append(np.minimum(sd / low + sd / high, 1.0))
        knee = np.log(np.where(gap > 0, gap, 1.0))
        centres += [knee, -knee]
        widths += [np.ones_like(gap)] * 2
        return np.stack(centres, -1), np.stack(widths, -1)


def _meeting_point(shapes: Array, gap: Array) -> Array:
    """The z at which Cᵃ⁺¹(1 − C)ᵇ Tᶜ(1 − T)ᵈ⁺¹ peaks.

    With a shape near 0 the densities' product is almost level over a long stretch of z, and its
    peak says little. Adding 1 to the outer powers moves the peak to where that stretch falls away,
    which is where the nodes are needed.
    """
    a, b, c, d = shapes
    if not gap.any():
        return np.asarray(np.log((a + c + 1) / (b + d + 1)))

    def equation(z: Array, rows: Array) -> tuple[Array, Array]:
        a, b, c, d = shapes[:, rows]
        g, odds = gap[rows], np.exp(z)
        rising, falling = odds / (g + odds), 1 / (1 + g * odds)
        pull_up, pull_down = c * (1 - g) * rising, b * (1 - g) * falling
        up, down = a + 1 + pull_up, d + 1 + pull_down
        slope = 1 - pull_up * (1 - rising) / up - pull_down * (1 - falling) / down
        return z - np.log(up / down), slope

    control, treatment = (a + 1) / (a + b + 2), (c + 1) / (c + d + 2)
    weight = 1 / (
        1 + control * (1 - control) * (c + d + 3) / (treatment * (1 - treatment) * (a + b + 3))
    )
    u = np.clip((weight * control + (1 - weight) * (treatment - gap)) / (1 - gap), 1e-9, 1 - 1e-9)
    low, high = np.log((a + 1) / (b + d + 1)), np.log((a + c + 1) / (d + 1))
    return solve(equation, np.log(u / (1 - u)), low, high, 1e-3)


def mean_of(shapes: Array) -> Array:
    a, b, c, d = shapes
    return np.asarray((c * b - a * d) / ((a + b) * (c + d)))


def _tails(shapes: Array, x: Array) -> Array:
    """Rows P(T − C ≤ x), P(T − C > x), the density and the overlap, for −1 < x < 1."""
    negative = x < 0
    shapes, gap = np.where(negative, shapes[_SWAPPED], shapes), np.abs(x)
    upper = gap > mean_of(shapes)
    result = _Overlap.of(shapes, gap).tail(upper)
    # With tiny shapes, the side away from the mean can hold nearly all the mass.
    if (rows := np.flatnonzero(result[0] > 0.9)).size:
        upper[rows] = ~upper[rows]
        result[:, rows] = _Overlap.of(shapes[:, rows], gap[rows]).tail(upper[rows])
    small, upper = result[0], upper != negative
    below, above = np.where(upper, 1 - small, small), np.where(upper, small, 1 - small)
    return np.stack([below, above, result[1], result[2]])


def tails(shapes: Array, x: Array) -> Array:
    """Rows P(T − C ≤ x), P(T − C > x) and a rough density. The smaller tail is the integral."""
    result = np.stack([x >= 1, x <= -1, np.zeros_like(x)]).astype(float)
    if (inside := np.abs(x) < 1).any():
        with np.errstate(all="ignore"):
            result[:, inside] = _tails(shapes[:, inside], x[inside])[:3]
    return result


def at_zero(shapes: Array) -> Array:
    """Rows P(C > T), P(T > C) and the overlap, which is what `losses` starts from."""
    with np.errstate(all="ignore"):
        return _tails(shapes, np.zeros(shapes.shape[1]))[[0, 1, 3]]


def losses(shapes: Array, below: Array, above: Array, overlap: Array) -> Array:
    """Rows E[max(T − C, 0)] and E[max(C − T, 0)], given the rows of `at_zero`. NaN passes."""
    a, b, c, d = shapes
    mean = mean_of(shapes)
    with np.errstate(all="ignore"):
        # Raising a shape by 1 moves P(T > C) by overlap / shape, which makes the loss a formula.
        chance = np.where(mean > 0, below, above)
        gross = overlap * (1 / (a + b) + 1 / (c + d))
        smaller = gross - np.abs(mean) * chance
        # For bell-shaped arms the subtraction shrinks the result by a factor near −2 log(chance),
        # which leaves enough digits. Where it shrinks by more, the loss is integrated directly.
        cancelled = (smaller * (10 - 3 * np.log(chance)) < gross) & (chance > 1e-290)
        if (rows := np.flatnonzero(cancelled)).size:
            behind = np.where(mean > 0, shapes[_SWAPPED], shapes)[:, rows]
            smaller[rows] = _Overlap.of(behind, np.zeros(rows.size)).loss()
    smaller = np.maximum(smaller, 0)
    return np.stack([smaller + np.maximum(mean, 0), smaller + np.maximum(-mean, 0)])


def density(shapes: Array, x: Array) -> Array:
    """Of T − C. At 0 and ±1 it has a closed form in Beta functions, and may be infinite."""
    shapes, gap = np.where(x < 0, shapes[_SWAPPED], shapes), np.abs(x)
    result = np.zeros_like(gap)
    with np.errstate(all="ignore"):
        if (rows := (gap > 0) & (gap < 1)).any():
            result[rows] = _Overlap.of(shapes[:, rows], gap[rows]).density()
        if (rows := gap == 0).any():
            result[rows] = _density_at_zero(shapes[:, rows])
        if (rows := gap == 1).any():
            result[rows] = _density_at_one(shapes[:, rows])
    return result


def _density_at_zero(shapes: Array) -> Array:
    """B(a + c − 1, b + d − 1) / (B(a, b) B(c, d))."""
    a, b, c, d = shapes
    first, second = a + c - 1, b + d - 1
    at = Point.from_log_odds(np.log(first / second))
    log_arms = log_peak(a, b) - log_drop(a, b, at) + log_peak(c, d) - log_drop(c, d, at)
    finite = np.exp(log_arms - at.log_x - at.log_y - log_peak(first, second))
    return np.where((first > 0) & (second > 0), finite, np.inf)


def _density_at_one(shapes: Array) -> Array:
    """The limit of (1 − x)ᵃ⁺ᵈ⁻¹ B(a, d) / (B(a, b) B(c, d))."""
    a, b, c, d = shapes
    finite = np.exp(special.betaln(a, d) - special.betaln(a, b) - special.betaln(c, d))
    return np.select([a + d < 1, a + d == 1], [np.inf, finite], 0.0)
