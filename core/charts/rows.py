"""A figure in the terms of the spec's parameter."""

from typing import Any

import numpy as np

from core.charts.marks import Axis, Figure, Mark
from core.text import at_rest


def axis_parts(name: str, axis: Axis) -> tuple[dict[str, Any], dict[str, Any]]:
    """What is fixed about an axis, and its ends, which may differ from frame to frame."""
    fixed = {
        f"{name}title": axis.title,
        f"{name}ticks": None if axis.ticks is None else [float(at) for at in axis.ticks],
        f"{name}names": None if axis.ticks is None else list(axis.ticks.values()),
    }
    return fixed, {f"{name}0": axis.low, f"{name}1": axis.high}


def rows_at_rest(mark: Mark) -> list[dict[str, Any]]:
    columns = np.broadcast_arrays(*(np.atleast_2d(v)[:, 0] for v in mark.numbers.values()))
    rows = []
    for item, values in enumerate(np.column_stack(columns).astype(float).tolist()):
        if np.isfinite(values).all():
            text = at_rest(mark.text) if isinstance(mark.text, str) else mark.text[item]
            numbers = dict(zip(mark.numbers, values, strict=True))
            rows.append({**mark.style, **numbers, "item": item, "text": text})
    return rows


def figure_at_rest(figure: Figure) -> dict[str, Any]:
    whole: dict[str, Any] = {"about": at_rest(figure.about)}
    for name, axis in (("x", figure.x), ("y", figure.y)):
        fixed, ends = axis_parts(name, axis)
        whole |= fixed | {end: float(np.ravel(value)[0]) for end, value in ends.items()}
    for index, mark in enumerate(figure.marks):
        whole.setdefault(mark.kind, []).extend({**r, "id": index} for r in rows_at_rest(mark))
    return whole
