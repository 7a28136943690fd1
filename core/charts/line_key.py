"""A key, for lines that cross too often to carry their own names."""

from collections.abc import Mapping

import numpy as np

from core.bayes.distributions.base import Real
from core.charts.inks import Ink
from core.charts.marks import Axis, Mark, label, rules


def line_key(inks: Mapping[str, Ink], x: Axis, y: Axis, left: Real, top: float) -> list[Mark]:
    """From each name's ink. `left` and `top` are shares of the plot's width and height."""
    width, height = np.subtract(x.high, x.low), np.subtract(y.high, y.low)
    start, end = x.low + left * width, x.low + (left + 0.1) * width
    marks = []
    for row, (name, ink) in enumerate(inks.items()):
        at = y.low + (top - 0.075 * row) * height
        marks += [
            rules(ink, start, at, end, at, width=2),
            label(ink, end, at, name, side=1, lift=0),
        ]
    return marks
