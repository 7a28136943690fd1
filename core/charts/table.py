"""The numbers behind figures, as a table for a spreadsheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from core.bayes.distributions.base import LogDensity
from core.charts.marks import Figure
from core.charts.rows import rows_at_rest

_COLUMNS = ["name", "value", "figure", "x", "y", "x2", "y2"]
_CURVE_POINTS = 201
# A spreadsheet runs a cell that starts like this, and in much of Europe ";" starts a cell.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[-=+@])")


def _inert(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula. Numbers need none."""
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def _traced(row: Mapping[str, float]) -> Iterator[dict[str, float]]:
    """Points on a curve that is given by the coefficients of its log density."""
    terms = LogDensity(*(row[name] for name in LogDensity._fields))
    x = np.linspace(row["low"], row["high"], _CURVE_POINTS)
    with np.errstate(over="ignore"):
        heights = np.exp(terms.at(x))
    return (
        {"x": a, "y": b} for a, b in zip(x.tolist(), heights.tolist(), strict=True) if b < np.inf
    )


def _by_name(name: str, value: Any) -> Iterator[dict[str, Any]]:
    """A row for each number of a report, under a name such as posterior.interval.0."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _by_name(f"{name}.{key}" if name else str(key), part)
    else:
        yield {"name": name, "value": value}


def _points(figures: Sequence[Figure]) -> Iterator[dict[str, Any]]:
    for index, figure in enumerate(figures, start=1):
        for mark in (mark for mark in figure.marks if mark.name):
            for row in rows_at_rest(mark):
                for point in _traced(row) if "constant" in row else [row]:
                    yield point | {"name": mark.name, "figure": index}


def as_csv(figures: Sequence[Figure], report: Mapping[str, Any]) -> bytes:
    """The report's numbers by name, then the points of each named series."""
    import pandas as pd  # slow to load, and needed for nothing else

    rows = [*_by_name("", report), *_points(figures)]
    safe = [{name: _inert(row[name]) for name in _COLUMNS if name in row} for row in rows]
    # As objects, whole numbers beside empty cells stay whole.
    table = pd.DataFrame(safe, columns=_COLUMNS, dtype=object)
    text: str = table.to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")
