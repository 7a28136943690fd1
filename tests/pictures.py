"""Reads a rendered figure back into data coordinates, so that a test sees what a student sees.

    [picture] = pictures(*opened("coin"))
    [curve] = picture.lines("posterior")
    assert picture.follows(curve, stats.beta(12, 8).pdf)
    assert picture.touches(picture.label("posterior"), curve)

Everything comes from the saved SVG, except the values at the ends of the axes; `misplaced_ticks`
holds those to the printed ticks. On a logarithmic axis a coordinate is the log₁₀. Shapes are
picked by colour, so inks that share one (likelihood and estimate) come together.
"""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np

from core.charts.inks import PENS
from core.screens import files

_NUMBER = r"-?\d*\.?\d+(?:e[+-]?\d+)?"
_LETTER_WIDTH = 0.52
"""Of an average letter, in font sizes."""


def number(text):
    """A number as the page prints it: −1,200.5, 95%, 1/6 or 2.5 × 10^−7."""
    text = text.strip().replace("−", "-").replace(",", "").replace(" × 10^", "e")
    top, _, bottom = text.removesuffix("%").partition("/")
    return float(top) / float(bottom or 1) / (100 if text.endswith("%") else 1)


@dataclass(frozen=True, eq=False)
class Shape:
    kind: str
    colour: str
    pixels: np.ndarray
    """A row for each point: a path's vertices, a rule's ends, a dot's or a label's middle."""
    x: np.ndarray
    y: np.ndarray
    dashed: bool = False
    opacity: float = 1.0
    text: str = ""
    half_size: tuple[float, float] = (0.0, 0.0)
    """Roughly half a label's width and height, in pixels."""

    @property
    def span(self):
        return self.x.min(), self.x.max()

    @property
    def area(self):
        """Enclosed by the outline, in data units."""
        x, y = self.x - self.x[0], self.y - self.y[0]
        return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2

    def contains(self, x, y):
        """Whether a ray from the point crosses the outline an odd number of times."""
        x1, y1, x2, y2 = self.x, self.y, np.roll(self.x, 1), np.roll(self.y, 1)
        level = (y1 > y) != (y2 > y)
        crossings = x1[level] + (y - y1[level]) / (y2 - y1)[level] * (x2 - x1)[level]
        return bool((crossings > x).sum() % 2)


def _numbers(text):
    return [float(found) for found in re.findall(_NUMBER, text)]


def _place(element):
    shift = re.match(r"translate\(([^)]*)\)", element.get("transform", "translate(0,0)"))
    return np.array(_numbers(shift[1]))


def _vertices(path):
    """The points that a path passes through, without a curve's control points."""
    points = []
    for command, arguments in re.findall(r"([MLChv])([^MLChvZ]*)", path):
        values = _numbers(arguments)
        if command in "hv":
            step = (values[0], 0) if command == "h" else (0, values[0])
            points.append(np.add(points[-1], step))
        else:
            points.append(values[-2:])
    return np.array(points, dtype=float).reshape(-1, 2)


def _groups(svg, *classes):
    return [g for g in svg.iter() if set(classes) <= set(g.get("class", "").split())]


class Picture:
    """One figure."""

    def __init__(self, svg, figure):
        self._axes = figure.x, figure.y
        self._ends = np.array([[np.ravel(a.low)[0], np.ravel(a.high)[0]] for a in self._axes]).T
        across, up = (group[0] for group in _groups(svg, "role-axis-domain"))
        self._start = np.array([_place(across)[0], _place(up)[1]])
        self._length = np.array([float(across.get("x2")), float(up.get("y2"))])
        self._ticks = [
            list(zip(ticks, names, strict=True))
            for ticks, names in zip(
                _groups(svg, "role-axis-tick"), _groups(svg, "role-axis-label"), strict=True
            )
        ]
        self.x_range, self.y_range = map(tuple, self._ends.T)
        self.x_pixel, self.y_pixel = np.abs((self._ends[1] - self._ends[0]) / self._length)
        """The size of a pixel, in data units."""
        self.shapes = [
            shape
            for kind in ("rect", "area", "line", "rule", "symbol", "text")
            for group in _groups(svg, f"mark-{kind}", "role-mark")
            for element in group
            if (shape := self._shape(kind, element))
        ]

    def _to_data(self, pixels):
        low, high = self._ends
        return low + (pixels - self._start) / self._length * (high - low)

    def _shape(self, kind, element):
        fill, stroke, at = element.get("fill", "none"), element.get("stroke"), _place(element)
        colour, opacity = stroke if fill == "none" else fill, float(element.get("opacity", 1))
        text, half_size = element.text or "", (0.0, 0.0)
        if kind == "text":
            halo = element.get("aria-hidden") == "true"
            if halo or text in ("", *(axis.title for axis in self._axes)):
                return None
            size = _numbers(element.get("font-size"))[0]
            half_size = len(text) * size * _LETTER_WIDTH / 2, size / 2
            side = {"start": 1, "middle": 0, "end": -1}[element.get("text-anchor")]
            pixels = at + np.array([[side * half_size[0], -0.3 * size]])
        elif kind == "rule":
            pixels = at + np.array([[0, 0], [float(element.get("x2")), float(element.get("y2"))]])
        elif kind == "symbol":
            pixels = np.array([at])
        else:
            pixels = at + _vertices(element.get("d", ""))
            kind = "area" if kind == "line" and fill != "none" else kind
        if not opacity or not len(pixels):
            return None
        dashed = bool(element.get("stroke-dasharray"))
        x, y = self._to_data(pixels).T
        return Shape(kind, colour, pixels, x, y, dashed, opacity, text, half_size)

    def _of(self, kind, ink):
        colours = [PENS[ink].light] if ink else [s.colour for s in self.shapes]
        return [s for s in self.shapes if s.kind == kind and s.colour in colours]

    def lines(self, ink=None):
        """Density curves, and lines through points."""
        return self._of("line", ink)

    def areas(self, ink=None):
        """Shading under a curve or between two lines, and polygons."""
        return self._of("area", ink)

    def bars(self, ink=None):
        return self._of("rect", ink)

    def rules(self, ink=None):
        return self._of("rule", ink)

    def dots(self, ink=None):
        return self._of("symbol", ink)

    def labels(self, ink=None):
        return self._of("text", ink)

    def label(self, start):
        """The one label whose text starts so."""
        [found] = [label for label in self.labels() if label.text.startswith(start)]
        return found

    def follows(self, shape, truth, pixels=0.5):
        """Whether each vertex is at the height `truth(x)`, or off the top where that is."""
        top = self.y_range[1]
        # A position is known to a thousandth of a pixel, which matters where a curve is steep.
        nearby = shape.x + np.array([[-0.002], [0], [0.002]]) * self.x_pixel
        with np.errstate(all="ignore"):
            heights = np.minimum([truth(x) for x in nearby], top)
        drawn, slack = np.minimum(shape.y, top), pixels * self.y_pixel
        lowest, highest = np.fmin.reduce(heights) - slack, np.fmax.reduce(heights) + slack
        return bool(((lowest <= drawn) & (drawn <= highest)).all())

    def upper_edge(self, area):
        """Of an area between two lines, as a line from left to right."""
        half = len(area.x) // 2
        return Shape("line", area.colour, area.pixels[:half], area.x[:half], area.y[:half])

    def lower_edge(self, area):
        back = slice(None, len(area.x) // 2 - 1, -1)
        return Shape("line", area.colour, area.pixels[back], area.x[back], area.y[back])

    def distance(self, label, shape):
        """The pixels between a label's box and the nearest visible point of a shape's outline."""
        steps = np.linspace(0, len(shape.pixels) - 1, 200 * len(shape.pixels))
        path = np.column_stack(
            [np.interp(steps, range(len(shape.pixels)), along) for along in shape.pixels.T]
        )
        path[:, 1] = np.maximum(path[:, 1], 0)
        gaps = np.maximum(np.abs(path - label.pixels[0]) - label.half_size, 0)
        return np.hypot(*gaps.T).min()

    def touches(self, label, shape, pixels=25):
        """Whether a label sits on a shape, or just beside it."""
        return self.distance(label, shape) <= pixels

    def misplaced_ticks(self):
        """The printed ticks that are more than a pixel from where their value lies."""
        wrong = []
        for index, (axis, ticks) in enumerate(zip(self._axes, self._ticks, strict=True)):
            named = {name: at for at, name in (axis.ticks or {}).items()}
            for tick, name in ticks:
                value = named[name.text] if named else number(name.text)
                miss = abs(self._to_data(_place(tick))[index] - value)
                if miss > (self.x_pixel, self.y_pixel)[index]:
                    wrong.append(name.text)
        return wrong


def pictures(page, scenario):
    """Each figure of the open view, as it is saved."""
    svg = ElementTree.fromstring(files.file(page, scenario, "svg"))
    figures = page.screen(scenario).figures
    return [Picture(*both) for both in zip(_groups(svg, "marks"), figures, strict=True)]
