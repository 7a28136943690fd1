"""Figures as files for a slide or a paper, drawn by the same spec as on a page."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from importlib.util import find_spec
from typing import Any

from core.charts.marks import Figure
from core.charts.rows import figure_at_rest

FORMATS = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}

_WIDTH, _HEIGHT, _MARGIN, _LINE = 1120, 630, 20, 26
_CAPTION_SIZE, _CAPTION_LINES = 17, 6

# vl-convert brings this font. Where an SVG is opened without it, the others have the same widths.
_FONT = "Liberation Sans"
_FONTS = f"{_FONT}, Arial, Helvetica, sans-serif"
_WIDER = 1.17  # the last resort, often DejaVu Sans, sets words and numbers this much wider

_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_JOINT = r"(?:[-−+×·/=≈<>≤≥±|~]|to|of|in|and)"
# Where a caption may break, best first. Each place serves only for a piece that is still too wide.
_BREAKS = [
    re.compile(place)
    for place in (
        rf"(?<=[;.?] ){_OUTSIDE_BRACKETS}",  # after a clause
        rf"(?<=[:,] ){_OUTSIDE_BRACKETS}",  # after a name, or an item of a list
        rf"(?<=[^\W\d]{{2}} )(?!{_JOINT} |[−\d]){_OUTSIDE_BRACKETS}",  # between plain words
        r"(?<= )",
        r"(?<=.)",
    )
]

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_HALOED = re.compile(r'<text( [^>]*?)((?: stroke[-a-z]*="[^"]*")+)([^>]*>[^<]*</text>)')


class Unavailable(OSError):
    """This computer cannot draw pictures. The message is for the user."""


def available_formats() -> dict[str, str]:
    """Those of `FORMATS` that this computer can make: none, without vl-convert."""
    return dict(FORMATS) if find_spec("vl_convert") else {}


def _printable(value: Any) -> Any:
    """Without the characters that XML forbids, on which vl-convert aborts the whole process."""
    if isinstance(value, dict):
        return {name: _printable(part) for name, part in value.items()}
    if isinstance(value, list):
        return [_printable(part) for part in value]
    return _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value


def _ruler(text: str) -> Callable[[str], float]:
    """Gives the width in a caption of any part of `text`, as Vega measures its characters."""
    import vl_convert

    # Each stands between bars, since a space has no width by itself.
    characters = ["", *set(text)]
    style = {"font": {"value": _FONT}, "fontSize": {"value": _CAPTION_SIZE}}
    written = {"text": {"signal": "'|' + datum.data + '|'"}, **style}
    boxed = {"width": {"signal": "datum.bounds.x2 - datum.bounds.x1"}}
    spec = {
        "data": [{"name": "all", "values": characters}],
        "marks": [
            {"type": "text", "name": "set", "from": {"data": "all"}, "encode": {"enter": written}},
            {"type": "rect", "from": {"data": "set"}, "encode": {"enter": boxed}},
        ],
    }
    boxes = vl_convert.vega_to_scenegraph(spec)["scenegraph"]["items"][0]["items"][1]["items"]
    bars = boxes[0]["width"]
    widths = {c: box["width"] - bars for c, box in zip(characters, boxes, strict=True)}
    return lambda part: sum(widths[character] for character in part)


def _pieces(text: str, fits: Callable[[str], bool], level: int = 0) -> Iterator[str]:
    if level == len(_BREAKS) or fits(text):
        yield text
    else:
        for part in _BREAKS[level].split(text):
            yield from _pieces(part, fits, level + 1)


def _wrapped(caption: str) -> list[str]:
    """Lines that fit the picture. A formula or a range stays whole if a line can hold it."""
    caption = " ".join(caption.split())[: _CAPTION_LINES * _WIDTH // 3]  # no letter is under 3 px
    width = _ruler(caption)

    def fits(line: str) -> bool:
        return width(line.rstrip()) * _WIDER <= _WIDTH - 2 * _MARGIN

    lines = [""]
    for piece in _pieces(caption, fits):
        if not fits(lines[-1] + piece):
            lines.append("")
        lines[-1] += piece
    lines = [line.strip() for line in lines if line]
    if len(lines) > _CAPTION_LINES:
        lines[_CAPTION_LINES - 1 :] = [lines[_CAPTION_LINES - 1] + "…"]
    return lines


def _drawn(figure: Figure, width: int, height: int) -> str:
    import vl_convert

    from core.charts.spec import figure_spec

    spec = figure_spec(0, "print")
    rows = _printable(figure_at_rest(figure))
    params = [{"name": "figures", "value": [rows]}, *spec["params"][1:]]
    sized = {**spec, "params": params, "width": width, "height": height}
    drawn = vl_convert.vegalite_to_svg(sized, allowed_base_urls=[])
    # A label's stroke is its halo, and would cover the letters. Many programs ignore paint-order,
    # so the label is written again on top, without the stroke.
    drawn = _HALOED.sub(r'<text aria-hidden="true"\1\2\3<text\1\3', drawn)
    return drawn.replace(f'font-family="{_FONT}"', f'font-family="{_FONTS}"')


def _svg(figures: Sequence[Figure], title: str, caption: str) -> str:
    lines = [title, *_wrapped(_printable(caption))]
    top = _MARGIN + _LINE * len(lines)
    parts = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>']
    for i, line in enumerate(lines):
        font = f'font-size="{_CAPTION_SIZE}"' if i else 'font-size="22" font-weight="bold"'
        parts.append(f'<text x="{_MARGIN}" y="{12 + _LINE * (i + 1)}" {font}>{escape(line)}</text>')
    width = (_WIDTH - 2 * _MARGIN) // len(figures)
    for index, figure in enumerate(figures):
        drawn = _drawn(figure, width, _HEIGHT - top - 8)
        parts.append(f'<g transform="translate({_MARGIN + index * width} {top})">{drawn}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="{_FONTS}">'
        f"<title>{escape(title)}</title>{''.join(parts)}</svg>"
    )


def picture(figures: Sequence[Figure], title: str, caption: str, kind: str) -> bytes:
    """The figures side by side under a heading, at 16:9, as one of `available_formats()`."""
    if kind not in available_formats():
        raise Unavailable(
            f"Saving as {kind.upper()} needs the package vl-convert-python, which is not "
            "installed; it has no build for Windows on ARM. CSV works without it."
        )
    import vl_convert

    svg = _svg(figures, title, caption)
    if kind == "svg":
        return svg.encode()
    return vl_convert.svg_to_png(svg, scale=2) if kind == "png" else vl_convert.svg_to_pdf(svg)
