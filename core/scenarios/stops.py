"""The positions of a slider, each spelt as it goes into the link."""

import math
from functools import lru_cache
from typing import TypeAlias

Stops: TypeAlias = tuple[str, ...]

_ROUND_FIGURES = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


@lru_cache(maxsize=256)
def evenly(low: float, high: float, step: float, unit: str = "") -> Stops:
    count = round((high - low) / step)
    return tuple(f"{round(low + i * step, 10):.10g}{unit}" for i in range(count + 1))


@lru_cache(maxsize=256)
def by_ratio(low: float, high: float, unit: str = "", whole: bool = False) -> Stops:
    """Ten round values to a decade."""
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    values = (float(f"{figure}e{decade}") for decade in decades for figure in _ROUND_FIGURES)
    return tuple(
        f"{value:.10g}{unit}"
        for value in values
        if low <= value <= high and (value.is_integer() or not whole)
    )


def round_step(rough: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `rough`."""
    decade = math.floor(math.log10(rough))
    return next(s for m in (1, 2, 5, 10) if (s := float(f"{m}e{decade}")) >= rough * (1 - 1e-9))


def covering(low: float, high: float, most: int = 100) -> Stops:
    """Evenly spaced round values from `low` to `high`."""
    step = round_step(max((high - low) / most, abs(high) * 1e-12, abs(low) * 1e-12, 1e-300))
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return tuple(f"{i * step:.14g}".replace("e+", "e") for i in range(first, last + 1))
