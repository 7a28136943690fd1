"""Densities on shared axes, labelled directly.

Axes depend on the frame alone, so a picture is the same mid-drag as after release. They hold
still until a curve would leave them, and then give way smoothly.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

import numpy as np

from core.bayes.distributions.base import Array, Distribution, LogDensity, Real, quiet
from core.charts.inks import DOTTED, PENS, Ink
from core.charts.marks import Axis, Figure, Mark, Style, curve, label, rules, shade

_AROUND_CENTRE = np.linspace(-1.5, 1.5, 13).reshape(-1, 1)
_OVERSHOOT = 8
"""A curve is cut off at so many times the chart's height: a browser draws every dash of it."""
NEEDLE = 1 / 160
"""A curve whose spread is a smaller part of the axis than this has no visible shape."""


@dataclass(frozen=True)
class Curve:
    ink: Ink
    of: Distribution
    name: str
    side: Real = 0.0
    """Whether its label goes on the left flank (−1), the peak (0) or the right flank (1)."""
    shaded: Sequence[tuple[Real, Real]] = ()
    mean_line: bool = False
    leads: bool = True
    """Whether a close-up is of this curve."""
    fitted: bool = True
    """Whether the axis stretches to take it in."""
    whole: bool = False
    """Whether all of it is taken in, tails too, though it does not lead."""
    style: Style = field(default_factory=Style)

    @quiet
    def height_at(self, x: Real) -> Array:
        """The density, kept a little way off the ends, where it may be infinite."""
        (low, high), terms = self.of.support, self.terms
        steep = terms is not None and np.minimum(terms.log_x, terms.log_1mx) < 0
        inset = np.where(steep, 0.3, 0.02) * self.of.spread
        log_density = terms.at if terms else self.of.log_density
        return np.nan_to_num(np.exp(log_density(np.clip(x, low + inset, high - inset))), posinf=0.0)

    @cached_property
    def terms(self) -> LogDensity | None:
        return self.of.log_density_terms()

    @cached_property
    def peak(self) -> tuple[Array, Array]:
        """Roughly where the curve is highest, and its height there."""
        places = self.of.centre + self.of.spread * _AROUND_CENTRE
        heights = self.height_at(places)
        # The slight tilt puts the label of a flat curve in its middle.
        best = (heights * (1 - 1e-6 * np.abs(_AROUND_CENTRE))).argmax(axis=0)
        frames = np.arange(places.shape[1])
        return np.clip(places[best, frames], *self.of.support), heights[best, frames]


@dataclass(frozen=True)
class VerticalLine:
    """A labelled vertical line."""

    ink: Ink
    at: Real
    name: str


def _greatest(*values: Real) -> Array:
    return np.asarray(reduce(np.fmax, values))


def reach(of: Distribution, sds: Real = 3.2) -> tuple[Array, Array]:
    low, high = of.support
    return np.maximum(of.centre - sds * of.spread, low), np.minimum(
        of.centre + sds * of.spread, high
    )


def covering_axis(ranges: Sequence[tuple[Real, Real]], title: str) -> Axis:
    lows, highs = zip(*ranges, strict=True)
    low, high = reduce(np.fmin, lows), _greatest(*highs)
    return Axis(np.nan_to_num(low), np.where(high > low, high, np.nan_to_num(low) + 1), title)


@quiet
def _labels(curves: Sequence[Curve], x: Axis, top: Array) -> list[Mark]:
    marks: list[Mark] = []
    taken: list[tuple[Array, Array]] = []
    width = np.subtract(x.high, x.low)
    for c in sorted((c for c in curves if c.name), key=lambda c: bool(np.any(c.side))):
        at, height = c.peak
        flank = at + c.side * 1.1 * c.of.spread
        room = np.abs((flank - x.low) / width - 0.5) < 0.4
        at, side = np.where(room, flank, at), np.where(room, c.side, 0.0)
        height = c.height_at(at) if np.any(side) else height
        start, end = c.of.span()
        at = np.where((start < x.high) & (end > x.low), np.clip(at, x.low, x.high), np.nan)
        across = np.clip((at - x.low) / width + 0.09 * side, 0.08, 0.92)
        up = np.minimum(height / top, 0.92)
        for _ in taken:  # a step clear of one label may land on another
            for other_across, other_up in taken:
                clash = (np.abs(across - other_across) < 0.2) & (np.abs(up - other_up) < 0.085)
                up = np.where(clash, other_up + np.where(other_up > 0.5, -0.09, 0.09), up)
        taken.append((across, up))
        ink = Ink.LIKELIHOOD if c.ink is Ink.BAND else c.ink
        stage = c.style.get("stage", PENS[ink].stage)
        marks.append(label(ink, at, up * top, c.name, side=side, stage=stage))
    return marks


def vertical_lines(
    lines: Sequence[VerticalLine], x: Axis, top: Real, bottom: Real = 0.0
) -> list[Mark]:
    """Vertical lines, named above the plot. Two names turn away from each other."""
    marks = []
    for post, other in zip(lines, reversed(lines), strict=True):
        at = np.where((x.low <= post.at) & (post.at <= x.high), post.at, np.nan)
        width = np.subtract(x.high, x.low)
        gap = np.subtract(post.at, other.at) / width + (1e-9 if post is lines[0] else -1e-9)
        near = (np.abs(gap) < 0.3) & (post is not other)
        # At an edge there is no room to turn away, so the first name steps down instead.
        cornered = near & (np.abs((post.at + other.at - 2 * x.low) / width - 1) > 0.75)
        lift = np.where(cornered & (post is lines[0]), -1.0, 1.0)
        side = np.where(near, np.sign(gap), 0.0)
        marks.append(rules(post.ink, at, bottom, at, top, name=post.name))
        marks.append(label(post.ink, at, top, post.name, side=side, lift=lift, bold=False))
    return marks


def _figure(
    about: str, curves: Sequence[Curve], lines: Sequence[VerticalLine], x: Axis, top: Array
) -> Figure:
    marks: list[Mark] = []
    ceiling = _OVERSHOOT * top
    for c in curves:
        for low, high in c.shaded:
            marks.append(
                shade(c.ink, c.of, np.maximum(low, x.low), np.minimum(high, x.high), ceiling)
            )
        style: Style = {"name": c.name, **c.style}
        marks.append(curve(c.ink, c.of, x, ceiling, **style))
        if c.mean_line:
            at = np.where((x.low <= c.of.centre) & (c.of.centre <= x.high), c.of.centre, np.nan)
            height = np.minimum(c.height_at(at), top)
            marks.append(rules(c.ink, at, 0.0, at, height, dash=DOTTED, width=2))
    marks += vertical_lines(lines, x, top) + _labels(curves, x, top)
    return Figure(about, x, Axis(0.0, top, "density"), marks)


def close_up(
    about: str, curves: Sequence[Curve], lines: Sequence[VerticalLine], title: str
) -> Figure:
    """On axes that fit the leading curves."""
    leading = [c for c in curves if c.leads]
    x = covering_axis([reach(c.of, 4.5) for c in leading], title)
    top = 1.2 * _greatest(*(c.peak[1] for c in leading), 1 / np.subtract(x.high, x.low))
    return _figure(about, curves, lines, x, top)


def _across(curves: Sequence[Curve], window: tuple[float, float], title: str) -> Axis:
    """The window, stretched to take in the leading curves and some of each other one."""
    fitted, length = [c for c in curves if c.fitted], window[1] - window[0]
    ranges: list[tuple[Real, Real]] = [window, *(reach(c.of) for c in fitted if c.leads)]
    led = covering_axis(ranges, title)
    for c in (c for c in fitted if not c.leads):
        low, high = reach(c.of, 3.2 if c.whole else np.minimum(1.5, length / 8 / c.of.spread))
        if c.whole and c.terms is None:  # no axis could take in the whole of a heavy tail
            room = np.subtract(led.high, led.low)
            low, high = np.maximum(low, led.low - room), np.minimum(high, led.high + room)
        ranges.append((low, high))
    return covering_axis(ranges, title)


def densities(
    about: str,
    curves: Sequence[Curve],
    lines: Sequence[VerticalLine] = (),
    *,
    window: tuple[float, float],
    title: str,
    headroom: Real = 0.0,
    zoom: bool = True,
) -> list[Figure]:
    """One figure over `window`, and a close-up beside it if a leading curve is a needle there.

    The height axis holds still up to `headroom`.
    """
    x = _across(curves, window, title)
    width = np.subtract(x.high, x.low)
    needle = zoom and any(np.ravel(c.of.spread / width)[0] < NEEDLE for c in curves if c.leads)
    tallest = 0.5 / NEEDLE / width
    if needle:
        peaks = [np.where(c.peak[1] < tallest, 1.3 * c.peak[1], 0.0) for c in curves if not c.leads]
        whole = _figure(about, curves, lines, x, _greatest(3 / width, *peaks))
        # Even its tails are above the top, so a needle is drawn as a stroke.
        strokes = [
            rules(
                c.ink,
                at := np.where(c.of.spread < NEEDLE * width, c.of.centre, np.nan),
                0.0,
                at,
                whole.y.high,
                **c.style,
            )
            for c in curves
            if c.fitted
        ]
        whole = replace(whole, marks=[*strokes, *whole.marks])
        return [whole, close_up("A close-up of the same.", curves, lines, f"Close-up: {title}")]
    top = _greatest(3 / width, headroom, *(1.18 * c.peak[1] for c in curves if c.leads))
    # A prior far taller than the rest may run off the top.
    top = _greatest(top, *(np.minimum(1.1 * c.peak[1], 2.5 * top) for c in curves if not c.leads))
    return [_figure(about, curves, lines, x, top)]
