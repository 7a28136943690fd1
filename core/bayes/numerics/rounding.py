"""Rounding, with a number of decimal places for each element."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.bayes.distributions.base import Array, Real, floats, quiet


@quiet
def to_places(value: Real, places: Any, whole: Callable[[Any], Any] = np.rint) -> Array:
    """`whole` makes a whole number: `np.ceil` rounds up, and `np.floor` down."""
    shift = 10.0 ** floats(places)
    return floats(whole(value * shift) / shift + 0.0)


@quiet
def places_showing(value: Real, digits: int) -> Array:
    """The decimal places that show so many significant digits; none for a large number, or 0."""
    places = digits - 1 - np.floor(np.log10(np.abs(value)))
    return np.where(np.isfinite(places), np.maximum(places, 0), 0).astype(int)
