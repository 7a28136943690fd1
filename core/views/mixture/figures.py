"""A mixture before and after the data: its humps as densities, its point mass as a pin."""

from collections.abc import Sequence

import numpy as np

from core.bayes.distributions.base import Array, Piece
from core.bayes.distributions.beta import Beta
from core.bayes.distributions.mixture import Mixture
from core.charts.densities import NEEDLE, Curve, VerticalLine, covering_axis, reach, vertical_lines
from core.charts.inks import DOTTED, Ink
from core.charts.marks import Axis, Figure, Mark, area, dots, items, label, line, rules
from core.text import chance

_TITLE = "chance of heads, θ"
_CERTAIN = 0.88
"""How far up the plot a pin of probability 1 reaches."""


def _humps(belief: Mixture) -> Mixture:
    """The Betas alone, with area 1. The point mass only scales them, so one frame serves all."""
    return Mixture(belief.components, np.atleast_2d(belief.weights)[0])


def _peaks(humps: Mixture) -> tuple[Array, Array]:
    """Roughly where each Beta is highest, and how high the mixture is there."""
    places, heights = Curve(Ink.PRIOR, humps.components, "").peak
    heights = np.minimum(heights, 1.1 / humps.components.sd)  # it may be infinite at an end
    return places, np.fmax(humps.weights * heights, humps.density(humps.components.mean))


def _outline(belief: Mixture, x: Axis, top: float) -> tuple[Array, Array]:
    """Points through every hump, and the density at each of them in each frame."""
    humps = _humps(belief)
    low, high = (np.clip(end, x.low, x.high) for end in humps.components.span())
    # A hump that is a needle on this axis, or far wider than it, needs only a few points.
    widths = humps.components.sd / np.subtract(x.high, x.low)
    curved = np.any((widths >= NEEDLE) & (widths < 5))
    along = np.linspace(0, 1, int(np.clip(curved * 210 // low.size, 9, 60)) | 1)
    along = items(along + np.sin(np.pi * along / 2) ** 2) / 2
    # The outer points bring a needle's flanks down to the axis.
    points = low + np.vstack([along, items([-1, -0.2, 1.2, 2])]) * (high - low)
    points = np.unique(np.clip(np.append(points, [x.low, x.high]), x.low, x.high))
    area_left = np.atleast_2d(belief.masses).sum(axis=-1)
    heights = items(np.minimum(humps.density(points), 1e100)) * area_left
    return items(points), np.where(area_left > 0, np.minimum(heights, 2 * top), np.nan)


def _probability_scale(x: Axis, top: float, shown: Array) -> list[Mark]:
    """A second axis, at the right, in the frames that have a pin."""
    edge, tick = np.where(shown, x.high, np.nan), 0.006 * np.subtract(x.high, x.low)
    heights = items([0.25, 0.5, 0.75, 1]) * _CERTAIN * top
    return [
        rules(Ink.GREY, edge, 0.0, edge, _CERTAIN * top, dash=(), width=1),
        rules(Ink.GREY, edge - tick, heights, edge, heights, dash=(), width=1),
        label(Ink.GREY, edge, heights[1::2], ["0.5", "1"], side=-1.4, lift=0, bold=False),
        label(Ink.GREY, edge, _CERTAIN * top, "probability", side=-0.5, lift=1.7, bold=False),
    ]


def _pins(prior: Mixture, posterior: Mixture, x: Axis, top: float, side: Array) -> list[Mark]:
    """A point mass has no density, so a pin's height is its probability, on a scale of its own."""
    shown = np.greater(prior.spike_weight, 0) & (x.low <= prior.spike) & (prior.spike <= x.high)
    at, marks = np.where(shown, prior.spike, np.nan), _probability_scale(x, top, shown)
    # Without data the two weights are equal, and rounding must not swap their labels.
    rose = np.where(posterior.spike_weight >= prior.spike_weight * (1 - 1e-12), 1.0, -1.0)
    certain = np.equal(prior.spike_weight, 1)
    pins = (Ink.POSTERIOR, "posterior", posterior, rose), (Ink.PRIOR, "prior", prior, -rose)
    for ink, name, belief, lift in pins:
        height = _CERTAIN * top * belief.spike_weight
        words = f"{name} {chance(belief.spike_weight, exact=certain)}"
        marks += [
            rules(ink, at, height, x.high, height, dash=DOTTED, width=1),
            rules(ink, at, 0.0, at, height),
            dots(ink, at, height, 110, hollow=ink is Ink.PRIOR),
            label(ink, at, np.maximum(height, 0.12 * top), words, side=1.1 * side, lift=lift),
        ]
    return marks


def _figure(
    prior: Mixture,
    posterior: Mixture,
    region: Sequence[Piece],
    lines: Sequence[VerticalLine],
    x: Axis,
    top: float,
) -> Figure:
    (early, before), (late, after) = _outline(prior, x, top), _outline(posterior, x, top)
    marks = [area(Ink.POSTERIOR, late, after, left=low, right=high) for low, high in region]
    marks += [
        line(Ink.PRIOR, early, before, name="prior"),
        line(Ink.POSTERIOR, late, after, name="posterior"),
        *vertical_lines(lines, x, top),
    ]
    width = np.subtract(x.high, x.low)
    places, heights = _peaks(_humps(posterior))
    summit = np.clip(places[heights.argmax()], x.low, x.high)
    # The prior is named where it stands clearest of the posterior.
    ours, theirs = (np.minimum(_humps(m).density(early.ravel()), top) for m in (prior, posterior))
    inside = np.abs((early.ravel() - x.low) / width - 0.5) < 0.42
    best = int(np.where(inside, ours - theirs + 1e-6 * ours, -np.inf).argmax())
    flank = np.sign(ours[min(best + 1, ours.size - 1)] - ours[best]) * -0.6
    highest = np.abs(late - summit).argmin()
    up, other_up = np.minimum(after[highest], 0.92 * top), np.minimum(before[best], 0.92 * top)
    clash = (np.abs(early[best] - summit) < 0.2 * width) & (np.abs(up - other_up) < 0.08 * top)
    other_up = np.where(clash, up + 0.08 * top, other_up)
    # A pin's own names say which colour is which, so a curve's name gives way to them.
    pin = np.maximum(_CERTAIN * np.minimum(prior.spike_weight, posterior.spike_weight), 0.12) * top
    crowded = (np.abs(early[best] - prior.spike) < 0.15 * width) & (
        abs(other_up - pin) < 0.13 * top
    )
    other_up = np.where(crowded & np.greater(prior.spike_weight, 0), np.nan, other_up)
    marks += [
        label(Ink.PRIOR, early[best].item(), other_up, "prior", side=flank),
        label(Ink.POSTERIOR, summit, up, "posterior"),
    ]
    across = (prior.spike - x.low) / width
    side = np.where((across > 0.75) | ((across > 0.25) & (prior.spike <= summit)), -1.0, 1.0)
    marks += _pins(prior, posterior, x, top, side)
    about = "The prior and the posterior as densities; a point mass is a pin on its own scale."
    return Figure(about, x, Axis(0.0, top, "density"), marks)


def mixture_figures(
    prior: Mixture, posterior: Mixture, region: Sequence[Piece], lines: Sequence[VerticalLine]
) -> list[Figure]:
    """From 0 to 1, and a close-up beside it if the heaviest hump is a needle there."""
    humps = _humps(posterior)
    heaviest = humps.weights.argmax()
    main = Beta(*(np.ravel(shapes)[heaviest] for shapes in humps.components.parameters.values()))
    before, after = _peaks(_humps(prior))[1].max(), _peaks(humps)[1]
    whole = Axis(0.0, 1.0, _TITLE)
    if main.sd >= NEEDLE or np.ravel(posterior.spike_weight)[0] == 1:
        top = max(3.0, 1.18 * min(after.max(), 0.5 / NEEDLE))
        top = max(top, min(1.15 * before, 2.5 * top))
        return [_figure(prior, posterior, region, lines, whole, top)]
    top = max(3.0, 1.3 * before if before < 0.5 / NEEDLE else 0.0)
    near = covering_axis([reach(main, 4.5)], f"Close-up: {_TITLE}")
    return [
        _figure(prior, posterior, region, lines, whole, top),
        _figure(prior, posterior, region, lines, near, 1.2 * after[heaviest]),
    ]
