"""A medical test in whole people: a picture of them all, and a frequency tree."""

from typing import NamedTuple

import numpy as np

from ..bayes.distribution import Array, Real
from ..bayes.screening import Screening
from ..charts.inks import Stage
from ..charts.marks import Axis, Figure, Mark, dots, items, label, rects, rules
from ..text import choose, each_frame

_SIDE = 100


class Crowd(NamedTuple):
    everyone: Array
    ill: Array
    found: Array
    """Ill, and positive."""
    alarmed: Array
    """Healthy, and positive."""


def crowd(test: Screening) -> Crowd:
    """10,000 people, or ten times as many until at least 50 are ill."""
    prevalence = np.where(np.asarray(test.prevalence) > 0, test.prevalence, 1.0)
    everyone = 10 ** np.maximum(4, np.ceil(np.log10(50 / prevalence) - 1e-9))
    ill = np.rint(everyone * test.prevalence)
    alarmed = np.rint((everyone - ill) * (1 - test.specificity))
    return Crowd(everyone, ill, np.rint(ill * test.sensitivity), alarmed)


def people(count: Real) -> str:
    return each_frame("{:,.0f}".format, count)


def _corner(ink: str, cells: Array, stage: Stage) -> list[Mark]:
    """So many cells from the top left: a square, and what is left along two of its sides."""
    side = np.where(cells < 1, np.sqrt(cells), np.floor(np.sqrt(cells)))
    left_over = np.maximum(cells - side**2, 0)
    down, along = np.minimum(left_over, side), np.maximum(left_over - side, 0)
    blocks = ((0.0, side, side, 0.0), (side, side + 1, down, 0.0), (0.0, along, side + 1, side))
    return [rects(ink, *block, opacity=1.0, stage=stage) for block in blocks]


def picture(of: Crowd) -> Figure:
    cell, missed = of.everyone / _SIDE**2, of.ill - of.found
    lines = items(range(1, _SIDE))
    positive = of.found + of.alarmed
    marks = [
        rects("crowd", 0.0, _SIDE, _SIDE),
        *_corner("prior", of.ill / cell, Stage.PRIOR),  # covered once the test is revealed
        *_corner("third", (positive + missed) / cell, Stage.DATA),
        *_corner("band", positive / cell, Stage.DATA),
        *_corner("posterior", of.found / cell, Stage.DATA),
        rules("paper", lines, 0.0, lines, _SIDE, width=0.6),
        rules("paper", 0.0, lines, _SIDE, lines, width=0.6),
        # A ring around those who would be too few to see.
        dots(
            "posterior",
            np.where(of.found < cell, 0.4, np.nan),
            0.4,
            160,
            hollow=True,
            stage=Stage.DATA,
        ),
    ]
    rows = (
        ("posterior", f"{people(of.found)} ill, positive"),
        ("likelihood", f"{people(of.alarmed)} healthy, positive"),
        ("third", f"{people(missed)} ill, negative"),
        ("grey", f"{people(of.everyone - positive - missed)} healthy, negative"),
    )
    for row, (ink, words) in enumerate(rows):
        marks.append(
            label(ink, 97.0, 97.0, f"■ {words}", side=-1, lift=7 - 2 * row, stage=Stage.DATA)
        )
    each = choose(cell == 1, "one square each", f"{people(cell)} to a square")
    marks.append(label("text", 50.0, 0.0, f"{people(of.everyone)} people, {each}", bold=False))
    about = f"{people(of.everyone)} people: " + "; ".join(words for _, words in rows) + "."
    return Figure(about, Axis(0.0, _SIDE, ticks={}), Axis(_SIDE, 0.0, ticks={}), marks)


def tree(of: Crowd) -> Figure:
    healthy = of.everyone - of.ill
    # Each node's place, ink, count and name, and the stage that reveals it.
    root = (0.11, 0.5)
    nodes = (
        (root, None, "text", of.everyone, "people", Stage.PRIOR),
        ((0.45, 0.78), root, "prior", of.ill, "ill", Stage.PRIOR),
        ((0.45, 0.22), root, "prior", healthy, "healthy", Stage.PRIOR),
        ((0.86, 0.93), (0.45, 0.78), "posterior", of.found, "positive", Stage.DATA),
        ((0.86, 0.65), (0.45, 0.78), "third", of.ill - of.found, "negative", Stage.DATA),
        ((0.86, 0.37), (0.45, 0.22), "likelihood", of.alarmed, "positive", Stage.DATA),
        ((0.86, 0.09), (0.45, 0.22), "grey", healthy - of.alarmed, "negative", Stage.DATA),
    )
    marks = []
    for (x, y), parent, ink, count, name, stage in nodes:
        if parent:
            branch = parent[0] + 0.09, parent[1], x - 0.1, y
            marks.append(rules(ink, *branch, dash=(), width=2, stage=stage))
        marks.append(label(ink, x, y, people(count), lift=0.85, stage=stage))
        marks.append(label(ink, x, y, name, lift=-0.85, bold=False, stage=stage))
    about = f"The same people as a tree: {people(of.ill)} ill and {people(healthy)} healthy."
    return Figure(about, Axis(0.0, 1.0, ticks={}), Axis(0.0, 1.0, ticks={}), marks)
