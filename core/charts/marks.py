"""A figure is a list of marks, each for all frames of a sweep.

A mark's number is a float, an array with an entry for each frame, a column with an entry for each
item (see `items`), or a matrix of items by frames. An item with a NaN is not drawn in that frame.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from core.bayes.distributions.base import Array, Distribution, Real
from core.charts.inks import PENS, Ink, Stage

Kind: TypeAlias = Literal["rects", "areas", "shades", "lines", "curves", "rules", "dots", "labels"]


class Style(TypedDict, total=False):
    """Departures from what the ink prescribes."""

    name: str
    """Of the series, in the CSV. Marks without a name are decoration, and stay out of it."""
    stage: Stage
    dash: tuple[int, ...]
    width: float
    opacity: Real


@dataclass(frozen=True)
class Mark:
    kind: Kind
    numbers: Mapping[str, Real]
    style: Mapping[str, Any]
    stage: Stage
    name: str = ""
    text: str | Sequence[str] = ""
    """Live text, or a fixed text for each item."""


@dataclass(frozen=True)
class Axis:
    low: Real
    high: Real
    title: str = ""
    ticks: Mapping[float, str] | None = None
    """Round numbers unless given. With no ticks and no title the axis is not drawn."""


@dataclass(frozen=True)
class Figure:
    about: str
    """What the picture shows, for a screen reader. The headline numbers are added to it."""
    x: Axis
    y: Axis
    marks: Sequence[Mark] = field(default_factory=list)
    stage: Stage = Stage.PRIOR
    """From when it may be shown at all, should its axes tell of what is to come."""


def items(values: ArrayLike) -> Array:
    """One value for each item, the same in all frames."""
    return np.asarray(values, dtype=float).reshape(-1, 1)


def log_axis(low: float, high: float, title: str, unit: str = "") -> Axis:
    """For positions given as log10."""
    first, last = np.log10([low, high])
    decades = range(int(np.ceil(first - 1e-9)), int(last + 1e-9) + 1)
    names = {d: f"{10.0**d:,g}" if -5 < d < 6 else f"1e{d}".replace("-", "−") for d in decades}
    return Axis(first, last, title, {float(d): name + unit for d, name in names.items()})


def _mark(
    kind: Kind,
    ink: Ink,
    numbers: dict[str, Real],
    style: Style,
    opacity: float | None = None,
    text: str | Sequence[str] = "",
    **more: Any,
) -> Mark:
    usual = PENS[ink]
    numbers["opacity"] = style.get("opacity", opacity or usual.opacity)
    drawn: dict[str, Any] = {"ink": ink.value, "dash": style.get("dash", usual.dash)}
    drawn |= {"width": style.get("width", usual.width), **more}
    return Mark(kind, numbers, drawn, style.get("stage", usual.stage), style.get("name", ""), text)


def _density(of: Distribution, low: Real, high: Real) -> dict[str, Real]:
    start, end = of.span()
    start, end = np.maximum(start, low), np.minimum(end, high)
    ends = {"low": np.where(start < end, start, np.nan), "high": end}
    terms = of.log_density_terms()
    assert terms
    return {**terms._asdict(), **ends}


def curve(ink: Ink, of: Distribution, over: Axis, **style: Unpack[Style]) -> Mark:
    """A density, sent as its few coefficients and drawn over its own range."""
    return _mark("curves", ink, _density(of, over.low, over.high), style)


def shade(ink: Ink, of: Distribution, low: Real, high: Real, **style: Unpack[Style]) -> Mark:
    """The area under a density between two values."""
    return _mark("shades", ink, _density(of, low, high), style, 0.2)


def scaled(mark: Mark, log_factor: Real) -> Mark:
    """A curve or shade whose area is not 1."""
    constant = mark.numbers["constant"] + log_factor
    return replace(mark, numbers={**mark.numbers, "constant": constant})


def line(ink: Ink, x: Real, y: Real, **style: Unpack[Style]) -> Mark:
    """Through the items, in order."""
    return _mark("lines", ink, {"x": x, "y": y}, style, filled=False)


def polygon(ink: Ink, x: Real, y: Real, **style: Unpack[Style]) -> Mark:
    return _mark("lines", ink, {"x": x, "y": y}, {"width": 0, **style}, 0.2, filled=True)


def area(
    ink: Ink,
    x: Real,
    y: Real,
    y2: Real = 0.0,
    *,
    left: Real = -1e300,
    right: Real = 1e300,
    **style: Unpack[Style],
) -> Mark:
    """Between two lines through the items, cut off at `left` and `right`."""
    return _mark("areas", ink, {"x": x, "y": y, "y2": y2, "left": left, "right": right}, style, 0.2)


def rects(ink: Ink, x: Real, x2: Real, y: Real, y2: Real = 0.0, **style: Unpack[Style]) -> Mark:
    return _mark("rects", ink, {"x": x, "x2": x2, "y": y, "y2": y2}, style)


def rules(ink: Ink, x: Real, y: Real, x2: Real, y2: Real, **style: Unpack[Style]) -> Mark:
    """Straight strokes, each from (x, y) to (x2, y2)."""
    return _mark("rules", ink, {"x": x, "y": y, "x2": x2, "y2": y2}, style)


def dots(
    ink: Ink, x: Real, y: Real, size: Real = 70.0, *, hollow: bool = False, **style: Unpack[Style]
) -> Mark:
    """`size` is an area in square pixels."""
    return _mark("dots", ink, {"x": x, "y": y, "size": size}, style, filled=not hollow)


def label(
    ink: Ink,
    x: Real,
    y: Real,
    text: str | Sequence[str],
    *,
    side: Real = 0.0,
    lift: Real = 1.0,
    bold: bool = True,
    **style: Unpack[Style],
) -> Mark:
    """Plain text left of (side −1), at (0) or right of (1) a point, and `lift` half-lines above it.

    A label slides inwards where it would be cut off.
    """
    numbers = {"x": x, "y": y, "side": side, "lift": lift}
    return _mark("labels", ink, numbers, style, 1.0, text, bold=bold)
