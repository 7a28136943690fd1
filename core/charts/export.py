"""Figures as files for a slide or a paper, drawn by the same spec as on a page."""

import csv
import io
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np

from ..bayes.distribution import LogDensity
from .marks import Figure
from .rows import figure_at_rest, rows_at_rest

FORMATS = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}

_WIDTH, _HEIGHT, _MARGIN, _LINE = 1120, 630, 20, 26
_CURVE_POINTS = 201


def _svg(figures: Sequence[Figure], title: str, caption: str) -> str:
    import vl_convert

    from .spec import figure_spec

    lines = [title, *textwrap.wrap(caption, 125)]
    top = _MARGIN + _LINE * len(lines)
    parts = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>']
    for i, line in enumerate(lines):
        weight = 'font-size="17"' if i else 'font-size="22" font-weight="bold"'
        parts.append(
            f'<text x="{_MARGIN}" y="{12 + _LINE * (i + 1)}" {weight}>{escape(line)}</text>'
        )
    width = (_WIDTH - 2 * _MARGIN) // len(figures)
    for index, figure in enumerate(figures):
        spec = figure_spec(0, "print")
        params = [{"name": "figures", "value": [figure_at_rest(figure)]}, *spec["params"][1:]]
        sized = {**spec, "params": params, "width": width, "height": _HEIGHT - top - 8}
        drawn = vl_convert.vegalite_to_svg(sized, allowed_base_urls=[])
        drawn = drawn.replace("<text ", '<text paint-order="stroke" ')
        parts.append(f'<g transform="translate({_MARGIN + index * width} {top})">{drawn}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="Liberation Sans, Arial, sans-serif">'
        f"<title>{escape(title)}</title>{''.join(parts)}</svg>"
    )


def picture(figures: Sequence[Figure], title: str, caption: str, kind: str) -> bytes:
    """The figures side by side under a heading, at 16:9, as one of `FORMATS`."""
    import vl_convert

    svg = _svg(figures, title, caption)
    if kind == "svg":
        return svg.encode()
    return vl_convert.svg_to_png(svg, scale=2) if kind == "png" else vl_convert.svg_to_pdf(svg)


def _traced(row: Mapping[str, float]) -> Iterator[dict[str, float]]:
    terms = LogDensity(*(row[name] for name in LogDensity._fields))
    x = np.linspace(row["low"], row["high"], _CURVE_POINTS)
    with np.errstate(over="ignore"):
        heights = np.exp(terms.at(x))
    return (
        {"x": a, "y": b} for a, b in zip(x.tolist(), heights.tolist(), strict=True) if b < np.inf
    )


def _flattened(name: str, value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flattened(f"{name}.{key}" if name else str(key), part)
    else:
        yield {"name": name, "value": value}


def numbers(figures: Sequence[Figure], report: Mapping[str, Any]) -> bytes:
    """A CSV: the report's numbers by name, then the points of each named series."""
    text = io.StringIO()
    columns = ["name", "value", "figure", "x", "y", "x2", "y2"]
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(_flattened("", report))
    for index, figure in enumerate(figures, start=1):
        for mark in (mark for mark in figure.marks if mark.name):
            for row in rows_at_rest(mark):
                points = _traced(row) if "constant" in row else [row]
                writer.writerows({**point, "name": mark.name, "figure": index} for point in points)
    return text.getvalue().encode("utf-8-sig")
